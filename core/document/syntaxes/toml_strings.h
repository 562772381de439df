#pragma once

#include "core/document/syntaxes/place.h"

/// TOML's four styles of string, and its keys.
namespace leto::document::syntaxes {

/// Where the string that starts at `at` ends, or None.
std::size_t endOfTomlString(std::string_view text, std::size_t at);

/// The content of a string that is written with its quotes.
std::string readTomlString(std::string_view written);

/// In the style of `old` if that is a string and can hold the value.
std::string writeTomlString(std::string_view value, std::string_view old, std::string_view lineEnd);

bool isBareKeyCharacter(char c);
std::string writeTomlKey(std::string_view name);

} // namespace leto::document::syntaxes
