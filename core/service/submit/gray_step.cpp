#include "core/service/submit/gray_step.h"

#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "core/model/change/merge.h"
#include "core/service/served/grays.h"
#include "core/service/served/served_state.h"
#include "core/store/tables/secrecy_tables.h"
#include "core/store/tables/served_tables.h"
#include <unordered_set>

namespace leto::service {

namespace {

Result<> checkAudienceCanRead(Ledger &ledger, const Address &address, const Audience &audience)
{
    const auto canRead = [&](const AudienceRule &rule) { return rule.app.empty() || sameName(rule.app, address.app); };
    LETO_TRY(owner, ServedState(ledger).ownerOf(address.name));
    if (audience.empty() || std::ranges::any_of(audience, canRead) || sameName(owner, address.app))
        return {};
    return fail(ErrorKind::Invalid, QObject::tr("%1 is not public, so no client of %2 reads it"),
                address.toShortString(), inQuotes(audience.front().app));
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
    std::unordered_map<std::string_view, const Entry *> sentEntries;
    for (const Entry &entry : sent.entries)
        sentEntries.emplace(entry.key(), &entry);

    for (const Entry &entry : set.entries) {
        // What the chosen clients hold already stays, whatever has been released for that key since.
        if (const auto known = sentEntries.find(entry.key()); known != sentEntries.end() && *known->second == entry) {
            step.entries.push_back(entry);
            continue;
        }
        const ItemPtr theirs = head.items.find(entry.key());
        const std::optional<ItemPtr> wanted = mergeItem(set.address, entry, theirs);
        if (!wanted)
            conflicts.push_back({set.address, entry.key(), entry.base, theirs, entry.wanted});
        else if (sameItem(entry.base, entry.wanted) && !entry.after)
            // It holds the key against later releases, which an entry that changes nothing would not.
            step.entries.push_back({nullptr, entry.wanted});
        else if (sameItem(*wanted, theirs))
            step.entries.push_back(entry);
        else
            step.entries.push_back({theirs, *wanted, entry.after, entry.renamedFrom, entry.note});
    }
    head.items.apply(step.entries);
    step.position.items = std::move(head.items);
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
    std::unordered_set<std::string_view> released;
    for (const Entry &entry : set.entries) {
        if (!entry.after || !sameItem(entry.base, entry.wanted))
            released.insert(entry.key());
    }
    LETO_TRY(gray, loadGray(ledger, step.info));
    if (!gray || std::erase_if(gray->entries, [&](const Entry &entry) { return released.contains(entry.key()); }) == 0)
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
