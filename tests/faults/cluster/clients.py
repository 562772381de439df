"""Editors that submit, retry and roll back, and applications that poll, each recording what it sees."""
import contextlib
import json
import random
import threading
import time
from urllib.parse import urlencode

from api import Api, Items, Unreached
from history import Attempt, Edit, Fate, Fetch, History, Read, Release, Watch

APP = "shop"
NAMESPACES = ("a", "b", "c")
SHARED_KEYS = [f"key{n}" for n in range(8)]


def plan_of(attempt: Attempt, ids: dict[str, str]) -> object:
    def entry(edit: Edit) -> object:
        states = {name: {"value": value} for name, value in (("base", edit.base), ("wanted", edit.wanted)) if value}
        action = "update" if edit.base and edit.wanted else "create" if edit.wanted else "delete"
        return dict(states, action=action, key=edit.key)
    sets = [{"address": f"{APP}/dev/{name}", "entries": [entry(edit) for edit in edits],
             **({"action": "edit", "id": ids[name]} if ids else {"action": "create"})}
            for name, edits in attempt.edits.items()]
    return {"letoplan": 1, "id": attempt.id, "origin": attempt.origin, "namespaces": sets}


class Workload:
    """What all clients share. Each call goes to a node of the client's own random choice."""

    def __init__(self, ports: list[int], admin: Api) -> None:
        self.ports = ports
        self.history = History()
        self.editing = threading.Event()
        self.editing.set()
        self.acknowledged = dict.fromkeys(NAMESPACES, 1)
        first = Attempt("first", {name: [Edit("name", None, name)] for name in NAMESPACES})
        receipt = admin.ok("POST", "/api/v1/changes", plan_of(first, {}))
        self.ids = {name: outcome["namespaceId"] for name, outcome in zip(NAMESPACES, receipt["outcomes"])}
        first.fate, first.releases = Fate.ACKNOWLEDGED, dict(self.acknowledged)
        self.history.attempts.append(first)

    def load_logs(self, admin: Api) -> None:
        for name, namespace_id in self.ids.items():
            records = admin.ok("GET", f"/api/v1/namespaces/{namespace_id}/releases?limit=100000000")
            releases = [record["release"] for record in reversed(records)]
            self.history.logs[name] = [Release(release["changeId"], admin.read(namespace_id, release["number"])[1])
                                       for release in releases]


class Editor(threading.Thread):
    def __init__(self, workload: Workload, name: str, seed: int) -> None:
        super().__init__(name=name, daemon=True)
        self.workload = workload
        self.random = random.Random(f"{seed}/{name}")

    def node(self) -> Api:
        # Some give up on a paused node soon, and so send a change again while the first copy is still on its way.
        return Api(self.random.choice(self.workload.ports), timeout=self.random.choice((0.3, 2)))

    def run(self) -> None:
        serial = 0
        while self.workload.editing.is_set():
            serial += 1
            with contextlib.suppress(Unreached):
                self.submit(self.prepare(f"{self.name}-{serial}"))
            time.sleep(self.random.uniform(0, 0.06))

    def prepare(self, change_id: str) -> Attempt:
        attempt = Attempt(change_id, {}, "rollback" if self.random.random() < 0.15 else "edit")
        for name in self.random.sample(NAMESPACES, self.random.randint(1, len(NAMESPACES))):
            acknowledged = self.workload.acknowledged[name]
            release, items = self.node().read(self.workload.ids[name])
            self.workload.history.reads.append(Read(name, acknowledged, release, items))
            wanted: dict[str, str | None]
            if attempt.origin == "rollback":
                earlier = self.node().read(self.workload.ids[name], self.random.randint(1, release))[1]
                wanted = {key: earlier.get(key) for key in SHARED_KEYS}
            else:
                value = change_id + "." * self.random.randrange(600)
                wanted = {key: self.random.choice((value, value, None)) for key in self.random.sample(SHARED_KEYS, 2)}
            # The editor's own key makes every release unlike any other.
            wanted[self.name] = change_id
            attempt.edits[name] = [Edit(key, items.get(key), value) for key, value in wanted.items()
                                   if value != items.get(key)]
        return attempt

    def submit(self, attempt: Attempt) -> None:
        self.workload.history.attempts.append(attempt)
        for _ in range(self.random.choice((1, 3, 10))):
            try:
                reply = self.node().send("POST", "/api/v1/changes", plan_of(attempt, self.workload.ids))
            except Unreached:
                attempt.fate = Fate.IN_DOUBT
                continue
            if reply.status == 200:
                attempt.fate, attempt.revision = Fate.ACKNOWLEDGED, reply.body["revision"]
                for name, outcome in zip(attempt.edits, reply.body["outcomes"]):
                    attempt.releases[name] = outcome["release"]
                    self.workload.acknowledged[name] = max(self.workload.acknowledged[name], outcome["release"])
                return
            # Any other error promises that nothing was written.
            kind = reply.body["error"]["kind"]
            if kind == "outcome-unknown":
                attempt.fate = Fate.IN_DOUBT
            if kind == "conflict":
                return


class Application(threading.Thread):
    """Polls and fetches as Apollo's Java client does, but never refreshes by itself: a lost notification shows."""

    def __init__(self, ports: list[int], watch: Watch, seed: str) -> None:
        super().__init__(daemon=True)
        self.ports = ports
        self.watch = watch
        self.random = random.Random(seed)
        self.items: Items = {}
        self.release_key = ""

    def node(self) -> Api:
        return Api(self.random.choice(self.ports), timeout=3)

    def run(self) -> None:
        notification = -1
        while True:
            asked = json.dumps([{"namespaceName": self.watch.namespace, "notificationId": notification}])
            try:
                news = self.node().ok("GET", "/notifications/v2?" + urlencode(
                    {"appId": APP, "cluster": "default", "notifications": asked}))[0]
            except Unreached:
                time.sleep(0.05)
                continue
            notification = news["notificationId"]
            while not self.fetch(json.dumps(news["messages"])):
                time.sleep(0.05)
            self.watch.fetches.append(Fetch(notification, self.items))

    def fetch(self, messages: str) -> bool:
        query = urlencode({"releaseKey": self.release_key, "messages": messages})
        try:
            reply = self.node().send("GET", f"/configs/{APP}/default/{self.watch.namespace}?{query}")
        except Unreached:
            return False
        if reply.status == 200:
            self.items, self.release_key = reply.body["configurations"], reply.body["releaseKey"]
        elif reply.status == 404:
            self.items = {}
        return reply.status in (200, 304, 404)
