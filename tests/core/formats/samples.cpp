#include "tests/core/formats/samples.h"

#include <rapidcheck.h>

#include <set>

namespace leto::test {

QString shown(std::span<const SourceItem> items)
{
    QStringList parts;
    for (const SourceItem &item : items)
        parts.append(toQString(item.key + '=' + item.value + (item.comment ? " #" + *item.comment : "")
                               + (item.type ? " :" + std::string(nameOf(*item.type)) : "")));
    return parts.join(u'|');
}

QString shown(const Result<Source> &source)
{
    return source ? shown(source->items) : "refused: " + source.error().message;
}

QString noticesOf(const Result<Source> &source)
{
    QStringList lines;
    for (const Notice &notice : must(source).notices)
        lines.append(notice.message);
    return lines.join(u'\n');
}

std::vector<ItemPtr> itemsOf(const Source &source)
{
    std::vector<ItemPtr> items;
    items.reserve(source.items.size());
    for (const SourceItem &item : source.items)
        items.push_back(
            makeItem({item.key, item.value, item.comment.value_or(""), item.type.value_or(ValueType::String)}));
    return items;
}

std::string awkwardText()
{
    // clang-format off
    static const std::vector<std::string> pieces{
        "a", "n", "u", "key", "value", "0042", "1.10", "null", "no", "~", "<<", "export ", "sep=", " ", " ", "\t", "\n", "\r",
        "\r\n", "\f", "\\", "\\", "\\u0041", "=", ":", ": ", "#", "!", "\"", "'", "`", ",", ";", "|", ".", "[0]", "[", "]", "{", "}",
        "-", "+", "@", "$HOME", "*", "&", "%1", "---", "<img>", "\x1B[31m", "\x7F", "é", "问候", "🙂", "\u0085", "\u00A0",
        "\u2028", "\u202E", "\uFEFF", "\uFFFD", "\uFFFF"};
    // clang-format on
    std::string text;
    for (int count = *rc::gen::resize(100, rc::gen::inRange(0, 6)); count > 0; --count)
        text += *rc::gen::elementOf(pieces);
    return text;
}

std::vector<ItemPtr> awkwardItems(bool hasVariableKeys)
{
    std::vector<ItemPtr> items;
    std::set<std::string> keys{""};
    for (int count = *rc::gen::resize(100, rc::gen::inRange(0, 8)); count > 0; --count) {
        Item item{hasVariableKeys ? "KEY_" + std::to_string(count) : awkwardText(), awkwardText(), awkwardText()};
        if (item.value.shown() == "0042" || item.value.shown() == "1.10")
            item.type = ValueType::Number;
        if (keys.insert(item.key).second)
            items.push_back(makeItem(std::move(item)));
    }
    return items;
}

} // namespace leto::test
