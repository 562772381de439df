#include "core/document/difference.h"
#include "tests/core/access/team.h"
#include "tests/core/open_api/script.h"

namespace leto::test {

/// A change is found by its content, so a pipeline carries no id from proposing to submitting.
class PipelineTest : public ServedTest {
    Q_OBJECT

    Backend *m_robot = nullptr;

    /// A service account whose token may not reveal.
    Backend &robot(const std::string &name)
    {
        must(ask(admin(), request::AddUser{name, true}));
        must(ask(admin(), request::GrantRole{name, Role::Release}));
        return server().connect(must(ask(admin(), request::CreateToken{name})).secret);
    }

    void prepare()
    {
        must(submit(admin(), changeTo(admin(), "shop/prod", withSecret(admin(), "shop/prod", "a=1 pw=old", "pw"))));
        must(ask(admin(), request::SetApprovalRule{scopeOf("*/prod")}));
        m_robot = &robot("robot");
    }

    /// Each has a new id. The value is in clear.
    Change setting(const std::string &key, const std::string &value)
    {
        return changeOfKey(admin(), "shop/prod", key, makeItem({key, value}));
    }

    /// Sealed anew each time.
    Change sealing(const std::string &value)
    {
        return changeOfKey(admin(), "shop/prod", "pw",
                           withSecret(admin(), "shop/prod", "pw=" + value, "pw").find("pw"));
    }

    Proposal approved(const Change &change) { return must(approve(admin(), must(propose(*m_robot, change)))); }

    QString revealed(std::string_view address, std::string_view key)
    {
        const Item item = must(ask(admin(), request::RevealSecret{*stateOf(admin(), address).items.find(key)}));
        return toQString(item.value.shown());
    }

private slots:
    void theSameContentIsOneProposal()
    {
        prepare();
        Change first = setting("a", "2");
        first.description = "More traffic";
        const Proposal proposal = must(propose(*m_robot, first));
        QCOMPARE(must(propose(*m_robot, setting("a", "2"))).id, proposal.id);
        QCOMPARE(must(propose(admin(), setting("a", "2"))).author, "robot");
        QCOMPARE(must(ask(admin(), request::GetProposal{proposal.id})).change.description, "More traffic");
        QVERIFY(must(propose(*m_robot, setting("a", "3"))).id != proposal.id);

        QVERIFY_OK(ask(admin(), request::ReviewProposal{proposal.id, Verdict::Reject}));
        QVERIFY(must(propose(*m_robot, setting("a", "2"))).id != proposal.id);
    }

    void proposalsThatComeTogetherAreOne()
    {
        prepare();
        std::vector<Change> changes(8);
        std::ranges::generate(changes, [this] { return setting("a", "2"); });
        std::vector<Reply<Proposal>> replies;
        replies.reserve(changes.size());
        for (const Change &change : changes)
            replies.push_back(m_robot->call(request::Propose{change}));
        for (const Reply<Proposal> &reply : replies)
            QCOMPARE(must(reply.result()).id, 1);
    }

    void submittingReleasesTheApprovedProposalOnce()
    {
        prepare();
        const Change proposed = setting("a", "2");
        const Change merged = setting("a", "2");
        const Proposal proposal = must(propose(*m_robot, proposed));
        QVERIFY_FAILS(submit(*m_robot, merged), ErrorKind::Forbidden, "proposal 1 lacks 1 approval");
        QVERIFY_OK(approve(admin(), proposal));
        QVERIFY_FAILS(submit(*m_robot, setting("a", "3")), ErrorKind::Forbidden, "propose the change");
        QVERIFY_FAILS(submit(server().user("mei", Role::Modify), merged), ErrorKind::Forbidden, "role release");

        const Receipt receipt = must(submit(*m_robot, merged));
        QCOMPARE(proposalOf(admin(), proposal.id).state, ProposalState::Released);
        QCOMPARE(stateOf(admin(), "shop/prod").release.approvers, Names{"admin"});

        QVERIFY_OK(submit(admin(), setting("a", "1"), "Outage"));
        for (const Result<Receipt> &again :
             {submit(*m_robot, merged), submit(*m_robot, proposed), ship(*m_robot, proposal)}) {
            QVERIFY_OK(again);
            QVERIFY(again->repeated && again->revision == receipt.revision);
        }
        QVERIFY_FAILS(submit(*m_robot, setting("a", "2")), ErrorKind::Forbidden, "propose the change");
        QCOMPARE(stateOf(admin(), "shop/prod").items.find("a")->value.shown(), "1");
        QVERIFY(must(ask(admin(), request::CheckStore{})).damages.empty());
    }

    void neitherIdConfirmsAGuessOnceTheKeyIsSecret()
    {
        prepare();
        const std::vector<Change> sent{setting("a", "2"), setting("a", "2")};
        approved(sent[0]);
        QVERIFY_OK(submit(*m_robot, sent[1]));
        const ItemPtr secret = withSecret(admin(), "shop/prod", "a=2", "a").find("a");
        QVERIFY_OK(submit(admin(), changeOfKey(admin(), "shop/prod", "a", secret), "Leaked"));
        Backend &viewer = server().user("mei", Role::View);
        for (const Change &guess : sent)
            QVERIFY_FAILS(ask(viewer, request::PreviewChange{guess}), ErrorKind::Invalid, "made secret since");
    }

