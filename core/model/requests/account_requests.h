#pragma once

#include "core/model/requests/requests.h"

namespace leto {

/// What outlasts a user who has been disabled, for an admin to look at.
struct LeftBehind {
    /// The user made them, and so may know their secrets. They still work.
    std::vector<AccessKey> accessKeys{};
    /// The ids of the webhooks that the user added. They are still called.
    std::vector<std::int64_t> webhooks{};
    /// These will be held at their time.
    std::vector<ProposalId> schedules{};
    /// The open proposals on which the user's approval no longer counts.
    std::vector<ProposalId> approvals{};
    /// The user's own open proposals.
    std::vector<ProposalId> proposals{};
};

/// A sentence for each kind that there is.
QStringList describeLeftBehind(const LeftBehind &left);

} // namespace leto

/// Users, groups, grants and credentials.
namespace leto::request {

/// Any user. An auditor or admin gets the users who have grants within that role's scopes, or all if it is on
/// everything. Others get themselves.
struct ListUsers {
    static constexpr Traits traits{Lane::Read, Feature::Accounts, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<User>;
};

/// Admin of everything.
struct AddUser {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string name;
    bool service = false;
};

/// Admin of everything. Turns a local user into a service account, for good. The password and sessions go.
struct MakeServiceAccount {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string user;
};

/// Admin of everything. A disabled user's tokens are revoked, and the user cannot sign in.
struct DisableUser {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = LeftBehind;
    std::string user;
    bool disabled = true;
};

/// Admin of everything, or the user, with the current password if there is one. Ends the user's other sessions. A
/// password that someone else sets is only good for choosing another.
struct SetPassword {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string user;
    std::string password{};
    std::string currentPassword{};
};

/// Admin of the scope. Replaces the role that was held on exactly that scope, but audit stands beside the others.
struct GrantRole {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = ScopeMatch;
    /// A user, or GroupSign and a group.
    std::string user;
    Role role = Role::View;
    Scope scope{};
};

/// Admin of the scope.
struct RevokeRole {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string user;
    Role role = Role::View;
    Scope scope{};
};

/// Any user. An auditor or admin gets all groups, with the grants within that role's scopes, and the members if it is
/// on everything. Others get the names of their own.
struct ListGroups {
    static constexpr Traits traits{Lane::Read, Feature::Accounts, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<Group>;
};

/// Admin of everything.
struct AddGroup {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string name;
    /// The identity provider's name or id of a group, or a directory's DN. Empty for a local group.
    std::string providerGroup{};
};

/// Admin of everything. Its grants go too. It is refused while an approval rule names the group.
struct RemoveGroup {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string group;
};

/// Admin of everything. For a local group.
struct ChangeMembers {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string group;
    std::vector<std::string> users{};
    /// If not, they leave.
    bool join = true;
};

/// Audit on everything, or the user.
struct ListTokens {
    static constexpr Traits traits{Lane::Read, Feature::Accounts, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<TokenInfo>;
    std::string user;
};

/// Admin of everything, or the user; never a narrowed token. A token cannot make its own user one that outlives it,
/// unless it is a session.
struct CreateToken {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = IssuedToken;
    std::string user;
    std::string name{};
    /// 0 for a token that never expires.
    std::int64_t lifetimeSeconds = std::int64_t{90} * 24 * 3600;
    std::optional<Role> role{};
    std::optional<Scope> scope{};
    /// If unset, only a person's token with no role and no scope reveals secrets.
    std::optional<bool> reveals{};
};

/// Admin of everything, or the token's user.
struct RevokeToken {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::int64_t id = 0;
};

/// No credential. Gives a session token, for a local password or one of the directory. Repeated failures are answered
/// with ErrorKind::Busy. ErrorKind::Forbidden means that the password is right and `newPassword` is needed.
struct SignIn {
    static constexpr Traits traits{Lane::Write, EveryBackend, Body::Tiny, Timeout::Short, Resend::Never};
    using Response = IssuedToken;
    std::string user;
    std::string password{};
    /// Replaces a password that someone else has set.
    std::string newPassword{};
};

/// Any user. Revokes the calling token if it is a session.
struct SignOut {
    static constexpr Traits traits{Lane::Write, EveryBackend, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
};

using AccountRequests = boost::mp11::mp_list<ListUsers, AddUser, MakeServiceAccount, DisableUser, SetPassword,
                                             GrantRole, RevokeRole, ListGroups, AddGroup, RemoveGroup, ChangeMembers,
                                             ListTokens, CreateToken, RevokeToken, SignIn, SignOut>;

} // namespace leto::request
