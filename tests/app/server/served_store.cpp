#include "tests/app/server/served_store.h"

#include <QDateTime>
#include <QMessageAuthenticationCode>

namespace leto::test {
namespace {

/// Of applications. A remote backend's feed is a held request too.
qint64 heldPolls(const ServedStore &served)
{
    return served.metric("leto_held_polls");
}

} // namespace

void ServedStore::restart(const QStringList &arguments)
{
    m_clients.reset();
    server.reset();
    server = std::make_unique<ServerProcess>(letoctl.store(), arguments);
    m_clients = std::make_unique<Clients>();
    m_admin = &m_clients->connect(server->url());
}

Run ServedStore::run(const QString &commandLine, std::string_view input) const
{
    qputenv("LETO_TOKEN", AdminToken);
    return letoctl.run("-c " + server->url() + ' ' + commandLine, input);
}

QByteArray ServedStore::ok(const QString &commandLine) const
{
    const Run result = run(commandLine);
    if (result.status != 0)
        qFatal("%s: %s", qUtf8Printable(commandLine), result.describe().constData());
    return result.out.trimmed().toUtf8();
}

QByteArray ServedStore::request(const QByteArray &target, const QByteArray &headers)
{
    return "GET " + target + " HTTP/1.1\r\n" + headers + "Host: localhost:8\r\n\r\n";
}

QByteArray ServedStore::signedBy(const QByteArray &secret, const QByteArray &target, int secondsOff)
{
    const QByteArray time = QByteArray::number(QDateTime::currentMSecsSinceEpoch() + qint64{1000} * secondsOff);
    return "Timestamp: " + time + "\r\nAuthorization: Apollo any:"
        + QMessageAuthenticationCode::hash(time + '\n' + target, secret, QCryptographicHash::Sha1).toBase64() + "\r\n";
}

RawClient::Reply ServedStore::get(const QByteArray &target, const QByteArray &headers) const
{
    return RawClient(server->port()).exchange(request(target, headers));
}

QByteArray ServedStore::items(const QByteArray &path) const
{
    const RawClient::Reply reply = get("/configfiles/json/" + path);
    return reply.status == 200 ? reply.body : QByteArray::number(reply.status);
}

QByteArray ServedStore::releaseKey(const QByteArray &path) const
{
    return QJsonDocument::fromJson(get("/configs/" + path).body)["releaseKey"].toString().toUtf8().toPercentEncoding();
}

QByteArray ServedStore::pollTarget(const QByteArray &reader, const Known &known)
{
    QJsonArray list;
    for (const auto &[name, id] : known)
        list.append(QJsonObject{{"namespaceName", QString(name)}, {"notificationId", qint64{id}}});
    return "/notifications/v2?" + reader
        + "&notifications=" + QJsonDocument(list).toJson(QJsonDocument::Compact).toPercentEncoding();
}

ServedStore::Known ServedStore::notificationsIn(const RawClient::Reply &reply)
{
    Known known;
    const QJsonArray list = QJsonDocument::fromJson(reply.body).array();
    for (const QJsonValue entry : list)
        known.emplace_back(entry["namespaceName"].toString().toUtf8(), entry["notificationId"].toInteger());
    return known;
}

ServedStore::Known ServedStore::firstPoll(const QByteArray &reader, const QByteArray &name) const
{
    return notificationsIn(get(pollTarget(reader, {{name, -1}})));
}

std::unique_ptr<RawClient> ServedStore::hold(const QByteArray &reader, const Known &known) const
{
    const qint64 before = heldPolls(*this);
    auto client = std::make_unique<RawClient>(server->port());
    client->send(request(pollTarget(reader, known)));
    if (!QTest::qWaitFor([&] { return heldPolls(*this) > before; }, 30'000))
        qFatal("The poll was not held: %s", client->receive(100).body.constData());
    return client;
}

qint64 ServedStore::metric(const QByteArray &name) const
{
    const QByteArray text = get("/metrics").body;
    const qsizetype start = text.indexOf('\n' + name + ' ') + name.size() + 2;
    return text.mid(start, text.indexOf('\n', start) - start).toLongLong();
}

} // namespace leto::test
