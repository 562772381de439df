#include "core/importer/public_names.h"

#include "core/importer/proposer.h"
#include "core/model/change/compose.h"

#include <map>
#include <set>

namespace leto::importer {
namespace {

/// The proposal that an earlier import made for the name, or a new one.
Result<ProposalId> proposePublic(ImportState &state, Change change)
{
    const Address address = change.sets.front().address;
    const auto makesPublic = [&](const Proposal &proposal) {
        const ProposalTarget &target = proposal.targets.front();
        return target.action == NamespaceAction::MakePublic && sameName(target.address.app, address.app)
            && sameName(target.address.name, address.name) && proposal.targets.size() == change.sets.size();
    };
    if (const auto open = std::ranges::find_if(state.catalog.proposals, makesPublic);
        open != state.catalog.proposals.end())
        return open->id;
    LETO_TRY(rejected, listRejected(state.target));
    if (const auto same = std::ranges::find_if(rejected, makesPublic); same != rejected.end())
        return fail(ErrorKind::Conflict, QObject::tr("Proposal %1 had the same content, and was rejected"), same->id);
    LETO_TRY(proposal, state.target.call(request::Propose{std::move(change), Consent::automatic()}).takeResult());
    state.addFindings(proposal.findings);
    return proposal.id;
}

/// Fails, with the reason, unless the name is public afterwards.
Result<> makePublic(ImportState &state, const Incoming &incoming)
{
    // The catalog lacks what a dry run would have created.
    std::vector<Address> addresses;
    for (const NamespaceInfo &info : state.catalog.within({{incoming.owner, "*", "*", incoming.address.name}}))
        addresses.push_back(info.address);
    const bool needsApproval =
        std::ranges::any_of(addresses, [&](const Address &address) { return state.catalog.needsApproval(address); });
    const bool exists = !addresses.empty() || std::ranges::any_of(state.tasks, [&](const Task &task) {
        return task.exists() && sameName(task.incoming->address.app, incoming.owner)
            && sameName(task.incoming->address.name, incoming.address.name);
    });
    if (!exists)
        return fail(ErrorKind::NotFound, QObject::tr("Import again once its proposal is released"));
    if (state.options.dryRun && needsApproval)
        return fail(ErrorKind::Forbidden, QObject::tr("That needs approval, so it would be proposed"));
    if (state.options.dryRun)
        return {};
    LETO_TRY(change, sharingOf(state.catalog, incoming.owner, incoming.address.name, true));
    change.origin = Origin::Import;
    if (needsApproval) {
        LETO_TRY(id, proposePublic(state, std::move(change)));
        return fail(ErrorKind::Forbidden, QObject::tr("That waits for approval in proposal %1"), id);
    }
    LETO_TRY(receipt, state.target.call(request::Submit{std::move(change), {}, Consent::automatic()}).takeResult());
    state.addFindings(receipt.findings);
    return {};
}

} // namespace

Result<> makeNamesPublic(ImportState &state)
{
    if (std::ranges::all_of(state.tasks, [](const Task &task) { return task.incoming->owner.empty(); }))
        return {};
    LETO_CHECK(state.readCatalog());
    std::map<std::string, std::string> owners;
    for (const PublicNamespace &shared : state.catalog.publicNamespaces)
        owners.emplace(folded(shared.name), shared.app);
    std::set<std::string> tried;
    for (const Task &task : state.tasks) {
        const Incoming &incoming = *task.incoming;
        const std::string name = folded(incoming.address.name);
        if (task.failed || incoming.owner.empty() || incoming.isOverride() || state.watch.isCancelled()
            || (owners.contains(name) && sameName(owners[name], incoming.owner)) || !tried.insert(name).second)
            continue;
        if (const Result<> made = makePublic(state, incoming))
            owners[name] = incoming.owner;
        else
            state.remark(task, fill(QObject::tr("It has not been made public: %1"), made.error().message));
    }
    for (Task &task : state.tasks) {
        const Incoming &incoming = *task.incoming;
        const std::string name = folded(incoming.address.name);
        if (task.failed || !incoming.isOverride() || state.watch.isCancelled()
            || sameName(owners[name], incoming.owner))
            continue;
        const QString reason = tried.contains(name)
            ? QObject::tr("It overrides a namespace of %1. Import again once that is public")
            : QObject::tr("It overrides a public namespace of %1. Import that first");
        LETO_CHECK(state.giveUp({&task}, {ErrorKind::Conflict, fill(reason, incoming.owner)}));
    }
    return {};
}

} // namespace leto::importer
