"""The processes under test: letod nodes and their store, all on loopback and in one folder."""
import contextlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

from api import TOKEN, Api, Unreached, free_port, wait_until
from relay import HOST, Relay

POSTGRES_PROGRAMS = Path("/usr/lib/postgresql/15/bin")


class Postgres:
    def __init__(self, folder: Path, log: Path) -> None:
        self.port = free_port()
        self._folder = folder
        self._log = log
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._process: subprocess.Popen[bytes] | None = None
        folder.mkdir()
        if self._user:
            shutil.chown(folder, self._user)
        if self._spawn("initdb", "--username=leto", "--auth=trust", "--no-sync", "--wal-segsize=1").wait() != 0:
            raise RuntimeError(f"initdb failed: {log.read_text()}")
        self.start()

    def _spawn(self, program: str, *arguments: str) -> "subprocess.Popen[bytes]":
        with self._log.open("ab") as log:
            return subprocess.Popen([POSTGRES_PROGRAMS / program, "-D", self._folder, *arguments], user=self._user,
                                    cwd="/", stdout=log, stderr=log)

    def start(self) -> None:
        """Returns when it accepts connections. One that gave up, as it does on a full disk, is started again."""
        def is_ready() -> bool:
            if self._process is None or self._process.poll() is not None:
                self._process = self._spawn("postgres", "-h", HOST, "-p", str(self.port), "-k", "",
                                            "-c", "shared_buffers=16MB", "-c", "min_wal_size=2MB",
                                            "-c", "max_wal_size=8MB")
            asked = [str(POSTGRES_PROGRAMS / "pg_isready"), "-q", "-h", HOST, "-p", str(self.port), "-U", "leto",
                     "-d", "postgres"]
            return subprocess.call(asked) == 0
        wait_until(is_ready, "PostgreSQL to start")

    def stop(self, crash: bool = False) -> None:
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()


def postgres_url(port: int) -> str:
    return f"postgresql://leto@{HOST}:{port}/postgres?sslmode=disable"


class Node:
    """One letod. Clients reach it through `front`, and it reaches PostgreSQL through `back`."""

    def __init__(self, program: Path, store: str | Postgres, log: Path) -> None:
        self.port = free_port()
        self.front = Relay(self.port)
        self.back = Relay(store.port) if isinstance(store, Postgres) else None
        self.log = log
        self._command = [str(program), "--store", postgres_url(self.back.port) if self.back else str(store),
                         "--listen", f"{HOST}:{self.port}", "--env", "dev", "--allow-unsigned", f"{HOST}/32"]
        self._process = self._spawn()

    def _spawn(self) -> "subprocess.Popen[bytes]":
        with self.log.open("ab") as log:
            return subprocess.Popen(self._command, env=os.environ | {"LETO_ADMIN_TOKEN": TOKEN}, stdout=log, stderr=log)

    def revive(self) -> None:
        """As a service manager does. A node that died of its own fault fails the run."""
        status = self._process.poll()
        cannot_open_store = 5
        if status not in (None, 0, cannot_open_store, -signal.SIGKILL, -signal.SIGTERM):
            raise RuntimeError(f"letod ended with {status}: see {self.log}")
        if status is not None:
            self._process = self._spawn()

    def is_ready(self) -> bool:
        self.revive()
        with contextlib.suppress(Unreached):
            return Api(self.port).send("GET", "/health").status == 200
        return False

    def send_signal(self, number: signal.Signals) -> None:
        self._process.send_signal(number)

    def end(self, number: signal.Signals) -> int:
        self.send_signal(number)
        return self._process.wait(60)


class Cluster:
    def __init__(self, letod: Path, kind: str, disk: Path, logs: Path, size: int = 3) -> None:
        self.postgres = Postgres(disk / "postgres", logs / "postgres.log") if kind == "postgresql" else None
        self.store = postgres_url(self.postgres.port) if self.postgres else str(disk / "store.leto")
        self.nodes = [Node(letod, self.postgres or self.store, logs / f"node{n}.log") for n in range(size)]

    def await_health(self) -> None:
        if self.postgres:
            self.postgres.start()
        for node in self.nodes:
            wait_until(node.is_ready, f"the node of {node.log}")

    def close(self) -> None:
        for node in self.nodes:
            node.end(signal.SIGKILL)
        if self.postgres:
            self.postgres.stop(crash=True)
