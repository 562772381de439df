#include "core/client/connect.h"
#include "core/formats/files.h"
#include "core/formats/folder.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QRegularExpression>

#include <thread>

namespace leto::test {

class WindowsLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void postgresIsRefusedWithoutShowingThePassword()
    {
        Lifecycle lifecycle;
        const auto backend = connectBackend(lifecycle, {"postgresql://leto:needle@db/leto"});
        QVERIFY_FAILS(backend, ErrorKind::Invalid, "Connect to the letod");
        QVERIFY(!backend.error().message.contains("needle"));
    }

    void anExportIsRefusedIfWindowsCannotNameAFile()
    {
        const QTemporaryDir folder;
        const auto exportOf = [&](const Address &address) {
            const std::vector<NamespaceItems> namespaces{{{"a", "dev"}, {}}, {address, {}}};
            return writeFolder(folder.path(), *must(Layout::parse("{app}\\{env}\\{namespace}")), namespaces,
                               Format::Yaml);
        };
        for (const Address &address :
             {Address{"AUX", "dev"}, Address{"b", "dev", "default", "nul"}, Address{"b", "com1"}, Address{"a.", "dev"}})
            QVERIFY_FAILS(exportOf(address), ErrorKind::Invalid, "cannot have a file named");
        QVERIFY(QDir(folder.path()).isEmpty());
        QVERIFY_OK(exportOf({"auxiliary", "dev", "default", "console"}));
        QVERIFY(QFile::exists(folder.filePath("auxiliary/dev/console.flat.yaml")));
    }

    void threadsThatHaveMatchedARegexCanEnd()
    {
        std::atomic<int> matches = 0;
        for (int round = 0; round < 100; ++round) {
            std::array<std::jthread, 4> threads;
            for (std::jthread &thread : threads)
                thread = std::jthread([&] { matches += QRegularExpression("a+b").match("aab").hasMatch() ? 1 : 0; });
        }
        QCOMPARE(matches.load(), 400);
    }

    void aFileThatStaysOpenIsKeptWhole()
    {
        const QTemporaryDir folder;
        QFile held(folder.filePath("a.csv"));
        putFile(held.fileName(), "old");
        QVERIFY(held.open(QIODevice::ReadOnly));
        QVERIFY_FAILS(writeFile(held.fileName(), "new"), ErrorKind::Unavailable, "a.csv");
        QCOMPARE(held.readAll(), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"a.csv"});
    }
};

LETO_TEST(WindowsLimitsTest)

} // namespace leto::test

#include "windows_limits_test.moc"
