#include "app/cli/listing.h"
#include "app/cli/secret_input.h"

namespace leto::cli {
namespace {

class UserCommand : public Command {
public:
    void define(Syntax &syntax) override { syntax.argument("NAME", m_name, QObject::tr("The user")); }

protected:
    std::string m_name;
};

class UserAddCommand : public UserCommand {
public:
    QString summary() const override { return QObject::tr("Add a user, with no rights and no credential yet"); }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::AddUser{m_name}));
        session.printDone(fill(QObject::tr("Added the user %1"), m_name));
        return Status::Done;
    }
};

template<bool Disables>
class UserSwitchCommand : public UserCommand {
public:
    QString summary() const override
    {
        return Disables ? QObject::tr("Stop a user's password and tokens from working")
                        : QObject::tr("Enable a disabled user");
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::DisableUser{m_name, Disables}));
        session.printDone(fill(Disables ? QObject::tr("Disabled %1") : QObject::tr("Enabled %1"), m_name));
        return Status::Done;
    }
};
using UserDisableCommand = UserSwitchCommand<true>;
using UserEnableCommand = UserSwitchCommand<false>;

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
        LETO_TRY(password, readSecret(session, QObject::tr("New password:")));
        if (session.dialogue() && readSecret(session, QObject::tr("Confirm password:")).value_or("") != password)
            return fail(ErrorKind::Invalid, QObject::tr("The two passwords differ"));
        request.password = password;
        LETO_CHECK(session.call(request));
        session.printDone(fill(QObject::tr("Set the password of %1"), m_name));
        return Status::Done;
    }
};

class UserListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List users and their roles"); }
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
        QStringList roles;
        for (const Grant &grant : user.grants)
            roles.append(fill(grant.dormant ? QObject::tr("%1 on %2 (a deleted app)") : QObject::tr("%1 on %2"),
                              nameOf(grant.role), grant.scope.toString()));
        return {label(user.name), toUtf8(user.disabled ? QObject::tr("disabled") : QObject::tr("enabled")),
                toUtf8(roles.join(u", "))};
    }
};

LETO_COMMAND(UserAddCommand, "user add", Topic::Administration);
LETO_COMMAND(UserDisableCommand, "user disable", Topic::Administration);
LETO_COMMAND(UserEnableCommand, "user enable", Topic::Administration);
LETO_COMMAND(UserListCommand, "user list", Topic::Administration);
LETO_COMMAND(UserPasswordCommand, "user password", Topic::Administration);

} // namespace
} // namespace leto::cli
