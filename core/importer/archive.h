#pragma once

#include "core/model/limits.h"
#include "core/model/result.h"

#include <functional>

namespace leto::importer {

/// Apollo writes some 350 bytes for each item, so an export is several times the size of what it holds.
inline constexpr std::size_t ExpandedBytes = 4 * limits::FileBytes;

struct PackedFile {
    /// With "/" between its parts.
    std::string path;
    /// When it is expanded.
    std::size_t size;
    std::function<Result<std::string>()> read;
};

bool isZip(std::string_view bytes);

/// The files of a zip archive, whose bytes must outlive them. Nothing is unpacked to disk. Refuses a path that leaves
/// its folder, a file that expands past the limit for a file, and an archive that expands past ExpandedBytes.
Result<std::vector<PackedFile>> listZip(std::string_view bytes);
/// The same for an archive that has been unpacked.
Result<std::vector<PackedFile>> listFolder(const QString &path);

} // namespace leto::importer
