#pragma once

#include "tests/support/service/test_server.h"

#include <QJsonValue>

namespace leto::test {

/// What a script that holds a token does with one namespace, in process.
class Script {
public:
    struct Reply {
        int status = 0;
        QByteArray body{};

        QJsonValue json() const;
        QJsonValue operator[](const char *member) const { return json()[member]; }
    };

    Script(TestServer &server, std::string token, std::string_view address = "shop/dev");
    /// The same token and namespace, with the branch as the cluster.
    Script onBranch() const;

    /// `path` follows /openapi/v1. In `body`, ' stands for ".
    Reply send(const char *method, const QByteArray &path, QByteArray body = {}) const;
    /// `tail` follows the path of the namespace.
    Reply at(const char *method, const QByteArray &tail, const QByteArray &body = {}) const;

    Reply put(const QByteArray &key, const QByteArray &value) const;
    Reply post(const QByteArray &key, const QByteArray &value) const;
    Reply remove(const QByteArray &key) const;
    Reply release(const QByteArray &tail = "/releases", const QByteArray &members = {}) const;
    Reply rollBack(const Reply &release) const;
    /// As "a=1 b=2".
    QString items() const;

    QByteArray person = "pat";

private:
    TestServer *m_server;
    std::string m_token;
    Address m_address;
};

} // namespace leto::test

#define QVERIFY_STATUS(reply, wanted)                                                                                  \
    do {                                                                                                               \
        const auto letoReply = (reply);                                                                                \
        QVERIFY2(letoReply.status == (wanted), QByteArray::number(letoReply.status).append(letoReply.body));           \
    } while (false)
