#include "app/desktop/editor/text_pattern.h"

namespace leto {
namespace {

char lowerAscii(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

bool hasCaseBeyondAscii(const QString &text)
{
    return std::ranges::any_of(
        text.toUcs4(), [](char32_t code) { return code > 0x7F && QChar::toLower(code) != QChar::toUpper(code); });
}

QString expanded(const QString &replacement, const QRegularExpressionMatch &match)
{
    QString result;
    for (qsizetype i = 0; i < replacement.size(); ++i) {
        const QChar sign = replacement[i];
        const QChar next = i + 1 < replacement.size() ? replacement[i + 1] : QChar();
        const qsizetype escape = sign == u'\\' ? QStringView(u"nt\\$").indexOf(next) : -1;
        const bool isGroup = (sign == u'\\' || sign == u'$') && next.isDigit()
            && next.digitValue() <= match.regularExpression().captureCount();
        if (isGroup)
            result += match.capturedView(next.digitValue());
        else
            result += escape >= 0 ? QStringView(u"\n\t\\$")[escape] : sign;
        i += isGroup || escape >= 0 ? 1 : 0;
    }
    return result;
}

} // namespace

TextPattern::TextPattern(const QString &text, Options options) : m_options(options), m_needle(toUtf8(text))
{
    if (options.isRegex || (!options.matchesCase && hasCaseBeyondAscii(text))) {
        m_expression.emplace(options.isRegex ? text : QRegularExpression::escape(text),
                             options.matchesCase ? QRegularExpression::NoPatternOption
                                                 : QRegularExpression::CaseInsensitiveOption);
    } else if (!options.matchesCase) {
        m_needle = folded(m_needle);
    }
}

QString TextPattern::fault() const
{
    if (!m_expression || m_expression->isValid())
        return {};
    return fill(QObject::tr("The pattern is not valid at character %1: %2"), m_expression->patternErrorOffset(),
                m_expression->errorString());
}

bool TextPattern::isIn(std::string_view text) const
{
    if (isEmpty())
        return false;
    if (!m_expression)
        return findIn(text, 0) != std::string_view::npos;
    // A needle that comes here without being a pattern has letters beyond ASCII, which most text has not.
    if (!m_options.isRegex && std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; }))
        return false;
    return m_expression->isValid() && m_expression->match(toQString(text)).hasMatch();
}

std::vector<TextRange> TextPattern::rangesIn(std::string_view text) const
{
    std::vector<TextRange> ranges;
    if (!isIn(text))
        return ranges;
    if (!m_expression) {
        for (std::size_t at = findIn(text, 0); at != std::string_view::npos; at = findIn(text, ranges.back().end))
            ranges.push_back({at, at + m_needle.size()});
        return ranges;
    }
    const QString subject = toQString(text);
    qsizetype characters = 0;
    std::size_t bytes = 0;
    const auto bytesUpTo = [&](qsizetype position) {
        const qsizetype from = std::exchange(characters, std::max(characters, position));
        return bytes += toUtf8(QStringView(subject).sliced(from, characters - from)).size();
    };
    for (const QRegularExpressionMatch &match : m_expression->globalMatch(subject)) {
        if (match.capturedLength() > 0)
            ranges.push_back({bytesUpTo(match.capturedStart()), bytesUpTo(match.capturedEnd())});
    }
    return ranges;
}

std::string TextPattern::replacedIn(std::string_view text, const QString &replacement) const
{
    if (!m_options.isRegex) {
        const std::string with = toUtf8(replacement);
        std::string result;
        for (const TextPiece &piece : splitAtRanges(text, rangesIn(text)))
            result += piece.isMarked ? with : piece.text;
        return result;
    }
    if (!isIn(text))
        return std::string(text);
    const QString subject = toQString(text);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : m_expression->globalMatch(subject)) {
        // ".*" matches once more, emptily, behind its first match, which no one means to replace twice.
        if (match.capturedLength() == 0 && match.capturedStart() == done && done > 0)
            continue;
        result += subject.mid(done, match.capturedStart() - done) + expanded(replacement, match);
        done = match.capturedEnd();
    }
    return toUtf8(result + subject.sliced(done));
}

std::size_t TextPattern::findIn(std::string_view text, std::size_t from) const
{
    if (m_options.matchesCase)
        return text.find(m_needle, from);
    const auto found = std::search(text.begin() + from, text.end(), m_needle.begin(), m_needle.end(),
                                   [](char byte, char wanted) { return lowerAscii(byte) == wanted; });
    return found == text.end() ? std::string_view::npos : static_cast<std::size_t>(found - text.begin());
}

} // namespace leto
