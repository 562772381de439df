#pragma once

#include "core/service/call.h"

/// What the handlers of users, tokens and passwords share with each other and with the rest of the service.
namespace leto::service {

Result<store::Account> findAccount(const Call &call, std::string_view user);
/// As findAccount(), for the caller's own account or by an admin of everything.
Result<store::Account> findManagedAccount(const Call &call, std::string_view user);

Grant describeGrant(const Ledger &ledger, const store::StoredGrant &grant);

/// Binds the grants that name an app, and were waiting for it to exist, to this one.
Result<> bindGrants(Ledger &ledger, std::string_view app, Revision appEpoch);

/// Stores a token of `token.user`, dropping the user's expired ones and oldest sessions.
Result<IssuedToken> issueToken(Call &call, TokenInfo token, std::string secret);

/// On a store with no account, creates "admin" with this token, and returns true.
Result<bool> createFirstAdmin(Call &call, const std::string &secret);

} // namespace leto::service
