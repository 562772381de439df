#include "core/store/tables/catalog_tables.h"

#include "core/store/log/codec.h"

namespace leto::store {
namespace {

/// Marks belong to one app, not to a later one of the same name.
std::string appKey(std::string_view app, Revision appEpoch)
{
    return folded(app) + '@' + std::to_string(appEpoch);
}

} // namespace

Result<Identity> loadIdentity(Database &database)
{
    LETO_TRY(identity, database.selectOne(IdentityQuery, {}, [](SqlRow &row) {
        return Identity{row.text(), row.number(), row.number(), row.number()};
    }));
    if (!identity)
        return fail(ErrorKind::Unavailable, QObject::tr("The store is damaged: it has lost its identity"));
    return std::move(*identity);
}

Result<> saveRevisions(Database &database, const Identity &identity)
{
    return database.execute("UPDATE store SET revision = ?, access_revision = ?, generation = ?",
                            {identity.revision, identity.accessRevision, identity.generation});
}

Result<std::vector<NamespaceInfo>> loadNamespacesSince(Database &database, Revision revision)
{
    return database.select("SELECT id, app, env, cluster, name, head, item_count, revision, deleted, app_epoch, gray, "
                           "is_chosen_document, layers_by_key FROM namespaces WHERE revision > ?",
                           {revision}, [](SqlRow &row) {
                               return NamespaceInfo{row.text(),
                                                    {row.text(), row.text(), row.text(), row.text()},
                                                    row.number(),
                                                    row.count(),
                                                    row.number(),
                                                    row.flag(),
                                                    row.number(),
                                                    row.number(),
                                                    {row.flag(), row.flag()}};
                           });
}

Result<> saveNamespace(Database &database, const NamespaceInfo &info)
{
    const Address &address = info.address;
    return database.execute(
        "INSERT INTO namespaces VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "app = excluded.app, env = excluded.env, cluster = excluded.cluster, head = excluded.head, "
        "item_count = excluded.item_count, revision = excluded.revision, deleted = excluded.deleted, "
        "app_epoch = excluded.app_epoch, gray = excluded.gray, layers_by_key = excluded.layers_by_key",
        {info.id, address.app, address.env, address.cluster, address.name, info.release, info.itemCount, info.revision,
         info.deleted, info.appEpoch, info.gray, info.form.isChosen, info.form.layersByKey});
}

Result<std::optional<Receipt>> loadReceipt(Database &database, const std::string &changeId)
{
    LETO_TRY(stored,
             database.selectOne("SELECT fingerprint, revision, outcomes, findings FROM changes WHERE id = ?",
                                {changeId}, [&](SqlRow &row) {
                                    return std::tuple{Receipt{changeId, row.text(), row.number(), true},
                                                      codec::decodeOutcomes(row.text()),
                                                      codec::decodeFindings(row.text())};
                                }));
    if (!stored)
        return std::optional<Receipt>();
    auto &[receipt, outcomes, findings] = *stored;
    if (!outcomes || !findings)
        return fail(ErrorKind::Unavailable, QObject::tr("The store is damaged at the change %1"), changeId);
    receipt.outcomes = std::move(*outcomes);
    receipt.findings = std::move(*findings);
    return std::optional(std::move(receipt));
}

Result<> saveReceipt(Database &database, const Receipt &receipt)
{
    return database.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
                            {receipt.changeId, receipt.fingerprint, receipt.revision,
                             codec::encodeOutcomes(receipt.outcomes), codec::encodeFindings(receipt.findings)});
}

Result<std::vector<Environment>> loadEnvironments(Database &database)
{
    return database.select("SELECT name, protected FROM environments ORDER BY place", {}, [](SqlRow &row) {
        return Environment{row.text(), row.flag()};
    });
}

Result<> saveEnvironments(Database &database, std::span<const Environment> environments)
{
    LETO_CHECK(database.execute("DELETE FROM environments"));
    for (int place = 0; const Environment &environment : environments) {
        LETO_CHECK(database.execute("INSERT INTO environments VALUES (?, ?, ?)",
                                    {place++, environment.name, environment.isProtected}));
    }
    return {};
}

Result<std::vector<Mark>> loadMarks(Database &database, std::string_view app, Revision appEpoch)
{
    return database.select("SELECT app, namespace, item_key, reason, author, time FROM marks WHERE app_key = ? "
                           "ORDER BY namespace_key, item_key",
                           {appKey(app, appEpoch)}, [](SqlRow &row) {
                               return Mark{row.text(), row.text(), row.text(), row.text(), row.text(), row.time()};
                           });
}

Result<> saveMark(Database &database, const Mark &mark, Revision appEpoch)
{
    LETO_CHECK(deleteMark(database, mark, appEpoch));
    return database.execute("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                            {appKey(mark.app, appEpoch), folded(mark.namespaceName), mark.key, mark.app,
                             mark.namespaceName, mark.reason, mark.author, mark.time});
}

Result<> deleteMark(Database &database, const Mark &mark, Revision appEpoch)
{
    // PostgreSQL indexes only the start of the key.
    return database.execute("DELETE FROM marks WHERE app_key = ? AND namespace_key = ? AND item_key = ? AND "
                            "substr(item_key, 1, 1024) = substr(?, 1, 1024)",
                            {appKey(mark.app, appEpoch), folded(mark.namespaceName), mark.key, mark.key});
}

} // namespace leto::store
