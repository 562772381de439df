#include "core/formats/files.h"
#include "core/model/change/change.h"
#include "core/platform/file_system.h"
#include "core/platform/temporary_file.h"
#include "core/store/engines.h"
#include "core/store/schema/schema.h"
#include "core/store/tables/catalog_tables.h"

#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>

namespace leto {
namespace {

Result<> initialise(Database &database, const std::string &storeId)
{
    LETO_CHECK(database.beginWrite());
    LETO_CHECK(migrateSchema(database, 0));
    LETO_CHECK(store::nameStore(database, storeId));
    return database.commit();
}

/// An empty file beside the files of a store is one that has lost its contents.
Result<> requireNotEmptied(const StoreOptions &options)
{
    const QString path = resolveLinks(options.path);
    const auto hasSibling = [&](const QString &suffix) { return QFileInfo::exists(path + suffix); };
    if (!QFileInfo::exists(path) || std::ranges::none_of(QStringList{"-lock", "-key", "-wal"}, hasSibling))
        return {};
    // The lock's file may be that of a process which is making the store at this moment.
    StoreLock lock(path);
    LETO_CHECK(lock.acquire(Housekeeping, QDeadlineTimer(options.lockTimeout)));
    if (!isYetToBeMade(path))
        return {};
    return failAsDamaged(QObject::tr("The store %1 is damaged: its file is empty, but the files beside it show that it "
                                     "has been used. Restore a backup into it, or delete it to start again"),
                         options.path);
}

class SqliteStore : public Store {
public:
    explicit SqliteStore(StoreOptions options) : Store(std::move(options)) {}
    ~SqliteStore() override;
    Q_DISABLE_COPY_MOVE(SqliteStore)

    Result<bool> open() override;
    Result<> create(std::string_view user) override;
    Result<> beginRead() override;
    Result<> beginWrite(std::string_view user, const std::stop_token &stop) override;
    Result<> commit(std::int64_t revision) override;
    void rollback() override;
    Database &database() override { return *m_database; }
    Result<std::optional<LockHolder>> lockHolder() override;
    Result<> purge() override;

private:
    Result<> openFile();
    Result<> upgrade();
    Result<> emptyWal();
    void unlock();

