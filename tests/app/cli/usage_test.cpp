#include "tests/app/cli/support/letoctl.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

using namespace leto;
using namespace leto::test;

class UsageTest : public QObject {
    Q_OBJECT

private slots:
    void globalOptionsGoBeforeOrAfterTheCommand()
    {
        const Letoctl leto;
        leto.ok("-c other.db create shop/dev");
        leto.ok("set shop/dev a=1 --connect=other.db");
        QCOMPARE(leto.run("--json get shop/dev -c other.db").json()["a"], "1");
        QCOMPARE(leto.run("env -c other.db list --json").json()[0]["name"], "dev");
        QVERIFY(!QFile::exists(leto.store()));
    }

    void everyCommandHasHelpAndAPlaceInTheManual()
    {
        const Letoctl leto;
        QString manual;
        for (QDirIterator pages(sourcePath("docs"), {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             pages.hasNext();)
            manual += toQString(fileContents(pages.next()));
        const QRegularExpression listed("^  ([a-z-]+(?: [a-z-]+)?)  +[A-Z]", QRegularExpression::MultilineOption);
        int commands = 0;
        for (const QRegularExpressionMatch &match : listed.globalMatch(leto.ok("--help"))) {
            const QString name = match.captured(1);
            QVERIFY_RUN(leto.run(name + " --help"), 0, "Usage: letoctl " + name);
            QVERIFY2(manual.contains(u'`' + name) || manual.contains("letoctl " + name), qPrintable(name));
            ++commands;
        }
        QVERIFY(commands >= 20);
        QCOMPARE(leto.ok("help get"), leto.ok("get -h"));
        QVERIFY_RUN(leto.run("--version"), 0, "letoctl 0.");
    }

    void misuseIsNamed_data()
    {
        QTest::addColumn<QString>("commandLine");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *commandLine, const char *message) {
            QTest::addRow("letoctl %s", commandLine) << commandLine << message;
        };
        row("", "Usage: letoctl COMMAND");
        row("env", "env order");
        row("fetch", "no command \"fetch\"");
        row("env drop", "no command \"env drop\"");
        row("--yes create a/b", "before the command");
        row("get", "ADDRESS is missing");
        row("get a/b key more", "Unexpected argument \"more\"");
        row("get a/b --colour", "no option \"--colour\"");
        row("get a/b -r", "--release needs a value");
        row("set a/b k=1 --yes=no", "--yes takes no value");
        row("get a/b --release 0x1", "not a whole number");
        row("get a/b -r 1 -r 2", "more than once");
        row("get a/b --format hcl", "properties");
        row("get a", "not an address");
        row("create a/../c", "cannot be a name");
        row("rollback a/b", "either --to N or --at TIME");
        row("plan a/b file", "--output PLAN is missing");
        row("set a/b", "nothing to set");
        row("set a/b k=1 --type float", "string, number");
        row("set a/b k=1 --delete k", "more than once");
        row("drift a/b file --min-interval soon", "not a duration");
    }

    void misuseIsNamed()
    {
        QFETCH(QString, commandLine);
        QFETCH(QString, message);
        const Letoctl leto;
        const Run run = leto.run(commandLine);
        QVERIFY_RUN(run, 2, message);
        QCOMPARE(run.out, "");
        QVERIFY(QDir(leto.path(".")).isEmpty());
    }

    void errorsComeAsJsonToo()
    {
        const Letoctl leto;
        QCOMPARE(leto.run("get shop/dev --json").json()["error"]["kind"], "not-found");
        QCOMPARE(leto.run("nonsense --json").json()["error"]["kind"], "invalid");
        QCOMPARE(leto.run("get --bad --json").json()["error"]["kind"], "invalid");
    }

    void argumentsArriveExactly()
    {
        const Letoctl leto;
        const QStringList pairs{"[a,b]=[c,d]", "list=", "问候=早安🙂", "x==y= ", "bom=\uFEFFz", "++=%%", "-dash=-1"};
        QVERIFY_RUN(leto.runWith(QStringList{"set", "shop/dev", "--create", "--comment=", "--"} + pairs), 0, "+7");
        for (const QString &pair : pairs)
            QCOMPARE(leto.runWith({"get", "shop/dev", "--", pair.section(u'=', 0, 0)}).out,
                     pair.section(u'=', 1) + u'\n');
        QVERIFY_RUN(leto.run("set shop/dev --delete [a,b] --delete -dash"), 0, "−2");
    }

    void bytesThatAreNotUtf8AreRefused()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        QVERIFY_RUN(leto.shell(R"sh(letoctl set shop/dev --create "$(printf 'k=caf\351')")sh"), 2, "Argument 4");
        QVERIFY(!QFile::exists(leto.store()));
    }

    void fileNamesOutsideAsciiWorkInTheCLocale()
    {
        const Letoctl leto;
        leto.put("配置.properties", "问候=早安🙂\n");
        const Run run = leto.run("-c 库.db apply shop/dev 配置.properties --create");
        QCOMPARE(run.err, "");
        QVERIFY(QFile::exists(leto.path("库.db")));
        QCOMPARE(leto.ok("-c 库.db get shop/dev --encoding UTF-8"), "问候=早安🙂\n");
    }

    void readingAndRehearsingCreateNoStore()
    {
        const Letoctl leto;
        for (const char *commandLine :
             {"list", "audit", "env list", "create a/b --dry-run", "set a/b k=1 --create --dry-run"})
            leto.ok(commandLine);
        for (const char *commandLine : {"get a/b", "history a/b", "diff a/b a/c", "marks a", "export a out"})
            QCOMPARE(leto.run(commandLine).status, 2);
        QVERIFY_RUN(leto.run("-c stroe.db get a/b"), 2, "stroe.db does not exist");
        QVERIFY(QDir(leto.path(".")).isEmpty());
    }

    void aFailedWriteToStandardOutputIsAnError()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        QVERIFY_RUN(leto.shell("letoctl set a/b k=1 --create > /dev/full"), 5, "The change itself was submitted");
        QVERIFY_RUN(leto.shell("letoctl get a/b > /dev/full"), 5, "No space left");
        QVERIFY_RUN(leto.shell("letoctl get a/b >&-"), 5, "Cannot write");
        leto.put("a.properties", "k=1");
        QVERIFY_RUN(leto.shell("letoctl drift a/b a.properties --watch > /dev/full"), 5, "No space left");
        QCOMPARE(leto.items("a/b"), "k=1");
    }

    void aFileThatIsNoStoreIsLeftAlone()
    {
        const Letoctl leto;
        leto.put("notes.txt", "Not a database, but long enough to look like the start of one.\n");
        const std::string before = fileContents(leto.path("notes.txt"));
        QVERIFY_RUN(leto.run("-c notes.txt create a/b"), 2, "notes.txt");
        QCOMPARE(fileContents(leto.path("notes.txt")), before);
    }
};

LETO_TEST(UsageTest)
#include "usage_test.moc"
