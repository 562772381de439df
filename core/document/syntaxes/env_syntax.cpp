#include "core/document/syntaxes/env_values.h"
#include "core/document/syntaxes/line_text.h"
#include "core/document/syntaxes/scanner.h"
#include "core/text/characters.h"

#include <algorithm>

namespace leto::document::syntaxes {
namespace {

std::string substituted(std::string_view value, std::string_view part, std::string_view by)
{
    std::string out;
    for (std::size_t at = 0; (at = value.find(part)) != None; value.remove_prefix(at + part.size()))
        out.append(value.substr(0, at)).append(by);
    return out.append(value);
}

/// The ways to write a value in place of an old one, which is empty for a new key.
class EnvSpellings {
public:
    EnvSpellings(std::string_view value, std::string_view old, std::string_view lineEnd)
        : m_value(value), m_old(old), m_lineEnd(lineEnd)
    {
    }

    /// In the old value's style, best first.
    std::vector<std::string> likeOld() const
    {
        if (m_old.starts_with('\'') || m_old.starts_with('`'))
            return holds(m_old.front()) ? std::vector{enclosed(m_old.front(), m_value)} : std::vector<std::string>();
        if (!m_old.starts_with('"'))
            return staysInert(" \t\r\n\"'\\$`;&|<>()~") ? std::vector{std::string(m_value)}
                                                        : std::vector<std::string>();
        if (!staysInert("$`"))
            return {};
        if (!holds('"'))
            return {forShell()};
        if (m_old.find("\\n") != None)
            return {forNode(), enclosed('"', m_value), forShell()};
        return {enclosed('"', m_value), forShell(), forNode()};
    }

    /// In any style, best first.
    std::vector<std::string> others() const
    {
        std::vector<std::string> spellings;
        if (m_value.find('\'') == None)
            spellings.push_back(enclosed('\'', m_value));
        if (m_value.find_first_of("$`\"") == None && holds('"'))
            spellings.push_back(enclosed('"', m_value));
        return spellings;
    }

    /// What only that dialect reads.
    std::vector<std::string> onlyFor(EnvDialect dialect) const
    {
        std::vector<std::string> spellings;
        if (dialect == EnvDialect::Shell)
            spellings.push_back(enclosed('\'', substituted(m_value, "'", R"('\'')")));
        if (holds('"'))
            spellings.push_back(forNode());
        if (holds('`'))
            spellings.push_back(enclosed('`', m_value));
        return spellings;
    }

private:
    /// Whether the value can stand between such quotes as it is. Node lets it have them after a backslash, which is
    /// relied on only where the old value did.
    bool holds(char quote) const
    {
        if (quote == '"' && m_value.ends_with('\\'))
            return false;
        if (m_old.substr(0, m_old.size() - 1).find(std::string{'\\', quote}) == None)
            return m_value.find(quote) == None;
        const auto closes = [&](char before, char c) { return c == quote && before != '\\'; };
        return !m_value.starts_with(quote) && std::ranges::adjacent_find(m_value, closes) == m_value.end();
    }

    /// Whether a shell would act on none of the `active` characters that it did not act on in the old value. A
    /// reference, ${NAME}, is meant to be expanded by whoever does that.
    bool staysInert(std::string_view active) const
    {
        if (m_value == SecretPlaceholder)
            return true;
        for (const char c : active) {
            if (m_old != SecretPlaceholder && m_old.find(c) != None)
                continue;
            for (std::size_t at = 0; (at = m_value.find(c, at)) != None; ++at) {
                if (!m_value.substr(at).starts_with("${"))
                    return false;
            }
        }
        return true;
    }

    std::string enclosed(char quote, std::string_view content) const
    {
        return quote + substituted(content, "\n", m_lineEnd) + quote;
    }

    std::string forShell() const
    {
        return enclosed('"', substituted(substituted(m_value, "\\", "\\\\"), "\"", "\\\""));
    }

    std::string forNode() const { return enclosed('"', substituted(substituted(m_value, "\n", "\\n"), "\r", "\\r")); }

    std::string_view m_value;
    std::string_view m_old;
    std::string_view m_lineEnd;
};

class EnvText final : public LineText {
public:
    EnvText(std::string_view text, EnvDialect dialect, NodeSink *sink)
        : LineText(text, 1, true, sink), m_dialect(dialect)
    {
    }

    std::optional<SyntaxFault> read(bool mustAgreeWithNode)
    {
        Scanner scanner(text(), {"#", envBlankSize});
        AssignmentReader reader(text(), m_dialect, m_lineEnd);
        for (scanner.skipGap(); !scanner.atEnd(); scanner.skipGap()) {
            Place place = scanner.beginPlace();
            const int line = scanner.line();
            auto assignment = reader.read(place.begin);
            if (!assignment)
                return SyntaxFault{line, 1,
                                   fill(QObject::tr("%1 is not KEY=value with a key of ASCII letters, digits, \"_\", "
                                                    "\".\" and \"-\""),
                                        inQuotes(slice(text(), {place.begin, endOfLine(text(), place.begin)})))};
            if (auto fault = mustAgreeWithNode ? findDifference(*assignment, place.begin, line) : std::nullopt)
                return fault;
            place.key = assignment->key;
            place.value = assignment->written;
            scanner.moveTo(place.value.end);
            scanner.endPlace(place);
            auto node = makeNode(place, line, std::string(slice(text(), place.key)), std::move(assignment->value));
            if (!node)
                return std::move(node.error());
            addToSection(*node);
        }
        endSections();
        return std::nullopt;
    }

