#pragma once

#include "core/document/yaml/scalar_styles.h"

#include <unordered_map>

namespace leto::document::yaml {

/// A tree that is to be written.
struct NewNode {
    Node::Kind kind = Node::Kind::Scalar;
    ValueType type = ValueType::String;
    /// A merge key with the alias in `value`.
    bool isMerge = false;
    std::string name{};
    std::string value{};
    std::string above{};
    std::string beside{};
    /// Its anchor and tag, as they are written.
    std::string properties{};
    std::vector<NewNode> children{};

    /// What a marked node is after the edit. If it is one of the layout's, so that `isWritten`, its tags come along.
    static NewNode of(const Layout &layout, const Node &node, bool isWritten);
    /// Removes and returns the comment above its first line, which is that of a child if it is a list's element.
    std::string takeFirstComment(bool isElement);
};

/// How the members of a collection are written.
struct Habits {
    /// How far a map or list below a key is indented, and an element after its "-".
    int mapStep = 2;
    int listStep = 2;
    int elementStep = 2;
    Style keyStyle = Style::Plain;
    Style stringStyle = Style::Plain;
    std::string_view null = "null";
};

/// Finds each collection's habits once, and takes those of the whole text where it shows none.
class HabitFinder {
public:
    explicit HabitFinder(const Layout &layout) : m_layout(layout) {}
    const Habits &of(PlaceId collection);

private:
    void learn(Habits &habits, const Place &member) const;

    const Layout &m_layout;
    std::unordered_map<PlaceId, Habits> m_known;
};

/// Writes new nodes. No text starts with an indent or ends with a line end.
class Writer {
public:
    /// If `takesBlockScalars`, a string with several lines is written as a block where that can hold it.
    Writer(const Habits &habits, std::string_view newline, bool takesBlockScalars)
        : m_habits(habits), m_newline(newline), m_takesBlockScalars(takesBlockScalars)
    {
    }

    /// Members of a block collection, with their comments.
    std::string blockMembers(std::vector<NewNode> members, Node::Kind kind, int indent) const;
    /// What follows the ":" or "-" of a member at that indent, without the properties. A collection is all body.
    ValueText blockValue(NewNode node, Node::Kind parent, int indent) const;

    /// Without the member's own comments. Those of its children are followed by a new line with that indent.
    std::string flowMember(const NewNode &node, Node::Kind parent, int indent) const;
    std::string flowValue(const NewNode &node, int indent) const;
    /// Members with their comments and a comma after each but the last, to stand within a line.
    std::string flowMembers(std::span<const NewNode> members, Node::Kind kind, int indent, bool hasLastComma) const;

    /// A scalar or empty collection on one line.
    std::string leaf(const NewNode &node, Style style, bool isInFlow) const;
    std::string lineBreak(int indent) const { return std::string(m_newline).append(indent, ' '); }
    /// Each line is followed by lineBreak().
    std::string commentAbove(std::string_view comment, int indent) const;
    /// With the space before it.
    static std::string commentBeside(std::string_view comment);

private:
    std::string key(const NewNode &node, bool isInFlow, int indent) const;

    const Habits &m_habits;
    std::string_view m_newline;
    bool m_takesBlockScalars;
};

/// Both, with a space between them if neither is empty.
std::string spaced(std::string_view first, std::string_view second);

} // namespace leto::document::yaml
