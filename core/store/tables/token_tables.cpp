#include "core/store/tables/token_tables.h"

#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

constexpr std::chrono::days EndedTokensKept(366);

std::optional<Time> readTimeIfSet(SqlRow &row)
{
    const Time time = row.time();
    return time == Time() ? std::nullopt : std::optional(time);
}

Result<std::vector<StoredToken>> selectTokens(Database &database, std::string_view clause, SqlValues values)
{
    std::vector<StoredToken> tokens;
    LETO_CHECK(tables::Tokens.visit(database, clause, values, [&](SqlRow &row) -> Result<bool> {
        StoredToken token{row.text(),
                          {row.number(), row.text(), row.text(), row.time(), readTimeIfSet(row), row.flag()}};
        token.info.role = fromName<Role>(row.text()).value_or(Role::Admin);
        LETO_TRY(scope, Scope::parse(row.text()));
        token.info.scope = std::move(scope);
        token.info.reveals = !row.flag();
        token.info.lastUsed = readTimeIfSet(row);
        tokens.push_back(std::move(token));
        return true;
    }));
    return tokens;
}

ProviderCheck readProviderCheck(SqlRow &row)
{
    return {row.text(), row.time(), row.text()};
}

} // namespace

Result<std::vector<StoredToken>> loadTokensSince(Database &database, Revision since)
{
    if (since < 0)
        return selectTokens(database, "", {});
    return selectTokens(database, "WHERE owner IN (SELECT name FROM users WHERE revision > ?)", {since});
}

Result<std::vector<TokenInfo>> loadTokensOf(Database &database, const Account &user)
{
    LETO_TRY(stored, selectTokens(database, "WHERE owner = ? ORDER BY id", {user.name}));
    std::vector<TokenInfo> tokens;
    tokens.reserve(stored.size());
    for (StoredToken &token : stored)
        tokens.push_back(std::move(token.info));
    return tokens;
}

Result<> saveToken(Database &database, const StoredToken &token)
{
    const TokenInfo &info = token.info;
    return tables::Tokens.insert(database,
                                 {token.hash, info.id, info.user, info.name, info.created,
                                  info.expires.value_or(Time()), info.session, nameOf(info.role), info.scope.toString(),
                                  !info.reveals, Time()});
}

Result<> endToken(Database &database, const StoredToken &token, Time now)
{
    const TokenInfo &info = token.info;
    LETO_CHECK(database.execute("DELETE FROM ended_tokens WHERE ended < ?", {now - EndedTokensKept}));
    LETO_CHECK(tables::EndedTokens.put(
        database, {info.id, info.user, info.name, std::min(now, info.expires.value_or(now)), token.hash}));
    return database.execute("DELETE FROM tokens WHERE id = ?", {info.id});
}

Result<> saveTokenUse(Database &database, std::int64_t id, Time time)
{
    LETO_CHECK(tables::Tokens.update(database, "WHERE id = ?", {id}, {{"used", time}}));
    return {};
}

Result<std::optional<TokenInfo>> findEndedToken(Database &database, std::string_view hash)
{
    return tables::EndedTokens.selectOne(
        database, "WHERE hash = ?", {hash},
        [](SqlRow &row) {
            return TokenInfo{row.number(), row.text(), row.text(), {}, row.time()};
        },
        Table::Reading::SkippingDamage);
}

Result<> saveProviderCheck(Database &database, const ProviderCheck &check)
{
    return tables::ProviderChecks.put(database, {check.user, check.due, check.secret});
}

Result<> deleteProviderCheck(Database &database, std::string_view user)
{
    return database.execute("DELETE FROM provider_checks WHERE user_key = ?", {folded(user)});
}

Result<std::optional<ProviderCheck>> loadProviderCheck(Database &database, std::string_view user)
{
    return tables::ProviderChecks.selectOne(database, "WHERE user_key = ?", {folded(user)}, readProviderCheck,
                                            Table::Reading::SkippingDamage);
}

Result<std::vector<ProviderCheck>> loadDueProviderChecks(Database &database, Time time, std::size_t limit)
{
    return tables::ProviderChecks.select(database, "WHERE due <= ? ORDER BY due LIMIT ?", {time, limit},
                                         readProviderCheck, Table::Reading::SkippingDamage);
}

} // namespace leto::store
