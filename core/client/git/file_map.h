#pragma once

#include "core/client/foreign/file_listing.h"
#include "core/formats/layout.h"
#include "core/model/records/release.h"

namespace leto::git {

/// A layout, applied to one folder of a repository.
class FileMap {
public:
    /// `paths` are the repository's files. What is not given is recognised from them.
    static Result<FileMap> of(const std::optional<std::string> &layout, const std::optional<std::string> &folder,
                              QStringList paths, const std::vector<Environment> &environments);

    /// Empty if none was recognised. Every file is then left out.
    const std::string &layout() const { return m_layoutText; }
    std::string folder() const { return toUtf8(m_prefix.chopped(m_prefix.isEmpty() ? 0 : 1)); }

    /// Nothing for a file that is no configuration, or is outside the folder. The error says why any other is left out.
    Result<std::optional<NamespaceInfo>> namespaceOf(std::string_view path) const;
    /// The file for a new namespace. It is refused if it would be read as another, or would change what others are.
    Result<std::vector<std::string>> pathsFor(std::span<const NamespaceInfo> created) const;

private:
    FileMap(const QString &folder, const QStringList &paths, const std::vector<Environment> &environments);
    Result<> use(std::string_view layout);
    void recognise();
    std::size_t countPlaced() const;

    std::string m_layoutText;
    std::shared_ptr<const Layout> m_layout;
    /// The folder with its slash.
    QString m_prefix;
    /// Within the folder, and sorted.
    QStringList m_files;
    /// Holds only the environments that the team has listed.
    Catalog m_settings;
};

} // namespace leto::git
