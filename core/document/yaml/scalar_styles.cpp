#include "core/document/yaml/scalar_styles.h"

#include "core/document/yaml/scalar_types.h"
#include "core/text/characters.h"

#include <algorithm>

namespace leto::document::yaml {
namespace {

bool holds(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

bool holdsAnyOf(std::string_view text, std::string_view characters)
{
    return text.find_first_of(characters) != std::string_view::npos;
}

/// Whether it has a character that only double quotes can hold. A line feed is not counted.
bool needsEscapes(std::string_view text)
{
    while (!text.empty()) {
        const auto [code, size] = firstCharacter(text);
        if ((code < 0x20 && code != '\t' && code != '\n') || (code >= 0x7F && code < 0xA0) || code == 0x2028
            || code == 0x2029 || code == 0xFEFF || code == 0xFFFE || code == 0xFFFF)
            return true;
        text.remove_prefix(size);
    }
    return false;
}

bool isSpace(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

/// How much two texts share at their start and at their end, short of the words in which they differ.
std::pair<std::size_t, std::size_t> sharedEnds(std::string_view a, std::string_view b)
{
    std::size_t head = std::ranges::mismatch(a, b).in1 - a.begin();
    std::size_t tail = std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    const auto isWordStart = [&](std::string_view text) { return head + tail < text.size() && !isSpace(text[head]); };
    const auto isWordEnd = [&](std::string_view text) {
        return head + tail < text.size() && !isSpace(text[text.size() - tail - 1]);
    };
    while (head > 0 && !(isSpace(a[head - 1]) && isWordStart(a) && isWordStart(b)))
        --head;
    while (tail > 0 && !(isSpace(a[a.size() - tail]) && isWordEnd(a) && isWordEnd(b)))
        --tail;
    return {head, tail};
}

} // namespace

bool isPlainSyntax(std::string_view text, bool isInFlow)
{
    if (text.empty() || holdsAnyOf(text, "\t\n") || needsEscapes(text) || holds(text, ": ") || holds(text, " #")
        || text.back() == ' ' || text.back() == ':' || holdsAnyOf(text.substr(0, 1), " ,[]{}#&*!|>'\"%@`"))
        return false;
    if (holdsAnyOf(text.substr(0, 1), "-?") && (text.size() == 1 || text[1] == ' '))
        return false;
    return !isInFlow || !(holdsAnyOf(text, ",[]{}?") || text.front() == ':');
}

std::string inlineString(std::string_view value, Style style, bool isInFlow)
{
    const bool isQuoted = style == Style::Single || style == Style::Double;
    if (!isQuoted && isPlainSyntax(value, isInFlow) && typeOfPlain(value) == ValueType::String)
        return std::string(value);
    if (!isQuoted && holdsAnyOf(value, "\"\\") && !holdsAnyOf(value, "'\t"))
        style = Style::Single;
    if (style == Style::Single && !holds(value, "\n") && !needsEscapes(value)) {
        std::string out = "'";
        for (const char c : value)
            out.append(c == '\'' ? 2 : 1, c);
        return out + '\'';
    }
    std::string out = "\"";
    appendEscaped(out, value, "\"\\");
    return out + '"';
}

std::string inlineKey(std::string_view name, Style style, bool isInFlow)
{
    const bool isMarker = name.starts_with("---") || name.starts_with("...");
    return inlineString(name, isMarker && style != Style::Single ? Style::Double : style, isInFlow);
}

std::optional<ValueText> blockString(std::string_view value, const BlockForm &form)
{
    const std::size_t length = value.find_last_not_of('\n') + 1;
    const std::size_t finalBreaks = value.size() - length;
    if (needsEscapes(value) || (length == 0 && finalBreaks > 0))
        return std::nullopt;
    const auto isIndented = [](std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); };

    ValueText out{form.style == Style::Folded ? ">" : "|"};
    const bool keeps = finalBreaks > 1 || (finalBreaks == 1 && holds(form.oldHeader, "+"));
    out.head += keeps ? "+" : finalBreaks == 0 ? "-" : "";
    if (isIndented(trimmedStart(value, "\n")) || holdsAnyOf(form.oldHeader, "123456789")) {
        // Readers disagree on what the digit means for a root.
        const int step = form.indent - form.outerIndent;
        if (form.outerIndent < 0 || step > 9)
            return std::nullopt;
        const bool isSignFirst = form.oldHeader.size() == 3 && holdsAnyOf(form.oldHeader.substr(1, 1), "+-");
        out.head.insert(isSignFirst ? out.head.size() : 1, 1, static_cast<char>('0' + step));
    }

    bool wouldFold = false;
    for (std::string_view rest = value.substr(0, length); !rest.empty();) {
        const std::string_view line = takeLine(rest);
        out.body += form.newline;
        if (line.empty())
            continue;
        if (wouldFold && !isIndented(line))
            out.body += form.newline;
        wouldFold = form.style == Style::Folded && !isIndented(line);
        out.body.append(form.indent, ' ').append(line);
    }
    for (std::size_t i = 1; i < finalBreaks; ++i)
        out.body += form.newline;
    return out;
}

std::optional<Splice> reworded(const Lines &text, const Place &old, std::string_view value)
{
    const bool isQuoted = old.style == Style::Single || old.style == Style::Double;
    const std::size_t begin = old.style == Style::Folded ? text.endOf(old.headEnd) : old.begin + isQuoted;
    const std::string_view written = text[{begin, old.end - isQuoted}];
    if (old.style == Style::Literal || !holdsAnyOf(written, "\r\n") || needsEscapes(value) || needsEscapes(old.value))
        return std::nullopt;
    const auto [head, tail] = sharedEnds(old.value, value);
    const std::string_view before = old.value.substr(head, old.value.size() - head - tail);
    const std::string_view after = value.substr(head, value.size() - head - tail);
    for (const std::string_view words : {before, after}) {
        if (words.empty() || isSpace(words.front()) || isSpace(words.back()) || holds(words, "\n"))
            return std::nullopt;
    }
    std::string line(value);
    std::ranges::replace(line, '\n', ' ');
    if ((old.style == Style::Plain && inlineString(line, Style::Plain, old.isInFlow) != line)
        || (isQuoted && holdsAnyOf(after, old.style == Style::Single ? "'" : "\"\\")))
        return std::nullopt;

    // Folding changes only spaces and line ends, so the text has all other characters in turn, unless it has escapes.
    Span span;
    std::size_t at = 0;
    for (std::size_t i = 0; i < head + before.size(); ++i) {
        if (isSpace(old.value[i]))
            continue;
        at = written.find_first_not_of(" \t\r\n", at);
        if (at >= written.size() || written[at] != old.value[i]
            || (isQuoted && written[at] == (old.style == Style::Single ? '\'' : '\\')))
            return std::nullopt;
        span.begin = i == head ? begin + at : span.begin;
        span.end = begin + ++at;
    }
    return Splice{span, std::string(after)};
}

} // namespace leto::document::yaml
