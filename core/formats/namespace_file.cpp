#include "core/formats/namespace_file.h"

#include "core/formats/apollo_file.h"
#include "core/formats/files.h"
#include "core/formats/json/json.h"
#include "core/formats/source_builder.h"
#include "core/model/change/compose.h"
#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"
#include "core/text/characters.h"
#include "core/text/encoding.h"

#include <QFileInfo>

namespace leto {
namespace {

Result<Source> readDocumentText(std::string_view bytes, const ReadOptions &options)
{
    LETO_TRY(text, decodeText(bytes, options.encoding));
    LETO_CHECK(refuseApolloExport(text));
    // Text that needed no converting keeps even its byte order mark.
    std::string value = withoutUtf8Mark(bytes) == text ? std::string(bytes) : std::move(text);
    if (!standsForSecret(value))
        LETO_CHECK(validateValue(value, ValueType::String));
    return Source{{{.key = std::string(DocumentKey), .value = std::move(value), .line = 1}}};
}

bool holdsOnlyDocument(const Source &source)
{
    return source.items.size() == 1 && source.items.front().key == DocumentKey;
}

/// JSON is also what programs ask for to get "content" as a member.
bool isOwnFormat(DocumentKind kind, Format format)
{
    return syntaxOfFormat(format) == kind && format != Format::Json;
}

/// The inverse of writeNamespace().
Result<Source> readDocument(DocumentKind kind, std::string_view bytes, const QString &fileName,
                            std::optional<Format> format, const ReadOptions &options)
{
    // No YAML, JSON or XML document is called "x.properties": such a file holds one under its key, or holds keys.
    if (const auto named = formatOfFile(fileName);
        !format && kind != DocumentKind::Text && named != Format::Yaml && named != Format::Json)
        format = named;
    if (!format || isOwnFormat(kind, *format))
        return readDocumentText(bytes, options);

    Result<Source> source = readItems(bytes, *format, options);
    if (source && holdsOnlyDocument(*source))
        return source;
    if (format == Format::Json && kind == DocumentKind::Json)
        return readDocumentText(bytes, options);
    if (!source || (kind != DocumentKind::Xml && kind != DocumentKind::Text))
        return source;
    return fail(
        ErrorKind::Invalid,
        QObject::tr("A document namespace takes the document's own text, or a file whose only key is \"content\""));
}

/// Nested YAML, CSV and "export" lines are all valid properties, with keys that nobody meant. What gives them away is a
/// key with no "=" that has no value or is "export".
Result<Source> readAssumedProperties(std::string_view bytes, const ReadOptions &options)
{
    LETO_TRY(source, readItems(bytes, Format::Properties, options));
    std::vector<int> suspects;
    for (const SourceItem &item : source.items) {
        if (item.value.empty() || item.key == "export")
            suspects.push_back(item.line);
    }
    std::ranges::sort(suspects);
    std::string converted;
    LETO_TRY(rest, decodeText(bytes, options.encoding, converted));
    int number = 0;
    for (const int suspect : suspects) {
        std::string_view line;
        for (; number < suspect; ++number)
            line = trimmed(takeLine(rest));
        if (line.find('=') == std::string_view::npos || line.starts_with("export "))
            return failAtLine(suspect, QObject::tr("%1 does not look like properties. Name the format"),
                              inQuotes(line));
    }
    return std::move(source);
}

Result<Source> readKeys(std::string_view bytes, const QString &fileName, std::optional<Format> format,
                        ReadOptions options)
{
    const QString name = QFileInfo(fileName).fileName().toLower();
    if (!options.keyStyle && name.startsWith(u"appsettings") && name.endsWith(u".json"))
        options.keyStyle = KeyStyle::DotNet;
    if (!format && (fileName.isEmpty() || fileName == u"-"))
        return readAssumedProperties(bytes, options);
    if (!format)
        format = formatOfFile(fileName);
    if (!format)
        return fail(
            ErrorKind::Invalid,
            QObject::tr(
                "Unknown file type. Choose a format: properties, yaml, json, toml, ini, env, shell, csv or tsv"));
    return readItems(bytes, *format, options);
}

} // namespace

DocumentForm formAt(const Catalog &catalog, const Address &address, bool isFromFile)
{
    if (const NamespaceInfo *info = catalog.find(address))
        return info->form;
    if (address.documentKind() || !documentKindOfName(address.name))
        return creationOf(address).form;
    std::vector<NamespaceInfo> others = catalog.within({{address.app, "*", "*", address.name}});
    if (const PublicNamespace *shared = catalog.findPublic(address.name); shared && others.empty())
        others = catalog.within({{shared->app, "*", "*", address.name}});
    const auto isDocument = [](const NamespaceInfo &info) { return info.documentKind().has_value(); };
    return creationOf(address, {}, others.empty() ? isFromFile : std::ranges::all_of(others, isDocument)).form;
}

Result<Source> readNamespace(std::optional<DocumentKind> kind, std::string_view bytes, const QString &fileName,
                             std::optional<Format> format, const ReadOptions &options)
{
    std::optional<Result<Source>> fromApollo = readIfFromApollo(kind.has_value(), bytes, options);
    Result<Source> source = fromApollo ? std::move(*fromApollo)
        : kind                         ? readDocument(*kind, bytes, fileName, format, options)
                                       : readKeys(bytes, fileName, format, options);
    if (fileName.isEmpty())
        return source;
    if (!source)
        return failAt(displayPath(fileName), source.error());
    for (Notice &notice : source->notices)
        notice.message.prepend(displayPath(fileName) + QStringLiteral(": "));
    return source;
}

Result<Source> loadNamespace(std::optional<DocumentKind> kind, const QString &path, std::optional<Format> format,
                             const ReadOptions &options)
{
    LETO_TRY(bytes, readFile(path));
    return readNamespace(kind, bytes, path, format, options);
}

Result<std::string> writeNamespace(std::optional<DocumentKind> kind, std::span<const ItemPtr> items,
                                   std::optional<Format> format, NonAscii nonAscii)
{
    if (!kind)
        return writeItems(items, format.value_or(Format::Properties), nonAscii);
    const auto text = std::ranges::find(items, DocumentKey, &Item::key);
    if (!format || isOwnFormat(*kind, *format))
        return text == items.end() ? std::string() : (*text)->value.exported();
    return writeItems({text, text == items.end() ? text : text + 1}, *format, nonAscii);
}

} // namespace leto
