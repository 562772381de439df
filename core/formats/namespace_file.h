#pragma once

#include "core/formats/format.h"
#include "core/model/address.h"

/// A file as the content of one namespace. A document namespace's text moves byte for byte, under DocumentKey; other
/// namespaces move as the items of a format.
namespace leto {

/// `format` is the user's explicit choice, if any. Without one, `fileName` decides; no name or "-" means properties,
/// and a name that tells nothing is refused. Errors and notices start with the file's name.
Result<Source> readNamespace(const Address &address, std::string_view bytes, const QString &fileName,
                             std::optional<Format> format = {}, const ReadOptions &options = {});

/// readFile(), then readNamespace().
Result<Source> loadNamespace(const Address &address, const QString &path, std::optional<Format> format = {},
                             const ReadOptions &options = {});

/// With no format: a document's text, or properties. With one, a document is the single key "content" in that format,
/// except that a YAML document in YAML is its text.
Result<std::string> writeNamespace(const Address &address, std::span<const ItemPtr> items,
                                   std::optional<Format> format = {});

} // namespace leto
