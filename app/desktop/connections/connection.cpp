#include "app/desktop/connections/connection.h"

#include "core/client/server_settings.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace leto {

bool ConnectionSpec::isServer() const
{
    return isGit() || (location.contains(u"://") && !isDatabase());
}

bool ConnectionSpec::isLetod() const
{
    return isServer() && !isApollo() && !isNacos() && !isGit();
}

bool ConnectionSpec::isNacos() const
{
    return location.startsWith(u"nacos+", Qt::CaseInsensitive);
}

bool ConnectionSpec::isGit() const
{
    return location.startsWith(u"git+", Qt::CaseInsensitive);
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
    return location.contains(u"://") && location.section("://", 0, 0).section(u'+', -1).toLower() == u"http";
}

QString ConnectionSpec::setting(const char *key) const
{
    return QUrlQuery(location.section(u'?', 1)).queryItemValue(key, QUrl::FullyDecoded);
}

ConnectionSpec ConnectionSpec::withSetting(const char *key, const QString &value) const
{
    QUrlQuery query(location.section(u'?', 1));
    query.removeAllQueryItems(key);
    if (!value.isEmpty())
        query.addQueryItem(key, QString(value).replace(u'%', "%25"));
    ConnectionSpec changed = *this;
    changed.location = withQuery(location.section(u'?', 0, 0), query);
    return changed;
}

QString ConnectionSpec::title() const
{
    if (!name.isEmpty())
        return name;
    if (isDatabase())
        return location.section("://", 1).section(u'?', 0, 0).section(u'@', -1);
    if (isGit()) {
        static const QRegularExpression around(QStringLiteral(R"(\A.*[/:]|\.git\z)"));
        const QString repository = QUrl::fromPercentEncoding(location.section(u'?', 0, 0).toUtf8()).remove(around);
        return setting("branch").isEmpty() ? repository : repository + u'@' + setting("branch");
    }
    if (isNacos())
        return fill(QObject::tr("Nacos at %1"), QUrl(location).authority());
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
