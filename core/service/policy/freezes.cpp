#include "core/model/change/validate.h"
#include "core/service/access/accounts.h"
#include "core/service/handlers.h"
#include "core/service/policy/policy_handlers.h"

namespace leto::service {
namespace {

constexpr std::size_t MostFreezes = 1000;
constexpr std::chrono::years FurthestFreeze(5);

std::vector<Freeze> freezesNotOver(const Call &call)
{
    std::vector<Freeze> freezes = call.access().freezes;
    std::erase_if(freezes, [&](const Freeze &freeze) { return freeze.until <= call.now; });
    return freezes;
}

Result<> replaceFreezes(Call &call, std::span<const Freeze> freezes, std::string_view action, const Freeze &changed)
{
    LETO_CHECK(store::saveFreezes(call.ledger.database(), freezes));
    LETO_CHECK(call.ledger.accessChanged());
    return call.audit(action, changed.scope.toString(),
                      fill(QStringLiteral("freeze %1 from %2 until %3%4"), changed.id, toIsoString(changed.from),
                           toIsoString(changed.until),
                           changed.reason.empty() ? QString() : ": " + printable(changed.reason)));
}

Result<std::vector<ProposalId>> findScheduledWithin(Call &call, const Freeze &freeze)
{
    LETO_TRY(open, handle(call, request::ListProposals{ProposalState::Open, {}, SIZE_MAX}));
    std::vector<ProposalId> scheduled;
    for (const Proposal &proposal : open) {
        const auto isFrozen = [&](const ProposalTarget &target) {
            return findFreeze({&freeze, 1}, target.address, proposal.schedule->time);
        };
        if (proposal.schedule && proposal.schedule->held.empty() && std::ranges::any_of(proposal.targets, isFrozen))
            scheduled.push_back(proposal.id);
    }
    return scheduled;
}

} // namespace

Result<NewFreeze> handle(Call &call, const request::AddFreeze &request)
{
    LETO_CHECK(Scope::parse(request.scope.toString()));
    LETO_CHECK(call.require(Role::Admin, request.scope));
    LETO_CHECK(validateLabel(QObject::tr("The reason"), request.reason));
    const Time from = std::max(request.from.value_or(call.now), call.now);
    if (request.until <= from)
        return fail(ErrorKind::Invalid, QObject::tr("A freeze must end after it begins, which is at %1"),
                    toIsoString(from));
    if (request.until > call.now + FurthestFreeze)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is more than %2 years ahead"), toIsoString(request.until),
                    FurthestFreeze.count());
    std::vector<Freeze> freezes = freezesNotOver(call);
    if (freezes.size() >= MostFreezes)
        return fail(ErrorKind::Invalid, QObject::tr("A store can have at most %1 freezes"), MostFreezes);
    // A revision is never used twice, so lifting a freeze again never lifts another.
    const Freeze freeze{
        call.ledger.takeRevision(call.now), request.scope, from, request.until, request.reason, call.user()};
    freezes.push_back(freeze);
    LETO_CHECK(replaceFreezes(call, freezes, "freeze", freeze));
    LETO_TRY(match, matchScope(call, request.scope));
    LETO_TRY(scheduled, findScheduledWithin(call, freeze));
    return NewFreeze{freeze, match.matchesNothing, std::move(scheduled)};
}

Result<> handle(Call &call, const request::LiftFreeze &request)
{
    std::vector<Freeze> freezes = freezesNotOver(call);
    const auto found = std::ranges::find(freezes, request.id, &Freeze::id);
    if (found == freezes.end() || !call.may(Role::View, found->scope))
        LETO_CHECK(call.require(Role::Admin, Scope{}));
    if (found == freezes.end())
        return fail(ErrorKind::NotFound, QObject::tr("There is no freeze %1"), request.id);
    LETO_CHECK(call.require(Role::Admin, found->scope));
    const Freeze lifted = *found;
    freezes.erase(found);
    return replaceFreezes(call, freezes, "unfreeze", lifted);
}

} // namespace leto::service
