#include "core/document/syntaxes/comments.h"
#include "core/document/syntaxes/scanner.h"
#include "core/document/syntaxes/toml_check.h"
#include "core/document/syntaxes/toml_strings.h"
#include "core/document/syntaxes/toml_text.h"
#include "core/model/limits.h"
#include "core/text/characters.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace leto::document::syntaxes {
namespace {

ValueType typeOfBareToml(std::string_view written)
{
    if (written == "true" || written == "false")
        return ValueType::Boolean;
    const bool isDate = written.size() > 4 && written[4] == '-' && written[3] != 'e' && written[3] != 'E';
    return !isDate && written.find_first_not_of("0123456789+-.eE") == None ? ValueType::Number : ValueType::Raw;
}

/// Finds where each key, value, header, comma and comment is written, which toml++ does not tell in full. It checks
/// only the outline of the grammar, and leaves values and definitions to findTomlFault().
class TomlReader {
public:
    explicit TomlReader(TomlText &toml) : m_toml(toml), m_text(toml.text), m_scanner(toml.text, {"#"}) {}

    std::optional<SyntaxFault> read()
    {
        m_toml.places.push_back({TomlForm::Section});
        Table section{&m_toml.roots.emplace_back(Node{.kind = Node::Kind::Map, .line = 1}), 1};
        for (m_scanner.skipGap(); !m_scanner.atEnd(); m_scanner.skipGap()) {
            Node *node = m_scanner.peek() == '[' ? readHeader(section) : readPair(section);
            if (!node || !finish(*node, false).endsLine())
                return fault();
        }
        return std::nullopt;
    }

private:
    struct Table {
        Node *node;
        std::size_t depth;
    };

    SyntaxFault fault() const
    {
        const std::size_t at = m_scanner.position();
        const std::string_view line = slice(m_text, {at, endOfLine(m_text, at)});
        const QString message = !m_refusal.isEmpty() ? m_refusal
            : m_scanner.atEnd()                      ? QObject::tr("The TOML ends too early")
            : line.empty()                           ? QObject::tr("The line ends too early")
                                                     : fill(QObject::tr("The TOML is not valid at %1"), inQuotes(line));
        return faultAt(m_text.substr(startOf(m_text)), at - startOf(m_text), message);
    }

    TomlPlace &placeOf(const Node &node) { return m_toml.places[node.place]; }

    /// Null if that is beyond a limit.
    Node *addChild(const Table &parent, TomlForm form, std::string name = {})
    {
        // Each child but the first of its parent makes for one more leaf.
        m_leaves += parent.node->isLeaf() ? 0 : 1;
        if (parent.depth > limits::Nesting || m_leaves > limits::Items) {
            m_refusal = m_leaves > limits::Items ? tooManyItemsMessage() : tooDeepMessage();
            return nullptr;
        }
        if (m_toml.places.size() > limits::Nodes) {
            m_refusal = tooManyNodesMessage();
            return nullptr;
        }
        const auto place = static_cast<std::uint32_t>(m_toml.places.size());
        m_toml.places.push_back({form});
        return &parent.node->children.emplace_back(
            Node{.kind = Node::Kind::Map, .name = std::move(name), .line = m_scanner.line(), .place = place});
    }

    Node *findOrAddTable(const Table &parent, TomlForm form, const std::string &name)
    {
        const auto [known, isNew] = m_tables.try_emplace({parent.node->place, name}, parent.node->children.size());
        return isNew ? addChild(parent, form, name) : &parent.node->children[known->second];
    }

    /// One part of a key, and the blanks around it.
    std::optional<std::string> readName()
    {
        m_scanner.skipBlanks();
        const std::size_t begin = m_scanner.position();
        const bool isQuoted = m_scanner.peek() == '"' || m_scanner.peek() == '\'';
        std::size_t end = isQuoted ? endOfTomlString(m_text, begin) : begin;
        while (!isQuoted && end < m_text.size() && isBareKeyCharacter(m_text[end]))
            ++end;
        if (end == begin || end == None)
            return std::nullopt;
        m_scanner.moveTo(end);
        m_scanner.skipBlanks();
        const std::string_view written = slice(m_text, {begin, end});
        return isQuoted ? readTomlString(written) : std::string(written);
    }

    Node *readHeader(Table &section)
    {
        Place place = m_scanner.beginPlace();
        m_scanner.take('[');
        const bool isElement = m_scanner.take('[');
        Table table{&m_toml.roots.front(), 1};
        auto name = readName();
        for (; name && m_scanner.take('.'); name = readName()) {
            table = {findOrAddTable(table, TomlForm::Implied, *name), table.depth + 1};
            if (!table.node)
                return nullptr;
            if (placeOf(*table.node).form == TomlForm::Sections)
                table = {&table.node->children.back(), table.depth + 1};
        }
        if (!name || !m_scanner.take(']') || (isElement && !m_scanner.take(']')))
            return nullptr;
        table = {findOrAddTable(table, TomlForm::Section, *name), table.depth + 1};
        if (table.node && isElement) {
            table.node->kind = Node::Kind::List;
            placeOf(*table.node).form = TomlForm::Sections;
            table = {addChild(table, TomlForm::Section), table.depth + 1};
        }
        if (!table.node)
            return nullptr;
        place.value = {place.begin, m_scanner.position()};
        placeOf(*table.node) = {TomlForm::Section, place};
        table.node->line = m_scanner.line();
        section = table;
        return table.node;
    }

