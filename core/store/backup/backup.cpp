#include "core/store/backup/backup.h"

#include "core/formats/files.h"
#include "core/platform/file_system.h"
#include "core/store/backup/backup_file.h"
#include "core/store/engines.h"
#include "core/store/key_file.h"
#include "core/store/schema/schema.h"
#include "core/store/tables/credential_columns.h"
#include "core/store/tables/secret_tables.h"

#include <QDir>
#include <QFileInfo>
#include <QLockFile>

namespace leto::store {
namespace {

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
    // Not by loadPublicKey(), which reads the current schema.
    LETO_TRY(publicKey, source.selectOne("SELECT public_key FROM secret_key", {}, std::mem_fn(&SqlRow::text)));
    return SealingNeed{clear.count, publicKey.value_or("")};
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
        LETO_CHECK(version < FirstSchemaWithRowSums ? copy.execute("INSERT INTO secret_key VALUES (1, ?)", {spareKey})
                                                    : savePublicKey(copy, spareKey));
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

Result<BackupSummary> copyIntoBackup(Database &store, platform::TemporaryFile &file, const QString &storeName,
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

/// A copy gets its header last, so a file of the user's that happens to have such a name is not taken for one.
void removeUnfinishedCopies(const QFileInfo &target, bool lastWasKilled)
{
    const QString prefix = target.fileName() + "-new-";
    for (const QFileInfo &copy : target.dir().entryInfoList(QDir::Files | QDir::Hidden | QDir::NoSymLinks)) {
        QFile file(copy.filePath());
        if (!copy.fileName().startsWith(prefix)
            || copy.fileName().size() != prefix.size() + platform::TemporaryFile::RandomCharacters
            || !file.open(QIODevice::ReadOnly))
            continue;
        const QByteArray header = file.read(100);
        if (header.count('\0') == header.size() || (lastWasKilled && isBackupFile(copy.filePath())))
            file.remove();
    }
}

} // namespace

Result<BackupSummary> writeBackup(StoreOptions options, const QString &path)
{
    const QFileInfo target(resolveLinks(QFileInfo(path).absoluteFilePath()));
    if (!isYetToBeMade(target.filePath()) && !isBackupFile(target.filePath()))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists and is not a backup, so it is not replaced"), path);
    options.upgrade = false;
    const std::unique_ptr<Store> store = Store::make(options);
    LETO_TRY(exists, store->open());
    if (!exists)
        return fail(ErrorKind::NotFound, QObject::tr("There is no store at %1"), options.path);

    QLockFile lock(target.filePath() + "-writing");
    lock.setStaleLockTime(0);
    const bool lastWasKilled = QFileInfo::exists(lock.fileName());
    if (lock.tryLock(0))
        removeUnfinishedCopies(target, lastWasKilled);
    platform::TemporaryFile file(target.filePath() + "-new-");
    LETO_TRY(spareKey, spareKeyForBackup(*store));
    LETO_CHECK(store->beginRead());
    Result<BackupSummary> summary = copyIntoBackup(store->database(), file, options.path, path, spareKey);
    store->rollback();
    if (!summary)
        return summary;
    std::error_code error = platform::syncFile(file);
    if (!error)
        error = file.moveTo(target.absoluteFilePath());
    if (error)
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot write %1: %2"), path, platform::describe(error));
    platform::syncFolder(target.absolutePath());
    return summary;
}

} // namespace leto::store
