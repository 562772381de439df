#include "core/store/tables/secret_tables.h"

#include "core/model/change/digest.h"
#include "core/model/items/secret_text.h"
#include "core/store/damage.h"
#include "core/store/log/codec.h"
#include "core/store/log/log_bytes.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/served_tables.h"
#include "core/store/tables/tables.h"

#include <unordered_set>

namespace leto::store {
namespace {

/// The new bytes of a row, or nothing if it stays.
using Recoded = std::optional<std::string>;

Result<Recoded> recodeRelease(LoggedRelease logged, const ItemRewriter &rewrite)
{
    LETO_TRY(inItems, rewriteEntries(logged.entries, rewrite));
    LETO_TRY(inKeys, logged.keys ? rewriteEntries(logged.keys->entries, rewrite) : false);
    return inItems || inKeys ? Recoded(codec::encodeRelease(logged)) : std::nullopt;
}

Result<Recoded> recodeCheckpoint(const Checkpoint &checkpoint, const ItemRewriter &rewrite)
{
    Checkpoint result = checkpoint;
    bool changed = false;
    for (const Row &row : checkpoint.items) {
        LETO_TRY(item, rewrite(row.item));
        if (item != row.item) {
            result.items.put({std::move(item), row.stamp});
            changed = true;
        }
    }
    return changed ? Recoded(codec::encodeCheckpoint(result)) : std::nullopt;
}

bool holdsAnyClue(std::string_view bytes, std::span<const std::string> clues)
{
    // Past a few, searching costs more than decoding.
    constexpr std::size_t WorthSearching = 16;
    return clues.size() > WorthSearching
        || std::ranges::any_of(clues, [&](const std::string &clue) { return bytes.find(clue) != bytes.npos; });
}

} // namespace

Result<std::string> loadPublicKey(Database &database)
{
    LETO_TRY(key, tables::PublicKey.selectOne(database, "", {}, std::mem_fn(&SqlRow::text)));
    return std::move(key).value_or("");
}

Result<> savePublicKey(Database &database, const std::string &publicKey)
{
    return tables::PublicKey.put(database, {publicKey, 1});
}

Result<bool> rewriteEntries(std::span<Entry> entries, const ItemRewriter &rewrite)
{
    bool changed = false;
    for (Entry &entry : entries) {
        for (ItemPtr *side : {&entry.base, &entry.wanted}) {
            if (!*side)
                continue;
            LETO_TRY(item, rewrite(*side));
            changed = std::exchange(*side, item) != item || changed;
        }
    }
    return changed;
}

Result<RewrittenLog> rewriteLog(Database &database, const NamespaceInfo &info, std::span<const std::string> clues,
                                const ItemRewriter &rewrite, Pass pass)
{
    // Rows are "number, checksum, blob". Meeting one again after its update does no harm: it is left as it is.
    const auto recodeRow = [&](SqlRow &row, const Table &table, auto decode, auto recode) -> Result<bool> {
        const ReleaseNumber number = row.number();
        StoredBytes stored(row);
        LETO_CHECK(stored.gather(database, {table, info.id, number}));
        if (!holdsAnyClue(stored.bytes(), clues))
            return false;
        auto decoded = stored.decode(decode);
        if (!decoded)
            return damagedRelease(info.address, number);
        LETO_TRY(recoded, recode(std::move(*decoded), rewrite));
        if (recoded && pass == Pass::Write)
            LETO_CHECK(replaceLogBytes(database, {table, info.id, number}, *recoded));
        return recoded.has_value();
    };
    RewrittenLog result;
    const auto visitRelease = [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(changed, recodeRow(row, tables::Releases, codec::decodeRelease, recodeRelease));
        if (changed)
            result.changeIds.push_back(row.text());
        return true;
    };
    LETO_CHECK(database.visit(
        "SELECT number, checksum, entries, change_id FROM releases WHERE namespace_id = ? ORDER BY number", {info.id},
        visitRelease));
    // A checkpoint holds nothing that no release does.
    if (result.changeIds.empty())
        return result;
    const auto visitCheckpoint = [&](SqlRow &row) -> Result<bool> {
        LETO_CHECK(recodeRow(row, tables::Checkpoints, codec::decodeCheckpoint, recodeCheckpoint));
        return true;
    };
    LETO_CHECK(database.visit("SELECT number, checksum, items FROM checkpoints WHERE namespace_id = ? ORDER BY number",
                              {info.id}, visitCheckpoint));
    return result;
}

Result<bool> rewriteGray(Database &database, const NamespaceInfo &info, const PlanRewriter &rewrite, Pass pass)
{
    if (info.gray == 0)
        return false;
    LETO_TRY(stored, loadGray(database, info.id));
    if (!stored)
        return damagedGray(info.address);
    LETO_TRY(plan, rewrite(stored->plan));
    if (plan && pass == Pass::Write)
        LETO_CHECK(saveGray(database, info.id, {stored->time, plan->text}));
    return plan.has_value();
}

Result<bool> rewriteProposals(Database &database, const NamespaceInfo *target, const PlanRewriter &rewrite, Pass pass)
{
    std::vector<std::int64_t> ids;
    LETO_CHECK(database.visit("SELECT id, targets FROM proposals", {}, [&](SqlRow &row) -> Result<bool> {
        const std::int64_t id = row.number();
        const auto targets = target ? codec::decodeOutcomes(row.text()) : std::nullopt;
        if (!targets || std::ranges::find(*targets, target->address, &Outcome::address) != targets->end())
            ids.push_back(id);
        return true;
    }));
    bool changed = false;
    for (const std::int64_t id : ids) {
        LETO_TRY(text, loadProposedPlan(database, id));
        const auto plan = rewrite(text);
        if (!plan)
            return failAt(fill(QObject::tr("Proposal %1"), id), plan.error());
        if (*plan && pass == Pass::Write)
            LETO_CHECK(tables::Proposals.update(
                database, "WHERE id = ?", {id},
                {{"fingerprint", (*plan)->fingerprint}, {"checksum", digest((*plan)->text)}, {"plan", (*plan)->text}}));
        changed = changed || plan->has_value();
    }
    return changed;
}

Result<> withholdFingerprints(Database &database, const NamespaceInfo &info, std::span<const std::string> changeIds,
                              std::string_view spared)
{
    const std::unordered_set<std::string> named(changeIds.begin(), changeIds.end());
    std::vector<std::pair<std::string, std::vector<Outcome>>> found;
    // A proposal that was released under another id has a second receipt for the same release.
    std::unordered_set<ReleaseNumber> namedReleases;
    // The timeline still has a change whose receipt has been removed.
    LETO_CHECK(
        database.visit("SELECT id, outcomes FROM changes UNION ALL SELECT change_id, outcomes FROM activity WHERE "
                       "NOT EXISTS (SELECT 1 FROM changes WHERE changes.id = activity.change_id)",
                       {}, [&](SqlRow &row) -> Result<bool> {
                           std::string id = row.text();
                           auto outcomes = codec::decodeOutcomes(row.text()).value_or(std::vector<Outcome>());
                           const auto own = std::ranges::find(outcomes, info.id, &Outcome::namespaceId);
                           if (id == spared || (own == outcomes.end() && !named.contains(id)))
                               return true;
                           if (own != outcomes.end() && own->released && named.contains(id))
                               namedReleases.insert(own->release);
                           found.emplace_back(std::move(id), std::move(outcomes));
                           return true;
                       }));
    const auto mayCoverValues = [&](const Outcome &outcome) {
        return outcome.namespaceId == info.id
            && (outcome.released ? namedReleases.contains(outcome.release) : outcome.action == NamespaceAction::Edit);
    };
    std::erase_if(found, [&](const auto &change) {
        return !named.contains(change.first) && std::ranges::none_of(change.second, mayCoverValues);
    });
    for (const auto &[id, outcomes] : found) {
        LETO_CHECK(tables::Changes.update(database, "WHERE id = ?", {id}, {{"fingerprint", WithheldFingerprint}}));
        // Every release of a change records the same fingerprint.
        for (const Outcome &outcome : outcomes) {
            LETO_CHECK(tables::Releases.update(database, "WHERE namespace_id = ? AND number = ? AND change_id = ?",
                                               {outcome.namespaceId, outcome.release, id},
                                               {{"fingerprint", WithheldFingerprint}}));
        }
    }
    return {};
}

} // namespace leto::store
