#include "app/desktop/review/submission.h"
#include "core/model/change/gray.h"
#include "core/model/requests/policy_requests.h"
#include "tests/support/service/test_server.h"

namespace leto::test {
namespace {

using enum Submission::Route;
using State = Submission::State;

/// A submission by a user of a real server, which has shop/dev and shop/prod.
struct Sender {
    explicit Sender(Role role = Role::Admin)
    {
        release(server.admin(), "shop/dev", "pool=4 host=d");
        release(server.admin(), "shop/prod", "pool=4");
        ConnectOptions options{server.url()};
        options.token = addUser(server.admin(), "mei", role, "*");
        workspace = std::make_unique<Workspace>(lifecycle, must(connectBackend(lifecycle, options)), folder.path());
        submission = std::make_unique<Submission>(workspace.get());
        QObject::connect(submission.get(), &Submission::stopped, [this](const QString &why) { reason = why; });
        QObject::connect(submission.get(), &Submission::released, [this](const Receipt &told) { receipt = told; });
        catchUp();
    }
    ~Sender() { lifecycle.close(); }

    void want(const char *address, std::string_view pairs)
    {
        submission->setChange({{addressOf(address)}},
                              [change = changeTo(server.admin(), address, pairs)] { return change; });
    }

    /// Returns once it waits for nothing but the user.
    State settle() const
    {
        if (!QTest::qWaitFor([this] { return !submission->check().isBusy() && submission->state() != State::Sending; },
                             60'000))
            qFatal("The submission did not settle");
        return submission->state();
    }

    void catchUp() const
    {
        bool isSettled = false;
        workspace->refresh();
        workspace->whenSettled(submission.get(), [&] { isSettled = true; });
        if (!QTest::qWaitFor([&] { return isSettled; }, 60'000))
            qFatal("The workspace did not settle");
        settle();
    }

    TestServer server;
    QTemporaryDir folder;
    Lifecycle lifecycle;
    std::unique_ptr<Workspace> workspace;
    std::unique_ptr<Submission> submission;
    QString reason;
    Receipt receipt;
};

} // namespace

class SubmissionTest : public QObject {
    Q_OBJECT

private slots:
    void waitsForTheCheckAndThenGoesOnByItself()
    {
        Sender s;
        s.want("shop/dev", "pool=8 host=d");
        s.submission->start();
        QCOMPARE(s.submission->state(), State::Checking);
        QCOMPARE(s.settle(), State::Done);
        QCOMPARE(contentOf(s.server.admin(), "shop/dev"), "pool=8 host=d");
        QCOMPARE(stateOf(s.server.admin(), "shop/dev").release.title, "Change pool");
    }

    void anotherChangeEndsTheWait()
    {
        Sender s;
        s.want("shop/dev", "pool=8 host=d");
        s.submission->start();
        s.want("shop/dev", "pool=9 host=d");
        QCOMPARE(s.settle(), State::Ready);
        s.submission->start();
        s.settle();
        QCOMPARE(contentOf(s.server.admin(), "shop/dev"), "pool=9 host=d");
        QCOMPARE(stateOf(s.server.admin(), "shop/dev").info.release, 2);
    }

    void stopsForAFindingThatWasNotOnShow()
    {
        Sender s;
        Change gray = changeTo(s.server.admin(), "shop/dev", "pool=0 host=d");
        gray.sets[0] = sendingToGray(gray.sets[0], {{.labels = {"canary"}}}, {});
        must(s.server.admin().submit(gray).result());
        s.want("shop/dev", "pool=8 host=d db.password=x");
        s.submission->start();
        QCOMPARE(s.settle(), State::Ready);
        QVERIFY(s.reason.startsWith("Nothing was sent"));
        QCOMPARE(s.submission->findings().size(), 2U);
        s.submission->start();
        QCOMPARE(s.settle(), State::Done);
        QCOMPARE(s.receipt.findings.size(), 1U);
        QCOMPARE(s.receipt.findings[0].kind, FindingKind::HiddenByGray);
    }

    void consentEndsWhenItsFindingsChange()
    {
        Sender s;
        s.want("shop/dev/east/application", "only=1");
        s.submission->start();
        QCOMPARE(s.settle(), State::AwaitingConsent);
        s.submission->setAccepted(FindingKind::LostKeys, true);
        s.want("shop/dev/east/application", "only=2");
        s.settle();
        QVERIFY(s.submission->isAccepted(FindingKind::LostKeys));

        release(s.server.admin(), "shop/dev", "pool=4 host=d ttl=1");
        s.catchUp();
        s.submission->start();
        QCOMPARE(s.settle(), State::AwaitingConsent);
        s.submission->setAccepted(FindingKind::LostKeys, true);
        s.submission->start();
        QCOMPARE(s.settle(), State::Done);
        QCOMPARE(contentOf(s.server.admin(), "shop/dev/east/application"), "only=2");
    }

    void aConfirmationIsOfOneChange()
    {
        Sender s;
        s.want("shop/prod", "pool=8");
        s.submission->start();
        QCOMPARE(s.submission->state(), State::AwaitingConfirmation);
        s.want("shop/prod", "pool=9");
        s.submission->confirm();
        QCOMPARE(s.settle(), State::Ready);
        s.submission->start();
        s.submission->confirm();
        QCOMPARE(s.settle(), State::Done);
        QCOMPARE(contentOf(s.server.admin(), "shop/prod"), "pool=9");
    }

    void anEarlyConfirmationDoesNotCoverFindings()
    {
        Sender s;
        s.want("shop/prod", "pool=4 db.password=x");
        s.submission->start();
        s.submission->confirm();
        QCOMPARE(s.settle(), State::Ready);
        QCOMPARE(contentOf(s.server.admin(), "shop/prod"), "pool=4");
    }

    void proposesWhereTheUserCannotRelease()
    {
        Sender s(Role::Modify);
        s.want("shop/prod", "pool=8");
        QVERIFY(!s.submission->canStart(Submit) && !s.submission->canStart(Emergency));
        s.submission->start();
        QCOMPARE(s.settle(), State::Done);
        QCOMPARE(catalogOf(s.server.admin()).proposals.size(), 1U);
        QCOMPARE(contentOf(s.server.admin(), "shop/prod"), "pool=4");
    }

    void anEmergencyNeedsAReason()
    {
        Sender s;
        s.want("shop/dev", "pool=8 host=d");
        QVERIFY(!s.submission->canStart(Emergency));
        must(ask(s.server.admin(), request::SetApprovalRule{scopeOf("shop/dev")}));
        s.catchUp();
        QCOMPARE(s.submission->usualRoute(), Propose);
        s.submission->start(Emergency);
        s.submission->confirm("");
        QCOMPARE(s.settle(), State::AwaitingConfirmation);
        s.submission->confirm("Outage");
        QCOMPARE(s.settle(), State::Done);
        QCOMPARE(stateOf(s.server.admin(), "shop/dev").release.emergency, "Outage");
    }

    void aChangeThatCannotBeCheckedIsNotSent()
    {
        Sender s;
        s.want("shop/dev", "pool=8 host=d");
        must(s.server.admin().submit(must(deletionOf(catalogOf(s.server.admin()), scopeOf("shop/dev")))).result());
        s.submission->start();
        QCOMPARE(s.settle(), State::Ready);
        QVERIFY2(s.reason.contains("shop/dev"), qPrintable(s.reason));
    }
};

LETO_TEST(SubmissionTest)

} // namespace leto::test

#include "submission_test.moc"