    std::unique_ptr<Database> m_database;
    /// Null until the store exists.
    std::unique_ptr<StoreLock> m_lock;
    bool m_locked = false;
};

SqliteStore::~SqliteStore()
{
    // The last connection to close checkpoints the WAL. If the lock is taken, its holder is connected, so this is not
    // the last one; and SQLite checkpoints on close only with every other connection shut out.
    if (m_lock)
        std::ignore = m_lock->acquire(Housekeeping, QDeadlineTimer(0));
    m_database.reset();
}

Result<bool> SqliteStore::open()
{
    if (m_lock)
        return true;
    if (options().refusesEmptied && isYetToBeMade(options().path))
        LETO_CHECK(requireNotEmptied(options()));
    if (!isYetToBeMade(options().path)) {
        LETO_CHECK(openFile());
        return true;
    }
    if (!m_database) {
        LETO_TRY(database, openEmptyStore(options().path));
        m_database = std::move(database);
    }
    return false;
}

Result<> SqliteStore::create(std::string_view user)
{
    const QString path = resolveLinks(options().path);
    const auto cannotCreate = [&](const QString &cause) {
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot create the store %1: %2"), options().path, cause);
    };
    const QDir folder = QFileInfo(path).absoluteDir();
    if (options().createFolder)
        platform::makePrivateFolder(folder.path());
    if (!folder.exists())
        return cannotCreate(QObject::tr("its folder does not exist"));

    StoreLock lock(path);
    LETO_CHECK(lock.acquire(user, QDeadlineTimer(options().lockTimeout)));
    if (isYetToBeMade(path)) {
        // The WAL gets the same permissions as this file.
        platform::TemporaryFile file(path + "-new-");
        if (!file.create())
            return cannotCreate(file.errorString());
        {
            LETO_TRY(database, Database::openSqlite(file.fileName(), options().path));
            // Nobody sees the file before the rename, and switching to WAL flushes all of it.
            LETO_CHECK(database->execute("PRAGMA synchronous = OFF"));
            LETO_CHECK(initialise(*database, newId()));
            LETO_CHECK(database->execute("PRAGMA synchronous = FULL"));
            LETO_CHECK(database->execute("PRAGMA journal_mode = WAL"));
        }
        // SQLite would lay the log of a store that is gone over the new one.
        for (const char *suffix : {"-wal", "-shm"})
            QFile::remove(path + suffix);
        // The rename becomes durable with the first commit: SQLite syncs the folder when it creates the WAL.
        if (const std::error_code error = file.moveTo(path))
            return cannotCreate(platform::describe(error));
    }
    lock.release();
    return openFile();
}

Result<> SqliteStore::openFile()
{
    if (!QFileInfo(options().path).isFile())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a Leto store: it is not a file"), options().path);
    const QString path = resolveLinks(options().path);
    LETO_TRY(database, Database::openSqlite(path, options().path));
    LETO_TRY(version, readSchemaVersion(*database, options().path));
    LETO_CHECK(database->execute("PRAGMA synchronous = FULL"));
    // After one huge change, give the WAL's space back.
    LETO_CHECK(database->execute("PRAGMA journal_size_limit = 16777216"));
    m_database = std::move(database);
    m_lock = std::make_unique<StoreLock>(path);
    Result<> ready = options().upgrade && version < currentSchemaVersion() ? upgrade() : Result<>();
    if (!ready) {
        m_database.reset();
        m_lock.reset();
    }
    return ready;
}

Result<> SqliteStore::upgrade()
{
    LETO_CHECK(beginWrite(Housekeeping, {}));
    // Read again under the lock: another process may have migrated meanwhile.
    const Result<int> version = readSchemaVersion(*m_database, options().path);
    Result<> migrated = version ? migrateSchema(*m_database, *version) : Failure(version.error());
    if (migrated)
        return commit(0);
    rollback();
    return migrated;
}

Result<> SqliteStore::beginRead()
{
    return m_database->beginRead();
}

Result<> SqliteStore::beginWrite(std::string_view user, const std::stop_token &stop)
{
    if (m_lock) {
        // SQLite would go on writing to a file that no one can open again.
        if (isYetToBeMade(options().path))
            return fail(ErrorKind::Unavailable, QObject::tr("The store %1 has been moved or deleted"), options().path);
        LETO_CHECK(m_lock->acquire(user, QDeadlineTimer(options().lockTimeout), stop));
        m_locked = true;
    }
    if (auto begun = m_database->beginWrite(); !begun) {
        unlock();
        return begun;
    }
    // A newer Leto may have migrated the store since it was opened.
    if (const auto version = readSchemaVersion(*m_database, options().path); !version) {
        rollback();
        return Failure(version.error());
    }
    return {};
}

Result<> SqliteStore::commit(std::int64_t)
{
    Result<> committed = m_database->commit();
    unlock();
    return committed;
}

void SqliteStore::rollback()
{
    m_database->rollback();
    unlock();
}

Result<std::optional<LockHolder>> SqliteStore::lockHolder()
{
    return m_lock && !m_locked ? m_lock->holder() : std::optional<LockHolder>();
}

void SqliteStore::unlock()
{
    if (std::exchange(m_locked, false))
        m_lock->release();
}

Result<> SqliteStore::purge()
{
    if (!m_lock)
        return {};
    LETO_CHECK(m_lock->acquire(Housekeeping, QDeadlineTimer(options().lockTimeout)));
    const auto release = qScopeGuard([this] { m_lock->release(); });
    // A vacuum puts a copy of the whole store into the WAL, so first see that no long read would keep it there.
    LETO_CHECK(emptyWal());
    LETO_CHECK(m_database->execute("VACUUM"));
    return emptyWal();
}

/// The WAL keeps every earlier version of a page until it is cut, which no open read may be in the way of.
Result<> SqliteStore::emptyWal()
{
    // One long wait could starve on a reader's slot that ever newer reads take over. Each attempt looks afresh.
    LETO_TRY(usualWait, m_database->selectNumber("PRAGMA busy_timeout"));
    LETO_CHECK(m_database->execute("PRAGMA busy_timeout = 50"));
    const auto restore =
        qScopeGuard([&] { std::ignore = m_database->execute("PRAGMA busy_timeout = " + std::to_string(usualWait)); });
    for (const QDeadlineTimer deadline(options().lockTimeout / 2);;) {
        LETO_TRY(blocked, m_database->selectNumber("PRAGMA wal_checkpoint(TRUNCATE)"));
        if (blocked == 0)
            return {};
        if (deadline.hasExpired())
            return fail(ErrorKind::Busy, QObject::tr("A long read keeps earlier contents in the files of %1"),
                        options().path);
    }
}

} // namespace

QString resolveLinks(const QString &path)
{
    const QFileInfo file(path);
    if (file.exists())
        return file.canonicalFilePath();
    return file.isSymLink() ? file.symLinkTarget() : path;
}

Result<std::unique_ptr<Database>> openEmptyStore(const QString &label)
{
    LETO_TRY(database, Database::openSqlite({}, label));
    LETO_CHECK(initialise(*database, {}));
    return std::move(database);
}

std::unique_ptr<Store> makeSqliteStore(StoreOptions options)
{
    return std::make_unique<SqliteStore>(std::move(options));
}

} // namespace leto
