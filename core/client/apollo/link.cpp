#include "core/client/apollo/link.h"

#include "core/wire/decode.h"

#include <QNetworkCookie>

namespace leto::portal {
namespace {

constexpr std::string_view SessionPrefix = "session:";

QByteArray headerOf(const HttpAnswer &answer, const char *name)
{
    for (const auto &[known, value] : answer.headers) {
        if (known.compare(name, Qt::CaseInsensitive) == 0)
            return value;
    }
    return {};
}

bool isRedirect(const HttpAnswer &answer)
{
    return answer.status / 100 == 3;
}

} // namespace

bool Link::hasLogin() const
{
    return token().starts_with(SessionPrefix);
}

Result<std::string> Link::signIn(const std::string &user, const std::string &password)
{
    const HttpCall call{"POST",
                        "/signin",
                        {{"Content-Type", "application/x-www-form-urlencoded; charset=UTF-8"}},
                        QByteArray::fromStdString("username=" + escaped(user) + "&password=" + escaped(password))};
    const HttpAnswer answer = exchange(call);
    if (answer.status == 0)
        return Failure(resultOf(call, answer).error());
    if (isRedirect(answer) && headerOf(answer, "Location").contains("signin"))
        return fail(ErrorKind::Unauthenticated, QObject::tr("Apollo does not accept this name and password"));
    QByteArrayList cookies;
    for (const QNetworkCookie &cookie : QNetworkCookie::parseCookies(headerOf(answer, "Set-Cookie")))
        cookies.append(cookie.toRawForm(QNetworkCookie::NameAndValueOnly));
    if (!isRedirect(answer) || cookies.isEmpty())
        return fail(ErrorKind::Unauthenticated,
                    QObject::tr("%1 offers no sign-in with a password. Use an Open API token"), location());
    return std::string(SessionPrefix) + cookies.join("; ").toBase64(QByteArray::Base64UrlEncoding).toStdString();
}

Result<> Link::signOut()
{
    if (!hasLogin())
        return {};
    const HttpCall call = prepare({"GET", "/user/logout"});
    const HttpAnswer answer = exchange(call);
    if (!isRedirect(answer))
        LETO_CHECK(resultOf(call, answer));
    return {};
}

QList<std::pair<QByteArray, QByteArray>> Link::commonHeaders() const
{
    QList<std::pair<QByteArray, QByteArray>> headers{{"Content-Type", "application/json;charset=UTF-8"},
                                                     {"Accept", "application/json"}};
    const QByteArray credential = QByteArray::fromStdString(token());
    if (credential.startsWith(SessionPrefix))
        headers.append(
            {"Cookie",
             QByteArray::fromBase64(credential.mid(SessionPrefix.size()), QByteArray::Base64UrlEncoding).simplified()});
    else if (!credential.isEmpty())
        headers.append({"Authorization", credential});
    return headers;
}

Result<Json> Link::interpret(const HttpCall &call, const HttpAnswer &answer) const
{
    if (answer.status == 401 || (isRedirect(answer) && headerOf(answer, "Location").contains("signin")))
        return fail(ErrorKind::Unauthenticated,
                    hasLogin() ? QObject::tr("The session with Apollo has ended. Sign in again")
                               : QObject::tr("Apollo needs a valid Open API token, or a login"));
    if (answer.status == TooManyRequests)
        return fail(ErrorKind::Busy, QObject::tr("This token is still over Apollo's rate limit"));
    if (answer.status == 200 && answer.body.isEmpty())
        return Json();

    Result<Json> reply = wire::parseJson(answer.text());
    if (answer.status == 200 && reply)
        return reply;
    if (const std::string message = reply ? textOf(*reply, "message") : ""; !message.empty())
        return fail(kindOfStatus(answer.status, call.writes), QObject::tr("Apollo answered %1: %2"), answer.status,
                    printable(toUtf8(toQString(message).left(300))));
    return fail(kindOfStatus(answer.status, call.writes),
                QObject::tr("%1 is not an Apollo portal, or is not working: HTTP status %2"), location(),
                answer.status);
}

} // namespace leto::portal
