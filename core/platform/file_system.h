#pragma once

#include <QSaveFile>

#include <functional>
#include <optional>
#include <system_error>

namespace leto::platform {

enum class LockKind { Shared, Exclusive };

/// For QFile::open(), which on Windows makes an access list of it. QFile::setPermissions() does nothing there.
inline constexpr QFileDevice::Permissions OwnerOnly = QFileDevice::ReadOwner | QFileDevice::WriteOwner;

/// Where Leto keeps the user's files of that kind. The folder may not exist yet.
enum class UserFolder { Data, Settings, Cache };
QString pathOf(UserFolder folder);

/// Makes the folder, for its owner only, and any parents that are missing. One that exists stays as it is.
bool makePrivateFolder(const QString &path);

/// Lets only the owner read and write a file that is still empty.
std::error_code restrictToOwner(QSaveFile &file);
/// Gives it the access list, or the owner and group, of the file that it will replace, if there is one.
std::error_code keepAccess(QSaveFile &file);

/// Windows refuses to replace or remove a file while a program, such as a virus scanner, has it open. There this
/// repeats `attempt` for up to two seconds, until it returns true. Elsewhere it calls it once.
void repeatWhileOpen(const std::function<bool()> &attempt);

/// False for a relative path that the system would take for something else, as Windows does nul.yml or "shop.".
bool canNameFile(const QString &relativePath);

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

/// The system's own words for an error of these functions.
QString describe(std::error_code error);

} // namespace leto::platform
