#pragma once

#include "core/store/tables/access_tables.h"

/// Tokens, and what it takes to ask the identity provider about their users again.
namespace leto::store {

/// Those of the accounts that were saved after the revision; all if it is negative.
Result<std::vector<StoredToken>> loadTokensSince(Database &database, Revision since);
/// With their last use, oldest first.
Result<std::vector<TokenInfo>> loadTokensOf(Database &database, const Account &user);
/// Others notice these two once the token's account is saved.
Result<> saveToken(Database &database, const StoredToken &token);
Result<> endToken(Database &database, const StoredToken &token, Time now);
Result<> saveTokenUse(Database &database, std::int64_t id, Time time);

/// The id, user and name of a token that has ended within the last year, with that time as `expires`.
Result<std::optional<TokenInfo>> findEndedToken(Database &database, std::string_view hash);

struct ProviderCheck {
    /// Folded.
    std::string user;
    Time due{};
    /// The refresh token, sealed. Empty for a directory.
    std::string secret{};

    bool operator==(const ProviderCheck &) const = default;
};

Result<> saveProviderCheck(Database &database, const ProviderCheck &check);
Result<> deleteProviderCheck(Database &database, std::string_view user);
Result<std::optional<ProviderCheck>> loadProviderCheck(Database &database, std::string_view user);
/// Longest due first.
Result<std::vector<ProviderCheck>> loadDueProviderChecks(Database &database, Time time, std::size_t limit);

} // namespace leto::store
