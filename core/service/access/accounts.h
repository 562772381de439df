#pragma once

#include "core/service/call.h"

/// What the handlers of users, groups, grants, tokens and passwords share with each other and with the rest of the
/// service.
namespace leto::service {

/// A user or, with GroupSign, a group.
Result<store::Account> findAccount(const Call &call, std::string_view name);
Result<store::Account> findUser(const Call &call, std::string_view user);
/// With or without GroupSign.
Result<store::Account> findGroup(const Call &call, std::string_view group);
/// For whoever has the role on everything, or the user, unless the token is narrowed.
Result<store::Account> findManagedUser(const Call &call, std::string_view user, Role role = Role::Admin);

/// Saves and audits, unless that would leave the service with no local admin.
Result<> updateAccount(Call &call, const store::Account &account, std::string_view action, const QString &detail = {});
/// The same for a user whose name is free.
Result<> addUser(Call &call, const store::Account &account, const QString &detail = {});
/// "user:NAME" or "group:NAME".
std::string auditTargetOf(const store::Account &account);
/// On a store with no user, creates "admin" with this token, and returns true.
Result<bool> createFirstAdmin(Call &call, const std::string &secret);

/// The form in which the identity provider's groups are compared: as given, but a DN without letter case and spacing.
std::string providerGroupId(std::string_view name);

// grants.cpp
Grant describeGrant(const Ledger &ledger, const store::StoredGrant &grant);
/// Those of the account's grants that lie where the caller is an auditor or admin; all of the caller's own.
std::vector<Grant> visibleGrants(const Call &call, const store::Account &account);
/// Binds the grants that name an app, and were waiting for it to exist, to this one.
Result<> bindGrants(Ledger &ledger, std::string_view app, Revision appEpoch);
/// Of a namespace that the caller may view.
Result<ScopeMatch> matchScope(Call &call, Scope scope);

// tokens.cpp
/// Saves the user with a new token, dropping their expired ones and oldest sessions.
Result<IssuedToken> issueToken(Call &call, const store::Account &user, TokenInfo token, std::string secret);
Result<IssuedToken> openSession(Call &call, const store::Account &user);
enum class Ending { AllTokens, OtherSessions };
/// The user must be saved afterwards.
Result<> endTokens(Call &call, std::string_view user, Ending which);
/// Records a refusal. If the caller's token was valid once, the record names it and its user.
Result<> auditRefusal(Call &call, const QString &cause);

} // namespace leto::service
