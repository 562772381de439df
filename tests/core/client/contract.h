#pragma once

#include "tests/core/apollo/support/test_portal.h"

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

    /// The Apollo backend is under test. A portal gives releases ids in place of numbers, and knows a change only as
    /// long as that is the current release.
    bool isPortal() const { return m_portal != nullptr; }
    /// The number of a namespace's first, second... release. On a portal it takes Feature::History.
    ReleaseNumber numberOf(std::string_view address, int ordinal);

    /// A class that tests what no portal has calls this, with false, from its own initTestCase_data().
    static void addBackends(bool withPortals);

    /// Two places, as APP/ENV, where there is nothing yet.
    std::string dev;
    std::string prod;

protected slots:
    void initTestCase_data(); // NOLINT(readability-identifier-naming): Qt Test's name.
    void init();
    void cleanup();

private:
    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<TestPortal> m_portal;
    std::unique_ptr<Clients> m_clients;
    Backend *m_a = nullptr;
    Backend *m_b = nullptr;
};

} // namespace leto::test

/// Skips a test of what the backend declares to be missing.
#define LETO_REQUIRE_FEATURE(feature)                                                                                  \
    do {                                                                                                               \
        if (!a().capabilities().has(feature))                                                                          \
            QSKIP(qUtf8Printable(a().capabilities().whyNot(feature)));                                                 \
    } while (false)
