"""What users do through Leto's own API. To add an operation, write a function here with @operation."""
from collections.abc import Callable
from dataclasses import replace

import routes
from letod import Fault
from plans import Json
from refusals import Grounds, grounds_against
from roles import ADMIN, USERS, may_reveal
from trial import NothingToDo, Trial
from world import ADDRESSES, APPS, LABELS, LIMIT, Address, Audience, ChangeSet, Entry, Item, Namespace, Rule

Operation = Callable[[Trial], None]
# Each with its weight in the draw.
OPERATIONS: dict[Operation, int] = {}
KEYS = ("db.auth", "db.pool", "host", "size", "web.ttl")
TWIN = "db.Pool"


def operation(weight: int) -> Callable[[Operation], Operation]:
    def register(function: Operation) -> Operation:
        OPERATIONS[function] = weight
        return function
    return register


def any_key(trial: Trial) -> str:
    return TWIN if trial.chance(0.05) else trial.pick(KEYS)


def any_audience(trial: Trial, namespace: Namespace) -> Audience:
    apps = APPS if trial.world.owner(namespace.address.name) == namespace.address.app else (namespace.address.app,)
    labels = trial.pick([(), LABELS[:1], LABELS[:1], LABELS[1:], LABELS])
    return Audience(labels, trial.pick(["", "", "", *apps]), not labels and trial.chance(0.5))


def new_values(trial: Trial, namespace: Namespace, may_mark: bool = True) -> tuple[Entry, ...]:
    entries = []
    for key in sorted({any_key(trial) for _ in range(trial.pick([1, 1, 2, 3]))}):
        old = namespace.items.get(key)
        share = 0.5 if old and old.secret else 0.3 if key == KEYS[0] and (may_mark or not old) else 0
        entries.append(Entry(key, old, Item(trial.new_value(), trial.chance(share))))
    return tuple(entries)


def copy_of(trial: Trial, source: Namespace, key: str, base: Item | None, release: int = 0) -> Entry:
    """Gives the key the value that it has in the source, a secret as it is stored there."""
    value = source.releases[release - 1][key].value
    row = trial.plans.rows(source, release)[key]
    if row["secret"]:
        return Entry(key, base, Item(value, True), stored=row["value"], stored_in=source.address)
    if row["value"] != value:
        raise Fault("held", f"release {release} of {source.address} has {key}={row['value']}, not {value}")
    return Entry(key, base, Item(value))


def has_been_sealed(trial: Trial, seen: Namespace) -> bool:
    """Whether an earlier release is no longer stored as the model remembers it."""
    rows = trial.plans.rows(seen, len(seen.releases))
    return any(row["secret"] != seen.items[key].secret for key, row in rows.items())


def free_address(trial: Trial, fits: Callable[[Address], object]) -> Namespace:
    name = trial.name()
    return trial.new_namespace(trial.pick(
        [address for address in ADDRESSES if address.name == name and not trial.world.find(address) and fits(address)]))


@operation(14)
def set_keys(trial: Trial) -> None:
    namespace = trial.namespace()
    routes.deliver(trial, (ChangeSet(namespace, new_values(trial, namespace)),))


@operation(3)
def set_on_an_earlier_release(trial: Trial) -> None:
    """Somebody else has released since."""
    namespace = trial.namespace(lambda each: len(each.releases) > 1)
    seen = replace(namespace, releases=namespace.releases[:-1])
    if has_been_sealed(trial, seen):
        raise NothingToDo
    routes.deliver(trial, (ChangeSet(seen, new_values(trial, seen)),))


@operation(2)
def set_in_several(trial: Trial) -> None:
    name, key = trial.name(), any_key(trial)
    chosen = [each for each in trial.world.live() if each.address.name == name and trial.chance(0.6)]
    if not chosen:
        raise NothingToDo
    routes.deliver(trial, tuple(ChangeSet(each, (Entry(key, each.items.get(key), Item(trial.new_value())),))
                                for each in chosen))


@operation(5)
def delete_key(trial: Trial) -> None:
    namespace = trial.namespace(lambda each: each.items)
    key = trial.pick(sorted(namespace.items))
    routes.deliver(trial, (ChangeSet(namespace, (Entry(key, namespace.items[key], None),)),))


