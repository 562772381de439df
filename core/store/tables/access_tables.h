#pragma once

#include "core/model/records/access.h"
#include "core/store/database.h"

#include <map>

/// Users, their grants and tokens, and the approval rules.
namespace leto::store {

struct StoredGrant {
    Role role = Role::View;
    Scope scope{};
    /// The app that a scope with an app's name is bound to; 0 until such an app exists.
    Revision appEpoch = 0;
};

struct Account {
    std::string name;
    /// Empty if the user has no password.
    std::string passwordHash{};
    bool disabled = false;
    std::vector<StoredGrant> grants{};
};

/// A copy shares the accounts and tokens, so replacing one account costs little however many there are.
struct Access {
    /// By the hash of the secret.
    using Tokens = std::unordered_map<std::string, TokenInfo>;

    /// Sorted by name.
    std::vector<std::shared_ptr<const Account>> accounts;
    std::shared_ptr<const Tokens> tokens;
    std::vector<Scope> approvalRules;

    const Account *findAccount(std::string_view name) const;
};

Result<Access> loadAccess(Database &database);
/// Replaces the accounts that were saved after the revision.
Result<> refreshAccounts(Database &database, Access &access, Revision since);
/// Writes the user and replaces all of the user's grants.
Result<> saveAccount(Database &database, const Account &account, Revision revision);
Result<> saveToken(Database &database, const std::string &hash, const TokenInfo &token);
Result<> deleteToken(Database &database, std::int64_t id);
Result<> saveApprovalRules(Database &database, std::span<const Scope> rules);

} // namespace leto::store
