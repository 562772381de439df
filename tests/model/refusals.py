"""Why the service must refuse a change, and why it may."""
from dataclasses import dataclass, field, replace

from roles import ROBOT, may_make, may_reveal
from world import CLIENTS, CLUSTERS, LIMIT, NEEDS_APPROVAL, Change, ChangeSet, Client, Rule, World, value_of


@dataclass
class Grounds:
    """`must` has a reason for each promise that accepting the change would break."""
    must: dict[str, str] = field(default_factory=dict)
    may: bool = False


def needs_approval(change: Change) -> bool:
    return any(part.seen.address.env == NEEDS_APPROVAL for part in change)


def grounds_against(world: World, change: Change, user: str, role: str, approved: bool = False,
                    emergency: bool = False) -> Grounds:
    """`role` is modify to propose the change, and release to release it."""
    grounds = Grounds()
    if not may_make(user, role, change):
        grounds.must["rights"] = f"{user} may not {role} there"
    after = world.after(change)
    effective = tuple(part for part in change if after.owners != world.owners
                      or after.namespaces[part.seen.serial] != world.namespaces.get(part.seen.serial))

    def obstacles(parts: Change) -> dict[str, str]:
        found = {"approval": needs_approval(parts) and not approved, "freeze": world.policy.freezes(parts)}
        return {promise: f"its {promise} does not allow it" for promise in found if found[promise] and not emergency}

    if role == "release":
        grounds.must |= obstacles(effective)
    # A proposal must have an effect. Whether a sealed value has one is not always told.
    grounds.may |= role == "modify" and not effective
    grounds.may |= bool(obstacles(change)) and any(
        entry.wanted and entry.wanted.secret for part in change if part not in effective for entry in part.entries)
    for part in change:
        if any(entry.stored_in and entry.stored_in != part.seen.address and not may_reveal(user, entry.stored_in.env)
               for entry in part.entries):
            grounds.must["rights"] = f"{user} copies a secret without the right to reveal it"
        if user == ROBOT:
            add_limits_of_token(grounds, world, part, role)
        add_conflicts(grounds, world, part)
        # Only for someone who may reveal it is a secret compared with a base that is in clear or was sealed anew.
        is_other_base = part.text == "in clear" or world.now(part).releases != part.seen.releases
        grounds.may |= is_other_base and not may_reveal(user, part.seen.address.env) and any(
            entry.base and entry.base.secret for entry in part.entries)
    add_breaches(grounds, world, after, change, user, role == "release")
    if any(part.audience.app not in ("", part.seen.address.app) for part in change):
        # The owner's rules also hold for what it sends to other apps alone.
        to_owner = tuple(replace(part, audience=part.audience._replace(app=part.seen.address.app)) for part in change)
        grounds.may |= "rules" in grounds_against(world, to_owner, user, role, approved, emergency).must
    return grounds


def add_limits_of_token(grounds: Grounds, world: World, part: ChangeSet, role: str) -> None:
    """For one that does not reveal. What it releases is not checked by anyone else."""
    for entry in world.with_secrets_kept(part).entries:
        current = world.now(part).items.get(entry.key)
        if entry.unmarks and current and current.secret:
            grounds.must["rights"] = "its token may not make a secret plain"
        is_secret = any(item and item.secret for item in (entry.base, entry.wanted))
        grounds.may |= entry.unmarks or role == "release" and is_secret and bool(current and not current.secret)


def add_conflicts(grounds: Grounds, world: World, part: ChangeSet) -> None:
    now, address = world.now(part), part.seen.address
    holder = world.find(address)
    if part.action in ("create", "restore"):
        is_stale = holder is not None and holder.serial != now.serial
    else:
        is_stale = now.deleted and part.action != "delete"
    if part.action == "delete" and not now.deleted:
        is_stale = len(now.releases) != len(part.seen.releases)
    if part.gray:
        is_stale |= (now.gray and now.gray.version) != (part.seen.gray and part.seen.gray.version)
    if part.action in ("make-public", "make-private"):
        is_shared = any(other.address.name == address.name and other.address.app != address.app
                        for other in world.live())
        is_so = (world.owner(address.name) == address.app) == (part.action == "make-public")
        is_stale |= is_shared and not is_so
        grounds.may |= is_so or any(other.serial > now.serial or other != part.seen
                                    for other in world.named(address.app, address.name))
    # No client could be in such an audience.
    grounds.may |= part.audience.app not in ("", address.app) and world.owner(address.name) != address.app
    # Whole texts also merge their layout.
    grounds.may |= bool(part.text) and now.releases != part.seen.releases
    if is_stale:
        grounds.must["conflicts"] = f"{address} is not as the change needs it"
    for entry in part.entries:
        current = now.items.get(entry.key)
        if part.gray == "send" and entry.from_gray:
            continue
        if value_of(current) not in (value_of(entry.base), value_of(entry.wanted)):
            grounds.must["conflicts"] = f"{entry.key} has become {current}"
        grounds.may |= current != entry.base
        # A gray change cannot mark a key.
        grounds.may |= bool(part.gray == "send" and current and not current.secret and entry.wanted
                            and entry.wanted.secret)


def breaks(rule: Rule, value: str | None) -> bool:
    return value is None if rule.required else value is not None and int(value) > LIMIT


def has_namespace(world: World, client: Client) -> bool:
    return any(world.find(client.asks._replace(cluster=cluster)) for cluster in CLUSTERS)


def add_breaches(grounds: Grounds, before: World, after: World, change: Change, user: str, releases: bool) -> None:
    if all(part.action in ("delete", "make-private") or part.gray == "end" and not part.entries for part in change):
        return
    sent_plain = {entry.wanted.value for part in change for entry in part.entries
                  if entry.wanted and not entry.wanted.secret}
    # Narrowing a gray change, or dropping some of its keys, abandons it in part.
    abandoned = before.after(tuple(ChangeSet(part.seen, gray="end") for part in change if part.gray))
    for client in CLIENTS if before.rules else ():
        if client.asks.name != change[0].seen.address.name or not has_namespace(after, client):
            continue
        old, new = before.served(client) or {}, after.served(client) or {}
        for rule in sorted(before.rules):
            value = new.get(rule.key)
            if rule.app != client.asks.app:
                continue
            is_secret = any(layer.items_for(client).get(rule.key) == (value, True) for layer in after.layers(client))
            # A token that does not reveal cannot have a secret checked.
            grounds.may |= releases and user == ROBOT and is_secret
            if not breaks(rule, value):
                continue
            if value == old.get(rule.key):
                # The client had it as a mere reader, and its app's rules hold there from now on.
                grounds.may |= value is not None and not has_namespace(before, client)
            elif value == (abandoned.served(client) or {}).get(rule.key):
                grounds.may = True
            elif is_secret and value not in sent_plain and not may_reveal(user, client.asks.env) and not releases:
                grounds.may = True
            else:
                grounds.must["rules"] = f"{client} would get {rule.key}={value}, against {rule}"
    # What a namespace holds may be refused too, though no client would newly get it.
    for part in change:
        written = {entry.key: value_of(entry.wanted) for entry in part.entries}
        if part.action == "restore":
            written |= {key: item.value for key, item in before.now(part).items.items()}
        # So may what only a gray change hides from an app that inherits it.
        alike = [other for other in after.live() if other.address.name == part.seen.address.name]
        apps = {part.seen.address.app}
        if after.owner(part.seen.address.name) in apps and any(other.gray for other in alike):
            apps |= {other.address.app for other in alike}
        grounds.may |= any(rule.app in apps and rule.key in written and breaks(rule, written[rule.key])
                           for rule in before.rules)
