#include "core/document/yaml/scalar_types.h"

#include <algorithm>

namespace leto::document::yaml {
namespace {

constexpr std::string_view Digits = "0123456789";
constexpr std::string_view GroupedDigits = "0123456789_";

/// Takes a text apart from its start.
struct Matcher {
    std::string_view rest;

    bool one(std::string_view choices)
    {
        const bool isFound = !rest.empty() && choices.find(rest.front()) != std::string_view::npos;
        rest.remove_prefix(isFound ? 1 : 0);
        return isFound;
    }

    std::size_t many(std::string_view choices)
    {
        const std::size_t count = std::min(rest.find_first_not_of(choices), rest.size());
        rest.remove_prefix(count);
        return count;
    }

    bool endsWithMany(std::string_view choices) { return many(choices) > 0 && rest.empty(); }
};

bool isAmong(std::string_view text, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, text) != words.end();
}

/// As in JSON. YAML 1.1 takes an exponent only after a fraction, and with a sign.
bool isDecimal(std::string_view text, bool takesAnyExponent)
{
    Matcher match{text};
    match.one("-");
    if (!match.one("0") && match.many(Digits) == 0)
        return false;
    const bool hasFraction = match.one(".");
    if (hasFraction && match.many(Digits) == 0)
        return false;
    if (!match.one("eE"))
        return match.rest.empty();
    const bool hasSign = match.one("+-");
    return (takesAnyExponent || (hasFraction && hasSign)) && match.endsWithMany(Digits);
}

bool isNumberToSomeReader(std::string_view text)
{
    Matcher match{text};
    match.one("+-");
    if (isAmong(match.rest, {".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN"}))
        return true;
    if (Matcher based = match; based.one("0") && based.one("xob"))
        return based.endsWithMany(match.rest[1] == 'x'       ? "0123456789abcdefABCDEF_"
                                      : match.rest[1] == 'o' ? "01234567_"
                                                             : "01_");
    bool hasDigits = match.one(Digits);
    if (hasDigits) {
        match.many(GroupedDigits);
        // Base 60, as in 12:30.
        while (match.one(":")) {
            const bool isLow = match.one("012345");
            if (!match.one(Digits) && !isLow)
                return false;
        }
    }
    if (match.one("."))
        hasDigits = match.many(GroupedDigits) > 0 || hasDigits;
    if (!hasDigits || !match.one("eE"))
        return hasDigits && match.rest.empty();
    match.one("+-");
    return match.endsWithMany(Digits);
}

bool isTimestamp(std::string_view text)
{
    Matcher match{text};
    const auto field = [&] {
        const std::size_t digits = match.many(Digits);
        return digits == 1 || digits == 2;
    };
    if (match.many(Digits) != 4 || !match.one("-") || !field() || !match.one("-") || !field())
        return false;
    if (match.rest.empty())
        return true;
    if (!(match.one("Tt") || match.many(" \t") > 0) || !field() || !match.one(":") || !field() || !match.one(":")
        || !field())
        return false;
    if (match.one("."))
        match.many(Digits);
    match.many(" \t");
    if (match.one("+-"))
        return match.endsWithMany("0123456789:");
    return match.rest.empty() || match.rest == "Z";
}

} // namespace

ValueType typeOfPlain(std::string_view text)
{
    if (text.empty())
        return ValueType::Json;
    if (const char first = text.front();
        (first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.') {
        if (isDecimal(text, false))
            return ValueType::Number;
        return isNumberToSomeReader(text) || isTimestamp(text) ? ValueType::Raw : ValueType::String;
    }
    if (text.size() > 5)
        return ValueType::String;
    if (text == "true" || text == "false")
        return ValueType::Boolean;
    if (isAmong(text, {"~", "null", "Null", "NULL"}))
        return ValueType::Json;
    return isAmong(text, {"y",  "Y",  "yes", "Yes", "YES", "n",    "N",    "no",    "No",    "NO", "on",
                          "On", "ON", "off", "Off", "OFF", "True", "TRUE", "False", "FALSE", "=",  "<<"})
        ? ValueType::Raw
        : ValueType::String;
}

ValueType typeOfScalar(std::string_view text, bool isPlain, Tag tag)
{
    switch (tag) {
    case Tag::String:
    case Tag::Binary:
        return ValueType::String;
    case Tag::Null:
        return ValueType::Json;
    case Tag::Float:
        return isDecimal(text, true) ? ValueType::Number : typeOfPlain(text);
    case Tag::Boolean:
    case Tag::Integer:
        return typeOfPlain(text);
    default:
        return isPlain ? typeOfPlain(text) : ValueType::String;
    }
}

Tag tagNamed(std::string_view name)
{
    constexpr std::string_view Own = "tag:yaml.org,2002:";
    static constexpr std::array<std::pair<std::string_view, Tag>, 6> Known{{{"str", Tag::String},
                                                                            {"null", Tag::Null},
                                                                            {"bool", Tag::Boolean},
                                                                            {"int", Tag::Integer},
                                                                            {"float", Tag::Float},
                                                                            {"binary", Tag::Binary}}};
    if (name.empty())
        return Tag::None;
    if (!name.starts_with(Own))
        return name == "!" ? Tag::String : Tag::Foreign;
    for (const auto &[suffix, tag] : Known) {
        if (name.substr(Own.size()) == suffix)
            return tag;
    }
    return Tag::Other;
}

bool tagHolds(Tag tag, ValueType type, std::string_view value)
{
    switch (tag) {
    case Tag::None:
    case Tag::Foreign:
        return true;
    case Tag::String:
        return type == ValueType::String;
    case Tag::Null:
        return type == ValueType::Json;
    case Tag::Boolean:
        return type == ValueType::Boolean;
    case Tag::Integer:
        return type == ValueType::Number && value.find_first_of(".eE") == std::string_view::npos;
    case Tag::Float:
        return type == ValueType::Number;
    case Tag::Binary:
        // Without the tag the value would be the base64 text, and no longer the bytes.
        return type == ValueType::String;
    case Tag::Other:
        return type == ValueType::Raw && isTimestamp(value);
    }
    return false;
}

bool startsWithPlaceholder(std::string_view text)
{
    Matcher match{text};
    return match.one("@") && match.many("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-") > 0
        && match.one("@");
}

} // namespace leto::document::yaml
