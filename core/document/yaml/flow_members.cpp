#include "core/document/yaml/members.h"

#include <algorithm>
#include <utility>

namespace leto::document::yaml {
namespace {

class FlowSplicer {
public:
    FlowSplicer(Patch &patch, CollectionEdit &edit)
        : m_patch(patch), m_layout(patch.layout()), m_text(m_layout.text), m_edit(edit),
          m_isPair(edit.collection.style == Style::Pair),
          m_hasLastComma(commaAfter(*edit.members.back().place).has_value()),
          m_indent(m_layout.indentAround(edit.collection) + 3)
    {
    }

    void splice()
    {
        const MemberEdit *lastKept = nullptr;
        for (const MemberEdit &member : m_edit.members)
            lastKept = member.isRemoved ? lastKept : &member;

        std::vector<NewNode> added = std::move(m_edit.added);
        for (MemberEdit &member : m_edit.members) {
            if (member.isRemoved) {
                remove(*member.place, !lastKept || &member > lastKept, !lastKept);
            } else {
                insertBefore(member, added);
                added.clear();
            }
            std::ranges::move(member.added, std::back_inserter(added));
        }
        if (lastKept)
            append(*lastKept->place, lastKept->isLineTouched && !m_isPair, added);
        else
            refill(added);
        if (m_isPair) {
            m_patch.insert(m_edit.collection.begin, "{", Rank::Opening);
            m_patch.insert(m_edit.collection.end, "}", Rank::Closing);
        }
    }

private:
    using Rank = Patch::Rank;

    Writer writer() { return m_patch.writerIn(m_edit.collection.id); }

    std::optional<std::size_t> commaAfter(const Place &member) const
    {
        const std::size_t next = m_text.nextToken(member.end);
        return !m_isPair && m_text[next] == ',' ? std::optional(next) : std::nullopt;
    }

    bool startsLine(const Place &member) const { return !m_isPair && m_text.isFirstOnLine(member.start); }

    /// Where the member ends with its comma and comment, as far as they are on its line.
    std::size_t tailOf(const Place &member) const { return m_isPair ? member.end : m_layout.commentBeside(member).end; }

    bool endsLine(const Place &member) const { return !m_isPair && m_text.isEnd(m_text.afterBlanks(tailOf(member))); }

    /// What follows a comma within a line.
    std::string_view gap() const
    {
        const auto comma = m_edit.members.size() > 1 ? commaAfter(*m_edit.members.front().place) : std::nullopt;
        return comma && *comma + 1 == m_edit.members[1].place->start ? "" : " ";
    }

    void remove(const Place &member, bool isAtEnd, bool isEmptied)
    {
        const std::size_t tail = tailOf(member);
        if (startsLine(member) && endsLine(member)) {
            m_patch.removeMemberLines(member);
        } else {
            m_patch.removeLines({member.commentsBegin, member.lineBegin});
            const bool isFirst = &member == m_edit.members.front().place;
            const bool takesBlanksBefore =
                (isAtEnd || endsLine(member)) && !startsLine(member) && !(isEmptied && isFirst);
            m_patch.replace({takesBlanksBefore ? m_text.beforeBlanks(member.start) : member.start,
                             isAtEnd ? tail : m_text.afterBlanks(tail)},
                            "");
        }
        if (const auto comma = commaAfter(member); comma && *comma >= tail)
            m_patch.replace({*comma, *comma + 1}, "");
    }

    void insertLines(std::size_t line, int indent, std::span<const NewNode> members, bool hasLastComma, Rank rank)
    {
        std::string lines;
        for (const NewNode &member : members) {
            if (!lines.empty())
                lines += writer().lineBreak(indent);
            lines += writer().commentAbove(member.above, indent);
            lines += writer().flowMember(member, m_edit.collection.kind, std::max(indent, m_indent));
            lines += hasLastComma || &member != &members.back() ? "," : "";
            lines += Writer::commentBeside(member.beside);
        }
        if (!lines.empty())
            m_patch.insertLines(line, indent, lines, rank);
    }

    std::string withinLine(std::span<const NewNode> members, bool hasLastComma)
    {
        return writer().flowMembers(members, m_edit.collection.kind, m_indent, hasLastComma);
    }

    void insertBefore(const MemberEdit &edit, std::span<const NewNode> members)
    {
        const Place &next = *edit.place;
        if (members.empty())
            return;
        if (startsLine(next))
            insertLines(next.commentsBegin, m_text.spacesAt(next.lineBegin), members, true, Rank::LinesBefore);
        else if (edit.isLineTouched && !m_isPair) // Before the comment that it may be getting.
            m_patch.replace({m_text.beforeBlanks(next.start), next.start}, ' ' + withinLine(members, true) + ' ',
                            Rank::Body);
        else
            m_patch.insert(next.start, withinLine(members, true).append(members.back().beside.empty() ? gap() : ""),
                           Rank::Opening);
    }

    /// If `isTouched`, the last member may be getting a comment beside it.
    void append(const Place &last, bool isTouched, std::span<const NewNode> members)
    {
        auto comma = commaAfter(last);
        if (comma && *comma >= tailOf(last) && !members.empty()) {
            // It is on a later line, and would part the new members from the last one's comment.
            m_patch.replace({*comma, *comma + 1}, "");
            comma.reset();
        }
        // A comma directly after a colon or a tag would be read as part of it.
        const std::string newComma = last.style == Style::Empty ? " ," : ",";
        const bool hasComment = !m_isPair && !m_text[m_layout.commentBeside(last)].empty();
        if (!members.empty() && endsLine(last) && (startsLine(last) || hasComment || isTouched)) {
            if (!comma)
                m_patch.insert(last.end, newComma, Rank::Closing);
            insertLines(m_text.after(last.end), startsLine(last) ? m_text.spacesAt(last.lineBegin) : m_indent, members,
                        m_hasLastComma, Rank::LinesAfter);
            return;
        }
        if (!members.empty() && isTouched) {
            if (!comma)
                m_patch.insert(last.end, newComma, Rank::Closing);
            m_patch.insert(m_text.afterBlanks(tailOf(last)), withinLine(members, m_hasLastComma), Rank::Body);
            return;
        }
        if (!members.empty())
            m_patch.insert(last.end,
                           newComma + std::string(members.front().above.empty() ? gap() : "")
                               + withinLine(members, false),
                           Rank::Closing);
        if (comma && !m_hasLastComma)
            m_patch.replace({*comma, *comma + 1}, "");
    }

    /// Every written member has gone.
    void refill(std::span<const NewNode> members)
    {
        const Place &first = *m_edit.members.front().place;
        if (startsLine(first) && endsLine(first))
            insertLines(first.commentsBegin, m_text.spacesAt(first.lineBegin), members, m_hasLastComma,
                        Rank::LinesBefore);
        else
            m_patch.insert(first.start, withinLine(members, false), Rank::Opening);
    }

    Patch &m_patch;
    const Layout &m_layout;
    const Lines &m_text;
    CollectionEdit &m_edit;
    bool m_isPair;
    bool m_hasLastComma;
    /// Of a line that a comment forces.
    int m_indent;
};

} // namespace

void spliceFlowMembers(Patch &patch, CollectionEdit edit)
{
    FlowSplicer(patch, edit).splice();
}

} // namespace leto::document::yaml
