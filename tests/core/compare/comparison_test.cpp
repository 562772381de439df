#include "core/compare/drift.h"
#include "core/compare/overview.h"
#include "tests/core/compare/fixtures.h"

#include <set>

using namespace leto;
using namespace leto::test;

class ComparisonTest : public QObject {
    Q_OBJECT

    /// "key:SDM" for each row, with a letter for the state of each cell.
    static QString cellsOf(const Comparison &comparison)
    {
        QStringList rows;
        for (std::size_t row = 0; row < comparison.rowCount(); ++row) {
            QString text = toQString(comparison.key(row)) + u':';
            for (std::size_t column = 0; column < comparison.columns().size(); ++column)
                text += toQString(nameOf(comparison.cellState(row, column))).front().toUpper();
            rows.append(text);
        }
        return rows.join(u' ');
    }

private slots:
    void mergesKeysInANaturalOrder()
    {
        const Comparison comparison({{"dev", snapshotOf("z=1 d=1 m=1")},
                                     {"staging", snapshotOf("first=1 z=1 s=2 m=2 last=1")},
                                     {"prod", snapshotOf("m=1 z=1 s=3")}});
        QCOMPARE(cellsOf(comparison), "first:MSM z:SSS d:SMM s:MSD m:SDS last:MSM");
        QCOMPARE(comparison.rowOf("s"), 3U);
        QCOMPARE(comparison.unexplained(), 5U);
    }

    void tellsEmptyFromAbsentAndKeysByCase()
    {
        QCOMPARE(cellsOf(Comparison({{"a", snapshotOf("e= k=1")}, {"b", snapshotOf("K=1")}, {"none", {}, false}})),
                 "e:SMM k:SMM K:MSM");
    }

    void countsCommentAndTypeOnRequest()
    {
        const std::vector<ItemPtr> detailed{makeItem({"a", "1", "why"}), makeItem({"b", "1", "", ValueType::Number})};
        Comparison comparison({{"a", snapshotOf("a=1 b=1")}, {"b", Snapshot(detailed)}});
        QCOMPARE(comparison.unexplained(), 0U);
        comparison.setCompareBy(CompareBy::ValueCommentAndType);
        QCOMPARE(cellsOf(comparison), "a:SD b:SD");
    }

    void marksExplainDifferencesButNotAbsence()
    {
        const std::vector<Mark> marks{{"Shop", "DB", "host"}, {"shop", "db", "url"}, {"other", "db", "pool"}};
        const Comparison comparison({{"a", snapshotOf("host=d url=u pool=1")}, {"b", snapshotOf("host=p pool=2")}},
                                    marksFor(marks, {"shop", "dev", "default", "db"}));
        QCOMPARE(comparison.keyState(0), KeyState::MeantToDiffer);
        QCOMPARE(comparison.keyState(1), KeyState::Missing);
        QCOMPARE(comparison.keyState(2), KeyState::Different);
        QCOMPARE(comparison.unexplainedIn(1), 2U);
    }

    void editsAgreeWithAFreshComparison()
    {
        QVERIFY(rc::check([] {
            Comparison edited({{"a", drawSnapshot()}, {"b", drawSnapshot()}, {"c", drawSnapshot()}});
            for (const ItemPtr &item : drawSnapshot().items())
                edited.setItem(*rc::gen::inRange(0, 3), item->key, *rc::gen::arbitrary<bool>() ? item : nullptr);
            const Comparison fresh(edited.columns());
            RC_ASSERT(fresh.unexplained() == edited.unexplained());
            std::set<std::string> keys;
            for (const ComparedColumn &column : fresh.columns()) {
                for (const Row &row : column.items)
                    keys.insert(row.item->key);
            }
            RC_ASSERT(fresh.rowCount() == keys.size());
            for (const std::string &key : keys) {
                RC_ASSERT(fresh.keyState(*fresh.rowOf(key)) == edited.keyState(*edited.rowOf(key)));
                for (std::size_t column = 0; column < 3; ++column)
                    RC_ASSERT(fresh.item(*fresh.rowOf(key), column) == fresh.columns()[column].items.find(key));
            }
        }));
    }

    void overviewCountsPerEnvironment()
    {
        const std::vector states{
            stateAt("shop/dev", snapshotOf("host=d pool=1 new=1")), stateAt("shop/dev/db", snapshotOf("a=1 b=2")),
            stateAt("shop/prod", snapshotOf("host=p pool=2")), stateAt("shop/prod/east/db", snapshotOf("a=3"))};
        const Overview overview = overviewOf(states, std::vector<Mark>{{"shop", "application", "host"}});
        QCOMPARE(overview.environments, (std::vector<std::string>{"dev", "prod"}));
        QCOMPARE(overview.rows.size(), 3U);
        QCOMPARE(overview.rows[0].cells[0].unexplained, 0U);
        QCOMPARE(overview.rows[0].cells[1].unexplained, 2U);
        QVERIFY(!overview.rows[1].cells[1].exists);
        QVERIFY(!overview.rows[1].agrees());
        QCOMPARE(overview.rows[2].label(), "east/db");
        QVERIFY(!overview.rows[2].cells[0].unexplained);
        QVERIFY(overview.rows[2].agrees());
    }

    void driftIgnoresOrderAndWhatTheSourceLacks()
    {
        Snapshot actual = snapshotOf("extra=1 changed=1 b=1");
        actual.put({makeItem({"a", "1", "kept", ValueType::Number}), nullptr});
        const auto drift = findDrift(actual, {{"a", "1"}, {"b", "1"}, {"changed", "2"}, {"missing", ""}});
        QCOMPARE(describe(drift), "~changed=2 +missing= -extra");
        QCOMPARE(driftKindOf(drift[0]), DriftKind::Changed);
        QCOMPARE(driftKindOf(drift[1]), DriftKind::Missing);
        QCOMPARE(driftKindOf(drift[2]), DriftKind::Extra);
        QCOMPARE(describe(repairOf(actual, drift, Prune::No)), "~changed=2 +missing=");
        QCOMPARE(repairOf(actual, drift, Prune::Yes), drift);
    }
};

LETO_TEST(ComparisonTest)
#include "comparison_test.moc"
