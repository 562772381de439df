#pragma once

#include "core/formats/source_builder.h"

/// Nested YAML or JSON, and how it flattens to Spring's key names.
namespace leto {

struct TreeNode;
/// Shared by every alias of it.
using TreeNodePtr = std::shared_ptr<const TreeNode>;

struct TreeMember {
    /// Merge is YAML's "<<". Complex is a key that is itself a list or a map.
    enum class Kind : std::uint8_t { Plain, Merge, Complex };

    /// Empty in a list.
    std::string key{};
    std::optional<std::string> comment{};
    int line = 0;
    Kind kind = Kind::Plain;
    TreeNodePtr node{};
};

/// What a node amounts to with every alias expanded. Keeping count refuses a bomb without expanding it.
struct TreeWeight {
    std::size_t nodes = 1;
    std::size_t leaves = 0;
    std::size_t bytes = 0;
    std::size_t depth = 0;
};

struct TreeNode {
    enum class Kind : std::uint8_t { Scalar, List, Map };

    Kind kind = Kind::Scalar;
    std::string text{};
    std::vector<TreeMember> members{};
    TreeWeight weight{};
};

TreeNodePtr scalarNode(std::string_view text);

/// Builds a tree from a parser's events, within the limits. Errors do not name a place.
class TreeBuilder {
public:
    /// Starts a member of the open list or map. Its node follows.
    void beginMember(TreeMember member);
    Result<> open(TreeNode::Kind kind);
    /// The finished list or map, which is yet to be added.
    TreeNodePtr close();
    /// Completes the member that was begun or, with nothing open, the root.
    Result<> add(TreeNodePtr node);
    /// Counts a node that is part of the open list or map against the limits. add() does that too.
    Result<> count(const TreeNode &node);

    bool isIn(TreeNode::Kind kind) const { return !m_open.empty() && m_open.back().kind == kind; }
    /// Whether the open list or map has a member that waits for its node.
    bool hasBegunMember() const;
    /// The later of two members of the open map that have the same key, or null.
    const TreeMember *findRepeatedKey() const;
    const TreeNodePtr &root() const { return m_root; }

private:
    std::vector<TreeNode> m_open;
    TreeNodePtr m_root;
    TreeWeight m_total;
};

/// Adds an item for each leaf under the root, which must be a map or empty.
Result<> flatten(const TreeNode &root, SourceBuilder &source);

} // namespace leto
