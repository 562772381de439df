#pragma once

#include <QStringList>

#include <compare>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace leto {

/// Unlike QString::fromUtf8, keeps a leading U+FEFF.
QString toQString(std::string_view utf8);

/// A lone surrogate becomes bytes that findTextFault() reports, never a silent replacement character.
std::string toUtf8(QStringView text);

/// Why the bytes are not text that Leto holds (invalid UTF-8 or NUL), as the end of a sentence.
std::optional<QString> findTextFault(std::string_view bytes);

/// The number of code points in valid UTF-8.
std::size_t countCharacters(std::string_view utf8);

/// One line that is safe on a terminal: control, zero-width and direction characters become escapes.
QString printable(std::string_view utf8);

/// printable(), shortened and in quotation marks, to name a key or value in a message.
QString inQuotes(std::string_view utf8);

/// "a, b, c and 4 more". `total` is for a list that has been cut already.
QString fewOf(const QStringList &names, std::size_t shown = 5, std::size_t total = 0);
/// The same for keys, each inQuotes().
QString fewKeys(std::span<const std::string> keys, std::size_t shown = 5);

/// The form in which text is compared without regard to case, in any script.
std::string foldCase(std::string_view utf8);

/// ASCII lower case, the form in which names are compared.
std::string folded(std::string_view name);
bool sameName(std::string_view a, std::string_view b);
std::weak_ordering compareNames(std::string_view a, std::string_view b);

namespace detail {
inline QString toArgument(const QString &text)
{
    return text;
}
inline QString toArgument(std::string_view utf8)
{
    return printable(utf8);
}
QString toArgument(std::integral auto number)
{
    return QString::number(number);
}
} // namespace detail

/// Fills %1, %2... in one pass, so that a "%1" inside an argument stays text. UTF-8 arguments are made printable().
/// An object rather than a function, so that argument-dependent lookup never brings in std::fill.
inline constexpr auto fill = []<typename... Arguments>(const QString &pattern,
                                                       const Arguments &...arguments) -> QString {
    if constexpr (sizeof...(arguments) == 0)
        return pattern;
    else
        return pattern.arg(detail::toArgument(arguments)...);
};

/// fill() of the singular or the plural text, with the count as %1.
QString plural(std::integral auto count, const QString &one, const QString &many)
{
    return fill(count == 1 ? one : many, count);
}

/// Takes the start of the text off, up to the separator, which goes too.
std::string_view takePart(std::string_view &text, char separator);

/// "Fetching: 40%". Empty once it is done.
QString describeProgress(const QString &task, std::size_t done, std::size_t total);

} // namespace leto
