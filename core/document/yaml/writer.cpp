#include "core/document/yaml/writer.h"

#include "core/document/yaml/scalar_types.h"
#include "core/text/characters.h"
#include "core/text/comment_lines.h"

#include <utility>

#include <ranges>

namespace leto::document::yaml {
namespace {

/// The quotes that all of some strings have, if one of them has them by choice.
class SharedQuotes {
public:
    void add(std::string_view value, Style style, bool isInFlow)
    {
        if (style != Style::Plain && style != Style::Single && style != Style::Double)
            return;
        m_style = m_style == Style::Empty || m_style == style ? style : Style::Plain;
        m_isChosen = m_isChosen || m_style == Style::Plain || inlineString(value, Style::Plain, isInFlow) == value;
    }

    Style style() const { return m_isChosen ? m_style : Style::Plain; }

private:
    Style m_style = Style::Empty;
    bool m_isChosen = false;
};

} // namespace

NewNode NewNode::of(const Layout &layout, const Node &node, bool isWritten)
{
    NewNode made{.kind = node.kind, .type = node.type, .name = node.name, .value = node.value};
    if (isWritten) {
        const Place &source = layout.resolved(layout.places[node.place]);
        if (node.mark != Mark::Replaced
            || (node.kind == source.kind && tagHolds(source.tag, node.type, node.value) && node.isLeaf()))
            made.properties = layout.text[source.tagSpan];
    }
    for (const Node &child : node.children) {
        const bool isChildWritten = isWritten && node.mark != Mark::Replaced && child.mark != Mark::Inserted;
        if (!isChildWritten || child.mark != Mark::Removed)
            made.children.push_back(of(layout, child, isChildWritten));
    }
    if (made.children.empty()) {
        made.above = node.above;
        made.beside = node.beside;
    }
    return made;
}

std::string NewNode::takeFirstComment(bool isElement)
{
    if (isElement && !children.empty() && properties.empty())
        return children.front().takeFirstComment(kind == Node::Kind::List);
    return std::exchange(above, {});
}

const Habits &HabitFinder::of(PlaceId collection)
{
    if (const auto known = m_known.find(collection); known != m_known.end())
        return known->second;
    Habits habits;
    if (collection == NoPlace) {
        habits.listStep = -1;
        for (const Place &place : std::views::reverse(m_layout.places))
            learn(habits, place);
        if (habits.listStep < 0)
            habits.listStep = habits.mapStep;
        return m_known[collection] = habits;
    }
    habits = of(NoPlace);
    SharedQuotes keys;
    SharedQuotes strings;
    for (const Place *member = m_layout.find(m_layout.places[collection].firstMember); member;
         member = m_layout.find(member->nextMember)) {
        learn(habits, *member);
        keys.add(member->name, member->keyStyle, member->isInFlow);
        if (member->type == ValueType::String)
            strings.add(member->value, member->style, member->isInFlow);
    }
    habits.keyStyle = keys.style();
    habits.stringStyle = strings.style();
    return m_known[collection] = habits;
}

void HabitFinder::learn(Habits &habits, const Place &member) const
{
    const Place *parent = m_layout.find(member.parent);
    if (!parent || member.isKey)
        return;
    if (member.isNull() && member.tag == Tag::None && parent->kind == Node::Kind::Map && member.hasIndicator)
        habits.null = member.value;
    if (parent->style != Style::Block)
        return;
    if (parent->kind == Node::Kind::Map) {
        if (member.style == Style::Block)
            (member.kind == Node::Kind::Map ? habits.mapStep : habits.listStep) = member.indent - parent->indent;
    } else if (const int spaces = m_layout.text.spacesAt(member.indicatorEnd);
               spaces > 0 && member.style != Style::Empty && member.indicatorEnd + spaces == member.begin) {
        habits.elementStep = spaces + 1;
    }
}

std::string Writer::blockMembers(std::vector<NewNode> members, Node::Kind kind, int indent) const
{
    const bool isList = kind == Node::Kind::List;
    std::string out;
    for (NewNode &member : members) {
        if (!out.empty())
            out += lineBreak(indent);
        out += commentAbove(member.takeFirstComment(isList), indent);
        out += isList ? "-" : key(member, false, indent);
        const std::string gap(isList ? m_habits.elementStep - 1 : 1, ' ');
        if (isList && !member.children.empty() && member.properties.empty()) {
            out += gap + blockMembers(std::move(member.children), member.kind, indent + m_habits.elementStep);
            continue;
        }
        const std::string properties = member.properties;
        const std::string beside = commentBeside(member.beside);
        const ValueText value = blockValue(std::move(member), kind, indent);
        if (const std::string head = spaced(properties, value.head); !head.empty())
            out += gap + head;
        out += beside + value.body;
    }
    return out;
}

ValueText Writer::blockValue(NewNode node, Node::Kind parent, int indent) const
{
    const bool isElement = parent == Node::Kind::List;
    const int step = isElement ? m_habits.elementStep : m_habits.mapStep;
    if (!node.children.empty()) {
        const int inner =
            indent < 0 ? 0 : indent + (!isElement && node.kind == Node::Kind::List ? m_habits.listStep : step);
        return {"", lineBreak(inner) + blockMembers(std::move(node.children), node.kind, inner)};
    }
    const std::string_view value = node.value;
    if (node.kind == Node::Kind::Scalar && node.type == ValueType::Json && value == "null" && !isElement && indent >= 0)
        return {std::string(m_habits.null)};
    if (m_takesBlockScalars && node.kind == Node::Kind::Scalar && node.type == ValueType::String
        && value.find('\n') < value.find_last_not_of('\n') && !value.ends_with("\n\n")) {
        if (auto block = blockString(value, {Style::Literal, indent, std::max(indent, 0) + step, m_newline}))
            return std::move(*block);
    }
    return {leaf(node, m_habits.stringStyle, false)};
}

std::string Writer::flowMember(const NewNode &node, Node::Kind parent, int indent) const
{
    return spaced(parent == Node::Kind::Map ? key(node, true, indent) : "",
                  spaced(node.properties, flowValue(node, indent)));
}

std::string Writer::flowValue(const NewNode &node, int indent) const
{
    if (node.children.empty())
        return leaf(node, m_habits.stringStyle, true);
    const std::string members = flowMembers(node.children, node.kind, indent, false);
    return node.kind == Node::Kind::List ? '[' + members + ']' : '{' + members + '}';
}

std::string Writer::flowMembers(std::span<const NewNode> members, Node::Kind kind, int indent, bool hasLastComma) const
{
    std::string out;
    bool isLineStart = false;
    for (const NewNode &member : members) {
        if (!isLineStart && !member.above.empty())
            out += lineBreak(indent);
        else if (!isLineStart && !out.empty())
            out += ' ';
        out += commentAbove(member.above, indent) + flowMember(member, kind, indent);
        if (hasLastComma || &member != &members.back())
            out += ',';
        isLineStart = !member.beside.empty();
        if (isLineStart)
            out += commentBeside(member.beside) + lineBreak(indent);
    }
    return out;
}

std::string Writer::leaf(const NewNode &node, Style style, bool isInFlow) const
{
    if (node.kind != Node::Kind::Scalar && !node.isMerge)
        return node.kind == Node::Kind::List ? "[]" : "{}";
    if (node.isMerge || (node.type == ValueType::Json && (node.value == "[]" || node.value == "{}")))
        return node.value;
    if (node.type == ValueType::String || !isPlainSyntax(node.value, isInFlow))
        return inlineString(node.value, style, isInFlow);
    // YAML 1.1 reads JSON's 1e3 as a string.
    const bool needsTag = node.type == ValueType::Number && node.properties.empty()
        && typeOfPlain(node.value) != ValueType::Number && typeOfScalar(node.value, true, Tag::Float) == node.type;
    return needsTag ? "!!float " + node.value : node.value;
}

std::string Writer::key(const NewNode &node, bool isInFlow, int indent) const
{
    // YAML looks only 1,024 characters ahead for the colon of a key that is not announced with "?".
    constexpr std::size_t LongestImplicitKey = 1000;
    const std::string name = node.isMerge ? "<<" : inlineKey(node.name, m_habits.keyStyle, isInFlow);
    if (name.size() <= LongestImplicitKey)
        return name + ':';
    return "? " + name + (isInFlow ? " " : lineBreak(indent)) + ':';
}

std::string Writer::commentAbove(std::string_view comment, int indent) const
{
    std::string lines;
    appendCommentLines(lines, comment);
    std::string out;
    for (std::string_view rest = lines; !rest.empty();)
        out.append(takeLine(rest)).append(lineBreak(indent));
    return out;
}

std::string Writer::commentBeside(std::string_view comment)
{
    std::string lines;
    appendCommentLines(lines, comment);
    std::string out;
    for (std::string_view rest = lines; !rest.empty();)
        out.append(" ").append(takeLine(rest));
    return out;
}

std::string spaced(std::string_view first, std::string_view second)
{
    return std::string(first).append(first.empty() || second.empty() ? "" : " ").append(second);
}

} // namespace leto::document::yaml
