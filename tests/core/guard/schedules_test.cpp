#include "tests/core/guard/stage.h"

using namespace leto;
using namespace leto::test;
using namespace std::chrono_literals;

class SchedulesTest : public ServedTest {
    Q_OBJECT

    Backend *m_ops = nullptr;

    static Result<Proposal> schedule(Backend &backend, const Proposal &proposal, std::chrono::hours delay = 24h)
    {
        return ask(backend, request::ScheduleProposal{proposal.id, proposal.fingerprint, currentTime() + delay});
    }

    /// By the admin, in an environment that requires approval.
    Proposal propose()
    {
        release(admin(), "shop/prod", "a=1 b=1");
        m_ops = &server().user("ops", Role::Release, "shop");
        must(ask(admin(), request::SetApprovalRule{scopeOf("shop/prod")}));
        return must(ask(admin(), request::Propose{changeTo(admin(), "shop/prod", "a=2 b=1")}));
    }

    /// Approved by "lead" and scheduled by "ops".
    Proposal scheduled()
    {
        const Proposal proposal = propose();
        must(ask(server().user("lead", Role::Release),
                 request::ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint}));
        return must(schedule(*m_ops, proposal));
    }

    Proposal current() { return must(ask(admin(), request::GetProposal{1})).proposal; }

    QString openOldStore(const QTemporaryDir &folder)
    {
        const std::string packed = fileContents(sourcePath("tests/core/store/fixtures/schema-2.leto.z"));
        putFile(folder.filePath("old.leto"), qUncompress(QByteArray::fromStdString(packed)).toStdString());
        return folder.filePath("old.leto");
    }

