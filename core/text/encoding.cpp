#include "core/text/encoding.h"

#include "core/text/characters.h"
#include "core/text/faults.h"

#include <QScopeGuard>
#include <QStringConverter>

#include <iconv.h>

#include <cerrno>

namespace leto {
namespace {

/// Qt 6.4 knows only the Unicode encodings and Latin-1, and does not tell where bytes are invalid.
Result<std::string> convertToUtf8(std::string_view bytes, const std::string &encoding)
{
    // A suffix such as //IGNORE would make iconv drop invalid bytes.
    iconv_t converter = iconv_open("UTF-8", encoding.substr(0, encoding.find('/')).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return fail(ErrorKind::Invalid, QObject::tr("The encoding %1 is unknown. Common ones are %2"),
                    inQuotes(encoding), commonEncodings().join(u", "));
    const auto closer = qScopeGuard([converter] { iconv_close(converter); });

    std::string text;
    char *in = const_cast<char *>(bytes.data());
    std::size_t inLeft = bytes.size();
    for (bool isFlushed = false; !isFlushed;) {
        std::array<char, 16384> buffer;
        char *out = buffer.data();
        std::size_t outLeft = buffer.size();
        isFlushed = inLeft == 0;
        const bool isInvalid =
            iconv(converter, isFlushed ? nullptr : &in, &inLeft, &out, &outLeft) == std::size_t(-1) && errno != E2BIG;
        text.append(buffer.data(), out);
        if (isInvalid)
            return failAtLine(countLineEnds(text) + 1,
                              QObject::tr("The text is not valid %1. Save the file as UTF-8, or name its encoding"),
                              encoding);
    }
    return text;
}

/// Files called Shift_JIS come from Windows, where 5C is a backslash; to iconv that name makes it a yen sign.
std::string iconvName(std::string_view encoding)
{
    std::string name = folded(encoding);
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    if (name.empty() || name == "utf8")
        return "UTF-8";
    return name == "shiftjis" || name == "sjis" ? "Windows-31J" : std::string(encoding);
}

} // namespace

Result<std::string> decodeText(std::string_view bytes, std::string_view encoding)
{
    std::string converted;
    LETO_TRY(text, decodeText(bytes, encoding, converted));
    return std::string(text);
}

Result<std::string_view> decodeText(std::string_view bytes, std::string_view encoding, std::string &converted)
{
    const auto marked = QStringConverter::encodingForData(QByteArrayView(bytes.data(), std::ssize(bytes)));
    const std::string name = marked ? QStringConverter::nameForEncoding(*marked) : iconvName(encoding);
    if (name == "UTF-8" && !findTextFault(bytes))
        return withoutUtf8Mark(bytes);

    LETO_TRY(text, convertToUtf8(bytes, name));
    if (const std::size_t nul = text.find('\0'); nul != std::string::npos)
        return failAtLine(positionOf(text, nul).line,
                          QObject::tr("There is a NUL character. If the file is text in UTF-16, name that encoding"));
    if (const auto fault = findTextFault(text))
        return fail(ErrorKind::Invalid, QObject::tr("The file %1"), *fault);
    converted = std::move(text);
    return withoutUtf8Mark(converted);
}

std::string_view withoutUtf8Mark(std::string_view text)
{
    constexpr std::string_view Mark = "\xEF\xBB\xBF";
    while (text.starts_with(Mark))
        text.remove_prefix(Mark.size());
    return text;
}

QStringList commonEncodings()
{
    return QStringLiteral("UTF-8 UTF-16LE UTF-16BE GBK GB18030 Big5 Shift_JIS EUC-KR windows-1251 windows-1252 "
                          "ISO-8859-1")
        .split(u' ');
}

} // namespace leto
