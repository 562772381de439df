#include "core/document/yaml/sharing.h"

#include <algorithm>

namespace leto::document::yaml {
namespace {

bool haveSameResult(const Node &a, const Node &b)
{
    if (a.kind != b.kind || (a.kind == Node::Kind::Scalar && (a.type != b.type || a.value != b.value)))
        return false;
    const auto stays = [](const Node &node) { return node.mark != Mark::Removed; };
    for (auto x = a.children.begin(), y = b.children.begin();; ++x, ++y) {
        x = std::find_if(x, a.children.end(), stays);
        y = std::find_if(y, b.children.end(), stays);
        if (x == a.children.end() || y == b.children.end())
            return x == a.children.end() && y == b.children.end();
        if (x->name != y->name || !haveSameResult(*x, *y))
            return false;
    }
}

} // namespace

Sharing::Sharing(const Layout &layout, std::span<const Node> marked)
    : m_layout(layout), m_nodes(layout.places.size()), m_isGone(layout.places.size())
{
    for (std::size_t i = 0; i < marked.size(); ++i) {
        if (marked[i].place == layout.sections[i].root)
            visit(marked[i]);
    }
}

void Sharing::visit(const Node &node)
{
    const Place &place = m_layout.places[node.place];
    m_nodes[place.id] = &node;
    if (node.mark == Mark::Removed) {
        m_removesMembers = true;
        std::fill(m_isGone.begin() + place.firstId, m_isGone.begin() + place.endId, true);
    } else if (node.mark == Mark::Replaced && !node.isBorrowed) {
        // Aliases follow a new value only if it is of the kind that they stood for.
        const PlaceId first = node.kind == place.kind ? place.id + 1 : place.id;
        std::fill(m_isGone.begin() + first, m_isGone.begin() + place.endId, true);
    } else if (node.mark == Mark::Entered && !node.isBorrowed) {
        for (const Node &child : node.children) {
            if (child.mark != Mark::Inserted && !isMerged(m_layout, node, child))
                visit(child);
        }
    }
}

bool Sharing::follows(const Node &borrowed) const
{
    if (borrowed.mark == Mark::Kept)
        return true;
    const Place &place = m_layout.places[borrowed.place];
    // An alias that is repeated through another is edited where it is written.
    const bool isRepeat = m_nodes[place.id] && m_nodes[place.id] != &borrowed && m_nodes[place.id]->mark != Mark::Kept;
    const Place &written = isRepeat ? place : m_layout.resolved(place);
    const Node *source = m_nodes[written.id];
    if (!source || source == &borrowed)
        return false;
    if (borrowed.mark == Mark::Removed)
        return isRepeat && source->mark == Mark::Removed;
    if (source->mark == Mark::Removed || (isGone(written.id) && !isRepeat))
        return false;
    if (borrowed.mark != Mark::Entered || borrowed.kind != Node::Kind::Map || source->mark != Mark::Entered)
        return haveSameResult(borrowed, *source);
    return std::ranges::all_of(borrowed.children, [&](const Node &child) {
        return child.mark == Mark::Inserted ? isAddedTo(written, child) : follows(child) && !child.hasNewComment;
    });
}

bool Sharing::isAddedTo(const Place &source, const Node &member) const
{
    const Node *node = m_nodes[source.id];
    if (node && node->mark == Mark::Entered && node->kind == Node::Kind::Map) {
        const auto added = std::ranges::find(node->children, member.name, &Node::name);
        if (added != node->children.end())
            return added->mark == Mark::Inserted && haveSameResult(*added, member);
    }
    if (source.style == Style::Alias)
        return isAddedTo(m_layout.resolved(source), member);
    for (const Place *inner = m_layout.find(source.firstMember); inner; inner = m_layout.find(inner->nextMember)) {
        if ((source.kind == Node::Kind::List || inner->isMerge) && isAddedTo(*inner, member))
            return true;
    }
    return false;
}

} // namespace leto::document::yaml
