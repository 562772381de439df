#pragma once

#include "core/model/records/catalog.h"

#include <QDir>

namespace leto {

/// The last replies of one server, on disk and readable by their owner only, for reading while it cannot be reached.
/// A copy that cannot be written or read is merely missing.
class OfflineCache {
public:
    /// With no folder, nothing is kept.
    explicit OfflineCache(QString folder) : m_folder(std::move(folder)) {}

    static QString catalogName() { return QStringLiteral("catalog.json"); }
    static QString namespaceName(std::string_view id);
    static QString secretKeysName(const Address &address);

    void keep(const QString &name, std::string_view reply) const;
    std::optional<std::string> find(const QString &name) const;
    bool has(const QString &name) const { return QDir(m_folder).exists(name); }
    /// Drops what the user can no longer see, and the namespaces that have changed. Returns the ids of the latter.
    std::vector<std::string> keepOnly(const Catalog &catalog) const;
    /// The same for what has changed in the catalog. That is kept beside the whole one, and find() gives both as one.
    std::vector<std::string> update(const Catalog &changes) const;

private:
    std::optional<std::string> read(const QString &name) const;
    std::optional<Catalog> readCatalog(const QString &name) const;
    QString m_folder;
};

} // namespace leto
