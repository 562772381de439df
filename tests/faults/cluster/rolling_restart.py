"""Restarts three nodes in turn behind a balancer. No letoctl submit may fail, and no application miss a release."""
import argparse
import contextlib
import os
import signal
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from api import TOKEN, wait_until
from clients import APP, NAMESPACES, Application
from cluster import Cluster
from history import Watch
from relay import HOST, Relay

ROUNDS = 3


def release_in_step(letoctl: Path, port: int, name: str, counts: dict[str, int], done: threading.Event) -> None:
    """Makes one release after another, each once every application has the one before."""
    applications = [Application([port], Watch(name), f"{name}/{n}") for n in range(3)]
    for application in applications:
        application.start()
    while not done.is_set():
        count = str(counts[name] + 1)
        subprocess.run([letoctl, "-c", f"http://{HOST}:{port}", "set", f"{APP}/dev/{name}", f"count={count}",
                        "--create"], check=True, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
        wait_until(lambda: all(application.items == {"count": count} for application in applications),
                   f"release {count} of {name} to reach its applications", 30)
        counts[name] += 1


def restart_under_load(cluster: Cluster, letoctl: Path) -> None:
    cluster.await_health()
    balancer = Relay(*(node.port for node in cluster.nodes))
    counts = dict.fromkeys(NAMESPACES, 0)
    done = threading.Event()
    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(release_in_step, letoctl, balancer.port, name, counts, done) for name in NAMESPACES]
        try:
            for node in cluster.nodes * ROUNDS:
                goal = sum(counts.values()) + 6
                wait_until(lambda: sum(counts.values()) >= goal or any(writer.done() for writer in writers), "releases")
                if (status := node.end(signal.SIGTERM)) != 0:
                    raise RuntimeError(f"letod stopped with {status}: {node.log.read_text()[-2000:]}")
                cluster.await_health()
        finally:
            done.set()
        for writer in writers:
            writer.result()
    print(f"{len(cluster.nodes) * ROUNDS} restarts, {sum(counts.values())} releases, none failed or missed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--letod", type=Path, default="build/release/bin/letod")
    parser.add_argument("--letoctl", type=Path, default="build/release/bin/letoctl")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        folder.chmod(0o755)
        os.environ |= {"LETO_TOKEN": TOKEN, "HOME": temporary, "XDG_DATA_HOME": temporary, "XDG_CONFIG_HOME": temporary}
        with contextlib.closing(Cluster(options.letod, "postgresql", folder, folder)) as cluster:
            restart_under_load(cluster, options.letoctl)


if __name__ == "__main__":
    main()
