#include "core/service/access/passwords.h"

#include "core/model/limits.h"
#include "core/service/access/accounts.h"
#include "core/service/access/credentials.h"
#include "core/service/core.h"

namespace leto {
namespace {

constexpr int HashesWaiting = 32;
constexpr std::chrono::days SessionLifetime(14);

std::string throttleKey(std::string_view user)
{
    return folded(user.substr(0, limits::NameCharacters));
}

/// `verifiedHash` is the hash that the password matched, or empty. It may have been replaced since.
Result<IssuedToken> openSession(Call &call, const std::string &user, const std::string &verifiedHash)
{
    const store::Account *account = call.access().findAccount(user);
    if (!account || account->disabled || verifiedHash.empty() || account->passwordHash != verifiedHash) {
        // An unknown name is left out: it may be a password typed into the wrong field.
        LETO_CHECK(call.audit("sign-in-failed", account ? "user:" + account->name : "user:?"));
        return call.commitAnyway(
            fail(ErrorKind::Unauthenticated, QObject::tr("The user name or the password is wrong")));
    }
    call.actAs(account->name);
    return service::issueToken(
        call, {.user = account->name, .name = "session", .expires = call.now + SessionLifetime, .session = true},
        newTokenSecret());
}

Result<> storePassword(Call &call, const std::string &user, const Result<std::string> &hash)
{
    LETO_TRY(account, service::findManagedAccount(call, user));
    if (!hash)
        return Failure(hash.error());
    account.passwordHash = *hash;
    LETO_CHECK(call.ledger.saveAccount(account));
    for (const auto &[key, token] : *call.access().tokens) {
        if (token.session && token.user == account.name && &token != call.token())
            LETO_CHECK(store::deleteToken(call.ledger.database(), token.id));
    }
    LETO_CHECK(call.ledger.accessChanged());
    return call.audit("set-password", "user:" + account.name);
}

/// The hash that the current password must match; empty if none is asked for.
Result<std::string> findHashToProve(Call &call, const request::SetPassword &request)
{
    LETO_TRY(account, service::findManagedAccount(call, request.user));
    LETO_CHECK(validatePassword(request.password));
    if (call.may(Role::Admin, Scope{}))
        return std::string();
    // A password would outlast the token that set it.
    if (account.passwordHash.empty())
        return fail(ErrorKind::Forbidden, QObject::tr("An admin must set the first password of %1"), account.name);
    return account.passwordHash;
}

} // namespace

Passwords::Passwords(Core &core) : m_core(core)
{
    m_hasher.setMaxThreadCount(1);
}

void Passwords::handle(const Caller &caller, const request::SignIn &request,
                       const std::function<void(Result<IssuedToken>)> &done)
{
    if (const Result<> admitted = admit(caller, request.user); !admitted)
        return done(Failure(admitted.error()));
    const auto findHash = [user = request.user](Call &call) -> Result<std::string> {
        const store::Account *account = call.access().findAccount(user);
        return account && !account->disabled ? account->passwordHash : "";
    };
    m_core.runForAnyone(request::Lane::Read, caller, findHash, [=, this](const Result<std::string> &hash) {
        hashThen(caller, request.user, [=, this] {
            const bool right = hash && verifyPassword(*hash, request.password);
            m_core.runForAnyone(request::Lane::Write, caller,
                                std::bind(openSession, std::placeholders::_1, request.user, right ? *hash : ""), done);
            return right;
        });
    });
}

void Passwords::handle(const Caller &caller, const request::SetPassword &request,
                       const std::function<void(Result<>)> &done)
{
    const auto findHash = [request](Call &call) { return findHashToProve(call, request); };
    m_core.run(request::Lane::Read, caller, findHash, [=, this](const Result<std::string> &current) {
        if (!current)
            return done(Failure(current.error()));
        if (const Result<> admitted = admit(caller, request.user); !admitted)
            return done(admitted);
        hashThen(caller, request.user, [=, this] {
            const bool right = current->empty() || verifyPassword(*current, request.currentPassword);
            const Result<std::string> hash = right
                ? hashPassword(request.password)
                : fail(ErrorKind::Forbidden, QObject::tr("The current password is wrong"));
            m_core.run(request::Lane::Write, caller,
                       std::bind(storePassword, std::placeholders::_1, request.user, hash), done);
            return right;
        });
    });
}

Result<> Passwords::admit(const Caller &caller, std::string_view user)
{
    const std::string key = throttleKey(user);
    auto wait = m_byUserAndSource.attempt(key + ' ' + caller.source);
    wait = wait ? wait : m_bySource.attempt(caller.source);
    wait = wait ? wait : m_byUser.attempt(key);
    if (wait)
        return fail(ErrorKind::Busy, QObject::tr("Too many wrong passwords. Try again in %1 s"), wait->count());
    if (++m_waiting <= HashesWaiting)
        return {};
    --m_waiting;
    return fail(ErrorKind::Busy, QObject::tr("Too many people are signing in. Try again in a moment"));
}

void Passwords::hashThen(const Caller &caller, std::string_view user, std::function<bool()> work)
{
    m_hasher.start([this, source = caller.source, key = throttleKey(user), work = std::move(work)] {
        if (work()) {
            m_byUserAndSource.refund(key + ' ' + source);
            m_bySource.refund(source);
            m_byUser.refund(key);
        }
        --m_waiting;
    });
}

bool Passwords::waitUntilIdle(QDeadlineTimer deadline)
{
    return m_hasher.waitForDone(static_cast<int>(deadline.remainingTime()));
}

} // namespace leto
