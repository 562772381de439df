"""What scripts do through Apollo's Open API, which consents by itself and shows no findings."""
from dataclasses import replace

from documents import comment_for, is_document, text_of
from findings import due_findings
from letod import Reply
from operations import KEYS, any_audience, any_key, operation, releasing_gray, rolling_back, sending
from plans import Json
from refusals import Grounds, grounds_against, needs_approval
from roles import ADMIN, may_make
from routes import review
from trial import NothingToDo, Trial
from world import Audience, ChangeSet, Entry, Item, Namespace

RELEASE = {"releaseTitle": "From a script", "releasedBy": "pat"}


class Script:
    """It has a token of its own, and so starts with no edits. Those that it leaves are withdrawn."""

    def __init__(self, trial: Trial, namespace: Namespace, user: str = "") -> None:
        self._trial, self._namespace = trial, namespace
        self.user = user or trial.pick(["releaser"] * 6 + ["stager", "modifier", "robot", "robot"])
        app, env, cluster, name = namespace.address
        self.env = f"/openapi/v1/envs/{env}"
        self.main = f"{self.env}/apps/{app}/clusters/{cluster}/namespaces/{name}"
        self.branch = f"{self.main}/branches/{cluster}~gray"
        self.branch_items = f"{self.env}/apps/{app}/clusters/{cluster}~gray/namespaces/{name}"
        trial.server.renew_token(self.user)
        self._earlier = {proposal["id"] for proposal in trial.catalog()["proposals"]}
        self._last_record = trial.server.ok(ADMIN, "GET", "/audit?limit=1")[0]["id"]

    def __enter__(self) -> "Script":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        for number in self.proposals() if failure in (None, NothingToDo) else ():
            review(self._trial, self.user, number, "withdraw")

    def proposals(self) -> list[int]:
        return [each["id"] for each in self._trial.catalog()["proposals"]
                if each["id"] not in self._earlier and each["state"] == "open"]

    def send(self, method: str, path: str, body: object = None) -> Reply:
        return self._trial.server.send(self.user, method, path, body)

    def put(self, where: str, key: str, value: str, comment: str = "") -> Reply:
        """With no value it deletes the key. A script knows a document only as its text."""
        if is_document(self._namespace.address.name):
            rows = self._trial.plans.rows(self._namespace) | {key: {"value": value, "comment": comment}}
            key, value, comment = "content", text_of({key: row for key, row in rows.items() if row["value"]}), ""
        elif not value:
            return self.send("DELETE", f"{where}/items/{key}?operator=pat")
        return self.send("PUT", f"{where}/items/{key}?createIfNotExists=true",
                         {"key": key, "value": value, "comment": comment, "dataChangeCreatedBy": "pat",
                          "dataChangeLastModifiedBy": "pat"})

    def set_rules(self, audience: Audience) -> tuple[str, str, Json]:
        rule = {"clientAppId": audience.app, "clientLabelList": audience.labels,
                "clientIpList": audience.ips, "clientLabelPercent": 100 * audience.is_share}
        return "PUT", f"{self.branch}/rules?operator=pat", {"ruleItems": [rule]}

    def edit(self, part: ChangeSet, entry: Entry) -> bool:
        """One entry of the set. It may be checked at once, or with the rest when they are released."""
        trial, where = self._trial, self.branch_items if part.gray else self.main
        alone = (replace(part, entries=(entry,)),)
        value = (entry.wanted.value, comment_for(entry.wanted.value)) if entry.wanted else ("", "")
        reply = trial.request(f"{self.user}'s script edits {part.seen.address}{' on its branch' * bool(part.gray)}: "
                              f"{entry}", lambda: self.put(where, entry.key, *value))
        trial.leaks.note_sent(trial.world, alone, is_stored=reply.status == 200)
        early = [grounds_against(trial.world, change, self.user, "modify")
                 for change in (alone, (part,), (ChangeSet(part.seen, (entry,)),))]
        return trial.judge(reply, Grounds({promise: why for promise, why in early[0].must.items()
                                           if promise == "rights"}, any(each.must or each.may for each in early)))

    def release(self, part: ChangeSet, method: str, path: str, body: object = None) -> bool:
        """Makes the call that releases the set, and repeats it after an approval where that is needed."""
        trial, change = self._trial, (part,)
        what = f"{self.user}'s script calls {method} {path.removeprefix(self.main)}, for {part}"
        if needs_approval(change) and may_make(self.user, "modify", change):
            trial.log(what)
            reply = self.send(method, path, body)
            trial.steps[-1] += f" => {reply.status}"
            if trial.judge(reply, grounds_against(trial.world, change, self.user, "release")):
                trial.released(change)
                return True
            trial.check()
            for number in self.proposals():
                for approver in (ADMIN, "deputy"):
                    review(trial, approver, number, "approve")
            what = "again, with approvals"
        reply = trial.request(what, lambda: self.send(method, path, body))
        if not trial.judge(reply, grounds_against(trial.world, change, self.user, "release", approved=True)):
            return False
        records = [each["detail"] for each in trial.server.ok(ADMIN, "GET", "/audit?action=consent&limit=20")
                   if each["id"] > self._last_record]
        for due in due_findings(trial.world, change):
            if due.needs_consent and not any(due.kinds[0] in each and "automatic" in each for each in records):
                trial.fault("consent", f"the audit log lacks the automatic {due.kinds[0]}, though {due.why}")
                break
        trial.released(change)
        return True

    def open_branch(self, namespace: Namespace) -> Audience:
        # A script's gray change replaces a document's whole text, which the model has no notion of.
        if is_document(namespace.address.name):
            raise NothingToDo
        if namespace.gray:
            return namespace.gray.audience
        audience = any_audience(self._trial, namespace)
        if self.send("POST", f"{self.main}/branches?operator=pat").status != 200:
            raise NothingToDo
        self._trial.judge(self.send(*self.set_rules(audience)), Grounds())
        return audience


