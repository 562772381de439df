#include "app/desktop/proposals/proposal_page.h"
#include "app/desktop/tree/namespace_tree.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTextEdit>

namespace leto::test {

class ProposalsTest : public QObject {
    Q_OBJECT

    static ProposedChange stored(Office &office, ProposalId id = 1)
    {
        return must(ask(office.server.admin(), request::GetProposal{id}));
    }

    static void open(Office &office, const QString &title)
    {
        office.user.click(office.desk.get<QListWidget>("proposals"), title);
        LETO_TRY_CONTAINS(office.desk.messages(), "still applies");
    }

    static void proposeDrafts(Office &office)
    {
        office.user.press("Ctrl+S");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "still applies");
    }

    static QString discussion(const Office &office) { return office.desk.get<QTextEdit>("discussion").toPlainText(); }

private slots:
    void aColleaguesChangeIsReleasedInThreeActions()
    {
        Office office;
        office.requireApproval("shop/prod");
        office.startWith(office.hire("mei", Role::Release), "shop/prod");
        Office::propose(office.server.user("bob", Role::Modify), "shop/prod", "pool=8 ttl=30", "A larger pool");
        LETO_TRY_CONTAINS(office.rows("proposals"), "A larger pool");
        QVERIFY(office.button("1 proposal"));
        QVERIFY(cellWith(office.desk.get<NamespaceTree>(), "shop/prod/application · has unreleased changes").isValid());

        open(office, "A larger pool");
        office.user.press("Ctrl+Return");
        QCOMPARE(stored(office).proposal.approvers.size(), 0U);
        office.user.press("Return");
        LETO_TRY_CONTAINS(discussion(office), "mei released it");
        QCOMPARE(office.user.actions(), 3);
        QCOMPARE(contentOf(office.server.admin(), "shop/prod"), "pool=8 ttl=30");
        QCOMPARE(office.rows("proposals"), "");
        office.user.press("Ctrl+Shift+H");
        LETO_TRY_CONTAINS(office.rows("releases"), "bob, approved by mei, released by mei");
    }

    void whatIsProposedLeavesTheDraftAndCanComeBack()
    {
        Office office;
        office.startWith(office.hire("bob", Role::Modify), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        setValue(office.desk, office.user, "host", "e");
        office.user.press("Ctrl+S");
        QVERIFY(!office.button("Submit")->isEnabled());
        QVERIFY(office.desk.messages().contains("do not have the release role"));
        office.user.click(office.desk.get<QAbstractItemView>("entries"), "host", 2);
        office.user.press("Space");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "still applies");
        QCOMPARE(describe(stored(office).change.sets.at(0).entries), "~pool=8");
        QCOMPARE(office.desk.draft("shop/dev"), "~host=e");
        QVERIFY(office.button("Release")->toolTip().contains("do not have the release role"));

        // The window announces the end of a proposal that it has listed.
        LETO_TRY_COMPARE(office.desk.workspace().catalog().proposals.size(), 1U);
        must(ask(office.server.admin(), request::ReviewProposal{1, Verdict::Reject, "Too many"}));
        LETO_TRY_CONTAINS(office.toast(), "admin rejected it");
        office.user.press("Ctrl+W");
        office.user.press("Ctrl+Shift+P");
        LETO_TRY_CONTAINS(office.rows("allProposals"), "Rejected");
        office.user.press("Return");
        office.user.click("Copy to my drafts");
        QCOMPARE(office.desk.draft("shop/dev"), "~pool=8 ~host=e");
    }

