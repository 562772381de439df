#include "core/store/tables/catalog_tables.h"

#include "core/model/revisions.h"
#include "core/store/log/codec.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

/// Marks belong to one app, not to a later one of the same name.
std::string appKey(std::string_view app, Revision appEpoch)
{
    return folded(app) + '@' + std::to_string(appEpoch);
}

NamespaceInfo readNamespaceRow(SqlRow &row)
{
    return {row.text(),
            {row.text(), row.text(), row.text(), row.text()},
            row.number(),
            row.count(),
            row.number(),
            row.flag(),
            row.number(),
            row.number(),
            {row.flag(), row.flag()}};
}

} // namespace

Result<Identity> loadIdentity(Database &database)
{
    LETO_TRY(identity, tables::Identity.selectOne(database, "", {}, [](SqlRow &row) {
        return Identity{row.text(), row.number(), row.number(), row.number(), row.number(), row.count(), row.count()};
    }));
    if (!identity)
        return failAsDamaged(QObject::tr("The store is damaged: it has lost its identity"));
    return std::move(*identity);
}

Result<> saveIdentity(Database &database, const Identity &identity)
{
    return tables::Identity.put(database,
                                {identity.id, identity.revision, identity.accessRevision, identity.generation,
                                 identity.purged, identity.namespaceCount, identity.guardCount});
}

Result<> saveWithCounts(Database &database, Identity identity)
{
    LETO_TRY(namespaces, database.selectNumber("SELECT count(*) FROM namespaces"));
    LETO_TRY(guards, countGuards(database));
    identity.namespaceCount = namespaces;
    identity.guardCount = guards;
    return saveIdentity(database, identity);
}

Result<> nameStore(Database &database, const std::string &id)
{
    return saveIdentity(database, {id});
}

Result<std::size_t> countGuards(Database &database)
{
    LETO_TRY(count,
             database.selectNumber(
                 "SELECT (SELECT count(*) FROM approval_rules) + (SELECT count(*) FROM rules) + (SELECT count(*) FROM "
                 "access_keys) + (SELECT count(*) FROM signed_apps) + (SELECT count(*) FROM public_namespaces)"));
    return static_cast<std::size_t>(count);
}

Result<> verifyGuardCount(Database &database, const Identity &identity)
{
    LETO_TRY(count, countGuards(database));
    if (count != identity.guardCount)
        return failAsDamaged(QObject::tr("The store is damaged: it should have %1 rows of approval rules, rules, "
                                         "access keys and public names, and has %2"),
                             identity.guardCount, count);
    return {};
}

Result<Identity> liftRevisions(Database &database, Identity identity, Time now)
{
    LETO_TRY(namespaces, loadNamespacesSince(database, INT64_MIN));
    // Deleted ones keep their order, which tells what was deleted last and what was deleted together.
    std::ranges::sort(namespaces, {},
                      [](const NamespaceInfo &info) { return info.deleted ? info.revision : INT64_MAX; });
    Revision revision = revisionAfterLoss(identity.revision, now);
    for (Revision previous = 0; NamespaceInfo & info : namespaces) {
        if (info.deleted && std::exchange(previous, info.revision) != info.revision)
            ++revision;
        info.revision = revision;
        LETO_CHECK(saveNamespace(database, info));
    }
    identity.purged = identity.purged < identity.generation ? identity.purged : revision;
    identity.revision = identity.accessRevision = identity.generation = revision;
    LETO_CHECK(saveIdentity(database, identity));
    return identity;
}

Result<std::vector<NamespaceInfo>> loadNamespacesSince(Database &database, Revision revision)
{
    return tables::Namespaces.select(database, "WHERE revision > ?", {revision}, readNamespaceRow);
}

Result<std::vector<NamespaceInfo>> loadSoundNamespaces(Database &database)
{
    return tables::Namespaces.select(database, "", {}, readNamespaceRow, Table::Reading::SkippingDamage);
}

Result<> saveNamespace(Database &database, const NamespaceInfo &info)
{
    const Address &address = info.address;
    return tables::Namespaces.put(database,
                                  {info.id, address.app, address.env, address.cluster, address.name, info.release,
                                   info.itemCount, info.revision, info.deleted, info.appEpoch, info.gray,
                                   info.form.isChosen, info.form.layersByKey});
}

Result<std::optional<Receipt>> loadReceipt(Database &database, const std::string &changeId)
{
    LETO_TRY(stored, tables::Changes.selectOne(database, "WHERE id = ?", {changeId}, [](SqlRow &row) {
        return std::tuple{Receipt{row.text(), row.text(), row.number(), true}, codec::decodeOutcomes(row.text()),
                          codec::decodeFindings(row.text())};
    }));
    if (!stored)
        return std::optional<Receipt>();
    auto &[receipt, outcomes, findings] = *stored;
    if (!outcomes || !findings)
        return failAsDamaged(QObject::tr("The store is damaged at the change %1"), changeId);
    receipt.outcomes = std::move(*outcomes);
    receipt.findings = std::move(*findings);
    return std::optional(std::move(receipt));
}

Result<> saveReceipt(Database &database, const Receipt &receipt)
{
    return tables::Changes.insert(database,
                                  {receipt.changeId, receipt.fingerprint, receipt.revision,
                                   codec::encodeOutcomes(receipt.outcomes), codec::encodeFindings(receipt.findings)});
}

Result<std::vector<Environment>> loadEnvironments(Database &database)
{
    return tables::Environments.select(database, "ORDER BY place", {}, [](SqlRow &row) {
        return Environment{row.text(), row.flag()};
    });
}

Result<> saveEnvironments(Database &database, std::span<const Environment> environments)
{
    LETO_CHECK(database.execute("DELETE FROM environments"));
    for (int place = 0; const Environment &environment : environments) {
        LETO_CHECK(tables::Environments.insert(database, {environment.name, environment.isProtected, place++}));
    }
    return {};
}

Result<std::vector<Mark>> loadMarks(Database &database, std::string_view app, Revision appEpoch)
{
    return tables::Marks.select(
        database, "WHERE app_key = ? ORDER BY namespace_key, item_key", {appKey(app, appEpoch)},
        [](SqlRow &row) { return Mark{row.text(), row.text(), row.text(), row.text(), row.text(), row.time()}; });
}

Result<> saveMark(Database &database, const Mark &mark, Revision appEpoch)
{
    LETO_CHECK(deleteMark(database, mark, appEpoch));
    return tables::Marks.insert(database,
                                {mark.app, mark.namespaceName, mark.key, mark.reason, mark.author, mark.time,
                                 appKey(mark.app, appEpoch), folded(mark.namespaceName)});
}

Result<> deleteMark(Database &database, const Mark &mark, Revision appEpoch)
{
    // PostgreSQL indexes only the start of the key.
    return database.execute("DELETE FROM marks WHERE app_key = ? AND namespace_key = ? AND item_key = ? AND "
                            "substr(item_key, 1, 1024) = substr(?, 1, 1024)",
                            {appKey(mark.app, appEpoch), folded(mark.namespaceName), mark.key, mark.key});
}

} // namespace leto::store
