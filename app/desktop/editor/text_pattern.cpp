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

} // namespace

TextPattern::TextPattern(const QString &text, Options options) : m_options(options), m_needle(toUtf8(text))
{
    if (!isEmpty() && (options.isRegex || (!options.matchesCase && hasCaseBeyondAscii(text))))
        m_matcher = TextMatcher::compile({m_needle, options.isRegex, options.matchesCase});
    else if (!options.matchesCase)
        m_needle = folded(m_needle);
}

QString TextPattern::fault(const QString &replacement) const
{
    if (!m_matcher)
        return {};
    const Result<> valid =
        *m_matcher ? (*m_matcher)->checkReplacement(toUtf8(replacement)) : Failure(m_matcher->error());
    return valid ? QString() : valid.error().message;
}

bool TextPattern::isIn(std::string_view text) const
{
    if (isEmpty())
        return false;
    return m_matcher ? *m_matcher && (*m_matcher)->matches(text) : findIn(text, 0) != std::string_view::npos;
}

std::vector<TextRange> TextPattern::rangesIn(std::string_view text) const
{
    std::vector<TextRange> ranges;
    if (!isIn(text))
        return ranges;
    if (m_matcher) {
        for (const TextMatcher::Span &span : (*m_matcher)->spans(text))
            ranges.push_back({span.start, span.start + span.length});
        return ranges;
    }
    for (std::size_t at = findIn(text, 0); at != std::string_view::npos; at = findIn(text, ranges.back().end))
        ranges.push_back({at, at + m_needle.size()});
    return ranges;
}

std::string TextPattern::replacedIn(std::string_view text, const QString &replacement) const
{
    if (!isIn(text))
        return std::string(text);
    const std::string with = toUtf8(replacement);
    if (m_matcher)
        return (*m_matcher)->replace(text, with, limits::NamespaceBytes).value_or(std::string(text));
    std::string result;
    for (const TextPiece &piece : splitAtRanges(text, rangesIn(text)))
        result += piece.isMarked ? with : piece.text;
    return result;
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
