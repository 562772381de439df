#include "core/service/secrets/secret_history.h"

#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/service/secrets/document_past.h"
#include "core/service/secrets/former_values.h"
#include "core/service/secrets/secrets.h"
#include "core/store/tables/open_tables.h"
#include "core/store/tables/secrecy_tables.h"

#include <unordered_set>

namespace leto::service {
namespace {

/// Returns whether it changed the set.
using SetRewriter = std::function<Result<bool>(ItemChangeSet &)>;

/// With a namespace, only the sets that are for it.
store::PlanRewriter forSets(SetRewriter rewrite, const NamespaceInfo *only = nullptr)
{
    return [rewrite = std::move(rewrite), only](std::string_view text) -> Result<std::optional<store::RewrittenPlan>> {
        LETO_TRY(change, readPlan(text));
        bool changed = false;
        for (ItemChangeSet &set : change.sets) {
            if (only && (set.namespaceId.empty() ? set.address != only->address : set.namespaceId != only->id))
                continue;
            LETO_TRY(any, rewrite(set));
            changed = changed || any;
        }
        if (!changed)
            return std::optional<store::RewrittenPlan>();
        return std::optional(store::RewrittenPlan{writePlan(change, JsonStyle::Compact), fingerprint(change)});
    };
}

SetRewriter forItems(const store::ItemRewriter &rewrite)
{
    return [rewrite](ItemChangeSet &set) { return store::rewriteEntries(set.entries, rewrite); };
}

/// What scripts have edited through the Open API and not yet released.
Result<bool> rewriteScriptEdits(Database &database, const NamespaceInfo &info, const SetRewriter &rewrite,
                                store::Pass pass)
{
    bool changed = false;
    LETO_CHECK(store::rewriteOpenEdits(database, info.id, [&](std::vector<Entry> &entries) -> Result<bool> {
        ItemChangeSet set = editOf(info, std::move(entries));
        LETO_TRY(any, rewrite(set));
        entries = std::move(set.entries);
        changed = changed || any;
        return any && pass == store::Pass::Write;
    }));
    return changed;
}

/// The gray change, proposals and scripts' edits. Returns whether any changed.
Result<bool> sealUnreleased(Database &database, const NamespaceInfo &info, const SetRewriter &seal)
{
    LETO_TRY(inGray, store::rewriteGray(database, info, forSets(seal), store::Pass::Write));
    LETO_TRY(inProposals, store::rewriteProposals(database, &info, forSets(seal, &info), store::Pass::Write));
    LETO_TRY(inEdits, rewriteScriptEdits(database, info, seal, store::Pass::Write));
    return inGray || inProposals || inEdits;
}

/// Where plain values were found.
struct SealedPast {
    /// Of releases.
    std::vector<std::string> changeIds;
    bool inUnreleased = false;
};

Result<SealedPast> sealTablePast(Ledger &ledger, const KeyRing &ring, const NamespaceInfo &info,
                                 std::span<const std::string> keys, const std::string &salt)
{
    const std::unordered_set<std::string_view> wanted(keys.begin(), keys.end());
    FormerValues former;
    const auto sealed = [&](const Item &item) {
        return withSealedValue(item,
                               ring.conceal(SealKind::Stored, *item.value.plain(), info.id, salt + '/' + item.key));
    };
    const store::ItemRewriter seal = [&](const ItemPtr &item) -> Result<ItemPtr> {
        return !item->isSecret() && (wanted.contains(item->key) || former.holds(*item)) ? sealed(*item) : item;
    };
    // A rename that has not been released holds the value under its new name.
    const SetRewriter sealWithRenames = [&](ItemChangeSet &set) -> Result<bool> {
        LETO_TRY(changed, store::rewriteEntries(set.entries, seal));
        for (Entry &entry : set.entries) {
            if (!entry.base && !entry.wanted->isSecret() && wanted.contains(entry.renamedFrom)) {
                entry.wanted = sealed(*entry.wanted);
                changed = true;
            }
        }
        return changed;
    };
    Database &database = ledger.database();
    LETO_TRY(log, store::rewriteLog(database, info, keys, seal, store::Pass::Write));
    if (!log.changeIds.empty())
        LETO_CHECK(former.find(ledger, info, keys));
    if (const std::vector<std::string> names = former.names(); !names.empty()) {
        LETO_TRY(earlier, store::rewriteLog(database, info, names, seal, store::Pass::Write));
        log.changeIds.insert(log.changeIds.end(), earlier.changeIds.begin(), earlier.changeIds.end());
    }
    LETO_TRY(inUnreleased, sealUnreleased(database, info, sealWithRenames));
    return SealedPast{std::move(log.changeIds), inUnreleased};
}

Result<SealedPast> sealDocumentPast(Ledger &ledger, const KeyRing &ring, const NamespaceInfo &info,
                                    std::span<const std::string> keys, const std::string &salt,
                                    const PlainElements *plain)
{
    Database &database = ledger.database();
    LETO_TRY(head, ledger.head(info));
    LETO_TRY(past, DocumentPast::read(database, ring, info, {*info.documentKind(), head.items}, keys, salt, plain));
    LETO_TRY(inUnreleased, sealUnreleased(database, info, [&](ItemChangeSet &set) { return past.seal(set); }));
    LETO_TRY(changeIds, past.sealLog());
    return SealedPast{std::move(changeIds), inUnreleased};
}

Result<bool> sealPast(Ledger &ledger, const NamespaceInfo &info, std::span<const std::string> keys,
                      std::string_view changeId, const std::string &salt, const PlainElements *plain)
{
    LETO_TRY(ring, keyRingOf(ledger));
    LETO_TRY(past,
             info.documentKind() ? sealDocumentPast(ledger, *ring, info, keys, salt, plain)
                                 : sealTablePast(ledger, *ring, info, keys, salt));
    LETO_TRY(inFiles, store::takeOverwritten(ledger.database(), info.address));
    const bool hadPlain = !past.changeIds.empty() || past.inUnreleased || inFiles;
    if (hadPlain)
        LETO_CHECK(store::withholdFingerprints(ledger.database(), info, past.changeIds, changeId));
    return hadPlain;
}

enum class Holder { Release, Proposal };

Result<ItemPtr> resealed(const KeyRing &ring, const ItemPtr &item, Holder holder)
{
    if (!item->isSecret())
        return item;
    const Result<box::Content> content = ring.openValue(item->value);
    // A proposal is what its author sent. One that cannot be opened could not be released either.
    if (!content && holder == Holder::Proposal)
        return item;
    if (!content)
        return failAt(fill(QObject::tr("Key %1"), inQuotes(item->key)), content.error());
    const SealKind kind = item->value.sealedParts().value_or(SealedParts()).kind;
    const bool keepsIdentity = kind == SealKind::Stored && !ring.hasTag(item->value, content->value);
    LETO_TRY(text,
             keepsIdentity
                 ? ring.storeAgain(item->value)
                 : ring.conceal(kind, content->value, content->owner, item->value.withUnmarking(false).encoded()));
    const ItemPtr result = withSealedValue(*item, std::move(text));
    return item->value.isUnmarking() ? unmarked(*result) : result;
}

} // namespace

Result<bool> sealEarlierValues(Ledger &ledger, const NamespaceInfo &info, std::span<const std::string> keys,
                               std::string_view changeId, const std::string &salt)
{
    return sealPast(ledger, info, keys, changeId, salt, nullptr);
}

Result<bool> sealAllValues(Ledger &ledger, const NamespaceInfo &info, std::span<const std::string> keys,
                           const PlainElements &plain, const std::string &salt)
{
    return sealPast(ledger, info, keys, {}, salt, &plain);
}

Result<std::size_t> resealHistory(Call &call, const KeyRing &ring, store::Pass pass)
{
    Database &database = call.ledger.database();
    const store::ItemRewriter reseal = [&](const ItemPtr &item) { return resealed(ring, item, Holder::Release); };
    const store::ItemRewriter resealSent = [&](const ItemPtr &item) { return resealed(ring, item, Holder::Proposal); };
    const std::array clues{std::string(SealedParts::Prefix)};
    std::vector<NamespaceInfo> changed;
    for (const NamespaceInfo *stored : call.ledger.withinOrDeleted({})) {
        const NamespaceInfo &info = *stored;
        const auto log = store::rewriteLog(database, info, clues, reseal, pass);
        if (!log)
            return failAt(printable(info.address.toString()), log.error());
        LETO_TRY(inGray, store::rewriteGray(database, info, forSets(forItems(reseal)), pass));
        LETO_CHECK(rewriteScriptEdits(database, info, forItems(resealSent), pass));
        if (!log->changeIds.empty() || inGray)
            changed.push_back(info);
    }
    LETO_CHECK(store::rewriteProposals(database, nullptr, forSets(forItems(resealSent)), pass));
    if (pass == store::Pass::Rehearse)
        return changed.size();
    // The new revision has clients read them again. A deleted one keeps its own, which tells what was deleted last.
    const Revision revision = call.ledger.takeRevision(call.now);
    for (NamespaceInfo &info : changed) {
        info.revision = info.deleted ? info.revision : revision;
        LETO_CHECK(call.ledger.save(info));
    }
    return changed.size();
}

} // namespace leto::service