    void anApprovalCoversNothingButItsContent()
    {
        prepare();
        const Change change = setting("a", "2");
        const Proposal proposal = approved(change);
        const Catalog catalog = catalogOf(admin());
        for (const Change &other : {changeOfKey(admin(), "shop/prod", "a", makeItem({"a", "2", "a comment"})),
                                    makeChange(catalog, {sendingToGray(change.sets.at(0), {{.percent = 5}}, {})}),
                                    makeChange(catalog, {change.sets.at(0), creationOf(addressOf("shop/prod/more"))})})
            QVERIFY_FAILS(submit(*m_robot, other), ErrorKind::Forbidden, "propose the change");

        QVERIFY_OK(ask(*m_robot, request::ReviseProposal{proposal.id, setting("a", "3")}));
        QVERIFY_FAILS(submit(*m_robot, setting("a", "2")), ErrorKind::Forbidden, "propose the change");
        QVERIFY_FAILS(submit(*m_robot, setting("a", "3")), ErrorKind::Forbidden, "lacks");
    }

    void aSecretSentInClearMatchesItsSendersProposal()
    {
        prepare();
        const Change proposed = setting("pw", "new");
        const Change merged = setting("pw", "new");
        const Proposal proposal = approved(proposed);
        QCOMPARE(must(propose(*m_robot, setting("pw", "new"))).id, proposal.id);
        QVERIFY_FAILS(submit(*m_robot, setting("pw", "other")), ErrorKind::Forbidden, "propose the change");
        QVERIFY_OK(submit(*m_robot, merged));
        QCOMPARE(revealed("shop/prod", "pw"), "new");
        QVERIFY(must(submit(*m_robot, merged)).repeated);
        QVERIFY(must(submit(*m_robot, proposed)).repeated);
        QVERIFY(must(ship(*m_robot, proposal)).repeated);
    }

    void aSecretSealedAnewMatchesOnlyForThoseWhoMayRevealIt()
    {
        prepare();
        const Proposal proposal = approved(sealing("new"));
        QVERIFY_FAILS(submit(*m_robot, sealing("new")), ErrorKind::Forbidden, "propose the change");
        QVERIFY_FAILS(submit(admin(), sealing("other")), ErrorKind::Forbidden, "propose the change");
        QVERIFY_OK(submit(admin(), sealing("new")));
        QCOMPARE(proposalOf(admin(), proposal.id).state, ProposalState::Released);
        QCOMPARE(revealed("shop/prod", "pw"), "new");
    }

    void aGuessAtAProposedSecretTellsNothing()
    {
        prepare();
        const Change proposed = setting("pw", "new");
        const Proposal proposal = must(propose(admin(), proposed));
        QVERIFY_OK(approve(server().user("mei", Role::Release), proposal));
        const request::CreateToken blind{.user = "admin", .reveals = false};
        for (Backend *guesser : {m_robot, &server().connect(must(ask(admin(), blind)).secret)}) {
            Change underItsId = setting("pw", "new");
            underItsId.id = proposed.id;
            for (const Change &guess : {setting("pw", "new"), sealing("new"), underItsId})
                QVERIFY_FAILS(submit(*guesser, guess), ErrorKind::Forbidden, "propose the change");
            QVERIFY(must(propose(*guesser, setting("pw", "new"))).id != proposal.id);
        }
    }

    void aDocumentIsFoundByItsText()
    {
        const auto textOf = [](const char *text) { return makeItem({std::string(DocumentKey), text}); };
        const char *address = "shop/prod/app.yml";
        QVERIFY_OK(
            submit(admin(),
                   makeChange(catalogOf(admin()),
                              {creationOf(addressOf(address), {{nullptr, textOf("pool: 1\npw: old\n")}}, true)})));
        const auto keys = [&] {
            const NamespaceState state = stateOf(admin(), address);
            return Document(*state.info.documentKind(), state.items).keys();
        };
        const ItemPtr secret = withSecret(admin(), address, "pw=first", "pw").find("pw");
        QVERIFY_OK(submit(
            admin(),
            makeChange(catalogOf(admin()), {editOf(stateOf(admin(), address).info, {{keys().find("pw"), secret}})})));
        prepare();
        const auto whole = [&](const char *text) {
            return changeOfKey(admin(), address, std::string(DocumentKey), textOf(text));
        };
        const Proposal proposal = approved(whole("pool: 2\npw: second\n"));
        QCOMPARE(must(propose(*m_robot, whole("pool: 2\npw: second\n"))).id, proposal.id);
        QVERIFY_FAILS(submit(*m_robot, whole("pool: 2\npw: third\n")), ErrorKind::Forbidden, "propose the change");
        QVERIFY_OK(submit(*m_robot, whole("pool: 2\npw: second\n")));
        QCOMPARE(keys().find("pool")->value.shown(), "2");
        QCOMPARE(revealed(address, "pw"), "second");
    }

    void scriptsThatAgreeKeepTheirOwnEdits()
    {
        release(admin(), "shop/dev", "a=1");
        const Script first(server(), addUser(admin(), "mei", Role::Release, "*"));
        const Script second(server(), addUser(admin(), "ravi", Role::Release, "*"));
        QVERIFY_STATUS(first.put("a", "2"), 200);
        QVERIFY_STATUS(second.put("a", "2"), 200);
        QVERIFY_STATUS(second.put("b", "2"), 200);
        QVERIFY_STATUS(first.put("c", "2"), 200);
        QCOMPARE(second.items(), "a=2 b=2");
        QVERIFY_STATUS(second.release(), 200);
        QCOMPARE(contentOf(admin(), "shop/dev"), "a=2 b=2");
    }
};

LETO_TEST(PipelineTest)

} // namespace leto::test

#include "pipeline_test.moc"
