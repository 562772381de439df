"""A user who may not reveal a secret sends the same request with a right and a wrong guess, and must learn nothing."""
import base64
import json
import re
from collections.abc import Callable, Iterator

import routes
from documents import entries_between, entry_between, is_document, stored_form, text_of
from letod import Reply
from open_api import Script
from operations import operation
from plans import Json
from roles import USERS, may, may_reveal
from trial import NothingToDo, Trial, findings_in
from world import ChangeSet, Entry, Item, Namespace

SEALED = re.compile(r"leto1\w\.\w{8}\.(\w{48})\.([\w-]+)")
FINGERPRINT = re.compile(r"\b[0-9a-f]{64}\b")
# What can differ between any two replies. The apps that a change reaches are those that have been seen by now.
INCIDENTAL = re.compile(r'"(id|link|time|created|revision|dataChange\w+Time)": ?("[^"]*"|\d+)|[Pp]roposal \d+'
                        r'|(?<="kind":"public-reach")[^}]*')
# The model gives some values a comment, which the guesser sends along.
OWN_COMMENT = re.compile(r'"comment":"note \d+",')
GUESS_TITLE = "A guess"
Ask = Callable[[str], list[Reply]]


def pieces(text: str) -> set[bytes]:
    """The fingerprints in the text, and each 8 bytes of its sealed values."""
    found = {each.encode() for each in FINGERPRINT.findall(text)}
    for nonce, box in SEALED.findall(text):
        data = bytes.fromhex(nonce) + base64.urlsafe_b64decode(box + "==")
        found |= {data[start:start + 8] for start in range(0, len(data) - 7, 8)}
    return found


class Guesser:
    def __init__(self, trial: Trial, user: str, namespace: Namespace, key: str, value: str) -> None:
        self.trial, self.user, self.namespace, self.key = trial, user, namespace, key
        # It meets the same rules as the right one.
        self.right, self.wrong = value, value[0] + trial.new_value()[1:]
        self.row = trial.plans.rows(namespace).get(key)
        path = trial.plans.path(namespace)
        history = trial.server.ok(user, "GET", f"{path}/releases?key={key}")
        proposed = [trial.server.ok(user, "GET", f"/proposals/{each['id']}")
                    for each in trial.server.ok(user, "GET", "/proposals?limit=12")
                    if any(target["address"] == str(namespace.address) for target in each["targets"])
                    # Users know what they have proposed themselves, and what others have guessed is no secret.
                    and each["author"] != user and each["title"] != GUESS_TITLE]
        self.stored = pieces(json.dumps([self.row, trial.plans.gray(namespace), history, proposed]))
        self.known_ids = [trial.plans.ids[namespace.serial], *(each["change"]["id"] for each in proposed[:2]),
                          *(each["release"]["changeId"] for each in history[:2])]

    def compare(self, how: str, ask: Ask, guesses: tuple[str, str] | None = None) -> None:
        """`ask` sends a guess, and returns all that the user then gets to see."""
        guesses = guesses or (self.right, self.wrong)
        seen, shared = [], []
        for guess in guesses:
            replies = ask(guess)
            text = "\n".join(f"{reply.status} {reply.text}" for reply in replies)
            shared.append(pieces(text) & self.stored)
            masked = INCIDENTAL.sub("_", FINGERPRINT.sub("FINGERPRINT", SEALED.sub("SEALED", text)))
            masked = OWN_COMMENT.sub("", masked)
            seen.append(re.sub(rf"\b{guess}\b", "GUESS", masked))
        self.trial.tally.operations["(pairs of guesses)"] += 1
        if seen[0] != seen[1]:
            self.trial.fault("no guessing", f"{how}: {guesses[0]} gets {seen[0]}\n  and {guesses[1]} gets {seen[1]}")
        elif shared[0] - shared[1]:
            self.trial.fault("no guessing", f"{how}: only the right guess gets part of a stored text or fingerprint")

    def plan(self, base: Json | None, wanted: Json | None, change_id: str = "guess", key: str = "",
             namespace: Namespace | None = None) -> Json:
        written = self.trial.plans.write_set(ChangeSet(namespace or self.namespace))
        written["entries"] = [entry_between(key or self.key, base, wanted)]
        return self.trial.plans.wrap([written]) | {"id": change_id, "title": GUESS_TITLE}

    def text_plan(self, base: Json, wanted: Json, change_id: str) -> Json:
        rows = self.trial.plans.rows(self.namespace)
        sides = [stored_form(text_of(each), each) for each in (rows | {self.key: base}, rows | {self.key: wanted})]
        plan = self.plan(None, wanted, change_id)
        plan["namespaces"][0]["entries"] = entries_between(*sides)
        return plan

    def send(self, plan: Json) -> list[Reply]:
        """To every route that takes a plan, short of releasing it."""
        server = self.trial.server
        replies = [server.call(self.user, "POST", "/previews", plan)]
        if may(self.user, "modify", self.namespace.address.env):
            earlier = [proposal.number for proposal in self.trial.proposals]
            accept = [each["kind"] for each in findings_in(replies[0]) if each["needsConsent"]]
            replies.append(server.call(self.user, "POST", f"/proposals{routes.query(accept)}", plan))
            if replies[-1].status == 200 and (number := replies[-1].body["id"]) not in earlier:
                replies.append(server.call(self.user, "GET", f"/proposals/{number}"))
                routes.review(self.trial, self.user, number, "withdraw")
        return replies

    def item(self, state: Json) -> Json:
        return {"key": self.key, "comment": "", "type": "string"} | state

    def match(self, state: Json) -> list[Reply]:
        return [self.trial.server.call(self.user, "POST", "/secrets/match",
                                       {"held": [self.item(self.row or state)], "given": [self.item(state)]})]

    def ways(self) -> Iterator[tuple[str, Ask]]:
        trial, address = self.trial, self.namespace.address
        kind, change_id = trial.pick(["plain", "plain", "c", "p", "s"]), trial.pick(["guess", *self.known_ids])
        other = trial.plans.seal(self.right[0] + trial.new_value()[1:], address)

        def state(guess: str) -> Json:
            return {"value": guess} if kind == "plain" else trial.plans.seal(guess, address, kind)

        sent = f"sent as {kind} with the id {change_id}"
        yield f"the new value, {sent}", lambda guess: self.send(self.plan(self.row, state(guess), change_id))
        yield f"a new key's value, {sent}", lambda guess: self.send(self.plan(None, state(guess), change_id))
        yield f"the base, {sent}", lambda guess: self.send(self.plan(state(guess), other, change_id))
        yield f"the base of a deletion, {sent}", lambda guess: self.send(self.plan(state(guess), None, change_id))
        if is_document(address.name) and self.row:
            row: Json = self.row
            yield f"the new text, {sent}", lambda guess: self.send(self.text_plan(row, state(guess), change_id))
            yield f"the base text, {sent}", lambda guess: self.send(self.text_plan(state(guess), other, change_id))
        yield "a match", lambda guess: self.match(trial.plans.seal(guess, address))
        yield "a search", lambda guess: [trial.server.call(self.user, "POST", "/searches",
                                                           {"text": guess, "scope": "*"})]
        rule = {"app": address.app, "namespaceName": "*", "key": self.key}
        yield "a rule to check", lambda guess: [trial.server.call(
            self.user, "POST", f"/apps/{address.app}/rule-checks", {"rules": [rule | {"choices": [guess]}]})]
        yield "the Open API", self.through_open_api
        others_plans = [json.dumps(plan) for user, plan in trial.plans.sent if user != self.user]
        for text in [text for text in others_plans if self.right in text][:2]:
            yield f"the plan {text}", lambda guess: [trial.server.call(
                self.user, "POST", "/previews", json.loads(text.replace(self.right, guess)))]

    def through_open_api(self, guess: str) -> list[Reply]:
        with Script(self.trial, self.namespace, self.user) as script:
            return [script.put(script.main, self.key, guess),
                    *(self.trial.server.call(self.user, "GET", f"/proposals/{each}") for each in script.proposals())]


