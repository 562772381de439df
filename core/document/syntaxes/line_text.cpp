#include "core/document/syntaxes/line_text.h"

#include "core/document/syntaxes/comments.h"
#include "core/model/limits.h"

#include <algorithm>

namespace leto::document::syntaxes {
namespace {

Result<> requireScalar(const Node &node)
{
    if (node.kind == Node::Kind::Scalar)
        return {};
    return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be a list or a map in this kind of file"),
                inQuotes(node.name));
}

} // namespace

LineText::LineText(std::string_view text, int pathDepth, bool takesBeside, NodeSink *sink)
    : m_text(text), m_takesBeside(takesBeside), m_sink(sink)
{
    depth = pathDepth;
    hasTypes = false;
    roots.push_back({.kind = Node::Kind::Map, .line = 1});
    if (sink)
        return;
    // Most keys have an equals sign and a line of their own. Growing these would take as long as reading them.
    const auto keys =
        std::min<std::size_t>({static_cast<std::size_t>(std::ranges::count(text, '=')),
                               static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1, limits::Items});
    m_places.reserve(keys);
    roots.front().children.reserve(pathDepth == 1 ? keys : 0);
}

tl::expected<Node, SyntaxFault> LineText::makeNode(const Place &place, int line, std::string &&name,
                                                   std::string &&value)
{
    if (m_nodes == limits::Items)
        return tl::unexpected(SyntaxFault{line, 1, tooManyItemsMessage()});
    Node node{
        .name = std::move(name), .value = std::move(value), .span = place.value, .line = line, .place = m_nodes++};
    readComments(m_text, place, node);
    if (!m_sink)
        m_places.push_back(place);
    return node;
}

void LineText::addToSection(Node &key)
{
    if (NodeSink *sink = enterSection()) {
        sink->begin(key);
        sink->end(key);
    } else {
        roots.back().children.push_back(std::move(key));
    }
}

NodeSink *LineText::enterSection()
{
    for (; m_sink && m_begun < roots.size(); ++m_begun) {
        if (m_begun > 0)
            m_sink->end(roots[m_begun - 1]);
        m_sink->begin(roots[m_begun]);
    }
    return m_sink;
}

void LineText::endSections()
{
    if (NodeSink *sink = enterSection())
        sink->end(roots.back());
}

Result<std::string> LineText::linesOfKey(const Splicer &splicer, const Place *sibling, const Node &node) const
{
    LETO_CHECK(requireScalar(node));
    LETO_TRY(content, writeKey(sibling, node));
    const std::string_view indent = sibling ? slice(m_text, sibling->indent) : "";
    return m_takesBeside ? splicer.linesOf(indent, content, node.above, node.beside)
                         : splicer.linesOf(indent, content, joinedComments(node));
}

Result<> LineText::setComments(Splicer &splicer, const Place &place, const Node &node) const
{
    if (m_takesBeside || !isEmpty(place.beside))
        return splicer.setComments(place, node);
    if (node.hasNewComment)
        splicer.setComments(place, joinedComments(node), {});
    return {};
}

Result<> LineText::editKeys(Splicer &splicer, std::span<const Node *const> keys, std::size_t start,
                            std::string lead) const
{
    const auto firstOld = std::ranges::find_if(keys, [](const Node *key) { return key->mark != Mark::Inserted; });
    const Place *sibling = firstOld == keys.end() ? nullptr : &placeOf(**firstOld);
    std::size_t at = sibling ? sibling->above.begin : start;
    if (!sibling && !keys.empty())
        splicer.insertLines(at, std::move(lead));
    for (const Node *key : keys) {
        if (key->mark == Mark::Inserted) {
            LETO_TRY(lines, linesOfKey(splicer, sibling, *key));
            splicer.insertLines(at, std::move(lines));
            continue;
        }
        sibling = &placeOf(*key);
        at = sibling->nextLine;
        if (key->mark == Mark::Removed) {
            splicer.removeLines(*sibling);
            continue;
        }
        if (key->mark != Mark::Kept) {
            LETO_CHECK(requireScalar(*key));
            LETO_TRY(splice, setValue(*sibling, *key));
            splicer.replace(splice.span, std::move(splice.text));
        }
        LETO_CHECK(setComments(splicer, *sibling, *key));
    }
    return {};
}

Result<> LineText::editKeys(Splicer &splicer, const Node &map, std::size_t start, std::string lead) const
{
    std::vector<const Node *> keys;
    keys.reserve(map.children.size());
    for (const Node &child : map.children)
        keys.push_back(&child);
    return editKeys(splicer, keys, start, std::move(lead));
}

std::string LineText::separatorLike(const Place *sibling, std::size_t keySize, std::string_view usual) const
{
    std::string separator(sibling ? slice(m_text, {sibling->key.end, sibling->value.begin}) : "");
    if (separator.empty() || separator.find('\\') != None)
        return std::string(usual);
    const std::size_t padding = std::min(separator.find_first_not_of(' '), separator.size());
    if (isEmpty(sibling->value) && !isBlank(separator.back()) && padding > 0)
        separator += ' ';
    if (padding > 1) {
        const std::size_t column = sibling->key.end - sibling->key.begin + padding;
        separator.replace(0, padding, column > keySize ? column - keySize : 1, ' ');
    }
    return separator;
}

} // namespace leto::document::syntaxes
