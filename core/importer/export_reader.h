#pragma once

#include "core/importer/source.h"

namespace leto::importer {

/// Reads a zip that a portal exported, the folder that it was unpacked to, or the file of one namespace.
Result<Extract> readExport(const ApolloSource &source, const Scope &scope, const Watch &watch);
/// The same for the bytes of a zip.
Result<Extract> readExportedZip(std::string_view bytes, const Scope &scope = {}, const Watch &watch = {},
                                std::string_view encoding = {});

} // namespace leto::importer
