#include "core/formats/yaml/yaml_reader.h"

#include "core/model/limits.h"
#include "core/text/characters.h"
#include "core/text/comment_lines.h"

#include <QScopeGuard>

#include <yaml.h>

#include <unordered_map>
#include <utility>

namespace leto {
namespace {

std::string_view yamlText(const yaml_char_t *text)
{
    return text ? reinterpret_cast<const char *>(text) : "";
}

SyntaxFault faultAtMark(const yaml_mark_t &mark, QString message)
{
    return {static_cast<int>(mark.line) + 1, static_cast<int>(mark.column) + 1, std::move(message)};
}

/// libyaml drops comments, so they are taken from the lines between its events. Lines count from 0, as its marks do.
class YamlComments {
public:
    explicit YamlComments(std::string_view text) : m_rest(text) {}

    void skipTo(std::size_t line)
    {
        for (; m_line < line; ++m_line)
            takeYamlLine();
    }

    std::optional<std::string> above(std::size_t line)
    {
        std::optional<std::string> comment;
        for (; m_line < line; ++m_line) {
            if (const std::string_view text = trimmedStart(takeYamlLine()); text.starts_with('#'))
                addCommentLine(comment, text);
            else
                comment.reset();
        }
        return comment;
    }

private:
    /// YAML 1.1 also ends a line at U+0085, U+2028 and U+2029.
    std::string_view takeYamlLine()
    {
        for (std::size_t i = 0; i < m_rest.size() && m_rest[i] != '\n' && m_rest[i] != '\r'; ++i) {
            if (m_rest[i] != '\xC2' && m_rest[i] != '\xE2')
                continue;
            if (const auto [code, size] = firstCharacter(m_rest.substr(i)); code == 0x85 || (code | 1) == 0x2029)
                return std::exchange(m_rest, m_rest.substr(i + size)).substr(0, i);
        }
        return takeLine(m_rest);
    }

    std::string_view m_rest;
    std::size_t m_line = 0;
};

class YamlComposer {
public:
    YamlComposer(std::string_view text, const std::function<void(YamlDocument)> &take) : m_comments(text), m_take(take)
    {
    }

    std::optional<SyntaxFault> handle(const yaml_event_t &event)
    {
        if (event.type == YAML_MAPPING_END_EVENT) {
            if (const TreeMember *repeated = m_tree.findRepeatedKey())
                return SyntaxFault{repeated->line, m_open.back().column + 1,
                                   fill(QObject::tr("The key %1 is in this map twice"), inQuotes(repeated->key))};
        }
        if (const auto composed = compose(event); !composed)
            return faultAtMark(event.start_mark, composed.error().message);
        return std::nullopt;
    }

private:
    struct OpenNode {
        std::string anchor;
        int column;
        bool isKey;
    };

    Result<> compose(const yaml_event_t &event)
    {
        const int line = static_cast<int>(event.start_mark.line) + 1;
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT:
            m_document = {.line = line};
            return {};
        case YAML_DOCUMENT_END_EVENT:
            m_document.root = std::exchange(m_tree, {}).root();
            m_anchors = Anchors();
            m_take(std::move(m_document));
            return {};
        case YAML_SCALAR_EVENT:
            return addScalar(event, line);
        case YAML_ALIAS_EVENT:
            return addAlias(event, line);
        case YAML_SEQUENCE_START_EVENT:
            noteTag(event.data.sequence_start.tag, line);
            return open(TreeNode::Kind::List, event.data.sequence_start.anchor, event.start_mark);
        case YAML_MAPPING_START_EVENT:
            noteTag(event.data.mapping_start.tag, line);
            return open(TreeNode::Kind::Map, event.data.mapping_start.anchor, event.start_mark);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            return close();
        default:
            return {};
        }
    }

    bool expectsKey() const { return m_tree.isIn(TreeNode::Kind::Map) && !m_tree.hasBegunMember(); }

    void noteTag(const yaml_char_t *tag, int line)
    {
        const std::string_view name = yamlText(tag);
        if (m_document.foreignTag.empty() && name.size() > 1 && !name.starts_with("tag:yaml.org,2002:")) {
            m_document.foreignTag = name;
            m_document.foreignTagLine = line;
        }
    }

    Result<> addScalar(const yaml_event_t &event, int line)
    {
        const auto &scalar = event.data.scalar;
        noteTag(scalar.tag, line);
        const std::string_view text(reinterpret_cast<const char *>(scalar.value), scalar.length);
        const bool isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE && !scalar.tag;
        const bool isKey = expectsKey();
        if (isKey || m_tree.isIn(TreeNode::Kind::List))
            m_tree.beginMember({isKey ? std::string(text) : "", m_comments.above(event.start_mark.line), line,
                                isKey && isPlain && text == "<<" ? TreeMember::Kind::Merge : TreeMember::Kind::Plain});
        // A line inside a scalar may start with "#". A block scalar's end mark is on the line after it.
        m_comments.skipTo(
            event.end_mark.line
            + (scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE ? 0 : 1));
        if (isKey && !scalar.anchor)
            return {};

        const bool isNull = isPlain ? text == "~" || text == "null" || text == "Null" || text == "NULL"
                                    : yamlText(scalar.tag) == YAML_NULL_TAG;
        TreeNodePtr node = scalarNode(isNull ? "" : text);
        if (scalar.anchor)
            m_anchors[std::string(yamlText(scalar.anchor))] = node;
        return isKey ? Result<>() : m_tree.add(std::move(node));
    }

