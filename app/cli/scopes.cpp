#include "app/cli/scopes.h"

namespace leto::cli {

Result<Scope> parseGivenScope(const std::string &text)
{
    if (text.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The scope is empty; write * for everything"));
    return Scope::parse(text);
}

Status printScopeDone(Session &session, const QString &message, const Scope &scope, bool matchesNothing)
{
    JsonWriter json = session.beginJson();
    if (session.options.json)
        session.print(json.beginObject().member("status", "done").member("matchesNothing", matchesNothing).endObject());
    else
        session.out.line(message);
    if (matchesNothing)
        noticeUnmatched(session, scope);
    return Status::Done;
}

void noticeUnmatched(Session &session, const Scope &scope)
{
    std::ignore = session.out.flush();
    session.notice(fill(QObject::tr("%1 matches no namespace yet. Check its spelling."), scope.toString()));
}

std::string describeGrants(std::span<const Grant> grants)
{
    QStringList roles;
    for (const Grant &grant : grants)
        roles.append(fill(grant.dormant ? QObject::tr("%1 on %2 (a deleted app)") : QObject::tr("%1 on %2"),
                          nameOf(grant.role), grant.scope.toString()));
    return toUtf8(roles.join(u", "));
}

} // namespace leto::cli
