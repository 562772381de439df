#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Characters, escapes and lines, as the readers and writers share them.
namespace leto {

/// The code point that starts a text that is not empty. A byte that starts none gives U+FFFD with size 1.
struct Character {
    char32_t code;
    std::size_t size;
};
Character firstCharacter(std::string_view utf8);

void appendCharacter(std::string &out, char32_t code);

/// Control, zero-width and direction characters, and others that editors alter or YAML forbids. All are below U+10000.
bool isHidden(char32_t code);

/// \uXXXX
void appendUnicodeEscape(std::string &out, char32_t code);

/// With \uXXXX for each character beyond ASCII, or two of them.
std::string withAsciiOnly(std::string original);

/// Reads \uXXXX, or two of them that form a surrogate pair, from the start of the text.
std::optional<Character> readUnicodeEscape(std::string_view text);

/// Appends the text with the escapes that JSON, YAML and properties have in common: \n, \r, \t, \uXXXX for other hidden
/// characters, and a backslash before each of `special`, a choice from the space and "\=:#!.
void appendEscaped(std::string &out, std::string_view text, std::string_view special);

std::string_view trimmedStart(std::string_view text, std::string_view spaces = " \t");
std::string_view trimmed(std::string_view text, std::string_view spaces = " \t");

/// Removes the first line from `text` and returns it without its end: LF, CRLF or CR.
std::string_view takeLine(std::string_view &text);
int countLineEnds(std::string_view text);

/// Both from 1; the column is in characters.
struct TextPosition {
    int line;
    int column;
};
TextPosition positionOf(std::string_view text, std::size_t offset);

} // namespace leto