@operation(5)
def open_set_or_delete(trial: Trial) -> None:
    namespace, key = trial.namespace(), any_key(trial)
    old = namespace.items.get(key)
    part = ChangeSet(namespace, (Entry(key, old, None if old and trial.chance(0.3) else Item(trial.new_value())),))
    with Script(trial, namespace) as script:
        if script.edit(part, part.entries[0]):
            script.release(part, "POST", f"{script.main}/releases", RELEASE)


@operation(2)
def open_send_gray(trial: Trial) -> None:
    namespace, key = trial.namespace(), any_key(trial)
    entry = Entry(key, namespace.items.get(key), Item(trial.new_value()))
    with Script(trial, namespace) as script:
        part = sending(namespace, (entry,), script.open_branch(namespace))
        if script.edit(part, entry):
            script.release(part, "POST", f"{script.branch}/releases", RELEASE)


@operation(2)
def open_delete_in_gray(trial: Trial) -> None:
    """After a refusal the script names other keys, and only those may go."""
    namespace = trial.namespace(lambda each: len(each.items) > 1)
    keys = [key for key in KEYS if key in namespace.items and not (namespace.gray and key in namespace.gray.entries)]
    trial.random.shuffle(keys)
    with Script(trial, namespace) as script:
        audience = script.open_branch(namespace)
        for named in filter(None, (keys[:2], keys[2:3])):
            part = sending(namespace, tuple(Entry(key, namespace.items[key], None) for key in named), audience)
            if script.release(part, "POST", f"{script.branch}/gray-del-releases", RELEASE | {"grayDelKeys": named}):
                return
            if script.proposals() and needs_approval((part,)):
                return


@operation(3)
def open_widen_merge_or_abandon(trial: Trial) -> None:
    namespace = trial.namespace(lambda each: each.gray)
    audience, merge = any_audience(trial, namespace), releasing_gray(namespace)
    with Script(trial, namespace) as script:
        if trial.chance(0.3) and namespace.gray and audience != namespace.gray.audience:
            script.release(sending(namespace, (), audience), *script.set_rules(audience))
        elif trial.chance(0.6) and trial.world.after((merge,)).now(merge).releases != namespace.releases:
            script.release(merge, "POST", f"{script.branch}/merge", RELEASE)
        else:
            script.release(ChangeSet(namespace, gray="end"), "DELETE", f"{script.branch}?operator=pat")


@operation(3)
def open_roll_back(trial: Trial) -> None:
    """Apollo's releases are a stack, so a second rollback goes further back."""
    namespace = trial.namespace(lambda each: each.releases)

    def stands_for(release: int) -> int:
        return trial.restored.get((namespace.serial, release), release)

    earlier = stands_for(stands_for(len(namespace.releases)) - 1)
    if earlier == 0:
        raise NothingToDo
    part = rolling_back(trial, namespace, earlier)
    if trial.world.after((part,)).now(part).releases == namespace.releases:
        raise NothingToDo
    with Script(trial, namespace) as script:
        latest = script.send("GET", f"{script.main}/releases/latest").body["id"]
        if script.release(part, "PUT", f"{script.env}/releases/{latest}/rollback?operator=pat"):
            trial.restored[namespace.serial, len(namespace.releases) + 1] = earlier
