#include "app/desktop/connections/connection.h"

#include <QFileInfo>
#include <QUrl>

namespace leto {

bool ConnectionSpec::isServer() const
{
    return location.contains(u"://") && !isDatabase();
}

bool ConnectionSpec::isApollo() const
{
    return location.startsWith(u"apollo+", Qt::CaseInsensitive);
}

bool ConnectionSpec::isDatabase() const
{
    return location.startsWith(u"postgresql://") || location.startsWith(u"postgres://");
}

bool ConnectionSpec::isPlainHttp() const
{
    return location.startsWith(isApollo() ? u"apollo+http://" : u"http://", Qt::CaseInsensitive);
}

QString ConnectionSpec::title() const
{
    if (!name.isEmpty())
        return name;
    if (isDatabase())
        return location.section("://", 1).section(u'?', 0, 0).section(u'@', -1);
    if (isServer())
        return isApollo() ? fill(QObject::tr("Apollo at %1"), QUrl(location).authority()) : QUrl(location).authority();
    return location == defaultStorePath() ? QObject::tr("Local store") : QFileInfo(location).fileName();
}

ConnectOptions ConnectionSpec::options(const std::string &token, const QString &cacheFolder) const
{
    if (isDatabase())
        return {token.empty() ? location : toQString(token)};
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