    Result<std::vector<Splice>> splicesFor(std::span<const Node> marked) const override
    {
        Splicer splicer(text(), "#", "#");
        LETO_CHECK(editKeys(splicer, marked.front(), text().size(), splicer.gapAfterComment(text().size())));
        return splicer.take();
    }

private:
    std::optional<SyntaxFault> findDifference(const Assignment &inShell, std::size_t begin, int line) const
    {
        // The usual value is a word, or stands in single quotes. Both dialects take that as it is.
        const std::string_view written = slice(text(), inShell.written);
        const bool isQuoted =
            written.size() == inShell.value.size() + 2 && written.starts_with('\'') && written.ends_with('\'');
        const auto holds = [&](char c) { return inShell.value.find(c) != None; };
        if (isQuoted ? !holds('\\') && !holds('\r') && !holds('\'')
                     : written == inShell.value && std::ranges::all_of(written, isEnvKeyCharacter))
            return std::nullopt;
        const Assignment inNode = *AssignmentReader(text(), EnvDialect::Node, m_lineEnd).read(begin);
        if (inNode.value == inShell.value
            && endOfLine(text(), inNode.written.end) == endOfLine(text(), inShell.written.end))
            return std::nullopt;
        return SyntaxFault{line, 1,
                           fill(QObject::tr("A shell reads %1 as %2, and Node's dotenv as %3. Say which is meant: "
                                            "--dialect shell or --dialect node"),
                                inQuotes(slice(text(), inShell.key)), inQuotes(inShell.value), inQuotes(inNode.value))};
    }

    /// What stands before and after a value on its lines.
    struct Frame {
        std::string_view head;
        std::string_view tail;
    };

    std::optional<std::string> reading(const Frame &frame, std::string_view written, EnvDialect dialect) const
    {
        const std::string line = std::string(frame.head).append(written).append(frame.tail).append(m_lineEnd);
        auto assignment = AssignmentReader(line, dialect, m_lineEnd).read(0);
        if (!assignment || (!written.empty() && assignment->written.end != frame.head.size() + written.size()))
            return std::nullopt;
        return std::move(assignment->value);
    }

    Result<std::string> writeValue(const Frame &frame, std::string_view old, const Node &node) const
    {
        const EnvDialect other = m_dialect == EnvDialect::Shell ? EnvDialect::Node : EnvDialect::Shell;
        const EnvSpellings spellings(node.value, old, m_lineEnd);
        std::optional<std::string> found;
        const auto choose = [&](const std::vector<std::string> &choices, bool forBoth) {
            const auto choice = std::ranges::find_if(choices, [&](const std::string &written) {
                return reading(frame, written, m_dialect) == node.value
                    && (!forBoth || reading(frame, written, other) == node.value);
            });
            if (choice != choices.end())
                found = *choice;
            return found.has_value();
        };
        // A value that only one dialect reads shows whom it is for. A secret in double quotes may have been one.
        const bool isForOne = reading(frame, old, m_dialect) != reading(frame, old, other)
            || (old.starts_with('"') && reading(frame, old, m_dialect) == SecretPlaceholder);
        if (choose(spellings.likeOld(), !isForOne) || choose(spellings.others(), true)
            || choose(spellings.likeOld(), false) || choose(spellings.onlyFor(m_dialect), false))
            return std::move(*found);
        return fail(ErrorKind::Invalid, QObject::tr("No quotation marks of a .env file can hold the value of %1"),
                    inQuotes(node.name));
    }

    Result<Splice> setValue(const Place &place, const Node &node) const override
    {
        const Frame frame{slice(text(), {place.begin, place.value.begin}), slice(text(), {place.value.end, place.end})};
        LETO_TRY(written, writeValue(frame, slice(text(), place.value), node));
        return Splice{place.value, std::move(written)};
    }

    Result<std::string> writeKey(const Place *sibling, const Node &node) const override
    {
        if (node.name.empty() || !std::ranges::all_of(node.name, isEnvKeyCharacter))
            return fail(ErrorKind::Invalid,
                        QObject::tr("%1 cannot be a key of a .env file, which has only ASCII letters, digits, \"_\", "
                                    "\".\" and \"-\""),
                        inQuotes(node.name));
        const std::string head = std::string(sibling ? slice(text(), {sibling->begin, sibling->key.begin}) : "")
            + node.name + separatorLike(sibling, node.name.size(), "=");
        LETO_TRY(written, writeValue({head, {}}, {}, node));
        return head + written;
    }

    EnvDialect m_dialect;
    std::string_view m_lineEnd = lineEndOf(text());
};

} // namespace
} // namespace leto::document::syntaxes

namespace leto::document {

Parsed parseEnv(std::string_view text, EnvDialect dialect)
{
    auto env = std::make_unique<syntaxes::EnvText>(text, dialect, nullptr);
    if (auto fault = env->read(false))
        return tl::unexpected(std::move(*fault));
    return env;
}

Parsed streamEnv(std::string_view text, std::optional<EnvDialect> dialect, NodeSink &sink)
{
    auto env = std::make_unique<syntaxes::EnvText>(text, dialect.value_or(EnvDialect::Shell), &sink);
    if (auto fault = env->read(!dialect))
        return tl::unexpected(std::move(*fault));
    return env;
}

} // namespace leto::document
