#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Qt 6.4 knows only the Unicode encodings and Latin-1, and does not tell where bytes are invalid.
namespace leto::platform {

struct Converted {
    std::string utf8;
    /// If false, the text ends in the line that has the first invalid bytes, or just before that line.
    bool isValid = true;
};

/// Nothing if the system does not know the encoding.
std::optional<Converted> convertToUtf8(std::string_view bytes, const std::string &encoding);

} // namespace leto::platform
