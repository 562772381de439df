"""The ways by which a change reaches the clients: a submit, or a proposal that is approved and released."""
from dataclasses import replace

from documents import is_document
from letod import Reply
from plans import Json
from refusals import Grounds, grounds_against, needs_approval
from roles import ADMIN, USERS, may_approve, may_make
from trial import Proposal, Trial, findings_in
from world import Change, ChangeSet


def someone(trial: Trial, role: str, change: Change) -> str:
    """Mostly a user who has the role."""
    anyone = trial.chance(0.08)
    return trial.pick([user for user in USERS if anyone or may_make(user, role, change)])


def query(accept: list[str], emergency: bool = False) -> str:
    parameters = [f"accept={','.join(accept)}"] * bool(accept) + ["emergency=outage"] * emergency
    return "?" + "&".join(parameters) if parameters else ""


def in_any_form(trial: Trial, part: ChangeSet) -> ChangeSet:
    if not is_document(part.seen.address.name) or not part.entries or part.gray \
            or any(entry.renamed_from for entry in part.entries):
        return part
    return replace(part, text=trial.pick(["", "", "", "left out", "left out", "in clear"]))


def deliver(trial: Trial, change: Change, origin: str = "edit") -> None:
    """By any way, and now and then only as far as a proposal."""
    change = tuple(in_any_form(trial, part) for part in change)
    if trial.chance(0.12):
        propose(trial, change, origin)
    elif trial.chance(0.6 if needs_approval(change) else 0.1):
        if proposal := propose(trial, change, origin):
            gather_approvals(trial, proposal)
            release(trial, proposal)
    elif trial.chance(0.85 if needs_approval(change) else 0.3 if trial.world.policy.freezes(change) else 0):
        submit(trial, change, ADMIN, origin, emergency=True)
    else:
        submit(trial, change, someone(trial, "release", change), origin)


def submit(trial: Trial, change: Change, user: str, origin: str = "edit", emergency: bool = False) -> bool:
    plan = trial.plans.write(user, change, origin)
    preview = trial.server.call(user, "POST", "/previews", plan)
    twins = trial.twins(change)
    approved = [each for each in twins if trial.is_approved(each)]
    grounds = grounds_against(trial.world, change, user, "release", bool(approved), emergency)
    grounds.may |= bool(approved) and needs_approval(change)
    reply = trial.offer(f"{user} submits{' in an emergency' * emergency} {list(change)}", change, grounds,
                        lambda accept: trial.server.call(user, "POST", f"/changes{query(accept, emergency)}", plan),
                        [finding for each in twins if each.approvers or needs_approval(change)
                         for finding in each.consented])
    if not reply:
        return False
    still_open = [each["id"] for each in trial.catalog()["proposals"]] if twins else []
    closed = [each for each in twins if each.number not in still_open]
    trial.proposals = [each for each in trial.proposals if each not in closed]
    if len(closed) > 1 or not any(each in approved for each in closed) and "approval" in grounds_against(
            trial.world, change, user, "release", emergency=emergency).must:
        trial.fault("one proposal", f"it has released the proposals {[each.number for each in closed]}")
    if preview.status != 200 or findings_in(preview) != findings_in(reply):
        trial.fault("findings", f"the preview was {preview}, and the receipt has {findings_in(reply)}")
    trial.released(change)
    return True


def propose(trial: Trial, change: Change, origin: str = "edit", revised: Proposal | None = None) -> Proposal | None:
    if not revised and trial.twins(change):
        return None
    user = revised.author if revised else someone(trial, "modify", change)
    method, path = ("PUT", f"/proposals/{revised.number}") if revised else ("POST", "/proposals")
    plan = trial.plans.write(user, change, origin)
    reply = trial.offer(f"{user} {f'revises proposal {revised.number} to' if revised else 'proposes'} {list(change)}",
                        change, grounds_against(trial.world, change, user, "modify"),
                        lambda accept: trial.server.call(user, method, path + query(accept), plan),
                        revised.consented if revised else None)
    if not reply:
        return None
    trial.leaks.note_sent(trial.world, change, is_stored=True)
    proposal = Proposal(reply.body["id"], user, tuple(map(trial.world.with_secrets_kept, change)), findings_in(reply),
                        plan)
    trial.steps[-1] += f", proposal {proposal.number}"
    trial.proposals = [each for each in trial.proposals if each is not revised] + [proposal]
    return proposal


def review(trial: Trial, user: str, number: int, verdict: str) -> Reply:
    return trial.server.call(user, "POST", f"/proposals/{number}/reviews",
                             {"verdict": verdict, "fingerprint": fingerprint_of(trial, number)})


def fingerprint_of(trial: Trial, number: int) -> str:
    return str(trial.server.ok("viewer", "GET", f"/proposals/{number}")["proposal"]["fingerprint"])


def approve(trial: Trial, proposal: Proposal) -> None:
    able = [user for user in USERS if may_approve(user, proposal.author, proposal.change)]
    user = trial.pick(list(USERS) if trial.chance(0.1) else sorted(set(able) - proposal.approvers) or able)
    reply = trial.request(f"{user} approves proposal {proposal.number}",
                          lambda: review(trial, user, proposal.number, "approve"))
    if trial.judge(reply, Grounds({} if user in able else {"rights": f"{user} may not approve it"})):
        proposal.approvers.add(user)


def gather_approvals(trial: Trial, proposal: Proposal) -> None:
    """Mostly enough."""
    for _ in range(2):
        if not trial.is_approved(proposal):
            approve(trial, proposal)


def release(trial: Trial, proposal: Proposal) -> None:
    user = someone(trial, "release", proposal.change)
    body: Json = {"fingerprint": fingerprint_of(trial, proposal.number)}
    grounds = grounds_against(trial.world, proposal.change, user, "release", trial.is_approved(proposal))
    if trial.offer(f"{user} releases proposal {proposal.number}", proposal.change, grounds,
                   lambda accept: trial.server.call(user, "POST", f"/proposals/{proposal.number}/release",
                                                    body | ({"accept": ",".join(accept)} if accept else {})),
                   proposal.consented):
        trial.proposals.remove(proposal)
        trial.released(proposal.change)
    elif "conflicts" in grounds.must or "rules" in grounds.must:
        trial.log(f"{proposal.author} withdraws proposal {proposal.number}")
        trial.judge(review(trial, proposal.author, proposal.number, "withdraw"), Grounds())
        trial.proposals.remove(proposal)
