#include "app/cli/listing.h"
#include "app/cli/secret_input.h"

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

class TokenCreateCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Make a token for a user, and print it"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_request.user, QObject::tr("The user"));
        syntax.option("--name", "TEXT", m_request.name, QObject::tr("What the token is for"));
        syntax.option("--expires", "DURATION", m_lifetime,
                      QObject::tr("How long it lasts, such as 12h or 30d, or \"never\"; 90d unless given"));
        syntax.examples = {"token create deploy --name pipeline --expires 30d"};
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
        LETO_TRY(token, session.call(m_request));
        return printToken(session, token);
    }

private:
    request::CreateToken m_request;
    std::optional<std::string> m_lifetime;
};

class TokenListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List a user's tokens and sessions"); }
    void define(Syntax &syntax) override { syntax.argument("NAME", m_user, QObject::tr("The user")); }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(tokens, session.call(request::ListTokens{m_user}));
        return printListing(
            session, tokens, {QObject::tr("Id"), QObject::tr("Name"), QObject::tr("Created"), QObject::tr("Expires")},
            QObject::tr("The user has no token."), [](const TokenInfo &token) {
                return Table::Cells{std::to_string(token.id), label(token.name), label(token.created),
                                    token.expires ? label(*token.expires) : toUtf8(QObject::tr("never"))};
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
    QString summary() const override
    {
        return QObject::tr("Exchange a password, read from standard input, for a session's token");
    }
    void define(Syntax &syntax) override { syntax.argument("NAME", m_user, QObject::tr("The user")); }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.backend());
        LETO_TRY(password, readSecret(session, QObject::tr("Password:")));
        LETO_TRY(token, session.call(request::SignIn{m_user, password}));
        return printToken(session, token);
    }

private:
    std::string m_user;
};

LETO_COMMAND(LoginCommand, "login", Topic::Administration);
LETO_COMMAND(TokenCreateCommand, "token create", Topic::Administration);
LETO_COMMAND(TokenListCommand, "token list", Topic::Administration);
LETO_COMMAND(TokenRevokeCommand, "token revoke", Topic::Administration);

} // namespace
} // namespace leto::cli
