"""What the findings of a change must name, worked out from what each client gets before and after it."""
from collections.abc import Iterator
from typing import NamedTuple

from documents import is_document
from plans import Json
from world import CLIENTS, Change, ChangeSet, Client, World, value_of

NEED_CONSENT = ("lost-keys", "inherited-keys", "exposed-secrets", "case-twin")
EXPLAIN_A_DIFFERENCE = ("lost-keys", "inherited-keys", "leaves-gray", "joins-gray", "gray-audience", "fallback")


class Due(NamedTuple):
    """A finding of one of these kinds must name the key. Those of `keyless` need not name it."""
    kinds: tuple[str, ...]
    env: str
    key: str
    why: str
    keyless: tuple[str, ...] = ()

    @property
    def needs_consent(self) -> bool:
        return all(kind in NEED_CONSENT for kind in self.kinds)

    def is_among(self, findings: list[Json]) -> bool:
        return any(finding["kind"] in self.keyless or finding["kind"] in self.kinds and self.key in keys_of(finding)
                   for finding in findings if finding["address"].split("/")[1] == self.env)


def keys_of(finding: Json) -> list[str]:
    return list(finding["keys"] + (finding["names"] if finding["kind"] == "case-twin" else []))


def due_findings(before: World, change: Change) -> list[Due]:
    after = before.after(change)
    due = [each for part in change for each in of_set(before, after, part)]
    for client in CLIENTS:
        parts = [part for part in change
                 if (part.seen.address.env, part.seen.address.name) == (client.asks.env, client.asks.name)]
        if parts:
            due += [*of_differences(before, after, parts, client), *of_hidden(before, after, parts, client)]
    return due


def of_set(before: World, after: World, part: ChangeSet) -> Iterator[Due]:
    old, new = before.now(part), after.now(part)
    address, owner = new.address, after.owner(new.address.name)
    if owner == address.app and not new.deleted:
        was_readable = before.owner(address.name) == owner and not old.deleted
        # To seal a key that every app could read already exposes nothing.
        in_gray = {key for key, entry in old.gray.entries.items() if entry.wanted} if old.gray else set()
        known = in_gray | set(old.items) if was_readable else set()
        for key in sorted(new.secret_keys() - known):
            yield Due(("exposed-secrets",), address.env, key, f"every app can now read the secret {key} of {address}")
    if owner not in (None, address.app) and part.action in ("create", "restore") and not before.find(address):
        client = Client(address, "")
        own = {key for layer in after.layers(client) if layer.address.app == address.app
               for key in layer.items_for(client)}
        for key in after.served(client) or {}:
            if key not in own:
                yield Due(("inherited-keys",), address.env, key, f"{address} inherits {key}")
    for sent, kept in zip(part.entries, before.with_secrets_kept(part).entries):
        # The diff of an update shows that its key is secret.
        if sent.wanted != kept.wanted and not sent.from_gray and not sent.base and sent.key not in old.items:
            yield Due(("kept-secret", "becomes-secret"), address.env, sent.key, f"{sent.key} was sent plain")


def shows(part: ChangeSet, before: World, after: World, client: Client, key: str) -> bool:
    """Whether the set's own diff tells what the client now has for the key."""
    old, new = before.now(part), after.now(part)
    value = (after.served(client) or {}).get(key)
    if part.action == "delete":
        return value is None and old in before.layers(client) and key in old.items
    if new not in after.layers(client):
        return False
    if part.action in ("restore", "make-public"):
        return value is not None and value == value_of(new.items_for(client).get(key))
    return ((part.gray != "send" or part.audience.has(client))
            and any(entry.key == key and value_of(entry.wanted) == value for entry in part.entries))


def of_differences(before: World, after: World, parts: list[ChangeSet], client: Client) -> Iterator[Due]:
    old, new = before.served(client) or {}, after.served(client) or {}
    env = client.asks.env
    for key in sorted(old.keys() | new.keys()):
        if old.get(key) == new.get(key):
            continue
        why = f"{key} goes from {old.get(key)} to {new.get(key)} for {client}"
        showing = [part for part in parts if shows(part, before, after, client, key)]
        has_twins = not is_document(client.asks.name)
        if has_twins and key not in old and any(other != key and other.lower() == key.lower() for other in new) and any(
                entry.key == key and not entry.base and not entry.from_gray
                for part in showing for entry in part.entries):
            yield Due(("case-twin",), env, key, why)
        if showing:
            if all(part.seen.address.app != client.asks.app and part.action != "make-public" for part in showing):
                yield Due(EXPLAIN_A_DIFFERENCE, env, key, why, keyless=("public-reach",))
        elif key not in new and any(hides(part, before, after, client, key) for part in parts):
            yield Due(("lost-keys",), env, key, why)
        else:
            moved = any(part.gray == "send" and (gray := before.now(part).gray) is not None
                        and gray.audience.has(client) != part.audience.has(client) for part in parts)
            yield Due(EXPLAIN_A_DIFFERENCE, env, key, why, keyless=("gray-audience",) * moved)


def hides(part: ChangeSet, before: World, after: World, client: Client, key: str) -> bool:
    """Whether the set takes the key from the client in one of the ways that need consent."""
    old, new = before.now(part), after.now(part)
    if part.action == "make-private":
        return True
    is_first = old.deleted or not old.releases and (bool(new.releases) or not old.gray)
    return is_first and new in after.layers(client) and any(
        layer.address == new.address._replace(cluster="default") != new.address and key in layer.items
        for layer in before.layers(client))


def of_hidden(before: World, after: World, parts: list[ChangeSet], client: Client) -> Iterator[Due]:
    """The reverse of a difference: the diff shows a value, and a client of the namespace does not get it."""
    layers, served = after.layers(client), after.served(client) or {}
    for part in parts:
        old, new = before.now(part), after.now(part)
        if new not in layers or part.gray == "send":
            continue
        for entry in part.entries:
            value = value_of(entry.wanted)
            if value in (served.get(entry.key), value_of(old.items.get(entry.key))):
                continue
            why = f"{client} does not get {entry.key}={value}"
            in_gray = (new.gray_for(client) or {}).get(entry.key)
            if in_gray and value_of(in_gray.wanted) != value:
                yield Due(("hidden-by-gray",), client.asks.env, entry.key, why)
            elif new != layers[-1] and entry.key in layers[-1].items_for(client):
                yield Due(("hidden-by-override",), client.asks.env, entry.key, why)


def could_need_consent(before: World, change: Change) -> set[str]:
    """Any other kind that asks for consent is a false alarm."""
    after = before.after(change)
    kinds = set()
    for part in change:
        old, new = before.now(part), after.now(part)
        owner = after.owner(new.address.name)
        if part.action == "make-private" or new.address.cluster != "default" and (old.deleted or not old.releases):
            kinds.add("lost-keys")
        if part.action in ("create", "restore") and owner not in (None, new.address.app):
            kinds.add("inherited-keys")
        if owner == new.address.app and new.secret_keys():
            kinds.add("exposed-secrets")
        keys = {key for client in CLIENTS if client.asks.name == new.address.name for key in after.served(client) or {}}
        keys |= {*new.items, *(entry.key for entry in part.entries)}
        if len({key.lower() for key in keys}) < len(keys):
            kinds.add("case-twin")
    return kinds
