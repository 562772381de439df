#pragma once

#include "core/model/change/change.h"

/// In a change to a document, the key `content@12` stands for a hunk of lines that starts at line 12.
namespace leto {

/// The line of a hunk's key, from 1. Nothing for any other key.
std::optional<int> hunkLineOf(std::string_view key);
std::string hunkKey(int line);
/// The key of the lines that a hunk's path was made for. In a conflict, theirs may stand elsewhere than mine did.
std::string hunkKeyOfPath(std::string_view path);

/// Only for an entry of a document: a table can have such a key.
bool isHunk(const Entry &entry);

} // namespace leto
