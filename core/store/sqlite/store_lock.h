#pragma once

#include "core/model/records/access.h"

#include <QDeadlineTimer>
#include <QFile>

#include <stop_token>

namespace leto {

/// The operating-system lock that every write to an SQLite store holds, in a file beside it. The system frees it when
/// its process dies. It also keeps a write from meeting another connection's WAL checkpoint, which can lose a commit
/// in the SQLite that Debian 12 ships.
class StoreLock {
public:
    /// The file starts with the holder's record, "MICROSECONDS DESCRIPTION", padded so that each one covers the last.
    static constexpr qsizetype RecordSize = 256;

    explicit StoreLock(const QString &storePath);
    static QString pathFor(const QString &storePath) { return storePath + "-lock"; }

    /// A waiter that gives up gets ErrorKind::Busy, with who holds the lock and since when.
    Result<> acquire(std::string_view user, QDeadlineTimer deadline, const std::stop_token &stop = {});
    void release() const;

    /// Nothing if the lock is free. Not for use while this object holds it.
    Result<std::optional<LockHolder>> holder();

private:
    Result<bool> tryLock();
    LockHolder readHolder();

    QFile m_file;
};

/// What a waiter that gives up is told.
Failure lockIsHeldBy(const LockHolder &holder);

} // namespace leto
