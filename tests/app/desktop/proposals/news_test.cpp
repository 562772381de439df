#include "app/desktop/proposals/proposal_news.h"
#include "core/model/requests/schedule_requests.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

namespace leto::test {

class NewsTest : public QObject {
    Q_OBJECT

    /// Waits until the window has read all that was written so far.
    static void catchUp(Office &office)
    {
        office.desk.workspace().refresh();
        office.desk.settle();
    }

private slots:
    void anApproverIsToldOnce()
    {
        Office office;
        office.requireApproval("shop/prod");
        Backend &bob = office.server.user("bob", Role::Modify);
        office.startWith(office.hire("mei", Role::Release));
        int count = 0;
        connect(office.desk.window().findChild<ProposalNews *>(), &ProposalNews::arrived, this, [&count] { ++count; });
        Office::propose(bob, "shop/prod", "pool=8 host=p", "<b>A larger pool");
        LETO_TRY_COMPARE(office.toast(), "bob asks you to approve proposal 1: <b>A larger pool");
        photograph(office.desk, "asked");
        office.user.click("Show");
        QCOMPARE(office.desk.page()->title(), "Proposal 1");
        must(ask(bob, request::ReviewProposal{1, Verdict::Comment, "Please"}));
        catchUp(office);
        QCOMPARE(count, 1);

        must(ask(bob, request::ReviseProposal{1, changeTo(bob, "shop/prod", "pool=9 host=p")}));
        LETO_TRY_CONTAINS(office.toast(), "the revised proposal 1");
        QCOMPARE(count, 2);
    }

    void theStartHasOneSummaryAndTheNextNone()
    {
        Office office;
        Backend &bob = office.server.user("bob", Role::Modify);
        for (const char *pairs : {"pool=5", "pool=6", "pool=7"})
            Office::propose(bob, "shop/dev", pairs, pairs);
        const std::string token = office.hire("mei", Role::Release);
        office.startWith(token);
        LETO_TRY_COMPARE(office.toast(), "3 proposals wait for your approval.");
        office.user.click("Show");
        QCOMPARE(office.desk.page()->title(), "Proposals");
        office.desk.quit();
        office.startWith(token);
        catchUp(office);
        QCOMPARE(office.toast(), "");
    }

    void anAuthorHearsOfTheOutcome()
    {
        Office office;
        Backend &admin = office.server.admin();
        must(ask(admin, request::SetApprovalRule{scopeOf("shop/dev"), true, 2}));
        const std::string token = office.hire("bob", Role::Modify);
        const std::string read =
            Office::propose(office.server.connect(token), "shop/dev", "pool=8", "Pool").fingerprint;
        office.startWith(token);
        QCOMPARE(office.toast(), "");
        must(ask(admin, request::ReviewProposal{1, Verdict::Approve, {}, read}));
        LETO_TRY_COMPARE(office.toast(), "Your proposal 1: admin approved. It still needs 1 approval.");
        must(ask(office.server.user("mei", Role::Release), request::ReviewProposal{1, Verdict::Approve, {}, read}));
        LETO_TRY_COMPARE(office.toast(), "Your proposal 1: mei approved.");
        office.desk.quit();

        must(ask(admin, request::ReleaseProposal{1, read, {}, Consent::automatic()}));
        office.startWith(token);
        LETO_TRY_COMPARE(office.toast(), "Your proposal 1: admin released it.");
    }

    void anAuthorHearsThatTheirScheduleIsHeld()
    {
        Office office;
        office.desk.release("shop/dev", "pool=4");
        Backend &own = office.desk.colleague();
        const Proposal proposal = Office::propose(own, "shop/dev", "pool=8", "Pool");
        office.desk.start();
        must(ask(own, request::ScheduleProposal{1, proposal.fingerprint, currentTime() + std::chrono::seconds(2)}));
        must(ask(own, request::AddFreeze{scopeOf("shop"), currentTime() + std::chrono::hours(1)}));
        LETO_TRY_CONTAINS(office.toast(), "was held");
    }
};

LETO_TEST(NewsTest)

} // namespace leto::test

#include "news_test.moc"
