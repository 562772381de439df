#include "core/model/requests/all_requests.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

class ApprovalTest : public QObject {
    Q_OBJECT

    static Result<Proposal> review(Backend &backend, const Proposal &proposal, Verdict verdict,
                                   const std::string &text = {})
    {
        return ask(backend, request::ReviewProposal{proposal.id, verdict, text, proposal.fingerprint});
    }

    static Result<Receipt> ship(Backend &backend, const Proposal &proposal)
    {
        return ask(backend, request::ReleaseProposal{proposal.id, proposal.fingerprint});
    }

    std::unique_ptr<TestServer> m_server;
    Backend &admin() { return m_server->admin(); }

private slots:
    void init()
    {
        m_server = std::make_unique<TestServer>();
        release(admin(), "shop/prod", "pool=2");
        release(admin(), "shop/prod", "pool=4");
        QVERIFY_OK(ask(admin(), request::SetApprovalRule{scopeOf("*/PROD")}));
    }

    void cleanup() { m_server.reset(); }

    void noPathGoesAroundIt()
    {
        Clients clients;
        for (Backend *backend : {&admin(), &clients.connect(m_server->storePath())}) {
            const Catalog catalog = catalogOf(*backend);
            QVERIFY(catalog.needsApproval(addressOf("shop/prod")));
            for (const Change &change :
                 {changeTo(*backend, "shop/prod", "pool=8"), changeTo(*backend, "shop/prod/east/application", "pool=8"),
                  must(deletionOf(catalog, scopeOf("shop"))),
                  rollbackOf(catalog, stateOf(*backend, "shop/prod"), stateOf(*backend, "shop/prod", 1))})
                QVERIFY_FAILS(backend->submit(change).result(), ErrorKind::Forbidden, "requires approval");
        }
        QVERIFY_FAILS(ask(admin(), request::SetApprovalRule{scopeOf("shop/prod"), false}), ErrorKind::Invalid,
                      "*/PROD");
        QCOMPARE(contentOf(admin(), "shop/prod"), "pool=4");
    }

    void anEmergencyTakesAnAdminAndAReason()
    {
        const Change change = changeTo(admin(), "shop/prod", "pool=8");
        QVERIFY_FAILS(ask(m_server->user("ops", Role::Release), request::Submit{change, "Outage"}),
                      ErrorKind::Forbidden, "role admin");
        QVERIFY_FAILS(ask(admin(), request::Submit{change, " "}), ErrorKind::Forbidden, "requires approval");
        QVERIFY_OK(ask(admin(), request::Submit{change, "Outage & more"}));
        QCOMPARE(stateOf(admin(), "shop/prod").release.emergency, "Outage & more");
        QCOMPARE(must(admin().audit({.action = "emergency"}).result()).size(), 1U);
    }

    void anotherPersonApprovesWhatTheyRead()
    {
        Backend &author = m_server->user("author", Role::Modify);
        Backend &ops = m_server->user("ops", Role::Release);
        const Change change = changeTo(author, "shop/prod", "pool=8");
        const Proposal first = must(ask(author, request::Propose{change}));
        QVERIFY(first.needsApproval);
        QCOMPARE(must(ask(author, request::Propose{change})).id, first.id);
        QCOMPARE(must(ask(ops, request::GetProposal{first.id})).change.sets, change.sets);
        QVERIFY_FAILS(ship(ops, first), ErrorKind::Forbidden, "proposal 1 lacks 1 approval");
        QVERIFY_FAILS(review(author, first, Verdict::Approve), ErrorKind::Forbidden, "role release");
        QVERIFY_OK(review(ops, first, Verdict::Comment, "Why 8?"));
        QCOMPARE(must(review(ops, first, Verdict::Approve)).approvers, std::vector<std::string>{"ops"});

        const Change other = changeTo(author, "shop/prod", "pool=80");
        QVERIFY_FAILS(ask(ops, request::ReviseProposal{first.id, other}), ErrorKind::Forbidden, "Only its author");
        const Proposal second = must(ask(author, request::ReviseProposal{first.id, other}));
        QVERIFY(second.approvers.empty());
        QVERIFY_FAILS(review(ops, first, Verdict::Approve), ErrorKind::Conflict, "changed since");
        QVERIFY_FAILS(ship(ops, second), ErrorKind::Forbidden, "lacks");
        QVERIFY_OK(review(ops, second, Verdict::Approve));
        QVERIFY_FAILS(ship(ops, first), ErrorKind::Conflict, "changed since");
        QVERIFY_FAILS(ship(author, second), ErrorKind::Forbidden, "role release");
        QVERIFY(!must(ship(ops, second)).repeated);
        QVERIFY(must(ship(ops, second)).repeated);

        const NamespaceState state = stateOf(author, "shop/prod");
        QCOMPARE(describe(state.items), "pool=80");
        QCOMPARE(state.release.author + '/' + state.release.releasedBy, "author/ops");
        QCOMPARE(must(ask(author, request::ListProposals{ProposalState::Released})).at(0).events.size(), 5U);
    }

    void nobodyApprovesTheirOwn()
    {
        const Proposal proposal = must(ask(admin(), request::Propose{changeTo(admin(), "shop/prod", "pool=8")}));
        QVERIFY_FAILS(review(admin(), proposal, Verdict::Approve), ErrorKind::Forbidden, "your own");
    }

    void anApprovalLapsesWithTheApproversRight()
    {
        const Proposal proposal = must(ask(admin(), request::Propose{changeTo(admin(), "shop/prod", "pool=8")}));
        QVERIFY_OK(review(m_server->user("ops", Role::Release), proposal, Verdict::Approve));
        QVERIFY_OK(ask(admin(), request::DisableUser{"ops"}));
        QVERIFY_FAILS(ship(admin(), proposal), ErrorKind::Forbidden, "lacks");
    }

    void aClosedOrConflictingProposalIsNotReleased()
    {
        Backend &ops = m_server->user("ops", Role::Release);
        std::vector<Proposal> proposals;
        for (const char *pairs : {"pool=5", "pool=6", "pool=7", "pool=8"}) {
            proposals.push_back(must(ask(admin(), request::Propose{changeTo(admin(), "shop/prod", pairs)})));
            QVERIFY_OK(review(ops, proposals.back(), Verdict::Approve));
        }
        QVERIFY_OK(review(ops, proposals[0], Verdict::Reject));
        QVERIFY_OK(review(admin(), proposals[1], Verdict::Withdraw));
        QVERIFY_FAILS(ship(ops, proposals[0]), ErrorKind::Conflict, "rejected");
        QVERIFY_FAILS(ship(ops, proposals[1]), ErrorKind::Conflict, "withdrawn");
        QVERIFY_OK(ship(ops, proposals[2]));
        QVERIFY_FAILS(ship(ops, proposals[3]), ErrorKind::Conflict, "\"pool\"");
        QCOMPARE(catalogOf(ops).proposals.at(0).id, proposals[3].id);
        QVERIFY_FAILS(ask(ops, request::Propose{changeTo(ops, "shop/prod", "pool=7")}), ErrorKind::Invalid,
                      "no effect");
    }
};

LETO_TEST(ApprovalTest)

} // namespace leto::test

#include "approval_test.moc"
