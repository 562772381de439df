#pragma once

#include "core/formats/format.h"
#include "core/model/records/catalog.h"

#include <QStringList>

/// The namespaces of an app or an environment as a folder. A file's path is the rest of its short address:
/// [ENV/][CLUSTER/]FILE, with no folder for the default cluster. FILE is NAME.properties, .env, .csv or .tsv, or
/// NAME.flat.yaml or NAME.flat.json; any other file with a document's suffix is the namespace of that name. So is
/// NAME.env, where the store has such a document.
namespace leto {

struct FolderFile {
    Address address;
    /// Relative to the folder.
    QString path;
    std::vector<SourceItem> items;
    DocumentForm form{};
};

struct Folder {
    /// Sorted by path.
    std::vector<FolderFile> files{};
    /// Those of each file, and one for everything in the folder that was left out.
    QStringList notices{};
};

/// `scope` is APP or APP/ENV. "db.yaml" is refused as ambiguous where only the
/// namespace "db" exists.
Result<Folder> readFolder(const QString &path, const Scope &scope, const Catalog &catalog = {},
                          const ReadOptions &options = {});

struct NamespaceItems {
    Address address;
    std::vector<ItemPtr> items;
    DocumentForm form{};
};

/// Writes nothing if the format cannot hold a key. Removes nothing: returns a notice for each other file in the folder
/// that readFolder() would take.
Result<QStringList> writeFolder(const QString &path, const Scope &scope, std::span<const NamespaceItems> namespaces,
                                Format format = Format::Properties, NonAscii nonAscii = NonAscii::Escaped);

} // namespace leto
