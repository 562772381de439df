#include "core/text/encoding.h"

#include "core/platform/encodings.h"
#include "core/text/characters.h"
#include "core/text/faults.h"

#include <QStringConverter>

namespace leto {
namespace {

Result<std::string> convertToUtf8(std::string_view bytes, const std::string &encoding)
{
    std::optional<platform::Converted> text = platform::convertToUtf8(bytes, encoding);
    if (!text)
        return fail(ErrorKind::Invalid, QObject::tr("The encoding %1 is unknown. Common ones are %2"),
                    inQuotes(encoding), commonEncodings().join(u", "));
    if (!text->isValid)
        return failAtLine(countLineEnds(text->utf8) + 1,
                          QObject::tr("The text is not valid %1. Save the file as UTF-8, or name its encoding"),
                          encoding);
    return std::move(text->utf8);
}

/// Files called Shift_JIS come from Windows, where 5C is a backslash; to iconv that name makes it a yen sign.
std::string systemName(std::string_view encoding)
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
    const std::string name = marked ? QStringConverter::nameForEncoding(*marked) : systemName(encoding);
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
