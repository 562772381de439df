"""One seed's run: takes each step in the store and in the model, and checks that they agree."""
import itertools
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from documents import comment_for, is_document, values_in_text
from findings import NEED_CONSENT, could_need_consent, due_findings
from leaks import Leaks
from letod import Fault, Letod, Reply
from plans import Json, Plans
from refusals import Grounds
from roles import ADMIN
from world import CLIENTS, NAMES, Address, Change, Item, Namespace, World, value_of, with_key_sealed

T = TypeVar("T")


class NothingToDo(Exception):
    """The store has nothing that the operation could act on."""


@dataclass
class Proposal:
    number: int
    author: str
    change: Change
    consented: list[Json]
    # As it was sent. Empty once the service may have sealed more of it.
    plan: Json
    approvers: set[str] = field(default_factory=set)


def content_of(change: Change) -> object:
    return [(part.seen.address, part.action, part.gray, part.audience,
             {(entry.key, value_of(entry.base), value_of(entry.wanted)) for entry in part.entries}) for part in change]


@dataclass
class Tally:
    """How often each thing happened, which tells whether a run has put the promises to the test."""
    operations: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    findings: Counter[str] = field(default_factory=Counter)


def findings_in(reply: Reply) -> list[Json]:
    """Without what a preview and a receipt may differ in: a remedy, and the apps that have been seen to read."""
    body = reply.body or {}
    return [finding | {"remedy": None, "message": None} | ({} if finding["kind"] == "case-twin" else {"names": None})
            for finding in body.get("error", body).get("findings", [])]


def items_in(reply: Reply) -> dict[str, str]:
    body = reply.body
    return {item["key"]: item["value"] for item in body["items"]} if "items" in body else dict(body["configurations"])


