#include "core/client/browser/browser_flow.h"

#include "core/model/requests/sign_on_requests.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

namespace leto {
namespace {

QByteArray inPkceAlphabet(const QByteArray &bytes)
{
    return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

QByteArray newPkceVerifier()
{
    constexpr qsizetype Bytes = 32;
    QByteArray random;
    while (random.size() < Bytes)
        random += static_cast<char>(QRandomGenerator::system()->generate());
    return inPkceAlphabet(random);
}

} // namespace

BrowserFlow::BrowserFlow(Backend &server, QObject *parent)
    : QObject(parent), m_server(server), m_verifier(newPkceVerifier())
{
    m_patience.setSingleShot(true);
    connect(&m_listener, &RedirectListener::returned, this, &BrowserFlow::redeem);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        giveUp({ErrorKind::Unavailable, tr("The sign-in was not finished in the browser in time. Try again.")});
    });
}

void BrowserFlow::start(std::chrono::milliseconds patience)
{
    const Result<int> port = m_listener.listen();
    if (!port)
        return giveUp(port.error());
    const QByteArray challenge = inPkceAlphabet(QCryptographicHash::hash(m_verifier, QCryptographicHash::Sha256));
    whenDone(m_server.call(request::BeginBrowserSignIn{challenge.toStdString(), *port}), this,
             [this, patience](const Result<BrowserSignIn> &begun) {
                 if (!begun)
                     return giveUp(begun.error());
                 // The system would hand any other scheme to some program.
                 const QUrl link(toQString(begun->url));
                 if (link.host().isEmpty() || (link.scheme() != u"https" && link.scheme() != u"http"))
                     return giveUp({ErrorKind::Invalid, tr("The server's sign-in page is not a web address.")});
                 m_listener.expect(begun->state);
                 m_patience.start(patience);
                 emit linkReady(link);
             });
}

void BrowserFlow::redeem(const Result<std::string> &code)
{
    if (!code)
        return giveUp(code.error());
    m_patience.stop();
    whenDone(m_server.call(request::FinishBrowserSignIn{*code, m_verifier.toStdString()}), this,
             [this](const Result<IssuedToken> &session) { emit finished(session); });
}

void BrowserFlow::giveUp(const Error &error)
{
    m_patience.stop();
    m_listener.close();
    emit finished(Failure(error));
}

} // namespace leto
