#include "core/search/text_matcher.h"

#include "core/checks/expression.h"
#include "core/model/change/validate.h"

#include <re2/filtered_re2.h>

#include <numeric>

namespace leto {
namespace {

/// The groups that a replacement can name, with the whole match.
using MatchGroups = std::array<re2::StringPiece, 10>;

std::size_t characterLengthAt(std::string_view text, std::size_t at)
{
    std::size_t length = 1;
    while (at + length < text.size() && (static_cast<unsigned char>(text[at + length]) & 0xC0) == 0x80)
        ++length;
    return length;
}

/// Calls `visit(span, groups)` for each match while that returns true. As in RE2::GlobalReplace(), which has no bound
/// on its result, an empty match right after another match does not count.
template<typename Visit>
void forEachMatch(const RE2 &expression, std::string_view text, int groupCount, Visit visit)
{
    // RE2 tells an empty match from none by its pointer.
    text = text.empty() ? "" : text;
    MatchGroups groups;
    std::optional<std::size_t> lastEnd;
    std::size_t at = 0;
    while (at <= text.size() && expression.Match(text, at, text.size(), RE2::UNANCHORED, groups.data(), groupCount)) {
        const TextMatcher::Span span{static_cast<std::size_t>(groups[0].data() - text.data()), groups[0].size()};
        if (span.length == 0 && span.start == lastEnd) {
            at += characterLengthAt(text, at);
            continue;
        }
        if (!visit(span, groups))
            return;
        lastEnd = at = span.start + span.length;
    }
}

/// Returns false if a backslash is followed by nothing that it knows. That is then kept as it is.
bool appendExpanded(std::string &result, std::string_view replacement, std::span<const MatchGroups::value_type> groups)
{
    bool isKnown = true;
    for (std::size_t i = 0; i < replacement.size(); ++i) {
        const char sign = replacement[i];
        const char next = i + 1 < replacement.size() ? replacement[i + 1] : '\0';
        const std::size_t escape = sign == '\\' ? std::string_view("nt\\$").find(next) : std::string_view::npos;
        if ((sign == '\\' || sign == '$') && next >= '0' && next - '0' < std::ssize(groups)) {
            result.append(groups[next - '0'].data(), groups[next - '0'].size());
            ++i;
        } else if (escape != std::string_view::npos) {
            result += "\n\t\\$"[escape];
            ++i;
        } else {
            result += sign;
            isKnown = isKnown && sign != '\\';
        }
    }
    return isKnown;
}

int usableGroupsOf(const RE2 &expression)
{
    return std::min(expression.NumberOfCapturingGroups(), 9) + 1;
}

} // namespace

Result<TextMatcher> TextMatcher::compile(const SearchQuery &query)
{
    if (query.text.empty())
        return fail(ErrorKind::Invalid, QObject::tr("There is nothing to search for"));
    LETO_CHECK(validateLabel(QObject::tr("The text to search for"), query.text));
    RE2::Options options = expressionOptions();
    options.set_literal(!query.isPattern);
    options.set_case_sensitive(query.matchCase);
    LETO_TRY(expression, compileExpression(query.text, options));
    TextMatcher matcher;
    matcher.m_expression = std::move(expression);
    matcher.m_isPattern = query.isPattern;
    return matcher;
}

bool TextMatcher::matches(std::string_view text) const
{
    return m_expression->Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::vector<TextMatcher::Span> TextMatcher::spans(std::string_view text) const
{
    std::vector<Span> found;
    forEachMatch(*m_expression, text, 1, [&](Span span, const MatchGroups &) {
        if (span.length > 0)
            found.push_back(span);
        return true;
    });
    return found;
}

Result<> TextMatcher::checkReplacement(std::string_view replacement) const
{
    if (const auto fault = findTextFault(replacement))
        return fail(ErrorKind::Invalid, QObject::tr("The replacement %1"), *fault);
    const MatchGroups none{};
    if (std::string unused;
        m_isPattern && !appendExpanded(unused, replacement, std::span(none).first(usableGroupsOf(*m_expression))))
        return fail(
            ErrorKind::Invalid,
            QObject::tr(
                "In the replacement, a backslash must be followed by another, by n, t or $, or by a digit from 0 to "
                "%1 for the match or one of its groups"),
            usableGroupsOf(*m_expression) - 1);
    return {};
}

Result<std::string> TextMatcher::replace(std::string_view text, std::string_view replacement, std::size_t limit) const
{
    LETO_CHECK(checkReplacement(replacement));
    const bool namesGroups = m_isPattern && replacement.find_first_of("\\$") != std::string_view::npos;
    const int groupCount = namesGroups ? usableGroupsOf(*m_expression) : 1;
    std::string result;
    std::size_t copied = 0;
    forEachMatch(*m_expression, text, groupCount, [&](Span span, const MatchGroups &groups) {
        result += text.substr(copied, span.start - copied);
        copied = span.start + span.length;
        if (namesGroups)
            appendExpanded(result, replacement, std::span(groups).first(groupCount));
        else
            result += replacement;
        return result.size() <= limit;
    });
    result += text.substr(copied);
    if (result.size() > limit)
        return fail(ErrorKind::Invalid, QObject::tr("The result is larger than the limit of %1 MiB"),
                    limit / limits::MiB);
    return result;
}

std::vector<std::string> TextMatcher::clues() const
{
    if (!m_isPattern)
        return {foldCase(m_expression->pattern())};

    // RE2 names the literal "atoms" of a pattern, and tells whether it could match a text that holds some of them.
    constexpr std::size_t MostClues = 8;
    constexpr std::size_t MostAtoms = 200;
    re2::FilteredRE2 filter(2);
    int id = 0;
    std::vector<std::string> atoms;
    if (filter.Add(m_expression->pattern(), m_expression->options(), &id) != RE2::NoError)
        return {};
    filter.Compile(&atoms);
    std::vector<int> harmless;
    const auto couldMatch = [&] {
        std::vector<int> patterns;
        filter.AllPotentials(harmless, &patterns);
        return !patterns.empty();
    };
    // \C matches one byte, so an atom could hold a part of a character.
    if (atoms.size() > MostAtoms || m_expression->pattern().find("\\C") != std::string::npos || couldMatch())
        return {};

    // Leave out as many as cannot make a match together, the short and common ones first. A match needs one of the
    // rest.
    std::vector<int> order(atoms.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int atom) { return atoms[atom].size(); });
    std::vector<std::string> needed;
    for (const int atom : order) {
        harmless.push_back(atom);
        if (couldMatch()) {
            harmless.pop_back();
            needed.push_back(foldCase(atoms[atom]));
        }
    }
    if (needed.size() > MostClues)
        needed.clear();
    return needed;
}

} // namespace leto
