#include "core/store/tables/access_tables.h"

#include "core/store/log/codec.h"
#include "core/store/tables/tables.h"
#include "core/store/tables/token_tables.h"

namespace leto::store {
namespace {

/// By folded name.
using LoadedAccounts = std::map<std::string, Account>;

auto placeOfAccount(const std::vector<std::shared_ptr<const Account>> &accounts, std::string_view name)
{
    return std::ranges::partition_point(
        accounts, [name](const auto &account) { return std::is_lt(compareNames(account->name, name)); });
}

std::string_view hashOfToken(const std::shared_ptr<const StoredToken> &token)
{
    return token->hash;
}

Result<LoadedAccounts> loadAccountsSince(Database &database, Revision since)
{
    LoadedAccounts accounts;
    LETO_CHECK(tables::Users.visit(database, "WHERE revision > ?", {since}, [&](SqlRow &row) {
        const std::string key = row.text();
        accounts[key] = {row.text(), row.text(),
                         row.flag(), row.flag(),
                         row.flag(), codec::decodeNames(row.text()),
                         row.text(), codec::decodeNames(row.text()),
                         row.time()};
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
    LETO_CHECK(since < 0 ? tables::Grants.visit(database, "ORDER BY scope, role", {}, readGrant)
                         : tables::Grants.visit(
                             database,
                             "WHERE user_key IN (SELECT name_key FROM users WHERE revision > ?) ORDER BY scope, role",
                             {since}, readGrant));
    return accounts;
}

Result<> refreshTokens(Database &database, Access &access, const LoadedAccounts &changed, Revision since)
{
    LETO_TRY(loaded, loadTokensSince(database, since));
    std::erase_if(access.tokens, [&](const auto &token) { return changed.contains(folded(token->info.user)); });
    const auto kept = std::ssize(access.tokens);
    std::ranges::sort(loaded, {}, &StoredToken::hash);
    for (StoredToken &token : loaded)
        access.tokens.push_back(std::make_shared<const StoredToken>(std::move(token)));
    std::ranges::inplace_merge(access.tokens, access.tokens.begin() + kept, {}, hashOfToken);
    return {};
}

void indexProviderGroups(Access &access)
{
    auto groups = std::make_shared<std::unordered_multimap<std::string, std::shared_ptr<const Account>>>();
    for (const auto &account : access.accounts) {
        if (account->isGroup() && !account->providerId.empty())
            groups->emplace(account->providerId, account);
    }
    access.providerGroups = std::move(groups);
}

} // namespace

const Account *Access::findAccount(std::string_view name) const
{
    const auto found = placeOfAccount(accounts, name);
    return found != accounts.end() && sameName((*found)->name, name) ? found->get() : nullptr;
}

const TokenInfo *Access::findToken(std::string_view hash) const
{
    const auto found = std::ranges::lower_bound(tokens, hash, {}, hashOfToken);
    return found != tokens.end() && (*found)->hash == hash ? &(*found)->info : nullptr;
}

std::vector<const StoredToken *> Access::tokensOf(std::string_view user) const
{
    std::vector<const StoredToken *> own;
    for (const auto &token : tokens) {
        if (sameName(token->info.user, user))
            own.push_back(token.get());
    }
    std::ranges::sort(own, {}, [](const StoredToken *token) { return token->info.id; });
    return own;
}

std::vector<const Account *> Access::groupsOf(const Account &user) const
{
    std::vector<const Account *> groups;
    for (const std::string &name : user.memberOf) {
        if (const Account *group = findAccount(name))
            groups.push_back(group);
    }
    for (const std::string &id : user.providerGroups) {
        for (auto [next, end] = providerGroups->equal_range(id); next != end; ++next)
            groups.push_back(next->second.get());
    }
    return groups;
}

bool Access::hasUsers() const
{
    return !std::ranges::all_of(accounts, &Account::isGroup);
}

Result<> refreshAccounts(Database &database, Access &access, Revision since)
{
    LETO_TRY(accounts, loadAccountsSince(database, since));
    LETO_CHECK(refreshTokens(database, access, accounts, since));
    bool hasGroups = false;
    for (auto &[key, account] : accounts) {
        hasGroups = hasGroups || account.isGroup();
        const auto place = access.accounts.begin() + (placeOfAccount(access.accounts, key) - access.accounts.cbegin());
        auto loaded = std::make_shared<const Account>(std::move(account));
        if (access.findAccount(key))
            *place = std::move(loaded);
        else
            access.accounts.insert(place, std::move(loaded));
    }
    if (hasGroups || !access.providerGroups)
        indexProviderGroups(access);
    return {};
}

Result<Access> loadAccess(Database &database)
{
    Access access;
    LETO_CHECK(refreshAccounts(database, access, -1));
    LETO_CHECK(tables::ApprovalRules.visit(database, "ORDER BY scope", {}, [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(scope, Scope::parse(row.text()));
        access.approvalRules.push_back({std::move(scope), std::max(1, static_cast<int>(row.number())), row.text()});
        return true;
    }));
    LETO_CHECK(tables::Freezes.visit(database, "ORDER BY begins, id", {}, [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(scope, Scope::parse(row.text()));
        access.freezes.push_back({row.number(), std::move(scope), row.time(), row.time(), row.text(), row.text()});
        return true;
    }));
    return access;
}

Result<> saveAccount(Database &database, const Account &account, Revision revision)
{
    const std::string key = folded(account.name);
    LETO_CHECK(tables::Users.put(database,
                                 {key, account.name, account.passwordHash, account.disabled, account.isService,
                                  account.mustChangePassword, codec::encodeNames(account.memberOf), account.providerId,
                                  codec::encodeNames(account.providerGroups), account.confirmedUntil, revision}));
    LETO_CHECK(database.execute("DELETE FROM grants WHERE user_key = ?", {key}));
    for (const StoredGrant &grant : account.grants) {
        LETO_CHECK(tables::Grants.insert(database, {key, grant.scope.toString(), nameOf(grant.role), grant.appEpoch}));
    }
    return {};
}

Result<> deleteAccount(Database &database, std::string_view name)
{
    LETO_CHECK(database.execute("DELETE FROM grants WHERE user_key = ?", {folded(name)}));
    return database.execute("DELETE FROM users WHERE name_key = ?", {folded(name)});
}

Result<> saveApprovalRules(Database &database, std::span<const ApprovalRule> rules)
{
    LETO_CHECK(database.execute("DELETE FROM approval_rules"));
    for (const ApprovalRule &rule : rules)
        LETO_CHECK(tables::ApprovalRules.insert(database, {rule.scope.toString(), rule.count, rule.group}));
    return {};
}

Result<> saveFreezes(Database &database, std::span<const Freeze> freezes)
{
    LETO_CHECK(database.execute("DELETE FROM freezes"));
    for (const Freeze &freeze : freezes)
        LETO_CHECK(tables::Freezes.insert(
            database, {freeze.scope.toString(), freeze.id, freeze.from, freeze.until, freeze.reason, freeze.author}));
    return {};
}

} // namespace leto::store
