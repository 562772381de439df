#include "app/desktop/document/line_marks.h"

#include "core/model/change/text_diff.h"

#include <algorithm>

namespace leto {

LineMarks markChangedLines(std::string_view released, std::string_view edited)
{
    const auto lastLine = static_cast<std::size_t>(std::ranges::count(edited, '\n'));
    LineMarks marks;
    for (const Hunk &hunk : diffTokens(splitLines(released), splitLines(edited))) {
        const std::size_t replaced = hunk.oldEnd - hunk.oldBegin;
        if (hunk.newBegin == hunk.newEnd)
            marks.emplace(std::min(hunk.newBegin, lastLine), Tone::Delete);
        for (std::size_t line = hunk.newBegin; line < hunk.newEnd; ++line)
            marks.emplace(line, line - hunk.newBegin < replaced ? Tone::Update : Tone::Create);
    }
    return marks;
}

} // namespace leto
