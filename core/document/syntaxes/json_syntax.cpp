#include "core/document/syntaxes/brackets.h"
#include "core/document/syntaxes/comments.h"
#include "core/document/syntaxes/scanner.h"
#include "core/document/syntaxes/spelling.h"
#include "core/model/limits.h"
#include "core/text/characters.h"
#include "core/text/json_reader.h"

namespace leto::document::syntaxes {
namespace {

class JsonText final : public ParsedText {
public:
    explicit JsonText(std::string_view text) : text(text) {}
    Result<std::vector<Splice>> splicesFor(std::span<const Node> marked) const override;

    std::string_view text;
    /// By Node::place, in the order in which they begin.
    std::vector<Place> places;
};

/// Builds the tree. The JSON reader tells no positions, so a scanner follows it from token to token.
class JsonTreeBuilder final : public JsonHandler {
public:
    /// With a sink, a node and its place are dropped once it has gone there.
    JsonTreeBuilder(JsonText &json, NodeSink *sink) : m_json(json), m_sink(sink), m_scanner(json.text, {"/"}) {}

    Result<> handle(JsonToken token, std::string_view text) override
    {
        m_scanner.skipGap();
        if (token == JsonToken::End) {
            m_scanner.moveTo(m_scanner.position() + 1);
            return endNode();
        }
        if (token == JsonToken::Key || m_open.empty() || m_open.back()->kind == Node::Kind::List)
            beginNode();
        if (m_nodes > limits::Nodes)
            return fail(ErrorKind::Invalid, tooManyNodesMessage());
        Node &node = *m_open.back();
        Place &place = m_json.places[node.place];
        if (token == JsonToken::Key) {
            node.name = text;
            skipString();
            place.key.end = m_scanner.position();
            m_scanner.skipGap();
            m_scanner.take(':');
            return {};
        }
        place.value.begin = m_scanner.position();
        if (token == JsonToken::BeginObject || token == JsonToken::BeginArray)
            node.kind = token == JsonToken::BeginObject ? Node::Kind::Map : Node::Kind::List;
        if (m_sink)
            m_sink->begin(node);
        if (node.kind != Node::Kind::Scalar) {
            place.isHollow = true;
            m_scanner.moveTo(m_scanner.position() + 1);
            return {};
        }
        node.value = token == JsonToken::Null ? "null" : text;
        if (token == JsonToken::String) {
            skipString();
        } else {
            node.type = token == JsonToken::Number ? ValueType::Number
                : token == JsonToken::Boolean      ? ValueType::Boolean
                                                   : ValueType::Json;
            m_scanner.moveTo(m_scanner.position() + node.value.size());
        }
        return endNode();
    }

    bool hasComments() const { return m_scanner.hasSeenComment(); }

private:
    void beginNode()
    {
        ++m_nodes;
        if (!m_open.empty())
            m_json.places[m_open.back()->place].isHollow = false;
        Node &node = (m_open.empty() ? m_json.roots : m_open.back()->children).emplace_back();
        node.line = m_scanner.line();
        node.place = static_cast<std::uint32_t>(m_json.places.size());
        m_json.places.push_back(m_scanner.beginPlace());
        m_open.push_back(&node);
    }

    Result<> endNode()
    {
        Node &node = *m_open.back();
        m_open.pop_back();
        Place &place = m_json.places[node.place];
        place.value.end = m_scanner.position();
        m_scanner.endMember(place);
        if (node.kind == Node::Kind::Scalar || place.isHollow) {
            node.span = place.value;
            readComments(m_json.text, place, node);
            if (++m_leaves > limits::Items)
                return fail(ErrorKind::Invalid, tooManyItemsMessage());
        }
        if (m_sink)
            m_sink->end(node);
        if (m_sink && !m_open.empty()) {
            m_open.back()->children.pop_back();
            m_json.places.pop_back();
        }
        return {};
    }

    void skipString()
    {
        const std::string_view text = m_json.text;
        m_scanner.moveTo(std::min(closingQuoteOf(text, m_scanner.position()) + 1, text.size()));
    }

    JsonText &m_json;
    NodeSink *m_sink;
    Scanner m_scanner;
    /// From the root to the node that is being read.
    std::vector<Node *> m_open;
    std::size_t m_nodes = 0;
    std::size_t m_leaves = 0;
};

Unit readJsonUnit(std::string_view written)
{
    if (!written.starts_with('\\'))
        return plainUnit(written);
    if (const auto escape = readUnicodeEscape(written)) {
        Unit unit{escape->size, {}};
        appendCharacter(unit.text, escape->code);
        return unit;
    }
    const std::size_t named = std::string_view("bfnrt").find(written[1]);
    return {2, {named == None ? written[1] : "\b\f\n\r\t"[named]}};
}

/// `old` is the value that it replaces, as written.
std::string jsonString(std::string_view value, std::string_view old = {})
{
    old = old.starts_with('"') ? old.substr(1, old.size() - 2) : "";
    UnicodeStyle style;
    style.learnFrom(old);
    const auto escape = [&](std::string_view part) {
        const std::string out = escaped(part, "\"\\");
        return style.hasEscapes && !style.hasRaw ? style.escape(out) : out;
    };
    return '"' + respell(old, readJsonUnit, value, escape) + '"';
}

std::string jsonScalar(const Node &node, std::string_view old = {})
{
    return node.type == ValueType::String || node.type == ValueType::Raw ? jsonString(node.value, old) : node.value;
}

class JsonEditor {
public:
    explicit JsonEditor(const JsonText &json)
        : m_json(json), m_splicer(json.text, "//", "/"),
          m_brackets(m_splicer, documentLayout(), std::bind_front(&JsonEditor::writeMember, this))
    {
    }

