#include "core/store/store.h"

#include "core/model/change.h"
#include "core/store/schema.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QTemporaryFile>

#include <filesystem>

namespace leto {
namespace {

/// Who holds the lock for work that no user asked for.
constexpr std::string_view Housekeeping = "Leto";

Result<> initialise(Database &database, const std::string &storeId)
{
    LETO_CHECK(database.beginWrite());
    LETO_CHECK(migrateSchema(database, 0));
    LETO_CHECK(database.execute("UPDATE store SET id = ?", {storeId}));
    return database.commit();
}

/// An empty file, such as mktemp leaves, holds nothing to lose, and counts as a store that is yet to be made.
bool isYetToBeMade(const QString &path)
{
    const QFileInfo file(path);
    return !file.exists() || (file.isFile() && file.size() == 0);
}

/// Every process must lock the same file, by whatever link it came.
QString resolveLinks(const QString &path)
{
    const QFileInfo file(path);
    if (file.exists())
        return file.canonicalFilePath();
    return file.isSymLink() ? file.symLinkTarget() : path;
}

} // namespace

Result<StoreOptions> locateStore(const QString &target)
{
    if (target.contains(u"://"))
        return fail(ErrorKind::Invalid, QObject::tr("Leto cannot open a %1:// target"), target.section("://", 0, 0));
    const QString own = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/leto/store.leto";
    const QString path = target.isEmpty() ? own : QFileInfo(target).absoluteFilePath();
    return StoreOptions{path, path == own};
}

Store::Store(StoreOptions options) : m_options(std::move(options)) {}

Store::~Store()
{
    // The last connection to close checkpoints the WAL. If the lock is taken, its holder is connected, so this is not
    // the last one; and SQLite checkpoints on close only with every other connection shut out.
    if (m_lock)
        std::ignore = m_lock->acquire(Housekeeping, QDeadlineTimer(0));
    m_database.reset();
}

Result<bool> Store::open()
{
    if (m_lock)
        return true;
    if (!isYetToBeMade(m_options.path)) {
        LETO_CHECK(openFile());
        return true;
    }
    if (!m_database) {
        LETO_TRY(database, Database::openSqlite({}, m_options.path));
        LETO_CHECK(initialise(*database, {}));
        m_database = std::move(database);
    }
    return false;
}

Result<> Store::create(std::string_view user)
{
    const QString path = resolveLinks(m_options.path);
    const auto cannotCreate = [&](const QString &cause) {
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot create the store %1: %2"), m_options.path, cause);
    };
    const QDir folder = QFileInfo(path).absoluteDir();
    if (m_options.createFolder && !folder.exists() && folder.mkpath("."))
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!folder.exists())
        return cannotCreate(QObject::tr("its folder does not exist"));

    StoreLock lock(path);
    LETO_CHECK(lock.acquire(user, QDeadlineTimer(m_options.lockTimeout)));
    if (isYetToBeMade(path)) {
        // QTemporaryFile is readable by its owner only, and SQLite gives the WAL the same permissions.
        QTemporaryFile file(path + "-new-XXXXXX");
        if (!file.open())
            return cannotCreate(file.errorString());
        {
            LETO_TRY(database, Database::openSqlite(file.fileName(), m_options.path));
            // Nobody sees the file before the rename, and switching to WAL flushes all of it.
            LETO_CHECK(database->execute("PRAGMA synchronous = OFF"));
            LETO_CHECK(initialise(*database, newId()));
            LETO_CHECK(database->execute("PRAGMA synchronous = FULL"));
            LETO_CHECK(database->execute("PRAGMA journal_mode = WAL"));
        }
        // The rename becomes durable with the first commit: SQLite syncs the folder when it creates the WAL.
        std::error_code error;
        std::filesystem::rename(QFileInfo(file.fileName()).filesystemAbsoluteFilePath(),
                                QFileInfo(path).filesystemAbsoluteFilePath(), error);
        if (error)
            return cannotCreate(toQString(error.message()));
    }
    lock.release();
    return openFile();
}

Result<> Store::openFile()
{
    if (!QFileInfo(m_options.path).isFile())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a Leto store: it is not a file"), m_options.path);
    const QString path = resolveLinks(m_options.path);
    LETO_TRY(database, Database::openSqlite(path, m_options.path));
    LETO_TRY(version, readSchemaVersion(*database, m_options.path));
    LETO_CHECK(database->execute("PRAGMA synchronous = FULL"));
    // After one huge change, give the WAL's space back.
    LETO_CHECK(database->execute("PRAGMA journal_size_limit = 16777216"));
    m_database = std::move(database);
    m_lock = std::make_unique<StoreLock>(path);
    Result<> ready = version < currentSchemaVersion() ? upgrade() : Result<>();
    if (!ready) {
        m_database.reset();
        m_lock.reset();
    }
    return ready;
}

Result<> Store::upgrade()
{
    LETO_CHECK(beginWrite(Housekeeping));
    // Read again under the lock: another process may have migrated meanwhile.
    const Result<int> version = readSchemaVersion(*m_database, m_options.path);
    Result<> migrated = version ? migrateSchema(*m_database, *version) : Failure(version.error());
    if (migrated)
        return commit();
    rollback();
    return migrated;
}

Result<> Store::beginRead()
{
    return m_database->beginRead();
}

Result<> Store::beginWrite(std::string_view user, const std::stop_token &stop)
{
    if (m_lock) {
        // SQLite would go on writing to a file that no one can open again.
        if (isYetToBeMade(m_options.path))
            return fail(ErrorKind::Unavailable, QObject::tr("The store %1 has been moved or deleted"), m_options.path);
        LETO_CHECK(m_lock->acquire(user, QDeadlineTimer(m_options.lockTimeout), stop));
        m_locked = true;
    }
    if (auto begun = m_database->beginWrite(); !begun) {
        unlock();
        return begun;
    }
    // A newer Leto may have migrated the store since it was opened.
    if (const auto version = readSchemaVersion(*m_database, m_options.path); !version) {
        rollback();
        return Failure(version.error());
    }
    return {};
}

Result<> Store::commit()
{
    Result<> committed = m_database->commit();
    unlock();
    return committed;
}

void Store::rollback()
{
    m_database->rollback();
    unlock();
}

Result<std::optional<LockHolder>> Store::lockHolder()
{
    return m_lock && !m_locked ? m_lock->holder() : std::optional<LockHolder>();
}

void Store::unlock()
{
    if (std::exchange(m_locked, false))
        m_lock->release();
}

} // namespace leto
