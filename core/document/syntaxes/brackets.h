#pragma once

#include "core/document/syntaxes/splicer.h"

#include <functional>

/// Members between brackets, with commas: JSON's objects and arrays, and TOML's arrays and inline tables.
namespace leto::document::syntaxes {

/// How something new is laid out.
struct Layout {
    /// Of the line on which it begins.
    std::string indent{};
    /// Whether its members get a line each.
    bool isSpread = false;
    /// What a level adds to the indent.
    std::string_view step{};
    /// On one line: what follows a comma, and what lies inside the braces of a map.
    std::string_view gap = " ";
    std::string_view padding{};
};

/// One that is there, or a new one.
struct Member {
    /// Null if it is new.
    const Place *place;
    const Node *node;
    bool isRemoved = false;
    bool hasKey = false;
    /// Of a new one: what goes before its name, as in a dotted key.
    std::string_view prefix{};
};

class BracketWriter {
public:
    /// Gives a new member's key and value. `sibling` is the old member that it takes after, or null.
    using Write = std::function<Result<std::string>(const Member &, const Member *sibling, const Layout &)>;

    /// `layout` is the document's own, for where no sibling shows one.
    BracketWriter(Splicer &splicer, Layout layout, Write write);

    /// Removes and inserts members, which are in the order of the text. At least one of them is old.
    Result<> edit(std::span<const Member> members);
    /// A list or map, all of whose children are new.
    Result<std::string> write(const Node &node, const Layout &layout) const;
    /// Writes a list or map in place of an old value. Comments stay if that is an empty one of the same kind.
    Result<> replace(const Place &place, const Node &node, bool spreads);

private:
    struct Row {
        /// A comma follows the last member.
        bool hasTrailingComma;
        /// The last member that there will be.
        const Member *last;
        std::string_view gap;

        bool needsComma(const Member &member) const { return hasTrailingComma || &member != last; }
    };

    Row rowOf(std::span<const Member> members) const;
    Layout layoutLike(const Place &sibling, const Row &row) const;
    Result<std::string> linesOf(std::span<const Member> added, const Member &sibling, const Row &row) const;
    Result<> insertFirst(std::span<const Member> added, const Member &first, const Row &row);
    Result<> keep(const Member &kept, std::span<const Member> added, const Row &row);
    void removeRun(const Place &first, const Place &last, bool isFirst, bool isLast);
    void remove(std::span<const Member> members);

    Splicer &m_splicer;
    Layout m_layout;
    Write m_write;
};

/// Whether the value is a list or map whose members start on a line of their own.
bool isSpread(std::string_view value);

} // namespace leto::document::syntaxes
