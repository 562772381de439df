#include "app/desktop/workspace/rights.h"
#include "core/formats/plan/plan.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTextEdit>

namespace leto::test {

class PolicyWindowTest : public QObject {
    Q_OBJECT

    static std::string descriptionOf(Office &office)
    {
        return must(ask(office.server.admin(), request::GetProposal{1})).change.description;
    }

    static QString discussion(const Office &office) { return office.desk.get<QTextEdit>("discussion").toPlainText(); }

    static void freeze(Office &office, std::chrono::milliseconds length, std::chrono::milliseconds delay = {})
    {
        const Time from = currentTime() + delay;
        must(ask(office.server.admin(), request::AddFreeze{scopeOf("*/prod"), from + length, from, "the sale"}));
    }

private slots:
    void aProposalHasADescriptionAndALink()
    {
        Office office;
        office.startWith(office.hire("bob", Role::Modify), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        office.user.press("Alt+W");
        office.user.fill("<b>For the sale");
        photograph(office.desk, "description");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(discussion(office), "<b>For the sale");
        photograph(office.desk, "proposed");
        const QString link = office.server.url() + "/proposals/1";
        office.user.click(*office.desk.get<QLabel>("status").findChild<QAbstractButton *>());
        QCOMPARE(QGuiApplication::clipboard()->text(), link);
        QGuiApplication::clipboard()->clear();
        office.user.click("Copy link");
        QCOMPARE(QGuiApplication::clipboard()->text(), link);

        office.user.click("Revise…");
        setValue(office.desk, office.user, "host", "e");
        office.user.press("Ctrl+S");
        QCOMPARE(office.desk.get<QPlainTextEdit>("description").toPlainText(), "<b>For the sale");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(discussion(office), "bob revised it");
        QCOMPARE(descriptionOf(office), "<b>For the sale");
    }

    void aPlanKeepsItsDescription()
    {
        Office office;
        Change plan = changeTo(office.server.admin(), "shop/dev", "pool=8 host=d");
        plan.description = "<i>Why\r\n\r\nBecause";
        must(savePlan(office.desk.path("a.letoplan"), plan));
        office.startWith(AdminToken);
        office.desk.window().openPlan(office.desk.path("a.letoplan"));
        QCOMPARE(office.desk.get<QPlainTextEdit>("description").toPlainText(), "<i>Why\n\nBecause");
        QVERIFY(!office.desk.page()->isModified());
        photograph(office.desk, "plan-description");
        office.user.click("Propose");
        LETO_TRY_CONTAINS(discussion(office), "Because");
        QCOMPARE(descriptionOf(office), plan.description);
    }

    void onlyTheLastApprovalAlsoReleases()
    {
        Office office;
        Backend &admin = office.server.admin();
        must(ask(admin, request::SetApprovalRule{scopeOf("shop/dev"), true, 2}));
        Backend &bob = office.server.user("bob", Role::Modify);
        Office::propose(bob, "shop/dev", "pool=8 host=d", "First");
        const Proposal second = Office::propose(bob, "shop/dev", "pool=4 host=e", "Second");
        office.startWith(office.hire("mei", Role::Release));
        office.user.click(office.desk.get<QListWidget>("proposals"), "First");
        LETO_TRY_CONTAINS(office.desk.messages(), "It needs 2 approvals.");
        QVERIFY(!office.button("Release")->isEnabled());
        photograph(office.desk, "two-approvals");
        office.user.click("Approve");
        LETO_TRY_CONTAINS(office.desk.messages(), "Approved by mei. It still needs 1 approval.");
        QVERIFY(!office.button("Release")->isEnabled());

        must(ask(admin, request::ReviewProposal{2, Verdict::Approve, {}, second.fingerprint}));
        office.user.click(office.desk.get<QListWidget>("proposals"), "Second");
        office.user.click("Approve and release");
        LETO_TRY_COMPARE(contentOf(admin, "shop/dev"), "pool=4 host=e");
    }

    void anApprovalFromOutsideTheGroupIsNotOffered()
    {
        Office office;
        must(ask(office.server.admin(), request::AddGroup{"sre"}));
        must(ask(office.server.admin(), request::SetApprovalRule{scopeOf("shop/dev"), true, 1, "sre"}));
        Office::propose(office.server.user("bob", Role::Modify), "shop/dev", "pool=8", "Pool");
        office.startWith(office.hire("mei", Role::Release));
        office.user.click(office.desk.get<QListWidget>("proposals"), "Pool");
        LETO_TRY_CONTAINS(office.desk.messages(), "1 approval from @sre");
        QVERIFY(!office.button("Approve")->isEnabled());
        QCOMPARE(office.toast(), "");
    }

    void aFreezeShowsAndAnEmergencyPasses()
    {
        Office office;
        freeze(office, std::chrono::hours(1));
        office.startWith(AdminToken, "shop/prod");
        LETO_TRY_CONTAINS(office.desk.messages(), "*/prod is frozen until");
        setValue(office.desk, office.user, "pool", "8");
        photograph(office.desk, "frozen-editor");
        office.user.press("Ctrl+S");
        LETO_TRY_CONTAINS(office.desk.messages(), "(the sale). You can propose");
        office.user.click("Emergency release…");
        QVERIFY(office.desk.messages().contains("live in a freeze."));
        photograph(office.desk, "frozen-review");
        office.user.fill("Outage", "Return");
        LETO_TRY_COMPARE(contentOf(office.server.admin(), "shop/prod"), "pool=8 host=p");

        Office::propose(office.server.user("bob", Role::Modify), "shop/prod", "pool=9 host=p", "More");
        office.user.click(office.desk.get<QListWidget>("proposals"), "More");
        LETO_TRY_CONTAINS(office.desk.messages(), "(the sale). It still applies");
        QVERIFY(!office.button("Release")->isEnabled());
        photograph(office.desk, "frozen-proposal");
        office.user.click("Emergency release…");
        office.user.fill("Again", "Return");
        LETO_TRY_CONTAINS(discussion(office), "in an emergency");
    }

    void aFreezeBeginsAndEndsByItself()
    {
        Office office;
        office.startWith(office.hire("mei", Role::Release), "shop/prod");
        freeze(office, std::chrono::seconds(3), std::chrono::seconds(1));
        LETO_TRY_CONTAINS(office.desk.messages(), "frozen");
        LETO_TRY_COMPARE(office.desk.messages(), "");
    }

    void aTokenThatMayNotRevealIsToldSo()
    {
        Office office;
        office.startWith(
            must(ask(office.server.admin(), request::CreateToken{.user = "admin", .reveals = false})).secret);
        QVERIFY(whyNotRevealing(office.desk.workspace(), scopeOf("shop/dev")).contains("may not reveal"));
    }
};

LETO_TEST(PolicyWindowTest)

} // namespace leto::test

#include "policy_test.moc"
