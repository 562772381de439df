#include "core/service/submit/gray_step.h"

#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "core/model/change/entry_effect.h"
#include "core/model/change/merge.h"
#include "core/service/served/grays.h"
#include "core/service/served/served_state.h"
#include "core/service/submit/document_gray.h"
#include "core/store/tables/secrecy_tables.h"
#include "core/store/tables/served_tables.h"
#include <unordered_set>

namespace leto::service {

namespace {

Result<> checkAudienceCanRead(Ledger &ledger, const Address &address, const Audience &audience)
{
    const auto canRead = [&](const AudienceRule &rule) { return rule.app.empty() || sameName(rule.app, address.app); };
    LETO_TRY(isShared, ServedState(ledger).isShared(address));
    if (audience.empty() || std::ranges::any_of(audience, canRead) || isShared)
        return {};
    return fail(ErrorKind::Invalid, QObject::tr("%1 is not public, so no client of %2 reads it"),
                address.toShortString(), inQuotes(audience.front().app));
}

/// The result's entries are the new gray change, and its items what the chosen clients get.
MergeResult mergeTableGray(const ItemChangeSet &set, const Snapshot &released, std::span<const Entry> stored)
{
    std::unordered_map<std::string_view, const Entry *> storedEntries;
    for (const Entry &entry : stored)
        storedEntries.emplace(entry.key(), &entry);
    MergeResult result{{}, {}, released};
    for (const Entry &entry : set.entries) {
        // What the chosen clients hold already stays, whatever has been released for that key since.
        if (const auto known = storedEntries.find(entry.key());
            known != storedEntries.end() && *known->second == entry) {
            result.entries.push_back(entry);
            continue;
        }
        const ItemPtr theirs = released.find(entry.key());
        const std::optional<ItemPtr> wanted = mergeItem(set.address, entry, theirs);
        if (!wanted)
            result.conflicts.push_back({set.address, entry.key(), entry.base, theirs, entry.wanted});
        else if (onlyRestates(entry))
            // It holds the key against later releases, which an entry that changes nothing would not.
            result.entries.push_back({nullptr, entry.wanted});
        else if (sameItem(*wanted, theirs))
            result.entries.push_back(entry);
        else
            result.entries.push_back({theirs, *wanted, entry.after, entry.renamedFrom, entry.note});
    }
    result.merged.apply(result.entries);
    return result;
}

Result<MergeResult> mergeGrayEntries(const ItemChangeSet &set, const Snapshot &released, std::span<const Entry> stored)
{
    const std::optional<DocumentKind> kind = set.documentKind();
    if (!kind)
        return mergeTableGray(set, released, stored);
    Result<DocumentMerge> merged = mergeDocumentGray(set, Document(*kind, released), stored);
    if (!merged)
        return failAt(printable(set.address.toString()), merged.error());
    return MergeResult{std::move(merged->entries), std::move(merged->conflicts), merged->merged.stored()};
}

void trimGray(std::vector<Entry> &gray, const ItemChangeSet &set, const Step &step)
{
    if (const std::optional<DocumentKind> kind = set.documentKind(); kind && !set.entries.empty()) {
        // A key that is released as it is already has no entry in the step.
        std::vector<Entry> released = step.entries;
        released.insert(released.end(), set.entries.begin(), set.entries.end());
        return trimDocumentGray(gray, released, Document(*kind, step.position.items));
    }
    std::unordered_set<std::string_view> released;
    for (const Entry &entry : set.entries) {
        if (!onlyMoves(entry))
            released.insert(entry.key());
    }
    std::erase_if(gray, [&](const Entry &entry) { return released.contains(entry.key()); });
}

} // namespace

Result<> checkGrayBase(const ItemChangeSet &set, const NamespaceInfo &info)
{
    if (!set.grayAction() || set.grayBase() == info.gray)
        return {};
    return fail(ErrorKind::Conflict,
                info.gray == 0 ? QObject::tr("The gray change of %1 has been released or abandoned since you read it")
                               : QObject::tr("%1 has a gray change that you have not read"),
                set.address.toString());
}

Result<> mergeGray(Ledger &ledger, const ItemChangeSet &set, Step &step, std::vector<Conflict> &conflicts)
{
    const Audience &audience = set.audience();
    LETO_TRY(head, ledger.head(step.info));
    LETO_TRY(current, loadGray(ledger, step.info));
    const Gray sent = std::move(current).value_or(Gray{});
    if (audience != sent.audience)
        LETO_CHECK(checkAudienceCanRead(ledger, step.info.address, audience));
    LETO_TRY(merged, mergeGrayEntries(set, head.items, sent.entries));
    std::ranges::move(merged.conflicts, std::back_inserter(conflicts));
    step.entries = std::move(merged.entries);
    step.position.items = std::move(merged.merged);
    if (step.info.gray == 0 || step.entries != sent.entries || audience != sent.audience) {
        step.gray = GrayAction::Send;
        step.grayAfter = Gray{.address = step.info.address, .audience = audience, .entries = step.entries};
    } else {
        step.entries.clear();
    }
    return {};
}

Result<> mergeRestOfGray(Ledger &ledger, const ItemChangeSet &set, Step &step)
{
    if (step.info.gray == 0)
        return {};
    // A namespace that was deleted in a store of format 8 still has its gray change.
    if (set.is<kind::EndGray>() || step.action == NamespaceAction::Delete || step.action == NamespaceAction::Restore)
        step.gray = GrayAction::End;
    if (!set.is<kind::TrimGray>())
        return {};
    LETO_TRY(gray, loadGray(ledger, step.info));
    if (!gray)
        return {};
    const std::size_t count = gray->entries.size();
    trimGray(gray->entries, set, step);
    if (gray->entries.size() == count)
        return {};
    step.gray = GrayAction::Trim;
    if (!gray->entries.empty())
        step.grayAfter = std::move(gray);
    return {};
}

Result<> writeGray(Call &call, Step &step, const Release &release)
{
    NamespaceInfo &info = step.info;
    Database &database = call.ledger.database();
    const QString change = fill(QStringLiteral("change %1"), release.changeId);
    if (info.gray != 0)
        LETO_CHECK(store::noteOverwritten(database, info.address));
    if (!step.grayAfter) {
        info.gray = 0;
        LETO_CHECK(store::deleteGray(database, info.id));
        return call.audit("end-gray", info.address.toString(), change);
    }
    Gray &gray = *step.grayAfter;
    if (step.gray == GrayAction::Send) {
        gray.title = release.title;
        gray.author = release.author;
        gray.time = call.now;
    }
    info.gray = info.revision;
    const EntryCounts counts = countEntries(gray.entries);
    ItemChangeSet set = editOf(info, gray.entries);
    set.kind = kind::SendGray{0, gray.audience};
    const Change plan{release.changeId, {}, gray.title, gray.author, release.origin, {std::move(set)}};
    LETO_CHECK(store::saveGray(database, info.id, {gray.time, writePlan(plan, JsonStyle::Compact)}));
    return call.audit("gray", info.address.toString(),
                      fill(QStringLiteral("+%1 ~%2 -%3 for %4; %5"), counts.creates, counts.updates, counts.deletes,
                           describeAudience(gray.audience), change));
}

} // namespace leto::service
