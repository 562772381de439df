#include "core/formats/files.h"

#include "core/platform/file_system.h"
#include "core/platform/terminal.h"

#include <QFileInfo>
#include <QSaveFile>

#include <array>
#include <cstdio>

namespace leto {
namespace {

Failure cannotWrite(const QString &path, const QString &cause, ErrorKind kind = ErrorKind::Unavailable)
{
    return fail(kind, QObject::tr("Cannot write %1: %2"), printable(toUtf8(path)), cause);
}

/// The descriptor that a path names. It may be redirected to a regular file, which must not be replaced.
std::optional<int> descriptorNamed(const QString &path)
{
    return path == u"-" ? fileno(stdout) : platform::descriptorNamed(path);
}

Result<> writeInPlace(const QString &path, std::string_view bytes)
{
    QFile file(path);
    const auto mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    const auto descriptor = descriptorNamed(path);
    if (!(descriptor ? file.open(*descriptor, mode) : file.open(mode))
        || file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        return cannotWrite(path, file.errorString());
    return {};
}

Result<> replaceWith(QSaveFile &file, std::string_view bytes, FileAccess access)
{
    const QString path = file.fileName();
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return cannotWrite(path, file.errorString(), ErrorKind::Invalid);
    if (const std::error_code error =
            access == FileAccess::OwnerOnly ? platform::restrictToOwner(file) : platform::keepAccess(file))
        return cannotWrite(path, platform::describe(error));
    if (file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        return cannotWrite(path, file.errorString());
    // QSaveFile ignores a failure to synchronise, which is how a network disk reports that it is full.
    if (const std::error_code error = platform::syncFile(file))
        return cannotWrite(path, platform::describe(error));
    if (!file.commit())
        return cannotWrite(path, file.errorString());
    return {};
}

} // namespace

Result<std::string> readFile(const QString &path, std::size_t limit)
{
    QFile file(path);
    const auto cannotRead = [&] {
        return fail(ErrorKind::Invalid, QObject::tr("Cannot read %1: %2"), displayPath(path), file.errorString());
    };
    const auto tooLarge = [&] {
        return fail(ErrorKind::Invalid, QObject::tr("%1 is larger than the limit of %2 MiB"), displayPath(path),
                    (limit + limits::MiB - 1) / limits::MiB);
    };
    std::string bytes;
    // A console on Windows gives bytes in its own code page.
    if (path == u"-" && platform::isTerminal(stdin)) {
        for (std::string line; bytes.size() <= limit && !(line = platform::readLine()).empty();)
            bytes += line;
        return bytes.size() > limit ? tooLarge() : Result<std::string>(std::move(bytes));
    }
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(path == u"-" ? file.open(fileno(stdin), mode) : file.open(mode)))
        return cannotRead();
    const auto size = static_cast<std::size_t>(file.size());
    if (size > limit)
        return tooLarge();

    bytes.reserve(size);
    std::array<char, 65536> buffer;
    while (const qint64 count = file.read(buffer.data(), buffer.size())) {
        if (count < 0)
            return cannotRead();
        if (bytes.size() + count > limit)
            return tooLarge();
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

Result<> writeFile(const QString &path, std::string_view bytes, FileAccess access)
{
    const QFileInfo info(path);
    if (descriptorNamed(path) || (info.exists() && !info.isFile() && !info.isDir()))
        return writeInPlace(path, bytes);

    Result<> replaced;
    platform::repeatWhileOpen([&] {
        QSaveFile file(path);
        replaced = replaceWith(file, bytes, access);
        return file.error() != QFileDevice::RenameError;
    });
    LETO_CHECK(replaced);
    platform::syncFolder(QFileInfo(path).canonicalPath());
    return {};
}

bool isYetToBeMade(const QString &path)
{
    const QFileInfo file(path);
    return !file.exists() || (file.isFile() && file.size() == 0);
}

QString displayPath(const QString &path)
{
    return path == u"-" ? QObject::tr("standard input") : printable(toUtf8(path));
}

} // namespace leto
