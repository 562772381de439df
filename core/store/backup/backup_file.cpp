#include "core/store/backup/backup_file.h"

#include "core/store/backup/table_copy.h"
#include "core/store/schema/schema.h"

#include <QDir>
#include <QFileInfo>

namespace leto::store {
namespace {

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

} // namespace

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

Result<std::unique_ptr<Database>> beginScratchStore(platform::TemporaryFile &file, const QString &label, int version)
{
    if (!file.create())
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot write %1: %2"), label, file.errorString());
    LETO_TRY(database, Database::openSqlite(file.fileName(), label));
    LETO_CHECK(database->execute("PRAGMA journal_mode = OFF"));
    LETO_CHECK(database->execute("PRAGMA synchronous = OFF"));
    LETO_CHECK(database->beginWrite());
    LETO_CHECK(migrateSchema(*database, 0, version));
    return std::move(database);
}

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
    auto file = std::make_unique<platform::TemporaryFile>(QDir::temp().filePath("leto-backup-"));
    LETO_TRY(upgraded, beginScratchStore(*file, QDir::tempPath(), version));
    LETO_CHECK(copyTables(tables, *backup, upgraded.get()));
    LETO_CHECK(migrateSchema(*upgraded, version));
    return BackupSource{std::move(file), std::move(upgraded)};
}

} // namespace leto::store
