#include "tests/core/access/team.h"
#include "tests/core/open_api/script.h"

namespace leto::test {

/// Approval rules and freezes.
class PolicyTest : public ServedTest {
    Q_OBJECT

    using Hours = std::chrono::hours;

    Backend &releaser(const std::string &name) { return server().user(name, Role::Release); }

    void require(std::string_view scope, int count, const std::string &group = {})
    {
        must(ask(admin(), request::SetApprovalRule{scopeOf(scope), true, count, group}));
    }

    /// Releases shop/prod, and gives a change to it.
    Change prepare()
    {
        release(admin(), "shop/prod", "a=1");
        return changeTo(admin(), "shop/prod", "a=2");
    }

    QString missingOn(const Proposal &proposal)
    {
        return describeNeeds(proposalOf(admin(), proposal.id).missingApprovals);
    }

    NewFreeze freeze(std::string_view scope, Hours from, Hours until)
    {
        return must(
            ask(admin(), request::AddFreeze{scopeOf(scope), currentTime() + until, currentTime() + from, "Sale"}));
    }

private slots:
    void eachPersonCountsOnce()
    {
        const Change change = prepare();
        require("*/prod", 2);
        Backend &mei = releaser("mei");
        Backend &ravi = releaser("ravi");
        const Proposal proposal = must(propose(admin(), change));
        QCOMPARE(proposal.yourApproval, ApprovalEffect::None);
        QCOMPARE(proposalOf(mei, proposal.id).yourApproval, ApprovalEffect::Counts);
        QVERIFY_OK(approve(mei, proposal));
        QCOMPARE(must(approve(mei, proposal)).yourApproval, ApprovalEffect::None);
        QVERIFY_FAILS(ship(mei, proposal), ErrorKind::Forbidden, "lacks 1 approval");
        QVERIFY_FAILS(submit(mei, change), ErrorKind::Forbidden, "lacks 1 approval");
        QVERIFY_FAILS(scheduleIn(mei, proposal, Hours(1)), ErrorKind::Forbidden, "lacks 1 approval");

        QCOMPARE(proposalOf(ravi, proposal.id).yourApproval, ApprovalEffect::Completes);
        QVERIFY_OK(approve(ravi, proposal));
        QVERIFY_OK(ship(mei, proposal));
        QCOMPARE(stateOf(mei, "shop/prod").release.approvers, (Names{"mei", "ravi"}));
    }

    void aScriptWaitsForAllApprovals()
    {
        prepare();
        require("*/prod", 2);
        const Script script(server(), AdminToken, "shop/prod");
        QVERIFY_STATUS(script.put("a", "2"), 200);
        for (const char *name : {"mei", "ravi"}) {
            QVERIFY_STATUS(script.release(), 403);
            QVERIFY_OK(approve(releaser(name), catalogOf(admin()).proposals.at(0)));
        }
        QVERIFY_STATUS(script.release(), 200);
    }

    void everyRuleThatCoversItMustBeMet()
    {
        const Change change = prepare();
        Backend &mei = releaser("mei");
        Backend &ravi = releaser("ravi");
        Backend &pat = releaser("pat");
        addGroup(admin(), "sre", {"mei"});
        require("*/prod", 2);
        require("shop/prod", 1, "SRE");
        require("bank/prod", 3);
        const Proposal proposal = must(propose(admin(), change));
        QCOMPARE(missingOn(proposal), "1 approval from anyone and 1 approval from @sre");
        QVERIFY_OK(approve(ravi, proposal));
        QCOMPARE(proposalOf(pat, proposal.id).yourApproval, ApprovalEffect::None);
        QVERIFY_OK(approve(pat, proposal));
        QVERIFY_FAILS(ship(pat, proposal), ErrorKind::Forbidden, "lacks 1 approval from @sre");
        QVERIFY(must(approve(mei, proposal)).isApproved());

        QVERIFY_OK(ask(admin(), request::ChangeMembers{"sre", {"mei"}, false}));
        QVERIFY_FAILS(ship(pat, proposal), ErrorKind::Forbidden, "lacks 1 approval from @sre");
        QVERIFY_FAILS(ask(admin(), request::RemoveGroup{"sre"}), ErrorKind::Conflict, "change that rule first");
    }

