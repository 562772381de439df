#include "core/client/remote/offline_cache.h"

#include "core/formats/files.h"
#include "core/model/change/digest.h"
#include "core/platform/file_system.h"
#include "core/wire/decode.h"
#include "core/wire/members.h"

#include <QRegularExpression>

namespace leto {
namespace {

constexpr auto CatalogChangesName = "catalog-changes.json";

/// A reply starts with the namespace's description, so its items need not be read.
Revision revisionOfCopy(const QString &path)
{
    static const QRegularExpression member(R"("revision":\s*(\d+))");
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? member.match(QString::fromLatin1(file.read(2048))).captured(1).toLongLong()
                                          : 0;
}

/// By app, since the answer is also kept for an address that has no namespace yet.
QString secretKeysPrefix(std::string_view app)
{
    return "secret-keys-" + toQString(digest(folded(app)));
}

} // namespace

QString OfflineCache::namespaceName(std::string_view id)
{
    return "namespace-" + toQString(digest(id)) + ".json";
}

QString OfflineCache::secretKeysName(const Address &address)
{
    return secretKeysPrefix(address.app) + '.' + toQString(digest(folded(address.toString()))) + ".json";
}

void OfflineCache::keep(const QString &name, std::string_view reply) const
{
    if (!m_folder.isEmpty() && platform::makePrivateFolder(m_folder))
        std::ignore = writeFile(QDir(m_folder).filePath(name), reply, FileAccess::OwnerOnly);
}

std::optional<Catalog> OfflineCache::readCatalog(const QString &name) const
{
    Result<Catalog> catalog = wire::decodeReply<Catalog>(read(name).value_or(""));
    return catalog ? std::optional(std::move(*catalog)) : std::nullopt;
}

std::optional<std::string> OfflineCache::find(const QString &name) const
{
    std::optional<Catalog> changes = name == catalogName() ? readCatalog(CatalogChangesName) : std::nullopt;
    std::optional<Catalog> whole = changes ? readCatalog(name) : std::nullopt;
    return whole && whole->update(std::move(*changes)) ? wire::toJson(*whole) : read(name);
}

std::vector<std::string> OfflineCache::update(const Catalog &changes) const
{
    if (m_folder.isEmpty() || changes.revision == changes.since)
        return {};
    std::optional<Catalog> kept = readCatalog(CatalogChangesName);
    if (!kept || kept->update(changes))
        keep(CatalogChangesName, wire::toJson(kept.value_or(changes)));
    std::vector<std::string> outdated;
    QDir folder(m_folder);
    for (const NamespaceInfo &info : changes.namespaces) {
        const QString name = namespaceName(info.id);
        if (has(name) && revisionOfCopy(folder.filePath(name)) < info.revision && folder.remove(name))
            outdated.push_back(info.id);
    }
    return outdated;
}

std::optional<std::string> OfflineCache::read(const QString &name) const
{
    if (m_folder.isEmpty())
        return std::nullopt;
    Result<std::string> reply = readFile(QDir(m_folder).filePath(name), 2 * limits::NamespaceBytes);
    return reply ? std::optional(std::move(*reply)) : std::nullopt;
}

std::vector<std::string> OfflineCache::keepOnly(const Catalog &catalog) const
{
    if (m_folder.isEmpty())
        return {};
    QHash<QString, const NamespaceInfo *> visible;
    QSet<QString> apps;
    for (const NamespaceInfo &info : catalog.namespaces) {
        visible.insert(namespaceName(info.id), &info);
        apps.insert(secretKeysPrefix(info.address.app));
    }
    std::vector<std::string> outdated;
    QDir folder(m_folder);
    if (const std::optional<Catalog> changes = readCatalog(CatalogChangesName);
        !changes || changes->revision != catalog.revision)
        folder.remove(CatalogChangesName);
    for (const QString &name : folder.entryList({"secret-keys-*.json"}, QDir::Files)) {
        if (!apps.contains(name.section('.', 0, 0)))
            folder.remove(name);
    }
    for (const QString &name : folder.entryList({"namespace-*.json"}, QDir::Files)) {
        const NamespaceInfo *info = visible.value(name);
        if (info && revisionOfCopy(folder.filePath(name)) >= info->revision)
            continue;
        folder.remove(name);
        if (info)
            outdated.push_back(info->id);
    }
    return outdated;
}

} // namespace leto