    Result<> addAlias(const yaml_event_t &event, int line)
    {
        const std::string name(yamlText(event.data.alias.anchor));
        const auto found = m_anchors.find(name);
        if (found == m_anchors.end())
            return fail(ErrorKind::Invalid, QObject::tr("The alias *%1 refers to no finished anchor above it"), name);
        const TreeNode &node = *found->second;
        if (expectsKey()) {
            // Unlike a value, a key is a copy, so a long one must not be multiplied.
            const bool isName = node.kind == TreeNode::Kind::Scalar && node.text.size() <= limits::KeyCharacters;
            m_tree.beginMember({isName ? node.text : "", m_comments.above(event.start_mark.line), line,
                                isName ? TreeMember::Kind::Plain : TreeMember::Kind::Complex});
            return {};
        }
        if (m_tree.isIn(TreeNode::Kind::List))
            m_tree.beginMember({.comment = m_comments.above(event.start_mark.line), .line = line});
        return m_tree.add(found->second);
    }

    Result<> open(TreeNode::Kind kind, const yaml_char_t *anchor, const yaml_mark_t &mark)
    {
        const bool isKey = expectsKey();
        if (isKey || m_tree.isIn(TreeNode::Kind::List))
            m_tree.beginMember({.line = static_cast<int>(mark.line) + 1,
                                .kind = isKey ? TreeMember::Kind::Complex : TreeMember::Kind::Plain});
        m_open.push_back({std::string(yamlText(anchor)), static_cast<int>(mark.column), isKey});
        return m_tree.open(kind);
    }

    Result<> close()
    {
        const OpenNode closed = std::move(m_open.back());
        m_open.pop_back();
        TreeNodePtr node = m_tree.close();
        if (!closed.anchor.empty())
            m_anchors[closed.anchor] = node;
        return closed.isKey ? m_tree.count(*node) : m_tree.add(std::move(node));
    }

    using Anchors = std::unordered_map<std::string, TreeNodePtr>;

    YamlComments m_comments;
    const std::function<void(YamlDocument)> &m_take;
    YamlDocument m_document;
    TreeBuilder m_tree;
    std::vector<OpenNode> m_open;
    Anchors m_anchors;
};

/// libyaml compares each %TAG directive with all the others, and copies its prefix for every use.
std::optional<SyntaxFault> findExcessDirective(std::string_view text)
{
    constexpr std::size_t MostBytes = 4096;
    constexpr std::string_view LastBytesOfLineEnds = "\n\r\x85\xA8\xA9";
    std::size_t bytes = 0;
    for (std::size_t at = 0; (at = text.find("%TAG", at)) != std::string_view::npos; ++at) {
        if (at > 0 && LastBytesOfLineEnds.find(text[at - 1]) == std::string_view::npos)
            continue;
        std::string_view rest = text.substr(at);
        bytes += takeLine(rest).size();
        if (bytes > MostBytes)
            return SyntaxFault{
                positionOf(text, at).line, 1,
                fill(QObject::tr("The tag directives are longer than the limit of %1 bytes"), MostBytes)};
    }
    return std::nullopt;
}

SyntaxFault faultOfParser(const yaml_parser_t &parser, std::string_view text)
{
    QString message = fill(QObject::tr("The YAML is not valid: %1"), QString::fromUtf8(parser.problem));
    if (parser.error == YAML_READER_ERROR) {
        const auto [line, column] = positionOf(text, parser.problem_offset);
        return {line, column, message};
    }
    std::string_view line = text;
    for (std::size_t i = 0; i < parser.problem_mark.line; ++i)
        takeLine(line);
    if (trimmedStart(line, " ").starts_with('\t'))
        message = QObject::tr("YAML is indented with spaces, not tabs");
    else if (parser.context)
        message = fill(QObject::tr("%1 (%2 from line %3)"), message, QString::fromUtf8(parser.context),
                       parser.context_mark.line + 1);
    return faultAtMark(parser.problem_mark, message);
}

} // namespace

std::optional<SyntaxFault> readYamlDocuments(std::string_view text, const std::function<void(YamlDocument)> &take)
{
    if (text.empty())
        return std::nullopt;
    if (auto fault = findExcessDirective(text))
        return fault;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        throw std::bad_alloc();
    const auto parserDeleter = qScopeGuard([&] { yaml_parser_delete(&parser); });
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char *>(text.data()), text.size());

    YamlComposer composer(text, take);
    while (true) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event))
            return faultOfParser(parser, text);
        const auto eventDeleter = qScopeGuard([&] { yaml_event_delete(&event); });
        if (auto fault = composer.handle(event); fault || event.type == YAML_STREAM_END_EVENT)
            return fault;
    }
}

} // namespace leto
