#pragma once

#include <optional>
#include <string>
#include <string_view>

/// A comment as "# " lines. As in the files that Java writes, \uXXXX stands for a character, so any comment fits.
namespace leto {

void appendCommentLines(std::string &out, std::string_view comment);

/// Adds a line, which starts with its comment sign, to a comment.
void addCommentLine(std::optional<std::string> &comment, std::string_view line);

} // namespace leto
