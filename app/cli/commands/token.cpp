#include "app/cli/listing.h"
#include "app/cli/scopes.h"
#include "app/cli/secret_input.h"
#include "core/wire/sign_on_routes.h"

namespace leto::cli {
namespace {

/// The secret stands alone on standard output, for a script to take.
Status printToken(Session &session, const IssuedToken &token)
{
    if (session.options.json) {
        JsonWriter json = session.beginJson();
        json.beginObject().member("token", token.secret).member("id", token.info.id);
        wire::encode(json.key("expires"), token.info.expires);
        session.print(json.endObject());
        return Status::Done;
    }
    session.out.line(label(token.secret));
    if (token.info.expires && session.err.isTerminal())
        session.notice(fill(QObject::tr("It is shown only this once, and expires at %1."), label(*token.info.expires)));
    return Status::Done;
}

std::string timeOrNever(const std::optional<Time> &time)
{
    return time ? label(*time) : toUtf8(QObject::tr("never"));
}

class TokenCreateCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Make a token for a user, and print it"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_request.user, QObject::tr("The user"));
        syntax.option("--name", "TEXT", m_request.name, QObject::tr("What the token is for"));
        syntax.option("--expires", "DURATION", m_lifetime,
                      QObject::tr("How long it lasts, such as 12h or 30d, or \"never\"; 90d unless given"));
        syntax.option("--role", "ROLE", m_request.role, QObject::tr("Give it the user's rights only up to this role"));
        syntax.option("--scope", "SCOPE", m_scope, QObject::tr("Give it the user's rights only within this scope"));
        syntax.flag("--reveal", m_reveals,
                    QObject::tr("Let it reveal secrets, although it is narrowed or a service account's"));
        syntax.flag("--no-reveal", m_hides, QObject::tr("Never let it reveal secrets"));
        syntax.examples = {"token create deploy --name pipeline --expires 30d",
                           "token create deploy --role modify --scope shop/prod"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_lifetime == "never") {
            m_request.lifetimeSeconds = 0;
        } else if (m_lifetime) {
            Duration lifetime{};
            LETO_CHECK(readValue(*m_lifetime, lifetime));
            m_request.lifetimeSeconds =
                std::max<std::int64_t>(1, std::chrono::ceil<std::chrono::seconds>(lifetime).count());
        }
        if (m_reveals && m_hides)
            return fail(ErrorKind::Invalid, QObject::tr("Give either --reveal or --no-reveal"));
        if (m_reveals || m_hides)
            m_request.reveals = m_reveals;
        if (m_scope) {
            LETO_TRY(scope, parseGivenScope(*m_scope));
            m_request.scope = scope;
        }
        LETO_TRY(token, session.call(m_request));
        if (token.matchesNothing)
            noticeUnmatched(session, token.info.scope);
        return printToken(session, token);
    }

private:
    request::CreateToken m_request;
    std::optional<std::string> m_lifetime;
    std::optional<std::string> m_scope;
    bool m_reveals = false;
    bool m_hides = false;
};

class TokenListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List a user's tokens and sessions"); }
    void define(Syntax &syntax) override { syntax.argument("NAME", m_user, QObject::tr("The user")); }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(tokens, session.call(request::ListTokens{m_user}));
        return printListing(session, tokens,
                            {QObject::tr("Id"), QObject::tr("Name"), QObject::tr("Created"), QObject::tr("Expires"),
                             QObject::tr("Last used"), QObject::tr("Limits")},
                            QObject::tr("The user has no token."), [](const TokenInfo &token) {
                                return Table::Cells{std::to_string(token.id),    label(token.name),
                                                    label(token.created),        timeOrNever(token.expires),
                                                    timeOrNever(token.lastUsed), toUtf8(describeLimits(token))};
                            });
    }

private:
    std::string m_user;
};

class TokenRevokeCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Stop a token from working, at once"); }
    void define(Syntax &syntax) override { syntax.argument("ID", m_id, QObject::tr("As \"token list\" shows it")); }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::RevokeToken{m_id}));
        session.printDone(fill(QObject::tr("Revoked the token %1"), m_id));
        return Status::Done;
    }

private:
    std::int64_t m_id = 0;
};

class LoginCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Sign in, and print a session's token"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_user, QObject::tr("The user, whose password is read from standard input"));
        syntax.flag("--sso", m_sso,
                    QObject::tr("Sign in at the identity provider instead, in a browser on any device"));
        syntax.details =
            QObject::tr("If an admin has set the password, give a new one after it, on a line of its own.");
        syntax.examples = {"login mei", "login --sso"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_sso == m_user.has_value())
            return fail(ErrorKind::Invalid, QObject::tr("Give either a NAME or --sso"));
        LETO_TRY(backend, session.backend());
        if (m_sso && !backend->capabilities().signIn)
            return fail(ErrorKind::Invalid,
                        QObject::tr("Single sign-on is for a server: name it with -c or LETO_CONNECT"));
        LETO_TRY(token, m_user ? signInByPassword(session, *m_user) : signInOnAnyDevice(session));
        if (m_sso)
            session.notice(fill(QObject::tr("Signed in as %1."), token.info.user));
        return printToken(session, token);
    }

private:
    static Result<IssuedToken> signInByPassword(Session &session, const std::string &user)
    {
        LETO_TRY(password, readSecret(session, QObject::tr("Password:")));
        Result<IssuedToken> token = session.call(request::SignIn{user, password});
        if (token || token.error().kind != ErrorKind::Forbidden)
            return token;
        if (session.dialogue())
            session.notice(token.error().message);
        const Result<std::string> chosen = readNewPassword(session);
        if (!chosen && !session.dialogue())
            return withHint(token.error(), QObject::tr("Give the new password on a second line of standard input."));
        LETO_CHECK(chosen);
        return session.call(request::SignIn{user, password, *chosen});
    }

    static Result<IssuedToken> signInOnAnyDevice(Session &session)
    {
        constexpr std::chrono::seconds SlowDown(5);
        LETO_TRY(device, session.call(request::BeginDeviceSignIn{}));
        session.notice(fill(QObject::tr("Open %1\nand confirm the code %2"), device.url, device.userCode));
        LETO_CHECK(session.err.flush());
        std::chrono::seconds interval(device.intervalSeconds);
        for (const QDeadlineTimer deadline{std::chrono::seconds(device.lifetimeSeconds)};
             session.pause(interval) && !deadline.hasExpired();) {
            LETO_TRY(poll, session.call(request::PollDeviceSignIn{device.deviceCode}));
            if (poll.token)
                return std::move(*poll.token);
            interval += poll.slowDown ? SlowDown : std::chrono::seconds();
        }
        return fail(ErrorKind::Unauthenticated, QObject::tr("The code was not confirmed in time"));
    }

    std::optional<std::string> m_user;
    bool m_sso = false;
};

LETO_COMMAND(LoginCommand, "login", Topic::Administration);
LETO_COMMAND(TokenCreateCommand, "token create", Topic::Administration);
LETO_COMMAND(TokenListCommand, "token list", Topic::Administration);
LETO_COMMAND(TokenRevokeCommand, "token revoke", Topic::Administration);

} // namespace
} // namespace leto::cli
