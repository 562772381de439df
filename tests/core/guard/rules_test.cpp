#include "core/checks/rule_set.h"
#include "tests/core/guard/stage.h"

using namespace leto;
using namespace leto::test;

class RulesTest : public ServedTest {
    Q_OBJECT

    const Rule m_pool{
        .app = "shop", .namespaceName = "application", .key = "pool", .required = true, .minimum = "1", .maximum = "9"};

    RuleReport set(const std::vector<Rule> &rules)
    {
        return must(ask(admin(), request::SetRules{"shop", catalogOf(admin()).rules, rules}));
    }

    Result<Receipt> submit(std::string_view address, const auto &items)
    {
        return admin().submit(changeTo(admin(), address, items)).result();
    }

private slots:
    void everyRoadIsGuarded()
    {
        release(admin(), "shop/dev", "pool=50");
        release(admin(), "shop/dev", "pool=5");
        const Proposal earlier = must(ask(admin(), request::Propose{changeTo(admin(), "shop/dev", "pool=11")}));
        set({m_pool});
        const QString message =
            R"(Key "pool": The value must be a number, from 1 to 9 (the rule for pool in application)";
        QVERIFY_FAILS(submit("shop/dev", "pool=10"), ErrorKind::Invalid, "shop/dev/application: " + message);
        QVERIFY_FAILS(submit("shop/prod/east/application", "pool=10"), ErrorKind::Invalid, message);
        QVERIFY_FAILS(submit("shop/dev", "size=5"), ErrorKind::Invalid, "The key is required");
        Change change = changeTo(admin(), "shop/dev", "pool=10");
        QVERIFY_FAILS(admin().preview(change).result(), ErrorKind::Invalid, message);
        QVERIFY_FAILS(ask(admin(), request::Propose{change}), ErrorKind::Invalid, message);
        QCOMPARE(findBreaches(catalogOf(admin()).rules, change).size(), 1U);
        change.sets[0].kind = kind::SendGray{};
        QVERIFY_FAILS(admin().submit(change).result(), ErrorKind::Invalid, message);
        QVERIFY_FAILS(ask(admin(), request::ReleaseProposal{earlier.id, earlier.fingerprint}), ErrorKind::Invalid,
                      message);
        const Change rollback =
            rollbackOf(catalogOf(admin()), stateOf(admin(), "shop/dev"), stateOf(admin(), "shop/dev", 1));
        QVERIFY_FAILS(admin().submit(rollback).result(), ErrorKind::Invalid, message);
        QCOMPARE(contentOf(admin(), "shop/dev"), "pool=5");
        QVERIFY_OK(submit("shop/dev/other", "pool=10"));
        QVERIFY_OK(submit("blog/dev", "pool=10"));
    }

    void aNewRuleReportsOldBreachesAndBlocksNothingElse()
    {
        release(admin(), "shop/dev", "a=1 pool=50");
        release(admin(), "shop/prod", "a=1");
        const RuleReport report = set({m_pool});
        QCOMPARE(report.total, 2U);
        QCOMPARE(report.breaches.at(0).address, addressOf("shop/dev"));
        QCOMPARE(report.breaches.at(1).problem, "The key is missing");
        QVERIFY_OK(submit("shop/prod", "a=2"));
        Snapshot items = snapshotOf("pool=50 a=2");
        items.put({makeItem({"pool", "50", "Too many"}), nullptr});
        QVERIFY_OK(submit("shop/dev", items));
        QVERIFY(!submit("shop/dev", "pool=49"));
        QCOMPARE(must(ask(server().user("dev", Role::View, "shop/dev"), request::CheckRules{"shop"})).total, 1U);
    }

