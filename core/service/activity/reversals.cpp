#include "core/compare/reversal.h"
#include "core/service/activity/activity_handlers.h"
#include "core/service/handlers.h"

namespace leto::service {
namespace {

ReversalSource reversalSourceOf(Call &call)
{
    return {
        call.ledger.storeId(), call.user(), [&call](const std::string &id) { return findNamespace(call, id); },
        [&call](const Address &address) { return call.ledger.find(address) != nullptr; },
        [&call](const NamespaceInfo &info, ReleaseNumber release) { return readState(call.ledger, info, release); }};
}

} // namespace

Result<Reversal> handle(Call &call, const request::ComposeRevert &request)
{
    LETO_TRY(record, findChange(call, request.changeId));
    const Scope scope = request.scope.value_or(Scope());
    const std::size_t all = record.outcomes.size();
    const bool seesScope = call.may(Role::View, scope);
    std::erase_if(record.outcomes, [&](const Outcome &outcome) { return !scope.contains(outcome.address); });
    // Whether there is one to refuse must not tell a caller which namespaces the change has.
    const auto isHidden = [&](const Outcome &outcome) {
        return !call.may(Role::View, outcome.address, outcome.namespaceId);
    };
    if (request.scope && !seesScope)
        std::erase_if(record.outcomes, isHidden);
    if (std::ranges::any_of(record.outcomes, isHidden))
        return fail(
            ErrorKind::Forbidden,
            QObject::tr("%1 may not view all that the change did, and can revert it only in a named app or namespace"),
            call.user());
    return composeRevert(reversalSourceOf(call), record, all, scope);
}

Result<Reversal> handle(Call &call, const request::ComposeRollback &request)
{
    LETO_TRY(past, handle(call, request::ListReleasesAt{request.scope, request.time}));
    NamespaceIndex::List present = call.visibleWithin(request.scope);
    sortByAddress(present);
    return composeRollback(reversalSourceOf(call), request.scope, request.time, past, present);
}

} // namespace leto::service
