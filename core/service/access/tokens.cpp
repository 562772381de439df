#include "core/model/change/validate.h"
#include "core/service/access/accounts.h"
#include "core/service/access/credentials.h"
#include "core/service/handlers.h"

namespace leto::service {
namespace {

constexpr std::size_t SessionsPerUser = 50;
constexpr std::size_t TokensPerUser = 200;

/// Oldest first.
std::vector<TokenInfo> tokensOf(const store::Access &access, std::string_view user)
{
    std::vector<TokenInfo> tokens;
    for (const auto &[hash, token] : *access.tokens) {
        if (sameName(token.user, user))
            tokens.push_back(token);
    }
    std::ranges::sort(tokens, {}, &TokenInfo::id);
    return tokens;
}

QString describeToken(const TokenInfo &token)
{
    return fill(QStringLiteral("token %1 %2"), token.id, inQuotes(token.name));
}

Result<> dropToken(Call &call, const TokenInfo &token, std::string_view action)
{
    LETO_CHECK(store::deleteToken(call.ledger.database(), token.id));
    LETO_CHECK(call.ledger.accessChanged());
    return call.audit(action, "user:" + token.user, describeToken(token));
}

} // namespace

Result<IssuedToken> issueToken(Call &call, TokenInfo token, std::string secret)
{
    const std::vector<TokenInfo> held = tokensOf(call.access(), token.user);
    std::size_t sessions = std::ranges::count_if(held, &TokenInfo::session);
    for (const TokenInfo &old : held) {
        if (old.expires.value_or(Time::max()) <= call.now || (old.session && sessions >= SessionsPerUser)) {
            sessions -= old.session ? 1 : 0;
            LETO_CHECK(store::deleteToken(call.ledger.database(), old.id));
        }
    }
    // A revision is never used twice, so a revoked token's id never names another.
    token.id = call.ledger.takeRevision(call.now);
    token.created = call.now;
    LETO_CHECK(store::saveToken(call.ledger.database(), hashToken(secret), token));
    LETO_CHECK(call.ledger.accessChanged());
    LETO_CHECK(call.audit(token.session ? "sign-in" : "create-token", "user:" + token.user, describeToken(token)));
    return IssuedToken{std::move(token), std::move(secret)};
}

Result<std::vector<TokenInfo>> handle(Call &call, const request::ListTokens &request)
{
    LETO_TRY(account, findManagedAccount(call, request.user));
    return tokensOf(call.access(), account.name);
}

Result<IssuedToken> handle(Call &call, const request::CreateToken &request)
{
    constexpr std::chrono::seconds Longest = std::chrono::years(100);
    LETO_TRY(account, findManagedAccount(call, request.user));
    LETO_CHECK(validateLabel(QObject::tr("The name of the token"), request.name));
    if (request.lifetimeSeconds < 0 || request.lifetimeSeconds > Longest.count())
        return fail(ErrorKind::Invalid, QObject::tr("The lifetime of a token must be between 0 and 100 years"));
    const auto counts = [&](const TokenInfo &token) {
        return !token.session && token.expires.value_or(Time::max()) > call.now;
    };
    if (std::cmp_greater_equal(std::ranges::count_if(tokensOf(call.access(), account.name), counts), TokensPerUser))
        return fail(ErrorKind::Invalid, QObject::tr("%1 has reached the limit of %2 tokens: revoke some"), account.name,
                    TokensPerUser);

    TokenInfo token{.user = account.name, .name = request.name.empty() ? "token" : request.name};
    if (request.lifetimeSeconds > 0)
        token.expires = call.now + std::chrono::seconds(request.lifetimeSeconds);
    if (const TokenInfo *own = call.token(); own && own->user == account.name && !own->session && own->expires)
        token.expires = std::min(token.expires.value_or(Time::max()), *own->expires);
    return issueToken(call, std::move(token), newTokenSecret());
}

Result<> handle(Call &call, const request::RevokeToken &request)
{
    for (const auto &[hash, token] : *call.access().tokens) {
        if (token.id == request.id && findManagedAccount(call, token.user))
            return dropToken(call, token, "revoke-token");
    }
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    return fail(ErrorKind::NotFound, QObject::tr("There is no token %1"), request.id);
}

Result<> handle(Call &call, const request::SignOut &)
{
    const TokenInfo *token = call.token();
    return token && token->session ? dropToken(call, *token, "sign-out") : Result<>();
}

} // namespace leto::service
