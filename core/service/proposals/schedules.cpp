#include "core/service/proposals/schedules.h"

#include "core/service/handlers.h"
#include "core/service/proposals/proposals.h"
#include "core/service/proposals/schedule_handlers.h"
#include "core/service/secrets/sealing_stage.h"
#include "core/service/submit/findings.h"
#include "core/service/submit/submit.h"
#include "core/store/damage.h"
#include "core/store/tables/proposal_tables.h"

namespace leto::service {
namespace {

Result<> checkScheduleTime(Time time, Time now)
{
    constexpr std::chrono::years Furthest(5);
    if (time <= now)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not in the future: it is %2 now"), toIsoString(time),
                    toIsoString(now));
    if (time > now + Furthest)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is more than %2 years ahead"), toIsoString(time),
                    Furthest.count());
    return {};
}

Result<> releaseOnSchedule(Call &call, const Proposal &proposal)
{
    if (!call.authenticate())
        return fail(ErrorKind::Forbidden,
                    QObject::tr("%1 has been disabled, or is no longer confirmed by the identity provider"),
                    proposal.schedule->releaser);
    LETO_CHECK(requireOnAll(call, Role::Release, proposal));
    // Its content is what was scheduled, since a revision ends the schedule.
    LETO_CHECK(handle(call, request::ReleaseProposal{proposal.id, proposal.fingerprint}));
    return {};
}

/// Unlike a submit, a hold has no list of conflicts to go with its message.
std::string reasonToHold(const Error &error)
{
    if (!error.conflicts || error.conflicts->size() < 2)
        return toUtf8(error.message);
    const Conflict &first = error.conflicts->front();
    return toUtf8(fill(QObject::tr("%1 conflicts, the first in %2: %3. Nothing was released"), error.conflicts->size(),
                       first.address.toString(), describeOtherChange(first)));
}

Result<> hold(Call &call, store::StoredSchedule stored, const std::string &reason)
{
    stored.schedule.held = reason;
    LETO_CHECK(store::saveSchedule(call.ledger.database(), stored));
    // A proposal that is damaged is held all the same.
    if (auto proposal = store::loadProposal(call.ledger.database(), stored.proposal).value_or(std::nullopt))
        LETO_CHECK(recordEvent(call, std::move(*proposal), Verdict::Hold, reason, ProposalState::Open));
    return {};
}

} // namespace

Result<Proposal> handle(Call &call, const request::ScheduleProposal &request)
{
    LETO_TRY(proposal, findProposal(call, request.id));
    LETO_CHECK(requireOnAll(call, Role::Release, proposal));
    LETO_CHECK(requireOpen(proposal));
    LETO_CHECK(requireAsRead(proposal, request.fingerprint));
    LETO_CHECK(checkScheduleTime(request.time, call.now));
    if (proposal.lacksApproval())
        return fail(ErrorKind::Forbidden,
                    QObject::tr("Proposal %1 needs approval by another person before it can be scheduled. It lacks %2"),
                    proposal.id, describeNeeds(proposal.missingApprovals));
    for (const ProposalTarget &target : proposal.targets) {
        if (const Freeze *freeze = findFreeze(call.access().freezes, target.address, request.time))
            return fail(ErrorKind::Forbidden, QObject::tr("%1. Choose a later time"), describeFreeze(*freeze));
    }
    LETO_TRY(change, loadProposedChange(call, proposal));
    LETO_CHECK(authorise(call, change, Role::Release));
    LETO_TRY(sealing, SealingStage::admit(call, change));
    // It runs with all its user's rights, so its outcome would tell whether a guess at a secret is right.
    if (sealing.hasSecrets())
        LETO_CHECK(call.requireRevealingToken(QObject::tr("Scheduling a change to a secret")));
    LETO_TRY(findings, checkProposable(call, sealing, proposal.author));
    LETO_TRY(given, store::loadProposalConsent(call.ledger.database(), proposal.id));
    LETO_CHECK(requireConsent(call, change, findings, request.accept, given.findings));
    LETO_CHECK(saveFindings(call, proposal, std::move(findings)));

    proposal.schedule = Schedule{request.time, call.user()};
    LETO_CHECK(store::saveSchedule(call.ledger.database(), {proposal.id, *proposal.schedule, call.isOwner()}));
    return recordEvent(call, std::move(proposal), Verdict::Schedule, toUtf8(toIsoString(request.time)),
                       ProposalState::Open);
}

Result<Proposal> handle(Call &call, const request::UnscheduleProposal &request)
{
    LETO_TRY(proposal, findProposal(call, request.id));
    if (!actsAsAuthor(call, proposal))
        LETO_CHECK(requireOnAll(call, Role::Release, proposal));
    LETO_CHECK(requireOpen(proposal));
    if (!std::exchange(proposal.schedule, std::nullopt))
        return std::move(proposal);
    return recordEvent(call, std::move(proposal), Verdict::Unschedule, {}, ProposalState::Open);
}

Result<> runDueSchedule(Ledger &ledger, Time now, DueWork &done)
{
    LETO_TRY(due, store::findDueSchedule(ledger.database(), now));
    if (!due)
        return {};
    Caller releaser{.source = "schedule"};
    (due->byOwner ? releaser.owner : releaser.account) = due->schedule.releaser;
    Call call(ledger, releaser);
    Result<std::optional<Proposal>> proposal = store::loadProposal(ledger.database(), due->proposal);
    const bool isReadable = proposal && *proposal;
    const Result<> released = isReadable ? ledger.attempt([&] { return releaseOnSchedule(call, **proposal); })
                                         : store::damagedProposal(due->proposal);
    if (released) {
        done.released.push_back(due->proposal);
        return {};
    }

    // If the database failed, so does this, and the next round tries again.
    done.held.push_back(due->proposal);
    call.actAs(due->schedule.releaser);
    return hold(call, *due, reasonToHold(released.error()));
}

Result<std::vector<ProposalId>> holdSchedules(Call &call, const QString &reason)
{
    LETO_TRY(waiting, store::loadWaitingSchedules(call.ledger.database()));
    std::vector<ProposalId> held;
    for (const store::StoredSchedule &stored : waiting) {
        LETO_CHECK(hold(call, stored, toUtf8(reason)));
        held.push_back(stored.proposal);
    }
    return held;
}

} // namespace leto::service
