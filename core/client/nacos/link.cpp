#include "core/client/nacos/link.h"

#include "core/wire/decode.h"

namespace leto::nacos {

using foreign::Json;
using foreign::memberOf;
using foreign::textOf;

QList<std::pair<QByteArray, QByteArray>> Link::commonHeaders() const
{
    QList<std::pair<QByteArray, QByteArray>> headers{
        {"Content-Type", "application/x-www-form-urlencoded; charset=UTF-8"}};
    if (const std::string credential = token(); !credential.empty())
        headers.append({"Authorization", "Bearer " + QByteArray::fromStdString(credential)});
    return headers;
}

Result<Json> Link::interpret(const HttpCall &call, const HttpAnswer &answer) const
{
    if (answer.status == 200 && answer.body.isEmpty())
        return Json();
    Result<Json> reply = wire::parseJson(answer.text());
    const Json *code = reply && reply->is_object() ? reply->get_object().if_contains("code") : nullptr;
    if (answer.status == 200 && reply && !code)
        return reply;
    if (answer.status == 200 && code && (*code == 0 || *code == 200))
        return Json(memberOf(*reply, "data"), reply->storage());

    // An error is a wrapper, Spring's own error object, or a line of text.
    const std::string detail =
        !reply ? std::string(answer.text()) : textOf(*reply, textOf(*reply, "data").empty() ? "message" : "data");
    const QString message = printable(toUtf8(toQString(detail).simplified().left(300)));
    if (message.contains(u"Cas publish fail"))
        return fail(ErrorKind::Conflict, QObject::tr("Someone else has just changed it"));
    // Both a bad token and a missing right are 403.
    if ((answer.status == 401 || answer.status == 403) && !message.contains(u"authorization failed"))
        return fail(ErrorKind::Unauthenticated,
                    token().empty() ? QObject::tr("Nacos needs you to sign in")
                                    : fill(QObject::tr("Nacos does not accept the token. Sign in again: %1"), message));
    if (message.isEmpty() || message.startsWith(u'<') || message == u"No message available")
        return fail(answer.status == 200 ? ErrorKind::Unavailable : kindOfStatus(answer.status, call.writes),
                    QObject::tr("%1 is not Nacos's API, or is not working: HTTP status %2"), location(), answer.status);
    return fail(kindOfStatus(answer.status, call.writes), QObject::tr("Nacos answered %1: %2"), answer.status, message);
}

Result<std::string> Link::signIn(const std::string &path, const std::string &user, const std::string &password)
{
    HttpCall call =
        prepare({"POST", path, "username=" + foreign::escaped(user) + "&password=" + foreign::escaped(password)});
    // Given a token, Nacos ignores the name and the password, and answers with that token.
    call.headers.removeIf([](const auto &header) { return header.first == "Authorization"; });
    const HttpAnswer answer = exchange(call);
    // From 2.4 on, a name or password that is wrong can be a 500.
    if (answer.status == 401 || answer.status == 403 || answer.status == 500)
        return fail(ErrorKind::Unauthenticated, QObject::tr("Nacos does not accept this name and password"));
    LETO_TRY(reply, resultOf(call, answer));
    const std::string token = textOf(reply, "accessToken");
    if (token.empty())
        return fail(ErrorKind::Unauthenticated, QObject::tr("%1 offers no sign-in with a password"), location());
    return token;
}

std::string Link::user() const
{
    const QByteArray claims =
        QByteArray::fromBase64(QByteArray::fromStdString(token()).split('.').value(1), QByteArray::Base64UrlEncoding);
    return textOf(wire::parseJson(claims.toStdString()).value_or(Json()), "sub");
}

} // namespace leto::nacos
