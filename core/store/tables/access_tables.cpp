#include "core/store/tables/access_tables.h"

#include "core/store/tables/tables.h"

namespace leto::store {

namespace {

auto placeOfAccount(const std::vector<std::shared_ptr<const Account>> &accounts, std::string_view name)
{
    return std::ranges::partition_point(
        accounts, [name](const auto &account) { return std::is_lt(compareNames(account->name, name)); });
}

} // namespace

const Account *Access::findAccount(std::string_view name) const
{
    const auto found = placeOfAccount(accounts, name);
    return found != accounts.end() && sameName((*found)->name, name) ? found->get() : nullptr;
}

Result<> refreshAccounts(Database &database, Access &access, Revision since)
{
    std::map<std::string, Account> accounts;
    LETO_CHECK(tables::Users.visit(database, "WHERE revision > ?", {since}, [&](SqlRow &row) {
        const std::string key = row.text();
        accounts[key] = {row.text(), row.text(), row.flag()};
        return true;
    }));
    const auto readGrant = [&](SqlRow &row) -> Result<bool> {
        const auto account = accounts.find(row.text());
        LETO_TRY(scope, Scope::parse(row.text()));
        if (account != accounts.end())
            account->second.grants.push_back(
                {fromName<Role>(row.text()).value_or(Role::View), std::move(scope), row.number()});
        return true;
    };
    LETO_CHECK(since < 0
                   ? tables::Grants.visit(database, "ORDER BY scope", {}, readGrant)
                   : tables::Grants.visit(
                       database, "WHERE user_key IN (SELECT name_key FROM users WHERE revision > ?) ORDER BY scope",
                       {since}, readGrant));
    for (auto &[key, account] : accounts) {
        auto place = placeOfAccount(access.accounts, key);
        if (access.findAccount(key))
            place = access.accounts.erase(place);
        access.accounts.insert(place, std::make_shared<const Account>(std::move(account)));
    }
    return {};
}

Result<Access> loadAccess(Database &database)
{
    const auto tokens = std::make_shared<Access::Tokens>();
    Access access{{}, tokens, {}};
    LETO_CHECK(refreshAccounts(database, access, -1));
    LETO_CHECK(tables::Tokens.visit(database, "", {}, [&](SqlRow &row) {
        TokenInfo &token = (*tokens)[row.text()];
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

Result<> saveAccount(Database &database, const Account &account, Revision revision)
{
    const std::string key = folded(account.name);
    LETO_CHECK(tables::Users.put(database, {key, account.name, account.passwordHash, account.disabled, revision}));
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
