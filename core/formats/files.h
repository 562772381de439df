#pragma once

#include "core/model/limits.h"
#include "core/model/result.h"

namespace leto {

/// The bytes of a file or pipe, or of standard input for "-". Errors name the path.
Result<std::string> readFile(const QString &path, std::size_t limit = limits::FileBytes);

enum class FileAccess { Default, OwnerOnly };

/// Replaces the file whole and durably, or leaves it as it was. "-" is standard output; it and special files, such as
/// /dev/stdout or a pipe, are written in place. Errors name the path.
Result<> writeFile(const QString &path, std::string_view bytes, FileAccess access = FileAccess::Default);

/// Missing, or empty as mktemp leaves it: there is nothing to lose.
bool isYetToBeMade(const QString &path);

/// How a message names a path given to readFile().
QString displayPath(const QString &path);

} // namespace leto
