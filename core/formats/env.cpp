#include "core/formats/env.h"

#include "core/formats/source_builder.h"
#include "core/text/characters.h"
#include "core/text/comment_lines.h"

#include <utility>

namespace leto {
namespace {

bool isWordCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool isEnvQuote(char c)
{
    return c == '"' || c == '\'' || c == '`';
}

/// What JavaScript trims, short of line ends.
bool isEnvSpace(char32_t c)
{
    return c == 0xFEFF || (QChar::isSpace(c) && c != '\n' && c != '\r' && c != 0x85);
}

std::string_view afterEnvSpaces(std::string_view text)
{
    while (!text.empty() && isEnvSpace(firstCharacter(text).code))
        text.remove_prefix(firstCharacter(text).size);
    return text;
}

std::string_view beforeEnvSpaces(std::string_view text)
{
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && (text[last] & 0xC0) == 0x80)
            --last;
        if (!isEnvSpace(firstCharacter(text.substr(last)).code))
            break;
        text = text.substr(0, last);
    }
    return text;
}

/// Where the quoted value that starts the text ends: at the last quote that only a comment follows on its line. A quote
/// after a backslash may lie inside the value; any other may not.
std::optional<std::size_t> findClosingQuote(std::string_view text)
{
    std::optional<std::size_t> closing;
    for (std::size_t at = 0; (at = text.find(text.front(), at + 1)) != std::string_view::npos;) {
        const std::string_view rest = afterEnvSpaces(text.substr(at + 1));
        if (rest.empty() || rest.front() == '#' || rest.front() == '\n' || rest.front() == '\r')
            closing = at;
        if (text[at - 1] != '\\')
            break;
    }
    return closing;
}

std::string unquoteEnv(std::string_view text)
{
    const bool expandsBreaks = text.starts_with('"');
    if (text.size() > 1 && isEnvQuote(text.front()) && text.front() == text.back())
        text = text.substr(1, text.size() - 2);
    std::string value;
    value.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char next = i + 1 < text.size() ? text[i + 1] : '\0';
        if (expandsBreaks && text[i] == '\\' && (next == 'n' || next == 'r'))
            value += text[++i] == 'n' ? '\n' : '\r';
        else if (text[i] != '\r')
            value += text[i];
        else if (next != '\n')
            value += '\n';
    }
    return value;
}

class EnvReader {
public:
    explicit EnvReader(std::string_view text) : m_rest(text) {}

    Result<Source> read()
    {
        std::optional<std::string> comment;
        for (; !m_rest.empty(); ++m_line) {
            m_rest = afterEnvSpaces(m_rest);
            if (m_rest.starts_with('#')) {
                addCommentLine(comment, takeLine(m_rest));
            } else if (m_rest.empty() || m_rest.front() == '\n' || m_rest.front() == '\r') {
                takeLine(m_rest);
                comment.reset();
            } else {
                const int line = m_line;
                LETO_TRY(key, readKey());
                LETO_CHECK(m_source.add({std::string(key), readValue(key), std::exchange(comment, {}), {}, line}));
            }
        }
        return m_source.take();
    }

private:
    std::string_view takeWord()
    {
        const auto end =
            std::ranges::find_if(m_rest, [](char c) { return !isWordCharacter(c) && c != '.' && c != '-'; });
        const std::string_view word(m_rest.begin(), end);
        m_rest = afterEnvSpaces({end, m_rest.end()});
        return word;
    }

    Result<std::string_view> readKey()
    {
        std::string_view start = m_rest;
        std::string_view key = takeWord();
        if (const std::string_view next = key == "export" ? takeWord() : ""; !next.empty())
            key = next;
        if (key.empty() || !(m_rest.starts_with('=') || m_rest.starts_with(": ") || m_rest.starts_with(":\t")))
            return failAtLine(m_line,
                              QObject::tr("%1 is not KEY=value with a key of ASCII letters, digits, \"_\", \".\" and "
                                          "\"-\""),
                              inQuotes(takeLine(start)));
        m_rest = afterEnvSpaces(m_rest.substr(1));
        return key;
    }