    void anAppsRuleCannotLoosenAWiderOne()
    {
        const Change change = prepare();
        require("*/prod", 2);
        Backend &lead = server().user("lead", Role::Admin, "shop");
        QVERIFY_OK(ask(lead, request::SetApprovalRule{scopeOf("shop/prod")}));
        QVERIFY_FAILS(ask(lead, request::SetApprovalRule{scopeOf("shop/prod"), true, 0}), ErrorKind::Invalid, "1 to");
        QCOMPARE(missingOn(must(propose(lead, change))), "2 approvals");
    }

    void aGroupsMemberStillNeedsTheRole()
    {
        const Change change = prepare();
        Backend &mei = server().user("mei", Role::Modify);
        addGroup(admin(), "sre", {"mei"});
        require("*/prod", 1, "sre");
        QVERIFY_FAILS(approve(mei, must(propose(admin(), change))), ErrorKind::Forbidden, "role release");
    }

    void aServiceAccountsApprovalNeverCounts()
    {
        const Change change = prepare();
        require("*/prod", 1);
        Backend &robot = releaser("robot");
        const Proposal proposal = must(approve(robot, must(propose(admin(), change))));
        QVERIFY_OK(ask(admin(), request::MakeServiceAccount{"robot"}));
        QCOMPARE(missingOn(proposal), "1 approval");
        QCOMPARE(proposalOf(robot, proposal.id).yourApproval, ApprovalEffect::None);
        QVERIFY_FAILS(approve(robot, proposal), ErrorKind::Forbidden, "only a person");
    }

    void anAccessKeyTakesWhatAReleaseTakes()
    {
        prepare();
        require("*/prod", 2);
        Backend &mei = releaser("mei");
        Backend &ravi = releaser("ravi");
        const request::CreateAccessKey urgent{.app = "shop", .env = "prod", .emergency = "Outage"};
        QVERIFY_FAILS(ask(admin(), request::CreateAccessKey{"SHOP", "PROD", KeyMode::Disabled}), ErrorKind::Forbidden,
                      "requires approval");
        QVERIFY_FAILS(ask(mei, urgent), ErrorKind::Forbidden, "role admin");

        const AccessKey key =
            must(ask(mei, request::CreateAccessKey{.app = "shop", .env = "prod", .propose = true})).key;
        QCOMPARE(key.mode, KeyMode::Disabled);
        QVERIFY_FAILS(ask(mei, request::ApproveAccessKey{key.id}), ErrorKind::Forbidden, "your own");
        for (int again = 0; again < 2; ++again)
            QCOMPARE(must(ask(ravi, request::ApproveAccessKey{key.id})).mode, KeyMode::Disabled);
        for (const KeyMode mode : {KeyMode::Enforce, KeyMode::Disabled})
            QVERIFY_FAILS(ask(admin(), request::SetAccessKeyMode{key.id, mode}), ErrorKind::Forbidden, "still lacks");
        QCOMPARE(catalogOf(admin()).proposedKeys.at(0).yourApproval, ApprovalEffect::Completes);
        QCOMPARE(must(ask(admin(), request::ApproveAccessKey{key.id})).mode, KeyMode::Enforce);
        QVERIFY(catalogOf(admin()).proposedKeys.empty());

        QCOMPARE(must(ask(admin(), urgent)).key.mode, KeyMode::Enforce);
        QCOMPARE(must(admin().audit({.action = "emergency"}).result()).size(), 1U);
    }

