#include "core/formats/json/json.h"

#include "core/formats/json/json_writer.h"
#include "core/formats/tree.h"
#include "core/text/characters.h"
#include "core/text/json_reader.h"

namespace leto {
namespace {

constexpr std::string_view JsonSpaces = " \t\r\n";

class JsonTreeReader final : public JsonHandler {
public:
    explicit JsonTreeReader(std::string_view text) : m_text(text) {}

    Result<> handle(JsonToken token, std::string_view text) override
    {
        if (token == JsonToken::End) {
            if (const TreeMember *repeated = m_tree.findRepeatedKey())
                return fail(ErrorKind::Invalid, QObject::tr("This object has the key %1 a second time on line %2"),
                            inQuotes(repeated->key), repeated->line);
            return m_tree.add(m_tree.close());
        }
        if (token == JsonToken::Key) {
            m_tree.beginMember({.key = std::string(text), .line = line()});
            return {};
        }
        if (m_tree.isIn(TreeNode::Kind::List))
            m_tree.beginMember({.line = line()});
        if (token == JsonToken::BeginObject || token == JsonToken::BeginArray)
            return m_tree.open(token == JsonToken::BeginObject ? TreeNode::Kind::Map : TreeNode::Kind::List);
        return m_tree.add(scalarNode(text));
    }

    const TreeNode &root() const { return *m_tree.root(); }

private:
    int line()
    {
        if (offset > m_counted) {
            m_line += countLineEnds(m_text.substr(m_counted, offset - m_counted));
            m_counted = offset;
        }
        return m_line;
    }

    std::string_view m_text;
    TreeBuilder m_tree;
    std::size_t m_counted = 0;
    int m_line = 1;
};

/// Reads the first object of an array and notes whether it has the members of an Apollo item.
struct ApolloItemProbe final : JsonHandler {
    Result<> handle(JsonToken token, std::string_view text) override
    {
        if (token == JsonToken::Key) {
            hasKey |= text == "key";
            hasBookkeeping |= text == "lineNum" || text == "dataChangeCreatedBy";
        }
        return token == JsonToken::End ? Result<>(Failure(Error{})) : Result<>();
    }

    bool hasKey = false;
    bool hasBookkeeping = false;
};

} // namespace

Result<Source> readJsonItems(std::string_view text)
{
    if (trimmedStart(text, JsonSpaces).empty())
        return Source();
    JsonTreeReader reader(text);
    if (const auto fault = readJson(text, JsonDialect::Settings, reader))
        return failAt(*fault);
    SourceBuilder source(SourceBuilder::Repeats::Refused);
    LETO_CHECK(flatten(reader.root(), source));
    return source.take();
}

std::string writeJsonItems(std::span<const ItemPtr> items)
{
    JsonWriter json;
    json.beginObject();
    for (const ItemPtr &item : items)
        json.member(item->key, item->value.exported());
    return json.endObject().take();
}

bool isJsonContainer(std::string_view text)
{
    text = trimmedStart(text, JsonSpaces);
    JsonHandler syntaxOnly;
    return (text.starts_with('{') || text.starts_with('[')) && !readJson(text, JsonDialect::Settings, syntaxOnly);
}

Result<> refuseApolloExport(std::string_view text)
{
    ApolloItemProbe probe;
    if (trimmedStart(text, JsonSpaces).starts_with('['))
        readJson(text, JsonDialect::Strict, probe);
    if (probe.hasKey && probe.hasBookkeeping)
        return fail(ErrorKind::Invalid,
                    QObject::tr("This is an export from Apollo's portal: a JSON list of items, whatever its name says. "
                                "Copy the namespace's text from the portal instead"));
    return {};
}

} // namespace leto
