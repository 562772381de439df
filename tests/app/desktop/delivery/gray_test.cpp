#include "app/desktop/delivery/gray_page.h"
#include "app/desktop/review/change_review_page.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/tree/namespace_tree.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "core/model/requests/served_requests.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QListWidget>

namespace leto::test {

class GrayWindowTest : public QObject {
    Q_OBJECT

    static std::optional<Gray> grayOf(Office &office, std::string_view address = "shop/dev")
    {
        return must(ask(office.server.admin(), request::GetGray{stateOf(office.server.admin(), address).info.id}));
    }

    /// "~pool=8 for label canary"
    static QString sent(Office &office, std::string_view address = "shop/dev")
    {
        const std::optional<Gray> gray = grayOf(office, address);
        return gray ? describe(gray->entries) + " for " + describeAudience(gray->audience) : QString();
    }

    static Change grayChange(Office &office, std::string_view pairs, const std::string &label = "canary")
    {
        Change change = changeTo(office.server.admin(), "shop/dev", pairs);
        change.title = "Try a larger pool";
        change.sets[0] = sendingToGray(change.sets[0], {{.labels = {label}}}, grayOf(office));
        return change;
    }

    static void sendGray(Office &office, std::string_view pairs, const std::string &label = "canary")
    {
        must(office.server.admin().submit(grayChange(office, pairs, label)).result());
    }

    static void openGray(Office &office)
    {
        office.user.press("Ctrl+Shift+G");
        LETO_TRY_CONTAINS(office.desk.messages(), "Only these clients");
    }

private slots:
    void aDocumentsGrayChangeIsShownByKey_data()
    {
        QTest::addColumn<bool>("isWhole");
        QTest::newRow("keys") << false;
        QTest::newRow("a whole text") << true;
    }

    void aDocumentsGrayChangeIsShownByKey()
    {
        QFETCH(bool, isWhole);
        Desk desk;
        const char *const address = "shop/dev/app.yml";
        desk.release(address, Snapshot(std::array{makeItem({"content", "pool: 4\nhost: d\n"})}));
        const NamespaceState state = desk.state(address);
        const ItemPtr base = isWhole ? state.items.find("content") : keysOf(state).find("pool");
        const Entry entry{base, withValue(*base, isWhole ? "pool: 8\nhost: d\n" : "8")};
        const ItemChangeSet set = sendingToGray(editOf(state.info, {entry}), {{.labels = {"canary"}}}, {});
        must(desk.colleague().submit(makeChange(desk.catalog(), {set})).result());
        desk.start(address);
        Admin admin(desk);
        admin.press("Ctrl+Shift+G");
        LETO_TRY_CONTAINS(desk.messages(), "Only these clients");
        QCOMPARE(desk.messages().contains("replaces the whole text"), isWhole);
        QVERIFY(cellWith(desk.get<ChangeTable>(), "pool").isValid());
        admin.click("Release to all…");
        submitReview(desk, admin);
        QCOMPARE(desk.state(address).items.find("content")->value.shown(), "pool: 8\nhost: d\n");
    }

    void goesToSomeClientsAndThenToAll()
    {
        Office office;
        office.startWith(AdminToken, "shop/prod");
        setValue(office.desk, office.user, "pool", "8");
        office.user.click(gridOf(office.desk), "host");
        office.user.press("Del");
        office.user.press("Ctrl+G");
        office.user.press("Return");
        QVERIFY(office.desk.messages().contains("Enter an address"));
        office.type("ips", "10.0.0.7 10.0.0.999", "Return");
        QVERIFY(office.desk.messages().contains("10.0.0.999"));
        office.type("ips", " 10.0.0.7,10.1.0.0/16 ");
        office.type("labels", "canary", "Return");
        QVERIFY(office.desk.messages().contains("only for: 10.0.0.7, 10.1.0.0/16, label canary"));
        office.user.press("Ctrl+Return");
        photograph(office.desk, "gray-review");
        QCOMPARE(sent(office, "shop/prod"), "");
        office.user.press("Return");
        LETO_TRY_CONTAINS(office.toast(), "The gray change of shop/prod/application is live");
        QCOMPARE(sent(office, "shop/prod"), "~pool=8 -host for 10.0.0.7, 10.1.0.0/16, label canary");
        QCOMPARE(contentOf(office.server.admin(), "shop/prod"), "pool=4 host=p");
        QCOMPARE(office.desk.draft("shop/prod"), "");
        QTRY_VERIFY(cellWith(office.desk.get<NamespaceTree>(), "shop/prod/application · has a gray change").isValid());

        openGray(office);
        office.user.click("Widen or narrow…");
        office.type("labels", "canary, beta", "Return");
        submitReview(office.desk, office.user);
        QVERIFY(sent(office, "shop/prod").endsWith("label canary, label beta"));
        LETO_TRY_CONTAINS(office.desk.messages(), "label beta");

        office.user.press("Ctrl+Return");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/prod"), "pool=8");
        QCOMPARE(sent(office, "shop/prod"), "");
        QTRY_VERIFY(!office.button("Release to all…"));
        photograph(office.desk, "gray-none");
    }

