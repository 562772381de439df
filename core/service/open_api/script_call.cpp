#include "core/service/open_api/script_call.h"

#include "core/model/change/digest.h"
#include "core/service/handlers.h"
#include "core/service/proposals/proposals.h"
#include "core/service/secrets/sealing_stage.h"
#include "core/service/submit/submit.h"

namespace leto::service::open_api {

const std::string &ScriptCall::actor() const
{
    return call.caller().onBehalfOf.empty() ? call.user() : call.caller().onBehalfOf;
}

Result<Target> ScriptCall::find(const Path &path, Role role) const
{
    LETO_CHECK(call.require(role, Scope::of(path.address)));
    const NamespaceInfo *info = call.ledger.find(path.address);
    if (!info)
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace at %1"), path.address.toString());
    const Target found{*info, !path.branch.empty()};
    if (found.isBranch && !sameName(path.branch, found.clusterName()))
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no branch %2"), path.address.toString(),
                    inQuotes(path.branch));
    return found;
}

Result<store::LogPosition> ScriptCall::released(const NamespaceInfo &info) const
{
    LETO_TRY(head, call.ledger.head(info));
    if (head.release.number == info.release)
        return std::move(head);
    return call.ledger.load(info, info.release);
}

Change ScriptCall::changeOf(std::vector<ItemChangeSet> sets, std::string title, Origin origin) const
{
    return {newId(), call.ledger.storeId(), std::move(title), call.user(), origin, std::move(sets)};
}

Result<Proposal> ScriptCall::propose(const Change &change) const
{
    return proposeSeparately(call, change, Consent::automatic());
}

Result<Proposal> ScriptCall::revise(ProposalId id, Change change) const
{
    return handle(call, request::ReviseProposal{id, std::move(change), Consent::automatic()});
}

Result<std::optional<Proposal>> ScriptCall::proposalFor(const Change &change, TitleMatch titleMatch) const
{
    if (std::ranges::none_of(change.sets, [this](const ItemChangeSet &set) { return call.needsApproval(set.address); }))
        return std::nullopt;
    LETO_CHECK(authorise(call, change, Role::Release));
    LETO_TRY(waiting, handle(call, request::ListProposals{ProposalState::Open, {}, SIZE_MAX}));
    for (Proposal &earlier : waiting) {
        if (!sameName(earlier.author, call.user()) || (titleMatch != TitleMatch::Any && earlier.title != change.title)
            || !std::ranges::equal(earlier.targets, change.sets, {}, &ProposalTarget::address, &ItemChangeSet::address))
            continue;
        // A proposal holds its change sealed, and sealing repeats only under the same id.
        LETO_TRY(proposed, loadProposedChange(call, earlier));
        Change again = change;
        again.id = proposed.id;
        LETO_TRY(sealed, withSecretsKept(call, again));
        if (fingerprint(sealed ? *sealed : again) == earlier.fingerprint)
            return std::move(earlier);
    }
    LETO_TRY(proposal, propose(change));
    return std::move(proposal);
}

Result<Receipt> ScriptCall::submit(const Change &change) const
{
    LETO_TRY(proposal, proposalFor(change, TitleMatch::Any));
    return proposal ? release(*proposal) : handle(call, request::Submit{change, {}, Consent::automatic()});
}

Result<Receipt> ScriptCall::release(const Proposal &proposal) const
{
    if (proposal.lacksApproval())
        return call.commitAnyway(
            fail(ErrorKind::Forbidden,
                 QObject::tr("Proposal %1 needs approval by another person. Repeat this call when it has that"),
                 proposal.id));
    return handle(call, request::ReleaseProposal{proposal.id, proposal.fingerprint, {}, Consent::automatic()});
}

} // namespace leto::service::open_api
