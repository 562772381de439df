#include "tests/app/cli/support/letoctl.h"

#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QThread>

#include <sys/resource.h>

using namespace leto;
using namespace leto::test;

class CrashTest : public QObject {
    Q_OBJECT

    static constexpr int Keys = 300;

    /// Gives every key of two namespaces the round's number, so that a torn change would show as a mixture.
    static void prepareRound(const Letoctl &leto, int round, std::size_t padding = 200)
    {
        std::string text;
        for (int key = 0; key < Keys; ++key)
            text += "key" + std::to_string(key) + '=' + std::to_string(round) + ':' + std::string(padding, 'x') + '\n';
        leto.put("want/one.properties", text);
        leto.put("want/two.properties", text);
    }

    static QString applyRound(int round) { return fill("apply shop/dev want --create -m %1", round); }

    /// The round that all the keys of a release are from, or -1.
    static int roundIn(const Letoctl &leto, const QString &addressAndRelease)
    {
        const QJsonObject items = leto.run("get --json " + addressAndRelease).json().object();
        const bool isWhole = items.size() == Keys
            && std::all_of(items.begin(), items.end(), [&](const auto &value) { return value == items["key0"]; });
        return isWhole ? items["key0"].toString().section(u':', 0, 0).toInt() : -1;
    }

    /// The rounds in the history, if every release is whole and both namespaces agree.
    static std::optional<QList<int>> wholeRounds(const Letoctl &leto)
    {
        QList<int> rounds;
        const QJsonArray history = leto.history("shop/dev/one");
        for (const QJsonValue release : history) {
            rounds.prepend(release["title"].toString().toInt());
            for (const QString name : {"one", "two"}) {
                if (roundIn(leto, fill("shop/dev/%1 -r %2", name, release["release"].toInt())) != rounds.front())
                    return std::nullopt;
            }
        }
        return leto.history("shop/dev/two").size() == history.size() ? std::optional(rounds) : std::nullopt;
    }

    static Run runWithFileLimit(const Letoctl &leto, const QString &commandLine, rlim_t bytes)
    {
        QProcess process;
        leto.prepare(process, QProcess::splitCommand(commandLine));
        process.setChildProcessModifier([bytes] {
            const rlimit limit{bytes, bytes};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        process.start();
        return finish(process);
    }

private slots:
    void signalsLeaveWholeReleasesAndEveryAcknowledgedOne_data()
    {
        QTest::addColumn<bool>("kills");
        QTest::newRow("SIGKILL") << true;
        QTest::newRow("SIGTERM") << false;
    }

    void signalsLeaveWholeReleasesAndEveryAcknowledgedOne()
    {
        QFETCH(bool, kills);
        const Letoctl leto;
        prepareRound(leto, 0);
        QElapsedTimer timer;
        timer.start();
        leto.ok(applyRound(0));

        // The delay homes in on the moment of the commit, however fast the machine is.
        double delay = static_cast<double>(timer.nsecsElapsed()) / 1000;
        QRandomGenerator random(7);
        QList<int> acknowledged{0};
        int stopped = 0;
        for (int round = 1; round <= 30 || stopped == 0; ++round) {
            prepareRound(leto, round);
            const auto process = leto.start(applyRound(round));
            QThread::usleep(static_cast<unsigned long>(delay * (0.9 + random.bounded(0.2))));
            kills ? process->kill() : process->terminate();
            const Run run = finish(*process);
            const bool isAcknowledged = run.out.contains("release");
            QVERIFY2(isAcknowledged || run.status == -1 || (!kills && run.status == 5), run.describe());
            if (isAcknowledged)
                acknowledged.append(round);
            else
                ++stopped;
            delay *= isAcknowledged ? 0.8 : 1.1;
        }

        const std::optional<QList<int>> rounds = wholeRounds(leto);
        QVERIFY(rounds);
        for (const int round : acknowledged)
            QVERIFY2(rounds->contains(round), qPrintable(QString::number(round)));
        // A signal that can be caught lets a submit in flight finish and be reported.
        if (!kills)
            QCOMPARE(*rounds, acknowledged);
        leto.ok("set shop/dev/one still=writable");
    }

    void aFullDiskGivesAnErrorAndAnIntactStore()
    {
        const Letoctl leto;
        prepareRound(leto, 1);
        leto.ok(applyRound(1));
        prepareRound(leto, 2, 4000);
        leto.ok(applyRound(2) + " -o big.letoplan");
        for (const rlim_t limit : {0, 40'000, 1'000'000}) {
            QVERIFY_RUN(runWithFileLimit(leto, "submit big.letoplan", limit), 5, "store.db");
            QCOMPARE(wholeRounds(leto), QList<int>{1});
        }
        leto.ok("submit big.letoplan");
        QCOMPARE(wholeRounds(leto), (QList<int>{1, 2}));
    }

    void aFullDiskAtTheFirstWriteLeavesAUsablePlace()
    {
        const Letoctl leto;
        QCOMPARE(runWithFileLimit(leto, "set shop/dev a=1 --create", 2000).status, 5);
        leto.ok("set shop/dev a=2 --create");
        QCOMPARE(leto.items("shop/dev"), "a=2");
    }

    void aFullDiskKeepsTheEarlierPlan()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --create -o p.letoplan");
        const std::string before = fileContents(leto.path("p.letoplan"));
        prepareRound(leto, 1);
        QVERIFY_RUN(runWithFileLimit(leto, applyRound(1) + " -o p.letoplan", 4000), 5, "p.letoplan");
        QCOMPARE(fileContents(leto.path("p.letoplan")), before);
    }
};

LETO_TEST(CrashTest)
#include "crash_test.moc"
