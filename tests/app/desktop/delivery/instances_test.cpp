#include "core/model/requests/delivery_requests.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"
#include "tests/support/service/raw_client.h"

#include <QLabel>
#include <QLineEdit>

namespace leto::test {
namespace {

/// A letod that answers unsigned reads, and the window on it.
struct Fleet {
    Fleet() : letod(office.desk.storePath(), {"--allow-unsigned", "127.0.0.0/8"})
    {
        release(clients.connect(letod.url()), "shop/dev", "pool=4 host=d");
        qputenv("LETO_TOKEN", AdminToken);
        office.desk.startOn(letod.url(), "shop/dev");
        qunsetenv("LETO_TOKEN");
    }

    /// The instance at 10.0.0.N fetches its configuration.
    RawClient::Reply fetch(int number, const QByteArray &label = {}) const
    {
        return RawClient(letod.port())
            .exchange(RawClient::format("GET",
                                        "/envs/dev/configs/shop/default/application?ip=10.0.0."
                                            + QByteArray::number(number) + "&label=" + label));
    }

    Office office;
    ServerProcess letod;
    Clients clients;
};

} // namespace

class InstancesWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aSubmitIsFollowedUntilAllHaveIt()
    {
        Fleet fleet;
        Office &office = fleet.office;
        for (int number = 1; number <= 40; ++number)
            QCOMPARE(fleet.fetch(number).status, 200);
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        submitReview(office.desk, office.user);
        QCOMPARE(office.user.actions(), 4);
        LETO_TRY_CONTAINS(office.desk.messages(), "0 of 40 instances have release 2");
        QVERIFY(gridOf(office.desk).hasFocus());
        for (int number = 1; number <= 38; ++number)
            fleet.fetch(number);
        LETO_TRY_CONTAINS(office.desk.messages(),
                          "38 of 40 instances have release 2. Not yet: shop at 10.0.0.39, shop at 10.0.0.40.");
        photograph(office.desk, "delivery");

        office.user.click("Instances");
        LETO_TRY_CONTAINS(office.rows("instances").section('\n', 0, 0), "10.0.0.39|shop|default||release 1|behind");
        photograph(office.desk, "instances");
        office.user.press("Ctrl+F");
        office.user.fill("behind");
        QCOMPARE(office.rows("instances").count('\n'), 1);
        fleet.fetch(39);
        fleet.fetch(40);
        LETO_TRY_COMPARE(office.rows("instances"), "");
        QTRY_VERIFY_WITH_TIMEOUT(!office.desk.messages().contains("Not yet"), 30'000);
    }

    void withNoInstancesNothingIsSaid()
    {
        Office office;
        office.startWith(AdminToken, "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        submitReview(office.desk, office.user);
        // This answer comes after the strip's.
        must(ask(office.desk.workspace().backend(),
                 request::ListInstances{stateOf(office.server.admin(), "shop/dev").info.id}));
        office.user.press("Ctrl+I");
        QCOMPARE(office.desk.messages(), "");
        photograph(office.desk, "instances-none");
    }

    void theGrayPageShowsWhoHasIt()
    {
        Fleet fleet;
        Office &office = fleet.office;
        for (int number = 1; number <= 6; ++number)
            fleet.fetch(number, number <= 2 ? "canary" : "");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+G");
        office.type("labels", "canary");
        LETO_TRY_CONTAINS(office.desk.get<QLabel>("audienceReach").text(), "chooses 2 of the 6 instances");
        photograph(office.desk, "audience");
        office.user.press("Return");
        submitReview(office.desk, office.user);
        QVERIFY(fleet.fetch(1, "canary").body.contains("\"8\""));
        QVERIFY(fleet.fetch(3).body.contains("\"4\""));
        office.user.press("Ctrl+Shift+G");
        LETO_TRY_COMPARE(office.desk.get<QLabel>("grayReach").text(),
                         "1 of 2 chosen instances have it. Not chosen: 4.");
        QVERIFY(office.rows("grayInstances").startsWith("shop at 10.0.0.2 (label canary)|not yet"));
        photograph(office.desk, "gray-page");
    }

    void anAccessKeyObservesAndThenEnforces()
    {
        Fleet fleet;
        Office &office = fleet.office;
        fleet.fetch(1);
        office.run("Administration");
        office.user.click("Access keys");
        office.user.click("New key…");
        photograph(office.desk, "key-dialog");
        office.type("keyName", "<b>spring", "Return");
        QVERIFY(office.desk.get<QLineEdit>("secret").text().size() >= 32);
        photograph(office.desk, "key-secret");
        office.user.click("Close");
        LETO_TRY_CONTAINS(office.rows("accessKeys"), "shop/dev|<b>spring|observing");
        LETO_TRY_CONTAINS(office.rows("signers"), "shop at 10.0.0.1|does not sign yet");
        QCOMPARE(fleet.fetch(1).status, 200);

        office.user.click("Enforce");
        LETO_TRY_CONTAINS(office.desk.messages(), "would be refused: 1");
        photograph(office.desk, "keys");
        office.user.click("Enforce it");
        LETO_TRY_CONTAINS(office.rows("accessKeys"), "enforced");
        QCOMPARE(fleet.fetch(1).status, 401);
        office.user.click("Delete");
        office.user.click("Delete it");
        LETO_TRY_COMPARE(office.rows("accessKeys"), "");
    }

    void accessKeysNeedOnlyTheReleaseRoleAndWorkOnAFile()
    {
        for (const bool isOnFile : {false, true}) {
            Office office;
            office.desk.release("shop/prod", "pool=4");
            if (isOnFile)
                office.desk.start();
            else
                office.startWith(office.hire("mei", Role::Release, "shop/prod"));
            office.run("Administration");
            office.user.click("Access keys");
            office.user.click("New key…");
            office.user.click("Create");
            office.user.click("Close");
            LETO_TRY_CONTAINS(office.rows("accessKeys"), "shop/prod||observing");
        }
    }
};

LETO_TEST(InstancesWindowTest)

} // namespace leto::test

#include "instances_test.moc"