    void onlyAnAdminOfTheWholeAppSetsThem()
    {
        release(admin(), "shop/dev", "pool=5");
        release(admin(), "shop/prod/payment", "a=1");
        const Rule hidden{.app = "shop", .namespaceName = "payment", .key = "a", .choices = {"", "1"}};
        Backend &owner = server().user("owner", Role::Admin, "shop");
        QVERIFY_OK(ask(owner, request::SetRules{"SHOP", {}, {m_pool, hidden}}));
        Backend &dev = server().user("dev", Role::Admin, "shop/dev");
        QVERIFY_FAILS(ask(dev, request::SetRules{"shop", {m_pool, hidden}, {}}), ErrorKind::Forbidden, "admin on shop");
        QVERIFY(!ask(server().user("ops", Role::Release), request::SetRules{"shop", {m_pool, hidden}, {}}));
        QCOMPARE(catalogOf(dev).rules, std::vector{m_pool});
        QVERIFY(catalogOf(server().user("stranger", Role::Admin, "blog")).rules.empty());
        QVERIFY_FAILS(ask(admin(), request::SetRules{"shop", {m_pool}, {}}), ErrorKind::Conflict, "have changed");
        QVERIFY_OK(ask(owner, request::SetRules{"shop", {}, {m_pool, hidden}}));
        QCOMPARE(must(admin().audit({.action = "add-rule"}).result()).size(), 2U);
        server().stop();
        server().start();
        QCOMPARE(catalogOf(server().connect(AdminToken)).rules, (std::vector{m_pool, hidden}));
    }

    void theyBelongToOneLifeOfTheApp()
    {
        release(admin(), "shop/dev", "pool=5");
        set({m_pool});
        const auto remove = [this] {
            must(admin().submit(must(deletionOf(catalogOf(admin()), scopeOf("shop")))).result());
        };
        remove();
        must(admin().submit(must(restorationOf(catalogOf(admin()), scopeOf("shop")))).result());
        QVERIFY(!submit("shop/dev", "pool=10"));
        remove();
        QVERIFY_OK(submit("shop/dev", "pool=10"));
        QVERIFY_OK(submit("shop/dev", "pool=11"));
        QVERIFY(catalogOf(admin()).rules.empty());
    }

    void aRestoredNamespaceIsCheckedUnlessItsAppComesBackWithIt()
    {
        const auto remove = [this](std::string_view scope) {
            must(admin().submit(must(deletionOf(catalogOf(admin()), scopeOf(scope)))).result());
        };
        const auto restoration = [this](std::string_view scope) {
            return must(restorationOf(catalogOf(admin()), scopeOf(scope)));
        };
        release(admin(), "shop/dev", "pool=50");
        release(admin(), "shop/prod", "pool=60");
        remove("shop/dev");
        set({m_pool});
        Change change = restoration("shop/dev");
        QVERIFY_FAILS(admin().submit(change).result(), ErrorKind::Invalid, "from 1 to 9");
        change.sets[0].entries = {{makeItem({"pool", "50"}), makeItem({"pool", "5"})}};
        QVERIFY_OK(admin().submit(change).result());
        remove("shop");
        QVERIFY_OK(admin().submit(restoration("shop")).result());
        QCOMPARE(contentOf(admin(), "shop/prod"), "pool=60");
    }

    void aGrayChangeIsHeldAgainstTheRelease()
    {
        release(admin(), "shop/dev", "a=1 pool=50");
        Change held = changeTo(admin(), "shop/dev", "a=2 pool=50");
        held.sets[0].entries = {{makeItem({"pool", "50"}), makeItem({"pool", "50"})}};
        held.sets[0].kind = kind::SendGray{.audience = {{.percent = 5}}};
        release(admin(), "shop/dev", "a=1 pool=5");
        set({m_pool});
        QVERIFY_FAILS(admin().submit(held).result(), ErrorKind::Invalid, "from 1 to 9");
    }

    void aSecretIsCheckedAndNeverQuoted()
    {
        must(submit("shop/dev", withSecret(admin(), "shop/dev", "a=1 pool=7341", "pool")));
        QCOMPARE(set({m_pool}).total, 1U);
        QCOMPARE(must(ask(admin(), request::CheckRules{"shop", std::vector{m_pool}})).total, 0U);
        QCOMPARE(must(ask(server().user("viewer", Role::View), request::CheckRules{"shop"})).total, 0U);
        const Result<Receipt> refused = submit("shop/dev", withSecret(admin(), "shop/dev", "a=1 pool=8452", "pool"));
        QVERIFY_FAILS(refused, ErrorKind::Invalid, "from 1 to 9");
        QVERIFY(!refused.error().message.contains("8452"));
        QVERIFY_FAILS(submit("shop/dev", "a=1 pool=8452"), ErrorKind::Invalid, "from 1 to 9");
        QVERIFY_OK(submit("shop/dev", withSecret(admin(), "shop/dev", "a=1 pool=8", "pool")));
    }
};

LETO_TEST(RulesTest)
#include "rules_test.moc"
