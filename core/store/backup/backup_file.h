#pragma once

#include "core/platform/temporary_file.h"
#include "core/store/database.h"

/// A backup is an SQLite file with the store's tables, a checksum of each, and an application_id of its own.
namespace leto::store {

/// By its header alone: opening another's database could change its files.
bool isBackupFile(const QString &path);

/// An open transaction on empty tables of that version. Nobody else sees the file yet, so it needs no journal.
Result<std::unique_ptr<Database>> beginScratchStore(platform::TemporaryFile &file, const QString &label, int version);

/// A backup that is open for reading.
struct BackupSource {
    /// Holds the upgraded copy of an older backup.
    std::unique_ptr<platform::TemporaryFile> upgraded{};
    std::unique_ptr<Database> database{};
};

/// Verifies all of it, and gives it the current schema without changing its file.
Result<BackupSource> openBackup(const QString &path);

} // namespace leto::store
