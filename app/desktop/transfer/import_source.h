#pragma once

#include "core/formats/folder.h"
#include "core/model/change/diff.h"
#include "core/model/records/catalog.h"

/// The steps of an import that read files and compare. They can run on any thread.
namespace leto {

enum class SourceKind { File, Folder };

struct ImportRequest {
    SourceKind kind = SourceKind::File;
    QString path{};
    /// As typed: an address for a file, APP or APP/ENV for a folder.
    QString target{};
    std::optional<Format> format{};
    ReadOptions options{};
};

/// Where a file most likely belongs: in a namespace of its name beside `near`, else in `near`, else in a new app.
Address suggestAddress(const Catalog &catalog, const std::optional<Address> &near, const QString &path);
/// The environment of the folder's name in the app of `near`, if there is one; else an app of that name.
Scope suggestScope(const Catalog &catalog, const std::optional<Address> &near, const QString &folder);

/// A file reads as a folder with one file.
Result<Folder> readImport(const ImportRequest &request, const Catalog &catalog);

/// A namespace as its draft has it. Its id is empty if the import creates it.
struct ImportTarget {
    NamespaceInfo info;
    Snapshot items;
};

/// One set for each file, in their order. Refuses to prune with a file that holds no key.
Result<std::vector<ItemChangeSet>> diffImport(const Folder &folder, std::span<const ImportTarget> targets, Prune prune);

} // namespace leto
