#pragma once

#include "core/document/syntax.h"
#include "core/document/yaml/writer.h"

namespace leto::document::yaml {

/// Gathers the splices of one edit. It sees to it that the text ends as it did, with or without a line end, and that
/// no block scalar takes in lines that come to follow it.
class Patch {
public:
    Patch(const Layout &layout, bool removesMembers)
        : m_layout(layout), m_habits(layout), m_removesMembers(removesMembers)
    {
    }

    const Layout &layout() const { return m_layout; }
    /// For members of the collection. `nextLine` is the line that will follow what it writes in block style.
    Writer writerIn(PlaceId collection, std::optional<std::size_t> nextLine = std::nullopt);
    /// Where the lines from `line` on end that a block scalar just above them would take for its own.
    std::size_t endOfLinesTaken(std::size_t line, int indent, bool keepsBlankLines) const;

    /// What is inserted at one place stands in this order. Within a rank, what ends something follows what is inside
    /// it, which is spliced first, and what starts something goes before that.
    enum class Rank : std::uint8_t { Value, Closing, Beside, Body, LinesAfter, LinesBefore, Above, Opening };

    void replace(Span span, std::string text, Rank rank = Rank::Value);
    void insert(std::size_t at, std::string text, Rank rank) { replace({at, at}, std::move(text), rank); }
    /// `text` lacks its first indent and its last line end.
    void insertLines(std::size_t line, int indent, std::string_view text, Rank rank);
    void removeLines(Span lines);

    /// Its lines and those of its own comments. Comments within it that are no member's stay.
    void removeMemberLines(const Place &member);
    /// Members that start on one line share it, and the last one that is set counts.
    void setCommentAbove(const Place &member, std::string_view comment);
    std::string commentAbove(const Place &member) const;
    void setCommentBeside(const Place &member, std::string_view comment);

    std::vector<Splice> takeSplices();

private:
    struct Part {
        Splice splice;
        Rank rank;

        bool isLines() const { return rank >= Rank::LinesAfter && rank <= Rank::Above; }
    };

    /// Moves `from` past each of them.
    void removeUpToLooseComments(const Place &place, std::size_t &from);
    void writeCommentAbove(const Place &member, std::string_view comment);
    void joinLines();
    /// The block scalar that only blank lines part from the line, or null.
    const Place *blockScalarAbove(std::size_t line) const;
    void protectBlockScalars();
    void keepOpenEnd();

    const Layout &m_layout;
    HabitFinder m_habits;
    bool m_removesMembers;
    std::vector<Part> m_parts;
    /// By Place::lineBegin.
    std::unordered_map<std::size_t, std::pair<const Place *, std::string>> m_commentsAbove;
};

} // namespace leto::document::yaml
