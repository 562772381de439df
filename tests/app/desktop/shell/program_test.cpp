#include "app/desktop/shell/settings.h"
#include "core/client/connect.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "tests/app/desktop/driver/desk.h"

#include <QProcess>

using namespace leto;
using namespace leto::test;

namespace {

/// The program saves its settings shortly after it has shown its tabs.
void startAndAwaitTab(QProcess &leto, const QStringList &arguments, const QString &subject)
{
    QFile::remove(SettingsFile::defaultPath());
    leto.start(programPath("leto"), arguments);
    waitUntil("the program to open a tab", [&] {
        return QFile::exists(SettingsFile::defaultPath())
            && fileContents(SettingsFile::defaultPath()).find(toUtf8(subject)) != std::string::npos;
    });
}

void terminateCleanly(QProcess &leto)
{
    leto.terminate();
    QVERIFY(leto.waitForFinished());
    QCOMPARE(leto.exitStatus(), QProcess::NormalExit);
    QVERIFY2(leto.exitCode() == 0, leto.readAllStandardError());
}

} // namespace

class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void answersWithoutADisplay_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("says");
        QTest::newRow("help") << QStringList{"--help"} << 0 << "--connect <TARGET>";
        QTest::newRow("version") << QStringList{"--version"} << 0 << "leto 0.";
        QTest::newRow("unknown option") << QStringList{"--frob"} << 2 << "frob";
        QTest::newRow("bad address") << QStringList{"shop/d v"} << 2 << "d v";
        QTest::newRow("bad link") << QStringList{"leto://open?proposal=file:///proposals/1"} << 2 << "not a link";
        QTest::newRow("link and more") << QStringList{"--", "leto://open", "-style=a.letoplan"} << 2 << "by itself";
        QTest::newRow("two subjects") << QStringList{"a/b", "c/d"} << 2 << "one address";
    }

    void answersWithoutADisplay()
    {
        QFETCH(QStringList, arguments);
        QFETCH(int, status);
        QFETCH(QString, says);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        QProcess leto;
        leto.setProcessEnvironment(environment);
        leto.start(programPath("leto"), arguments);
        QVERIFY(leto.waitForFinished());
        QCOMPARE(leto.exitCode(), status);
        const QString output = status == 0 ? leto.readAllStandardOutput() : leto.readAllStandardError();
        QVERIFY2(output.contains(says), qPrintable(output));
    }

    void stopsCleanlyOnSigterm()
    {
        const Desk desk;
        desk.release("shop/dev", "a=1");
        QProcess leto;
        startAndAwaitTab(leto, {"-c", desk.storePath(), "SHOP/dev"}, "shop/dev/default/application");
        terminateCleanly(leto);
        QCOMPARE(desk.released("shop/dev"), "a=1");
    }

    void opensAPlanAndCreatesNoStore()
    {
        const QTemporaryDir folder;
        const QString plan = folder.filePath("friday.letoplan");
        must(savePlan(plan, makeChange({newId()}, {editOf({newId(), {"shop", "dev"}}, diff({}, snapshotOf("a=1")))})));
        QProcess leto;
        for (const QString &argument : {plan, QUrl::fromLocalFile(plan).toString()}) {
            startAndAwaitTab(leto, {argument}, plan);
            terminateCleanly(leto);
        }
        QVERIFY(!QFile::exists(defaultStorePath()));
    }
};

LETO_TEST(ProgramTest)
#include "program_test.moc"
