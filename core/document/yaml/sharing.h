#pragma once

#include "core/document/yaml/layout.h"

namespace leto::document::yaml {

/// What an edit does to the written nodes, and so to the aliases and merge keys that repeat them.
class Sharing {
public:
    Sharing(const Layout &layout, std::span<const Node> marked);

    bool removesMembers() const { return m_removesMembers; }
    /// Whether its text, or for a replaced value only its anchor, will be gone.
    bool isGone(PlaceId id) const { return m_isGone[id]; }
    bool isEdited(PlaceId id) const { return m_nodes[id] && m_nodes[id]->mark != Mark::Kept; }
    void markGone(PlaceId id) { m_isGone[id] = true; }

    /// Whether a borrowed node gets all that is marked on it from the edit of its source.
    bool follows(const Node &borrowed) const;
    /// Whether a new member of a map comes there by being added to `source`, a map or a list of maps.
    bool isAddedTo(const Place &source, const Node &member) const;

private:
    void visit(const Node &node);

    const Layout &m_layout;
    /// By place. Null for one that is not in the trees.
    std::vector<const Node *> m_nodes;
    std::vector<bool> m_isGone;
    bool m_removesMembers = false;
};

/// Whether a child of a written map is there through its "<<".
inline bool isMerged(const Layout &layout, const Node &parent, const Node &child)
{
    return layout.places[child.place].parent != parent.place;
}

} // namespace leto::document::yaml