    std::string readValue(std::string_view key)
    {
        const bool opensQuote = !m_rest.empty() && isEnvQuote(m_rest.front());
        if (const auto closing = opensQuote ? findClosingQuote(m_rest) : std::nullopt) {
            const std::string_view quoted = m_rest.substr(0, *closing + 1);
            m_rest.remove_prefix(quoted.size());
            takeLine(m_rest);
            m_line += countLineEnds(quoted);
            return unquoteEnv(quoted);
        }
        const std::string_view line = takeLine(m_rest);
        const std::string_view written = line.substr(0, line.find('#'));
        const std::string_view text = beforeEnvSpaces(written);
        if (opensQuote && (text.size() == 1 || text.front() != text.back()))
            m_source.note(m_line, QObject::tr("The quotation mark does not enclose the value of %1, so it was kept"),
                          inQuotes(key));
        else if (!text.empty() && text.size() == written.size() && written.size() < line.size())
            m_source.note(m_line,
                          QObject::tr("The value of %1 ends at \"#\". To keep the rest, put it in quotation marks"),
                          inQuotes(key));
        return unquoteEnv(text);
    }

    std::string_view m_rest;
    int m_line = 1;
    SourceBuilder m_source;
};

Result<> appendVariableName(std::string &out, std::string_view key)
{
    if (key.empty() || (key.front() >= '0' && key.front() <= '9') || !std::ranges::all_of(key, isWordCharacter))
        return fail(ErrorKind::Invalid,
                    QObject::tr("The key %1 cannot be a shell variable, whose name has only ASCII letters, digits and "
                                "\"_\" and does not start with a digit"),
                    inQuotes(key));
    out += key;
    out += '=';
    return {};
}

bool fitsDoubleQuotes(std::string_view value)
{
    const auto differs = [](char c, char next) {
        return c == '\\' && (next == '\\' || next == '\n' || next == 'n' || next == 'r');
    };
    return value.find_first_of("\"$`\r") == std::string_view::npos && !value.ends_with('\\')
        && std::ranges::adjacent_find(value, differs) == value.end();
}

bool appendEnvValue(std::string &out, std::string_view value)
{
    const auto isBare = [](char c) {
        return isWordCharacter(c) || std::string_view("./:,@%+-").find(c) != std::string_view::npos;
    };
    if (std::ranges::all_of(value, isBare)) {
        out += value;
    } else if (value.find('\'') == std::string_view::npos && value.find('\r') == std::string_view::npos) {
        out.append("'").append(value).append("'");
        // dotenv reads on past \' to the next quote, and takes that as the end if it can be. This one cannot.
        if (value.ends_with('\\'))
            out += R"( # ends in '\')";
    } else if (fitsDoubleQuotes(value)) {
        out.append("\"").append(value).append("\"");
    } else {
        return false;
    }
    return true;
}

} // namespace

Result<Source> readEnv(std::string_view text)
{
    return EnvReader(text).read();
}

Result<std::string> writeEnv(std::span<const ItemPtr> items)
{
    std::string out;
    for (const ItemPtr &item : items) {
        appendCommentLines(out, item->comment);
        LETO_CHECK(appendVariableName(out, item->key));
        if (!appendEnvValue(out, item->value.exported()))
            return fail(ErrorKind::Invalid,
                        QObject::tr("The value of %1 cannot be quoted so that dotenv and a shell read it alike. The "
                                    "format \"shell\" holds any value"),
                        inQuotes(item->key));
        out += '\n';
    }
    return out;
}

Result<std::string> writeShell(std::span<const ItemPtr> items)
{
    std::string out;
    for (const ItemPtr &item : items) {
        appendCommentLines(out, item->comment);
        out += "export ";
        LETO_CHECK(appendVariableName(out, item->key));
        out += '\'';
        for (const char c : item->value.exported()) {
            if (c == '\'')
                out += R"('\')";
            out += c;
        }
        out += "'\n";
    }
    return out;
}

} // namespace leto
