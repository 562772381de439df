#include "core/formats/format.h"

#include "core/formats/env.h"
#include "core/formats/json/json.h"
#include "core/formats/keyed_text.h"
#include "core/formats/nested.h"
#include "core/formats/properties.h"
#include "core/formats/source_builder.h"
#include "core/formats/table/table.h"
#include "core/formats/yaml_writer.h"
#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"
#include "core/model/limits.h"
#include "core/text/characters.h"
#include "core/text/encoding.h"

#include <QFileInfo>

namespace leto {
namespace {

std::optional<Format> formatOfWord(std::string_view word)
{
    constexpr std::array<std::pair<std::string_view, Format>, 3> Aliases{
        {{"yml", Format::Yaml}, {"jsonc", Format::Json}, {"sh", Format::Shell}}};
    const auto *alias = std::ranges::find(Aliases, folded(word), [](const auto &pair) { return pair.first; });
    return alias == Aliases.end() ? fromName<Format>(word) : alias->second;
}

/// Any text at all is valid properties, so a file in another format has to be recognised first.
Result<Source> readPropertiesFile(std::string_view text, const ReadOptions &options)
{
    if (isJsonContainer(text))
        return fail(ErrorKind::Invalid, QObject::tr("The text is JSON, not properties"));
    if (const std::string start = folded(trimmedStart(text, " \t\r\n").substr(0, 9));
        start.starts_with("<?xml") || start.starts_with("<!doctype") || start.starts_with("<html"))
        return fail(ErrorKind::Invalid, QObject::tr("The text is XML or HTML, not properties"));
    LETO_TRY(source, asResult(readKeyedText(DocumentKind::Properties, text, options)));
    std::string_view line;
    int number = 0;
    for (const SourceItem &item : source.items) {
        while (item.key.starts_with('[') && number < item.line) {
            line = trimmed(takeLine(text), " \t");
            ++number;
        }
        // What an export writes has an equals sign.
        if (number == item.line && line.starts_with('[') && line.ends_with(']')
            && line.find('=') == std::string_view::npos)
            return failAtLine(number, QObject::tr("%1 is a section of INI or TOML, not a property. Name the format"),
                              inQuotes(line));
    }
    return std::move(source);
}

bool hasHiddenCharacter(std::string_view text)
{
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
        return false;
    for (; !text.empty(); text.remove_prefix(firstCharacter(text).size)) {
        if (isHidden(firstCharacter(text).code))
            return true;
    }
    return false;
}

/// Points at the first of each kind of thing that is valid but seldom meant.
void noteLikelyMistakes(Source &source, Format format)
{
    const auto noteFirst = [&](const QString &pattern, const auto &isSuspect) {
        if (const auto item = std::ranges::find_if(source.items, isSuspect); item != source.items.end())
            source.notices.push_back(noticeAtLine(item->line, pattern, inQuotes(item->key)));
    };
    noteFirst(QObject::tr("The key %1 holds an invisible character or a no-break space, which was kept"),
              [](const SourceItem &item) { return hasHiddenCharacter(item.key); });
    if (format == Format::Env)
        noteFirst(QObject::tr("The quotation mark does not enclose the value of %1, so it was kept"),
                  [](const SourceItem &item) {
                      return std::string_view(item.value).substr(0, 1).find_first_of("\"'`") == 0
                          && item.value.find(item.value.front(), 1) == std::string::npos;
                  });
    const auto isInQuotes = [](const SourceItem &item) {
        return item.value.size() > 1 && item.value.starts_with('"') && item.value.ends_with('"');
    };
    if (format == Format::Properties)
        noteFirst(QObject::tr("In properties, quotation marks such as those around the value of %1 are part of it"),
                  isInQuotes);
    if (format != Format::Ini)
        return;
    noteFirst(QObject::tr("The quotation marks around the value of %1 were kept, although some programs remove them"),
              isInQuotes);
    noteFirst(QObject::tr(
                  "The value of %1 keeps what follows \";\" or \"#\", although some programs take that for a comment"),
              [](const SourceItem &item) {
                  return std::ranges::any_of(std::array{" ;", " #", "\t;", "\t#"}, [&](const char *sign) {
                      return item.value.find(sign) != std::string::npos;
                  });
              });
}

Result<Source> readDecoded(std::string_view text, Format format, const ReadOptions &options)
{
    switch (format) {
    case Format::Properties:
        return readPropertiesFile(text, options);
    case Format::Yaml:
    case Format::Json:
    case Format::Env:
    case Format::Toml:
    case Format::Ini:
        return asResult(readKeyedText(*syntaxOfFormat(format), text, options));
    case Format::Csv:
        return readTable(text, ',');
    case Format::Tsv:
        return readTable(text, '\t');
    case Format::Shell:
        break;
    }
    ReadOptions asShell = options;
    asShell.dialect = document::EnvDialect::Shell;
    return asResult(readKeyedText(DocumentKind::Env, text, asShell));
}

Result<> validateSourceItem(const SourceItem &item)
{
    LETO_CHECK(validateKey(item.key));
    if (!standsForSecret(item.value))
        LETO_CHECK(validateValue(item.value, item.type.value_or(ValueType::String)));
    return item.comment ? validateComment(*item.comment) : Result<>();
}

} // namespace

Result<Format> formatNamed(std::string_view name)
{
    if (const auto format = formatOfWord(name))
        return *format;
    QStringList names;
    for (const std::string_view known : EnumNames<Format>::values)
        names.append(toQString(known));
    return fail(ErrorKind::Invalid, QObject::tr("The format %1 is unknown. The formats are %2"), inQuotes(name),
                names.join(u", "));
}

std::optional<Format> formatOfFile(const QString &path)
{
    const QStringList parts = QFileInfo(path).fileName().split(u'.');
    if (parts.size() > 1) {
        if (const auto format = formatOfWord(toUtf8(parts.last())))
            return format;
    }
    // A suffix such as .local or .example may follow, and ".env.test.local" has two.
    if (parts.size() > 2 && parts.first().isEmpty() && formatOfWord(toUtf8(parts[1])) == Format::Env)
        return Format::Env;
    if (parts.size() > 2)
        return formatOfWord(toUtf8(parts[parts.size() - 2]));
    return parts.first().compare(u"env", Qt::CaseInsensitive) == 0 ? std::optional(Format::Env) : std::nullopt;
}

std::string_view extensionOf(Format format)
{
    return format == Format::Shell ? "sh" : nameOf(format);
}

std::optional<DocumentKind> syntaxOfFormat(Format format)
{
    return format == Format::Properties ? DocumentKind::Properties
                                        : documentKindOfName('.' + std::string(nameOf(format)));
}

Result<Source> readItems(std::string_view bytes, Format format, const ReadOptions &options)
{
    if (bytes.size() > limits::FileBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The file is larger than the limit of %1 MiB"),
                    limits::FileBytes / limits::MiB);
    if (bytes.starts_with("PK\x03\x04"))
        return fail(ErrorKind::Invalid,
                    QObject::tr("The file is an archive or a workbook, not text. Unpack it, or save it as CSV"));
    std::string converted;
    LETO_TRY(text, decodeText(bytes, options.encoding, converted));
    LETO_CHECK(refuseApolloExport(text));
    LETO_TRY(source, readDecoded(text, format, options));
    for (const SourceItem &item : source.items) {
        if (const auto valid = validateSourceItem(item); !valid)
            return failAtLine(item.line, QObject::tr("Key %1: %2"), inQuotes(item.key), valid.error().message);
    }
    noteLikelyMistakes(source, format);
    return std::move(source);
}

Result<std::string> writeItems(std::span<const ItemPtr> items, Format format, NonAscii nonAscii)
{
    std::vector<ItemPtr> withoutSecrets;
    if (std::ranges::any_of(items, &Item::isSecret)) {
        std::ranges::transform(items, std::back_inserter(withoutSecrets), exported);
        items = withoutSecrets;
    }
    switch (format) {
    case Format::Properties:
        return nonAscii == NonAscii::Raw ? writeProperties(items) : withAsciiOnly(writeProperties(items));
    case Format::Yaml:
        return writeYamlItems(items);
    case Format::Json:
        return writeJsonItems(items);
    case Format::Env:
        return writeEnv(items);
    case Format::Shell:
        return writeShell(items);
    case Format::Toml:
    case Format::Ini:
        return writeNested(items, format);
    case Format::Csv:
    case Format::Tsv:
        break;
    }
    return writeTable(items, format == Format::Csv ? ',' : '\t');
}

} // namespace leto
