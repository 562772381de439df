#pragma once

#include "core/client/foreign/submission.h"
#include "core/model/limits.h"

/// A namespace that a store keeps as one text. NAME.properties is the table NAME, as in an import, and any other file
/// is the document of its name. Both are edited in place.
namespace leto::foreign {

/// From an address that ends in a file's name. Nothing if the name is not that of a known syntax.
std::optional<NamespaceInfo> namespaceOfFile(Address file);
/// The inverse.
Address fileOfNamespace(const NamespaceInfo &info);
Result<> validateAddress(const Address &address);

/// With its count of keys, and with no release. The error names the line.
Result<NamespaceState> stateOfText(NamespaceInfo info, std::string_view bytes);

/// Keys and hunks for a document, and otherwise the items that differ.
std::vector<Entry> entriesBetween(std::optional<DocumentKind> kind, const Snapshot &before, const Snapshot &after);

struct TextStep : Step {
    /// The stored items that were merged with.
    Snapshot before{};
    /// What the file is to hold.
    std::string text{};
};

/// Merges the set with its namespace, whose file holds the bytes or, if it is deleted, last held them. `info` is null
/// if the store has never had one at the address.
Result<TextStep> mergeText(const ItemChangeSet &set, const NamespaceInfo *info, std::string_view bytes, Origin origin);

/// findingsIn(), and a text that clients could no longer parse.
std::vector<Finding> findingsInText(const TextStep &step, Origin origin);

} // namespace leto::foreign
