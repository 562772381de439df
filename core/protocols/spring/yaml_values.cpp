#include "core/protocols/spring/yaml_values.h"

#include "core/document/yaml/scalar_types.h"
#include "core/formats/json/json_writer.h"

#include <QLocale>

#include <charconv>
#include <cmath>

namespace leto::spring {
namespace {

std::optional<std::string> jsonOfInteger(std::string_view digits, int base)
{
    std::uint64_t number = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    return fault == std::errc() && end == digits.data() + digits.size() ? std::optional(std::to_string(number))
                                                                        : std::nullopt;
}

/// With no sign and no underscores. Nothing if Spring takes it for a string.
std::optional<std::string> jsonOfNumber(std::string_view text)
{
    if (text.starts_with("0x") || text.starts_with("0b"))
        return jsonOfInteger(text.substr(2), text[1] == 'x' ? 16 : 2);
    const bool isWhole = text.find_first_of(".eE") == std::string_view::npos;
    if (isWhole && (text.starts_with('0') || text.find(':') == std::string_view::npos))
        return jsonOfInteger(text, text.starts_with('0') ? 8 : 10);
    // In base 60 if it has colons, as 1:30 is 90.
    double number = 0;
    while (!text.empty()) {
        const std::string_view part = takePart(text, ':');
        bool isNumber = false;
        number = 60 * number + QByteArray::fromRawData(part.data(), std::ssize(part)).toDouble(&isNumber);
        if (!isNumber || !std::isfinite(number))
            return std::nullopt;
    }
    return QByteArray::number(number, isWhole ? 'f' : 'e', QLocale::FloatingPointShortest).toStdString();
}

std::optional<std::string> jsonOfRaw(std::string text)
{
    const std::string word = folded(text);
    if (word == "true" || word == "yes" || word == "on")
        return "true";
    if (word == "false" || word == "no" || word == "off")
        return "false";
    const std::string sign = text.starts_with('-') ? "-" : "";
    if (word.ends_with(".inf") || word == ".nan")
        return word == ".nan" ? R"("NaN")" : '"' + sign + R"(Infinity")";
    text.erase(0, text.find_first_not_of("+-"));
    std::erase(text, '_');
    const std::optional<std::string> number = jsonOfNumber(text);
    return number ? std::optional(sign + *number) : std::nullopt;
}

} // namespace

std::string jsonOfLeaf(const document::Node &leaf)
{
    if (leaf.kind == document::Node::Kind::List || leaf.type == ValueType::Json)
        return R"("")";
    // An explicit tag can make any text a Number or a Boolean, so only one that is JSON as it stands goes as it is.
    if (leaf.type == ValueType::Number && document::yaml::typeOfPlain(leaf.value) == ValueType::Number)
        return leaf.value;
    const std::optional<std::string> typed = leaf.type == ValueType::String ? std::nullopt : jsonOfRaw(leaf.value);
    return typed ? *typed : JsonWriter(JsonStyle::Compact).value(leaf.value).take();
}

} // namespace leto::spring