    Result<std::vector<Splice>> run(const Node &root)
    {
        if (!m_json.places.empty()) {
            LETO_CHECK(edit(root));
        } else if (root.mark != Mark::Kept) {
            Layout layout = documentLayout();
            layout.isSpread = true;
            LETO_TRY(text, writeMember({nullptr, &root}, nullptr, layout));
            m_splicer.insertLines(m_json.text.size(), m_splicer.linesOf("", text));
        }
        return m_splicer.take();
    }

private:
    /// What lies between a key and its value, if that is only a colon and blanks.
    std::optional<std::string_view> colonOf(const Place &place) const
    {
        const std::string_view colon = slice(m_json.text, {place.key.end, place.value.begin});
        return trimmed(colon) == ":" ? std::optional(colon) : std::nullopt;
    }

    std::string_view documentColon() const
    {
        const auto first = std::ranges::find_if(m_json.places, [](const Place &place) { return !isEmpty(place.key); });
        return first == m_json.places.end() ? ": " : colonOf(*first).value_or(": ");
    }

    Layout documentLayout() const
    {
        Layout layout{.step = "  ", .gap = m_colon == ":" ? "" : " "};
        const std::vector<Place> &places = m_json.places;
        if (places.size() > 1 && places[1].startsLine()) {
            const std::string_view indent = slice(m_json.text, places[1].indent);
            layout.step = indent.substr(std::min(slice(m_json.text, places[0].indent).size(), indent.size()));
        }
        return layout;
    }

    Result<std::string> writeMember(const Member &member, const Member *sibling, const Layout &layout) const
    {
        const Node &node = *member.node;
        std::string text;
        if (member.hasKey)
            text = jsonString(node.name).append(sibling ? colonOf(*sibling->place).value_or(m_colon) : m_colon);
        if (node.kind == Node::Kind::Scalar)
            return text + jsonScalar(node);
        LETO_TRY(value, m_brackets.write(node, layout));
        return text + value;
    }

    Result<> editMembers(const Node &node)
    {
        std::vector<Member> members;
        members.reserve(node.children.size());
        for (const Node &child : node.children)
            members.push_back({child.mark == Mark::Inserted ? nullptr : &m_json.places[child.place], &child,
                               child.mark == Mark::Removed, node.kind == Node::Kind::Map});
        LETO_CHECK(m_brackets.edit(members));
        for (const Member &member : members) {
            if (member.place && !member.isRemoved)
                LETO_CHECK(edit(*member.node));
        }
        return {};
    }

    Result<> edit(const Node &node)
    {
        const Place &place = m_json.places[node.place];
        const std::string_view old = slice(m_json.text, place.value);
        if (node.mark == Mark::Entered && !place.isHollow)
            return editMembers(node);
        if (node.mark != Mark::Kept && node.kind == Node::Kind::Scalar) {
            m_splicer.replace(place.value, jsonScalar(node, old));
        } else if (node.mark != Mark::Kept) {
            const bool spreads = node.place == 0 ? place.isHollow || isSpread(old) : place.startsLine();
            LETO_CHECK(m_brackets.replace(place, node, spreads));
        }
        return m_splicer.setComments(place, node);
    }

    const JsonText &m_json;
    std::string_view m_colon = documentColon();
    Splicer m_splicer;
    BracketWriter m_brackets;
};

Result<std::vector<Splice>> JsonText::splicesFor(std::span<const Node> marked) const
{
    return JsonEditor(*this).run(marked.front());
}

Parsed readJsonText(std::string_view text, NodeSink *sink)
{
    auto json = std::make_unique<JsonText>(text);
    JsonTreeBuilder builder(*json, sink);
    const std::string_view body = text.substr(startOf(text));
    if (trimmedStart(body, " \t\r\n").empty())
        json->roots.push_back({.kind = Node::Kind::Map, .line = 1});
    else if (auto fault = readJson(body, JsonDialect::Settings, builder))
        return tl::unexpected(std::move(*fault));
    json->takesComments = builder.hasComments();
    return json;
}

} // namespace
} // namespace leto::document::syntaxes

namespace leto::document {

Parsed parseJson(std::string_view text)
{
    return syntaxes::readJsonText(text, nullptr);
}

Parsed streamJson(std::string_view text, NodeSink &sink)
{
    return syntaxes::readJsonText(text, &sink);
}

} // namespace leto::document
