#include "core/formats/plan/plan.h"
#include "core/model/revisions.h"
#include "tests/app/server/served_store.h"

#include <future>

namespace leto::test {

/// Applications' long polls on the real letod.
class PollsTest : public QObject {
    Q_OBJECT

    using Known = ServedStore::Known;
    const QByteArray m_shop = "appId=shop&cluster=default";

    static Known wakeOf(RawClient &poll) { return ServedStore::notificationsIn(poll.receive()); }

private slots:
    void deletingTheOnlyKeyWakesAndLeavesAnEmptyMap()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        const auto poll = served.hold(m_shop, served.firstPoll(m_shop, "application"));
        const Revision revision = notificationIdOf(served.release("shop/dev", "").revision);
        const RawClient::Reply reply = poll->receive();
        QCOMPARE(ServedStore::notificationsIn(reply), (Known{{"application", revision}}));
        QVERIFY(reply.body.contains("\"shop+default+application\":" + QByteArray::number(qint64{revision})));
        QCOMPARE(served.items("shop/default/application"), "{}");
    }

    void aClientThatHoldsAWholeRevisionIsGivenAnIdOf31Bits()
    {
        ServedStore served;
        const Revision revision = served.release("shop/dev", "a=1").revision;
        const Known told =
            ServedStore::notificationsIn(served.get(ServedStore::pollTarget(m_shop, {{"application", revision}})));
        QVERIFY(told.at(0).second < INT32_MAX);
        const auto poll = served.hold(m_shop, told);
        served.release("shop/dev", "a=2");
        QVERIFY(wakeOf(*poll).at(0).second > told.at(0).second);
    }

    void aRestoreIntoANewStoreIsNewsToAClientOfTheLostOne()
    {
        ServedStore served;
        served.release("shop/dev", "a=0");
        served.letoctl.ok("backup earlier");
        for (int i = 1; i < 50; ++i)
            served.release("shop/dev", "a=" + std::to_string(i));
        const Known known = served.firstPoll(m_shop, "application");
        served.server.reset();
        QVERIFY(QFile::remove(served.letoctl.store()));
        served.letoctl.ok("restore earlier");
        served.restart();
        QVERIFY(ServedStore::notificationsIn(served.get(ServedStore::pollTarget(m_shop, known))).at(0).second
                > known.at(0).second);
        QCOMPARE(served.items("shop/default/application"), R"({"a":"0"})");
    }

    void theReplyUsesTheClientsSpelling()
    {
        ServedStore served;
        const QByteArray reader = "appId=billing&cluster=DEFAULT";
        const Revision first = notificationIdOf(served.release("Billing/dev/Rates", "a=1").revision);
        QCOMPARE(served.firstPoll(reader, "RATES.properties"), (Known{{"RATES.properties", first}}));
        const auto poll = served.hold(reader, {{"rates", first}, {"unknown", -1}, {"no name", -1}});
        const Revision second = notificationIdOf(served.release("Billing/dev/Rates", "a=2").revision);
        QCOMPARE(wakeOf(*poll), (Known{{"rates", second}}));
    }

    void aFetchAfterAWakeGetsAllOfTheChange()
    {
        constexpr int Releases = 40;
        ServedStore served;
        served.release("shop/dev/one", "n=0");
        served.release("shop/dev/two", "n=0");
        Known known = served.firstPoll(m_shop, "one");
        const auto writer = std::async(std::launch::async, [&served] {
            for (int n = 1; n <= Releases; ++n) {
                const std::string pairs = "n=" + std::to_string(n);
                must(served.admin()
                         .submit(must(combineChanges({changeTo(served.admin(), "shop/dev/one", pairs),
                                                      changeTo(served.admin(), "shop/dev/two", pairs)})))
                         .result());
            }
        });
        for (int last = 0; last < Releases;) {
            const Known woken = ServedStore::notificationsIn(served.get(ServedStore::pollTarget(m_shop, known)));
            QVERIFY(woken.at(0).second > known.at(0).second);
            known = woken;
            for (const QByteArray name : {"one", "two"}) {
                QVERIFY(served.releaseKey("shop/default/" + name).split('-').first().toLongLong() >= known[0].second);
                const int n = served.get("/configfiles/shop/default/" + name).body.mid(2).toInt();
                QVERIFY(n >= last);
                last = n;
            }
        }
    }

