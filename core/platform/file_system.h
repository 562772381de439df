#pragma once

#include <QFileDevice>

#include <optional>
#include <system_error>

namespace leto::platform {

enum class LockKind { Shared, Exclusive };

/// Locks an open file without waiting; std::errc::operation_would_block means that another holds it. The lock belongs
/// to this opening of the file, so it also excludes others in the same process, and it ends when the file is closed or
/// the process dies. It keeps nobody from reading or writing.
std::error_code tryLock(const QFileDevice &file, LockKind kind);
void unlock(const QFileDevice &file);

/// Returns once what was written is on the disk. A file that cannot be synchronised at all gives no error.
std::error_code syncFile(const QFileDevice &file);
/// Makes a rename in the folder last through a power cut, where the file system can do that.
void syncFolder(const QString &path);

/// The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptorNamed(const QString &path);

} // namespace leto::platform