    void noPathGoesAroundAFreeze()
    {
        const Change change = prepare();
        Backend &mei = releaser("mei");
        release(admin(), "shop/prod/common", "a=1");
        freeze("*/PROD", Hours(0), Hours(1));
        const Catalog catalog = catalogOf(mei);
        Clients clients;
        Backend &owner = clients.connect(server().storePath());
        for (const Change &each :
             {change, changeTo(mei, "shop/prod/east/application", "a=2"),
              makeChange(catalog, {sendingToGray(change.sets.at(0), {{.percent = 5}}, {})}),
              must(deletionOf(catalog, scopeOf("shop"))), must(sharingOf(catalog, "shop", "common", true))})
            QVERIFY_FAILS(submit(owner, each), ErrorKind::Forbidden, "is frozen until");
        const Proposal proposal = must(approve(mei, must(propose(admin(), change))));
        QVERIFY_FAILS(ship(mei, proposal), ErrorKind::Forbidden, "(Sale)");
        QVERIFY_FAILS(submit(mei, change), ErrorKind::Forbidden, "(Sale)");
        const Script script(server(), AdminToken, "shop/prod");
        QVERIFY_STATUS(script.put("a", "3"), 200);
        QVERIFY_STATUS(script.release(), 403);
        QCOMPARE(contentOf(mei, "shop/prod"), "a=1");
        QVERIFY_OK(submit(mei, changeTo(mei, "shop/dev", "a=1")));

        QVERIFY_FAILS(ship(mei, proposal, "Outage"), ErrorKind::Forbidden, "role admin");
        QVERIFY_OK(ship(admin(), proposal, "Outage"));
        QCOMPARE(stateOf(mei, "shop/prod").release.emergency, "Outage");
    }

    void aFreezeHoldsOnlyInItsTime()
    {
        const Change change = prepare();
        freeze("shop", Hours(1), Hours(2));
        const Freeze now = freeze("shop/prod", Hours(0), Hours(1)).freeze;
        QVERIFY_FAILS(submit(admin(), change), ErrorKind::Forbidden, "frozen");
        QVERIFY_FAILS(ask(server().user("lead", Role::Admin, "shop/dev"), request::LiftFreeze{now.id}),
                      ErrorKind::Forbidden, "role admin");
        QVERIFY_OK(ask(admin(), request::LiftFreeze{now.id}));
        QVERIFY_OK(submit(admin(), change));
        QVERIFY(!findFreeze({&now, 1}, addressOf("shop/prod"), now.until));

        QCOMPARE(catalogOf(server().user("mei", Role::View, "*/prod")).freezes.size(), 1U);
        QVERIFY(catalogOf(server().user("ravi", Role::View, "bank")).freezes.empty());
    }

    void aScheduleWithinAFreezeIsRefusedOrHeld()
    {
        const Proposal proposal = must(propose(admin(), prepare()));
        freeze("shop", Hours(30), Hours(40));
        QVERIFY_FAILS(scheduleIn(admin(), proposal, Hours(35)), ErrorKind::Forbidden, "Choose a later time");
        QVERIFY_OK(scheduleIn(admin(), proposal, Hours(24)));
        QVERIFY(freeze("shop", Hours(0), Hours(1)).schedules.empty());
        QCOMPARE(freeze("shop", Hours(0), Hours(26)).schedules, std::vector{proposal.id});

        QCOMPARE(ClockedNode(server().storePath()).runDue(Hours(25)).held, std::vector{proposal.id});
        QVERIFY(toQString(proposalOf(admin(), proposal.id).schedule.value_or(Schedule()).held).contains("frozen"));
        QCOMPARE(contentOf(admin(), "shop/prod"), "a=1");
    }

    void aScopeThatMatchesNothingIsReported()
    {
        prepare();
        release(admin(), "gone/old", "a=1");
        QVERIFY_OK(submit(admin(), must(deletionOf(catalogOf(admin()), scopeOf("gone")))));
        for (const auto &[scope, isEmpty] : {std::pair("*/PROD", false),
                                             {"shop/*", false},
                                             {"*/*", false},
                                             {"*/prdo", true},
                                             {"shpo/prod", true},
                                             {"gone/*", true},
                                             {"*/old", true}}) {
            const request::GrantRole grant{"admin", Role::Audit, scopeOf(scope)};
            QVERIFY2(must(ask(admin(), grant)).matchesNothing == isEmpty, scope);
            QVERIFY2(must(ask(admin(), request::SetApprovalRule{scopeOf(scope)})).matchesNothing == isEmpty, scope);
            QVERIFY2(freeze(scope, Hours(1), Hours(2)).matchesNothing == isEmpty, scope);
        }
    }
};

LETO_TEST(PolicyTest)

} // namespace leto::test

#include "policy_test.moc"
