#include "tests/app/server/served_store.h"

namespace leto::test {

/// The proof of delivery, through the real letod and letoctl.
class InstancesTest : public QObject {
    Q_OBJECT

    /// Such as "shop 10.0.0.1 2, shop 10.0.0.2 1 behind".
    static QString holdings(Backend &backend, std::string_view address)
    {
        QStringList parts;
        const Delivery delivery = must(ask(backend, request::ListInstances{stateOf(backend, address).info.id}));
        for (const Instance &one : delivery.instances)
            parts.append(fill("%1 %2 %3", one.app, one.ip, one.release) + (one.gray ? " gray" : "")
                         + (one.current ? "" : " behind"));
        return parts.join(", ");
    }

private slots:
    void readersCountWhereTheyAreSuppliedFrom()
    {
        ServedStore served;
        served.release("infra/dev/db", "a=1");
        must(ask(served.admin(), request::SetPublic{"infra", "db"}));
        served.release("shop/dev/db", "b=1");
        served.items("shop/default/db?ip=10.0.0.1");
        served.items("bank/east/db?ip=10.0.0.2");
        QCOMPARE(holdings(served.admin(), "infra/dev/db"), "bank 10.0.0.2 1, shop 10.0.0.1 1");
        QCOMPARE(holdings(served.admin(), "shop/dev/db"), "shop 10.0.0.1 1");
        served.release("infra/dev/east/db", "a=2");
        QCOMPARE(holdings(served.admin(), "infra/dev/db"), "shop 10.0.0.1 1");
        QCOMPARE(holdings(served.admin(), "infra/dev/east/db"), "bank 10.0.0.2 0 behind");
    }

    void aGrayChangeIsOwedOnlyToItsAudience()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        served.items("shop/default/application?ip=10.0.0.1");
        served.items("shop/default/application?ip=10.0.0.2&label=canary");
        served.ok("set shop/dev a=2 --gray-label canary");
        QCOMPARE(holdings(served.admin(), "shop/dev"), "shop 10.0.0.1 1, shop 10.0.0.2 1 behind");
        served.items("shop/default/application?ip=10.0.0.2&label=canary");
        QCOMPARE(holdings(served.admin(), "shop/dev"), "shop 10.0.0.1 1, shop 10.0.0.2 1 gray");
        served.ok("gray abandon shop/dev");
        QCOMPARE(holdings(served.admin(), "shop/dev"), "shop 10.0.0.1 1, shop 10.0.0.2 1 gray behind");
    }

    void everyNodeAndTheFileSeeThemAllAndARestartLosesNone()
    {
        ServedStore served;
        const Revision revision = served.release("shop/dev", "a=1").revision;
        served.items("shop/default/application?ip=10.0.0.1");
        {
            const ServerProcess other(served.letoctl.store(), ServedStore::openToLoopback());
            RawClient(other.port()).exchange(ServedStore::request("/configs/shop/default/application?ip=10.0.0.2"));
        }
        const QString both = "shop 10.0.0.1 1, shop 10.0.0.2 1";
        QCOMPARE(holdings(served.admin(), "shop/dev"), both);
        Clients clients;
        Backend &embedded = clients.connect(served.letoctl.store());
        QTRY_COMPARE_WITH_TIMEOUT(holdings(embedded, "shop/dev"), both, 30'000);
        served.restart();
        QCOMPARE(holdings(served.admin(), "shop/dev"), both);
        QCOMPARE(catalogOf(embedded).revision, revision);
    }

    void aReleaseNumberFromBeforeARestoreProvesNothing()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        served.letoctl.ok("backup one.letobackup");
        served.release("shop/dev", "a=lost");
        served.items("shop/default/application?ip=10.0.0.1");
        served.letoctl.ok("restore one.letobackup --replace");
        served.release("shop/dev", "a=2");
        QCOMPARE(holdings(served.admin(), "shop/dev"), "shop 10.0.0.1 2 behind");
        served.items("shop/default/application?ip=10.0.0.1");
        QCOMPARE(holdings(served.admin(), "shop/dev"), "shop 10.0.0.1 2");
    }

    void aMistypedNameDoesNotPassForAnAppThatSigns()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        QVERIFY_RUN(served.run("access-key users SHOP/Dev --unsigned"), 0, "No instance");
        QVERIFY_RUN(served.run("access-key users shpo/dev --unsigned"), 2, "no app shpo");
        QVERIFY_RUN(served.run("access-key users shop/dve --unsigned"), 2, "no environment dve");
    }

    void waitingEndsWhenAllHaveItOrNamesTheRest()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        QVERIFY_RUN(served.run("instances shop/dev --wait"), 0, "No instance");
        served.items("shop/default/application?ip=10.0.0.1");
        served.items("shop/default/application?ip=10.0.0.2&label=%1B[2J%FF");
        served.release("shop/dev", "a=2");
        served.items("shop/default/application?ip=10.0.0.1");
        const Run late = served.run("instances shop/dev --behind --wait-timeout 100ms");
        QVERIFY_RUN(late, 1, "1 of 2 instances have release 2");
        QVERIFY(late.out.contains("10.0.0.2") && !late.out.contains("10.0.0.1") && !late.out.contains('\x1B'));
        const auto waiter = served.letoctl.start("instances shop/dev --wait");
        served.items("shop/default/application?ip=10.0.0.2&label=%1B[2J%FF");
        QVERIFY_RUN(finish(*waiter), 0, "2 of 2 instances have release 2");
    }

    void aReleaseCanWaitForItsInstances()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        const QByteArray reader = "appId=shop&cluster=default";
        served.items("shop/default/application");
        const auto poll = served.hold(reader, served.firstPoll(reader, "application"));
        const auto writer = served.letoctl.start("set shop/dev a=2 --wait");
        QCOMPARE(poll->receive().status, 200);
        served.items("shop/default/application");
        QVERIFY_RUN(finish(*writer), 0, "1 of 1 instance has release 2");
        QVERIFY_RUN(served.run("set shop/dev a=3 --wait-timeout 100ms"), 1, "shop at 127.0.0.1 has release 2");
        QCOMPARE(contentOf(served.admin(), "shop/dev"), "a=3");
    }

    void waitingFailsWhileAGrayChangeHidesTheKey()
    {
        ServedStore served;
        served.release("shop/dev", "f=on");
        served.ok("set shop/dev f=broken new=1 --gray-ip 10.0.0.1");
        served.letoctl.put("off.properties", "f=off\n");
        // The first makes a release, and the others ask for what is released already.
        for (const QString command :
             {"set shop/dev f=off", "set shop/dev f=off", "apply shop/dev off.properties", "set shop/dev -d new"})
            QVERIFY_RUN(served.run(command + " --wait"), 1, "hidden-by-gray: ");
        QCOMPARE(served.run("set shop/dev other=1 --wait").status, 0);
    }
};

LETO_TEST(InstancesTest)

} // namespace leto::test

#include "instances_test.moc"
