#pragma once

#include "core/model/requests/all_requests.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// The real letod on a new store, with ways to write to it as an admin and to read from it as an application.
class ServedStore {
public:
    using Known = std::vector<std::pair<QByteArray, Revision>>;

    /// Serves dev at the root, and lets loopback read unsigned.
    static QStringList openToLoopback() { return {"--env", "dev", "--allow-unsigned", "127.0.0.0/8"}; }

    explicit ServedStore(const QStringList &arguments = openToLoopback()) { restart(arguments); }
    void restart(const QStringList &arguments = openToLoopback());

    Backend &admin() { return *m_admin; }
    Receipt release(std::string_view address, std::string_view pairs) { return test::release(admin(), address, pairs); }
    /// letoctl, through the server.
    Run run(const QString &commandLine, std::string_view input = {}) const;
    /// As run(), for a command that must succeed. Returns its output, trimmed.
    QByteArray ok(const QString &commandLine) const;

    /// Each of `headers` ends in CRLF.
    static QByteArray request(const QByteArray &target, const QByteArray &headers = {});
    static QByteArray signedBy(const QByteArray &secret, const QByteArray &target, int secondsOff = 0);
    RawClient::Reply get(const QByteArray &target, const QByteArray &headers = {}) const;
    /// The body of /configfiles/json/PATH, or the status if that is not 200.
    QByteArray items(const QByteArray &path) const;
    QByteArray releaseKey(const QByteArray &path) const;

    /// `reader` is a query such as "appId=shop&cluster=default".
    static QByteArray pollTarget(const QByteArray &reader, const Known &known);
    static Known notificationsIn(const RawClient::Reply &reply);
    /// What a first poll for the name is told.
    Known firstPoll(const QByteArray &reader, const QByteArray &name) const;
    /// Sends a poll, and returns when the server holds it.
    std::unique_ptr<RawClient> hold(const QByteArray &reader, const Known &known) const;
    qint64 metric(const QByteArray &name) const;

    Letoctl letoctl;
    std::unique_ptr<ServerProcess> server;

private:
    std::unique_ptr<Clients> m_clients;
    Backend *m_admin = nullptr;
};

} // namespace leto::test
