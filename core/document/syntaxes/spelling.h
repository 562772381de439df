#pragma once

#include <functional>
#include <string>
#include <string_view>

/// Writing a changed string so that what is unchanged in it keeps its escapes and line breaks.
namespace leto::document::syntaxes {

/// A character or an escape as it is written, and what it stands for. A line's continuation stands for nothing.
struct Unit {
    std::size_t size;
    std::string text;
};

/// Reads the unit that starts a text that is not empty.
using UnitReader = Unit (*)(std::string_view written);

/// The first character, standing for itself.
Unit plainUnit(std::string_view written);

std::string unescape(std::string_view written, UnitReader read);

/// The value, with as much of its start and end as possible copied from `written`, and the rest escaped.
std::string respell(std::string_view written, UnitReader read, std::string_view value,
                    const std::function<std::string(std::string_view)> &escape);

/// How a text writes the characters beyond ASCII.
struct UnicodeStyle {
    bool hasRaw = false;
    bool hasEscapes = false;
    bool isLowerCase = false;

    void learnFrom(std::string_view written);
    /// Replaces each of them by \uXXXX.
    std::string escape(std::string_view text) const;
};

} // namespace leto::document::syntaxes
