#include "core/client/browser/redirect_listener.h"

#include <QNetworkProxy>
#include <QTcpSocket>
#include <QTimer>
#include <QUrlQuery>

namespace leto {
namespace {

/// Room for a long code, and for the cookies that other programs have set on 127.0.0.1.
constexpr qint64 LongestRedirect = qint64{64} * 1024;
constexpr qsizetype MostBrowserSockets = 32;
constexpr std::chrono::seconds BrowserSocketLifetime(10);

/// The page quotes nothing of the request.
void answerBrowser(QTcpSocket &socket, const QByteArray &status, const QString &text)
{
    const QByteArray page = "<!doctype html><meta charset=utf-8><title>Leto</title>"
                            "<body style=\"font:18px system-ui,sans-serif;text-align:center;margin:20vh 1em\">"
                            "<h1>Leto</h1><p>"
        + text.toHtmlEscaped().toUtf8() + "</p>";
    socket.write("HTTP/1.1 " + status
                 + "\r\nContent-Type: text/html; charset=utf-8\r\nCache-Control: no-store\r\n"
                   "Content-Security-Policy: default-src 'none'; style-src 'unsafe-inline'\r\n"
                   "Referrer-Policy: no-referrer\r\nConnection: close\r\nContent-Length: "
                 + QByteArray::number(page.size()) + "\r\n\r\n" + page);
    socket.flush();
    socket.disconnectFromHost();
}

/// Empty unless it is a GET of the root.
QUrlQuery queryOfRedirect(const QByteArray &head)
{
    const QByteArray start = "GET /?";
    const qsizetype end = head.indexOf(" HTTP/1.");
    if (!head.startsWith(start) || end < start.size())
        return {};
    return QUrlQuery(QString::fromUtf8(head.first(end).sliced(start.size()).replace('+', "%20")));
}

Result<std::string> codeOfRedirect(const QUrlQuery &query)
{
    constexpr qsizetype LongestReason = 300;
    const auto value = [&query](const char *name) { return query.queryItemValue(name, QUrl::FullyDecoded); };
    if (value("error").isEmpty() && !value("code").isEmpty())
        return toUtf8(value("code"));
    if (value("error").isEmpty())
        return fail(ErrorKind::Unauthenticated,
                    QObject::tr("The identity provider sent the browser back with no code."));
    const QString reason = value(value("error_description").isEmpty() ? "error" : "error_description");
    return fail(ErrorKind::Unauthenticated, QObject::tr("The identity provider did not sign you in: %1"),
                reason.left(LongestReason).toStdString());
}

} // namespace

RedirectListener::RedirectListener(QObject *parent) : QObject(parent)
{
    m_server.setProxy(QNetworkProxy::NoProxy);
    connect(&m_server, &QTcpServer::newConnection, this, &RedirectListener::admit);
}

Result<int> RedirectListener::listen()
{
    if (!m_server.listen(QHostAddress::LocalHost))
        return fail(ErrorKind::Unavailable, tr("Leto cannot wait for the browser on 127.0.0.1: %1"),
                    m_server.errorString());
    return m_server.serverPort();
}

void RedirectListener::close()
{
    m_state.clear();
    m_server.close();
}

void RedirectListener::admit()
{
    while (QTcpSocket *socket = m_server.nextPendingConnection()) {
        // The oldest gives way, so that idle connections cannot keep the browser out.
        if (const auto open = m_server.findChildren<QTcpSocket *>(); open.size() > MostBrowserSockets)
            delete open.front();
        socket->setReadBufferSize(LongestRedirect);
        connect(socket, &QTcpSocket::readyRead, this, [this, socket] { read(*socket); });
        connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        QTimer::singleShot(BrowserSocketLifetime, socket, &QObject::deleteLater);
    }
}

void RedirectListener::read(QTcpSocket &socket)
{
    const QByteArray head = socket.peek(LongestRedirect);
    if (!head.contains("\r\n\r\n")) {
        if (head.size() == LongestRedirect)
            socket.abort();
        return;
    }
    disconnect(&socket, &QTcpSocket::readyRead, this, nullptr);
    const QUrlQuery query = queryOfRedirect(head);
    if (m_state.isEmpty() || query.queryItemValue("state", QUrl::FullyDecoded) != m_state)
        return answerBrowser(socket, "404 Not Found", tr("This is not the sign-in that Leto is waiting for."));
    const Result<std::string> code = codeOfRedirect(query);
    answerBrowser(socket, "200 OK",
                  code ? tr("You can close this page and go back to Leto.")
                       : tr("You are not signed in. Go back to Leto to see why."));
    close();
    emit returned(code);
}

} // namespace leto
