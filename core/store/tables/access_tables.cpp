#include "core/store/tables/access_tables.h"

#include "core/store/tables/tables.h"

namespace leto::store {

const Account *Access::findAccount(std::string_view name) const
{
    const auto found = accounts.find(folded(name));
    return found == accounts.end() ? nullptr : &found->second;
}

Result<Access> loadAccess(Database &database)
{
    Access access;
    LETO_CHECK(tables::Users.visit(database, "", {}, [&](SqlRow &row) {
        const std::string key = row.text();
        access.accounts[key] = {row.text(), row.text(), row.flag()};
        return true;
    }));
    LETO_CHECK(tables::Grants.visit(database, "ORDER BY scope", {}, [&](SqlRow &row) -> Result<bool> {
        Account &account = access.accounts[row.text()];
        LETO_TRY(scope, Scope::parse(row.text()));
        account.grants.push_back({fromName<Role>(row.text()).value_or(Role::View), std::move(scope), row.number()});
        return true;
    }));
    LETO_CHECK(tables::Tokens.visit(database, "", {}, [&](SqlRow &row) {
        TokenInfo &token = access.tokens[row.text()];
        token = {row.number(), row.text(), row.text(), row.time(), row.time(), row.flag()};
        if (token.expires == Time())
            token.expires.reset();
        return true;
    }));
    LETO_CHECK(tables::ApprovalRules.visit(database, "ORDER BY scope", {}, [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(scope, Scope::parse(row.text()));
        access.approvalRules.push_back(std::move(scope));
        return true;
    }));
    return access;
}

Result<> saveAccount(Database &database, const Account &account)
{
    const std::string key = folded(account.name);
    LETO_CHECK(tables::Users.put(database, {key, account.name, account.passwordHash, account.disabled}));
    LETO_CHECK(database.execute("DELETE FROM grants WHERE user_key = ?", {key}));
    for (const StoredGrant &grant : account.grants) {
        LETO_CHECK(tables::Grants.insert(database, {key, grant.scope.toString(), nameOf(grant.role), grant.appEpoch}));
    }
    return {};
}

Result<> saveToken(Database &database, const std::string &hash, const TokenInfo &token)
{
    return tables::Tokens.insert(
        database,
        {hash, token.id, token.user, token.name, token.created, token.expires.value_or(Time()), token.session});
}

Result<> deleteToken(Database &database, std::int64_t id)
{
    return database.execute("DELETE FROM tokens WHERE id = ?", {id});
}

Result<> saveApprovalRules(Database &database, std::span<const Scope> rules)
{
    LETO_CHECK(database.execute("DELETE FROM approval_rules"));
    for (const Scope &rule : rules)
        LETO_CHECK(tables::ApprovalRules.insert(database, {rule.toString()}));
    return {};
}

} // namespace leto::store
