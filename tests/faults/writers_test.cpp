#include "tests/app/cli/support/letoctl.h"

#include <future>

using namespace leto;
using namespace leto::test;

class WritersTest : public QObject {
    Q_OBJECT

    static constexpr int Writers = 8;

    /// Runs `work` for each writer at once, and returns their complaints.
    static QString together(const std::function<QString(int writer)> &work)
    {
        std::vector<std::future<QString>> results;
        results.reserve(Writers);
        for (int writer = 0; writer < Writers; ++writer)
            results.push_back(std::async(std::launch::async, work, writer));
        QString complaints;
        for (std::future<QString> &result : results)
            complaints += result.get();
        return complaints;
    }

    static QString complaint(const Run &run) { return run.status == 0 ? QString() : QString::fromUtf8(run.describe()); }

private slots:
    void eightProcessesCanMakeTheFirstWrite()
    {
        const Letoctl leto;
        QCOMPARE(
            together([&](int writer) { return complaint(leto.run(fill("set shop/dev/n%1 a=1 --create", writer))); }),
            "");
        QCOMPARE(leto.run("list --json").json().array().size(), Writers);
    }

    void eightProcessesLoseNoKey()
    {
        constexpr int Rounds = 8;
        const Letoctl leto;
        leto.ok("create shop/dev");
        const QString complaints = together([&](int writer) {
            QString own;
            for (int round = 0; round < Rounds; ++round)
                own += complaint(leto.run(fill("set shop/dev key.%1.%2=x last.%1=%2", writer, round)));
            return own;
        });
        QCOMPARE(complaints, "");
        const QJsonObject items = leto.run("get shop/dev --json").json().object();
        QCOMPARE(items.size(), Writers * (Rounds + 1));
        for (int writer = 0; writer < Writers; ++writer)
            QCOMPARE(items[fill("last.%1", writer)], QString::number(Rounds - 1));
        const QJsonArray history = leto.history("shop/dev");
        QCOMPARE(history.size(), Writers * Rounds);
        QCOMPARE(history.at(0)["release"], Writers * Rounds);
    }

    // Two writers who both want 5 would agree, and merge. So the value also names its writer, as a list would.
    void aCounterThroughPlansLosesNoIncrement()
    {
        constexpr int Increments = 2;
        const Letoctl leto;
        leto.ok("set shop/dev counter=0:nobody --create");
        const QString complaints = together([&](int writer) {
            const QString plan = fill("%1.letoplan", writer);
            for (int done = 0; done < Increments;) {
                const QString seen = leto.ok("get shop/dev counter").trimmed();
                leto.ok(fill("set shop/dev counter=%1:%2 -o %3", seen.section(u':', 0, 0).toInt() + 1, writer, plan));
                // The plan's own base is what guards it, so that must be the value that was counted from.
                if (!toQString(fileContents(leto.path(plan))).contains(u'"' + seen + u'"'))
                    continue;
                const Run run = leto.run("submit " + plan);
                if (run.status == 0)
                    ++done;
                else if (run.status != 3)
                    return complaint(run);
            }
            return QString();
        });
        QCOMPARE(complaints, "");
        QCOMPARE(leto.ok("get shop/dev counter").section(u':', 0, 0).toInt(), Writers * Increments);
        QCOMPARE(leto.history("shop/dev").size(), Writers * Increments + 1);
    }
};

LETO_TEST(WritersTest)
#include "writers_test.moc"
