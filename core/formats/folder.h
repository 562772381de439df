#pragma once

#include "core/formats/format.h"
#include "core/formats/layout.h"
#include "core/model/records/catalog.h"

#include <QStringList>

/// Namespaces as a folder, in a Layout. A file's name is NAME.properties, .env, .csv or .tsv, or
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

/// Layout::recognise() for the files in the folder.
Result<std::optional<std::string_view>> recogniseLayout(const QString &path, const Catalog &catalog);

/// "db.yaml" is refused as ambiguous where only the namespace "db" exists.
Result<Folder> readFolder(const QString &path, const Layout &layout, const Catalog &catalog = {},
                          const ReadOptions &options = {});

struct NamespaceItems {
    Address address;
    std::vector<ItemPtr> items;
    DocumentForm form{};
};

/// Writes nothing if the format cannot hold a key. Removes nothing: returns a notice for each other file in the folder
/// that readFolder() would take, and for each namespace that the layout has no place for.
Result<QStringList> writeFolder(const QString &path, const Layout &layout, std::span<const NamespaceItems> namespaces,
                                Format format = Format::Properties, NonAscii nonAscii = NonAscii::Escaped);

} // namespace leto
