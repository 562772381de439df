#pragma once

#include "core/document/yaml/lines.h"
#include "core/text/faults.h"

#include <boost/container/deque.hpp>

#include <deque>

/// A YAML text as it is written: where each node stands, with aliases and merge keys not yet followed.
namespace leto::document::yaml {

using PlaceId = std::uint32_t;
inline constexpr PlaceId NoPlace = ~PlaceId{0};

/// Pair is a map without braces in a flow list: `[a: 1]`. Empty is a scalar of which nothing is written.
enum class Style : std::uint8_t { Empty, Plain, Single, Double, Literal, Folded, Alias, Block, Flow, Pair };

/// What a tag says of a value. Other is one of YAML's own that Leto does not interpret, such as !!timestamp.
enum class Tag : std::uint8_t { None, Foreign, String, Null, Boolean, Integer, Float, Binary, Other };

/// One written node and, unless it is a root or a key, the member whose value it is.
///
///     # comment        commentsBegin
///     key: &a !t |-    start, indicatorEnd, anchor, tagSpan, begin, headEnd
///       text           end
struct Place {
    Node::Kind kind = Node::Kind::Scalar;
    ValueType type = ValueType::String;
    Style style = Style::Empty;
    Style keyStyle = Style::Empty;
    Tag tag = Tag::None;
    bool isKey = false;
    bool isMerge = false;
    bool isInFlow = false;
    /// False for a key that has no colon, and for a root that has no "---".
    bool hasIndicator = true;
    /// Of a block scalar whose header has "+". Its end is then that of the last blank line.
    bool keepsBlankLines = false;

    PlaceId id = 0;
    PlaceId parent = NoPlace;
    PlaceId firstMember = NoPlace;
    PlaceId nextMember = NoPlace;
    /// The places of the member, with those of its key, are [firstId, endId).
    PlaceId firstId = 0;
    PlaceId endId = 0;
    /// Of an alias.
    PlaceId target = NoPlace;
    std::uint32_t memberCount = 0;

    int line = 0;
    /// Of a block collection's members, or of a block scalar's lines.
    int indent = 0;

    /// The member's own comment lines are [commentsBegin, lineBegin). Members that start on one line, as in `- a: 1`,
    /// share them. Both are `start` for a member of a flow collection that is not the first on its line.
    std::size_t commentsBegin = 0;
    std::size_t lineBegin = 0;
    /// Of its key, "?" or "-".
    std::size_t start = 0;
    /// After its ":", "-" or "---". Without one, where that would stand.
    std::size_t indicatorEnd = 0;
    Span anchor{};
    Span tagSpan{};
    /// After the anchor and the tag, or else indicatorEnd.
    std::size_t propertiesEnd = 0;
    std::size_t begin = 0;
    /// Where a comment beside it would follow.
    std::size_t headEnd = 0;
    /// Never after a line end.
    std::size_t end = 0;

    /// Views of the text, or of Layout::decoded.
    std::string_view name{};
    std::string_view value{};

    bool isBlockScalar() const { return style == Style::Literal || style == Style::Folded; }
    bool hasProperties() const { return propertiesEnd != indicatorEnd; }
    bool isNull() const { return kind == Node::Kind::Scalar && type == ValueType::Json; }
};

/// A place keeps its address while more are added.
using Places =
    boost::container::deque<Place, void, boost::container::deque_options_t<boost::container::block_size<64>>>;

struct Section {
    PlaceId root;
    /// Where its "...", the next section or the end of the text is.
    std::size_t end;
};

struct Layout {
    Lines text;
    /// In the order of the text. A key has a place only if it is a collection or an alias, or has an anchor.
    Places places{};
    /// The scalars that are not written as they are, such as those with escapes or several lines.
    std::deque<std::string> decoded{};
    /// At least one.
    std::vector<Section> sections{};
    std::vector<PlaceId> aliases{};
    std::vector<PlaceId> blockScalars{};
    std::optional<SyntaxFault> strictFault{};
    std::optional<SyntaxFault> foreignTag{};
    std::optional<SyntaxFault> complexKey{};

    /// Null for NoPlace.
    const Place *find(PlaceId id) const { return id == NoPlace ? nullptr : &places[id]; }
    const Place &resolved(const Place &place) const
    {
        return place.style == Style::Alias ? places[place.target] : place;
    }
    /// The column of the members of the innermost block collection around it, or -1.
    int indentAround(const Place &place) const;
    /// Whether it is a block collection that starts on the line of a "-", or a root without "---".
    bool isCompact(const Place &place) const;
    /// The comment at the end of its line, from its sign. If it has none, the empty span where one would be added.
    Span commentBeside(const Place &place) const;
};

} // namespace leto::document::yaml
