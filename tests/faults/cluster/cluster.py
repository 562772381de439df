"""The processes under test: letod nodes and their store, all on loopback and in one folder."""
import contextlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

from api import TOKEN, Api, Unreached, free_port, wait_until
from power import Power
from relay import HOST, Relay

POSTGRES_PROGRAMS = Path(os.environ.get("LETO_TEST_POSTGRES_BIN", "/usr/lib/postgresql/15/bin"))


class Postgres:
    """Not started yet. With `primary`, the port of another, it is a standby of that."""

    def __init__(self, folder: Path, log: Path, primary: int | None = None, port: int | None = None) -> None:
        self.port = port or free_port()
        self.folder = folder
        self.log = log
        self.environment: dict[str, str] = {}
        self.settings = ["shared_buffers=16MB", "min_wal_size=2MB", "max_wal_size=8MB"]
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._process: subprocess.Popen[bytes] | None = None
        folder.mkdir(mode=0o700)
        if self._user:
            shutil.chown(folder, self._user)
        if primary:
            made = self._spawn("pg_basebackup", "-h", HOST, "-p", str(primary), "-U", "leto", "--write-recovery-conf",
                               "--checkpoint=fast", "--no-sync")
        else:
            made = self._spawn("initdb", "--username=leto", "--auth=trust", "--no-sync", "--wal-segsize=1")
        if made.wait() != 0:
            raise RuntimeError(f"PostgreSQL's folder cannot be made: {log.read_text()}")

    def _spawn(self, program: str, *arguments: str) -> "subprocess.Popen[bytes]":
        with self.log.open("ab") as log:
            return subprocess.Popen([POSTGRES_PROGRAMS / program, "-D", self.folder, *arguments], user=self._user,
                                    cwd="/", env=os.environ | self.environment, stdout=log, stderr=log)

    def ask(self, sql: str) -> str:
        command = [str(POSTGRES_PROGRAMS / "psql"), "-XAtc", sql, postgres_url(self.port)]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    def promote(self) -> None:
        if self._spawn("pg_ctl", "promote").wait() != 0:
            raise RuntimeError(f"The standby was not promoted: {self.log.read_text()}")

    def start(self) -> None:
        """Returns when it accepts connections. One that gave up, as it does on a full disk, is started again."""
        def is_ready() -> bool:
            if self._process is None or self._process.poll() is not None:
                self._process = self._spawn("postgres", "-h", HOST, "-p", str(self.port), "-k", "",
                                            *(f"--{setting}" for setting in self.settings))
            asked = [str(POSTGRES_PROGRAMS / "pg_isready"), "-q", "-h", HOST, "-p", str(self.port), "-U", "leto",
                     "-d", "postgres"]
            return subprocess.call(asked) == 0
        wait_until(is_ready, "PostgreSQL to start")

    def stop(self, crash: bool = False) -> None:
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()


def postgres_url(*ports: int) -> str:
    return f"postgresql://leto@{','.join(f'{HOST}:{port}' for port in ports)}/postgres?sslmode=disable"


class Node:
    """One letod. Clients reach it through `front`, and it reaches PostgreSQL through `back`."""

    def __init__(self, program: Path, store: str | Postgres, log: Path, environment: dict[str, str]) -> None:
        self.port = free_port()
        self._environment = environment | {"LETO_ADMIN_TOKEN": TOKEN}
        self.front = Relay(self.port)
        self.back = Relay(store.port) if isinstance(store, Postgres) else None
        self.log = log
        self._command = [str(program), "--store", postgres_url(self.back.port) if self.back else str(store),
                         "--listen", f"{HOST}:{self.port}", "--env", "dev", "--allow-unsigned", f"{HOST}/32"]
        self._process = self._spawn()

    def _spawn(self) -> "subprocess.Popen[bytes]":
        with self.log.open("ab") as log:
            return subprocess.Popen(self._command, env=os.environ | self._environment, stdout=log, stderr=log)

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
    """`kind` is sqlite, postgresql, or standby: PostgreSQL with one, which is synchronous unless it is `lagging`."""

    def __init__(self, letod: Path, kind: str, disk: Path, logs: Path, power: Power | None = None,
                 lagging: bool = False) -> None:
        self.power = power
        environment = power.environment if power else {}
        self.postgres = Postgres(disk / "postgres", logs / "postgres.log") if kind != "sqlite" else None
        self.standby: Postgres | None = None
        self.replication: Relay | None = None
        self.store = str(disk / "store.leto")
        if self.postgres:
            self.postgres.environment = environment
            if kind == "standby":
                self.postgres.settings += ["wal_keep_size=64MB"] + ([] if lagging else ["synchronous_standby_names=*"])
            if power:
                power.flush_all()
            self.postgres.start()
            self.store = postgres_url(self.postgres.port)
            if kind == "standby":
                standby = self._add_standby(self.postgres, disk / "standby", free_port())
                self.store = postgres_url(self.postgres.port, standby.port)
        store: str | Postgres = self.postgres if self.postgres and not self.standby else self.store
        self.nodes = [Node(letod, store, logs / f"node{n}.log", environment) for n in range(3)]

    def _add_standby(self, primary: Postgres, folder: Path, port: int) -> Postgres:
        self.replication = Relay(primary.port)
        self.standby = Postgres(folder, primary.log, self.replication.port, port)
        self.standby.settings = primary.settings
        self.standby.start()
        return self.standby

    def fail_over(self) -> None:
        """The primary dies, its standby takes over, and that gets a new standby in the primary's place."""
        assert self.postgres and self.standby and self.replication
        dead = self.postgres
        dead.stop(crash=True)
        self.replication.drop()
        self.replication.flow()
        self.postgres = self.standby
        self.postgres.promote()
        shutil.rmtree(dead.folder)
        self._add_standby(self.postgres, dead.folder, dead.port)

    def await_health(self) -> None:
        if self.postgres:
            self.postgres.start()
        for node in self.nodes:
            wait_until(node.is_ready, f"the node of {node.log}")

    def stop_dead(self) -> None:
        for node in self.nodes:
            node.end(signal.SIGKILL)
        for postgres in filter(None, (self.postgres, self.standby)):
            postgres.stop(crash=True)

    close = stop_dead
