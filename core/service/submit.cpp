#include "core/service/submit.h"

#include "core/formats/document.h"
#include "core/model/compose.h"
#include "core/model/digest.h"
#include "core/model/limits.h"
#include "core/model/merge.h"
#include "core/model/validate.h"

namespace leto::service {
namespace {

/// One set of a change, merged and checked but not yet written.
struct Step {
    NamespaceInfo info;
    /// Edit, if the namespace is already as the set wants it.
    NamespaceAction action = NamespaceAction::Edit;
    std::vector<Entry> entries{};
    bool releases = false;
    store::LogPosition position{};
};

struct Plan {
    std::vector<Step> steps;
    std::vector<Conflict> conflicts;
};

Result<Step> findTarget(const Ledger &ledger, const ItemChangeSet &set)
{
    const std::string address = set.address.toString();
    if (set.action == NamespaceAction::Create) {
        if (ledger.find(set.address))
            return fail(ErrorKind::Conflict, QObject::tr("%1 exists already"), address);
        return Step{{newId(), set.address}, set.action};
    }
    // The address is what the reviewer read, so the id must not lead anywhere else.
    const NamespaceInfo *info = ledger.findById(set.namespaceId);
    if (!info || info->address != set.address)
        return fail(ErrorKind::NotFound,
                    QObject::tr("This store does not have the %1 that the change was made against"), address);
    if (set.action == NamespaceAction::Edit && info->deleted)
        return fail(ErrorKind::Conflict, QObject::tr("%1 has been deleted since the change was made"), address);
    if (set.action == NamespaceAction::Delete && !info->deleted && info->release != set.baseRelease)
        return fail(ErrorKind::Conflict, QObject::tr("%1 is not deleted: it has moved on from release %2 to %3"),
                    address, set.baseRelease, info->release);
    if (set.action == NamespaceAction::Restore && info->deleted && ledger.find(set.address))
        return fail(ErrorKind::Conflict, QObject::tr("%1 cannot be restored: another namespace has its address"),
                    address);
    const bool alreadySo = info->deleted == (set.action == NamespaceAction::Delete);
    return Step{*info, alreadySo ? NamespaceAction::Edit : set.action};
}

/// Two valid edits can merge into an invalid item or document.
Result<> validateMerged(const Address &address, const MergeResult &merged)
{
    if (merged.merged.size() > limits::Items)
        return fail(ErrorKind::Invalid, QObject::tr("The namespace would pass the limit of %1 items"), limits::Items);
    if (merged.merged.byteSize() > limits::NamespaceBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The namespace would pass the limit of %1 MiB"),
                    limits::NamespaceBytes / limits::MiB);
    const std::optional<DocumentKind> document = address.documentKind();
    for (const Entry &entry : merged.entries) {
        if (entry.kind() == EntryKind::Update)
            LETO_CHECK(validateItem(*entry.wanted));
        if (const auto fault =
                document && entry.wanted ? findSyntaxFault(*document, entry.wanted->value) : std::nullopt)
            return fail(ErrorKind::Invalid, QObject::tr("Line %1, column %2: %3"), fault->line, fault->column,
                        fault->message);
    }
    return {};
}

Result<Plan> makePlan(Call &call, const Change &change)
{
    if (!change.storeId.empty() && change.storeId != call.ledger.storeId())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The change was made against another store. Retarget it to submit it to this one"));
    Plan plan;
    for (const ItemChangeSet &set : change.sets) {
        LETO_TRY(step, findTarget(call.ledger, set));
        if (!set.entries.empty()) {
            LETO_TRY(head, call.ledger.head(step.info));
            const auto stamp = std::make_shared<const Stamp>(Stamp{step.info.release + 1, call.user(), call.now});
            MergeResult merged = merge(set, head.items, stamp);
            if (auto valid = validateMerged(set.address, merged); !valid)
                return failAt(printable(set.address.toString()), valid.error());
            std::ranges::move(merged.conflicts, std::back_inserter(plan.conflicts));
            step.entries = std::move(merged.entries);
            step.position = {{}, std::move(merged.merged), head.loadCost};
        }
        step.releases = !step.entries.empty() || (set.releaseEmpty && step.info.release == 0);
        plan.steps.push_back(std::move(step));
    }
    return plan;
}

Failure refuseConflicts(std::vector<Conflict> conflicts)
{
    const Conflict &first = conflicts.front();
    Failure failure = conflicts.size() == 1
        ? fail(ErrorKind::Conflict, QObject::tr("Someone else has changed %1 in %2. Nothing was released"),
               inQuotes(first.key), first.address.toString())
        : fail(ErrorKind::Conflict, QObject::tr("Someone else has changed %1 of these keys. Nothing was released"),
               conflicts.size());
    failure.value().conflicts = std::make_shared<const std::vector<Conflict>>(std::move(conflicts));
    return failure;
}

/// The first result, if this change has been submitted before.
Result<std::optional<Receipt>> findEarlierResult(Call &call, const Change &change, const std::string &print)
{
    LETO_TRY(receipt, store::loadReceipt(call.ledger.database(), change.id));
    if (receipt && receipt->fingerprint != print)
        return fail(
            ErrorKind::Invalid,
            QObject::tr("A change with the id %1 has been submitted with other content. Give this one a new id"),
            change.id);
    return std::move(receipt);
}

/// An app, environment or cluster keeps the spelling that it was created with.
void adoptSpelling(const Ledger &ledger, Address &address)
{
    if (const NamespaceInfo *sibling = ledger.findUnder({address.app}))
        address.app = sibling->address.app;
    if (const NamespaceInfo *sibling = ledger.findUnder({address.app, address.env}))
        address.env = sibling->address.env;
    if (const NamespaceInfo *sibling = ledger.findUnder({address.app, address.env, address.cluster}))
        address.cluster = sibling->address.cluster;
}

/// `release` has what all the change's releases share.
Result<Outcome> writeStep(Call &call, Step step, Release release)
{
    NamespaceInfo &info = step.info;
    const EntryCounts counts = countEntries(step.entries);
    const QString change = fill(QStringLiteral("change %1"), release.changeId);
    if (step.action == NamespaceAction::Edit && !step.releases) {
        LETO_CHECK(call.audit("submit", info.address.toString(), "no effect; " + change));
        return Outcome{info.id, info.address, step.action, info.release};
    }
    info.revision = call.ledger.revision();
    if (step.action != NamespaceAction::Edit) {
        info.deleted = step.action == NamespaceAction::Delete;
        adoptSpelling(call.ledger, info.address);
        LETO_CHECK(call.audit(nameOf(step.action), info.address.toString(), change));
    }
    if (step.releases) {
        release.number = ++info.release;
        release.counts = counts;
        info.itemCount = step.position.items.size();
        step.position.release = std::move(release);
        LETO_CHECK(call.ledger.append(info, step.entries, std::move(step.position)));
        LETO_CHECK(call.audit("release", info.address.toString(),
                              fill(QStringLiteral("release %1: +%2 ~%3 -%4; %5"), info.release, counts.creates,
                                   counts.updates, counts.deletes, change)));
    }
    LETO_CHECK(call.ledger.save(info));
    return Outcome{info.id, info.address, step.action, info.release, step.releases, counts};
}

} // namespace

Result<Preview> preview(Call &call, const Change &change)
{
    LETO_CHECK(validateChange(change));
    LETO_TRY(earlier, findEarlierResult(call, change, fingerprint(change)));
    Preview result{.submitted = std::move(earlier)};
    if (result.submitted) {
        for (const Outcome &outcome : result.submitted->outcomes)
            result.sets.push_back(editOf({outcome.namespaceId, outcome.address, outcome.release}, {}));
        return result;
    }
    LETO_TRY(plan, makePlan(call, change));
    result.conflicts = std::move(plan.conflicts);
    for (Step &step : plan.steps) {
        const bool releaseEmpty = step.releases && step.entries.empty();
        ItemChangeSet &set = result.sets.emplace_back(editOf(step.info, std::move(step.entries)));
        set.action = step.action;
        set.releaseEmpty = releaseEmpty;
        if (step.action == NamespaceAction::Create)
            set.namespaceId.clear();
    }
    return result;
}

Result<Receipt> submit(Call &call, const Change &change)
{
    LETO_CHECK(validateChange(change));
    Receipt receipt{change.id, fingerprint(change)};
    LETO_TRY(earlier, findEarlierResult(call, change, receipt.fingerprint));
    if (earlier)
        return std::move(*earlier);
    LETO_TRY(plan, makePlan(call, change));
    if (!plan.conflicts.empty())
        return refuseConflicts(std::move(plan.conflicts));

    const bool hasEffect = std::ranges::any_of(
        plan.steps, [](const Step &step) { return step.releases || step.action != NamespaceAction::Edit; });
    receipt.revision = hasEffect ? call.ledger.takeRevision() : call.ledger.revision();
    const Release release{.author = call.user(),
                          .time = call.now,
                          .title = change.title.empty() ? suggestTitle(change) : change.title,
                          .origin = change.origin,
                          .changeId = change.id,
                          .fingerprint = receipt.fingerprint};
    for (Step &step : plan.steps) {
        LETO_TRY(outcome, writeStep(call, std::move(step), release));
        receipt.outcomes.push_back(std::move(outcome));
    }
    LETO_CHECK(store::saveReceipt(call.ledger.database(), receipt));
    return receipt;
}

} // namespace leto::service
