"""What the clients did and saw, and what the store holds afterwards."""
import enum
from dataclasses import dataclass, field
from typing import NamedTuple

from api import Items


class Edit(NamedTuple):
    """None stands for absent."""
    key: str
    base: str | None
    wanted: str | None


class Fate(enum.Enum):
    ACKNOWLEDGED = "acknowledged"
    REFUSED = "refused"
    IN_DOUBT = "in doubt"


@dataclass
class Attempt:
    """One change, through all the times that it was sent."""
    id: str
    edits: dict[str, list[Edit]]
    origin: str = "edit"
    fate: Fate = Fate.REFUSED
    releases: dict[str, int] = field(default_factory=dict)
    revision: int = 0


class Read(NamedTuple):
    """An editor's read, with the newest release that had been acknowledged to anyone before it began."""
    namespace: str
    acknowledged: int
    release: int
    items: Items


class Fetch(NamedTuple):
    """What an application held after the notification with that id."""
    notification: int
    items: Items


@dataclass
class Watch:
    namespace: str
    fetches: list[Fetch] = field(default_factory=list)


class Release(NamedTuple):
    change_id: str
    items: Items


@dataclass
class History:
    attempts: list[Attempt] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    watches: list[Watch] = field(default_factory=list)
    # For each namespace, its releases from the first on.
    logs: dict[str, list[Release]] = field(default_factory=dict)
