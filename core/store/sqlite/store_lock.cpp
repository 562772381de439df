#include "core/store/sqlite/store_lock.h"

#include "core/platform/file_system.h"

#include <QCoreApplication>
#include <QThread>

namespace leto {

Failure lockIsHeldBy(const LockHolder &holder)
{
    return fail(ErrorKind::Busy, QObject::tr("The store is busy: %1 has held its lock since %2"), holder.description,
                toIsoString(holder.since));
}

StoreLock::StoreLock(const QString &storePath) : m_file(pathFor(storePath)) {}

Result<> StoreLock::acquire(std::string_view user, QDeadlineTimer deadline, const std::stop_token &stop)
{
    for (;;) {
        LETO_TRY(locked, tryLock());
        if (locked)
            break;
        // A connection of this process that is closing holds the lock for a moment too, and must not fail a submit.
        if (stop.stop_requested())
            deadline = std::min(deadline, QDeadlineTimer(std::chrono::seconds(1)));
        if (deadline.hasExpired())
            return lockIsHeldBy(readHolder());
        // The system's lock cannot wait for a limited time.
        QThread::usleep(500);
    }
    const QByteArray record = QByteArray::number(currentTime().time_since_epoch().count()) + ' '
        + fill(QStringLiteral("%1 (process %2)"), user, QCoreApplication::applicationPid()).toUtf8();
    // The lock holds even if a full disk keeps its holder from being named.
    if (m_file.seek(0))
        m_file.write(record.leftJustified(RecordSize, ' ', true));
    return {};
}

void StoreLock::release() const
{
    platform::unlock(m_file);
}

Result<std::optional<LockHolder>> StoreLock::holder()
{
    LETO_TRY(locked, tryLock());
    if (!locked)
        return std::optional(readHolder());
    release();
    return std::optional<LockHolder>();
}

Result<bool> StoreLock::tryLock()
{
    const auto cannotLock = [this](const QString &cause) {
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot lock %1: %2"), m_file.fileName(), cause);
    };
    if (!m_file.isOpen() && !m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered, platform::OwnerOnly))
        return cannotLock(m_file.errorString());
    const std::error_code error = platform::tryLock(m_file, platform::LockKind::Exclusive);
    if (error && error != std::errc::operation_would_block)
        return cannotLock(platform::describe(error));
    return !error;
}

LockHolder StoreLock::readHolder()
{
    QByteArray record(RecordSize, ' ');
    if (m_file.seek(0))
        m_file.read(record.data(), RecordSize);
    const qsizetype space = record.indexOf(' ');
    return {record.mid(space).trimmed().toStdString(),
            Time(std::chrono::microseconds(record.left(space).toLongLong()))};
}

} // namespace leto
