#include "core/formats/yaml/yaml_items.h"

#include "core/formats/json/json_writer.h"
#include "core/formats/yaml/yaml_reader.h"
#include "core/text/characters.h"
#include "core/text/comment_lines.h"
#include "core/text/json_reader.h"

#include <QStringList>

namespace leto {
namespace {

/// Whether YAML 1.1 and 1.2 both read the text, without quotes, as that string.
bool isPlainYamlString(std::string_view text)
{
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto isSafe = [&](char c) {
        return isLetter(c) || (c >= '-' && c <= ':') || c == '_' || c == '[' || c == ']';
    };
    constexpr std::array<std::string_view, 9> Keywords{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    // Some readers take "e5" for a number.
    const bool isExponent = text.find_first_not_of("eE-0123456789") == std::string_view::npos;
    return !isExponent && isLetter(text.front()) && text.back() != ':' && std::ranges::all_of(text, isSafe)
        && std::ranges::none_of(Keywords, [text](std::string_view word) { return sameName(word, text); });
}

void appendYamlString(std::string &out, std::string_view text)
{
    if (isPlainYamlString(text))
        out += text;
    else
        appendJsonString(out, text);
}

} // namespace

Result<Source> readYamlItems(std::string_view text, int chosen)
{
    constexpr int MostListed = 10;
    YamlDocument wanted;
    int count = 0;
    int filled = 0;
    QStringList listed;
    const auto fault = readYamlDocuments(text, [&](YamlDocument document) {
        ++count;
        const bool isFilled = !document.root->members.empty() || !document.root->text.empty();
        if (isFilled && ++filled <= MostListed)
            listed.append(fill(QObject::tr("document %1 from line %2"), count, document.line));
        if (chosen == 0 ? isFilled : count == chosen)
            wanted = std::move(document);
    });
    if (fault)
        return failAt(*fault);
    if (chosen == 0 && filled > 1)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The file holds %1 YAML documents, of which %2 have keys: %3. Choose one"), count,
                    filled, listed.join(u", "));
    if (chosen != 0 && !wanted.root)
        return fail(ErrorKind::Invalid, QObject::tr("There is no YAML document %1: the file holds %2"), chosen, count);

    SourceBuilder source(SourceBuilder::Repeats::Refused);
    if (!wanted.foreignTag.empty())
        source.note(wanted.foreignTagLine, QObject::tr("Tags such as %1 are not part of the values"),
                    inQuotes(wanted.foreignTag));
    if (wanted.root)
        LETO_CHECK(flatten(*wanted.root, source));
    return source.take();
}

std::string writeYamlItems(std::span<const ItemPtr> items)
{
    // YAML looks only 1,024 characters ahead for the colon of a key that is not announced with "?".
    constexpr std::size_t LongestImplicitKey = 1000;
    std::string out = items.empty() ? "{}\n" : "";
    for (const ItemPtr &item : items) {
        appendCommentLines(out, item->comment);
        const std::size_t start = out.size();
        appendYamlString(out, item->key);
        if (out.size() - start > LongestImplicitKey)
            out.insert(start, "? ") += '\n';
        out += ": ";
        appendYamlString(out, item->value.exported());
        out += '\n';
    }
    return out;
}

} // namespace leto
