#include "tests/core/open_api/script.h"

#include "tests/support/service/in_process.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace leto::test {

QJsonValue Script::Reply::json() const
{
    const QJsonDocument document = QJsonDocument::fromJson(body);
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

Script::Script(TestServer &server, std::string token, std::string_view address)
    : m_server(&server), m_token(std::move(token)), m_address(addressOf(address))
{
}

Script Script::onBranch() const
{
    Script branch = *this;
    branch.m_address.cluster += "~gray";
    return branch;
}

Script::Reply Script::send(const char *method, const QByteArray &path, QByteArray body) const
{
    const http::Response response = answerOf(m_server->api(),
                                             {method,
                                              "/openapi/v1" + path.toStdString(),
                                              {{"Authorization", m_token}},
                                              body.replace('\'', '"').toStdString(),
                                              "127.0.0.1"});
    return {response.status, QByteArray::fromStdString(*response.body)};
}

Script::Reply Script::at(const char *method, const QByteArray &tail, const QByteArray &body) const
{
    const std::string path = "/envs/" + m_address.env + "/apps/" + m_address.app + "/clusters/" + m_address.cluster
        + "/namespaces/" + m_address.name;
    return send(method, QByteArray::fromStdString(path) + tail, body);
}

Script::Reply Script::put(const QByteArray &key, const QByteArray &value) const
{
    return at("PUT", "/items/" + key + "?createIfNotExists=true",
              "{'key':'" + key + "','value':'" + value + "','dataChangeLastModifiedBy':'" + person + "'}");
}

Script::Reply Script::post(const QByteArray &key, const QByteArray &value) const
{
    return at("POST", "/items", "{'key':'" + key + "','value':'" + value + "','dataChangeCreatedBy':'" + person + "'}");
}

Script::Reply Script::remove(const QByteArray &key) const
{
    return at("DELETE", "/items/" + key + "?operator=" + person);
}

Script::Reply Script::release(const QByteArray &tail, const QByteArray &members) const
{
    return at("POST", tail, '{' + members + "'releaseTitle':'Deploy','releasedBy':'" + person + "'}");
}

Script::Reply Script::rollBack(const Reply &release) const
{
    return send("PUT",
                "/envs/" + QByteArray::fromStdString(m_address.env) + "/releases/"
                    + QByteArray::number(release["id"].toInteger()) + "/rollback?operator=" + person,
                "null");
}

QString Script::items() const
{
    QStringList pairs;
    for (const QJsonArray all = at("GET", "")["items"].toArray(); const QJsonValue item : all)
        pairs.append(item["key"].toString() + u'=' + item["value"].toString());
    return pairs.join(u' ');
}

} // namespace leto::test