private slots:
    void itGoesOutAtItsTimeAlsoAfterARestart()
    {
        scheduled();
        const Revision before = catalogOf(admin()).revision;
        QVERIFY(ClockedNode(server().storePath()).runDue(23h).released.empty());
        QCOMPARE(catalogOf(admin()).revision, before);
        QCOMPARE(catalogOf(admin()).proposals.at(0).schedule->releaser, "ops");

        server().stop();
        ClockedNode node(server().storePath());
        QCOMPARE(node.runDue(25h).released, std::vector<ProposalId>{1});
        QVERIFY(node.runDue().released.empty());
        server().start();
        Backend &backend = server().connect(AdminToken);
        const NamespaceState state = stateOf(backend, "shop/prod");
        QCOMPARE(describe(state.items), "a=2 b=1");
        QVERIFY(state.release.number == 2 && state.release.author == "admin" && state.release.releasedBy == "ops");
        QCOMPARE(must(backend.audit({.action = "release"}).result()).at(0).source, "schedule");
        QVERIFY(!must(ask(backend, request::GetProposal{1})).proposal.schedule);
    }

    void severalNodesReleaseItOnce()
    {
        scheduled();
        std::vector<std::unique_ptr<ClockedNode>> nodes;
        std::vector<std::future<Result<DueWork>>> rounds;
        for (int i = 0; i < 4; ++i) {
            nodes.push_back(std::make_unique<ClockedNode>(server().storePath()));
            nodes.back()->runDue();
            nodes.back()->ahead = 25h;
        }
        rounds.reserve(nodes.size());
        for (const auto &node : nodes)
            rounds.push_back(node->beginDue());
        std::size_t releases = 0;
        for (auto &round : rounds)
            releases += must(round.get()).released.size();
        QCOMPARE(releases, 1U);
        QCOMPARE(std::ranges::count(current().events, Verdict::Release, &ProposalEvent::verdict), 1);
    }

    void aStartedNodeNeedsNoAsking()
    {
        scheduled();
        ClockedNode node(server().storePath());
        node.background.start();
        node.ahead = 25h;
        QTRY_COMPARE_WITH_TIMEOUT(current().state, ProposalState::Released, 60'000);
    }

    void itIsHeldAndSaysWhy_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        QTest::addColumn<QString>("why");
        for (const char *why : {"admin changed \"a\" in release 2", "ops does not have the role release",
                                "ops has been disabled", "requires approval", "at most 1"})
            QTest::newRow(why) << why;
    }

    void itIsHeldAndSaysWhy()
    {
        QFETCH(QString, why);
        scheduled();
        if (why.startsWith("admin"))
            must(ask(admin(), request::Submit{changeTo(admin(), "shop/prod", "a=3 b=1"), "Outage"}));
        else if (why.contains("role"))
            must(ask(admin(), request::GrantRole{"ops", Role::Modify, scopeOf("shop")}));
        else if (why.contains("at most"))
            must(ask(admin(), request::SetRules{"shop", {}, {{.namespaceName = "*", .key = "a", .maximum = "1"}}}));
        else
            must(ask(admin(), request::DisableUser{why.contains("disabled") ? "ops" : "lead"}));
        ClockedNode node(server().storePath());
        QCOMPARE(node.runDue(25h).held, std::vector<ProposalId>{1});
        QVERIFY(node.runDue(25h).held.empty());
        const Proposal held = current();
        QVERIFY2(toQString(held.schedule->held).contains(why), held.schedule->held.c_str());
        QVERIFY(held.state == ProposalState::Open && held.events.back().verdict == Verdict::Hold);
        QVERIFY(contentOf(admin(), "shop/prod") != "a=2 b=1");
    }

    void aReasonToHoldQuotesNoValue()
    {
        release(admin(), "shop/dev", "a=1");
        must(schedule(admin(), must(ask(admin(), request::Propose{changeTo(admin(), "shop/dev", "a=needle")}))));
        Snapshot items;
        items.put({makeItem({"a", "1", "", ValueType::Number}), nullptr});
        must(admin().submit(changeTo(admin(), "shop/dev", items)).result());
        ClockedNode(server().storePath()).runDue(25h);
        const QString reason = toQString(current().schedule->held);
        QVERIFY2(reason.contains("not a valid number") && !reason.contains("needle"), qPrintable(reason));
    }

    void aHeldProposalCanBeScheduledAgain()
    {
        const Proposal proposal = scheduled();
        must(ask(admin(), request::DisableUser{"ops"}));
        ClockedNode node(server().storePath());
        node.runDue(25h);
        QVERIFY(must(schedule(admin(), proposal, 48h)).schedule->held.empty());
        QCOMPARE(node.runDue(24h).released.size(), 1U);
    }

    void revisingUnschedulingOrRejectingEndsIt()
    {
        Proposal proposal = scheduled();
        must(ask(admin(), request::SetApprovalRule{scopeOf("shop/prod"), false}));
        ClockedNode node(server().storePath());
        proposal = must(ask(admin(), request::ReviseProposal{1, changeTo(admin(), "shop/prod", "a=9 b=1")}));
        QVERIFY(!proposal.schedule && !current().schedule && node.runDue(25h).released.empty());
        must(schedule(*m_ops, proposal));
        QVERIFY(!must(ask(admin(), request::UnscheduleProposal{1})).schedule && node.runDue().released.empty());
        must(schedule(*m_ops, proposal));
        must(ask(*m_ops, request::ReviewProposal{1, Verdict::Reject}));
        const DueWork done = node.runDue();
        QVERIFY(done.released.empty() && done.held.empty());
    }

    void itTakesTheRightTheApprovalAndAFutureTime()
    {
        const Proposal proposal = propose();
        QVERIFY_FAILS(schedule(*m_ops, proposal), ErrorKind::Forbidden, "needs approval");
        must(ask(*m_ops, request::ReviewProposal{1, Verdict::Approve, {}, proposal.fingerprint}));
        Backend &dev = server().user("dev", Role::Modify);
        QVERIFY_FAILS(schedule(dev, proposal), ErrorKind::Forbidden, "role release");
        QVERIFY_FAILS(schedule(*m_ops, proposal, -1h), ErrorKind::Invalid, "not in the future");
        QVERIFY_FAILS(schedule(*m_ops, {.id = 1, .fingerprint = "other"}), ErrorKind::Conflict, "has changed");
        must(schedule(*m_ops, proposal));
        QVERIFY_FAILS(ask(dev, request::UnscheduleProposal{1}), ErrorKind::Forbidden, "role release");
    }

    void anOldStoresOpenProposalCanBeReleased()
    {
        const QTemporaryDir folder;
        Clients clients;
        Backend &backend = clients.connect(openOldStore(folder));
        const Proposal proposal = catalogOf(backend).proposals.at(0);
        QVERIFY(!proposal.schedule && catalogOf(backend).rules.empty());
        QVERIFY(must(ask(backend, request::ListWebhooks{})).webhooks.empty());
        QCOMPARE(must(ask(backend, request::Search{{"a note"}})).namespaces.at(0).hits.at(0).item->value.shown(), "2");
        const Receipt receipt = must(ask(backend, request::ReleaseProposal{1, proposal.fingerprint, "Upgraded"}));
        QCOMPARE(stateOf(backend, receipt.outcomes.at(0).address.toString()).items.find("a")->value.shown(), "3");
    }

    void anOldStoresOpenProposalCanBeScheduled()
    {
        const QTemporaryDir folder;
        Clients clients;
        Backend &backend = clients.connect(openOldStore(folder));
        for (const Scope &scope : catalogOf(backend).approvalRules)
            must(ask(backend, request::SetApprovalRule{scope, false}));
        must(schedule(backend, catalogOf(backend).proposals.at(0)));
        QCOMPARE(ClockedNode(backend.location()).runDue(25h).released, std::vector<ProposalId>{1});
    }
};

LETO_TEST(SchedulesTest)
#include "schedules_test.moc"