    Node *readPair(Table table)
    {
        Place place = m_scanner.beginPlace();
        auto name = readName();
        for (; name && m_scanner.take('.'); name = readName()) {
            table = {findOrAddTable(table, TomlForm::Implied, *name), table.depth + 1};
            if (!table.node)
                return nullptr;
            if (TomlPlace &own = placeOf(*table.node); own.form == TomlForm::Implied)
                own = {TomlForm::Dotted, {}, {place.begin, afterBlanks(m_text, m_scanner.position())}};
        }
        place.key.end = beforeBlanks(m_text, m_scanner.position());
        if (!name || !m_scanner.take('='))
            return nullptr;
        m_scanner.skipBlanks();
        return readValue(table, place, std::move(*name));
    }

    Node *readValue(const Table &parent, Place place, std::string name)
    {
        Node *node = addChild(parent, TomlForm::Value, std::move(name));
        if (!node)
            return nullptr;
        place.value.begin = m_scanner.position();
        const bool isRead = m_scanner.peek() == '[' || m_scanner.peek() == '{' ? readMembers({node, parent.depth + 1})
                                                                               : readScalar(*node);
        place.value.end = m_scanner.position();
        place.isHollow = node->kind != Node::Kind::Scalar && node->isLeaf();
        placeOf(*node).place = place;
        return isRead ? node : nullptr;
    }

    bool readMembers(const Table &table)
    {
        const bool isList = m_scanner.peek() == '[';
        const char close = isList ? ']' : '}';
        table.node->kind = isList ? Node::Kind::List : Node::Kind::Map;
        m_scanner.moveTo(m_scanner.position() + 1);
        for (m_scanner.skipGap(); !m_scanner.take(close); m_scanner.skipGap()) {
            Node *member = isList ? readValue(table, m_scanner.beginPlace(), {}) : readPair(table);
            if (!member || (finish(*member, true).comma == None && m_scanner.peek() != close))
                return false;
        }
        return true;
    }

    bool readScalar(Node &node)
    {
        const std::size_t begin = m_scanner.position();
        const bool isString = m_scanner.peek() == '"' || m_scanner.peek() == '\'';
        std::size_t end = isString ? endOfTomlString(m_text, begin) : begin;
        const auto isBare = [](char c) { return isBareKeyCharacter(c) || c == '+' || c == '.' || c == ':'; };
        // A space may part a date from its time.
        const auto isInDate = [&] { return end == begin + 10 && m_text[end] == ' ' && m_text[begin + 4] == '-'; };
        while (!isString && end < m_text.size() && (isBare(m_text[end]) || isInDate()))
            ++end;
        if (end == begin || end == None)
            return false;
        m_scanner.moveTo(beforeBlanks(m_text, end));
        const std::string_view written = slice(m_text, {begin, m_scanner.position()});
        node.kind = Node::Kind::Scalar;
        node.value = isString ? readTomlString(written) : std::string(written);
        node.type = isString ? ValueType::String : typeOfBareToml(written);
        return true;
    }

    const Place &finish(Node &node, bool isMember)
    {
        Place &place = placeOf(node).place;
        if (isMember)
            m_scanner.endMember(place);
        else
            m_scanner.endPlace(place);
        node.span = place.value;
        readComments(m_text, place, node);
        return place;
    }

    TomlText &m_toml;
    std::string_view m_text;
    Scanner m_scanner;
    /// By the place of its parent and its name, where a table that is not inline is among that one's children.
    boost::unordered_flat_map<std::pair<std::uint32_t, std::string>, std::size_t> m_tables;
    std::size_t m_leaves = 1;
    QString m_refusal;
};

/// Reads the text, and keeps only its tree.
tl::expected<Node, SyntaxFault> readTomlTree(std::string_view text)
{
    TomlText toml(text);
    if (auto fault = TomlReader(toml).read())
        return tl::unexpected(std::move(*fault));
    return std::move(toml.roots.front());
}

/// Uses the tree up.
void handOverTree(Node &node, NodeSink &sink)
{
    sink.begin(node);
    for (Node &child : std::exchange(node.children, {}))
        handOverTree(child, sink);
    sink.end(node);
}

} // namespace
} // namespace leto::document::syntaxes

namespace leto::document {

Parsed parseToml(std::string_view text)
{
    auto toml = std::make_unique<syntaxes::TomlText>(text);
    auto fault = syntaxes::TomlReader(*toml).read();
    if (!fault)
        fault = syntaxes::findTomlFault(text);
    if (fault)
        return tl::unexpected(std::move(*fault));
    return toml;
}

Parsed streamToml(std::string_view text, NodeSink &sink)
{
    // Any later line can add to a table, so the whole tree is needed. The first reading only keeps toml++ within the
    // limits: holding that tree beside toml++'s would nearly double the memory.
    if (const auto first = syntaxes::readTomlTree(text); !first)
        return tl::unexpected(first.error());
    if (auto fault = syntaxes::findTomlFault(text))
        return tl::unexpected(std::move(*fault));
    Node root = syntaxes::readTomlTree(text).value();
    syntaxes::handOverTree(root, sink);
    return std::make_unique<syntaxes::TomlText>(text);
}

} // namespace leto::document
