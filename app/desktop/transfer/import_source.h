#pragma once

#include "core/document/document.h"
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
    /// For a file: the namespace that the user has in view.
    std::optional<Address> near{};
    /// For a file: its keys are read, also where the target is a document. If not, it is a document's text.
    bool asKeys = false;
    std::optional<Format> format{};
    ReadOptions options{};
};

/// Where a file most likely belongs: in a namespace of its name beside `near`, else in `near` if that is a document of
/// its kind, else in a new document. A file that cannot be one goes where suggestTable() says.
Address suggestAddress(const Catalog &catalog, const std::optional<Address> &near, const QString &path);
/// Where its keys most likely belong: in a table of its name beside `near`, else in `near`, else in a new table.
Address suggestTable(const Catalog &catalog, const std::optional<Address> &near, const QString &path);
/// A document of the file's name beside `near`. Nothing if no document can have that name.
std::optional<Address> suggestDocument(const Catalog &catalog, const std::optional<Address> &near, const QString &path);
/// The kind of document that is at the address, or that a file makes there.
std::optional<DocumentKind> importedKindAt(const Catalog &catalog, const Address &address);
/// The environment of the folder's name in the app of `near`, if there is one; else an app of that name.
Scope suggestScope(const Catalog &catalog, const std::optional<Address> &near, const QString &folder);

/// Nothing for what looks like the folder of one app or environment. Empty if the user must be asked.
std::optional<std::string_view> repositoryLayoutOf(const QString &folder, const Catalog &catalog);

/// A file reads as a folder with one file.
Result<Folder> readImport(const ImportRequest &request, const Catalog &catalog);
/// The sections of a YAML or properties file, if it can be read and has several.
QStringList sectionsOf(const ImportRequest &request);

/// A namespace as its draft has it. Its id is empty if the import creates it.
struct ImportTarget {
    NamespaceInfo info;
    /// For a document that takes a text, in the stored form.
    Snapshot items;
    bool takesText = false;
};

/// One set for each file, in their order. Refuses to prune with a file that holds no key.
Result<std::vector<ItemChangeSet>> diffImport(const Folder &folder, std::span<const ImportTarget> targets, Prune prune);

} // namespace leto
