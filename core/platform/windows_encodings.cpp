#include "core/platform/encodings.h"
#include "core/platform/windows_text.h"

#include <QMap>
#include <QRegularExpression>
#include <QtEndian>

#include <windows.h>

namespace leto::platform {
namespace {

/// Windows knows encodings by number. `name` is in lower case, with no "-" or "_".
std::optional<UINT> codePageOf(const QString &name)
{
    static const QMap<QString, UINT> named{{"utf8", CP_UTF8}, {"gbk", 936},        {"gb2312", 936},  {"gb18030", 54936},
                                           {"big5", 950},     {"windows31j", 932}, {"euckr", 949},   {"eucjp", 20932},
                                           {"koi8r", 20866},  {"koi8u", 21866},    {"latin1", 28591}};
    static const QRegularExpression numbered(QStringLiteral(R"(\A(?:(?:cp|windows|ibm)(\d{3,5})|iso8859(\d\d?))\z)"));
    constexpr UINT Iso8859 = 28590;
    const QRegularExpressionMatch match = numbered.match(name);
    const UINT page = !match.hasMatch() ? named.value(name)
        : match.hasCaptured(1)          ? match.captured(1).toUInt()
                                        : Iso8859 + match.captured(2).toUInt();
    return page > CP_THREAD_ACP && IsValidCodePage(page) ? std::optional(page) : std::nullopt;
}

/// Line by line, since Windows does not tell where bytes are invalid. No code page has a line end inside a character.
Converted fromCodePage(std::string_view bytes, UINT page)
{
    Converted text;
    std::wstring wide;
    while (!bytes.empty() && text.isValid) {
        const std::string_view line = bytes.substr(0, std::min(bytes.find_first_of("\r\n"), bytes.size() - 1) + 1);
        const int size = static_cast<int>(line.size());
        wide.resize(line.size());
        wide.resize(MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, line.data(), size, wide.data(), size));
        text.isValid = !wide.empty();
        text.utf8 += utf8Of(wide);
        bytes.remove_prefix(line.size());
    }
    return text;
}

/// UTF-16 and UTF-32, which are not code pages that Windows converts.
template<typename Unit>
Converted fromUnicode(std::string_view bytes, bool isBigEndian)
{
    const auto take = [&]() -> char32_t {
        const Unit unit = isBigEndian ? qFromBigEndian<Unit>(bytes.data()) : qFromLittleEndian<Unit>(bytes.data());
        bytes.remove_prefix(sizeof(Unit));
        return unit;
    };
    std::wstring wide;
    while (bytes.size() >= sizeof(Unit)) {
        char32_t code = take();
        if (sizeof(Unit) == 2 && QChar::isHighSurrogate(code) && bytes.size() >= 2) {
            if (const char32_t low = take(); QChar::isLowSurrogate(low))
                code = QChar::surrogateToUcs4(static_cast<char16_t>(code), static_cast<char16_t>(low));
        }
        if (QChar::isSurrogate(code) || code > QChar::LastValidCodePoint)
            return {utf8Of(wide), false};
        const auto units = QChar::fromUcs4(code);
        wide.append(units.begin(), units.end());
    }
    return {utf8Of(wide), bytes.empty()};
}

} // namespace

std::string utf8Of(std::wstring_view text)
{
    const auto convert = [text](char *out, std::size_t size) {
        return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, text.data(), static_cast<int>(text.size()), out,
                                   static_cast<int>(size), nullptr, nullptr);
    };
    std::string utf8(convert(nullptr, 0), '\0');
    return text.empty() || convert(utf8.data(), utf8.size()) > 0 ? utf8 : "\xFF";
}

std::optional<Converted> convertToUtf8(std::string_view bytes, const std::string &encoding)
{
    const QString name = QString::fromStdString(encoding).section(u'/', 0, 0).toLower().remove(u'-').remove(u'_');
    if (QStringList{"utf16", "utf16le", "utf16be"}.contains(name))
        return fromUnicode<quint16>(bytes, name.endsWith(u"be"));
    if (QStringList{"utf32", "utf32le", "utf32be"}.contains(name))
        return fromUnicode<quint32>(bytes, name.endsWith(u"be"));
    const std::optional<UINT> page = codePageOf(name);
    return page ? std::optional(fromCodePage(bytes, *page)) : std::nullopt;
}

} // namespace leto::platform
