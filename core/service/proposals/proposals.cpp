#include "core/service/proposals/proposals.h"

#include "core/checks/shown_entries.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/digest.h"
#include "core/model/change/validate.h"
#include "core/model/limits.h"
#include "core/service/handlers.h"
#include "core/service/policy/approvals.h"
#include "core/service/proposals/same_change.h"
#include "core/service/secrets/sealing_stage.h"
#include "core/service/submit/findings.h"
#include "core/service/submit/submit.h"
#include "core/service/webhooks/webhook_events.h"
#include "core/store/damage.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/secrecy_tables.h"

namespace leto::service {
namespace {

bool mayOnAll(const Call &call, Role role, const Proposal &proposal)
{
    return std::ranges::all_of(proposal.targets, [&](const ProposalTarget &target) {
        return call.may(role, target.address, target.namespaceId);
    });
}

Approvals approvalsOf(const Call &call, const Proposal &proposal)
{
    std::vector<Approvals::Subject> subjects;
    subjects.reserve(proposal.targets.size());
    for (const ProposalTarget &target : proposal.targets)
        subjects.push_back({Scope::of(target.address), epochOf(call.ledger, target.address, target.namespaceId)});
    return {call, std::move(subjects), proposal.author, approversIn(proposal.events)};
}

/// Fills in what follows from the events and from today's rules and rights.
Proposal completed(const Call &call, Proposal proposal)
{
    const Approvals approvals = approvalsOf(call, proposal);
    const bool isOpen = proposal.state == ProposalState::Open;
    proposal.needsApproval = approvals.isRequired();
    proposal.approvers = isOpen ? approvals.approvers() : approversIn(proposal.events);
    proposal.missingApprovals = isOpen ? approvals.missing() : std::vector<ApprovalNeed>();
    proposal.yourApproval = isOpen ? approvals.effectOfCaller() : ApprovalEffect::None;
    proposal.link = proposalLink(call.caller().serverUrl, proposal.id);
    return proposal;
}

Result<> requireAuthor(const Call &call, const Proposal &proposal)
{
    if (actsAsAuthor(call, proposal))
        return {};
    if (sameName(proposal.author, call.user()))
        return requireOnAll(call, Role::Modify, proposal);
    return fail(ErrorKind::Forbidden, QObject::tr("Only its author, %1, can revise or withdraw proposal %2"),
                proposal.author, proposal.id);
}

Result<> auditProposal(Call &call, std::string_view action, const Proposal &proposal)
{
    call.ledger.takeRevision(call.now);
    for (const ProposalTarget &target : proposal.targets)
        LETO_CHECK(call.audit(action, target.address.toString(), fill(QStringLiteral("proposal %1"), proposal.id)));
    return announceProposal(call, proposal);
}

/// Checks that the change could be released now, and makes it the proposal's content.
Result<> saveContent(Call &call, Proposal &proposal, SealingStage &sealing, const Consent &consent)
{
    LETO_TRY(findings, checkProposable(call, sealing, call.user()));
    LETO_TRY(earlier,
             proposal.id == 0 ? store::ProposalConsent()
                              : store::loadProposalConsent(call.ledger.database(), proposal.id));
    Change change = sealing.change();
    LETO_CHECK(requireConsent(call, change, findings, consent, earlier.findings));
    for (const ProposalTarget &target : proposal.targets)
        LETO_CHECK(store::noteOverwritten(call.ledger.database(), target.address));
    if (change.title.empty())
        change.title = suggestTitle(change);
    change.author = call.user();
    proposal.title = change.title;
    proposal.fingerprint = fingerprint(change);
    proposal.targets.clear();
    for (const ItemChangeSet &set : change.sets)
        proposal.targets.push_back(
            {set.address, set.namespaceId, set.action(), countEntries(ShownEntries(set).entries()), set.grayAction()});
    LETO_CHECK(store::saveProposal(call.ledger.database(), proposal, change.id, writePlan(change, JsonStyle::Compact)));
    return saveFindings(call, proposal, std::move(findings));
}

Result<ProposalState> checkVerdict(const Call &call, const Proposal &proposal, const request::ReviewProposal &request)
{
    switch (request.verdict) {
    case Verdict::Comment:
        LETO_CHECK(requireOnAll(call, Role::Modify, proposal));
        if (request.text.empty())
            return fail(ErrorKind::Invalid, QObject::tr("The comment is empty"));
        return proposal.state;
    case Verdict::Approve:
        LETO_CHECK(requireOnAll(call, Role::Release, proposal));
        LETO_CHECK(
            approvalsOf(call, proposal).checkCallerIsAnotherPerson(fill(QObject::tr("Proposal %1"), proposal.id)));
        LETO_CHECK(requireOpen(proposal));
        LETO_CHECK(requireAsRead(proposal, request.fingerprint));
        return ProposalState::Open;
    case Verdict::Reject:
        LETO_CHECK(requireOnAll(call, Role::Release, proposal));
        LETO_CHECK(requireOpen(proposal));
        return ProposalState::Rejected;
    case Verdict::Withdraw:
        LETO_CHECK(requireAuthor(call, proposal));
        LETO_CHECK(requireOpen(proposal));
        return ProposalState::Withdrawn;
    case Verdict::Revise:
    case Verdict::Release:
    case Verdict::Schedule:
    case Verdict::Unschedule:
    case Verdict::Hold:
        break;
    }
    return fail(ErrorKind::Invalid, QObject::tr("A review can comment, approve, reject or withdraw"));
}

Result<Proposal> openProposal(Call &call, SealingStage &sealing, const Consent &consent)
{
    Proposal proposal{.author = call.user(), .created = call.now};
    LETO_CHECK(saveContent(call, proposal, sealing, consent));
    proposal = completed(call, std::move(proposal));
    LETO_CHECK(auditProposal(call, "propose", proposal));
    return proposal;
}

} // namespace

Result<> requireOnAll(const Call &call, Role role, const Proposal &proposal)
{
    for (const ProposalTarget &target : proposal.targets)
        LETO_CHECK(call.require(role, target.address, target.namespaceId));
    return {};
}

bool actsAsAuthor(const Call &call, const Proposal &proposal)
{
    return sameName(proposal.author, call.user()) && (!call.token() || includesRole(call.token()->role, Role::Modify));
}

Result<Proposal> findProposal(Call &call, ProposalId id)
{
    LETO_TRY(proposal, store::loadProposal(call.ledger.database(), id));
    if (!proposal || !mayOnAll(call, Role::View, *proposal))
        return fail(ErrorKind::NotFound, QObject::tr("There is no proposal %1 that %2 may view"), id, call.user());
    LETO_TRY(consent, store::loadProposalConsent(call.ledger.database(), id));
    proposal->findings = visibleFindings(call, std::move(consent.findings));
    return completed(call, std::move(*proposal));
}

Result<> saveFindings(Call &call, Proposal &proposal, std::vector<Finding> findings)
{
    LETO_CHECK(store::saveProposalFindings(call.ledger.database(), proposal.id, findings));
    proposal.findings = visibleFindings(call, std::move(findings));
    return {};
}

Result<Change> loadProposedChange(Call &call, const Proposal &proposal)
{
    LETO_TRY(plan, store::loadProposedPlan(call.ledger.database(), proposal.id));
    Result<Change> change = readPlan(plan);
    if (!change || fingerprint(*change) != proposal.fingerprint)
        return store::damagedProposal(proposal.id);
    return change;
}

Result<> requireOpen(const Proposal &proposal)
{
    if (proposal.state == ProposalState::Open)
        return {};
    return fail(ErrorKind::Conflict, QObject::tr("Proposal %1 is no longer open: it is %2"), proposal.id,
                nameOf(proposal.state));
}

Result<> requireAsRead(const Proposal &proposal, const std::string &fingerprint)
{
    if (fingerprint.empty())
        return fail(ErrorKind::Invalid, QObject::tr("Give the fingerprint of the proposal as you read it"));
    if (fingerprint != proposal.fingerprint)
        return fail(ErrorKind::Conflict, QObject::tr("Proposal %1 has changed since you read it"), proposal.id);
    return {};
}

Result<Proposal> recordEvent(Call &call, Proposal proposal, Verdict verdict, const std::string &text,
                             ProposalState state)
{
    proposal.state = state;
    if (state != ProposalState::Open || verdict == Verdict::Revise)
        proposal.schedule.reset();
    // A run of revisions with nothing said between them is one event.
    if (verdict != Verdict::Revise || proposal.events.empty() || proposal.events.back().verdict != Verdict::Revise) {
        proposal.events.push_back({verdict, call.user(), call.now, text});
        LETO_CHECK(store::appendProposalEvent(call.ledger.database(), proposal.id, proposal.events.back(), state));
    }
    proposal = completed(call, std::move(proposal));
    LETO_CHECK(auditProposal(call, std::string(nameOf(verdict)) + "-proposal", proposal));
    return proposal;
}

Result<Proposal> handle(Call &call, const request::Propose &request)
{
    LETO_TRY(authorised, authorise(call, request.change, Role::Modify));
    LETO_TRY(sealing, SealingStage::admit(call, authorised.change()));
    LETO_TRY(earlierId, store::findProposalOf(call.ledger.database(), request.change.id));
    if (const Result<Proposal> earlier = findProposal(call, earlierId);
        earlier && earlier->state == ProposalState::Open) {
        if (earlier->fingerprint == fingerprint(sealing.change()))
            return earlier;
        return fail(
            ErrorKind::Invalid,
            QObject::tr("Proposal %1 has this change's id and other content. Revise it, or give this change a new id"),
            earlierId);
    }
    LETO_TRY(same, findProposalWithContent(call, sealing));
    if (same)
        return std::move(*same);
    return openProposal(call, sealing, request.accept);
}

Result<Proposal> proposeSeparately(Call &call, const Change &change, const Consent &consent)
{
    LETO_TRY(authorised, authorise(call, change, Role::Modify));
    LETO_TRY(sealing, SealingStage::admit(call, authorised.change()));
    return openProposal(call, sealing, consent);
}

Result<Proposal> handle(Call &call, const request::ReviseProposal &request)
{
    LETO_TRY(authorised, authorise(call, request.change, Role::Modify));
    LETO_TRY(proposal, findProposal(call, request.id));
    LETO_CHECK(requireAuthor(call, proposal));
    LETO_CHECK(requireOpen(proposal));
    // The discussion so far may quote a namespace that a revision drops, so its readers must stay the same.
    for (const ProposalTarget &target : proposal.targets) {
        if (std::ranges::find(request.change.sets, target.address, &ItemChangeSet::address)
            == request.change.sets.end())
            return fail(ErrorKind::Invalid,
                        QObject::tr("A revision cannot leave out %1: withdraw the proposal and make another"),
                        target.address.toString());
    }
    LETO_TRY(sealing, SealingStage::admit(call, authorised.change()));
    LETO_CHECK(saveContent(call, proposal, sealing, request.accept));
    return recordEvent(call, std::move(proposal), Verdict::Revise, {}, ProposalState::Open);
}

Result<std::vector<Proposal>> handle(Call &call, const request::ListProposals &request)
{
    std::vector<Proposal> proposals;
    LETO_CHECK(store::visitProposals(call.ledger.database(), request.state, request.before, [&](Proposal proposal) {
        if (proposals.size() < request.limit && mayOnAll(call, Role::View, proposal))
            proposals.push_back(completed(call, std::move(proposal)));
        return proposals.size() < request.limit;
    }));
    return proposals;
}

Result<ProposedChange> handle(Call &call, const request::GetProposal &request)
{
    LETO_TRY(proposal, findProposal(call, request.id));
    LETO_TRY(change, loadProposedChange(call, proposal));
    return ProposedChange{std::move(proposal), std::move(change)};
}

Result<Proposal> handle(Call &call, const request::ReviewProposal &request)
{
    LETO_TRY(proposal, findProposal(call, request.id));
    LETO_TRY(state, checkVerdict(call, proposal, request));
    LETO_CHECK(validateLabel(QObject::tr("The comment"), request.text, limits::RemarkCharacters));
    return recordEvent(call, std::move(proposal), request.verdict, request.text, state);
}

Result<Receipt> handle(Call &call, const request::ReleaseProposal &request)
{
    LETO_TRY(proposal, findProposal(call, request.id));
    LETO_CHECK(requireOnAll(call, Role::Release, proposal));
    // Releasing it again is a resend, which gets the first result.
    if (proposal.state != ProposalState::Released)
        LETO_CHECK(requireOpen(proposal));
    LETO_CHECK(requireAsRead(proposal, request.fingerprint));
    LETO_TRY(change, loadProposedChange(call, proposal));
    LETO_TRY(given, store::loadProposalConsent(call.ledger.database(), proposal.id));
    return submit(call, change,
                  {request.emergency, &proposal, given.toAll ? Consent::automatic() : request.accept, given.findings});
}

} // namespace leto::service
