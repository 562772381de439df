#pragma once

#include "core/document/syntaxes/place.h"

namespace leto::document::syntaxes {

/// The text of whole comment lines, or of one comment. The signs are "#", "!", ";", "//" and "/* */".
std::string readComment(std::string_view written);

/// Sets `above` and `beside`.
void readComments(std::string_view text, const Place &place, Node &node);

/// Each line of the comment after the indent and the sign, and with a line end.
std::string commentLines(std::string_view comment, std::string_view sign, std::string_view indent,
                         std::string_view lineEnd);

/// The comment on one line, after the sign.
std::string commentBeside(std::string comment, std::string_view sign);

/// Both comments of a node as one, for a place that has room for only one.
std::string joinedComments(const Node &node);

} // namespace leto::document::syntaxes
