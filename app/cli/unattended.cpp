#include "app/cli/unattended.h"

namespace leto::cli {

Result<bool> isServed(Session &session)
{
    LETO_TRY(backend, session.backend());
    return backend->capabilities().signIn;
}

void noticeIfUnattended(Session &session)
{
    if (!isServed(session).value_or(true))
        session.notice(QObject::tr("Schedules and webhooks run while letod or the Leto window has this store open. "
                                   "Otherwise they wait for \"letoctl run-due\"."));
}

} // namespace leto::cli