    void anUntickedKeyIsNamed()
    {
        Office office;
        sendGray(office, "pool=8 host=e");
        office.startWith(AdminToken, "shop/dev");
        openGray(office);
        office.user.click("Release to all…");
        office.user.click(office.desk.get<QAbstractItemView>("entries"), "host", 2);
        office.user.press("Space");
        LETO_TRY_CONTAINS(office.desk.messages(), "no client gets their gray values any more: \"host\"");
        photograph(office.desk, "gray-untick");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=8 host=d");
        QCOMPARE(sent(office), "");
    }

    void aKeyThatWasReleasedMeanwhileIsSettled()
    {
        Office office;
        sendGray(office, "pool=8 host=d");
        office.startWith(AdminToken, "shop/dev");
        setValue(office.desk, office.user, "pool", "6");
        office.user.press("Ctrl+S");
        LETO_TRY_CONTAINS(office.desk.messages(), "keep their gray values: \"pool\"");
        submitReview(office.desk, office.user);
        openGray(office);
        LETO_TRY_CONTAINS(office.desk.messages(), "1 conflict with a later release");
        office.user.click("Release to all…");
        LETO_TRY_CONTAINS(office.desk.messages(), "1 conflict");
        office.user.click("Show");
        office.user.click("Take theirs");
        QVERIFY(office.desk.messages().contains("abandons"));
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=6 host=d");
        QCOMPARE(sent(office), "");
    }

    void isAbandonedAfterItsEditsAreKept()
    {
        Office office;
        sendGray(office, "pool=8 host=d");
        office.startWith(AdminToken, "shop/dev");
        openGray(office);
        office.user.click("Copy to my draft");
        openGray(office);
        office.user.click("Abandon…");
        LETO_TRY_CONTAINS(office.desk.messages(), "any more: \"pool\"");
        photograph(office.desk, "gray-abandon");
        submitReview(office.desk, office.user);
        QCOMPARE(sent(office), "");
        QCOMPARE(stateOf(office.server.admin(), "shop/dev").info.release, 1);
        QCOMPARE(office.desk.draft("shop/dev"), "~pool=8");
    }

    void joinsOnlyTheGrayChangeThatWasSeen()
    {
        Office office;
        sendGray(office, "pool=8 host=d");
        office.startWith(AdminToken, "shop/dev");
        setValue(office.desk, office.user, "host", "e");
        office.user.press("Ctrl+S");
        office.user.click("Gray release…");
        office.type("labels", "beta", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "so its clients also get: \"pool\"");
        QVERIFY(office.desk.messages().contains("went to: label canary"));
        sendGray(office, "pool=9 host=d", "other");
        LETO_TRY_CONTAINS(office.desk.get<Banner>("problems").text(), "gray change");
        office.user.press("Ctrl+Return");
        QCOMPARE(sent(office), "~pool=9 for label other");
        office.user.click("Other clients…");
        office.user.press("Return");
        submitReview(office.desk, office.user);
        QCOMPARE(sent(office), "~pool=9 ~host=e for label beta");
    }

    void goesByProposalWhereApprovalIsRequired()
    {
        Office office;
        office.requireApproval("shop/dev");
        office.startWith(office.hire("mei", Role::Release), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+G");
        office.type("labels", "canary", "Return");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "still applies");
        QVERIFY(office.desk.messages().contains("only for: label canary"));
        QVERIFY(!office.button("Revise…")->isEnabled());
        QCOMPARE(office.desk.draft("shop/dev"), "");
        const Proposal proposal = catalogOf(office.server.admin()).proposals.at(0);
        must(ask(office.server.admin(), request::ReviewProposal{1, Verdict::Approve, {}, proposal.fingerprint}));
        LETO_TRY_CONTAINS(office.desk.messages(), "Approved by admin");
        photograph(office.desk, "gray-proposal");
        office.user.press("Ctrl+Return");
        LETO_TRY_COMPARE(sent(office), "~pool=8 for label canary");
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=4 host=d");
    }

    void aPlanKeepsItsAudienceWhenAnEntryIsUnticked()
    {
        Office office;
        const QString path = office.desk.path("try.letoplan");
        must(savePlan(path, grayChange(office, "pool=8 host=e")));
        office.startWith(AdminToken);
        office.desk.window().openPlan(path);
        LETO_TRY_CONTAINS(office.desk.messages(), "only for: label canary");
        office.user.click(office.desk.get<QAbstractItemView>("entries"), "host", 2);
        office.user.press("Space");
        photograph(office.desk, "gray-plan");
        office.user.click("Send as gray");
        LETO_TRY_COMPARE(sent(office), "~pool=8 for label canary");
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=4 host=d");
    }
};

LETO_TEST(GrayWindowTest)

} // namespace leto::test

#include "gray_test.moc"
