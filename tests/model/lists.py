"""A list in a public document and in its override, whose elements have passwords. It has a model of its own, since
its keys shift."""
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import routes
from documents import PLACEHOLDER, entries_between, entry_between, states_of, stored_form, values_in_text
from leaks import Place
from letod import Fault
from operations import operation
from plans import Json, state_of
from roles import ADMIN
from trial import NothingToDo, Trial
from world import APPS, Address

OWNER = APPS[0]
LABEL = "a"


class User(NamedTuple):
    name: str
    password: str
    secret: bool = False


Users = tuple[User, ...]


@dataclass
class UserList:
    address: Address
    id: str = ""
    releases: list[Users] = field(default_factory=list)
    gray: Users | None = None
    # The release that the gray change was made against.
    gray_base: int = 0
    has_had_secrets: bool = False


class Edit(NamedTuple):
    """`entries` is empty for what only a whole text can say."""
    what: str
    apply: Callable[[Users], Users]
    entries: list[Json]


def text_of(users: Users, in_clear: bool = False) -> str:
    return "# Who may sign in\ntitle: staff\nusers:\n" + "".join(
        f'  - name: {user.name}\n    password: "{PLACEHOLDER if user.secret and not in_clear else user.password}"\n'
        for user in users)


def values_of(users: Users) -> dict[str, str]:
    return values_in_text(text_of(users, in_clear=True))


def has_same_order(users: Users, others: Users) -> bool:
    names, other_names = [user.name for user in users], [user.name for user in others]
    return [name for name in names if name in other_names] == [name for name in other_names if name in names]