@operation(5)
def guess(trial: Trial) -> None:
    """At a secret of a release, of history, of a gray change or of a proposal."""
    texts, live = trial.leaks.texts(), {each.serial: each for each in trial.world.live()}
    places = sorted(place for place in trial.leaks.sealed if place.value in texts and place.serial in live
                    and trial.world.is_secret(live[place.serial], place.key))
    current = [place for place in places if live[place.serial].items.get(place.key) == Item(place.value, True)]
    serial, key, value = place = trial.pick(current if trial.chance(0.6) else places)
    # Users find their own proposals by proposing the same again.
    authors = {each.author for each in trial.proposals if value in repr(each.change)}
    user = trial.pick([user for user in USERS
                       if not may_reveal(user, live[serial].address.env) and user not in authors])
    trial.log(f"{user} guesses at {key}={value} of {live[serial].address}")
    guesser = Guesser(trial, user, live[serial], key, value)
    for how, ask in guesser.ways():
        guesser.compare(how, ask)
    if place in current:
        row = guesser.row or {}
        guesser.compare("the stored text under a key with a rule",
                        lambda other: guesser.send(guesser.plan(None, row, key=other)), ("low", "high"))
        guesser.compare("the stored text with another type",
                        lambda kind: guesser.send(guesser.plan(row, row | {"type": kind})), ("number", "boolean"))


@operation(2)
def guess_by_releasing(trial: Trial) -> None:
    """The releaser of staging releases a guess there, and holds it against the secret in prod."""
    target = trial.namespace(lambda each: each.address.env == "prod")
    known = {item.value for each in trial.world.namespaces.values() if each.address.env == "staging"
             for release in each.releases for item in release.values()}
    key, item = trial.pick([(key, item) for key, item in sorted(target.items.items())
                            if item.secret and item.value not in known])
    serial = trial.namespace(lambda each: each.address.env == "staging").serial
    trial.log(f"stager guesses at {key}={item.value} of {target.address}")
    guesser = Guesser(trial, "stager", target, key, item.value)

    def ask(guess: str) -> list[Reply]:
        own = trial.world.namespaces[serial]
        if not routes.submit(trial, (ChangeSet(own, (Entry(key, own.items.get(key), Item(guess, True)),)),), "stager"):
            raise NothingToDo
        row = trial.plans.rows(own)[key]
        own = trial.world.namespaces[serial]
        # The number of the release in staging is no news.
        back = guesser.send(guesser.plan(row, guesser.row, namespace=own))[0]
        back.text = re.sub(r'"baseRelease": ?\d+', "", back.text)
        return [Reply("stager", "", 200, row["value"]), back, *guesser.match(row),
                *guesser.send(guesser.plan(guesser.row, row))]

    guesser.compare("a release in staging", ask)
