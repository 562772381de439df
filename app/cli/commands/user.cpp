#include "app/cli/listing.h"
#include "app/cli/scopes.h"
#include "app/cli/secret_input.h"
#include "core/wire/account_routes.h"

namespace leto::cli {
namespace {

class UserCommand : public Command {
public:
    void define(Syntax &syntax) override { syntax.argument("NAME", m_name, QObject::tr("The user")); }

protected:
    std::string m_name;
};

class UserAddCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Add users, with no rights and no credential yet"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_names, QObject::tr("A name or an email address"));
        syntax.flag("--service", m_service, QObject::tr("For a program: it has no password, and cannot approve"));
        syntax.details = QObject::tr("People who sign in through an identity provider need not be added.");
        syntax.examples = {"user add mei@example.com ravi@example.com", "user add deploy --service"};
    }

    Result<Status> run(Session &session) override
    {
        for (const std::string &name : m_names)
            LETO_CHECK(validateUserName(name));
        for (std::size_t added = 0; added < m_names.size(); ++added) {
            const Result<> result = session.call(request::AddUser{m_names[added], m_service});
            if (!result && added > 0)
                return withHint(result.error(),
                                fill(QObject::tr("Added before that: %1"), label(std::span(m_names).first(added))));
            LETO_CHECK(result);
        }
        session.printDone(m_names.size() == 1 ? fill(QObject::tr("Added the user %1"), m_names.front())
                                              : fill(QObject::tr("Added %1 users"), m_names.size()));
        return Status::Done;
    }

private:
    std::vector<std::string> m_names;
    bool m_service = false;
};

class UserServiceCommand : public UserCommand {
public:
    QString summary() const override { return QObject::tr("Turn a user into a service account, for good"); }

    void define(Syntax &syntax) override
    {
        UserCommand::define(syntax);
        syntax.details = QObject::tr(
            "It can no longer approve or sign in. Its tokens keep working, and still reveal secrets: replace them.");
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::MakeServiceAccount{m_name}));
        session.printDone(fill(QObject::tr("%1 is a service account"), m_name));
        return Status::Done;
    }
};

class UserDisableCommand : public UserCommand {
public:
    QString summary() const override
    {
        return QObject::tr("Lock a user out, revoke their tokens, and list what they leave behind");
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(left, session.call(request::DisableUser{m_name}));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            wire::encode(json.beginObject().member("status", "done").key("leftBehind"), left);
            session.print(json.endObject());
            return Status::Done;
        }
        session.out.line(fill(QObject::tr("Disabled %1"), m_name));
        for (const QString &line : describeLeftBehind(left))
            session.out.line(line);
        return Status::Done;
    }
};

class UserEnableCommand : public UserCommand {
public:
    QString summary() const override
    {
        return QObject::tr("Enable a disabled user, whose earlier tokens stay revoked");
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::DisableUser{m_name, false}));
        session.printDone(fill(QObject::tr("Enabled %1"), m_name));
        return Status::Done;
    }
};

class UserPasswordCommand : public UserCommand {
public:
    QString summary() const override { return QObject::tr("Set a user's password, read from standard input"); }

    void define(Syntax &syntax) override
    {
        UserCommand::define(syntax);
        syntax.details = QObject::tr(
            "Unless you are an admin of everything, give your current password first, on a line of its own.");
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.settings());
        request::SetPassword request{m_name};
        if (!catalog.allows(Role::Admin, {}) && sameName(catalog.user, m_name)) {
            LETO_TRY(current, readSecret(session, QObject::tr("Current password:")));
            request.currentPassword = current;
        }
        LETO_TRY(password, readNewPassword(session));
        request.password = password;
        LETO_CHECK(session.call(request));
        session.printDone(fill(catalog.grants && sameName(catalog.user, m_name)
                                   ? QObject::tr("Set the password of %1")
                                   : QObject::tr("Set the password of %1, who must change it when signing in"),
                               m_name));
        return Status::Done;
    }
};

class UserListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List users, with their roles and groups"); }
    void define(Syntax &) override {}

    Result<Status> run(Session &session) override
    {
        LETO_TRY(users, session.call(request::ListUsers{}));
        return printListing(session, users, {QObject::tr("User"), QObject::tr("State"), QObject::tr("Roles")},
                            QObject::tr("There is no user yet."), cellsOf);
    }

private:
    static Table::Cells cellsOf(const User &user)
    {
        std::string state = toUtf8(user.disabled ? QObject::tr("disabled") : QObject::tr("enabled"));
        if (user.service || user.fromProvider)
            state += toUtf8(user.service ? QObject::tr(" (service)") : QObject::tr(" (provider)"));
        std::string roles = describeGrants(user.grants);
        for (const std::string &group : user.groups)
            roles += (roles.empty() ? "@" : ", @") + label(group);
        return {label(user.name), state, roles};
    }
};

LETO_COMMAND(UserAddCommand, "user add", Topic::Administration);
LETO_COMMAND(UserDisableCommand, "user disable", Topic::Administration);
LETO_COMMAND(UserEnableCommand, "user enable", Topic::Administration);
LETO_COMMAND(UserListCommand, "user list", Topic::Administration);
LETO_COMMAND(UserPasswordCommand, "user password", Topic::Administration);
LETO_COMMAND(UserServiceCommand, "user service", Topic::Administration);

} // namespace
} // namespace leto::cli
