#include "core/document/yaml/nodes.h"

#include "core/text/comment_lines.h"

#include <unordered_set>

namespace leto::document::yaml {
namespace {

class NodeBuilder {
public:
    NodeBuilder(const Layout &layout, NodeSink *sink) : m_layout(layout), m_sink(sink) {}

    /// `aliasLine` is 0 unless the place is reached through an alias or a merge key.
    void build(Node &node, const Place &place, int aliasLine) const
    {
        const Place &source = m_layout.resolved(place);
        node.kind = source.kind;
        node.name = place.name;
        node.place = place.id;
        node.line = aliasLine > 0 ? aliasLine : place.line;
        node.isBorrowed = aliasLine > 0 || &source != &place;
        node.span = {source.begin, source.end};
        if (aliasLine == 0 && place.parent != NoPlace && source.memberCount == 0) {
            node.above = commentAboveOf(m_layout, place);
            node.beside = commentBesideOf(m_layout, place);
        }
        if (m_sink)
            m_sink->begin(node);
        if (source.kind == Node::Kind::Scalar) {
            node.type = source.type;
            node.value = source.isNull() ? std::string_view("null") : source.value;
        } else {
            node.children.reserve(m_sink ? 0 : source.memberCount);
            addMembers(node, source, node.isBorrowed ? node.line : 0);
        }
        if (m_sink)
            m_sink->end(node);
    }

private:
    using Names = std::unordered_set<std::string_view>;

    const Place *first(const Place &place) const { return m_layout.find(place.firstMember); }
    const Place *next(const Place &place) const { return m_layout.find(place.nextMember); }

    void addMember(Node &parent, const Place &member, int aliasLine) const
    {
        std::optional<Node> passing;
        build(m_sink ? passing.emplace() : parent.children.emplace_back(), member, aliasLine);
    }

    /// Merged members stand where their "<<" does. A map's own keys win, then those merged first.
    void addMembers(Node &node, const Place &collection, int aliasLine) const
    {
        std::optional<Names> taken;
        for (const Place *member = first(collection); member; member = next(*member)) {
            if (!member->isMerge) {
                addMember(node, *member, aliasLine);
                continue;
            }
            std::vector<const Place *> merged;
            if (!taken)
                takeOwnNames(collection, taken.emplace(), merged);
            merged.clear();
            merge(*member, *taken, merged);
            for (const Place *other : merged)
                addMember(node, *other, aliasLine > 0 ? aliasLine : member->line);
        }
    }

    /// Adds the members whose names were free, and the merge keys.
    void takeOwnNames(const Place &map, Names &taken, std::vector<const Place *> &members) const
    {
        for (const Place *member = first(map); member; member = next(*member)) {
            if (member->isMerge || taken.insert(member->name).second)
                members.push_back(member);
        }
    }

    void merge(const Place &value, Names &taken, std::vector<const Place *> &merged) const
    {
        const Place &source = m_layout.resolved(value);
        if (source.kind == Node::Kind::List) {
            for (const Place *element = first(source); element; element = next(*element))
                merge(*element, taken, merged);
            return;
        }
        std::vector<const Place *> members;
        takeOwnNames(source, taken, members);
        for (const Place *member : members) {
            if (member->isMerge)
                merge(*member, taken, merged);
            else
                merged.push_back(member);
        }
    }

    const Layout &m_layout;
    NodeSink *m_sink;
};

} // namespace

Node nodeAt(const Layout &layout, const Place &place, NodeSink *sink)
{
    Node node;
    NodeBuilder(layout, sink).build(node, place, 0);
    return node;
}

std::string commentAboveOf(const Layout &layout, const Place &place)
{
    const Lines &text = layout.text;
    std::optional<std::string> comment;
    for (std::size_t line = place.commentsBegin; line < place.lineBegin;) {
        const std::size_t end = text.endOf(line);
        addCommentLine(comment, text[{text.afterBlanks(line), end}]);
        line = end + text.breakAt(end);
    }
    return std::move(comment).value_or("");
}

std::string commentBesideOf(const Layout &layout, const Place &place)
{
    std::optional<std::string> comment;
    if (const std::string_view line = layout.text[layout.commentBeside(place)]; !line.empty())
        addCommentLine(comment, line);
    return std::move(comment).value_or("");
}

} // namespace leto::document::yaml
