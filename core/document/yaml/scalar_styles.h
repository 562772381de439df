#pragma once

#include "core/document/syntax.h"
#include "core/document/yaml/layout.h"

/// How a string is written in each style.
namespace leto::document::yaml {

/// Whether the text, without quotes, is one scalar with that content. Its type is another matter.
bool isPlainSyntax(std::string_view text, bool isInFlow);

/// On one line: in the style if that is Plain, Single or Double and can hold the string, and otherwise in quotes.
std::string inlineString(std::string_view value, Style style, bool isInFlow);
/// The same for what may stand at the start of a line.
std::string inlineKey(std::string_view name, Style style, bool isInFlow);

/// A value's text. A comment beside it goes between the two parts. Each line of the body follows a line end.
struct ValueText {
    std::string head{};
    std::string body{};
};

struct BlockForm {
    /// Literal or Folded.
    Style style;
    /// Of the collection around it, and of its own lines.
    int outerIndent;
    int indent;
    std::string_view newline;
    /// The header that it had. What that says stays, as far as it can.
    std::string_view oldHeader{};
};

/// Nothing if a block cannot hold the string.
std::optional<ValueText> blockString(std::string_view value, const BlockForm &form);

/// For a string that is wrapped over several lines: replaces only the words that differ, so that the rest stays wrapped
/// as it is. Nothing if the change is more than words within a paragraph.
std::optional<Splice> reworded(const Lines &text, const Place &old, std::string_view value);

} // namespace leto::document::yaml
