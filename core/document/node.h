#pragma once

#include "core/model/items/item.h"

#include <vector>

/// The tree that every syntax reads a text into, and that an edit is marked on.
namespace leto::document {

/// The bytes [begin, end) of a text.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool operator==(const Span &) const = default;
};

/// What an edit does to a node.
enum class Mark : std::uint8_t {
    Kept,
    /// It stays, and something below it is marked. At least one child remains, unless it is a root or an empty INI
    /// section.
    Entered,
    /// It has another value: a scalar, or a list or map (maybe empty) whose children are all new. Its name stays.
    Replaced,
    /// It goes, with its own comments and all below it. It keeps its children, whose marks say nothing.
    Removed,
    /// It is new, and so is all below it. It stands among its parent's children where it is to be written.
    Inserted,
};

struct Node {
    enum class Kind : std::uint8_t { Scalar, List, Map };

    Kind kind = Kind::Scalar;
    /// Of a scalar, as written: see ValueType. A null is the Json value "null", however it is spelt.
    ValueType type = ValueType::String;
    /// It is written elsewhere, and comes here through an alias or a merge key. So does all below it.
    bool isBorrowed = false;
    Mark mark = Mark::Kept;
    /// `above` or `beside` is to be written anew. Only for a leaf that is Kept or Replaced.
    bool hasNewComment = false;
    /// Its key in a map.
    std::string name{};
    /// Of a scalar: a string's content, or anything else as it is written.
    std::string value{};
    /// The comment lines directly above it, joined by line feeds, and the comment at the end of its line. Both are
    /// without their signs. Only those of leaves are used.
    std::string above{};
    std::string beside{};
    /// Of a leaf: where its value is written, with any quotes. Leaves that share one value through an alias have the
    /// same span, and no others do.
    Span span{};
    /// From 1, where its key or list element starts. For a borrowed node, the line of the alias.
    int line = 0;
    /// The syntax's own, to find what else it knows of the node.
    std::uint32_t place = 0;
    /// Numbers the nodes of a text. An Outline sets it.
    mutable std::uint32_t id = 0;
    /// In the order of the text. A map may have a name twice where its syntax allows that, and the last then counts.
    std::vector<Node> children{};

    /// A scalar, or an empty list or map.
    bool isLeaf() const { return children.empty(); }
};

} // namespace leto::document
