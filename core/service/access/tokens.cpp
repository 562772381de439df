#include "core/model/change/validate.h"
#include "core/service/access/account_handlers.h"
#include "core/service/access/accounts.h"
#include "core/service/access/credentials.h"
#include "core/store/tables/token_tables.h"

namespace leto::service {
namespace {

constexpr std::size_t SessionsPerUser = 50;
constexpr std::size_t TokensPerUser = 200;
constexpr std::chrono::days SessionLifetime(14);

QString describeToken(const TokenInfo &token)
{
    const QString name = fill(QStringLiteral("token %1 %2"), token.id, inQuotes(token.name));
    return token.isNarrowed() ? name + ": " + describeLimits(token) : name;
}

bool hasExpired(const TokenInfo &token, Time now)
{
    return token.expires.value_or(Time::max()) <= now;
}

Result<> dropToken(Call &call, const store::StoredToken &token, std::string_view action)
{
    LETO_CHECK(store::endToken(call.ledger.database(), token, call.now));
    // After a restore, a token can lack its user.
    const store::Account *user = call.access().findAccount(token.info.user);
    LETO_CHECK(user ? call.ledger.saveAccount(*user) : call.ledger.accessChanged());
    return call.audit(action, "user:" + token.info.user, describeToken(token.info));
}

const store::StoredToken *findTokenById(const Call &call, std::int64_t id)
{
    const auto &tokens = call.access().tokens;
    const auto found = std::ranges::find(tokens, id, [](const auto &token) { return token->info.id; });
    return found == tokens.end() ? nullptr : found->get();
}

Result<> checkNewToken(const Call &call, const store::Account &user, const request::CreateToken &request)
{
    constexpr std::chrono::seconds Longest = std::chrono::years(100);
    if (call.token() && call.token()->isNarrowed())
        return fail(ErrorKind::Forbidden, QObject::tr("A narrowed token cannot make another. This one is: %1"),
                    describeLimits(*call.token()));
    if (user.disabled)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is disabled"), user.name);
    if (!user.providerId.empty() && user.name != call.user())
        return fail(ErrorKind::Forbidden,
                    QObject::tr("%1 is a person from the identity provider, and makes their own tokens"), user.name);
    LETO_CHECK(validateLabel(QObject::tr("The name of the token"), request.name));
    LETO_CHECK(Scope::parse(request.scope.value_or(Scope()).toString()));
    if (request.lifetimeSeconds < 0 || request.lifetimeSeconds > Longest.count())
        return fail(ErrorKind::Invalid, QObject::tr("The lifetime of a token must be between 0 and 100 years"));
    const auto counts = [&](const store::StoredToken *token) {
        return !token->info.session && !hasExpired(token->info, call.now);
    };
    if (std::cmp_greater_equal(std::ranges::count_if(call.access().tokensOf(user.name), counts), TokensPerUser))
        return fail(ErrorKind::Invalid, QObject::tr("%1 has reached the limit of %2 tokens: revoke some"), user.name,
                    TokensPerUser);
    return {};
}

} // namespace

Result<IssuedToken> issueToken(Call &call, const store::Account &user, TokenInfo token, std::string secret)
{
    const std::shared_ptr<const store::Access> access = call.ledger.access();
    const std::vector<const store::StoredToken *> held = access->tokensOf(user.name);
    std::size_t sessions = std::ranges::count_if(held, [](const store::StoredToken *old) { return old->info.session; });
    for (const store::StoredToken *old : held) {
        if (hasExpired(old->info, call.now) || (old->info.session && sessions >= SessionsPerUser)) {
            sessions -= old->info.session ? 1 : 0;
            LETO_CHECK(store::endToken(call.ledger.database(), *old, call.now));
        }
    }
    // A revision is never used twice, so a revoked token's id never names another.
    token.id = call.ledger.takeRevision(call.now);
    token.user = user.name;
    token.created = call.now;
    LETO_CHECK(store::saveToken(call.ledger.database(), {hashToken(secret), token}));
    LETO_CHECK(call.ledger.saveAccount(user));
    LETO_CHECK(call.audit(token.session ? "sign-in" : "create-token", auditTargetOf(user), describeToken(token)));
    return IssuedToken{std::move(token), std::move(secret)};
}

Result<IssuedToken> openSession(Call &call, const store::Account &user)
{
    call.actAs(user.name);
    return issueToken(call, user, {.name = "session", .expires = call.now + SessionLifetime, .session = true},
                      newTokenSecret());
}

Result<> endTokens(Call &call, std::string_view user, Ending which)
{
    for (const store::StoredToken *token : call.access().tokensOf(user)) {
        if (which == Ending::AllTokens || (token->info.session && &token->info != call.token()))
            LETO_CHECK(store::endToken(call.ledger.database(), *token, call.now));
    }
    return {};
}

Result<> auditRefusal(Call &call, const QString &cause)
{
    const std::string &hash = call.caller().tokenHash;
    if (call.authenticate() || hash.empty())
        return call.audit("refused", "", cause);
    const TokenInfo *known = call.access().findToken(hash);
    LETO_TRY(token, known ? std::optional(*known) : store::findEndedToken(call.ledger.database(), hash));
    if (!token)
        return call.audit("refused", "", cause);
    call.actAs(token->user);
    return call.audit("refused", "user:" + token->user,
                      hasExpired(*token, call.now) ? fill(QStringLiteral("%1, which ended at %2"),
                                                          describeToken(*token), toIsoString(*token->expires))
                                                   : describeToken(*token) + "; " + cause);
}

Result<std::vector<TokenInfo>> handle(Call &call, const request::ListTokens &request)
{
    LETO_TRY(user, findManagedUser(call, request.user, Role::Audit));
    return store::loadTokensOf(call.ledger.database(), user);
}

Result<IssuedToken> handle(Call &call, const request::CreateToken &request)
{
    const bool isOwn = sameName(request.user, call.user());
    LETO_TRY(user, isOwn ? findUser(call, request.user) : findManagedUser(call, request.user));
    LETO_CHECK(checkNewToken(call, user, request));
    TokenInfo token{.name = request.name.empty() ? "token" : request.name,
                    .role = request.role.value_or(Role::Admin),
                    .scope = request.scope.value_or(Scope()),
                    .reveals = request.reveals.value_or(!user.isService && !request.role && !request.scope)};
    if (request.lifetimeSeconds > 0)
        token.expires = call.now + std::chrono::seconds(request.lifetimeSeconds);
    if (const TokenInfo *own = call.token(); isOwn && own && !own->session && own->expires)
        token.expires = std::min(token.expires.value_or(Time::max()), *own->expires);
    LETO_TRY(match, matchScope(call, token.scope));
    LETO_TRY(issued, issueToken(call, user, std::move(token), newTokenSecret()));
    issued.matchesNothing = match.matchesNothing;
    return std::move(issued);
}

Result<> handle(Call &call, const request::RevokeToken &request)
{
    const store::StoredToken *token = findTokenById(call, request.id);
    if (!token || (&token->info != call.token() && !findManagedUser(call, token->info.user)))
        LETO_CHECK(call.require(Role::Admin, Scope{}));
    if (!token)
        return fail(ErrorKind::NotFound, QObject::tr("There is no token %1"), request.id);
    return dropToken(call, *token, "revoke-token");
}

Result<> handle(Call &call, const request::SignOut &)
{
    const TokenInfo *token = call.token();
    return token && token->session ? dropToken(call, {call.caller().tokenHash, *token}, "sign-out") : Result<>();
}

} // namespace leto::service
