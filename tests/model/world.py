"""The plain model: what a store holds, what a change does to it, and what each client gets. It does no I/O."""
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

APPS = ("platform", "shop")
ENVS = ("staging", "prod")
CLUSTERS = ("default", "east")
NAMES = ("db", "app.yml")
LABELS = ("a", "b")
NEEDS_APPROVAL = "prod"
# This app can also need an approval from this group.
GROUP_APP, GROUP = "platform", "sre"
# Every value is a number of as many digits, and a rule asks for one below this.
LIMIT = 5 * 10 ** 13


class Address(NamedTuple):
    app: str
    env: str
    cluster: str
    name: str

    def __repr__(self) -> str:
        return "/".join(self)


class Client(NamedTuple):
    asks: Address
    label: str

    def __repr__(self) -> str:
        return f"the client of {self.asks}" + (f" with the label {self.label}" if self.label else "")


ADDRESSES = [Address(*parts) for parts in itertools.product(APPS, ENVS, CLUSTERS, NAMES)]
# The app "reader" has no namespace, so it gets public ones only.
CLIENTS = [Client(Address(*parts), label)
           for parts in itertools.product((*APPS, "reader"), ENVS, CLUSTERS, NAMES) for label in ("", *LABELS)]


class Item(NamedTuple):
    value: str
    secret: bool = False

    def __repr__(self) -> str:
        return f"secret({self.value})" if self.secret else self.value


class Audience(NamedTuple):
    """With no labels it is everybody or, as a share of all labels, everybody who has one."""
    labels: tuple[str, ...]
    app: str = ""
    is_share: bool = False

    @property
    def ips(self) -> list[str]:
        return [] if self.labels or self.is_share else ["*"]

    def has(self, client: Client) -> bool:
        labels = LABELS if self.is_share else self.labels
        return self.app in ("", client.asks.app) and (not labels or client.label in labels)


class Rule(NamedTuple):
    """The key's value is below LIMIT or, if `required`, the key is not taken away."""
    app: str
    key: str
    required: bool


@dataclass(frozen=True)
class Entry:
    key: str
    base: Item | None
    wanted: Item | None
    renamed_from: str = ""
    unmarks: bool = False
    # A stored sealed text to send as the wanted value, and where it is from.
    stored: str = ""
    stored_in: Address | None = None
    # It is sent as the namespace's gray change has it.
    from_gray: bool = False

    def __repr__(self) -> str:
        notes = {f"renamed from {self.renamed_from}": self.renamed_from, "unmarks": self.unmarks,
                 f"as stored in {self.stored_in}": self.stored, "from gray": self.from_gray}
        return f"{self.key}: {self.base} -> {self.wanted}" + "".join(f" ({n})" for n, has in notes.items() if has)


@dataclass(frozen=True)
class Gray:
    audience: Audience
    entries: dict[str, Entry]
    version: int


@dataclass(frozen=True)
class Namespace:
    """`serial` tells it from the deleted ones of its address."""
    serial: int
    address: Address
    releases: tuple[dict[str, Item], ...] = ()
    gray: Gray | None = None
    deleted: bool = False
    once_secret: frozenset[str] = frozenset()

    @property
    def items(self) -> dict[str, Item]:
        return self.releases[-1] if self.releases else {}

    def gray_for(self, client: Client) -> dict[str, Entry] | None:
        return self.gray.entries if self.gray and self.gray.audience.has(client) else None

    def items_for(self, client: Client) -> dict[str, Item]:
        gray = {key: entry.wanted for key, entry in (self.gray_for(client) or {}).items()}
        return {key: item for key, item in (self.items | gray).items() if item}

    def secret_keys(self) -> set[str]:
        in_gray = self.gray.entries.values() if self.gray else ()
        return ({key for key, item in self.items.items() if item.secret}
                | {entry.key for entry in in_gray if entry.wanted and entry.wanted.secret})


@dataclass(frozen=True)
class ChangeSet:
    """`seen` is the namespace as the author saw it."""
    seen: Namespace
    entries: tuple[Entry, ...] = ()
    action: str = "edit"
    gray: str = ""
    audience: Audience = Audience(())
    # A document's entries can be sent as a whole text, whose secrets are "left out" or "in clear".
    text: str = ""

    def __repr__(self) -> str:
        gray = f" gray {self.gray}" if self.gray else f" as a text with secrets {self.text}" if self.text else ""
        return f"{self.action} {self.seen.address}{gray}{f' to {self.audience}' * (self.gray == 'send')} " \
               f"{list(self.entries)}"


Change = tuple[ChangeSet, ...]


def value_of(item: Item | None) -> str | None:
    return item.value if item else None


def sealed(item: Item | None) -> Item | None:
    return item._replace(secret=True) if item else None


def with_key_sealed(entry: Entry, key: str) -> Entry:
    if key not in (entry.key, entry.renamed_from):
        return entry
    return replace(entry, base=sealed(entry.base), wanted=sealed(entry.wanted))


@dataclass(frozen=True)
class Policy:
    approvals: int = 1
    needs_group: bool = False
    members: frozenset[str] = frozenset({"chief"})
    # Apps and environments.
    frozen: frozenset[tuple[str, str]] = frozenset()

    def is_met(self, change: Change, approvers: set[str]) -> bool:
        apps = {part.seen.address.app for part in change if part.seen.address.env == NEEDS_APPROVAL}
        lacks_group = self.needs_group and GROUP_APP in apps and not approvers & self.members
        return not apps or len(approvers) >= self.approvals and not lacks_group

    def freezes(self, change: Change) -> bool:
        return any(part.seen.address[:2] in self.frozen for part in change)


