#include "core/client/connect.h"

#include "core/client/apollo/apollo_backend.h"
#include "core/client/embedded/embedded_backend.h"
#include "core/client/exported/store_export.h"
#include "core/client/git/git_backend.h"
#include "core/client/nacos/nacos_backend.h"
#include "core/client/server_settings.h"
#include "core/formats/files.h"

namespace leto {

Result<> refusePlainHttp(const QUrl &url, const ConnectOptions &options)
{
    if (url.scheme() == u"http" && !isLoopback(url) && !options.allowPlainHttp)
        return fail(ErrorKind::Invalid,
                    QObject::tr("Your password or token would be sent to %1 unencrypted. Use https://, or allow plain "
                                "HTTP for this connection"),
                    url.host());
    return {};
}

bool isServerTarget(const QString &target)
{
    return target.startsWith(u"http://", Qt::CaseInsensitive) || target.startsWith(u"https://", Qt::CaseInsensitive);
}

QString caFileOf(const ConnectOptions &options)
{
    return options.caFile.isEmpty() ? qEnvironmentVariable("LETO_CA_FILE") : options.caFile;
}

QString withQuery(const QString &location, const QUrlQuery &query)
{
    return query.isEmpty() ? location : location + u'?' + query.toString();
}

Result<RemoteBackend::Settings> serverSettings(const QString &target, const ConnectOptions &options)
{
    const QUrl url = QUrl(target, QUrl::StrictMode).adjusted(QUrl::StripTrailingSlash);
    if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty() || url.hasQuery() || url.hasFragment())
        return fail(ErrorKind::Invalid,
                    QObject::tr("Write the server as https://HOST:PORT, with no user, password or query"));
    LETO_CHECK(refusePlainHttp(url, options));
    RemoteBackend::Settings settings{url.path() == u"/" ? url.adjusted(QUrl::RemovePath) : url,
                                     options.token.value_or(qgetenv("LETO_TOKEN").toStdString()),
                                     {},
                                     options.cacheFolder};
    const QString caFile = caFileOf(options);
    if (!caFile.isEmpty() && url.scheme() == u"https") {
        LETO_TRY(pem, readFile(caFile));
        settings.authorities = QSslCertificate::fromData(QByteArray::fromStdString(pem));
        if (settings.authorities.isEmpty())
            return fail(ErrorKind::Invalid, QObject::tr("%1 holds no PEM certificate"), caFile);
    }
    return settings;
}

QString defaultStorePath()
{
    return locateStore({})->path;
}

Result<QString> resolveTarget(const ConnectOptions &options)
{
    const QString target = options.target.isEmpty() ? qEnvironmentVariable("LETO_CONNECT") : options.target;
    // A job that has lost its LETO_CONNECT must not succeed on a store of its own.
    if (target.isEmpty() && !options.token && !qEnvironmentVariableIsEmpty("LETO_TOKEN"))
        return fail(ErrorKind::Invalid,
                    QObject::tr("LETO_TOKEN is set, but no server is named. Set LETO_CONNECT, or give -c. To use your "
                                "own store, unset LETO_TOKEN"));
    return target;
}

Result<std::unique_ptr<Backend>> connectBackend(Lifecycle &lifecycle, const ConnectOptions &options)
{
    LETO_TRY(target, resolveTarget(options));
    if (isServerTarget(target)) {
        LETO_TRY(settings, serverSettings(target, options));
        return std::make_unique<RemoteBackend>(lifecycle, settings);
    }
    if (portal::isPortalTarget(target)) {
        LETO_TRY(settings, portal::settingsFor(target, options));
        return portal::makeBackend(lifecycle, settings);
    }
    if (git::isGitTarget(target)) {
        LETO_TRY(settings, git::settingsFor(target, options));
        return git::makeBackend(lifecycle, settings);
    }
    if (nacos::isNacosTarget(target)) {
        LETO_TRY(settings, nacos::settingsFor(target, options));
        return nacos::makeBackend(lifecycle, settings);
    }
    if (isExportFile(target))
        return makeExportBackend(lifecycle, target);
    LETO_TRY(store, locateStore(target));
    if (const QString size = qEnvironmentVariable("LETO_CACHE_SIZE"); !size.isEmpty()) {
        const Result<CacheBudget> budget = CacheBudget::parse(size);
        if (!budget)
            return failAt(QStringLiteral("LETO_CACHE_SIZE"), budget.error());
        store.cacheBudget = *budget;
    }
    return std::make_unique<EmbeddedBackend>(lifecycle, store);
}

} // namespace leto