@operation(4)
def rename(trial: Trial) -> None:
    namespace = trial.namespace(lambda each: each.items)
    old, new = trial.pick(sorted(namespace.items)), trial.pick([key for key in KEYS if key not in namespace.items])
    entry = replace(copy_of(trial, namespace, old, None), key=new, renamed_from=old)
    if trial.chance(0.15):
        entry = replace(entry, wanted=namespace.items[old]._replace(secret=True))
    routes.deliver(trial, (ChangeSet(namespace, (Entry(old, namespace.items[old], None), entry)),))


@operation(2)
def mark_secret(trial: Trial) -> None:
    namespace = trial.namespace()
    key, item = trial.pick([(key, item) for key, item in sorted(namespace.items.items()) if not item.secret])
    routes.deliver(trial, (ChangeSet(namespace, (Entry(key, item, item._replace(secret=True)),)),))


@operation(3)
def unmark_secret(trial: Trial) -> None:
    namespace = trial.namespace()
    key, item = trial.pick([(key, item) for key, item in sorted(namespace.items.items()) if item.secret])
    routes.deliver(trial, (ChangeSet(namespace, (replace(copy_of(trial, namespace, key, item), unmarks=True),)),))


def sending(namespace: Namespace, entries: tuple[Entry, ...], audience: Audience) -> ChangeSet:
    """The entries join those of the gray change."""
    joined = (namespace.gray.entries if namespace.gray else {}) | {entry.key: entry for entry in entries}
    return ChangeSet(namespace, tuple(joined.values()), gray="send", audience=audience)


def releasing_gray(namespace: Namespace) -> ChangeSet:
    return ChangeSet(namespace, tuple(namespace.gray.entries.values()) if namespace.gray else (), gray="end")


@operation(7)
def send_gray(trial: Trial) -> None:
    namespace = trial.namespace()
    entries = new_values(trial, namespace, may_mark=False)
    if entries[0].base and trial.chance(0.3):
        entries = (replace(entries[0], wanted=None), *entries[1:])
    change = sending(namespace, entries, any_audience(trial, namespace))
    if trial.chance(0.2):
        change = replace(change, entries=entries)
    routes.deliver(trial, (change,))


@operation(3)
def widen_gray(trial: Trial) -> None:
    namespace = trial.namespace(lambda each: each.gray)
    routes.deliver(trial, (sending(namespace, (), any_audience(trial, namespace)),))


@operation(3)
def release_gray(trial: Trial) -> None:
    change = releasing_gray(trial.namespace(lambda each: each.gray))
    routes.deliver(trial, (replace(change, entries=change.entries[trial.chance(0.2):]),))


@operation(2)
def abandon_gray(trial: Trial) -> None:
    routes.deliver(trial, (ChangeSet(trial.namespace(lambda each: each.gray), gray="end"),))


@operation(5)
def create(trial: Trial) -> None:
    namespace = free_address(trial, lambda address: address.cluster == "default"
                             and (address.app == APPS[0] or trial.chance(0.3)))
    routes.deliver(trial, (ChangeSet(namespace, new_values(trial, namespace), "create"),))


@operation(3)
def link(trial: Trial) -> None:
    namespace = free_address(trial, lambda address: trial.world.owner(address.name) not in (None, address.app))
    routes.deliver(trial, (ChangeSet(namespace, action="create"),))


@operation(4)
def add_cluster(trial: Trial) -> None:
    """Empty, with keys of its own, or as a copy of the default one."""
    default = trial.namespace(lambda each: each.address.cluster == "default")
    namespace = free_address(trial, lambda address: address == default.address._replace(cluster="east"))
    copies = tuple(copy_of(trial, default, key, None) for key in default.items)
    routes.deliver(trial, (ChangeSet(namespace, trial.pick([(), new_values(trial, namespace), copies]), "create"),))


@operation(4)
def delete_namespace(trial: Trial) -> None:
    routes.deliver(trial, (ChangeSet(trial.namespace(), action="delete"),))


@operation(3)
def undelete(trial: Trial) -> None:
    namespace = trial.pick([each for each in trial.world.namespaces.values() if each.deleted])
    routes.deliver(trial, (ChangeSet(namespace, action="restore"),))


@operation(5)
def make_public_or_private(trial: Trial) -> None:
    app, _, _, name = trial.namespace().address
    is_public = trial.world.owner(name) != app
    if not is_public and trial.chance(0.5):
        raise NothingToDo
    change = tuple(ChangeSet(each, action="make-public" if is_public else "make-private")
                   for each in trial.world.named(app, name))
    if trial.chance(0.6):
        routes.deliver(trial, change)
        return
    user = routes.someone(trial, "release", change)
    body: Json = {"app": app, "name": name, "isPublic": is_public}
    if trial.offer(f"{user} posts {body}", change, grounds_against(trial.world, change, user, "release"),
                   lambda accept: trial.server.call(user, "POST", "/public-namespaces",
                                                    body | ({"accept": ",".join(accept)} if accept else {}))):
        trial.released(change)


