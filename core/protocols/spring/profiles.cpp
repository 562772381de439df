#include "core/protocols/spring/profiles.h"

#include "core/model/limits.h"
#include "core/text/characters.h"

namespace leto::spring {
namespace {

class ProfileExpression {
public:
    ProfileExpression(std::string_view text, const std::function<bool(std::string_view)> &isActive)
        : m_rest(text), m_isActive(isActive)
    {
    }

    /// Nothing if it is malformed.
    std::optional<bool> evaluate()
    {
        const std::optional<bool> value = chain(0);
        return trimmed(m_rest).empty() ? value : std::nullopt;
    }

private:
    bool take(char sign)
    {
        m_rest = trimmedStart(m_rest);
        const bool isNext = m_rest.starts_with(sign);
        m_rest.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    /// Spring refuses "&" and "|" together without parentheses.
    std::optional<bool> chain(std::size_t depth)
    {
        std::optional<bool> value = operand(depth);
        const char sign = trimmedStart(m_rest).starts_with('&') ? '&' : '|';
        while (value && take(sign)) {
            const std::optional<bool> next = operand(depth);
            value = !next ? next : sign == '&' ? *value && *next : *value || *next;
        }
        return value;
    }

    std::optional<bool> operand(std::size_t depth)
    {
        if (depth > limits::Nesting)
            return std::nullopt;
        if (take('!')) {
            const std::optional<bool> value = operand(depth + 1);
            return value ? std::optional(!*value) : value;
        }
        if (take('(')) {
            const std::optional<bool> value = chain(depth + 1);
            return take(')') ? value : std::nullopt;
        }
        const std::string_view name = m_rest.substr(0, m_rest.find_first_of("!&|()"));
        m_rest.remove_prefix(name.size());
        return name.empty() ? std::nullopt : std::optional(m_isActive(trimmed(name)));
    }

    std::string_view m_rest;
    const std::function<bool(std::string_view)> &m_isActive;
};

} // namespace

void appendProfiles(Profiles &profiles, std::string_view list)
{
    while (!list.empty()) {
        if (const std::string_view name = trimmed(takePart(list, ','));
            !name.empty() && std::ranges::count(profiles, name) == 0)
            profiles.emplace_back(name);
    }
}

bool namesEnvironment(std::string_view profile, const DeliveryView::Environments &known)
{
    // A file can have prod's section before the store has prod. "local" is commonly added to another profile.
    return !sameName(profile, DefaultEnvironment)
        && (known.contains(folded(profile)) || (isUsualEnvironment(profile) && !sameName(profile, "local")));
}

Result<bool> matchesProfiles(std::string_view expression, const std::function<bool(std::string_view)> &isActive)
{
    if (const std::optional<bool> value = ProfileExpression(expression, isActive).evaluate())
        return *value;
    return fail(ErrorKind::Invalid, QObject::tr("%1 is not an expression of profiles"), inQuotes(expression));
}

} // namespace leto::spring
