#pragma once

#include "core/model/records/release.h"

namespace leto {

/// Each role includes those before it.
enum class Role { View, Modify, Release, Admin };

template<>
struct EnumNames<Role> {
    static constexpr std::array<std::string_view, 4> values{"view", "modify", "release", "admin"};
};

struct Grant {
    Role role = Role::View;
    Scope scope{};
    /// It was for an app that has been deleted, and counts again only if that app is restored.
    bool dormant = false;

    bool operator==(const Grant &) const = default;
};

struct User {
    std::string name;
    bool disabled = false;
    bool hasPassword = false;
    std::vector<Grant> grants{};

    bool operator==(const User &) const = default;
};

/// What is known of a token after it has been issued. The secret itself is not kept.
struct TokenInfo {
    std::int64_t id = 0;
    std::string user{};
    std::string name{};
    Time created{};
    std::optional<Time> expires{};
    /// It came from signing in with a password.
    bool session = false;

    bool operator==(const TokenInfo &) const = default;
};

struct IssuedToken {
    TokenInfo info;
    std::string secret;
};

struct LockHolder {
    /// Who is writing, and in which process.
    std::string description;
    Time since;
};

} // namespace leto