def rolling_back(trial: Trial, namespace: Namespace, release: int) -> ChangeSet:
    now, then = namespace.items, namespace.releases[release - 1]
    entries = [copy_of(trial, namespace, key, now.get(key), release) for key in then]
    entries = [entry for entry in entries if entry.wanted != entry.base]
    entries += [Entry(key, item, None) for key, item in now.items() if key not in then]
    if not entries:
        raise NothingToDo
    trims = namespace.gray and any(entry.key in namespace.gray.entries for entry in entries)
    return ChangeSet(namespace, tuple(entries), gray="trim" if trims else "")


@operation(4)
def roll_back(trial: Trial) -> None:
    namespace = trial.namespace(lambda each: len(each.releases) > 1)
    routes.deliver(trial, (rolling_back(trial, namespace, trial.pick(range(1, len(namespace.releases)))),), "rollback")


@operation(4)
def revert_a_release(trial: Trial) -> None:
    """The service's way back has the keys that the model's has, and later releases stay or conflict."""
    namespace = trial.namespace(lambda each: len(each.releases) > 1)
    number = trial.pick(range(2, len(namespace.releases) + 1))
    then = replace(namespace, releases=namespace.releases[:number])
    expected = rolling_back(trial, then, number - 1)
    history = trial.server.ok(ADMIN, "GET", f"{trial.plans.path(namespace)}/releases?before={number + 1}&limit=1")
    release, scope = history[0]["release"], f"scope={namespace.address}"
    past = trial.server.ok(ADMIN, "GET", f"/releases?{scope}&time={release['time']}")
    if [each["release"] for each in past] != [number]:
        trial.fault("history", f"{namespace.address} had release {number} at {release['time']}, and not {past}")
    reply = trial.server.call(ADMIN, "GET", f"/changes/{release['changeId']}/revert?{scope}")
    sets = reply.body["change"]["namespaces"] if reply.status == 200 else []
    keys = {entry["key"] for each in sets for entry in each["entries"]}
    # A key that has only become secret is secret in both releases.
    changed = tuple(each for each in expected.entries
                    if not each.base or not each.wanted or each.base.value != each.wanted.value)
    if "content" not in keys and not {each.key for each in changed} <= keys:
        trial.fault("history", f"reverting release {number} is {expected}, and not {reply}")
    if changed and not namespace.gray and not has_been_sealed(trial, then):
        routes.deliver(trial, (replace(expected, entries=changed),), "rollback")


@operation(4)
def promote(trial: Trial) -> None:
    source = trial.namespace(lambda each: each.items)
    target = trial.pick([each for each in trial.world.named(source.address.app, source.address.name)
                         if each.address.env != source.address.env])
    keys = sorted({trial.pick(sorted(source.items)) for _ in range(2)})
    entries = tuple(copy_of(trial, source, key, target.items.get(key)) for key in keys)
    routes.deliver(trial, (ChangeSet(target, entries),), "promotion")


def rules_of(app: str, rules: frozenset[Rule]) -> list[Json]:
    """Every value breaks the rule of just one of the keys `low` and `high`, which only guesses use."""
    limits: list[Json] = [{"key": "low", "maximum": str(LIMIT)}, {"key": "high", "minimum": str(LIMIT)}]
    limits += [{"key": rule.key, "required": True} if rule.required else {"key": rule.key, "maximum": str(LIMIT)}
               for rule in sorted(rules) if rule.app == app]
    return [{"app": app, "namespaceName": "*", "choices": []} | limit for limit in limits]


@operation(4)
def set_or_remove_rule(trial: Trial) -> None:
    rule = Rule(trial.pick(APPS), trial.pick(KEYS), trial.chance(0.3))
    rules = trial.world.rules ^ {rule}
    user = trial.pick(list(USERS)) if trial.chance(0.1) else ADMIN
    body = {"base": rules_of(rule.app, trial.world.rules), "rules": rules_of(rule.app, rules)}
    reply = trial.request(f"{user} {'sets' if rule in rules else 'removes'} {rule}",
                          lambda: trial.server.call(user, "PUT", f"/apps/{rule.app}/rules", body))
    if trial.judge(reply, Grounds({} if user == ADMIN else {"rights": f"{user} is no admin"})):
        trial.world.rules = rules


