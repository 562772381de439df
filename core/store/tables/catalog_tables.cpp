#include "core/store/tables/catalog_tables.h"

#include "core/model/revisions.h"
#include "core/store/log/codec.h"
#include "core/store/tables/tables.h"

#include <unordered_set>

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

/// Those whose address starts with the names, and that meet the rest of the clause.
Result<std::vector<NamespaceInfo>> loadUnder(Database &database, std::span<const std::string_view> names,
                                             std::string_view rest)
{
    constexpr std::array Columns{"app", "env", "cluster", "name"};
    std::string clause;
    std::vector<SqlValue> values;
    for (const std::string_view name : names) {
        clause.append(values.empty() ? "WHERE lower(" : " AND lower(").append(Columns.at(values.size())) +=
            ") = lower(?)";
        values.emplace_back(name);
    }
    return tables::Namespaces.select(database, clause.append(rest), values, readNamespaceRow);
}

Result<> compareNamespaceCount(std::size_t expected, std::size_t found)
{
    if (found != expected)
        return failAsDamaged(QObject::tr("The store is damaged: it should have %1 namespaces, and has %2"), expected,
                             found);
    return {};
}

} // namespace

Result<Identity> loadIdentity(Database &database)
{
    LETO_TRY(identity, tables::Identity.selectOne(database, "", {}, [](SqlRow &row) {
        return Identity{row.text(),  row.number(), row.number(), row.number(), row.number(),
                        row.count(), row.count(),  row.number(), row.number()};
    }));
    if (!identity)
        return failAsDamaged(QObject::tr("The store is damaged: it has lost its identity"));
    return std::move(*identity);
}

Result<> saveIdentity(Database &database, const Identity &identity)
{
    return tables::Identity.put(database,
                                {identity.id, identity.revision, identity.accessRevision, identity.generation,
                                 identity.purged, identity.namespaceCount, identity.guardCount,
                                 identity.settingsRevision, identity.accountRevision});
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
                 "access_keys) + (SELECT count(*) FROM signed_apps) + (SELECT count(*) FROM public_namespaces) + "
                 "(SELECT count(*) FROM freezes)"));
    return static_cast<std::size_t>(count);
}

Result<> verifyGuardCount(Database &database, const Identity &identity)
{
    LETO_TRY(count, countGuards(database));
    if (count != identity.guardCount)
        return failAsDamaged(
            QObject::tr("The store is damaged: it should have %1 rows of approval rules, freezes, rules, "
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
    identity.revision = identity.accessRevision = identity.settingsRevision = identity.generation = revision;
    LETO_CHECK(saveIdentity(database, identity));
    return identity;
}

Result<std::vector<NamespaceInfo>> loadNamespacesSince(Database &database, Revision revision)
{
    // The index would make reading all of them slower.
    if (revision <= 0)
        return tables::Namespaces.select(database, "", {}, readNamespaceRow);
    return tables::Namespaces.select(database, "WHERE revision > ? ORDER BY revision", {revision}, readNamespaceRow);
}

Result<std::vector<NamespaceInfo>> loadAllNamespaces(Database &database, std::size_t count)
{
    std::vector<NamespaceInfo> all;
    all.reserve(count);
    LETO_CHECK(tables::Namespaces.visit(database, "", {}, [&all](SqlRow &row) {
        all.push_back(readNamespaceRow(row));
        return true;
    }));
    // A damaged page can give one row twice, in place of another.
    std::unordered_set<std::string_view> ids(all.size());
    for (const NamespaceInfo &info : all)
        ids.insert(info.id);
    LETO_CHECK(compareNamespaceCount(count, ids.size()));
    return all;
}

Result<std::vector<NamespaceInfo>> loadSoundNamespaces(Database &database)
{
    return tables::Namespaces.select(database, "", {}, readNamespaceRow, Table::Reading::SkippingDamage);
}

Result<std::optional<NamespaceInfo>> loadNamespace(Database &database, const std::string &id)
{
    return tables::Namespaces.selectOne(database, "WHERE id = ?", {id}, readNamespaceRow);
}

Result<std::optional<NamespaceInfo>> loadFirstUnder(Database &database, std::span<const std::string_view> names)
{
    // The order makes PostgreSQL take the index, also when it expects to meet one soon without.
    LETO_TRY(found,
             loadUnder(database, names,
                       " AND deleted = 0 ORDER BY lower(app), lower(env), lower(cluster), lower(name) LIMIT 1"));
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

bool isIndexed(const Scope &scope)
{
    return scope.app() || (scope.parts.size() == 4 && scope.parts[3] != "*");
}

Result<std::vector<NamespaceInfo>> loadNamespacesAround(Database &database, const Scope &scope)
{
    const std::vector<std::string> &parts = scope.parts;
    if (!isIndexed(scope))
        return loadNamespacesSince(database, 0);
    if (scope.app())
        return loadUnder(database, std::vector<std::string_view>(parts.begin(), std::ranges::find(parts, "*")), {});
    if (parts[1] == "*")
        return tables::Namespaces.select(database, "WHERE lower(name) = lower(?)", {parts[3]}, readNamespaceRow);
    return tables::Namespaces.select(database, "WHERE lower(name) = lower(?) AND lower(env) = lower(?)",
                                     {parts[3], parts[1]}, readNamespaceRow);
}

Result<std::vector<NamespaceInfo>> loadOneOfEachEnvironment(Database &database)
{
    for (std::vector<NamespaceInfo> members;;) {
        LETO_TRY(next,
                 tables::Namespaces.selectOne(
                     database, "WHERE lower(env) > lower(?) AND deleted = 0 ORDER BY lower(env) LIMIT 1",
                     {members.empty() ? std::string() : members.back().address.env}, readNamespaceRow));
        if (!next)
            return members;
        members.push_back(std::move(*next));
    }
}

Result<Revision> loadNewestRevision(Database &database)
{
    return database.selectNumber("SELECT max(revision) FROM namespaces");
}

Result<> verifyNamespaceCount(Database &database, const Identity &identity)
{
    LETO_TRY(count, database.selectNumber("SELECT count(*) FROM namespaces"));
    return compareNamespaceCount(identity.namespaceCount, static_cast<std::size_t>(count));
}

Result<> saveNamespace(Database &database, const NamespaceInfo &info, const NamespaceInfo *old)
{
    const Address &address = info.address;
    const bool isInPlace = old && old->address.toString() == address.toString();
    return (isInPlace ? tables::NamespacesInPlace : tables::Namespaces)
        .put(database,
             {info.id, address.app, address.env, address.cluster, address.name, info.release, info.itemCount,
              info.revision, info.deleted, info.appEpoch, info.gray, info.form.isChosen, info.form.layersByKey});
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

Result<std::vector<std::string>> loadMarkedApps(Database &database)
{
    return database.select("SELECT DISTINCT app FROM marks ORDER BY 1", {}, std::mem_fn(&SqlRow::text));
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
