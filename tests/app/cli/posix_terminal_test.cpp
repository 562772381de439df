#include "tests/app/cli/support/letoctl.h"

#include <fcntl.h>
#include <pty.h>
#include <unistd.h>

using namespace leto;
using namespace leto::test;

namespace {

/// letoctl with a pseudo-terminal for all three of its streams.
class OnTerminal {
public:
    OnTerminal(const Letoctl &leto, const QStringList &arguments, bool noColour = false)
    {
        if (openpty(&m_master, &m_slave, nullptr, nullptr, nullptr) != 0 || fcntl(m_master, F_SETFL, O_NONBLOCK) != 0)
            qFatal("Cannot open a pseudo-terminal");
        leto.prepare(m_process, arguments);
        QProcessEnvironment environment = m_process.processEnvironment();
        if (noColour)
            environment.insert("NO_COLOR", "1");
        m_process.setProcessEnvironment(environment);
        m_process.setChildProcessModifier([this] {
            for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
                dup2(m_slave, stream);
        });
        m_process.start();
    }
    ~OnTerminal()
    {
        close(m_master);
        close(m_slave);
    }
    Q_DISABLE_COPY_MOVE(OnTerminal)

    bool shows(const char *text)
    {
        return QTest::qWaitFor([&] { return screen().contains(text); }, 60'000);
    }
    bool type(std::string_view keys) const { return write(m_master, keys.data(), keys.size()) == std::ssize(keys); }
    int status() { return finish(m_process).status; }
    void terminate() { m_process.terminate(); }

    const QByteArray &screen()
    {
        std::array<char, 4096> buffer{};
        for (ssize_t size = 0; (size = read(m_master, buffer.data(), buffer.size())) > 0;)
            m_screen.append(buffer.data(), size);
        return m_screen;
    }

private:
    int m_master = -1;
    int m_slave = -1;
    QProcess m_process;
    QByteArray m_screen;
};

} // namespace

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
    void showsAColouredDiffAndAsks()
    {
        const Letoctl leto;
        leto.ok("set shop/prod pool=4 old=1 --create");
        OnTerminal terminal(leto, {"set", "shop/prod", "pool=8", "ttl=30", "--delete", "old"});
        QVERIFY(terminal.shows("[y/N]"));
        for (const char *text : {"\x1b[33m~ pool", "\x1b[32m+ ttl", "\x1b[31m− old", "prod is a protected"})
            QVERIFY2(terminal.screen().contains(text), text);
        QCOMPARE(leto.items("shop/prod"), "pool=4 old=1");
        QVERIFY(terminal.type("y\n"));
        QCOMPARE(terminal.status(), 0);
        QCOMPARE(leto.items("shop/prod"), "pool=8 ttl=30");
    }

