#include "core/store/tables/access_tables.h"

namespace leto::store {

const Account *Access::findAccount(std::string_view name) const
{
    const auto found = accounts.find(folded(name));
    return found == accounts.end() ? nullptr : &found->second;
}

Result<Access> loadAccess(Database &database)
{
    Access access;
    LETO_CHECK(database.visit("SELECT name_key, name, password, disabled FROM users", {}, [&](SqlRow &row) {
        const std::string key = row.text();
        access.accounts[key] = {row.text(), row.text(), row.flag()};
        return true;
    }));
    LETO_CHECK(database.visit(
        "SELECT user_key, scope, role, app_epoch FROM grants ORDER BY scope", {}, [&](SqlRow &row) -> Result<bool> {
            Account &account = access.accounts[row.text()];
            LETO_TRY(scope, Scope::parse(row.text()));
            account.grants.push_back({fromName<Role>(row.text()).value_or(Role::View), std::move(scope), row.number()});
            return true;
        }));
    LETO_CHECK(
        database.visit("SELECT hash, id, owner, name, created, expires, session FROM tokens", {}, [&](SqlRow &row) {
            TokenInfo &token = access.tokens[row.text()];
            token = {row.number(), row.text(), row.text(), row.time(), row.time(), row.flag()};
            if (token.expires == Time())
                token.expires.reset();
            return true;
        }));
    LETO_CHECK(database.visit("SELECT scope FROM approval_rules ORDER BY scope", {}, [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(scope, Scope::parse(row.text()));
        access.approvalRules.push_back(std::move(scope));
        return true;
    }));
    return access;
}

Result<> saveAccount(Database &database, const Account &account)
{
    const std::string key = folded(account.name);
    LETO_CHECK(database.execute("INSERT INTO users VALUES (?, ?, ?, ?) ON CONFLICT (name_key) DO UPDATE SET "
                                "password = excluded.password, disabled = excluded.disabled",
                                {key, account.name, account.passwordHash, account.disabled}));
    LETO_CHECK(database.execute("DELETE FROM grants WHERE user_key = ?", {key}));
    for (const StoredGrant &grant : account.grants) {
        LETO_CHECK(database.execute("INSERT INTO grants VALUES (?, ?, ?, ?)",
                                    {key, grant.scope.toString(), grant.appEpoch, nameOf(grant.role)}));
    }
    return {};
}

Result<> saveToken(Database &database, const std::string &hash, const TokenInfo &token)
{
    return database.execute(
        "INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?)",
        {token.id, hash, token.user, token.name, token.created, token.expires.value_or(Time()), token.session});
}

Result<> deleteToken(Database &database, std::int64_t id)
{
    return database.execute("DELETE FROM tokens WHERE id = ?", {id});
}

Result<> saveApprovalRules(Database &database, std::span<const Scope> rules)
{
    LETO_CHECK(database.execute("DELETE FROM approval_rules"));
    for (const Scope &rule : rules)
        LETO_CHECK(database.execute("INSERT INTO approval_rules VALUES (?)", {rule.toString()}));
    return {};
}

} // namespace leto::store
