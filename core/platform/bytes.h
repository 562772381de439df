#pragma once

#include <QtGlobal>

#include <cstring>
#include <string_view>

namespace leto::platform {

/// Like text.find(needle, from). Where the system has memmem(), it skips ahead and does not stop at every place that
/// has the first byte.
inline std::size_t findBytes(std::string_view text, std::string_view needle, std::size_t from = 0)
{
#ifdef Q_OS_WIN
    return text.find(needle, from);
#else
    const void *found = ::memmem(text.data() + from, text.size() - from, needle.data(), needle.size());
    return found ? static_cast<const char *>(found) - text.data() : std::string_view::npos;
#endif
}

inline bool holdsBytes(std::string_view text, std::string_view needle)
{
    return findBytes(text, needle) != std::string_view::npos;
}

} // namespace leto::platform
