#include "core/formats/json/json.h"

#include "core/formats/json/json_writer.h"
#include "core/text/characters.h"
#include "core/text/json_reader.h"

namespace leto {
namespace {

constexpr std::string_view JsonSpaces = " \t\r\n";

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
