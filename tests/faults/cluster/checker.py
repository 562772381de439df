"""Checks a history against a model in which each change is merged, whole, into the release before it."""
from collections import defaultdict
from collections.abc import Iterator

from api import Items
from history import Fate, History

Places = dict[str, dict[str, list[int]]]


def check(history: History) -> list[str]:
    """Every violation, each starting with the name of the promise that it breaks."""
    places: Places = defaultdict(lambda: defaultdict(list))
    for namespace, log in history.logs.items():
        for number, release in enumerate(log, 1):
            places[release.change_id][namespace].append(number)
    return [*check_fates(history, places), *check_merges(history), *check_reads(history),
            *check_watches(history, places)]


def check_fates(history: History, places: Places) -> Iterator[str]:
    for attempt in history.attempts:
        found = dict(places[attempt.id])
        if any(len(numbers) > 1 for numbers in found.values()):
            yield f"exactly once: {attempt.id} was released as {found}"
        if found and found.keys() != attempt.edits.keys():
            yield f"whole or not at all: {attempt.id} is for {list(attempt.edits)}, and is in {list(found)}"
        if attempt.fate is Fate.ACKNOWLEDGED and found != {name: [n] for name, n in attempt.releases.items()}:
            yield f"exactly once: {attempt.id} was acknowledged as {attempt.releases}, and the store has {found}"
        if attempt.fate is Fate.REFUSED and found:
            yield f"nothing written: {attempt.id} was refused, and the store has {found}"


def check_merges(history: History) -> Iterator[str]:
    attempts = {attempt.id: attempt for attempt in history.attempts}
    for namespace, log in history.logs.items():
        before: Items = {}
        for number, release in enumerate(log, 1):
            place = f"release {number} of {namespace}"
            attempt = attempts.get(release.change_id)
            expected: dict[str, str | None] = dict(before)
            for key, base, wanted in attempt.edits.get(namespace, []) if attempt else []:
                if before.get(key) not in (base, wanted):
                    yield f"no lost update: {place} overwrote {key}, which its author had not seen"
                expected[key] = wanted
            if not attempt or release.items != {key: value for key, value in expected.items() if value is not None}:
                yield f"exact content: {place} is not the release before it with the change {release.change_id}"
            before = release.items


def check_reads(history: History) -> Iterator[str]:
    for read in history.reads:
        log = history.logs[read.namespace]
        if read.release < read.acknowledged:
            yield f"never back in time: {read.namespace} was read at {read.release} after {read.acknowledged}"
        if read.release > len(log) or log[read.release - 1].items != read.items:
            yield f"only releases: what was read as release {read.release} of {read.namespace} is not in the store"


def notification_id(revision: int) -> int:
    start_of_2020 = 1_577_836_800_000_000
    return (revision >> 20) - (start_of_2020 >> 20)


def check_watches(history: History, places: Places) -> Iterator[str]:
    notifications = {notification_id(attempt.revision): attempt.id for attempt in history.attempts
                     if attempt.revision}
    for client, watch in enumerate(history.watches):
        log = history.logs[watch.namespace]
        numbers = {frozenset(release.items.items()): number for number, release in enumerate(log, 1)}
        held = notified = 0
        for notification, items in watch.fetches:
            number = numbers.get(frozenset(items.items()))
            if number is None:
                yield f"only releases: client {client} got what is no release of {watch.namespace}"
                continue
            if number < held or notification < notified:
                yield f"never back in time: client {client} went from release {held} to {number}"
            if notification >= 2**31:
                yield f"small ids: client {client} was given the id {notification}"
            announced = max(places[notifications.get(notification, "")][watch.namespace], default=0)
            if number < announced:
                yield f"never back in time: client {client} was told of release {announced}, and got {number}"
            held, notified = number, notification
        if held != len(log):
            yield f"last release: client {client} ended on release {held} of {len(log)}"
