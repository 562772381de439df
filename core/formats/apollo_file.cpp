#include "core/formats/apollo_file.h"

#include "core/formats/json/json.h"
#include "core/formats/source_builder.h"
#include "core/model/change/validate.h"
#include "core/text/characters.h"
#include "core/text/encoding.h"
#include "core/text/json_reader.h"

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace leto {
namespace {

/// Collects the objects of the array. `SourceItem::line` is Apollo's line number meanwhile.
class ExportedItemReader : public JsonHandler {
public:
    Result<> handle(JsonToken token, std::string_view text) override
    {
        const bool opens = token == JsonToken::BeginObject || token == JsonToken::BeginArray;
        if (token == JsonToken::End)
            return --m_depth == 1 ? finishItem() : Result<>();
        if (m_depth < 2 && token != (m_depth == 0 ? JsonToken::BeginArray : JsonToken::BeginObject))
            return fail(ErrorKind::Invalid, QObject::tr("This is not a list of items as Apollo exports it"));
        if (m_depth == 2 && token == JsonToken::Key)
            m_field = text;
        else if (m_depth == 2 && token != JsonToken::Null)
            LETO_CHECK(takeField(token, text));
        m_depth += opens ? 1 : 0;
        return {};
    }

    std::vector<SourceItem> items;

private:
    Result<> takeField(JsonToken token, std::string_view text)
    {
        if (m_field == "key" || m_field == "value" || m_field == "comment") {
            if (token != JsonToken::String)
                return fail(ErrorKind::Invalid, QObject::tr("%1 must be a string"), inQuotes(m_field));
            m_hasKey |= m_field == "key";
            m_hasValue |= m_field == "value";
            (m_field == "key" ? m_item.key : m_field == "value" ? m_item.value : *m_item.comment) = text;
        } else if (m_field == "type" || m_field == "lineNum") {
            int number = 0;
            if (token != JsonToken::Number
                || std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
                return fail(ErrorKind::Invalid, QObject::tr("%1 must be a whole number"), inQuotes(m_field));
            if (m_field == "type")
                m_item.type = apolloType(number);
            else
                m_item.line = number;
        }
        return {};
    }

    Result<> finishItem()
    {
        if (!m_hasKey || (!m_hasValue && !m_item.key.empty()))
            return fail(ErrorKind::Invalid, QObject::tr("Item %1 lacks its key or its value"), items.size() + 1);
        if (items.size() == limits::Items)
            return Failure(Error{ErrorKind::Invalid, tooManyItemsMessage()});
        // An item without a line number stays behind the one before it.
        const int line = m_item.line;
        items.push_back(std::exchange(m_item, {"", "", "", ValueType::String, line}));
        m_hasKey = m_hasValue = false;
        return {};
    }

    int m_depth = 0;
    std::string m_field;
    SourceItem m_item{"", "", "", ValueType::String};
    bool m_hasKey = false;
    bool m_hasValue = false;
};

/// The extension invites people to put a comment on top, which must not make the file pass for properties or YAML.
std::string_view withoutLeadingRemarks(std::string_view text)
{
    for (text = trimmedStart(text, " \t\r\n"); text.starts_with('#') || text.starts_with("//");
         text = trimmedStart(text, " \t\r\n"))
        takeLine(text);
    return text;
}

Result<Source> readExportedNamespace(bool wantsDocument, std::string_view text)
{
    LETO_TRY(file, readApolloFile(text));
    const std::vector<SourceItem> &items = file.source.items;
    const bool isDocument = items.size() == 1 && items.front().key == DocumentKey;
    if (isDocument != wantsDocument)
        return fail(ErrorKind::Invalid,
                    isDocument ? QObject::tr("This is Apollo's export of a document, and the namespace holds keys")
                               : QObject::tr("This is Apollo's export of keys, and the namespace is a document"));
    if (file.commentLines > 0)
        file.source.notices.push_back({0, commentLinesMessage(file.commentLines)});
    return std::move(file.source);
}

} // namespace

ValueType apolloType(std::int64_t number)
{
    return number > 0 && number <= static_cast<int>(ValueType::Json) ? static_cast<ValueType>(number)
                                                                     : ValueType::String;
}

ValueType fittingType(std::string_view value, ValueType type)
{
    return type == ValueType::String || validateValue(value, type) ? type : ValueType::String;
}

Result<ApolloFile> readApolloFile(std::string_view text)
{
    // That is how Apollo exports an empty document.
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        return ApolloFile();
    ExportedItemReader reader;
    const std::string_view list = withoutLeadingRemarks(text);
    if (auto fault = readJson(list, JsonDialect::Strict, reader)) {
        fault->line += static_cast<int>(std::ranges::count(text.substr(0, text.size() - list.size()), '\n'));
        return failAt(*fault);
    }
    std::ranges::stable_sort(reader.items, {}, &SourceItem::line);

    ApolloFile file;
    std::vector<SourceItem> &items = file.source.items;
    // The set points into the items, which must therefore not move.
    items.reserve(reader.items.size());
    std::unordered_set<std::string_view> keys(reader.items.size());
    for (SourceItem &given : reader.items) {
        if (given.key.empty()) {
            file.commentLines += given.comment->empty() ? 0 : 1;
            continue;
        }
        SourceItem &item = items.emplace_back(std::move(given));
        item.line = 0;
        if (!keys.insert(item.key).second)
            return fail(ErrorKind::Invalid, QObject::tr("The key %1 appears more than once"), inQuotes(item.key));
        for (const Result<> &valid :
             {validateKey(item.key), validateValue(item.value, ValueType::String), validateComment(*item.comment)}) {
            if (!valid)
                return failAt(fill(QObject::tr("Key %1"), inQuotes(item.key)), valid.error());
        }
        if (const ValueType type = *item.type; fittingType(item.value, type) != type) {
            item.type = ValueType::String;
            file.source.notices.push_back({0, misfitMessage(item.key, type)});
        }
    }
    return file;
}

std::optional<Result<Source>> readIfFromApollo(bool wantsDocument, std::string_view bytes, const ReadOptions &options)
{
    // Spares most files a second decoding.
    if (bytes.substr(0, 4096).find('[') == std::string_view::npos)
        return std::nullopt;
    std::string converted;
    const Result<std::string_view> decoded = decodeText(bytes, options.encoding, converted);
    if (!decoded)
        return std::nullopt;
    const std::string_view text = withoutLeadingRemarks(*decoded);
    if (refuseApolloExport(text) && (wantsDocument || trimmed(text, " \t\r\n") != "[]"))
        return std::nullopt;
    return readExportedNamespace(wantsDocument, *decoded);
}

QString misfitMessage(std::string_view key, ValueType type)
{
    return fill(QObject::tr("The value of %1 does not fit its type in Apollo (%2), and is taken as a string"),
                inQuotes(key), nameOf(type));
}

QString commentLinesMessage(std::size_t count)
{
    return fill(QObject::tr("Comment lines that belong to no key are left out: %1"), count);
}

} // namespace leto
