#pragma once

#include "core/formats/format.h"
#include "core/model/records/catalog.h"

#include <unordered_map>

namespace leto {

/// What one file says that one namespace should hold.
struct DesiredNamespace {
    Address address;
    QString path;
    std::vector<SourceItem> items;
    /// The namespace's, or the one that it is to be created with.
    DocumentForm form{};
    /// After takeItems(), their keys, each followed by a NUL.
    std::string takenKeys{};

    /// No key, or a document with no text: what a failed download or a cut-off write leaves behind.
    bool isEmpty() const
    {
        return items.empty()
            || (address.documentKind(form) && items.front().key == DocumentKey && items.front().value.empty());
    }

    using Values = std::unordered_map<std::string_view, std::string_view>;
    Values valuesByKey() const;
    /// Spares a copy of a large file, and leaves enough for DesiredState::hasBothSpellings().
    std::vector<SourceItem> takeItems();
};

struct DesiredState {
    std::vector<DesiredNamespace> namespaces{};
    /// For a folder, the namespaces in its scope that it has no file for.
    std::vector<Address> withoutFile{};
    QStringList notices{};
    bool isFolder = false;
    /// As it was given or recognised. Empty for the folder of one app or environment.
    std::string layout{};

    /// Whether it is a case-twin finding, all of whose pairs stand in the file of its namespace.
    bool hasBothSpellings(const Finding &finding) const;
};

/// The files of a folder that belong to the scope. With no `layout`, the folder is that of one app or environment or,
/// for any other scope, has a layout that can be recognised.
Result<DesiredState> readDesiredFolder(const Catalog &catalog, const Scope &scope, const QString &path,
                                       std::string_view layout, const ReadOptions &options);

/// Reads a file for an address, or a folder for a scope. In a folder, each file's name gives its format.
Result<DesiredState> readDesiredState(const Catalog &catalog, const std::string &address, const QString &path,
                                      std::optional<Format> format, const ReadOptions &options,
                                      std::string_view layout = {});

/// "Import config-repo".
std::string importTitleOf(const QString &folder);

} // namespace leto
