"""The users, and what each may do."""
from world import Change

ROLES = ("view", "modify", "release", "admin")
# Each has its role on every app of the environment.
USERS = {
    "viewer": {"staging": "view", "prod": "view"},
    "modifier": {"staging": "modify", "prod": "modify"},
    "stager": {"staging": "release", "prod": "view"},
    "releaser": {"staging": "release", "prod": "release"},
    "chief": {"staging": "admin", "prod": "admin"},
}
ADMIN = "chief"


def may(user: str, role: str, env: str) -> bool:
    return ROLES.index(USERS[user][env]) >= ROLES.index(role)


def may_reveal(user: str, env: str) -> bool:
    return may(user, "release", env)


def may_make(user: str, role: str, change: Change) -> bool:
    """`role` is modify to propose the change, and release to release it."""
    changes_name = role == "release" and change[0].action in ("make-public", "make-private")
    return all(may(user, "admin" if changes_name else role, part.seen.address.env) for part in change)
