#include "app/cli/syntax.h"

#include <QStringList>

#include <charconv>

namespace leto::cli {

Result<> readValue(const std::string &word, std::string &value)
{
    value = word;
    return {};
}

Result<> readValue(const std::string &word, QString &value)
{
    if (word.empty())
        return fail(ErrorKind::Invalid, QObject::tr("it cannot be empty"));
    value = toQString(word);
    return {};
}

Result<> readValue(const std::string &word, std::int64_t &value)
{
    const char *const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), last, value);
    if (error != std::errc() || end != last || value < 1)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a whole number from 1 up"), inQuotes(word));
    return {};
}

Result<> readValue(const std::string &word, Duration &value)
{
    LETO_TRY(duration, parseDuration(word));
    value = duration;
    return {};
}

Result<> readValue(const std::string &word, Format &value)
{
    LETO_TRY(format, formatNamed(word));
    value = format;
    return {};
}

Result<> readValue(const std::string &word, NonAscii &value)
{
    constexpr std::array<std::string_view, 2> Names{"UTF-8", "ASCII"};
    value = sameName(word, "UTF-8") || sameName(word, "UTF8") ? NonAscii::Raw : NonAscii::Escaped;
    return value == NonAscii::Raw || sameName(word, "ASCII") ? Result<>() : notAChoice(word, Names);
}

Failure notAChoice(const std::string &word, std::span<const std::string_view> choices)
{
    QStringList names;
    for (const std::string_view choice : choices)
        names.append(toQString(choice));
    return fail(ErrorKind::Invalid, QObject::tr("%1 is not one of %2"), inQuotes(word), names.join(u", "));
}

Parameter &Syntax::flag(std::string_view names, bool &target, QString help)
{
    Parameter &parameter = add(names, {}, std::move(help));
    parameter.store = [&target](const std::string &) {
        target = true;
        return Result<>();
    };
    return parameter;
}

Parameter &Syntax::add(std::string_view names, std::string valueName, QString help)
{
    const std::size_t comma = names.find(',');
    const bool hasShortName = comma != std::string_view::npos;
    return parameters.emplace_back(Parameter{std::string(hasShortName ? names.substr(comma + 1) : names),
                                             std::string(hasShortName ? names.substr(0, comma) : ""),
                                             std::move(valueName), std::move(help)});
}

} // namespace leto::cli
