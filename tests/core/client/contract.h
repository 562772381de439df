#pragma once

#include "tests/support/service/test_server.h"

namespace leto::test {

/// The base of a test class that runs each of its tests against every implementation of Backend.
class Contract : public QObject {
    Q_OBJECT

protected:
    /// Two connections to one new store, both with every right.
    Backend &a() { return *m_a; }
    Backend &b() { return *m_b; }
    /// Closes the core and everything that it held in memory, and connects again.
    void reopen();

protected slots:
    void initTestCase_data(); // NOLINT(readability-identifier-naming): Qt Test's name.
    void init();
    void cleanup();

private:
    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Clients> m_clients;
    Backend *m_a = nullptr;
    Backend *m_b = nullptr;
};

} // namespace leto::test
