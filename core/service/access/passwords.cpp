#include "core/service/access/passwords.h"

#include "core/service/access/accounts.h"
#include "core/service/access/credentials.h"
#include "core/service/core.h"

namespace leto {
namespace {

constexpr int HashesWaiting = 32;
struct CheckedPassword {
    /// The hash that the password matched, or empty. It may have been replaced since.
    std::string matched{};
    /// Of the new password, if the account needs one.
    Result<std::string> replacement{};
};

Result<std::string> hashReplacement(const request::SignIn &request)
{
    if (request.newPassword.empty())
        return fail(ErrorKind::Forbidden,
                    QObject::tr("This password was set by an admin. Choose one of your own to sign in"));
    if (request.newPassword == request.password)
        return fail(ErrorKind::Invalid, QObject::tr("The new password must differ from the one that the admin set"));
    LETO_CHECK(validatePassword(request.newPassword));
    return hashPassword(request.newPassword);
}

Result<IssuedToken> finishSignIn(Call &call, const std::string &user, const CheckedPassword &checked)
{
    const store::Account *known = call.access().findAccount(user);
    if (!known || known->disabled || checked.matched.empty() || known->passwordHash != checked.matched)
        return service::refuseSignIn(call, user);
    store::Account account = *known;
    if (std::exchange(account.mustChangePassword, false)) {
        LETO_CHECK(checked.replacement.transform([&](const std::string &hash) { account.passwordHash = hash; }));
        call.actAs(account.name);
        LETO_CHECK(call.audit("set-password", service::auditTargetOf(account)));
    }
    return service::openSession(call, account);
}

Result<> storePassword(Call &call, const std::string &user, const Result<std::string> &hash)
{
    LETO_TRY(account, service::findManagedUser(call, user));
    if (!hash)
        return Failure(hash.error());
    account.passwordHash = *hash;
    account.mustChangePassword = !call.account() || call.account()->name != account.name;
    LETO_CHECK(service::endTokens(call, account.name, service::Ending::OtherSessions));
    return service::updateAccount(call, account, "set-password");
}

/// The hash that the current password must match; empty if none is asked for.
Result<std::string> findHashToProve(Call &call, const request::SetPassword &request)
{
    LETO_TRY(account, service::findManagedUser(call, request.user));
    LETO_CHECK(call.requireRevealingToken(QObject::tr("Setting a password")));
    if (account.isService)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is a service account, which has tokens and no password"),
                    account.name);
    if (!account.providerId.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The password of %1 is kept by the identity provider"),
                    account.name);
    LETO_CHECK(validatePassword(request.password));
    if (call.may(Role::Admin, Scope{}))
        return std::string();
    // A password would outlast the token that set it.
    if (account.passwordHash.empty())
        return fail(ErrorKind::Forbidden, QObject::tr("An admin must set the first password of %1"), account.name);
    return account.passwordHash;
}

} // namespace

Failure service::refuseSignIn(Call &call, std::string_view user)
{
    const store::Account *account = call.access().findAccount(user);
    // An unknown name is left out: it may be a password typed into the wrong field.
    if (const Result<> audited = call.audit("sign-in-failed", account ? auditTargetOf(*account) : "user:?"); !audited)
        return Failure(audited.error());
    return call.commitAnyway(fail(ErrorKind::Unauthenticated, QObject::tr("The user name or the password is wrong")));
}

Passwords::Passwords(Core &core) : m_core(core)
{
    m_hasher.setMaxThreadCount(1);
}

void Passwords::handle(const Caller &caller, const request::SignIn &request,
                       const std::function<void(Result<IssuedToken>)> &done)
{
    if (const Result<> admitted = admit(caller, request.user); !admitted)
        return done(Failure(admitted.error()));
    const auto findUser = [user = request.user](Call &call) -> Result<store::Account> {
        const store::Account *account = call.access().findAccount(user);
        return account && !account->disabled ? *account : store::Account();
    };
    m_core.runForAnyone(request::Lane::Read, caller, findUser, [=, this](const Result<store::Account> &account) {
        hashThen(caller, request.user, [=, this] {
            const bool right = account && verifyPassword(account->passwordHash, request.password);
            const CheckedPassword checked{right ? account->passwordHash : "",
                                          right && account->mustChangePassword ? hashReplacement(request)
                                                                               : std::string()};
            m_core.runForAnyone(request::Lane::Write, caller,
                                std::bind(finishSignIn, std::placeholders::_1, request.user, checked), done);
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
    LETO_CHECK(m_guesses.admit(user, caller.source));
    if (++m_waiting <= HashesWaiting)
        return {};
    --m_waiting;
    return fail(ErrorKind::Busy, QObject::tr("Too many people are signing in. Try again in a moment"));
}

void Passwords::hashThen(const Caller &caller, std::string_view user, std::function<bool()> work)
{
    m_hasher.start([this, source = caller.source, user = std::string(user), work = std::move(work)] {
        if (work())
            m_guesses.refund(user, source);
        --m_waiting;
    });
}

bool Passwords::waitUntilIdle(QDeadlineTimer deadline)
{
    return m_hasher.waitForDone(static_cast<int>(deadline.remainingTime()));
}

} // namespace leto
