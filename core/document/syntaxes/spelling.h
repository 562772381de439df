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

/// As appendEscaped(), but the joiners that Persian and emoji are spelt with stay as they are.
std::string escaped(std::string_view text, std::string_view special);

/// How a text writes the characters beyond ASCII.
struct UnicodeStyle {
    bool hasRaw = false;
    bool hasEscapes = false;
    /// How many more of the escapes have small letters than capitals.
    int lowerCaseLead = 0;

    void learnFrom(std::string_view written);
    /// Replaces each of them by \uXXXX.
    std::string escape(std::string_view text) const;
};

} // namespace leto::document::syntaxes
