#pragma once

#include "core/formats/format.h"
#include "core/model/records/catalog.h"

/// A file as the content of one namespace. A document namespace's text moves byte for byte, under DocumentKey; other
/// namespaces move as the items of a format.
namespace leto {

/// The form of the namespace at an address or, if there is none, the form that it gets. A name that can be either, such
/// as app.toml, follows its counterparts and the public namespace that it overrides; with none, a file makes a
/// document.
DocumentForm formAt(const Catalog &catalog, const Address &address, bool isFromFile);

/// `kind` is the namespace's. `format` is the user's explicit choice, if any. Without one, `fileName` decides; no name
/// or
/// "-" means properties, and a name that tells nothing is refused. For a document with keys, a file of another format
/// gives those keys. Errors and notices start with the file's name.
Result<Source> readNamespace(std::optional<DocumentKind> kind, std::string_view bytes, const QString &fileName,
                             std::optional<Format> format = {}, const ReadOptions &options = {});

/// readFile(), then readNamespace().
Result<Source> loadNamespace(std::optional<DocumentKind> kind, const QString &path, std::optional<Format> format = {},
                             const ReadOptions &options = {});

/// With no format: a document's text, or properties. With one, a document is the single key "content" in that format,
/// unless that is its own and not JSON. Its sealed items are left out.
Result<std::string> writeNamespace(std::optional<DocumentKind> kind, std::span<const ItemPtr> items,
                                   std::optional<Format> format = {}, NonAscii nonAscii = NonAscii::Escaped);

} // namespace leto
