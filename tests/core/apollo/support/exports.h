#pragma once

#include "core/importer/apollo_import.h"

namespace leto::test {

/// The items as Apollo's portal exports a namespace.
std::string exportedFile(std::span<const ItemPtr> items);
/// Writes a zip archive of paths and their contents.
void putZip(const QString &path, const std::vector<std::pair<std::string, std::string>> &files);

/// Runs an import to its end.
Result<ImportReport> importFrom(Backend &target, ApolloSource source, ImportOptions options = {});

} // namespace leto::test
