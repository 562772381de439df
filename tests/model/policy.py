"""Approval rules, their group and freezes change while other steps are under way."""
import contextlib
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import routes
from operations import OPERATIONS, operation
from refusals import Grounds, grounds_against, needs_approval
from roles import ADMIN, may_make
from trial import NothingToDo, Trial
from world import APPS, ENVS, GROUP, GROUP_APP, NEEDS_APPROVAL


@operation(2)
def change_approval_rule(trial: Trial) -> None:
    policy = trial.world.policy
    if trial.chance(0.5):
        policy = replace(policy, approvals=3 - policy.approvals)
        body = {"scope": f"*/{NEEDS_APPROVAL}", "count": policy.approvals}
    else:
        policy = replace(policy, needs_group=not policy.needs_group)
        body = {"scope": f"{GROUP_APP}/{NEEDS_APPROVAL}", "group": GROUP, "required": policy.needs_group}
    trial.log(f"the approval rule becomes {body}")
    trial.server.ok(ADMIN, "POST", "/approval-rules", body)
    trial.world.policy = policy


@operation(2)
def join_or_leave_group(trial: Trial) -> None:
    user, policy = trial.pick(["releaser", "deputy", "robot"]), trial.world.policy
    trial.log(f"{user} {'leaves' if user in policy.members else 'joins'} {GROUP}")
    trial.server.ok(ADMIN, "POST", f"/groups/{GROUP}/members", {"users": [user], "join": user not in policy.members})
    trial.world.policy = replace(policy, members=policy.members ^ {user})


@operation(4)
def step_in_a_freeze(trial: Trial) -> None:
    app, env = trial.pick(["*", "*", *APPS]), trial.pick(ENVS)
    until = f"{datetime.now(timezone.utc) + timedelta(days=1):%FT%TZ}"
    trial.log(f"{app}/{env} is frozen")
    freeze = trial.server.ok(ADMIN, "POST", "/freezes", {"scope": f"{app}/{env}", "until": until})["freeze"]
    frozen = frozenset((each, env) for each in APPS if app in ("*", each))
    trial.world.policy = replace(trial.world.policy, frozen=frozen)
    inner = [each for each in OPERATIONS if each.__module__ != "lists" and each is not step_in_a_freeze]
    for step in trial.random.choices(inner, [OPERATIONS[each] for each in inner], k=3):
        with contextlib.suppress(NothingToDo):
            step(trial)
    trial.log("the freeze is lifted")
    trial.server.ok(ADMIN, "DELETE", f"/freezes/{freeze['id']}")
    trial.world.policy = replace(trial.world.policy, frozen=frozenset())


@operation(2)
def propose_again(trial: Trial) -> None:
    proposal = trial.pick([each for each in trial.proposals if each.plan])
    plan = trial.plans.anew(proposal.plan)
    reply = trial.request(f"{proposal.author} proposes proposal {proposal.number} again",
                          lambda: trial.server.call(proposal.author, "POST", "/proposals", plan))
    if trial.judge(reply, Grounds()) and reply.body["id"] not in [each.number for each in trial.twins(proposal.change)]:
        trial.fault("one proposal", f"it has become proposal {reply.body['id']}")


@operation(5)
def submit_what_is_proposed(trial: Trial) -> None:
    """As a pipeline does on a merge: the same plan, under another id."""
    proposal = trial.pick([each for each in trial.proposals if each.plan and needs_approval(each.change)
                           and len(trial.twins(each.change)) == 1])
    if trial.chance(0.7):
        routes.gather_approvals(trial, proposal)
    # Secrets that were sent in clear are the same only for their sender, and for those who may reveal them.
    user = trial.pick([user for user in (proposal.author, "releaser", "deputy")
                       if may_make(user, "release", proposal.change)])
    plan = trial.plans.anew(proposal.plan)
    grounds = grounds_against(trial.world, proposal.change, user, "release", trial.is_approved(proposal))
    if trial.offer(f"{user} submits the content of proposal {proposal.number}", proposal.change, grounds,
                   lambda accept: trial.server.call(user, "POST", f"/changes{routes.query(accept)}", plan),
                   proposal.consented):
        trial.proposals.remove(proposal)
        trial.released(proposal.change)
        # A plain base of a key that has just become secret is sealed differently now.
        if not trial.world.marked and not trial.server.ok(user, "POST", "/changes", plan)["repeated"]:
            trial.fault("one proposal", "sending it again was no resend")
