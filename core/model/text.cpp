#include "core/model/text.h"

#include <QObject>
#include <QStringDecoder>

#include <algorithm>

namespace leto {
namespace {

char lowerAscii(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool isInvisible(char32_t c)
{
    const QChar::Category category = QChar::category(c);
    return category == QChar::Other_Control || category == QChar::Other_Format || category == QChar::Separator_Line
        || category == QChar::Separator_Paragraph;
}

/// Returns whether the text is all ASCII.
bool lowerInPlace(std::string &text)
{
    unsigned char bits = 0;
    const auto lower = [&bits](auto bytes) {
        for (char &byte : bytes) {
            bits |= static_cast<unsigned char>(byte);
            byte = lowerAscii(byte);
        }
    };
    // Loops of a fixed length are the ones that compilers turn into vector instructions.
    constexpr std::size_t Chunk = 64;
    std::span<char> rest(text);
    for (; rest.size() >= Chunk; rest = rest.subspan(Chunk))
        lower(rest.first<Chunk>());
    lower(rest);
    return bits < 0x80;
}

} // namespace

QString toQString(std::string_view utf8)
{
    QStringDecoder decoder(QStringDecoder::Utf8,
                           QStringDecoder::Flag::Stateless | QStringDecoder::Flag::ConvertInitialBom);
    return decoder(QByteArrayView(utf8.data(), static_cast<qsizetype>(utf8.size())));
}

std::string toUtf8(QStringView text)
{
    std::string bytes = text.toUtf8().toStdString();
    if (!text.isValidUtf16())
        bytes += "\xED\xA0\x80";
    return bytes;
}

std::optional<QString> findTextFault(std::string_view bytes)
{
    if (!QByteArrayView(bytes.data(), static_cast<qsizetype>(bytes.size())).isValidUtf8())
        return QObject::tr("is not valid UTF-8 text");
    if (bytes.find('\0') != std::string_view::npos)
        return QObject::tr("holds a NUL character");
    return std::nullopt;
}

std::size_t countCharacters(std::string_view utf8)
{
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

QString printable(std::string_view utf8)
{
    if (std::ranges::all_of(utf8, [](char c) { return c >= ' ' && c <= '~'; }))
        return toQString(utf8);
    QString result;
    for (const char32_t c : toQString(utf8).toUcs4()) {
        if (c == '\n')
            result += u"\\n";
        else if (c == '\r')
            result += u"\\r";
        else if (c == '\t')
            result += u"\\t";
        else if (isInvisible(c))
            result += QStringLiteral("\\u%1").arg(static_cast<uint>(c), 4, 16, QLatin1Char('0'));
        else
            result += QStringView(QChar::fromUcs4(c));
    }
    return result;
}

QString inQuotes(std::string_view utf8)
{
    constexpr std::size_t Longest = 120;
    if (utf8.size() <= Longest)
        return u'"' + printable(utf8) + u'"';
    std::size_t end = Longest;
    while (end > 0 && (static_cast<unsigned char>(utf8[end]) & 0xC0) == 0x80)
        --end;
    return u'"' + printable(utf8.substr(0, end)) + QStringLiteral("…\"");
}

QString fewOf(const QStringList &names, std::size_t shown, std::size_t total)
{
    const QStringList first = names.mid(0, static_cast<qsizetype>(shown));
    const qsizetype more = std::max(static_cast<qsizetype>(total), names.size()) - first.size();
    return more == 0 ? first.join(u", ") : fill(QObject::tr("%1 and %2 more"), first.join(u", "), more);
}

QString fewKeys(std::span<const std::string> keys, std::size_t shown)
{
    QStringList names;
    for (const std::string &key : keys.first(std::min(keys.size(), shown)))
        names.append(inQuotes(key));
    return fewOf(names, shown, keys.size());
}

std::string foldCase(std::string_view utf8)
{
    std::string result(utf8);
    if (lowerInPlace(result))
        return result;
    // Only the runs beyond ASCII go through Qt, which is many times slower.
    const auto isAscii = [](char byte) { return (byte & 0x80) == 0; };
    std::string whole;
    whole.reserve(result.size());
    for (auto at = result.begin(); at != result.end();) {
        const auto first = std::find_if_not(at, result.end(), isAscii);
        whole.append(at, first);
        at = std::find_if(first, result.end(), isAscii);
        // One such byte alone is no character.
        const std::string_view run(first, at);
        whole += run.size() < 2 ? std::string(run) : toUtf8(toQString(run).toCaseFolded());
    }
    return whole;
}

std::string folded(std::string_view name)
{
    std::string result(name);
    lowerInPlace(result);
    return result;
}

bool sameName(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, lowerAscii, lowerAscii);
}

std::weak_ordering compareNames(std::string_view a, std::string_view b)
{
    return std::lexicographical_compare_three_way(a.begin(), a.end(), b.begin(), b.end(),
                                                  [](char x, char y) { return lowerAscii(x) <=> lowerAscii(y); });
}

std::string_view takePart(std::string_view &text, char separator)
{
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

QString describeProgress(const QString &task, std::size_t done, std::size_t total)
{
    return done < total ? fill(QStringLiteral("%1: %2%"), task, done * 100 / total) : QString();
}

} // namespace leto
