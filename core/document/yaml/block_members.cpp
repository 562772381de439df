#include "core/document/yaml/members.h"

#include <algorithm>
#include <utility>

namespace leto::document::yaml {
namespace {

class BlockSplicer {
public:
    BlockSplicer(Patch &patch, CollectionEdit &edit)
        : m_patch(patch), m_text(patch.layout().text), m_edit(edit), m_indent(edit.collection.indent)
    {
    }

    void splice()
    {
        const Place &first = *m_edit.members.front().place;
        std::size_t done = 0;
        if (m_text.isFirstOnLine(first.start))
            insert(first.commentsBegin, std::move(m_edit.added), Patch::Rank::LinesBefore);
        else
            done = spliceFirstLine();
        for (std::size_t i = 0; i < m_edit.members.size(); ++i) {
            MemberEdit &member = m_edit.members[i];
            if (member.isRemoved && i >= done)
                m_patch.removeMemberLines(*member.place);
            if (!member.added.empty())
                insert(lineAfter(*member.place), std::move(member.added), Patch::Rank::LinesAfter);
        }
    }

private:
    /// Keys that are commented out below a member stay with it.
    std::size_t lineAfter(const Place &member) const
    {
        std::size_t line = m_text.after(member.end);
        while (m_text.spacesAt(line) > m_indent + 1 && m_text[m_text.afterBlanks(line)] == '#')
            line = m_text.after(line);
        return line;
    }

    std::string written(std::vector<NewNode> members, std::optional<std::size_t> nextLine)
    {
        return m_patch.writerIn(m_edit.collection.id, nextLine)
            .blockMembers(std::move(members), m_edit.collection.kind, m_indent);
    }

    void insert(std::size_t line, std::vector<NewNode> members, Patch::Rank rank)
    {
        if (!members.empty())
            m_patch.insertLines(line, m_indent, written(std::move(members), line), rank);
    }

    /// The first member shares its line with a "-", which stays. Returns how many members have been dealt with.
    std::size_t spliceFirstLine()
    {
        const Place &first = *m_edit.members.front().place;
        std::vector<NewNode> added = std::move(m_edit.added);
        std::size_t removed = 0;
        for (; removed < m_edit.members.size() && m_edit.members[removed].isRemoved; ++removed)
            std::ranges::move(std::exchange(m_edit.members[removed].added, {}), std::back_inserter(added));
        if (removed == 0 && added.empty())
            return 0;

        const bool isList = m_edit.collection.kind == Node::Kind::List;
        const std::string comment = m_patch.commentAbove(first);
        m_patch.setCommentAbove(first, added.empty() ? "" : added.front().takeFirstComment(isList));
        if (removed == 0) {
            const Writer writer = m_patch.writerIn(m_edit.collection.id);
            m_patch.insert(first.start,
                           written(std::move(added), std::nullopt) + writer.lineBreak(m_indent)
                               + writer.commentAbove(comment, m_indent),
                           Patch::Rank::Opening);
            return 0;
        }
        if (added.empty() && canMoveUp(removed)) {
            m_patch.replace({first.start, m_edit.members[removed].place->start}, "");
            return removed;
        }
        const std::size_t begin = added.empty() ? m_text.beforeBlanks(first.start) : first.start;
        m_patch.replace({begin, m_text.endOf(first.end)}, written(std::move(added), std::nullopt));
        return 1;
    }

    /// Whether the member can take the first one's place without passing a comment.
    bool canMoveUp(std::size_t index) const
    {
        if (index == m_edit.members.size() || m_edit.members[index].isLineTouched)
            return false;
        for (std::size_t i = 1; i <= index; ++i) {
            const Place &member = *m_edit.members[i].place;
            const Span between{m_text.after(m_edit.members[i - 1].place->end),
                               i < index ? member.commentsBegin : member.lineBegin};
            if (between.begin != between.end)
                return false;
        }
        return true;
    }

    Patch &m_patch;
    const Lines &m_text;
    CollectionEdit &m_edit;
    int m_indent;
};

} // namespace

void spliceBlockMembers(Patch &patch, CollectionEdit edit)
{
    BlockSplicer(patch, edit).splice();
}

} // namespace leto::document::yaml
