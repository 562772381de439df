#include "core/client/offline_cache.h"

#include "core/formats/files.h"
#include "core/model/digest.h"

#include <QSet>

namespace leto {

QString OfflineCache::namespaceName(std::string_view id)
{
    return "namespace-" + toQString(digest(id)) + ".json";
}

void OfflineCache::keep(const QString &name, std::string_view reply) const
{
    const QDir folder(m_folder);
    if (!m_folder.isEmpty() && folder.mkpath(".")
        && QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        std::ignore = writeFile(folder.filePath(name), reply, FileAccess::OwnerOnly);
}

std::optional<std::string> OfflineCache::find(const QString &name) const
{
    if (m_folder.isEmpty())
        return std::nullopt;
    Result<std::string> reply = readFile(QDir(m_folder).filePath(name), 2 * limits::NamespaceBytes);
    return reply ? std::optional(std::move(*reply)) : std::nullopt;
}

void OfflineCache::keepOnly(const Catalog &catalog) const
{
    if (m_folder.isEmpty())
        return;
    QSet<QString> visible;
    for (const NamespaceInfo &info : catalog.namespaces)
        visible.insert(namespaceName(info.id));
    QDir folder(m_folder);
    for (const QString &name : folder.entryList({"namespace-*.json"}, QDir::Files)) {
        if (!visible.contains(name))
            folder.remove(name);
    }
}

} // namespace leto
