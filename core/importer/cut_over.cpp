#include "core/importer/cut_over.h"

#include "core/client/apollo/portal.h"
#include "core/document/gray.h"
#include "core/formats/apollo_file.h"
#include "core/importer/reconcile.h"
#include "core/model/change/compose.h"
#include "core/model/requests/delivery_requests.h"
#include "core/model/requests/served_requests.h"

namespace leto::importer {
namespace {

// A later import knows its own work by these, so they are not translated.
constexpr std::string_view BranchTitle = "Gray branch from Apollo";
constexpr std::string_view KeyNamePrefix = "Apollo ";

std::vector<Entry> entriesOfBranch(const Snapshot &released, const Branch &branch)
{
    std::vector<Entry> entries;
    for (const std::string &key : portal::differingKeys(released, branch.values)) {
        const ItemPtr base = released.find(key);
        ItemPtr wanted = branch.values.find(key);
        if (base && wanted)
            wanted = makeItem({key, wanted->value, base->comment, fittingType(wanted->value.exported(), base->type)});
        entries.push_back({base, std::move(wanted)});
    }
    return entries;
}

Result<> bringBranch(ImportState &state, Task &task)
{
    const std::optional<Branch> &branch = task.incoming->branch;
    const NamespaceInfo &info = task.state.info;
    LETO_TRY(gray, info.gray == 0 ? std::optional<Gray>() : state.target.call(request::GetGray{info.id}).takeResult());
    const std::vector<Entry> entries = branch ? entriesOfBranch(task.incoming->items, *branch) : std::vector<Entry>();
    const auto isAsInApollo = [&] {
        const Result<Snapshot> given = withGray(info.documentKind(), task.incoming->items, *gray);
        return branch && given && gray->audience == branch->audience
            && portal::differingKeys(*given, branch->values).empty();
    };
    if (gray ? isAsInApollo() : entries.empty())
        return {};
    if (gray && gray->title != BranchTitle && !state.options.overwrite)
        return fail(ErrorKind::Conflict, QObject::tr("Leto has a gray change of its own"));
    if (task.proposes)
        return fail(ErrorKind::Forbidden, QObject::tr("its environment requires approval"));
    // The entries are based on Apollo's release, so a key that has been edited in Leto is a conflict.
    ItemChangeSet set = entries.empty() ? abandonmentOf(info) : editOf(info, entries);
    if (!entries.empty())
        set.kind = kind::SendGray{info.gray, branch->audience};
    Change change = state.changeOf(ImportMark, info.address.toShortString(), {std::move(set)});
    change.title = BranchTitle;
    if (!state.options.dryRun) {
        LETO_TRY(receipt, state.target.call(request::Submit{std::move(change), {}, Consent::automatic()}).takeResult());
        state.addFindings(receipt.findings);
    }
    task.result.changesGray = true;
    return {};
}

/// Only an admin may read the audit log. For anyone else, no key counts as deleted.
Result<bool> wasDeleted(ImportState &state, const Scope &scope, const std::string &name)
{
    const auto records = state.target.audit({.action = "delete-access-key", .target = scope.toString()}).takeResult();
    if (!records)
        return records.error().kind == ErrorKind::Forbidden ? Result<bool>(false) : Failure(records.error());
    const std::string quoted = toUtf8(inQuotes(name));
    return std::ranges::any_of(
        *records, [&](const AuditRecord &record) { return record.detail.find(quoted) != std::string::npos; });
}

Result<> bringKeys(ImportState &state, const IncomingKeys &incoming)
{
    const Scope scope{{incoming.app, incoming.env}};
    LETO_TRY(known, state.target.call(request::ListAccessKeys{scope}).takeResult());
    const auto nameOfKey = [](const IncomingKey &key) { return std::string(KeyNamePrefix) + std::to_string(key.id); };
    const auto leave = [&](const std::string &name) {
        state.report.remarks.push_back(
            {scope.toString(),
             fill(QObject::tr("The access key %1 has been disabled or deleted in Leto, and stays so"), inQuotes(name)),
             true});
    };
    for (const AccessKey &own : known) {
        const auto theirs = std::ranges::find(incoming.keys, own.name, nameOfKey);
        const KeyMode mode = theirs == incoming.keys.end() ? KeyMode::Disabled : theirs->mode;
        if (!own.name.starts_with(KeyNamePrefix) || own.mode == mode || own.proposedMode)
            continue;
        if (own.mode == KeyMode::Disabled && !state.options.overwrite) {
            leave(own.name);
            continue;
        }
        if (!state.options.dryRun)
            LETO_CHECK(state.target.call(request::SetAccessKeyMode{own.id, mode}).takeResult());
        ++state.report.accessKeys;
    }
    for (const IncomingKey &key : incoming.keys) {
        const std::string name = nameOfKey(key);
        if (key.mode == KeyMode::Disabled || std::ranges::count(known, name, &AccessKey::name) > 0)
            continue;
        LETO_TRY(isDeleted, state.options.overwrite ? false : wasDeleted(state, scope, name));
        if (isDeleted) {
            leave(name);
            continue;
        }
        if (key.secret.empty())
            return fail(ErrorKind::Invalid, QObject::tr("Apollo does not show their secrets"));
        if (!state.options.dryRun)
            LETO_CHECK(state.target
                           .call(request::CreateAccessKey{incoming.app, incoming.env, key.mode, name, key.secret, true})
                           .takeResult());
        if (state.catalog.needsApproval({incoming.app, incoming.env}))
            state.report.remarks.push_back(
                {scope.toString(),
                 fill(QObject::tr("The access key %1 works only once it has been approved"), inQuotes(name)), true});
        ++state.report.accessKeys;
    }
    return {};
}

} // namespace

Result<> bringBranches(ImportState &state)
{
    for (Task &task : state.tasks) {
        if (task.failed || !task.incoming->isBranchKnown || state.watch.isCancelled())
            continue;
        if (const Result<> brought = bringBranch(state, task); !brought) {
            LETO_CHECK(state.giveUp({}, brought.error()));
            state.remark(task, fill(QObject::tr("Its gray change is not as in Apollo: %1"), brought.error().message));
        }
    }
    return {};
}

Result<> bringAccessKeys(ImportState &state, std::span<const IncomingKeys> all)
{
    for (const IncomingKeys &incoming : all) {
        if (const Result<> brought = state.watch.isCancelled() ? Result<>() : bringKeys(state, incoming); !brought) {
            LETO_CHECK(state.giveUp({}, brought.error()));
            state.report.remarks.push_back(
                {incoming.app + '/' + incoming.env,
                 fill(QObject::tr("Its access keys are not as in Apollo: %1"), brought.error().message), true});
        }
    }
    return {};
}

} // namespace leto::importer