    void anythingButYesWritesNothing()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --create");
        for (const char *keys : {"\n", "no\n", "\x04"}) {
            OnTerminal terminal(leto, {"delete", "shop/dev/application"});
            QVERIFY(terminal.shows("[y/N]") && terminal.type(keys));
            QCOMPARE(terminal.status(), 1);
        }
        OnTerminal terminal(leto, {"set", "shop/dev", "a=2"});
        QVERIFY(terminal.shows("[y/N]"));
        terminal.terminate();
        QCOMPARE(terminal.status(), -1);
        QCOMPARE(leto.items("shop/dev"), "a=1");
    }

    void exactlyWhatWasShownIsSubmitted()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 old=1 --create");
        leto.put("a.properties", "a=2\n");
        OnTerminal pruning(leto, {"apply", "shop/dev", "a.properties", "--prune"});
        OnTerminal clashing(leto, {"set", "shop/dev", "a=3"});
        QVERIFY(pruning.shows("[y/N]") && clashing.shows("[y/N]"));
        leto.ok("set shop/dev meanwhile=1");
        leto.put("a.properties", "a=unseen\n");
        QVERIFY(pruning.type("yes\n"));
        QCOMPARE(pruning.status(), 0);
        QVERIFY(clashing.type("yes\n"));
        QCOMPARE(clashing.status(), 3);
        QCOMPARE(leto.items("shop/dev"), "a=2 meanwhile=1");
    }

    void consentIsAQuestionOfItsOwn()
    {
        const Letoctl leto;
        leto.ok("set shop/dev Timeout=1 --create");
        OnTerminal hasty(leto, {"set", "shop/dev", "timeout=2", "--yes"});
        QVERIFY(hasty.shows("--accept case-twin"));
        QCOMPARE(hasty.status(), 2);
        for (const auto &[answer, status] : {std::pair("n\n", 1), std::pair("y\n", 0)}) {
            QCOMPARE(leto.items("shop/dev"), "Timeout=1");
            OnTerminal terminal(leto, {"set", "shop/dev", "timeout=2"});
            QVERIFY(terminal.shows("Submit this change?") && terminal.screen().contains("letter case"));
            QVERIFY(terminal.type("y\n") && terminal.shows("consent to case-twin?") && terminal.type(answer));
            QCOMPARE(terminal.status(), status);
        }
        QCOMPARE(leto.items("shop/dev"), "Timeout=1 timeout=2");
    }

    void aDiffHidesTheValueOfAKeyThatWillBeSealed()
    {
        const Letoctl leto;
        leto.ok("set shop/prod pw=x --secret --create");
        leto.ok("create shop/dev shop/test");
        OnTerminal asking(leto, {"set", "shop/dev", "pw=needle"});
        OnTerminal hasty(leto, {"set", "shop/test", "pw=needle", "--yes"});
        QVERIFY(asking.shows("[y/N]") && asking.type("y\n"));
        for (OnTerminal *terminal : {&asking, &hasty}) {
            QCOMPARE(terminal->status(), 0);
            QCOMPARE(terminal->screen().count("kept-secret"), 1);
            QVERIFY(terminal->screen().contains("+ pw") && !terminal->screen().contains("needle"));
        }
    }

    void noColorLeavesTheSigns()
    {
        const Letoctl leto;
        OnTerminal terminal(leto, {"set", "shop/dev", "a=1", "--create", "--yes"}, true);
        QVERIFY(terminal.shows("release 1"));
        QCOMPARE(terminal.status(), 0);
        QVERIFY(terminal.screen().contains("+ a = 1"));
        QVERIFY(!terminal.screen().contains('\x1b'));
    }

    void usersTextNeverReachesTheTerminalAsAnEscape()
    {
        const Letoctl leto;
        const QString text = "\x1b]0;x\a\u009b2J\rEND";
        leto.ok("create shop/prod");
        const QStringList set{
            "set", "shop/dev", text + u'=' + text, "k=" + text, "lines=a\n" + text, "--create", "--comment", text,
            "-m",  text};
        QCOMPARE(leto.runWith(set + QStringList{"-o", "p.letoplan"}).status, 0);
        leto.ok("submit p.letoplan");
        QCOMPARE(leto.runWith({"mark", "shop/dev", text, "--reason", text}).status, 0);
        QCOMPARE(leto.ok("get shop/dev k"), text + u'\n');
        leto.put("none.properties", "");

        for (const char *commandLine :
             {"get shop/dev", "get shop/dev k", "get shop/dev -f csv", "get shop/dev -f shell k", "get shop/dev --json",
              "history shop/dev", "history shop/dev -p", "show p.letoplan", "show p.letoplan -f markdown",
              "diff shop/dev shop/prod --details", "diff shop/dev shop/prod -f csv", "marks shop", "audit",
              "promote shop/dev shop/prod --dry-run", "drift shop/dev none.properties"}) {
            OnTerminal terminal(leto, QProcess::splitCommand(QString(commandLine)), true);
            QVERIFY2(terminal.shows("END"), commandLine);
            terminal.status();
            for (const char *raw : {"\x1b", "\a", "\u009b", "\rEND"})
                QVERIFY2(!terminal.screen().contains(raw), commandLine);
        }
    }
};

LETO_TEST(TerminalTest)
#include "posix_terminal_test.moc"
