#include "core/document/syntaxes/comments.h"

#include "core/text/characters.h"
#include "core/text/comment_lines.h"

#include <algorithm>

namespace leto::document::syntaxes {
namespace {

void addBlockComment(std::optional<std::string> &comment, std::string_view inside)
{
    for (inside = trimmed(inside, " \t\r\n*"); !inside.empty();) {
        std::string_view line = trimmed(takeLine(inside));
        if (line.starts_with('*'))
            line = trimmedStart(line.substr(1));
        addCommentLine(comment, "# " + std::string(line));
    }
}

} // namespace

std::string readComment(std::string_view written)
{
    std::optional<std::string> comment;
    for (std::size_t sign = 0; (sign = written.find_first_of("#!;/")) != None;) {
        written.remove_prefix(sign);
        if (written.starts_with("/*")) {
            const std::size_t close = std::min(written.find("*/", 2), written.size());
            addBlockComment(comment, written.substr(2, close - 2));
            written.remove_prefix(std::min(close + 2, written.size()));
        } else {
            const std::string_view line = takeLine(written);
            addCommentLine(comment, line.substr(line.starts_with("//") ? 1 : 0));
        }
    }
    return std::move(comment).value_or("");
}

void readComments(std::string_view text, const Place &place, Node &node)
{
    if (!isEmpty(place.above))
        node.above = readComment(slice(text, place.above));
    if (!isEmpty(place.beside))
        node.beside = readComment(slice(text, place.beside));
}

std::string commentLines(std::string_view comment, std::string_view sign, std::string_view indent,
                         std::string_view lineEnd)
{
    std::string plain;
    appendCommentLines(plain, comment);
    std::string lines;
    for (std::string_view rest = plain; !rest.empty();)
        lines.append(indent).append(sign).append(takeLine(rest).substr(1)).append(lineEnd);
    return lines;
}

std::string commentBeside(std::string comment, std::string_view sign)
{
    std::ranges::replace(comment, '\n', ' ');
    return commentLines(comment, sign, "", "");
}

std::string joinedComments(const Node &node)
{
    return node.above + (node.above.empty() || node.beside.empty() ? "" : "\n") + node.beside;
}

} // namespace leto::document::syntaxes
