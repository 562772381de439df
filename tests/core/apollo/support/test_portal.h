#pragma once

#include "tests/core/apollo/support/tape.h"
#include "tests/support/service/test_server.h"

#include <set>

namespace leto::portal {
class Portal;
}

namespace leto::test {

enum class PortalKind { None, OpenApi, ApolloToken, ApolloLogin };

/// A portal with room for two new apps: the Open API of a letod in this process, a recording of a real Apollo, or the
/// one that LETO_TEST_APOLLO names (see docs/internals/testing.md). There it touches only apps of its own, named
/// leto-test-*, and deletes them.
class TestPortal {
public:
    explicit TestPortal(PortalKind kind);
    ~TestPortal();
    Q_DISABLE_COPY_MOVE(TestPortal)

    static bool isLive() { return !qEnvironmentVariableIsEmpty("LETO_TEST_APOLLO"); }
    /// Adds a row for each kind, to a table whose last column takes the kind as an int.
    static void addRows(const std::function<QTestData &(const char *)> &newRow);

    /// Two apps that do not exist yet, and each with the portal's environment: APP/ENV.
    std::string app(int index) const { return m_prefix + char('a' + index); }
    std::string place(int index) const { return app(index) + '/' + m_env; }

    bool isReplayed() const { return m_tape && !isLive(); }
    QString url() const { return m_url; }
    /// Of the config service of a real portal's first environment.
    QString configUrl();
    /// An Open API token that may edit and release in the app, which must exist.
    std::string tokenFor(const std::string &app);
    /// What -c takes. `via` replaces the portal's own URL.
    QString target(const QString &via = {}) const;
    const std::string &token() const { return m_token; }
    Backend &connect(const QString &via = {}) { return m_clients.connect(target(via), m_token); }

    /// Someone else, who goes to the portal directly. Without a value, the key is deleted.
    void otherSaves(std::string_view address, const std::string &key, const std::optional<std::string> &value,
                    const std::string &comment = {}, ValueType type = ValueType::String);
    void otherReleases(std::string_view address);
    /// Any call, with the rights of the apps' owner. Gives the reply's text.
    std::string ask(const std::string &method, const std::string &target, const std::string &body = {});
    /// The credential of the other user, who may edit and release there.
    std::string otherToken(std::string_view address);
    /// The working copy, as "a=1 b=2" sorted by key.
    QString saved(std::string_view address);

private:
    /// The other user, once they have the rights.
    portal::Portal &other(const Address &address);

    std::unique_ptr<TestServer> m_server;
    QString m_tapeName;
    std::unique_ptr<Tape> m_tape;
    std::unique_ptr<Tape> m_configTape;
    std::string m_otherToken;
    QString m_url;
    std::string m_prefix;
    std::string m_env;
    std::string m_organisation;
    std::string m_token;
    std::string m_user = "ada";
    std::string m_otherUser = "bob";
    Lifecycle m_lifecycle;
    std::unique_ptr<portal::Portal> m_owner;
    std::unique_ptr<portal::Portal> m_other;
    std::set<std::string> m_sharedApps;
    Clients m_clients;
};

/// "a=1 b=2", sorted by key.
QString sortedContent(const Snapshot &items);

} // namespace leto::test
