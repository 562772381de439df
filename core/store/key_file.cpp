#include "core/store/key_file.h"

#include "core/formats/files.h"
#include "core/store/engines.h"

#include <QFileInfo>

namespace leto::store {
namespace {

Result<std::string> readKeyFile(const QString &path)
{
    Result<std::string> text = readFile(path, limits::MiB);
    if (!text)
        return fail(ErrorKind::Unavailable, QObject::tr("The key for this store's secrets is missing. %1"),
                    text.error().message);
    return text;
}

Result<KeyRing> parseKeyFile(const QString &path, std::string_view text, std::string_view publicKey)
{
    Result<KeyRing> ring = KeyRing::parse(text, publicKey);
    if (!ring)
        return failAt(fill(QObject::tr("The key file %1 does not open this store's secrets"), displayPath(path)),
                      ring.error());
    return ring;
}

Result<KeyRing> writeWithNewKey(const QString &path, std::string text)
{
    text = KeyRing::withNewKey(std::move(text));
    LETO_TRY(ring, parseKeyFile(path, text, {}));
    LETO_CHECK(writeFile(path, text, FileAccess::OwnerOnly));
    return std::move(ring);
}

} // namespace

Result<QString> keyFileOf(const StoreOptions &options)
{
    if (!options.keyFile.isEmpty())
        return QFileInfo(options.keyFile).absoluteFilePath();
    if (options.isPostgres())
        return fail(ErrorKind::Unavailable,
                    QObject::tr("Secrets in a PostgreSQL store need a key file: name it in LETO_SECRET_KEY_FILE"));
    return resolveLinks(options.path) + QStringLiteral("-key");
}

Result<KeyRing> openKeyFile(const StoreOptions &options, std::string_view publicKey)
{
    LETO_TRY(path, keyFileOf(options));
    LETO_TRY(text, readKeyFile(path));
    return parseKeyFile(path, text, publicKey);
}

Result<KeyRing> addKeyToFile(const StoreOptions &options)
{
    LETO_TRY(path, keyFileOf(options));
    LETO_TRY(text, readKeyFile(path));
    return writeWithNewKey(path, std::move(text));
}

Result<KeyRing> openOrMakeKeyFile(const StoreOptions &options)
{
    LETO_TRY(path, keyFileOf(options));
    return isYetToBeMade(path) ? writeWithNewKey(path, {}) : openKeyFile(options, {});
}

Result<> checkKeyFileCanBeHad(const StoreOptions &options)
{
    LETO_TRY(path, keyFileOf(options));
    if (!isYetToBeMade(path))
        LETO_CHECK(openKeyFile(options, {}));
    else if (const QFileInfo folder(QFileInfo(path).path()); !folder.isDir() || !folder.isWritable())
        return fail(ErrorKind::Unavailable,
                    QObject::tr("The key file %1 cannot be made: its folder is missing or not writable"),
                    displayPath(path));
    return {};
}

} // namespace leto::store
