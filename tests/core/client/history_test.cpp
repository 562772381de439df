#include "tests/core/client/contract.h"

#include <random>

namespace leto::test {

class HistoryTest : public Contract {
    Q_OBJECT

private slots:
    void aRollbackIsANewRelease()
    {
        LETO_REQUIRE_FEATURE(Feature::History);
        const char *moved = a().capabilities().has(Feature::Ordering) ? "z=1 limit=0" : "limit=0 z=1";
        release(a(), dev, "limit=50 z=1");
        release(a(), dev, moved);
        QVERIFY_OK(
            a().submit(rollbackOf(catalogOf(a()), stateOf(a(), dev), stateOf(a(), dev, numberOf(dev, 1)))).result());
        const NamespaceState state = stateOf(b(), dev);
        QCOMPARE(describe(state.items), "limit=50 z=1");
        QCOMPARE(state.release.number, numberOf(dev, 3));
        QCOMPARE(state.release.origin, isNacos() ? Origin::Edit : Origin::Rollback);
        QCOMPARE(describe(stateOf(b(), dev, numberOf(dev, 2)).items), moved);
        QVERIFY_FAILS(a().read(state.info.id, state.release.number + 1).result(), ErrorKind::NotFound,
                      isPortal() || keepsFiles() ? "no release" : "1 to 3");
    }

    void historyIsPagedAndFollowsAKey()
    {
        LETO_REQUIRE_FEATURE(Feature::History);
        for (const char *pairs : {"a=1 b=1", "a=1 b=a", "a=2 b=a", "b=a", "b=a c=1"})
            release(a(), dev, pairs);
        const NamespaceState state = stateOf(a(), dev);
        std::map<ReleaseNumber, int> ordinals;
        for (int ordinal = 1; ordinal <= 5; ++ordinal)
            ordinals[numberOf(dev, ordinal)] = ordinal;
        const ReleaseNumber four = numberOf(dev, 4);
        const auto numbers = [&](const HistoryQuery &query) {
            QString text;
            for (const HistoryRecord &record : must(b().history(query).result()))
                text += QString::number(ordinals.at(record.release.number));
            return text;
        };
        QCOMPARE(numbers({state.info.id}), "54321");
        QCOMPARE(numbers({state.info.id, {}, four, 2}), "32");
        QCOMPARE(numbers({state.info.id, "a"}), "431");
        QCOMPARE(numbers({state.info.id, "a", four, 1}), "3");
        Release newest = must(b().history({state.info.id}).result()).at(0).release;
        QCOMPARE(newest.counts, (EntryCounts{1, 0, 0}));
        QCOMPARE(newest.title, "Add c");
        // There the current release does not tell what it changed, nor who last changed a key.
        if (isPortal() || isNacos()) {
            newest.counts = {};
            newest.title = isNacos() ? "" : newest.title;
        } else {
            QCOMPARE(state.items.stampOf("b")->release, 2);
            QCOMPARE(*state.items.stampOf("c"), (Stamp{5, catalogOf(a()).user, state.release.time}));
        }
        QCOMPARE(newest, state.release);
        const ItemChangeSet fourth = must(b().changesOf(state.info.id, four).result());
        QCOMPARE(describe(fourth.entries), "-a");
        QCOMPARE(fourth.baseItemCount, 2U);
    }

    /// The values are large enough for the log to pass several checkpoints.
    void randomSubmitsAndRollbacksAgreeWithAPlainList()
    {
        LETO_REQUIRE_FEATURE(Feature::Ordering);
        using Model = std::vector<std::pair<std::string, std::string>>;
        const auto snapshot = [](const Model &model) {
            Snapshot items;
            for (const auto &[key, value] : model)
                items.put({makeItem({key, value}), nullptr});
            return items;
        };
        std::mt19937 random(7);
        std::vector<Model> releases(1);
        release(a(), dev, "");
        for (int step = 0; step < 100; ++step) {
            Backend &backend = random() % 2 == 0 ? a() : b();
            Model next = releases.back();
            if (random() % 6 == 0) {
                const auto earlier = static_cast<ReleaseNumber>(random() % releases.size());
                next = releases[earlier];
                QVERIFY_OK(
                    backend
                        .submit(rollbackOf(catalogOf(backend), stateOf(backend, dev), stateOf(backend, dev, earlier)))
                        .result());
            } else {
                for (auto edits = random() % 6; edits > 0; --edits) {
                    const std::string key = "k" + std::to_string(random() % 12);
                    std::erase_if(next, [&](const auto &pair) { return pair.first == key; });
                    if (random() % 4 != 0)
                        next.insert(next.begin() + random() % (next.size() + 1),
                                    {key, std::string(random() % 3 * 4000, 'v')});
                }
                QVERIFY_OK(backend.submit(changeTo(backend, dev, snapshot(next))).result());
            }
            if (next != releases.back())
                releases.push_back(next);
            if (step % 25 == 24)
                reopen();
        }
        QCOMPARE(stateOf(a(), dev).info.release, std::ssize(releases) - 1);
        for (ReleaseNumber number = 0; number < std::ssize(releases); ++number)
            QVERIFY2(stateOf(a(), dev, number).items == snapshot(releases[number]),
                     QByteArray::number(qlonglong{number}));
    }

    void settingsAreSharedAndAudited()
    {
        LETO_REQUIRE_FEATURE(Feature::Environments);
        for (const char *address : {"shop/prod", "shop/staging", "shop/dev"})
            release(a(), address, "host=1");
        QCOMPARE(catalogOf(b()).environments, (std::vector<Environment>{{"dev"}, {"staging"}, {"prod", true}}));
        const std::vector<Environment> order{{"staging", true}, {"dev"}, {"prod"}};
        QVERIFY_OK(a().setEnvironments(order).result());
        QCOMPARE(catalogOf(b()).environments, order);

        const Mark mark{"shop", "application", "host", "One for each"};
        QVERIFY_OK(a().changeMarks({mark}, Marking::Set).result());
        // Git's reads are as of its last catalog.
        const auto marksOf = [this](const char *app) {
            catalogOf(b());
            return must(b().marks(app).result());
        };
        QCOMPARE(marksOf("SHOP").at(0).author, catalogOf(a()).user);
        QVERIFY_FAILS(a().changeMarks({{"shop", "none", "host"}}, Marking::Set).result(), ErrorKind::NotFound,
                      "no namespace");
        QVERIFY_OK(a().changeMarks({mark}, Marking::Clear).result());
        QVERIFY(marksOf("shop").empty());

        if (!a().capabilities().has(Feature::Accounts))
            return;
        std::string actions;
        for (const AuditRecord &record : must(b().audit({.target = "SHOP", .limit = 4}).result()))
            actions += record.action + ' ' + record.target + ';';
        QCOMPARE(actions,
                 "unmark shop/*/*/application;mark shop/*/*/application;release shop/dev/default/application;"
                 "create shop/dev/default/application;");
    }
};

LETO_TEST(HistoryTest)

} // namespace leto::test

#include "history_test.moc"