    void revisingVoidsApprovals()
    {
        Office office;
        office.requireApproval("shop/dev");
        office.startWith(office.hire("mei", Role::Release), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        proposeDrafts(office);
        QVERIFY(!office.button("Release")->isEnabled());
        must(ask(office.server.admin(),
                 request::ReviewProposal{1, Verdict::Approve, {}, stored(office).proposal.fingerprint}));
        LETO_TRY_CONTAINS(office.desk.messages(), "Approved by admin");
        QVERIFY(office.button("Release")->isEnabled());

        office.user.click("Revise…");
        setValue(office.desk, office.user, "host", "e");
        proposeDrafts(office);
        LETO_TRY_CONTAINS(discussion(office), "mei revised it");
        QCOMPARE(describe(stored(office).change.sets.at(0).entries), "~pool=8 ~host=e");
        QVERIFY(!office.button("Release")->isEnabled());
        QCOMPARE(office.desk.draft("shop/dev"), "");
        office.user.click("Withdraw");
        LETO_TRY_CONTAINS(office.desk.messages(), "Withdrawn");
    }

    void aDiscardedRevisionReplacesNothing()
    {
        Office office;
        office.startWith(office.hire("bob", Role::Modify), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        proposeDrafts(office);
        office.user.click("Revise…");
        office.run("Discard the draft");
        setValue(office.desk, office.user, "host", "e");
        proposeDrafts(office);
        QCOMPARE(describe(stored(office, 1).change.sets.at(0).entries), "~pool=8");
        QCOMPARE(describe(stored(office, 2).change.sets.at(0).entries), "~host=e");
    }

    void nothingUnreadOrInConflictIsReleased()
    {
        Office office;
        Backend &bob = office.server.user("bob", Role::Modify);
        Office::propose(bob, "shop/dev", "pool=8 host=d", "Pool");
        office.startWith(office.hire("mei", Role::Release));
        open(office, "Pool");
        must(ask(bob, request::ReviseProposal{1, changeTo(bob, "shop/dev", "pool=800 host=d")}));
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "bob has revised this");
        QVERIFY(!office.button("Approve")->isEnabled());
        QCOMPARE(contentOf(bob, "shop/dev"), "pool=4 host=d");

        office.user.click("Show the new version");
        LETO_TRY_CONTAINS(office.rows("entries"), "800");
        release(office.server.admin(), "shop/dev", "pool=5 host=d");
        LETO_TRY_CONTAINS(office.desk.messages(), "1 conflict, so its author must revise");
        QVERIFY(!office.button("Release")->isEnabled());
    }

    void remarksStayText()
    {
        const QString markup = "<img src=x><b>hi &amp; %1";
        Office office;
        Office::propose(office.server.user("bob", Role::Modify), "shop/dev", "pool=8 host=d", toUtf8(markup));
        office.startWith(office.hire("mei", Role::Release));
        open(office, markup);
        QCOMPARE(office.desk.get<QLabel>("proposalTitle").textFormat(), Qt::PlainText);
        QVERIFY(!office.desk.get<QListWidget>("proposals").item(0)->toolTip().contains("<img"));
        office.user.click(office.desk.get<QPlainTextEdit>("remark"));
        office.user.fill(markup, "Ctrl+Return");
        LETO_TRY_CONTAINS(discussion(office), markup);
        QCOMPARE(stored(office).proposal.state, ProposalState::Open);

        LETO_TRY_COMPARE(office.desk.get<QPlainTextEdit>("remark").toPlainText(), "");
        office.user.fill("No");
        office.user.click("Reject");
        LETO_TRY_CONTAINS(office.desk.messages(), "Rejected");
        QCOMPARE(stored(office).proposal.events.back().text, "No");
    }

    void anAdminReleasesInAnEmergency()
    {
        Office office;
        office.requireApproval("*/prod");
        office.startWith(AdminToken, "shop/prod");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        office.user.click("Emergency release…");
        office.user.fill("  ", "Return");
        QCOMPARE(contentOf(office.server.admin(), "shop/prod"), "pool=4 host=p");
        office.user.fill("Outage", "Return");
        LETO_TRY_CONTAINS(office.toast(), "is live");

        setValue(office.desk, office.user, "pool", "9");
        proposeDrafts(office);
        office.user.click("Emergency release…");
        office.user.fill("Again", "Return");
        LETO_TRY_CONTAINS(discussion(office), "in an emergency");
        office.user.press("Ctrl+Shift+H");
        LETO_TRY_CONTAINS(office.rows("releases"), "Emergency (Outage)");
        QVERIFY(office.rows("releases").contains("Emergency (Again)"));
    }

    void aViewerIsToldWhyNot()
    {
        Office office;
        office.startWith(office.hire("eve", Role::View), "shop/dev");
        QVERIFY(office.desk.get<QLabel>("release").text().startsWith("view only"));
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        QVERIFY(!office.button("Propose")->isEnabled());
        QVERIFY(!office.button("Submit")->isEnabled());
        QVERIFY(office.desk.messages().contains("do not have the modify role on shop/dev"));
    }
};

LETO_TEST(ProposalsTest)

} // namespace leto::test

#include "proposals_test.moc"
