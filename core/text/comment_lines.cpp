#include "core/text/comment_lines.h"

#include "core/text/characters.h"

#include <QChar>

#include <algorithm>

namespace leto {

void appendCommentLines(std::string &out, std::string_view comment)
{
    if (comment.empty())
        return;
    out += '#';
    bool isLineStart = true;
    while (!comment.empty()) {
        const auto [code, size] = firstCharacter(comment);
        if (isLineStart && code != '\n')
            out += ' ';
        isLineStart = code == '\n';
        if (code == '\n')
            out += "\n#";
        else if (code == '\\' ? readUnicodeEscape(comment).has_value() : code != '\t' && isHidden(code))
            appendUnicodeEscape(out, code);
        else
            out += comment.substr(0, size);
        comment.remove_prefix(size);
    }
    out += '\n';
}

void addCommentLine(std::optional<std::string> &comment, std::string_view line)
{
    if (comment)
        *comment += '\n';
    else
        comment.emplace();
    line.remove_prefix(line.substr(1).starts_with(' ') ? 2 : 1);
    while (!line.empty()) {
        const auto escape = readUnicodeEscape(line);
        if (escape && escape->code != 0 && !QChar::isSurrogate(escape->code)) {
            appendCharacter(*comment, escape->code);
            line.remove_prefix(escape->size);
        } else {
            const std::size_t plain = std::min(line.find('\\', 1), line.size());
            *comment += line.substr(0, plain);
            line.remove_prefix(plain);
        }
    }
}

} // namespace leto
