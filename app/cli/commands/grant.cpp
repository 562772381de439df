#include "app/cli/command.h"
#include "app/cli/scopes.h"
#include "core/model/requests/account_requests.h"

namespace leto::cli {
namespace {

template<typename Request>
class RoleCommand : public Command {
public:
    QString summary() const override
    {
        return Grants ? QObject::tr("Give a user or group a role on a scope")
                      : QObject::tr("Revoke a role that was granted on a scope");
    }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_user, QObject::tr("A user, or @GROUP"));
        syntax.argument("ROLE", m_role,
                        QObject::tr("Up to admin, each includes those before it. audit is view and the audit log"));
        syntax.argument("SCOPE", m_scope, QObject::tr("*, APP, APP/ENV or an address; any part may be *"));
        syntax.examples = {std::string(Grants ? "grant" : "revoke") + " mei release 'shop/*'",
                           std::string(Grants ? "grant" : "revoke") + " @auditors audit '*'"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, parseGivenScope(m_scope));
        if constexpr (Grants) {
            LETO_TRY(match, session.call(Request{m_user, m_role, scope}));
            return printScopeDone(session,
                                  fill(QObject::tr("Granted %1 %2 on %3"), m_user, nameOf(m_role), scope.toString()),
                                  scope, match.matchesNothing);
        } else {
            LETO_CHECK(session.call(Request{m_user, m_role, scope}));
            session.printDone(fill(QObject::tr("Revoked %2 on %3 from %1"), m_user, nameOf(m_role), scope.toString()));
            return Status::Done;
        }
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
