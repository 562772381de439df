"""Runs clients against three letod nodes while faults strike, and checks the history that they record."""
import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from api import Api, wait_until
from checker import check
from clients import NAMESPACES, Application, Editor, Workload
from cluster import Cluster
from history import Watch
from nemesis import Nemesis
from power import Power


@contextlib.contextmanager
def small_disk(folder: Path) -> Iterator[Path | None]:
    """A file system that can be filled without harm; only root can mount one."""
    if subprocess.call(["mount", "-t", "tmpfs", "-o", "size=160m,mode=755", "tmpfs", folder],
                       stderr=subprocess.DEVNULL) != 0:
        print("SKIP: the disk is never filled, since a small one cannot be mounted")
        yield None
        return
    try:
        yield folder
    finally:
        subprocess.check_call(["umount", "--lazy", folder])


def exercise(cluster: Cluster, nemesis: Nemesis, options: argparse.Namespace) -> list[str]:
    cluster.await_health()
    admin = Api(cluster.nodes[0].port)
    workload = Workload([node.front.port for node in cluster.nodes], admin)
    history = workload.history
    history.watches = [Watch(name) for name in NAMESPACES * 2]
    editors = [Editor(workload, f"editor{n}", options.seed) for n in range(4)]
    applications = [Application(workload.ports, watch, f"{options.seed}/{n}")
                    for n, watch in enumerate(history.watches)]
    for client in (*editors, *applications):
        client.start()

    def await_progress(releases: int = 8) -> None:
        goal = sum(workload.acknowledged.values()) + releases
        wait_until(lambda: sum(workload.acknowledged.values()) >= goal, "the cluster to take changes again")

    await_progress(150)
    nemesis.run(options.faults, await_progress)
    workload.editing.clear()
    for editor in editors:
        editor.join()

    def has_settled() -> bool:
        return all(watch.fetches and watch.fetches[-1].items == admin.read(workload.ids[watch.namespace])[1]
                   for watch in history.watches)

    # The checker names any client that is left behind.
    with contextlib.suppress(TimeoutError):
        wait_until(has_settled, "the applications", 20)
    workload.load_logs(admin)
    print(f"Seed {options.seed}, {options.store}: {nemesis.counts.total()} faults {dict(nemesis.counts)}")
    print(f"Changes: {dict(Counter(attempt.fate.value for attempt in history.attempts))}; "
          f"{sum(map(len, history.logs.values()))} releases; {len(history.reads)} reads; "
          f"{sum(len(watch.fetches) for watch in history.watches)} fetches")
    checked = subprocess.run([options.letoctl, "-c", cluster.store, "check"], capture_output=True, text=True)
    return check(history) + ([f"sound store: {checked.stdout}{checked.stderr}"] if checked.returncode else [])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--letod", type=Path, default="build/release/bin/letod")
    parser.add_argument("--letoctl", type=Path, default="build/release/bin/letoctl")
    parser.add_argument("--recorder", type=Path, default="build/release/tests/bin/flush_recorder.so")
    parser.add_argument("--store", choices=("sqlite", "postgresql", "standby"), required=True)
    parser.add_argument("--faults", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--expect", metavar="PROMISE", help="succeed only if the checker finds this promise broken")
    parser.add_argument("--logs", type=Path, help="a folder in which to keep the servers' logs")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        folder.chmod(0o755)
        os.environ |= {"HOME": temporary, "XDG_DATA_HOME": temporary, "XDG_CONFIG_HOME": temporary}
        (disk := folder / "disk").mkdir()
        logs = options.logs or folder
        has_standby = options.store == "standby"
        power = None if has_standby else Power(options.recorder, disk, folder)
        with (contextlib.nullcontext() if has_standby else small_disk(disk) as fillable,
              contextlib.closing(Cluster(options.letod, options.store, disk, logs, power)) as cluster):
            violations = exercise(cluster, Nemesis(cluster, fillable, options.seed), options)
    print(f"{len(violations)} violations", *violations[:10], sep="\n")
    if options.expect:
        return 0 if any(violation.startswith(options.expect) for violation in violations) else 1
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())
