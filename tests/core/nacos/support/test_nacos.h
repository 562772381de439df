#pragma once

#include "tests/core/apollo/support/tape.h"
#include "tests/support/service/test_server.h"

namespace leto::nacos {
class Server;
struct Config;
} // namespace leto::nacos

namespace leto::test {

/// A Nacos with the empty namespaces dev and prod: a recording of a real one, or the one that LETO_TEST_NACOS names
/// (see docs/internals/testing.md). There it makes those two under ids of its own, and removes them.
class TestNacos {
public:
    /// LETO_TEST_NACOS_VERSION, or else 2.5.
    static QString version();

    TestNacos();
    ~TestNacos();
    Q_DISABLE_COPY_MOVE(TestNacos)

    QString url() const { return m_tape.url(); }
    /// What -c takes. `via` replaces the server's own URL.
    QString target(const QString &layout = "spring", const QString &via = {}) const;
    const std::string &token() const { return m_token; }
    static std::string password();
    Backend &connect(const QString &layout = "spring", const QString &via = {})
    {
        return m_clients.connect(target(layout, via), m_token);
    }

    // Someone else, who goes to Nacos directly. A config is named as dev/DATA-ID or dev/GROUP/DATA-ID.
    void put(std::string_view name, const std::string &content, const std::map<std::string, std::string> &details = {});
    void remove(std::string_view name);
    std::optional<nacos::Config> get(std::string_view name);
    /// "absent" if it is.
    std::string contentOf(std::string_view name);

private:
    std::string spaceId(std::string_view name) const { return m_tape.salt() + '-' + std::string(name); }

    Tape m_tape;
    std::string m_token;
    Lifecycle m_lifecycle;
    std::unique_ptr<nacos::Server> m_server;
    Clients m_clients;
};

} // namespace leto::test
