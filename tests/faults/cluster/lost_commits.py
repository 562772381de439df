"""PostgreSQL fails over to a standby that lacks the last commits. Nodes and clients must end as the database is."""
import argparse
import contextlib
import tempfile
from pathlib import Path

from api import Api, Items, Unreached, wait_until
from clients import APP, Application, Workload, plan_of
from cluster import Cluster
from history import Attempt, Edit, Watch


def exercise(cluster: Cluster) -> None:
    cluster.await_health()
    admin = Api(cluster.nodes[0].port)
    workload = Workload([node.port for node in cluster.nodes], admin)
    watch = Watch("a")
    Application(workload.ports, watch, "1").start()

    def release(key: str) -> None:
        def is_taken() -> bool:
            with contextlib.suppress(Unreached):
                change = Attempt(key, {"a": [Edit(key, None, "1")]})
                return admin.send("POST", "/api/v1/changes", plan_of(change, workload.ids)).status == 200
            return False
        wait_until(is_taken, f"the release of {key}")

    def await_everywhere(items: Items) -> None:
        def is_served() -> bool:
            replies = [Api(node.port).send("GET", f"/configs/{APP}/default/a") for node in cluster.nodes]
            return all(reply.status == 200 and reply.body["configurations"] == items for reply in replies)
        wait_until(is_served, f"every node to serve {items}", 30)
        wait_until(lambda: bool(watch.fetches) and watch.fetches[-1].items == items, f"the client to hold {items}", 30)

    release("kept")
    assert cluster.replication and cluster.standby
    wait_until(lambda: cluster.standby is not None and cluster.standby.ask("SELECT count(*) FROM releases") == "4",
               "the standby to catch up")
    cluster.replication.stall()
    lost = [f"lost{n}" for n in range(30)]
    for key in lost:
        release(key)
    await_everywhere({"name": "a", "kept": "1"} | dict.fromkeys(lost, "1"))

    cluster.fail_over()
    await_everywhere({"name": "a", "kept": "1"})
    for node in cluster.nodes:
        assert f'"event":"releases-lost","count":1,"namespaces":["{APP}/dev/default/a"]' in node.log.read_text()
    assert len(admin.ok("GET", "/api/v1/audit?action=resume")) == 1
    release("later")
    await_everywhere({"name": "a", "kept": "1", "later": "1"})
    notifications = [fetch.notification for fetch in watch.fetches]
    assert notifications == sorted(notifications), notifications


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--letod", type=Path, default="build/release/bin/letod")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        folder.chmod(0o755)
        with contextlib.closing(Cluster(options.letod, "standby", folder, folder, lagging=True)) as cluster:
            exercise(cluster)


if __name__ == "__main__":
    main()
