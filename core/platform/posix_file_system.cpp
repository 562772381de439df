#include "core/platform/file_system.h"

#include <QFile>
#include <QRegularExpression>
#include <QStandardPaths>

#include <array>
#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace leto::platform {

QString pathOf(UserFolder folder)
{
    constexpr std::array Locations{QStandardPaths::GenericDataLocation, QStandardPaths::GenericConfigLocation,
                                   QStandardPaths::GenericCacheLocation};
    return QStandardPaths::writableLocation(Locations.at(static_cast<std::size_t>(folder))) + "/leto";
}

std::error_code restrictToOwner(QSaveFile &file)
{
    return {::fchmod(file.handle(), S_IRUSR | S_IWUSR) == 0 ? 0 : errno, std::generic_category()};
}

std::error_code keepAccess(QSaveFile &file)
{
    // QSaveFile has copied the mode. Only root can keep the owner, and only a member the group.
    struct stat old {};
    if (::stat(QFile::encodeName(file.fileName()).constData(), &old) == 0
        && ::fchown(file.handle(), old.st_uid, old.st_gid) != 0)
        std::ignore = ::fchown(file.handle(), static_cast<uid_t>(-1), old.st_gid);
    return {};
}

void repeatWhileOpen(const std::function<bool()> &attempt)
{
    attempt();
}

bool canNameFile(const QString & /*relativePath*/)
{
    return true;
}

std::error_code tryLock(const QFileDevice &file, LockKind kind)
{
    // Not fcntl(), whose locks belong to the process and end when any descriptor of the file is closed.
    if (::flock(file.handle(), (kind == LockKind::Shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0)
        return {};
    return {errno == EINTR ? EWOULDBLOCK : errno, std::generic_category()};
}

void unlock(const QFileDevice &file)
{
    ::flock(file.handle(), LOCK_UN);
}

std::error_code syncFile(const QFileDevice &file)
{
#ifdef Q_OS_DARWIN
    // There, fsync() leaves the data in the drive's cache. Not every file system offers the full flush.
    const bool isSynced = ::fcntl(file.handle(), F_FULLFSYNC) == 0 || ::fsync(file.handle()) == 0;
#else
    const bool isSynced = ::fdatasync(file.handle()) == 0;
#endif
    return {isSynced || errno == EINVAL ? 0 : errno, std::generic_category()};
}

void syncFolder(const QString &path)
{
    const int folder = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        ::fsync(folder);
        ::close(folder);
    }
}

std::optional<int> descriptorNamed(const QString &path)
{
    static const QRegularExpression numbered(QStringLiteral(R"(\A/(?:dev|proc/self)/fd/(\d{1,6})\z)"));
    if (path == u"/dev/stdout")
        return STDOUT_FILENO;
    if (path == u"/dev/stderr")
        return STDERR_FILENO;
    const auto match = numbered.match(path);
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

QString describe(std::error_code error)
{
    return qt_error_string(error.value());
}

} // namespace leto::platform
