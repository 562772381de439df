#include "app/desktop/connections/connection.h"

#include <QFileInfo>
#include <QUrl>

namespace leto {

bool ConnectionSpec::isServer() const
{
    return location.contains(u"://");
}

QString ConnectionSpec::title() const
{
    if (!name.isEmpty())
        return name;
    if (isServer())
        return QUrl(location).authority();
    return location == defaultStorePath() ? QObject::tr("Local store") : QFileInfo(location).fileName();
}

ConnectOptions ConnectionSpec::options(const std::string &token, const QString &cacheFolder) const
{
    return {location, token, allowPlainHttp, caFile, cacheFolder};
}

Result<ConnectionSpec> checked(ConnectionSpec connection)
{
    Lifecycle lifecycle;
    LETO_TRY(backend, connectBackend(lifecycle, connection.options({})));
    connection.location = backend->location();
    return connection;
}

} // namespace leto
