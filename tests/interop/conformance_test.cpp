#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// Runs the black-box checks that Apollo itself passes. LETO_TEST_SLOW adds the one that waits out a long poll.
class ConformanceTest : public QObject {
    Q_OBJECT

    const QStringList m_options{"--env", "dev", "--allow-unsigned", "127.0.0.0/8"};
    QTemporaryDir m_folder;

    /// Writes go to one server and reads to the other.
    static void check(const ServerProcess &portal, const ServerProcess &config, bool isSlow)
    {
        const QString link =
            QStringLiteral("'%1' -c %2 link {app}/{env}/{namespace}").arg(programPath("letoctl"), portal.url());
        QStringList arguments{"-B",       sharedPath("apollo/conformance.py"),
                              "--config", config.url(),
                              "--portal", portal.url(),
                              "--token",  AdminToken,
                              "--env",    "DEV",
                              "--user",   "apollo",
                              "--link",   link};
        if (isSlow)
            arguments.append("--slow");
        QProcess checker;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("LETO_TOKEN", AdminToken);
        checker.setProcessEnvironment(environment);
        checker.setProcessChannelMode(QProcess::MergedChannels);
        checker.setStandardInputFile(QProcess::nullDevice());
        checker.start("/usr/bin/python3", arguments);
        QVERIFY(checker.waitForFinished(280'000));
        const QByteArray output = checker.readAll();
        qInfo("%s", output.constData());
        QVERIFY(checker.exitCode() == 0 && output.contains(" passed, 0 failed"));
    }

private slots:
    void initTestCase() { LETO_REQUIRE_SHARED("apollo/conformance.py"); }

    void onOneServer()
    {
        const ServerProcess server(m_folder.filePath("store.leto"), m_options);
        check(server, server, qEnvironmentVariableIsSet("LETO_TEST_SLOW"));
    }

    void acrossTwoNodesOnPostgres()
    {
        const QString store = TestPostgres::shared().createDatabase();
        const ServerProcess writer(store, m_options);
        const ServerProcess reader(store, m_options);
        check(writer, reader, false);
    }
};

LETO_TEST(ConformanceTest)

} // namespace leto::test

#include "conformance_test.moc"
