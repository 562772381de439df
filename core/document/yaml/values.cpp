#include "core/document/yaml/values.h"

#include "core/document/yaml/scalar_types.h"

#include <algorithm>

namespace leto::document::yaml {
namespace {

class ValueSplicer {
public:
    ValueSplicer(Patch &patch, const Place &old, NewNode value, std::string_view anchor)
        : m_patch(patch), m_layout(patch.layout()), m_text(m_layout.text), m_old(old), m_value(std::move(value)),
          m_parent(m_layout.find(old.parent)), m_indent(m_layout.indentAround(old))
    {
        const bool isScalar = m_value.kind == Node::Kind::Scalar;
        m_keepsTag = old.tag != Tag::None && old.kind == m_value.kind
            && (!isScalar || tagHolds(old.tag, m_value.type, m_value.value));
        m_keepsProperties = old.style == Style::Alias
            ? anchor.empty() && m_value.properties.empty()
            : anchor == m_text[old.anchor] && (m_keepsTag || old.tag == Tag::None);
        m_value.properties = spaced(anchor, m_keepsTag ? m_text[old.tagSpan] : m_value.properties);
    }

    void splice(std::optional<std::string_view> beside)
    {
        if (!m_parent && !m_old.hasProperties() && (m_old.style == Style::Empty || !m_old.hasIndicator))
            return spliceBareRoot();
        if (m_layout.isCompact(m_old) && !m_value.children.empty())
            return spliceCompact();
        if (auto words = isString() && m_keepsProperties && m_old.kind == Node::Kind::Scalar
                ? reworded(m_text, m_old, m_value.value)
                : std::nullopt) {
            m_patch.replace(words->span, std::move(words->text));
            if (beside)
                m_patch.setCommentBeside(m_old, *beside);
            return;
        }
        ValueText text = written();
        if (m_layout.isCompact(m_old) || m_old.style == Style::Pair) {
            const std::size_t end = m_old.isInFlow ? m_old.end : m_text.endOf(m_old.end);
            m_patch.replace({m_old.begin, end}, spaced(m_value.properties, text.head) + text.body);
            return;
        }
        spliceHead(text.head);
        if (beside)
            m_patch.setCommentBeside(m_old, *beside);
        if (m_old.isInFlow)
            return;
        const std::size_t lineEnd = m_text.endOf(m_old.headEnd);
        m_patch.replace({lineEnd, m_old.isBlockScalar() ? m_old.end : lineEnd}, std::move(text.body),
                        Patch::Rank::Body);
        for (const Place *member = m_layout.find(m_old.firstMember); member && m_old.style == Style::Block;
             member = m_layout.find(member->nextMember))
            m_patch.removeMemberLines(*member);
    }

private:
    bool isString() const { return m_value.kind == Node::Kind::Scalar && m_value.type == ValueType::String; }
    Writer writer() { return m_patch.writerIn(m_old.parent, lineAfterNewText()); }
    /// Nothing where a new block scalar cannot stand, or could be followed by comments from within the old value.
    std::optional<std::size_t> lineAfterNewText() const
    {
        return m_old.isInFlow || m_old.style == Style::Block ? std::nullopt : std::optional(nextLine());
    }
    std::size_t nextLine() const { return m_text.after(m_old.end); }

    ValueText written()
    {
        const std::string &value = m_value.value;
        if (isString() && m_old.style == Style::Plain && holdsPlain())
            return {value};
        if (isString() && m_old.isBlockScalar()) {
            if (auto block = writtenAsBlock())
                return std::move(*block);
        }
        const bool isQuoted = m_old.style == Style::Single || m_old.style == Style::Double;
        if (m_value.kind == Node::Kind::Scalar && !m_value.isMerge) {
            if (!m_parent || m_old.isKey)
                return {isString() ? inlineKey(value, m_old.style, m_old.isInFlow)
                                   : writer().leaf(m_value, m_old.style, false)};
            const bool hasLines = value.find('\n') != std::string::npos;
            if (m_old.isInFlow || isQuoted || m_old.isBlockScalar() || (isString() && !hasLines))
                return {writer().leaf(m_value, m_old.style, m_old.isInFlow)};
        }
        if (m_old.isInFlow || m_old.isKey
            || (m_old.style == Style::Flow && m_old.memberCount > 0 && m_old.kind == m_value.kind))
            return {m_patch.writerIn(m_old.memberCount > 0 ? m_old.id : m_old.parent).flowValue(m_value, m_indent + 3)};
        if (m_old.style == Style::Block && m_old.kind == m_value.kind && !m_value.children.empty())
            return {"", writer().lineBreak(m_old.indent) + membersAtOldIndent()};

        const Node::Kind parent = m_parent ? m_parent->kind : Node::Kind::Map;
        ValueText text = writer().blockValue(m_value, parent, m_indent);
        if (parent == Node::Kind::List && !m_value.children.empty() && m_value.properties.empty()
            && m_old.style != Style::Block && m_text[m_layout.commentBeside(m_old)].empty()) {
            // The first member goes on the line of the "-".
            const std::size_t first = text.body.find_first_not_of(" \r\n");
            const std::size_t column = first - m_text.newline().size();
            if (text.body[first] != '#' && m_old.commentsBegin == m_old.lineBegin) {
                m_gap.assign(column - m_indent - 1, ' ');
                m_keepsProperties = false;
                return {text.body.substr(first)};
            }
        }
        return text;
    }

