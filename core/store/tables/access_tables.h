#pragma once

#include "core/model/records/access.h"
#include "core/model/records/policy.h"
#include "core/store/database.h"

#include <map>

/// Users and groups with their grants and tokens, and the policy for releases.
namespace leto::store {

struct StoredGrant {
    Role role = Role::View;
    Scope scope{};
    /// The app that a scope with an app's name is bound to; 0 until such an app exists.
    Revision appEpoch = 0;
};

/// A user or, if its name starts with GroupSign, a group.
struct Account {
    std::string name;
    /// Empty if the user has no password.
    std::string passwordHash{};
    bool disabled = false;
    bool isService = false;
    bool mustChangePassword = false;
    /// The accounts of the user's local groups.
    std::vector<std::string> memberOf{};
    /// What the identity provider knows the person or group by. Empty for a local one.
    std::string providerId{};
    /// The provider's ids of the person's groups.
    std::vector<std::string> providerGroups{};
    /// Until when the provider's last word on the person counts.
    Time confirmedUntil{};
    std::vector<StoredGrant> grants{};

    bool isGroup() const { return name.starts_with(GroupSign); }
    bool isActive(Time now) const { return !disabled && (providerId.empty() || now < confirmedUntil); }
};

struct StoredToken {
    /// Of the secret.
    std::string hash;
    TokenInfo info;
};

/// A copy shares the accounts and tokens, so replacing one account costs little however many there are.
struct Access {
    /// Sorted by name.
    std::vector<std::shared_ptr<const Account>> accounts{};
    /// Sorted by hash.
    std::vector<std::shared_ptr<const StoredToken>> tokens{};
    /// The groups whose members come from the provider, by its id of them.
    std::shared_ptr<const std::unordered_multimap<std::string, std::shared_ptr<const Account>>> providerGroups{};
    std::vector<ApprovalRule> approvalRules{};
    /// By the time at which they begin.
    std::vector<Freeze> freezes{};

    const Account *findAccount(std::string_view name) const;
    const TokenInfo *findToken(std::string_view hash) const;
    /// Oldest first.
    std::vector<const StoredToken *> tokensOf(std::string_view user) const;
    std::vector<const Account *> groupsOf(const Account &user) const;
    bool hasUsers() const;
};

Result<Access> loadAccess(Database &database);
/// Replaces the accounts that were saved after the revision, with their tokens.
Result<> refreshAccounts(Database &database, Access &access, Revision since);

/// Writes the account and replaces all of its grants.
Result<> saveAccount(Database &database, const Account &account, Revision revision);
/// With its grants.
Result<> deleteAccount(Database &database, std::string_view name);

Result<> saveApprovalRules(Database &database, std::span<const ApprovalRule> rules);
Result<> saveFreezes(Database &database, std::span<const Freeze> freezes);

} // namespace leto::store
