#pragma once

#include "core/document/editing/locator.h"

namespace leto::document {

/// One entry, based on the document that it is for, with its place there.
struct Operation {
    Entry entry;
    Target target;
};

/// What to do about a new key whose place is taken by a value, or by keys below it.
enum class Clashes { Refuse, Replace };

/// Marks operations on a copy of an outline's trees, so that a syntax can write them.
class TreeEdit {
public:
    TreeEdit(const Document &document, Clashes clashes);

    /// An error names the key.
    Result<> mark(std::span<const Operation> operations);

    std::span<const Node> roots() const { return m_roots; }
    /// The sealed item that a leaf's placeholder stands for, or null.
    ItemPtr secretOf(const Node &leaf) const;

private:
    /// Where a new node goes among its siblings: after the old one at `after`, and then by `rank`.
    struct Order {
        int after;
        std::int64_t rank;
        auto operator<=>(const Order &) const = default;
    };

    void index(Node &node);
    void change(const Operation &operation);
    Result<> create(const Operation &operation);
    Result<> makeContainer(Node &node, const Segment &next, std::span<const Segment> path);
    Node &childOf(Node &parent, const Segment &segment, const Entry &entry);
    Order orderInMap(const Node &map, const Entry &entry);
    void setValue(Node &leaf, const Item &item);
    void settle(Node &node, bool isRoot, bool isInList);

    const Document &m_document;
    const Outline &m_outline;
    Clashes m_clashes;
    std::vector<Node> m_roots;
    /// By id. The pointers are good until the first node is added.
    std::vector<Node *> m_nodes;
    /// By id, for new nodes too: the parent's id, and the place among its children.
    std::vector<std::uint32_t> m_parents;
    std::vector<Order> m_orders;
    /// By the parent's id and the child's name or index.
    std::unordered_map<std::string, std::size_t> m_children;
    std::unordered_set<std::uint32_t> m_indexedMaps;
    std::unordered_map<std::string_view, std::uint32_t> m_createdKeys;
    std::unordered_set<std::uint32_t> m_droppedLists;
    std::unordered_map<std::uint32_t, ItemPtr> m_secrets;
};

} // namespace leto::document
