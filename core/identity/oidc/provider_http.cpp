#include "core/identity/oidc/provider_http.h"

#include "core/model/limits.h"

#include <QEventLoop>
#include <QHostAddress>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTimer>

namespace leto {
namespace {

constexpr qint64 LargestProviderReply = limits::MiB;

bool isOnThisMachine(const QUrl &url)
{
    return url.host() == u"localhost" || QHostAddress(url.host()).isLoopback();
}

} // namespace

QByteArray encodeForm(const FormFields &fields)
{
    QByteArrayList pairs;
    for (const auto &[name, value] : fields)
        pairs << QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value);
    return pairs.join('&');
}

Result<QUrl> ProviderHttp::checkUrl(const QString &text)
{
    const QUrl url(text, QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty()
        || (url.scheme() != u"https" && (url.scheme() != u"http" || !isOnThisMachine(url))))
        return fail(ErrorKind::Invalid, QObject::tr("The identity provider's URL %1 is not an https URL"),
                    inQuotes(toUtf8(text)));
    return url;
}

Result<ProviderHttp::Reply> ProviderHttp::send(const QUrl &url, const QByteArray &authorization,
                                               const FormFields &form) const
{
    QNetworkRequest request(url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setRawHeader("Accept", "application/json");
    request.setRawHeader("Accept-Encoding", "identity");
    request.setRawHeader("User-Agent", "Leto");
    if (!authorization.isEmpty())
        request.setRawHeader("Authorization", authorization);
    if (!form.empty())
        request.setRawHeader("Content-Type", "application/x-www-form-urlencoded");
    if (!authorities.isEmpty()) {
        QSslConfiguration tls = request.sslConfiguration();
        tls.setCaCertificates(authorities);
        request.setSslConfiguration(tls);
    }

    // The calling thread is one of a pool, and has no other event loop.
    QEventLoop loop;
    QNetworkAccessManager network;
    if (isOnThisMachine(url))
        network.setProxy(QNetworkProxy::NoProxy);
    QNetworkReply *reply = form.empty() ? network.get(request) : network.post(request, encodeForm(form));
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::readyRead, &loop, [&] {
        if (reply->bytesAvailable() > LargestProviderReply)
            loop.quit();
    });
    QTimer::singleShot(timeout, &loop, &QEventLoop::quit);
    const std::stop_callback onStop(stop, [&loop] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
    loop.exec();

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (reply->bytesAvailable() > LargestProviderReply)
        return fail(ErrorKind::Unavailable, QObject::tr("The identity provider's reply is larger than %1 bytes"),
                    LargestProviderReply);
    if (!reply->isFinished())
        return fail(ErrorKind::Unavailable, QObject::tr("The identity provider did not answer within %1 s"),
                    timeout.count());
    // Qt numbers the faults of the network below 200, and those of an HTTP status above.
    if (reply->error() != QNetworkReply::NoError && reply->error() < QNetworkReply::ContentAccessDenied)
        return fail(ErrorKind::Unavailable, QObject::tr("The identity provider cannot be reached: %1"),
                    reply->errorString());
    Reply answer{status, QJsonDocument::fromJson(reply->readAll()).object()};
    if (status >= 500 || (status == 429 && answer.error() != u"slow_down"))
        return fail(ErrorKind::Unavailable, QObject::tr("The identity provider failed with HTTP status %1"), status);
    return answer;
}

} // namespace leto
