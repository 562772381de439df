#include "core/service/gray_step.h"

#include "core/formats/plan.h"
#include "core/model/compose.h"
#include "core/model/merge.h"
#include "core/service/grays.h"
#include "core/store/sharing_tables.h"

namespace leto::service {

Result<> checkGrayBase(const ItemChangeSet &set, const NamespaceInfo &info)
{
    if (!set.grayAction() || set.grayBase() == info.gray)
        return {};
    return fail(ErrorKind::Conflict,
                info.gray == 0 ? QObject::tr("The gray change of %1 has been released or abandoned since you read it")
                               : QObject::tr("%1 has a gray change that you have not read"),
                set.address.toString());
}

Result<> planGray(Ledger &ledger, const ItemChangeSet &set, const Audience &audience, Step &step,
                  std::vector<Conflict> &conflicts)
{
    LETO_TRY(head, ledger.head(step.info));
    LETO_TRY(current, loadGray(ledger, step.info));
    const Gray sent = std::move(current).value_or(Gray{});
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
        else if (sameItem(*wanted, theirs))
            step.entries.push_back(entry);
        else
            step.entries.push_back({theirs, *wanted, entry.after, entry.renamedFrom, entry.note});
    }
    head.items.apply(step.entries);
    step.position.items = std::move(head.items);
    if (step.info.gray == 0 || step.entries != sent.entries || audience != sent.audience) {
        step.gray = GrayAction::Send;
        step.audience = audience;
    } else {
        step.entries.clear();
    }
    return {};
}

Result<> writeGray(Call &call, Step &step, const Release &release)
{
    NamespaceInfo &info = step.info;
    const QString change = fill(QStringLiteral("change %1"), release.changeId);
    if (step.gray == GrayAction::End) {
        info.gray = 0;
        LETO_CHECK(store::deleteGray(call.ledger.database(), info.id));
        return call.audit("end-gray", info.address.toString(), change);
    }
    info.gray = info.revision;
    const EntryCounts counts = countEntries(step.entries);
    ItemChangeSet set = editOf(info, step.entries);
    set.kind = kind::SendGray{0, step.audience};
    const Change plan{release.changeId, {}, release.title, release.author, release.origin, {std::move(set)}};
    LETO_CHECK(store::saveGray(call.ledger.database(), info.id, {call.now, writePlan(plan, JsonStyle::Compact)}));
    return call.audit("gray", info.address.toString(),
                      fill(QStringLiteral("+%1 ~%2 -%3 for %4; %5"), counts.creates, counts.updates, counts.deletes,
                           describeAudience(step.audience), change));
}

} // namespace leto::service
