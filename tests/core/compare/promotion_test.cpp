#include "core/compare/comparison.h"
#include "core/compare/promotion.h"
#include "core/model/change/merge.h"
#include "tests/core/compare/fixtures.h"

using namespace leto;
using namespace leto::test;

class PromotionTest : public QObject {
    Q_OBJECT

    static std::vector<PromotionRoute> route(Snapshot dev, Snapshot prod, const std::string &name = "application")
    {
        const NamespaceState target = stateAt("shop/prod/" + name, std::move(prod));
        return {{stateAt("shop/dev/" + name, std::move(dev)), target.info.address, target}};
    }

    static Snapshot after(const Change &change, const std::vector<PromotionRoute> &routes)
    {
        const Snapshot &target = routes[0].target->items;
        return change.sets.empty() ? target : merge(change.sets[0], target).merged;
    }

    const std::vector<Mark> m_marks{{"shop", "application", "host"}};

private slots:
    void offersDeletionsUntickedAndSkipsMarkedKeys()
    {
        const auto routes = route(snapshotOf("host=d new=2"), snapshotOf("old=1 host=p"));
        const Promotion promotion = must(promote({}, routes, m_marks));
        QCOMPARE(describe(promotion.offered.sets.at(0).entries), "+new=2 -old");
        QCOMPARE(promotion.ticked.at(0), (std::vector{true, false}));
        QCOMPARE(promotion.kept.at(0).key, "old");
        QCOMPARE(promotion.skipped.at(0).key, "host");
        QCOMPARE(promotion.offered.origin, Origin::Promotion);
        QCOMPARE(describe(after(promotion.tickedChange(), routes)), "old=1 host=p new=2");
        QCOMPARE(describe(after(promotion.offered, routes)), "host=p new=2");
    }

    void carriesNamedKeysEvenIfMarkedOrDeleted()
    {
        const auto routes = route(snapshotOf("host=d new=2"), snapshotOf("old=1 host=p"));
        QCOMPARE(describe(after(must(promote({}, routes, m_marks, {{"host", "old"}})).tickedChange(), routes)),
                 "host=d");
        QVERIFY_FAILS(promote({}, routes, m_marks, {{"typo"}}), ErrorKind::NotFound, "typo");
    }

    void placesNewKeysAsInTheSource()
    {
        const auto routes = route(snapshotOf("first=1 a=1 x=1 y=1 b=1 last=1"), snapshotOf("own=1 a=1 b=1 end=1"));
        QCOMPARE(describe(after(must(promote({}, routes, {})).tickedChange(), routes)),
                 "first=1 own=1 a=1 x=1 y=1 b=1 end=1 last=1");
    }

    void createsMissingTargetsAndRefusesNonsense()
    {
        auto routes = route(snapshotOf("host=d a=1"), snapshotOf("host=p a=1"));
        routes.push_back({routes[0].source, {"shop", "qa"}});
        const Change change = must(promote({}, routes, m_marks)).tickedChange();
        QCOMPARE(change.sets.size(), 1U);
        QCOMPARE(change.sets[0].action(), NamespaceAction::Create);
        QCOMPARE(describe(change.sets[0].entries), "+a=1");

        routes[1].to = {"shop", "PROD"};
        QVERIFY_FAILS(promote({}, routes, {}), ErrorKind::Invalid, "twice");
        routes[1].to = {"shop", "qa", "default", "a.yaml"};
        QVERIFY_FAILS(promote({}, routes, {}), ErrorKind::Invalid, "different kinds");
        routes[0].target = routes[0].source;
        QVERIFY_FAILS(promote({}, routes, {}), ErrorKind::Invalid, "both the source");
    }

    void aReleaseCarriesOnlyTheFieldsThatItChanged()
    {
        const Snapshot before = snapshotOf("url=d pool=1 other=d gone=1");
        Snapshot released = snapshotOf("url=d pool=2 other=d new=1");
        released.put({makeItem({"url", "d", "explained"}), nullptr});
        auto routes = route(released, snapshotOf("url=p pool=9 other=p gone=5"));
        routes[0].onlyChanges = diff(before, released);
        const Snapshot result = after(must(promote({}, routes, {}, {.prune = Prune::Yes})).tickedChange(), routes);
        QCOMPARE(describe(result), "url=p pool=2 other=p new=1");
        QCOMPARE(result.find("url")->comment, "explained");
    }

    void aWholeAppLeavesOutClustersThatTheTargetLacks()
    {
        Catalog catalog;
        for (const char *address : {"shop/dev", "shop/dev/east/db", "shop/dev/mei/db", "shop/prod/east/web"})
            catalog.namespaces.push_back(stateAt(address, {}).info);
        const auto pairs = must(counterparts(catalog, {{"shop", "dev"}}, catalog, {{"shop", "prod"}}));
        QCOMPARE(pairs.size(), 2U);
        QCOMPARE(pairs[1].second.toString(), "shop/prod/east/db");
        QVERIFY_FAILS(counterparts(catalog, {{"shop", "dev"}}, catalog, {{"shop"}}), ErrorKind::Invalid, "APP/ENV");
    }

    void pruningEverythingLeavesOnlyMarkedDifferences()
    {
        QVERIFY(rc::check([] {
            const auto routes = route(drawSnapshot(), drawSnapshot());
            std::vector<Mark> marks;
            for (const char key : *rc::gen::container<std::string>(3, rc::gen::inRange('a', 'p')))
                marks.push_back({"shop", "application", {key}});
            const Snapshot result =
                after(must(promote({}, routes, marks, {.prune = Prune::Yes})).tickedChange(), routes);
            const Comparison comparison({{"dev", routes[0].source.items}, {"prod", result}},
                                        marksFor(marks, routes[0].to), CompareBy::ValueCommentAndType);
            for (std::size_t row = 0; row < comparison.rowCount(); ++row)
                RC_ASSERT(comparison.keyState(row) == KeyState::Same || comparison.mark(row) != nullptr);
            for (const Mark &mark : marks)
                RC_ASSERT(result.find(mark.key) == routes[0].target->items.find(mark.key));
        }));
    }
};

LETO_TEST(PromotionTest)
#include "promotion_test.moc"