    void anotherServerOnTheFileCatchesUpWithWhatAClientHasHeard()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        const ServerProcess other(served.letoctl.store(), ServedStore::openToLoopback());
        const QByteArray revision =
            QByteArray::number(qint64{notificationIdOf(served.release("shop/dev", "a=2").revision)});
        const QByteArray messages = R"({"details":{"shop+default+application":)" + revision + "}}";
        const QByteArray target = "/configs/shop/default/application?messages=" + messages.toPercentEncoding();
        QVERIFY(RawClient(other.port()).exchange(ServedStore::request(target)).body.contains(R"({"a":"2"})"));
    }

    void onlyWhatConcernsAPollWakesIt()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        const QByteArray reader = "appId=shop&cluster=east&dataCenter=west";
        const auto poll = served.hold(reader, served.firstPoll(reader, "application"));
        for (const char *address : {"shop/prod", "bank/dev", "shop/dev/other", "shop/dev/north/application"})
            served.release(address, "a=1");
        served.ok("create shop/dev/east/application");
        served.ok("user add mei");
        const Revision revision = notificationIdOf(
            release(Clients().connect(served.letoctl.store()), "shop/dev/west/application", "a=2").revision);
        QCOMPARE(wakeOf(*poll), (Known{{"application", revision}}));
    }

    void idsNeverGoBack()
    {
        ServedStore served;
        const QByteArray reader = "appId=shop&cluster=east";
        served.release("infra/dev/db", "a=1");
        served.release("infra/dev/east/db", "a=2");
        Known known{{"db", -1}};
        for (const char *step :
             {"public add infra db", "delete infra/dev/east/db --yes", "set infra/dev/db a=3 --gray-label x",
              "gray abandon infra/dev/db", "public remove infra db --accept lost-keys", "public add infra db",
              "delete --app infra --yes", "set shop/dev/db a=4 --create"}) {
            const auto poll = served.hold(reader, known);
            served.ok(step);
            const Known woken = wakeOf(*poll);
            QVERIFY2(woken.at(0).second > known.at(0).second, step);
            known = woken;
        }
        served.ok("delete --app shop --yes");
        served.restart();
        QVERIFY(ServedStore::notificationsIn(served.get(ServedStore::pollTarget(reader, known))).at(0).second
                > known[0].second);
    }

    void anOverrideHearsOfItsOwnersEndAfterARestart()
    {
        ServedStore served;
        served.release("infra/dev/db", "a=1");
        served.ok("public add infra db");
        served.release("shop/dev/db", "b=1");
        served.release("infra/dev/db", "a=2");
        const Revision known = served.firstPoll(m_shop, "db").at(0).second;
        served.ok("delete --app infra --yes");
        served.restart();
        QVERIFY(served.firstPoll(m_shop, "db").at(0).second > known);
    }

    void anIdFromAnotherServerWaitsForTheNextChange()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        QCOMPARE(served.firstPoll(m_shop, "application").size(), 1U);
        const auto poll = served.hold(m_shop, {{"application", INT32_MAX}});
        const Revision revision = notificationIdOf(served.release("shop/dev", "a=2").revision);
        QCOMPARE(wakeOf(*poll), (Known{{"application", revision}}));
    }

    void aMalformedListIsRefused()
    {
        const ServedStore served;
        for (const QByteArray list : {"", "x", "[]", "[1]", "{}", R"([{"namespaceName":"a","notificationId":1.5}])"})
            QCOMPARE(served.get("/notifications/v2?appId=shop&notifications=" + list.toPercentEncoding()).status, 400);
    }

    void aClientThatHangsUpIsForgotten()
    {
        const ServedStore served;
        served.hold(m_shop, {{"application", -1}}).reset();
        QTRY_COMPARE_WITH_TIMEOUT(served.metric("leto_held_polls"), 0, 30'000);
    }

    void stoppingEndsThePollsAndKeepsASubmitWhole()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        std::vector<std::unique_ptr<RawClient>> polls(3);
        std::ranges::generate(polls, [&] { return served.hold(m_shop, served.firstPoll(m_shop, "application")); });
        const std::string plan = writePlan(changeTo(served.admin(), "shop/dev", "a=2 b=2"), JsonStyle::Compact);
        RawClient writer(served.server->port());
        writer.send(RawClient::format("POST", "/api/v1/changes", AdminToken, QByteArray::fromStdString(plan)));
        served.server->process.terminate();
        for (const auto &poll : polls) {
            const int status = poll->receive().status;
            QVERIFY(status == 304 || status == 200);
        }
        const bool landed = writer.receive().status == 200;
        // An overrun of the four-second deadline would make the status 5.
        QVERIFY(served.server->process.waitForFinished());
        QCOMPARE(served.server->process.exitCode(), 0);
        served.restart();
        QCOMPARE(served.items("shop/default/application"), landed ? R"({"a":"2","b":"2"})" : R"({"a":"1"})");
    }
};

LETO_TEST(PollsTest)

} // namespace leto::test

#include "polls_test.moc"
