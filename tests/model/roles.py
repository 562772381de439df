"""The users, and what each may do."""
from world import Change

ROLES = ("view", "modify", "release", "admin")
# Each has its role on every app of the environment.
USERS = {
    "viewer": {"staging": "view", "prod": "view"},
    "modifier": {"staging": "modify", "prod": "modify"},
    "stager": {"staging": "release", "prod": "view"},
    "releaser": {"staging": "release", "prod": "release"},
    "deputy": {"staging": "release", "prod": "release"},
    "robot": {"staging": "release", "prod": "release"},
    "chief": {"staging": "admin", "prod": "admin"},
}
ADMIN = "chief"
# A service account, whose token does not reveal.
ROBOT = "robot"
# These have no grant of their own, but are in groups that have them.
THROUGH_GROUPS = ("stager", "deputy")
# This one is an admin, with a token that is narrowed to the role above.
NARROWED = "viewer"


def may(user: str, role: str, env: str) -> bool:
    return ROLES.index(USERS[user][env]) >= ROLES.index(role)


def may_reveal(user: str, env: str) -> bool:
    return user != ROBOT and may(user, "release", env)


def may_make(user: str, role: str, change: Change) -> bool:
    """`role` is modify to propose the change, and release to release it."""
    changes_name = role == "release" and change[0].action in ("make-public", "make-private")
    return all(may(user, "admin" if changes_name else role, part.seen.address.env) for part in change)


def may_approve(user: str, author: str, change: Change) -> bool:
    return user not in (author, ROBOT) and all(may(user, "release", part.seen.address.env) for part in change)