@operation(3)
def revise(trial: Trial) -> None:
    """With the same edits on today's release, as the window does, or with others."""
    proposal = trial.pick([each for each in trial.proposals if len(each.change) == 1
                           and each.change[0].action == "edit" and not trial.world.now(each.change[0]).deleted])
    part = proposal.change[0]
    namespace = trial.world.now(part)
    is_current = not part.gray and all(namespace.items.get(entry.key) == entry.base for entry in part.entries)
    if is_current and trial.chance(0.6):
        marks = trial.chance(0.4)
        entries = tuple(replace(entry, wanted=entry.wanted._replace(secret=True)) if marks and entry.wanted else entry
                        for entry in part.entries)
    else:
        entries = new_values(trial, namespace)
    routes.propose(trial, (ChangeSet(namespace, entries),), revised=proposal)


@operation(3)
def approve(trial: Trial) -> None:
    routes.approve(trial, trial.pick([each for each in trial.proposals
                                      if not each.approvers or not trial.is_approved(each)]))


@operation(6)
def release(trial: Trial) -> None:
    routes.release(trial, trial.pick(trial.proposals))


@operation(4)
def browse(trial: Trial) -> None:
    """Reads all that may show a value. The replies are searched for secrets, as every reply is."""
    namespace, user = trial.namespace(), trial.pick(["viewer", "modifier", "stager", "robot"])
    app, env, cluster, name = address = namespace.address
    path = trial.plans.path(namespace)
    trial.log(f"{user} reads all about {address}")
    paths = [f"{path}/releases", f"/inherited?address={address}", "/catalog"]
    paths += [f"{path}/releases?key={key}" for key in KEYS]
    for record in trial.server.ok(user, "GET", f"/changes?scope={address}&limit=3")["changes"]:
        paths.append(f"/changes/{record['changeId']}")
        # The change may have deleted the namespace, and nothing may be left to revert.
        trial.server.call(user, "GET", f"/rollback?scope={address}&time={record['time']}")
        trial.server.call(user, "GET", f"/changes/{record['changeId']}/revert?scope={address}")
    paths += [path + each for number in range(1, len(namespace.releases) + 1)
              for each in (f"?release={number}", f"/releases/{number}")]
    paths += [f"/proposals/{proposal['id']}" for proposal in trial.server.ok(user, "GET", "/proposals")
              if any(target["address"] == str(address) for target in proposal["targets"])]
    for each in paths:
        trial.server.ok(user, "GET", each)
    trial.server.ok(user, "POST", "/searches", {"text": r"\d", "isPattern": True, "scope": "*"})
    trial.server.ok(user, "POST", f"/apps/{app}/rule-checks", {})
    for each in ("", "/items", "/releases/latest", "/branches"):
        trial.server.send(user, "GET", f"/openapi/v1/envs/{env}/apps/{app}/clusters/{cluster}/namespaces/{name}{each}")


@operation(2)
def reveal(trial: Trial) -> None:
    namespace, user = trial.namespace(), trial.pick(list(USERS))
    key, item = trial.pick([(key, item) for key, item in sorted(namespace.items.items()) if item.secret])
    trial.check_replies()
    row = trial.plans.rows(namespace)[key] | {"key": key, "type": "string"}
    reply = trial.request(f"{user} reveals {key} of {namespace.address}",
                          lambda: trial.server.call(user, "POST", "/secrets/reveal", {"item": row}))
    allowed = may_reveal(user, namespace.address.env)
    if trial.judge(reply, Grounds({} if allowed else {"rights": f"{user} may not reveal it"})):
        trial.server.replies.remove(reply)
        if reply.body["value"] != item.value:
            raise Fault("held", f"{key} is {reply.body['value']}, not {item.value}")


@operation(2)
def list_secret_keys(trial: Trial) -> None:
    namespace = trial.namespace()
    if trial.chance(0.5):
        namespace = trial.new_namespace(namespace.address._replace(cluster="unused"))
    reply = trial.request(f"viewer lists the secret keys of {namespace.address}",
                          lambda: trial.server.call("viewer", "GET", f"/secret-keys?address={namespace.address}"))
    wanted = {key for key in (*KEYS, TWIN) if trial.world.is_secret(namespace, key)}
    if trial.judge(reply, Grounds()) and set(reply.body) != wanted:
        trial.fault("held", f"they are {reply.body}, not {sorted(wanted)}")
