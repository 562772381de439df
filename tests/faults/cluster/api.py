"""Leto's HTTP API, as far as the fault tests use it."""
import http.client
import json
import random
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from relay import HOST

TOKEN = "fault-test-token"
Items = dict[str, str]


class Unreached(Exception):
    """No whole reply came, so the request may or may not have been carried out."""


@dataclass
class Reply:
    status: int
    body: Any


@dataclass
class Api:
    port: int
    timeout: float = 20

    def send(self, method: str, target: str, body: object = None) -> Reply:
        connection = http.client.HTTPConnection(HOST, self.port, timeout=self.timeout)
        try:
            connection.request(method, target, None if body is None else json.dumps(body),
                               {"Authorization": f"Bearer {TOKEN}"} if target.startswith("/api/") else {})
            reply = connection.getresponse()
            text = reply.read()
            # A head that was cut short reads as a reply with no length and no body.
            if reply.status != 304 and reply.getheader("Content-Length") is None:
                raise Unreached("the head was cut short")
            return Reply(reply.status, json.loads(text) if text[:1] in (b"{", b"[") else text)
        except (OSError, http.client.HTTPException) as error:
            raise Unreached(error) from error
        finally:
            connection.close()

    def ok(self, method: str, target: str, body: object = None) -> Any:
        reply = self.send(method, target, body)
        if reply.status != 200:
            raise Unreached(f"{method} {target}: {reply}")
        return reply.body

    def read(self, namespace_id: str, release: int | None = None) -> tuple[int, Items]:
        state = self.ok("GET", f"/api/v1/namespaces/{namespace_id}" + (f"?release={release}" if release else ""))
        return state["release"]["number"], {row["key"]: row["value"] for row in state["items"]["rows"]}


def free_port() -> int:
    """Below the ports that the system gives to outgoing connections, so it stays free while its server restarts."""
    while True:
        with socket.socket() as probe:
            port = random.SystemRandom().randrange(10_000, 30_000)
            try:
                probe.bind((HOST, port))
                return port
            except OSError:
                continue


def wait_until(condition: Callable[[], bool], what: str, seconds: float = 120) -> None:
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)
