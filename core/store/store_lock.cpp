#include "core/store/store_lock.h"

#include <QCoreApplication>
#include <QFile>

#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace leto {
namespace {

/// The holder's record is "MICROSECONDS DESCRIPTION", padded so that each one covers the last.
constexpr qsizetype RecordSize = 256;

} // namespace

StoreLock::StoreLock(const QString &storePath) : m_path(storePath + "-lock") {}

StoreLock::~StoreLock()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

Result<> StoreLock::acquire(std::string_view user, QDeadlineTimer deadline, const std::stop_token &stop)
{
    for (;;) {
        LETO_TRY(locked, tryLock());
        if (locked)
            break;
        if (deadline.hasExpired() || stop.stop_requested()) {
            const LockHolder holder = readHolder();
            return fail(ErrorKind::Busy, QObject::tr("The store is busy: %1 has held its lock since %2"),
                        holder.description, toIsoString(holder.since));
        }
        // flock() cannot wait for a limited time.
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    const QByteArray record = QByteArray::number(currentTime().time_since_epoch().count()) + ' '
        + fill(QStringLiteral("%1 (process %2)"), user, QCoreApplication::applicationPid()).toUtf8();
    // The lock holds even if a full disk keeps its holder from being named.
    std::ignore = ::pwrite(m_descriptor, record.leftJustified(RecordSize, ' ', true).constData(), RecordSize, 0);
    return {};
}

void StoreLock::release() const
{
    ::flock(m_descriptor, LOCK_UN);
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
    if (m_descriptor < 0)
        m_descriptor = ::open(QFile::encodeName(m_path).constData(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (m_descriptor >= 0 && ::flock(m_descriptor, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (m_descriptor >= 0 && (errno == EWOULDBLOCK || errno == EINTR))
        return false;
    const QString cause = qt_error_string(errno);
    return fail(ErrorKind::Unavailable, QObject::tr("Cannot lock %1: %2"), m_path, cause);
}

LockHolder StoreLock::readHolder() const
{
    QByteArray record(RecordSize, ' ');
    std::ignore = ::pread(m_descriptor, record.data(), RecordSize, 0);
    const qsizetype space = record.indexOf(' ');
    return {record.mid(space).trimmed().toStdString(),
            Time(std::chrono::microseconds(record.left(space).toLongLong()))};
}

} // namespace leto
