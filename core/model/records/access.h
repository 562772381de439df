#pragma once

#include "core/model/records/release.h"

namespace leto {

enum class Role { View, Modify, Release, Admin, Audit };
template<>
struct EnumNames<Role> {
    static constexpr std::array<std::string_view, 5> values{"view", "modify", "release", "admin", "audit"};
};

/// Up to admin, each role includes those before it. Audit includes only view, and admin includes audit.
constexpr bool includesRole(Role held, Role wanted)
{
    if (held == Role::Audit || wanted == Role::Audit)
        return held == wanted || held == Role::Admin || wanted == Role::View;
    return held >= wanted;
}

struct Grant {
    Role role = Role::View;
    Scope scope{};
    /// It was for an app that has been deleted, and counts again only if that app is restored.
    bool dormant = false;

    bool operator==(const Grant &) const = default;
};

/// Where a user can be named to take a grant, this and a name is a group.
inline constexpr char GroupSign = '@';

/// As validateName(), and an email address passes too.
Result<> validateUserName(std::string_view name);

struct User {
    std::string name;
    bool disabled = false;
    bool hasPassword = false;
    /// The user's own, without those of groups.
    std::vector<Grant> grants{};
    /// A program's account. It has no password, and cannot approve.
    bool service = false;
    /// The person signs in through the identity provider.
    bool fromProvider = false;
    /// Someone else has set the password, so the next sign-in must replace it.
    bool mustChangePassword = false;
    std::vector<std::string> groups{};
    /// What the identity provider last reported, in the form that Group::providerGroup has.
    std::vector<std::string> providerGroups{};

    bool operator==(const User &) const = default;
};

struct Group {
    /// Without GroupSign.
    std::string name;
    /// If not empty, its members are those whom the identity provider reports in this group.
    std::string providerGroup{};
    std::vector<std::string> members{};
    std::vector<Grant> grants{};

    bool operator==(const Group &) const = default;
};

/// What is known of a token after it has been issued. The secret itself is not kept.
struct TokenInfo {
    std::int64_t id = 0;
    std::string user{};
    std::string name{};
    Time created{};
    std::optional<Time> expires{};
    /// It came from signing in.
    bool session = false;
    /// It has its user's rights only up to this role, and only within this scope.
    Role role = Role::Admin;
    Scope scope{};
    /// If not, it is treated as a user who may not reveal secrets, whatever its role.
    bool reveals = true;
    /// To the minute. Only request::ListTokens fills it.
    std::optional<Time> lastUsed{};

    bool isNarrowed() const { return role != Role::Admin || !scope.covers({}) || !reveals; }
    bool operator==(const TokenInfo &) const = default;
};

/// Such as "release on shop/prod, without revealing". Empty if the token is not narrowed.
QString describeLimits(const TokenInfo &token);

struct IssuedToken {
    TokenInfo info;
    std::string secret;
    /// Its scope has no namespace yet.
    bool matchesNothing = false;
};

/// The reply to a grant, an approval rule or a freeze. Each may precede its namespaces, but so does a typing mistake.
struct ScopeMatch {
    bool matchesNothing = false;
};

struct LockHolder {
    /// Who is writing, and in which process.
    std::string description;
    Time since;
};

} // namespace leto