class Lists:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.lists = [UserList(Address(app, "staging", "default", "users.yml")) for app in APPS]
        for each in self.lists:
            users = (self.new_user(), self.new_user())
            created = {"action": "create", "form": {"layersByKey": True},
                       "entries": [entry_between("content", None, {"value": text_of(users)})]}
            each.id = self.send(each, f"creates {users}", created)["outcomes"][0]["namespaceId"]
            each.releases.append(users)
            if each.address.app == OWNER:
                trial.server.ok(ADMIN, "POST", "/public-namespaces",
                                {"app": OWNER, "name": each.address.name, "isPublic": True})

    def new_user(self) -> User:
        value = self.trial.new_value()
        return User(f"user{value[1:5]}", value)

    def stored(self, held: UserList, release: int = 0) -> dict[str, Json]:
        state = self.trial.server.ok("viewer", "GET", f"/namespaces/{held.id}" + f"?release={release}" * bool(release))
        return {row["key"]: state_of(row) for row in state["items"]["rows"]}

    def gray(self, held: UserList) -> Json:
        return dict(self.trial.server.ok("viewer", "GET", f"/namespaces/{held.id}/gray") or {"revision": 0})

    def send(self, held: UserList, what: str, members: Json) -> Json:
        """By a submit or through a proposal. Returns the receipt."""
        trial, server = self.trial, self.trial.server
        plan = trial.plans.wrap([{"address": str(held.address), "action": "edit"} | members
                                 | ({"id": held.id} if held.id else {})])
        accept = ["exposed-secrets", "inherited-keys"]
        # A base in clear is compared with a secret only for someone who may reveal that.
        bases = str([entry.get("base") for entry in members["entries"]])
        knows_secret = any(user.secret and user.password in bases for users in held.releases for user in users)
        proposer = trial.pick(["", "", "releaser", "releaser" if knows_secret else "modifier"]) if held.id else ""
        trial.log(f"{proposer + ' proposes' if proposer else 'releaser submits'} for {held.address}: {what}")
        if not proposer:
            return dict(server.ok("releaser", "POST", f"/changes{routes.query(accept)}", plan))
        number = server.ok(proposer, "POST", f"/proposals{routes.query(accept)}", plan)["id"]
        return dict(server.ok("releaser", "POST", f"/proposals/{number}/release",
                              {"fingerprint": routes.fingerprint_of(trial, number), "accept": ",".join(accept)}))

    def any_edit(self, held: UserList, may_mark: bool) -> Edit:
        trial, users = self.trial, held.releases[-1]
        states = states_of(self.stored(held))
        index = trial.pick(range(len(users)))
        user, key = users[index], f"users[{index}].password"

        def replacing(*new: User) -> Callable[[Users], Users]:
            return lambda old: tuple(kept for each in old for kept in (new if each.name == user.name else (each,)))

        choice = trial.pick(["insert", "insert", "remove", "set", "set", "move", *["mark"] * 2 * may_mark])
        if choice == "insert":
            new = self.new_user()._replace(secret=held.has_had_secrets or self.lists[0].has_had_secrets)
            return Edit(f"inserts {new} at {index}", replacing(new, user),
                        [entry_between(f"users[+{index}].{name}", None, {"value": value})
                         for name, value in (("name", new.name), ("password", new.password))])
        if choice == "remove" and len(users) > 1:
            return Edit(f"removes {user}", replacing(),
                        [entry_between(each, states[each], None) for each in (f"users[{index}].name", key)])
        if choice == "move" and index > 0:
            return Edit(f"moves {user} to the top", lambda old: (user, *replacing()(old)), [])
        if choice == "mark":
            wanted = (states[key] | {"value": f"unmark.{states[key]['value']}"} if user.secret
                      else trial.plans.seal(user.password, held.address))
            return Edit(f"{'un' * user.secret}marks {user}", replacing(user._replace(secret=not user.secret)),
                        [entry_between(key, states[key], wanted)])
        new = user._replace(password=trial.new_value())
        return Edit(f"sets {new}", replacing(new), [entry_between(key, states[key], {"value": new.password})])

    def as_text(self, held: UserList, edit: Edit, release: int) -> list[Json]:
        """Against that release. Its secrets are left out, or else given in clear as an old plan has them."""
        seen = held.releases[release - 1]
        before = self.stored(held, release)
        if self.trial.chance(0.3) and edit.entries:
            before, text = {"content": {"value": text_of(seen, True)}}, text_of(edit.apply(seen), True)
        else:
            sealed = {values_of(seen)[key] for key in before if key != "content"}
            text = text_of(tuple(each._replace(secret=each.password in sealed) for each in edit.apply(seen)))
        return [entry_between("content", before["content"], {"value": text})]

    def note(self, held: UserList, users: Users) -> None:
        # What was read before a key was marked is no leak.
        self.trial.check_replies()
        for user in users:
            if user.secret:
                self.trial.leaks.sealed.add(Place(0, user.name, user.password))
                held.has_had_secrets = True

    def release(self, held: UserList, users: Users, receipt: Json) -> None:
        old = {user.name: user for user in held.releases[-1]}
        if unmarked := [user for user in users if not user.secret and old.get(user.name, user).secret]:
            self.trial.leaks.sealed -= {Place(0, user.name, user.password) for user in unmarked}
            held.has_had_secrets = any(entry.get("wanted", {}).get("secret")
                                       for entry in self.gray(held).get("entries", []))
        self.note(held, users)
        held.releases += [users] * (receipt["outcomes"][0]["release"] - len(held.releases))
        if held.releases[-1] != users:
            raise Fault("held", f"{held.address} has no new release: {receipt}")

    def edit(self, held: UserList) -> None:
        edit, number = self.any_edit(held, may_mark=True), len(held.releases)
        users = held.releases[-1]
        if edit.entries and ("marks" in edit.what or self.trial.chance(0.5)):
            how, entries = "by key", edit.entries
        else:
            # Somebody else has released since, and left this element alone.
            changed = set(users) - set(edit.apply(users))
            is_stale = (edit.what.startswith("sets") and number > 1 and changed <= set(held.releases[-2])
                        and has_same_order(users, held.releases[-2]))
            how, entries = f"as text of {number - is_stale}", self.as_text(held, edit, number - is_stale)
        self.note(held, edit.apply(users) if "marks" not in edit.what else ())
        self.release(held, edit.apply(users), self.send(held, f"{edit.what}, {how}", {"entries": entries}))

    def roll_back(self, held: UserList) -> None:
        number = self.trial.pick([n for n, users in enumerate(held.releases, 1)
                                  if values_of(users) != values_of(held.releases[-1])])
        earlier = self.stored(held, number)
        entries = entries_between(self.stored(held), stored_form(earlier["content"]["value"], earlier))
        receipt = self.send(held, f"rolls back to {number}", {"entries": entries})
        # What must be secret is searched for in every reply and file.
        now = self.stored(held)
        self.release(held, tuple(user._replace(secret=f"users[{index}].password" in now)
                                 for index, user in enumerate(held.releases[number - 1])), receipt)

    def step_gray(self, held: UserList) -> None:
        if held.gray is None:
            edit = self.any_edit(held, may_mark=False)
            if not edit.entries:
                raise NothingToDo
            held.gray, held.gray_base = edit.apply(held.releases[-1]), len(held.releases)
            self.note(held, held.gray)
            self.send(held, f"{edit.what}, as gray",
                      {"gray": {"action": "send", "audience": [{"labels": [LABEL]}]}, "entries": edit.entries})
            return
        gray, users, held.gray = self.gray(held), held.gray, None
        to_all = held.gray_base == len(held.releases) and self.trial.chance(0.8)
        receipt = self.send(held, "releases the gray change to all" if to_all else "abandons the gray change",
                            {"gray": {"action": "end", "base": gray["revision"]}, "entries": gray["entries"] * to_all})
        self.release(held, users if to_all else held.releases[-1], receipt)

    def check(self) -> None:
        for held in self.lists:
            users, stored = held.releases[-1], self.stored(held)
            secret = {f"users[{index}].password" for index, user in enumerate(users) if user.secret}
            if values_in_text(stored["content"]["value"]) != values_in_text(text_of(users)) \
                    or set(stored) != {"content", *secret}:
                raise Fault("held", f"{held.address} is {stored}, not {users}")
            for app in (held.address.app, *["reader"] * (held.address.app == OWNER)):
                for label in ("", LABEL):
                    wanted = values_of(held.gray if label and held.gray else users)
                    reply = self.trial.server.send(
                        "", "GET", f"/envs/staging/configs/{app}/default/{held.address.name}?label={label}")
                    served = reply.body["configurations"]
                    if list(served) != ["content"] or values_in_text(served["content"]) != wanted:
                        raise Fault("served", f"{app} with the label {label!r} gets {served}, not {wanted}")
            for release in range(max(1, len(held.releases) - 2), len(held.releases) + 1):
                self.trial.server.ok("viewer", "GET", f"/namespaces/{held.id}/releases/{release}")


LISTS: dict[Trial, Lists] = {}


@operation(14)
def edit_a_list(trial: Trial) -> None:
    if trial not in LISTS:
        LISTS.clear()
        LISTS[trial] = Lists(trial)
    lists = LISTS[trial]
    trial.pick([lists.edit] * 5 + [lists.step_gray] * 2 + [lists.roll_back])(trial.pick(lists.lists))
    lists.check()
