#include "core/api/open_call.h"

#include "core/model/digest.h"
#include "core/service/handlers.h"
#include "core/service/submit.h"

namespace leto::openapi {

const std::string &OpenCall::actor() const
{
    return call.caller().onBehalfOf.empty() ? call.user() : call.caller().onBehalfOf;
}

Result<Target> OpenCall::target(Role role) const
{
    LETO_TRY(app, parameters.name("appId"));
    LETO_TRY(env, parameters.name("env"));
    LETO_TRY(name, parameters.name("namespaceName"));
    LETO_TRY(cluster, parameters.text("clusterName"));
    LETO_TRY(branch, parameters.text("branchName"));
    const bool isBranch = branch.empty() && folded(cluster).ends_with(BranchSuffix);
    cluster.resize(cluster.size() - (isBranch ? BranchSuffix.size() : 0));
    if (const Result<> valid = validateName(cluster); !valid)
        return failAt(QStringLiteral("clusterName"), valid.error());

    const Address address{app, env, cluster, name};
    LETO_CHECK(call.require(role, Scope::of(address)));
    const NamespaceInfo *info = call.ledger.find(address);
    if (!info)
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace at %1"), address.toString());
    const Target found{*info, isBranch || !branch.empty()};
    if (!branch.empty() && !sameName(branch, found.clusterName()))
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no branch %2"), address.toString(), inQuotes(branch));
    return found;
}

Result<store::LogPosition> OpenCall::released(const NamespaceInfo &info) const
{
    LETO_TRY(head, call.ledger.head(info));
    if (head.release.number == info.release)
        return std::move(head);
    return call.ledger.load(info, info.release);
}

Change OpenCall::changeOf(std::vector<ItemChangeSet> sets, std::string title, Origin origin) const
{
    return {newId(), call.ledger.storeId(), std::move(title), call.user(), origin, std::move(sets)};
}

Result<Receipt> OpenCall::submit(const Change &change) const
{
    if (std::ranges::none_of(change.sets, [this](const ItemChangeSet &set) { return call.needsApproval(set.address); }))
        return service::submit(call, change, {.consent = Consent::automatic()});
    LETO_CHECK(service::authorise(call, change, Role::Release));
    LETO_TRY(waiting, service::handle(call, request::ListProposals{ProposalState::Open, {}, SIZE_MAX}));
    const std::string print = fingerprint(change);
    for (const Proposal &earlier : waiting) {
        if (earlier.fingerprint == print && sameName(earlier.author, call.user()))
            return release(earlier);
    }
    LETO_TRY(proposal, service::handle(call, request::Propose{change, Consent::automatic()}));
    return release(proposal);
}

Result<Receipt> OpenCall::release(const Proposal &proposal) const
{
    if (proposal.needsApproval && proposal.approvers.empty())
        return call.commitAnyway(
            fail(ErrorKind::Forbidden,
                 QObject::tr("Proposal %1 needs approval by another person. Repeat this call when it has that"),
                 proposal.id));
    return service::handle(call, request::ReleaseProposal{proposal.id, proposal.fingerprint, {}, Consent::automatic()});
}

} // namespace leto::openapi