    /// Beyond what any new value may be: a tag makes it a string, and a Maven placeholder may follow another.
    bool holdsPlain() const
    {
        const std::string &value = m_value.value;
        if (startsWithPlaceholder(value))
            return m_layout.strictFault && isPlainSyntax("x" + value, m_old.isInFlow);
        return m_keepsTag && m_old.tag == Tag::String && m_text[m_old.tagSpan] != "!" && m_parent
            && isPlainSyntax(value, m_old.isInFlow);
    }

    std::optional<ValueText> writtenAsBlock()
    {
        const int indent = m_old.indent > 0 ? m_old.indent : std::max(m_indent, 0) + 2;
        auto block = blockString(
            m_value.value, {m_old.style, m_indent, indent, m_text.newline(), m_text[{m_old.begin, m_old.headEnd}]});
        if (!block)
            return std::nullopt;
        const bool keepsBlankLines = block->head.find('+') != std::string::npos;
        if (m_patch.endOfLinesTaken(nextLine(), block->body.empty() ? m_indent + 1 : indent, keepsBlankLines)
            != nextLine())
            return std::nullopt;
        if (m_old.end == m_text.size() && m_value.value.ends_with('\n')) {
            if (keepsBlankLines)
                return std::nullopt;
            block->body += m_text.newline();
        }
        return block;
    }

    std::string membersAtOldIndent()
    {
        return m_patch.writerIn(m_old.id).blockMembers(std::move(m_value.children), m_value.kind, m_old.indent);
    }

    void spliceHead(const std::string &head)
    {
        const bool hasHead = m_old.style != Style::Empty && m_old.style != Style::Block;
        if (m_keepsProperties && hasHead && !head.empty())
            return m_patch.replace({m_old.begin, m_old.headEnd}, head);

        const std::size_t begin = m_keepsProperties ? m_old.propertiesEnd : m_old.indicatorEnd;
        const std::string text = m_keepsProperties ? head : spaced(m_value.properties, head);
        const bool isInMap = m_parent && m_parent->kind == Node::Kind::Map && !m_old.isKey;
        std::string lead;
        if (isInMap && !m_old.hasIndicator && m_old.isInFlow && m_text[m_old.start] != '?'
            && m_text[{m_old.start, m_old.indicatorEnd}].find_first_of("\r\n") != std::string_view::npos)
            m_patch.insert(m_old.start, "? ", Patch::Rank::Opening);
        if (isInMap && !m_old.hasIndicator)
            lead = m_old.isInFlow ? " :" : writer().lineBreak(m_indent) + ':';
        if (!text.empty() && begin != m_old.start)
            lead += m_gap;
        // A blank that an empty value left is used, unless a comment needs it.
        const bool usesBlank = !hasHead && !text.empty() && m_text[begin] == ' ' && m_text.isEnd(begin + 1);
        m_patch.replace({begin, std::max(m_old.headEnd, usesBlank ? begin + 1 : begin)}, lead + text);
    }

    void spliceCompact()
    {
        const Place &first = m_layout.places[m_old.firstMember];
        m_patch.setCommentAbove(first, m_value.children.front().takeFirstComment(m_value.kind == Node::Kind::List));
        m_patch.replace({m_old.begin, m_text.endOf(m_old.end)}, membersAtOldIndent());
    }

    /// A root that has no "---" before it on its line, or is not written at all.
    void spliceBareRoot()
    {
        const bool isEmpty = m_old.style == Style::Empty;
        const std::size_t line = isEmpty ? endOfSection() : m_text.startOf(m_old.begin);
        std::string text;
        if (m_value.children.empty() || (m_old.style == Style::Flow && m_old.memberCount > 0)) {
            const ValueText value = written();
            text = value.head + value.body;
        } else {
            // A comment at the top must not become the first key's.
            const std::size_t above = m_text.startOf(line - m_text.breakBefore(line));
            if (m_old.style != Style::Block && above < line && m_text[m_text.afterBlanks(above)] == '#')
                text = m_text.newline();
            text += m_patch.writerIn(NoPlace, isEmpty ? line : nextLine())
                        .blockMembers(std::move(m_value.children), m_value.kind, 0);
        }
        if (isEmpty)
            return m_patch.insertLines(line, 0, text, Patch::Rank::LinesAfter);
        if (m_old.style == Style::Block)
            return m_patch.replace({m_layout.places[m_old.firstMember].commentsBegin, m_text.endOf(m_old.end)}, text);
        m_patch.replace({line, m_old.end}, text);
    }

    std::size_t endOfSection() const
    {
        return std::ranges::lower_bound(m_layout.sections, m_old.id, {}, &Section::root)->end;
    }

    Patch &m_patch;
    const Layout &m_layout;
    const Lines &m_text;
    const Place &m_old;
    NewNode m_value;
    const Place *m_parent;
    int m_indent;
    bool m_keepsTag;
    /// If not, all after the indicator is written anew.
    bool m_keepsProperties;
    std::string m_gap = " ";
};

} // namespace

void replaceValue(Patch &patch, const Place &place, NewNode value, std::string_view anchor,
                  std::optional<std::string_view> beside)
{
    ValueSplicer(patch, place, std::move(value), anchor).splice(beside);
}

} // namespace leto::document::yaml
