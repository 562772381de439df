#pragma once

#include "tests/core/apollo/support/test_portal.h"
#include "tests/core/git/support/test_repository.h"
#include "tests/core/nacos/support/test_nacos.h"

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
    /// Nacos gives releases ids too, and keeps nothing of a change but its texts.
    bool isNacos() const { return m_nacos != nullptr; }
    bool isGit() const { return m_repository != nullptr; }
    /// A table is a properties file then: it has no types, and making it is a release.
    bool keepsFiles() const { return isGit() || isNacos(); }
    bool countsReleases() const { return !isPortal() && !isNacos(); }
    /// The number of a namespace's first, second... release. Unless countsReleases(), it takes Feature::History.
    ReleaseNumber numberOf(std::string_view address, int ordinal);

    /// A class that tests what neither Apollo nor Nacos has calls this, with false, from its own initTestCase_data().
    static void addBackends(bool withForeignServers);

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
    std::unique_ptr<TestRepository> m_repository;
    std::unique_ptr<TestNacos> m_nacos;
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
