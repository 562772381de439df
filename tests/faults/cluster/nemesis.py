"""The faults. Each is a context: entering it does the damage, and leaving it repairs what the system cannot."""
import contextlib
import random
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from cluster import Cluster, Node, Postgres
from power import Power
from relay import Relay

Fault = contextlib.AbstractContextManager[None]


@contextlib.contextmanager
def ended(node: Node, number: signal.Signals) -> Iterator[None]:
    node.end(number)
    yield
    node.revive()


@contextlib.contextmanager
def paused(node: Node) -> Iterator[None]:
    node.send_signal(signal.SIGSTOP)
    yield
    node.send_signal(signal.SIGCONT)


@contextlib.contextmanager
def stalled(relay: Relay, then_drop: bool) -> Iterator[None]:
    """Dropping after a stall loses replies to requests that have been carried out."""
    relay.stall()
    yield
    if then_drop:
        relay.drop()
    relay.flow()


@contextlib.contextmanager
def stopped(postgres: Postgres, crash: bool) -> Iterator[None]:
    postgres.stop(crash)
    yield
    postgres.start()


@contextlib.contextmanager
def filled(disk: Path, postgres: Postgres | None) -> Iterator[None]:
    ballast = disk / "ballast"
    with contextlib.suppress(OSError), ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(1 << 20))
    yield
    ballast.unlink(missing_ok=True)
    if postgres:
        postgres.start()


@contextlib.contextmanager
def powered_off(cluster: Cluster, power: Power) -> Iterator[None]:
    cluster.stop_dead()
    power.drop_unflushed()
    yield


@contextlib.contextmanager
def failed_over(cluster: Cluster) -> Iterator[None]:
    cluster.fail_over()
    yield


class Nemesis:
    def __init__(self, cluster: Cluster, small_disk: Path | None, seed: int) -> None:
        self.cluster = cluster
        self.random = random.Random(seed)
        self.counts: Counter[str] = Counter()
        postgres = cluster.postgres
        self.node_faults: dict[str, Callable[[Node], Fault]] = {
            "node killed": lambda node: ended(node, signal.SIGKILL),
            "node stopped": lambda node: ended(node, signal.SIGTERM),
            "node paused": paused,
            "clients dropped": lambda node: stalled(node.front, then_drop=True),
        }
        self.store_faults: dict[str, Callable[[], Fault]] = {}
        if cluster.standby:
            self.store_faults["failover"] = partial(failed_over, cluster)
        elif postgres:
            self.node_faults["database cut off"] = lambda node: stalled(node.back or node.front, then_drop=False)
            self.node_faults["database dropped"] = lambda node: stalled(node.back or node.front, then_drop=True)
            self.store_faults["database restarted"] = partial(stopped, postgres, crash=False)
            self.store_faults["database crashed"] = partial(stopped, postgres, crash=True)
        if cluster.power:
            self.store_faults["power lost"] = partial(powered_off, cluster, cluster.power)
        if small_disk:
            self.store_faults["disk full"] = partial(filled, small_disk, postgres)

    def run(self, total: int, await_progress: Callable[[], None]) -> None:
        """Faults come up to three at a time. The cluster must then recover by itself before the next."""
        names: list[str] = []
        while self.counts.total() < total:
            nodes = self.random.sample(self.cluster.nodes, len(self.cluster.nodes))
            with contextlib.ExitStack() as faults:
                has_store_fault = False
                for node in nodes[:self.random.randint(1, 3)]:
                    # Every kind has its turn before any comes again.
                    kinds = [*self.node_faults, *self.store_faults]
                    names = names or self.random.sample(kinds, len(kinds))
                    if names[-1] in self.store_faults and has_store_fault:
                        break
                    name = names.pop()
                    has_store_fault |= name in self.store_faults
                    faults.enter_context(
                        self.store_faults[name]() if name in self.store_faults else self.node_faults[name](node))
                    self.counts[name] += 1
                    time.sleep(self.random.uniform(0, 0.15))
                # Now and then for longer than a lease, or a client's patience.
                time.sleep(4 if self.random.random() < 0.03 else self.random.uniform(0, 0.3))
            self.cluster.await_health()
            await_progress()