@dataclass
class World:
    namespaces: dict[int, Namespace] = field(default_factory=dict)
    # The owner of each public name. It counts only while that app has a namespace of the name.
    owners: dict[str, str] = field(default_factory=dict)
    rules: frozenset[Rule] = frozenset()
    # The namespaces and keys whose earlier values the last change has sealed.
    marked: list[tuple[int, str]] = field(default_factory=list)
    version: int = 0
    policy: Policy = Policy()
    # A world's namespaces do not change once after() has made it.
    _layers: dict[Client, list[Namespace]] = field(default_factory=dict)

    def live(self) -> list[Namespace]:
        return [namespace for namespace in self.namespaces.values() if not namespace.deleted]

    def find(self, address: Address) -> Namespace | None:
        return next((each for each in self.namespaces.values() if each.address == address and not each.deleted), None)

    def named(self, app: str, name: str) -> list[Namespace]:
        return [each for each in self.live() if (each.address.app, each.address.name) == (app, name)]

    def owner(self, name: str) -> str | None:
        return self.owners[name] if name in self.owners and self.named(self.owners[name], name) else None

    def layers(self, client: Client) -> list[Namespace]:
        """The namespaces that supply a client: another app's public one first, and then its own."""
        def supplier(app: str) -> Iterator[Namespace]:
            for cluster in (client.asks.cluster, "default"):
                found = self.find(client.asks._replace(app=app, cluster=cluster))
                if found and (found.releases or found.gray_for(client) is not None):
                    yield found
                    return
        if client not in self._layers:
            app, owner = client.asks.app, self.owner(client.asks.name)
            self._layers[client] = [*(supplier(owner) if owner and owner != app else ()), *supplier(app)]
        return self._layers[client]

    def served(self, client: Client) -> dict[str, str] | None:
        layers = self.layers(client)
        values = {key: item.value for layer in layers for key, item in layer.items_for(client).items()}
        return values if layers else None

    def is_secret(self, namespace: Namespace, key: str) -> bool:
        """Whether a plain value for the key gets sealed."""
        if key in namespace.items:
            return namespace.items[key].secret
        apps = (namespace.address.app, self.owner(namespace.address.name))
        return any(key in other.once_secret or key in other.secret_keys() for other in self.namespaces.values()
                   if other.address.name == namespace.address.name and other.address.app in apps)

    def now(self, part: ChangeSet) -> Namespace:
        return self.namespaces.get(part.seen.serial, part.seen)

    def with_secrets_kept(self, part: ChangeSet) -> ChangeSet:
        namespace = self.now(part)

        def kept(entry: Entry) -> Entry:
            if entry.from_gray and part.gray == "send":
                return entry
            former = namespace.items.get(entry.renamed_from)
            is_secret = self.is_secret(namespace, entry.key) or (former and former.secret)
            return replace(entry, wanted=sealed(entry.wanted)) if is_secret and not entry.unmarks else entry
        return replace(part, entries=tuple(map(kept, part.entries)))

    def after(self, change: Change) -> "World":
        """As it is once the change has been accepted."""
        world = World(dict(self.namespaces), dict(self.owners), self.rules, [], self.version + 1, self.policy)
        for part in change:
            world._apply(self.now(part), self.with_secrets_kept(part))
        return world

    def _apply(self, old: Namespace, part: ChangeSet) -> None:
        app, name = old.address.app, old.address.name
        if part.action == "make-public":
            self.owners[name] = app
        elif self.owners.get(name) == app and (part.action == "make-private"
                                               or part.action == "create" and not self.owner(name)):
            del self.owners[name]

        items, gray, once_secret = dict(old.items), old.gray, set(old.once_secret)
        marked = []
        for entry in part.entries:
            current = old.items.get(entry.key)
            wanted = Item(entry.wanted.value) if entry.wanted and entry.unmarks else entry.wanted
            if entry.unmarks:
                once_secret.discard(entry.key)
                self.namespaces |= {serial: replace(each, once_secret=each.once_secret - {entry.key})
                                    for serial, each in self.namespaces.items() if each.address == old.address}
            if wanted and wanted.secret:
                once_secret.add(entry.key)
                if not current or not current.secret and part.gray != "send":
                    marked.append(entry.key)
                if entry.renamed_from in old.items and not old.items[entry.renamed_from].secret:
                    marked.append(entry.renamed_from)
                    once_secret.add(entry.renamed_from)
            if part.gray != "send" and wanted:
                items[entry.key] = wanted
            elif part.gray != "send":
                items.pop(entry.key, None)

        if part.gray == "send":
            entries = {entry.key: replace(entry, from_gray=True) for entry in part.entries}
            is_same = gray and (gray.audience, gray.entries) == (part.audience, entries)
            gray = gray if is_same else Gray(part.audience, entries, self.version)
        elif part.gray == "end" or part.action == "delete":
            gray = None
        elif part.gray == "trim" and gray:
            left = {key: entry for key, entry in gray.entries.items() if all(key != e.key for e in part.entries)}
            gray = gray if left == gray.entries else Gray(gray.audience, left, self.version) if left else None
        for key in marked:
            self.marked.append((old.serial, key))
            gray = gray and replace(gray, entries={k: with_key_sealed(e, key) for k, e in gray.entries.items()})
        # A key that is unmarked stays secret for new namespaces while the gray change has a secret for it.
        once_secret |= {key for key, entry in (gray.entries if gray else {}).items()
                        if entry.wanted and entry.wanted.secret}
        releases = old.releases if items == old.items else (*old.releases, items)
        self.namespaces[old.serial] = Namespace(old.serial, old.address, releases, gray, part.action == "delete",
                                                frozenset(once_secret))
