#include "core/document/syntaxes/brackets.h"

#include "core/text/characters.h"

#include <algorithm>

namespace leto::document::syntaxes {
namespace {

bool isOld(const Member &member)
{
    return member.place != nullptr;
}

bool hasMembers(std::string_view value)
{
    return (value.starts_with('[') || value.starts_with('{')) && trimmedStart(value.substr(1), " \t\r\n").size() > 1;
}

} // namespace

bool isSpread(std::string_view value)
{
    return hasMembers(value) && std::string_view("\r\n#/").find(value[afterBlanks(value, 1)]) != None;
}

BracketWriter::BracketWriter(Splicer &splicer, Layout layout, Write write)
    : m_splicer(splicer), m_layout(std::move(layout)), m_write(std::move(write))
{
}

Result<std::string> BracketWriter::write(const Node &node, const Layout &layout) const
{
    const bool isMap = node.kind == Node::Kind::Map;
    if (node.children.empty())
        return isMap ? "{}" : "[]";
    Layout inner = layout;
    if (layout.isSpread)
        inner.indent += layout.step;
    const std::string_view padding = isMap ? layout.padding : "";
    std::string out = std::string(isMap ? "{" : "[").append(layout.isSpread ? m_splicer.lineEnd() : padding);
    for (const Node &child : node.children) {
        LETO_TRY(text, m_write({.place = nullptr, .node = &child, .hasKey = isMap}, nullptr, inner));
        const bool isLast = &child == &node.children.back();
        if (!isLast)
            text += ',';
        if (layout.isSpread)
            out += m_splicer.linesOf(inner.indent, text, child.above, child.beside);
        else
            out.append(text).append(isLast ? padding : layout.gap);
    }
    return out.append(layout.isSpread ? layout.indent : "").append(isMap ? "}" : "]");
}

Result<> BracketWriter::replace(const Place &place, const Node &node, bool spreads)
{
    const std::string_view old = slice(m_splicer.text(), place.value);
    Layout layout = m_layout;
    layout.indent = slice(m_splicer.text(), place.indent);
    const std::string_view inside = hasMembers(old) ? trimmed(old.substr(1, old.size() - 2), " \t\r\n") : "";
    const bool keepsInside = place.isHollow && !inside.empty() && !node.isLeaf()
        && old.starts_with(node.kind == Node::Kind::Map ? '{' : '[');
    layout.isSpread = spreads || keepsInside;
    LETO_TRY(text, write(node, layout));
    if (keepsInside) {
        // Comments on lines of their own go after the members, so that no member takes them for its own.
        const std::string_view comments = slice(old, {1, old.find(inside) + inside.size()});
        const bool isBelow = isLineEnd(old[afterBlanks(old, 1)]);
        text.insert(isBelow ? beforeLineEnd(text, text.size() - 1 - layout.indent.size()) : 1, comments);
    }
    m_splicer.replace(place.value, std::move(text));
    return {};
}

BracketWriter::Row BracketWriter::rowOf(std::span<const Member> members) const
{
    Row row{false, nullptr, m_layout.gap};
    const Place *previous = nullptr;
    for (const Member &member : members) {
        if (!isOld(member))
            continue;
        row.hasTrailingComma = member.place->comma != None;
        if (previous && afterBlanks(m_splicer.text(), previous->comma + 1) == member.place->begin)
            row.gap = slice(m_splicer.text(), {previous->comma + 1, member.place->begin});
        previous = member.place;
    }
    return row;
}

Layout BracketWriter::layoutLike(const Place &sibling, const Row &row) const
{
    const std::string_view value = slice(m_splicer.text(), sibling.value);
    Layout layout = m_layout;
    layout.indent = slice(m_splicer.text(), sibling.indent);
    layout.isSpread = hasMembers(value) ? isSpread(value) : sibling.startsLine() && sibling.endsLine();
    layout.gap = row.gap;
    if (hasMembers(value) && value.starts_with('{') && !layout.isSpread)
        layout.padding = value.substr(1, afterBlanks(value, 1) - 1);
    return layout;
}

Result<std::string> BracketWriter::linesOf(std::span<const Member> added, const Member &sibling, const Row &row) const
{
    const Layout layout = layoutLike(*sibling.place, row);
    std::string lines;
    for (const Member &member : added) {
        LETO_TRY(text, m_write(member, &sibling, layout));
        lines += m_splicer.linesOf(layout.indent, text + (row.needsComma(member) ? "," : ""), member.node->above,
                                   member.node->beside);
    }
    return lines;
}

Result<> BracketWriter::insertFirst(std::span<const Member> added, const Member &first, const Row &row)
{
    if (first.place->startsLine()) {
        LETO_TRY(lines, linesOf(added, first, row));
        m_splicer.insertLines(first.place->above.begin, std::move(lines));
        return {};
    }
    const Layout layout = layoutLike(*first.place, row);
    for (const Member &member : added) {
        LETO_TRY(text, m_write(member, &first, layout));
        text.append(row.needsComma(member) ? "," : "").append(&member == row.last ? "" : row.gap);
        m_splicer.insert(first.place->begin, std::move(text));
    }
    return {};
}

Result<> BracketWriter::keep(const Member &kept, std::span<const Member> added, const Row &row)
{
    const Place &place = *kept.place;
    const bool hasBeside = !isEmpty(place.beside) || !kept.node->beside.empty();
    const bool addsLines = place.endsLine() && (place.startsLine() || hasBeside);
    bool needsComma = row.needsComma(kept);
    if (!added.empty() && addsLines) {
        LETO_TRY(lines, linesOf(added, kept, row));
        m_splicer.insertLines(place.nextLine, std::move(lines));
        // A comma on a later line would come after the new members.
        if (place.comma != None && place.comma >= place.end) {
            m_splicer.replace({place.comma, place.comma + 1}, {});
            m_splicer.insert(place.value.end, ",");
            return {};
        }
    }
    const std::size_t end = place.comma < place.beside.begin || place.endsLine() || isEmpty(place.beside)
        ? place.value.end
        : place.beside.end;
    if (!added.empty() && !addsLines) {
        const Layout layout = layoutLike(place, row);
        const bool breaks = place.startsLine() && place.comma == None;
        const std::string gap = breaks ? std::string(m_splicer.lineEnd()) + layout.indent : std::string(row.gap);
        for (const Member &member : added) {
            LETO_TRY(text, m_write(member, &kept, layout));
            m_splicer.insert(end, std::string(",").append(gap).append(text));
        }
        needsComma = row.needsComma(added.back());
    }
    if (needsComma && place.comma == None)
        m_splicer.insert(end, ",");
    else if (!needsComma && place.comma != None)
        m_splicer.replace({place.comma, place.comma + 1}, {});
    return {};
}

/// Removes neighbours that share a line. `isFirst` and `isLast` are among the old members.
void BracketWriter::removeRun(const Place &first, const Place &last, bool isFirst, bool isLast)
{
    const std::string_view text = m_splicer.text();
    if (last.comma != None && last.comma >= last.end)
        m_splicer.replace({last.comma, last.comma + 1}, {});
    if (first.startsLine() && last.endsLine()) {
        m_splicer.removeLines(Span{first.above.begin, last.nextLine});
        return;
    }
    if (!isEmpty(first.above))
        m_splicer.removeLines(first.above);
    Span span{first.begin, last.end};
    if (!first.startsLine() && !isFirst)
        span.begin = beforeBlanks(text, span.begin);
    else if (!isLast)
        span.end = afterBlanks(text, span.end);
    m_splicer.replace(span, {});
}

void BracketWriter::remove(std::span<const Member> members)
{
    std::vector<const Member *> old;
    for (const Member &member : members) {
        if (isOld(member))
            old.push_back(&member);
    }
    for (std::size_t first = 0; first < old.size(); ++first) {
        if (!old[first]->isRemoved)
            continue;
        std::size_t last = first;
        while (last + 1 < old.size() && old[last + 1]->isRemoved
               && afterBlanks(m_splicer.text(), old[last]->place->end) == old[last + 1]->place->begin)
            ++last;
        removeRun(*old[first]->place, *old[last]->place, first == 0, last + 1 == old.size());
        first = last;
    }
}

Result<> BracketWriter::edit(std::span<const Member> members)
{
    if (std::ranges::all_of(members, [](const Member &member) { return isOld(member) && !member.isRemoved; }))
        return {};
    remove(members);

    // With the removed ones left out, each run of new members follows one that stays, or comes first.
    const Member &firstOld = *std::ranges::find_if(members, isOld);
    Row row = rowOf(members);
    std::vector<Member> staying(members.begin(), members.end());
    std::erase_if(staying, [](const Member &member) { return member.isRemoved; });
    if (staying.empty())
        return {};
    row.last = &staying.back();
    auto kept = std::ranges::find_if(staying, isOld);
    LETO_CHECK(insertFirst({staying.begin(), kept}, firstOld, row));
    while (kept != staying.end()) {
        const auto next = std::find_if(kept + 1, staying.end(), isOld);
        LETO_CHECK(keep(*kept, {kept + 1, next}, row));
        kept = next;
    }
    return {};
}

} // namespace leto::document::syntaxes
