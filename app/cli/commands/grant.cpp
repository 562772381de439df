#include "app/cli/command.h"

namespace leto::cli {
namespace {

template<typename Request>
class RoleCommand : public Command {
public:
    QString summary() const override
    {
        return Grants ? QObject::tr("Give a user a role on a scope")
                      : QObject::tr("Revoke a role that was granted on a scope");
    }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_user, QObject::tr("The user"));
        syntax.argument("ROLE", m_role, QObject::tr("Each role includes those before it"));
        syntax.argument("SCOPE", m_scope, QObject::tr("*, APP, APP/ENV or an address; any part may be *"));
        syntax.examples = {std::string(Grants ? "grant" : "revoke") + " mei release 'shop/*'"};
    }

    Result<Status> run(Session &session) override
    {
        // An unset shell variable must not turn into "everything".
        if (m_scope.empty())
            return fail(ErrorKind::Invalid, QObject::tr("The scope is empty; write * for everything"));
        LETO_TRY(scope, Scope::parse(m_scope));
        LETO_CHECK(session.call(Request{m_user, m_role, scope}));
        session.printDone(fill(Grants ? QObject::tr("Granted %1 %2 on %3") : QObject::tr("Revoked %2 on %3 from %1"),
                               m_user, nameOf(m_role), scope.toString()));
        return Status::Done;
    }

private:
    static constexpr bool Grants = std::same_as<Request, request::GrantRole>;

    std::string m_user;
    Role m_role = Role::View;
    std::string m_scope;
};
using GrantCommand = RoleCommand<request::GrantRole>;
using RevokeCommand = RoleCommand<request::RevokeRole>;

LETO_COMMAND(GrantCommand, "grant", Topic::Administration);
LETO_COMMAND(RevokeCommand, "revoke", Topic::Administration);

} // namespace
} // namespace leto::cli
