"""A real letod and letoctl on loopback, for one test."""
import http.client
import json
import os
import re
import secrets
import socket
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Optional, TypeVar
from urllib.parse import urlsplit

PROGRAMS = Path(os.environ["LETO_TEST_PROGRAMS"])
ADMIN = "the-first-token"
T = TypeVar("T")


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)

    @property
    def message(self) -> str:
        return str(self.json["error"]["message"])


def fetch(url: str, method: str = "GET", body: Optional[str] = None, headers: Optional[dict[str, str]] = None) -> Reply:
    """Follows no redirect."""
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    try:
        connection.request(method, f"{parts.path}?{parts.query}".rstrip("?"), body and body.encode(), headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read().decode())
    finally:
        connection.close()


def eventually(look: Callable[[], T]) -> T:
    end = time.monotonic() + 60
    while not (found := look()):
        if time.monotonic() > end:
            raise AssertionError("It did not happen in time")
        time.sleep(0.05)
    return found


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def make_certificate(folder: Path, name: str, host: str = "IP:127.0.0.1", days: int = 2) -> tuple[Path, Path]:
    """It is its own authority."""
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-days", str(days), "-subj", f"/CN={name}", "-addext", f"subjectAltName={host}",
                    "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("LETO_")} | {
            name: str(self.folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}

    def spawn(self, *command: Any, **variables: str) -> tuple[subprocess.Popen[bytes], Path]:
        """The process, which ends with the test, and the file of its output."""
        log = self.folder / f"{secrets.token_hex(4)}.log"
        with log.open("wb") as output:
            process = subprocess.Popen(command, env=self.environment | variables, stdout=output, stderr=output,
                                       stdin=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process, log

    def start_letod(self, *options: Any, port: int = 0) -> None:
        self.letod, self.log = self.spawn(PROGRAMS / "letod", "--store", self.folder / "store.leto", "--listen",
                                          f"127.0.0.1:{port}", *options, LETO_ADMIN_TOKEN=ADMIN)
        eventually(lambda: '"ready"' in self.log.read_text() or self.letod.poll() is not None)
        ready = re.search(r'"event":"ready","url":"([^"]+)"', self.log.read_text())
        assert ready, self.log.read_text()
        self.url = ready[1]
        self.addCleanup(self._stop_cleanly, self.letod, self.log)

    def stop_letod(self) -> None:
        self._stop_cleanly(self.letod, self.log)

    def _stop_cleanly(self, letod: subprocess.Popen[bytes], log: Path) -> None:
        letod.terminate()
        self.assertEqual(letod.wait(), 0, log.read_text())

    def letoctl(self, *words: Any, token: str = ADMIN, stdin: str = "", status: int = 0) -> str:
        """Its output or, if it is expected to fail, its errors."""
        result = subprocess.run([PROGRAMS / "letoctl", "-c", self.url, *words], input=stdin, text=True,
                                env=self.environment | {"LETO_TOKEN": token}, capture_output=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return (result.stderr if status else result.stdout).strip()

    def api(self, method: str, path: str, body: Any = None, token: str = "") -> Reply:
        return fetch(f"{self.url}/api/v1{path}", method, None if body is None else json.dumps(body),
                     {"Authorization": f"Bearer {token}"} if token else {})

    def roles_of(self, token: str) -> Optional[list[str]]:
        """None if the token is refused."""
        reply = self.api("GET", "/catalog", token=token)
        return None if reply.status == 401 else [f"{g['role']} {g['scope']}" for g in reply.json["grants"]]

    def audit(self, action: str) -> list[dict[str, Any]]:
        return list(json.loads(self.letoctl("audit", "--json", "--action", action)))
