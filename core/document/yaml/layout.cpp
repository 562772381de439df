#include "core/document/yaml/layout.h"

namespace leto::document::yaml {

int Layout::indentAround(const Place &place) const
{
    for (const Place *outer = find(place.parent); outer; outer = find(outer->parent)) {
        if (outer->style == Style::Block)
            return outer->indent;
    }
    return -1;
}

bool Layout::isCompact(const Place &place) const
{
    return place.style == Style::Block && !place.hasProperties()
        && (!place.hasIndicator || text.afterBlanks(place.indicatorEnd) == place.begin);
}

Span Layout::commentBeside(const Place &place) const
{
    std::size_t end = place.headEnd;
    if (const std::size_t next = text.afterBlanks(end); place.isInFlow && text[next] == ',')
        end = next + 1;
    const std::size_t sign = text.afterBlanks(end);
    return text[sign] == '#' ? Span{sign, text.endOf(sign)} : Span{end, end};
}

} // namespace leto::document::yaml
