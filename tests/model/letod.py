"""A real letod on loopback, with its store and log in one folder."""
import http.client
import json
import os
import re
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roles import NARROWED, ROBOT, THROUGH_GROUPS, USERS

HOST = "127.0.0.1"
FIRST_TOKEN = "the-model-test-token"


class Fault(Exception):
    """A broken promise, after which the model and the store cannot go on together."""

    def __init__(self, promise: str, detail: str) -> None:
        super().__init__(detail)
        self.promise = promise


@dataclass
class Reply:
    user: str
    request: str
    status: int
    text: str

    @property
    def body(self) -> Any:
        return json.loads(self.text) if self.text[:1] in ("{", "[") else None

    def __repr__(self) -> str:
        return f"{self.status} {self.text[:1500]}"


class Letod:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.folder = folder
        # Every reply to a user, until it has been searched for secrets.
        self.replies: list[Reply] = []
        self.tokens = {"first": FIRST_TOKEN}
        self._letoctl = programs / "letoctl"
        self._store = folder / "store.leto"
        self._log = folder / "letod.log"
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("LETO_")} | {
            name: str(folder / "home") for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [programs / "letod", "--store", self._store, "--listen", f"{HOST}:0", "--allow-unsigned", HOST],
                env=self._environment | {"LETO_ADMIN_TOKEN": FIRST_TOKEN}, stdout=log, stderr=log)
        self._connection = http.client.HTTPConnection(HOST)

    def await_start(self) -> None:
        end = time.monotonic() + 60
        while self._process.poll() is None and time.monotonic() < end:
            if found := re.search(rf"http://{HOST}:(\d+)\D", self._log.read_text()):
                self._connection.close()
                self._connection = http.client.HTTPConnection(HOST, int(found[1]), timeout=60)
                if self.send("", "GET", "/health").status == 200:
                    return
            time.sleep(0.01)
        raise Fault("running", f"letod did not start: {self._log.read_text()}")

    def add_users(self) -> None:
        for user, roles in USERS.items():
            self.ok("first", "POST", "/users", {"name": user, "service": user == ROBOT})
            for env, role in roles.items():
                holder, role = user, "admin" if user == NARROWED else role
                if user in THROUGH_GROUPS:
                    holder = f"@{user}-{env}"
                    self.add_group(holder[1:], [user])
                scope = "*" if role == "admin" else f"*/{env}"
                self.ok("first", "POST", f"/users/{holder}/grants", {"role": role, "scope": scope})
            self.renew_token(user)

    def add_group(self, name: str, members: list[str]) -> None:
        self.ok("first", "POST", "/groups", {"name": name})
        self.ok("first", "POST", f"/groups/{name}/members", {"users": members})

    def renew_token(self, user: str) -> None:
        limits = {"role": USERS[user]["prod"], "reveals": True} if user == NARROWED else {}
        self.tokens[user] = self.ok("first", "POST", f"/users/{user}/tokens", limits)["secret"]

    def send(self, user: str, method: str, target: str, body: object = None) -> Reply:
        text = None if body is None else json.dumps(body)
        headers = {"Authorization": f"Bearer {self.tokens[user]}"} if user else {}
        try:
            self._connection.request(method, target, text and text.encode(), headers)
            response = self._connection.getresponse()
            reply = Reply(user, f"{method} {target} {text or ''}", response.status, response.read().decode())
        except (OSError, http.client.HTTPException) as error:
            raise Fault("running", f"{method} {target}: {error!r}\n{self._log.read_text()[-2000:]}") from error
        if reply.status >= 500 and target != "/health":
            raise Fault("running", f"{reply.request}: {reply}")
        if user:
            self.replies.append(reply)
        return reply

    def fetch_all(self, targets: list[str]) -> list[Reply]:
        """As applications. The requests are pipelined, since on a busy machine a round trip is what costs."""
        with socket.create_connection((HOST, self._connection.port), 60) as stream, stream.makefile("rb") as answers:
            stream.sendall("".join(f"GET {target} HTTP/1.1\r\nHost: {HOST}\r\n\r\n" for target in targets).encode())
            replies = []
            for target in targets:
                status = int(answers.readline().split()[1])
                headers = dict(line.lower().partition(b":")[::2] for line in iter(answers.readline, b"\r\n"))
                length = int(headers[b"content-length"])
                replies.append(Reply("", target, status, answers.read(length).decode()))
            return replies

    def call(self, user: str, method: str, path: str, body: object = None) -> Reply:
        return self.send(user, method, f"/api/v1{path}", body)

    def ok(self, user: str, method: str, path: str, body: object = None) -> Any:
        reply = self.call(user, method, path, body)
        if reply.status != 200:
            raise Fault("no needless refusal", f"{user}: {reply.request}: {reply}")
        return reply.body

    def letoctl(self, *arguments: str) -> None:
        done = subprocess.run([self._letoctl, "-c", self._store, *arguments], env=self._environment, text=True,
                              capture_output=True)
        if done.returncode != 0:
            raise Fault("sound store", f"letoctl {arguments[0]}: {done.stdout}{done.stderr}")

    def close(self) -> None:
        self._connection.close()
        self._process.kill()
        self._process.wait()