class Trial:
    def __init__(self, server: Letod, seed: int, tally: Tally) -> None:
        self.server = server
        self.random = random.Random(seed)
        self.tally = tally
        self.world = World()
        self.plans = Plans(server)
        self.leaks = Leaks(server)
        self.proposals: list[Proposal] = []
        # For a release that an Open API rollback made, the one that it stands for.
        self.restored: dict[tuple[int, int], int] = {}
        self.steps: list[str] = []
        self.faults: list[tuple[str, str]] = []
        self._numbers = itertools.count(1)
        self._favourite = self.random.choice(NAMES)

    def pick(self, choices: Sequence[T]) -> T:
        if not choices:
            raise NothingToDo
        return self.random.choice(choices)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def name(self) -> str:
        """Mostly the same, so that the steps meet."""
        return self._favourite if self.chance(0.7) else self.pick(NAMES)

    def namespace(self, fits: Callable[[Namespace], object] = lambda _: True) -> Namespace:
        name = self.name()
        return self.pick([each for each in self.world.live() if each.address.name == name and fits(each)])

    def new_namespace(self, address: Address) -> Namespace:
        return Namespace(next(self._numbers), address)

    def new_value(self) -> str:
        """Unique. One that starts with 9 is above the rules' limit."""
        return f"{9 if self.chance(0.2) else 1}{next(self._numbers):04}{self.random.randrange(10 ** 9):09}"

    def log(self, text: str) -> None:
        self.steps.append(text)

    def fault(self, promise: str, detail: str) -> None:
        """One after which the run can go on."""
        self.faults.append((promise, f"after step {len(self.steps)}: {detail}"))

    def catalog(self) -> Json:
        return dict(self.server.ok(ADMIN, "GET", "/catalog"))

    def is_approved(self, proposal: Proposal) -> bool:
        return self.world.policy.is_met(proposal.change, proposal.approvers)

    def twins(self, change: Change) -> list[Proposal]:
        """The open proposals that the service may take for this change. That also depends on how each was written."""
        return [each for each in self.proposals if content_of(each.change) == content_of(change)]

    def request(self, what: str, send: Callable[[], Reply]) -> Reply:
        """A step that must leave nothing if it is refused."""
        before = self.catalog()
        self.log(what)
        reply = send()
        self.steps[-1] += f" => {reply.status}"
        if reply.status != 200 and (after := self.catalog()) != before:
            changed = [member for member in after if after[member] != before[member]]
            self.fault("refusals leave nothing", f"the catalog's {changed} changed, after {reply}")
        return reply

    def judge(self, reply: Reply, grounds: Grounds) -> bool:
        """Returns whether the request was accepted."""
        if reply.status != 200:
            self.tally.refusals.update(list(grounds.must))
            if not grounds.must and not grounds.may:
                self.fault("no needless refusal", repr(reply))
            return False
        for promise, reason in grounds.must.items():
            if promise == "conflicts":
                raise Fault(promise, f"accepted, though {reason}")
            self.fault(promise, f"accepted, though {reason}")
        return True

    def offer(self, what: str, change: Change, grounds: Grounds, send: Callable[[list[str]], Reply],
              consented: list[Json] | None = None) -> Reply | None:
        """Sends a change with no consent, and then with more and more. Returns the reply if it is accepted."""
        due = due_findings(self.world, change)
        self.leaks.note_sent(self.world, change, is_stored=False)
        accept: list[str] = []
        asked: list[Json] = []
        while True:
            reply = self.request(what + (f", accepting {accept}" if accept else ""), lambda: send(accept))
            asking = [each for each in findings_in(reply) if each["needsConsent"] and each["kind"] not in accept
                      and not is_covered(each, consented or [])]
            if reply.status != 400 or not asking:
                break
            self.tally.refusals["consent"] += 1
            if asking[0]["kind"] not in could_need_consent(self.world, change):
                self.fault("no needless refusal", f"a false alarm: {asking[0]}")
            accept.append(asking[0]["kind"])
            asked += asking
            what = "again"
        if not self.judge(reply, grounds):
            return None
        # A route that answers with no receipt shows its findings only by refusing.
        findings = findings_in(reply) if reply.body else asked
        self.tally.findings.update(finding["kind"] for finding in findings)
        if wrong := [each for each in findings if each["needsConsent"] != (each["kind"] in NEED_CONSENT)]:
            self.fault("consent", f"the wrong kind needs it: {wrong}")
        if lacking := [each for each in due if each.needs_consent and each.kinds[0] not in accept
                       and not each.is_among(consented or [])]:
            self.fault("consent", f"accepted without {lacking[0].kinds[0]}, though {lacking[0].why}")
        if missing := [each for each in due if not each.is_among(findings)]:
            brief = [(each["kind"], each["address"], each["keys"]) for each in findings]
            self.fault("findings", f"{missing[0].why}, which is for {'/'.join(missing[0].kinds)} to name: {brief}")
        return reply

    def released(self, change: Change) -> None:
        """The service has accepted the change, so the model follows."""
        before, self.world = self.world, self.world.after(change)
        self.check_replies()
        self.leaks.note_released(before, self.world, change)
        for proposal, (serial, key) in itertools.product(self.proposals, self.world.marked):
            proposal.change = tuple(
                replace(part, entries=tuple(with_key_sealed(entry, key) for entry in part.entries))
                if part.seen.serial == serial else part for part in proposal.change)
        if any(entry.wanted and entry.wanted.secret for part in change for entry in part.entries) or self.world.marked:
            for proposal in self.proposals:
                proposal.plan = {}
        live = {each["address"]: each for each in self.catalog()["namespaces"] if not each["deleted"]}
        for part in change:
            now, info = self.world.now(part), live.get(str(part.seen.address))
            if info and part.action == "create":
                self.plans.ids[now.serial] = info["id"]
            # A text can differ in its layout alone.
            if info and is_document(now.address.name) and info["release"] == len(now.releases) + 1:
                self.world.namespaces[now.serial] = replace(now, releases=(*now.releases, now.items))
        self.check([self.world.now(part) for part in change])

    def check_served(self) -> None:
        for leak in self.leaks.in_files():
            self.fault("no secret in a file", leak)
        # Apollo's clients and letoctl's take turns.
        route = "served" if self.world.version % 2 else "configs"
        targets = [f"/envs/{env}/{route}/{app}/{cluster}/{name}?label={label}"
                   for (app, env, cluster, name), label in CLIENTS]
        for client, reply in zip(CLIENTS, self.server.fetch_all(targets)):
            got = items_in(reply) if reply.status == 200 else None if reply.status == 404 else reply
            if isinstance(got, dict) and is_document(client.asks.name) and set(got) <= {"content"}:
                got = values_in_text(got.get("content", ""))
            if got != self.world.served(client):
                raise Fault("served", f"{client} gets {got}, and should get {self.world.served(client)}")

    def check(self, touched: Sequence[Namespace] = ()) -> None:
        """What must hold after every step. It reads the touched namespaces too, and one at random."""
        self.check_served()
        self.check_approvals()
        others = self.world.live()
        try:
            for namespace in [*touched, *self.random.sample(others, min(1, len(others)))]:
                if not namespace.deleted:
                    self._check_held(namespace)
        finally:
            self.check_replies()

    def check_approvals(self) -> None:
        lacking = {each["id"]: bool(each["missingApprovals"]) for each in self.catalog()["proposals"]}
        for proposal in self.proposals:
            if lacking.get(proposal.number) != (not self.is_approved(proposal)):
                self.fault("approval", f"proposal {proposal.number} has {proposal.approvers} under "
                                       f"{self.world.policy}, and these lack approval: {lacking}")

    def check_replies(self) -> None:
        for leak in self.leaks.in_replies():
            self.fault("no secret in a reply", leak)

    def _check_held(self, namespace: Namespace) -> None:
        def shown(item: Item | None) -> str | None:
            return item and ("sealed" if item.secret else item.value)

        def read(state: Json | None) -> str | None:
            return shown(Item(state["value"], bool(state.get("secret"))) if state else None)

        in_gray = namespace.gray.entries if namespace.gray else {}
        wanted = ({key: shown(item) for key, item in namespace.items.items()},
                  {key: shown(entry.wanted) for key, entry in in_gray.items()})
        rows = self.plans.rows(namespace)
        got = ({key: read(row) for key, row in rows.items()},
               {entry["key"]: read(entry.get("wanted")) for entry in self.plans.gray(namespace)["entries"]})
        if got != wanted:
            raise Fault("held", f"the release and gray change of {namespace.address} are {got}, not {wanted}")
        if any(rows[key]["comment"] != comment_for(item.value) for key, item in namespace.items.items()):
            raise Fault("held", f"a comment of {namespace.address} is not its value's: {rows}")


def is_covered(finding: Json, consented: list[Json]) -> bool:
    return any((each["kind"], each["address"]) == (finding["kind"], finding["address"])
               and set(finding["keys"]) <= set(each["keys"]) for each in consented)
