#include "core/store/backup/backup.h"

#include "core/platform/file_system.h"
#include "core/store/engines.h"
#include "core/store/key_file.h"
#include "core/store/purge.h"
#include "core/store/schema/schema.h"
#include "core/store/tables/audit_table.h"
#include "core/store/tables/catalog_tables.h"
#include "core/store/tables/credential_columns.h"
#include "core/store/tables/secret_tables.h"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryFile>

#include <filesystem>
#include <future>

namespace leto::store {
namespace {

/// A backup that is open for reading.
struct BackupSource {
    /// Holds the upgraded copy of an older backup.
    std::unique_ptr<QTemporaryFile> upgraded{};
    std::unique_ptr<Database> database{};
};

/// What the source of a copy needs for its credentials to be sealed on the way.
struct SealingNeed {
    std::int64_t clearCredentials = 0;
    /// Empty if it has none, or no need.
    std::string publicKey{};

    bool lacksKey() const { return clearCredentials > 0 && publicKey.empty(); }
};

Result<SealingNeed> sealingNeedOf(Database &source, int version)
{
    if (version < FirstSchemaWithCredentials)
        return SealingNeed{};
    LETO_TRY(clear, ClearCredentials::load(source));
    LETO_TRY(publicKey, clear.count == 0 ? Result<std::string>("") : loadPublicKey(source));
    return SealingNeed{clear.count, std::move(publicKey)};
}

/// Under the store's lock. Empty if no key file can be had.
std::string publicKeyFromFile(const StoreOptions &options)
{
    const Result<KeyRing> ring = openOrMakeKeyFile(options);
    return ring ? ring->publicKey() : std::string();
}

/// Copies every table. `spareKey` becomes the copy's key if it needs one and the source has none.
Result<TableSummaries> copySealed(Database &source, int version, Database &copy, const std::string &spareKey)
{
    LETO_TRY(tables, tablesOfVersion(version));
    LETO_TRY(need, sealingNeedOf(source, version));
    const bool takesSpare = need.lacksKey() && !spareKey.empty();
    if (const std::string &key = takesSpare ? spareKey : need.publicKey; !key.empty())
        sealCredentialsWhenCopied(tables, key);
    LETO_TRY(summaries, copyTables(tables, source, &copy));
    if (takesSpare) {
        LETO_CHECK(savePublicKey(copy, spareKey));
        std::erase_if(tables, [](const TableShape &table) { return table.name != "secret_key"; });
        LETO_TRY(changed, copyTables(tables, copy, nullptr));
        changed.merge(summaries);
        return std::move(changed);
    }
    return std::move(summaries);
}

Result<BackupSummary> summariseCopy(Database &copy, int version, TableSummaries &tables)
{
    LETO_TRY(need, sealingNeedOf(copy, version));
    LETO_TRY(summary, copy.selectOne("SELECT id, revision FROM store", {}, [&](SqlRow &row) {
        return BackupSummary{row.text(), row.number(), tables["namespaces"].rows, tables["releases"].rows,
                             need.clearCredentials};
    }));
    return summary.value_or(BackupSummary{});
}

/// The key for the backup of a store that has clear credentials and no key, or empty. The store takes the same one from
/// the file when it is upgraded.
Result<std::string> spareKeyForBackup(Store &store)
{
    LETO_CHECK(store.beginRead());
    const Result<int> version = readSchemaVersion(store.database(), store.options().path);
    const Result<SealingNeed> need = version ? sealingNeedOf(store.database(), *version) : Failure(version.error());
    store.rollback();
    LETO_CHECK(need);
    if (!need->lacksKey() || !checkKeyFileCanBeHad(store.options()))
        return std::string();
    LETO_CHECK(store.beginWrite(Housekeeping, {}));
    std::string key = publicKeyFromFile(store.options());
    store.rollback();
    return key;
}

/// An open transaction on empty tables of that version. Nobody else sees the file yet, so it needs no journal.
Result<std::unique_ptr<Database>> beginScratchStore(QTemporaryFile &file, const QString &label, int version)
{
    if (!file.open())
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot write %1: %2"), label, file.errorString());
    LETO_TRY(database, Database::openSqlite(file.fileName(), label));
    LETO_CHECK(database->execute("PRAGMA journal_mode = OFF"));
    LETO_CHECK(database->execute("PRAGMA synchronous = OFF"));
    LETO_CHECK(database->beginWrite());
    LETO_CHECK(migrateSchema(*database, 0, version));
    return std::move(database);
}

Result<BackupSummary> copyIntoBackup(Database &store, QTemporaryFile &file, const QString &storeName,
                                     const QString &path, const std::string &spareKey)
{
    LETO_TRY(version, readSchemaVersion(store, storeName));
    LETO_TRY(backup, beginScratchStore(file, path, version));
    LETO_TRY(summaries, copySealed(store, version, *backup, spareKey));
    LETO_CHECK(backup->execute("PRAGMA application_id = " + std::to_string(BackupApplicationId)));
    LETO_CHECK(backup->execute("CREATE TABLE manifest (name BLOB PRIMARY KEY, row_count BIGINT, checksum BIGINT)"));
    for (const auto &[name, summary] : summaries)
        LETO_CHECK(backup->execute("INSERT INTO manifest VALUES (?, ?, ?)", {name, summary.rows, summary.checksum}));
    LETO_CHECK(backup->commit());
    return summariseCopy(*backup, version, summaries);
}

/// By its header alone: opening another's database could change its files.
bool isBackupFile(const QString &path)
{
    constexpr qsizetype ApplicationIdOffset = 68;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return false;
    const QByteArray header = file.read(ApplicationIdOffset + 4);
    return header.startsWith("SQLite format 3")
        && header.mid(ApplicationIdOffset).toHex().toLongLong(nullptr, 16) == BackupApplicationId;
}

Result<> verifyBackup(Database &backup, std::span<const TableShape> tables, const QString &path)
{
    LETO_TRY(found, copyTables(tables, backup, nullptr));
    for (const auto &[name, summary] : found) {
        LETO_TRY(recorded,
                 backup.selectOne("SELECT row_count, checksum FROM manifest WHERE name = ?", {name}, [](SqlRow &row) {
                     return TableSummary{row.number(), static_cast<std::uint64_t>(row.number())};
                 }));
        if (recorded != summary)
            return fail(ErrorKind::Invalid, QObject::tr("The backup %1 is damaged in its table %2"), path, name);
    }
    return {};
}

/// Verifies all of it, and gives it the current schema without changing its file.
Result<BackupSource> openBackup(const QString &path)
{
    if (QFile file(path); !file.open(QIODevice::ReadOnly))
        return fail(ErrorKind::Invalid, QObject::tr("Cannot read %1: %2"), path, file.errorString());
    if (!isBackupFile(path))
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a backup that letoctl has made"), path);
    LETO_TRY(backup, Database::openSqlite(QFileInfo(path).absoluteFilePath(), path));
    LETO_CHECK(backup->beginRead());
    LETO_TRY(version, readSchemaVersion(*backup, path, BackupApplicationId));
    LETO_TRY(tables, tablesOfVersion(version));
    LETO_CHECK(verifyBackup(*backup, tables, path));
    if (version == currentSchemaVersion())
        return BackupSource{.database = std::move(backup)};
    auto file = std::make_unique<QTemporaryFile>();
    LETO_TRY(upgraded, beginScratchStore(*file, QDir::tempPath(), version));
    LETO_CHECK(copyTables(tables, *backup, upgraded.get()));
    LETO_CHECK(migrateSchema(*upgraded, version));
    return BackupSource{std::move(file), std::move(upgraded)};
}

Result<> requireNoData(Database &database, std::span<const TableShape> tables, const QString &storeName)
{
    for (const TableShape &table : tables) {
        LETO_TRY(hasRows, database.selectNumber("SELECT 1 FROM " + table.name + " LIMIT 1"));
        if (hasRows != 0 && table.name != "store")
            return fail(ErrorKind::Conflict, QObject::tr("The store %1 has data, which a restore would replace"),
                        storeName);
    }
    return {};
}

/// Gives every namespace a revision from `first` on, and returns the highest. Deleted ones keep their order, which
/// tells what was deleted last and what was deleted together.
Result<Revision> liftRevisions(Database &database, Revision first)
{
    LETO_TRY(deletions,
             database.select("SELECT id, revision FROM namespaces WHERE deleted <> 0 ORDER BY revision", {},
                             [](SqlRow &row) {
                                 return std::pair{row.text(), row.number()};
                             }));
    Revision revision = first;
    for (std::size_t i = 0; i < deletions.size(); ++i) {
        revision += i > 0 && deletions[i].second != deletions[i - 1].second ? 1 : 0;
        LETO_CHECK(database.execute("UPDATE namespaces SET revision = ? WHERE id = ?", {revision, deletions[i].first}));
    }
    LETO_CHECK(database.execute("UPDATE namespaces SET revision = ? WHERE deleted = 0", {revision}));
    return revision;
}

/// Every namespace gets a revision beyond those of both stores, so that every client takes it for news.
Result<BackupSummary> replaceContents(Store &store, Database &backup, const std::string &user, bool replace)
{
    Database &database = store.database();
    LETO_TRY(tables, tablesOfVersion(currentSchemaVersion()));
    if (!replace)
        LETO_CHECK(requireNoData(database, tables, store.options().path));
    LETO_TRY(replaced, database.selectNumber("SELECT max(revision) FROM store"));
    LETO_TRY(need, sealingNeedOf(backup, currentSchemaVersion()));
    const std::string spareKey = need.lacksKey() ? publicKeyFromFile(store.options()) : std::string();
    LETO_TRY(summaries, copySealed(backup, currentSchemaVersion(), database, spareKey));
    LETO_TRY(summary, summariseCopy(database, currentSchemaVersion(), summaries));
    LETO_TRY(publicKey, loadPublicKey(database));
    if (!publicKey.empty()) {
        if (const Result<KeyRing> ring = openKeyFile(store.options(), publicKey); !ring)
            summary.keyFault = ring.error().message;
    }
    const Time now = currentTime();
    const Revision saved = summary.revision;
    LETO_TRY(revision,
             liftRevisions(database, std::max<Revision>({replaced + 1, saved + 1, now.time_since_epoch().count()})));
    LETO_CHECK(saveRevisions(database, {summary.storeId, revision, revision, revision}));
    // What is replaced may be secret in the backup, or have been waiting for a purge already.
    LETO_CHECK(database.execute("UPDATE store SET purged = ?", {replaced == 0 ? revision : 0}));
    LETO_CHECK(
        appendAudit(database, {0, now, user, "local", "restore-backup", "", "revision " + std::to_string(saved)}));
    summary.revision = revision;
    return std::move(summary);
}

} // namespace

Result<BackupSummary> writeBackup(StoreOptions options, const QString &path)
{
    const QFileInfo target(resolveLinks(QFileInfo(path).absoluteFilePath()));
    if (target.exists() && !(target.isFile() && target.size() == 0) && !isBackupFile(target.filePath()))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists and is not a backup, so it is not replaced"), path);
    options.upgrade = false;
    const std::unique_ptr<Store> store = Store::make(options);
    LETO_TRY(exists, store->open());
    if (!exists)
        return fail(ErrorKind::NotFound, QObject::tr("There is no store at %1"), options.path);

    // QTemporaryFile is readable by its owner only.
    QTemporaryFile file(target.filePath() + "-new-XXXXXX");
    LETO_TRY(spareKey, spareKeyForBackup(*store));
    LETO_CHECK(store->beginRead());
    Result<BackupSummary> summary = copyIntoBackup(store->database(), file, options.path, path, spareKey);
    store->rollback();
    if (!summary)
        return summary;
    std::error_code error = platform::syncFile(file);
    if (!error)
        std::filesystem::rename(QFileInfo(file.fileName()).filesystemAbsoluteFilePath(),
                                target.filesystemAbsoluteFilePath(), error);
    if (error)
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot write %1: %2"), path, error.message());
    platform::syncFolder(target.absolutePath());
    return summary;
}

Result<BackupSummary> restoreBackup(StoreOptions options, const QString &path, const std::string &user, bool replace)
{
    LETO_TRY(backup, openBackup(path));
    const std::unique_ptr<Peers> peers = Peers::make(options, false, [] {});
    peers->start();
    const std::unique_ptr<Store> store = Store::make(options);
    LETO_TRY(exists, store->open());
    if (!exists)
        LETO_CHECK(store->create(user));
    LETO_CHECK(store->beginWrite(user, {}));
    Result<BackupSummary> summary = replaceContents(*store, *backup.database, user, replace);
    if (!summary) {
        store->rollback();
        return summary;
    }
    LETO_CHECK(store->commit(summary->revision));
    peers->published(summary->revision);
    const auto served = std::make_shared<std::promise<void>>();
    peers->afterAll(summary->revision, [served] { served->set_value(); });
    served->get_future().wait();
    if (const Result<> purged = purgeIfDue(*store); !purged)
        summary->purgeFault = purged.error().message;
    return summary;
}

} // namespace leto::store
