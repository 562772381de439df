"""Which texts are secret, and the search for them in replies and files."""
import re
from collections.abc import Iterator
from typing import NamedTuple

from letod import Letod
from roles import USERS, may_reveal
from world import Change, World

VALUE = re.compile(r"(?=([19]\d{13}))")
DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1" * 10)


def values_in(data: bytes) -> set[str]:
    """A search for a literal is many times quicker than one for digits."""
    runs = {data[run.start():run.end()] for run in re.finditer(b"1" * 14 + b"1*", data.translate(DIGITS_AS_ONES))}
    return set(VALUE.findall(b" ".join(runs).decode()))


class Place(NamedTuple):
    serial: int
    key: str
    value: str


class Leaks:
    """Values are unique, so one is secret if it is sealed in every place that it has been."""

    def __init__(self, server: Letod) -> None:
        self._server = server
        self._plain: set[Place] = set()
        self.sealed: set[Place] = set()
        # What a backup is sure to hold in clear.
        self._released_plain: set[str] = set()
        self._backed_up: set[str] = set()
        self._reported: set[str] = set()

    def texts(self) -> set[str]:
        return {place.value for place in self.sealed} - {place.value for place in self._plain}

    def note_sent(self, world: World, change: Change, is_stored: bool) -> None:
        """A plain value counts once it is stored, and a secret one even if it is refused."""
        for part in map(world.with_secrets_kept, change):
            for entry in part.entries:
                if entry.wanted and entry.wanted.secret:
                    self.sealed.add(Place(part.seen.serial, entry.key, entry.wanted.value))
                elif entry.wanted and is_stored:
                    self._plain.add(Place(part.seen.serial, entry.renamed_from or entry.key, entry.wanted.value))

    def note_released(self, before: World, after: World, change: Change) -> None:
        self.note_sent(before, change, is_stored=True)
        for part in change:
            for entry in part.entries:
                item = after.now(part).items.get(entry.key)
                if item and not item.secret and part.gray != "send":
                    # Marking a key also seals what it held under an earlier name.
                    self._plain.discard(Place(part.seen.serial, entry.renamed_from, item.value))
                    self._plain.add(Place(part.seen.serial, entry.key, item.value))
        marked = {place for place in self._plain if (place.serial, place.key) in after.marked}
        self._released_plain = {item.value for each in after.live() for item in each.items.values() if not item.secret}
        self._plain -= marked
        self.sealed |= marked

    def in_replies(self) -> Iterator[str]:
        """Of those since the last call. A user may get back what the same request had."""
        replies, self._server.replies = self._server.replies, []
        texts = self.texts()
        for reply in replies:
            if reply.user in USERS and not may_reveal(reply.user, "prod"):
                found = texts.intersection(VALUE.findall(reply.text)).difference(VALUE.findall(reply.request))
                yield from self._report(found, f"the reply to {reply.user}'s {reply.request[:200]}")

    def in_files(self) -> Iterator[str]:
        """The store's files, the log, and a new backup whenever there is a new secret."""
        texts = self.texts()
        backup = self._server.folder / "store.letobackup"
        if texts - self._backed_up:
            self._backed_up = texts
            self._server.letoctl("backup", str(backup))
        for path in sorted(self._server.folder.iterdir()) if texts else ():
            values = values_in(path.read_bytes()) if path.is_file() else set()
            yield from self._report(texts & values, path.name)
            if path == backup and self._released_plain and values.isdisjoint(self._released_plain):
                yield "The search is blind: it finds no plain value in the backup"
        backup.unlink(missing_ok=True)

    def _report(self, found: set[str], where: str) -> Iterator[str]:
        if new := {f"{value} is in {where.split()[0]}" for value in found} - self._reported:
            self._reported |= new
            yield f"{', '.join(sorted(found))} is in {where}"
