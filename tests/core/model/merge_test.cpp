#include "core/model/change/diff.h"
#include "core/model/change/merge.h"
#include "core/model/change/text_diff.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

#include <random>

namespace leto::test {
namespace {

/// Keys from a small set that starts with `prefix`, in any order, so that two snapshots share many.
Snapshot anySnapshot(const std::string &prefix = "k")
{
    Snapshot snapshot;
    for (const int key : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 40))) {
        snapshot.put({makeItem({prefix + std::to_string(key), *rc::gen::element<std::string>("", "1", "2"),
                                *rc::gen::element<std::string>("", "", "note")}),
                      nullptr});
    }
    return snapshot;
}

Snapshot joined(Snapshot first, const Snapshot &second)
{
    for (const Row &row : second)
        first.put(row);
    return first;
}

MergeResult mergeInto(const Snapshot &current, std::vector<Entry> entries)
{
    return merge({.address = {"shop", "dev"}, .entries = std::move(entries)}, current);
}

std::map<std::string, Item> unordered(const Snapshot &snapshot)
{
    std::map<std::string, Item> items;
    for (const Row &row : snapshot)
        items.emplace(row.item->key, *row.item);
    return items;
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void diffThenApplyGivesTheTarget()
    {
        QVERIFY(rc::check([] {
            const Snapshot from = anySnapshot();
            const Snapshot to = anySnapshot();
            const std::vector<ItemPtr> before = from.items();
            const MergeResult merged = mergeInto(from, diff(from, to));
            RC_ASSERT(merged.conflicts.empty() && merged.merged == to);
            Snapshot replayed = from;
            replayed.apply(merged.entries);
            RC_ASSERT(replayed == to && replayed.byteSize() == to.byteSize());
            RC_ASSERT(from.items() == before);
            RC_ASSERT(mergeInto(to, diff(from, to)).entries.empty());
        }));
    }

    void mergesOfDisjointEditsCommute()
    {
        QVERIFY(rc::check([] {
            const Snapshot left = anySnapshot("l");
            const Snapshot right = anySnapshot("r");
            const Snapshot base = joined(left, right);
            const Snapshot newLeft = anySnapshot("l");
            const Snapshot newRight = anySnapshot("r");
            const std::vector<Entry> a = diff(left, newLeft);
            const std::vector<Entry> b = diff(right, newRight);
            const MergeResult ab = mergeInto(mergeInto(base, a).merged, b);
            const MergeResult ba = mergeInto(mergeInto(base, b).merged, a);
            RC_ASSERT(ab.conflicts.empty() && ba.conflicts.empty());
            RC_ASSERT(unordered(ab.merged) == unordered(ba.merged));
            RC_ASSERT(unordered(ab.merged) == unordered(joined(newLeft, newRight)));
        }));
    }

    void aLargeSnapshotKeepsItsCopiesApart()
    {
        Snapshot first;
        for (int i = 0; i < 20'000; ++i)
            first.put({makeItem({std::to_string(i), "old"}), nullptr});
        Snapshot second = first;
        for (int i = 0; i < 20'000; i += 2) {
            second.remove(std::to_string(i));
            second.put({makeItem({"new" + std::to_string(i), "new"}), nullptr});
        }
        QCOMPARE(countEntries(diff(first, second)), (EntryCounts{10'000, 0, 10'000}));
        QVERIFY(first.find("19998") && !first.find("new0") && !second.find("19998") && second.find("19999"));
    }

    void aDiffHasTheFewestMoves()
    {
        const Snapshot from = snapshotOf("a=1 b=2 c=3 d=4");
        QCOMPARE(describe(diff(from, snapshotOf("b=2 c=3 d=4 a=1"))), "~a=1>d");
        QCOMPARE(describe(diff(from, snapshotOf("d=4 a=1 x=0 b=2 y=0"))), "~d=4> +x=0>a +y=0 -c");
    }

    void emptyIsAValueAndAbsentIsNot()
    {
        QCOMPARE(describe(diff(snapshotOf("a= b= c=x"), snapshotOf("a=5 c= d="))), "~a=5 ~c= +d= -b");
        QCOMPARE(mergeInto(snapshotOf("d=1"), diff(Snapshot(), snapshotOf("d="))).conflicts.size(), 1U);
    }

    void orderNeverConflicts()
    {
        const std::vector<Entry> entries = diff(snapshotOf("a=1 b=2 c=3 d=4"), snapshotOf("a=1 x=0 c=3 d=4 b=2"));
        const MergeResult merged = mergeInto(snapshotOf("c=3 d=4"), entries);
        QVERIFY(merged.conflicts.empty());
        QCOMPARE(describe(merged.merged), "c=3 d=4 x=0");
    }

    void fieldsMergeSeparately()
    {
        const Entry entry{makeItem({"pool", "4"}), makeItem({"pool", "8"})};
        const ItemPtr theirs = makeItem({"pool", "4", "connections", ValueType::Number});
        QCOMPARE(**mergeItem({}, entry, theirs), (Item{"pool", "8", "connections", ValueType::Number}));
        QVERIFY(!mergeItem({}, {entry.base, nullptr}, theirs));
        const ItemPtr clashing = makeItem({"pool", "6", "connections"});
        QVERIFY(!mergeItem({}, entry, clashing));
        QCOMPARE(*overrule(entry, clashing), (Entry{clashing, makeItem({"pool", "8", "connections"})}));
    }

    void aSourceChangesOnlyWhatItExpresses()
    {
        const Snapshot current(
            std::vector{makeItem({"a", "1", "note", ValueType::Number}), makeItem({"b", "2"}), makeItem({"c", "3"})});
        const std::vector<SourceItem> source{{"n", "0"}, {"b", "2"}, {"a", "5"}};
        const std::vector<Entry> entries = diffSource(current, source, Prune::No);
        QCOMPARE(describe(entries), "+n=0 ~a=5");
        QCOMPARE(*entries.at(1).wanted, (Item{"a", "5", "note", ValueType::Number}));
        QCOMPARE(describe(mergeInto(current, diffSource(current, source, Prune::Yes)).merged), "n=0 b=2 a=5");
        QVERIFY(diffSource(current, {}, Prune::No).empty());
    }

    void anEntryTakesThePlaceOfAnUntickedOne()
    {
        const std::vector<Entry> entries = diff(snapshotOf("a=1 z=2"), snapshotOf("a=1 x=0 y=0 z=2"));
        QCOMPARE(describe(selectEntries(entries, {false, true})), "+y=0>a");
    }

    void linesMergeUnlessTheyMeet()
    {
        QCOMPARE(mergeLines("a\r\nb\r\nc", "A\r\nb\r\nc", "a\r\nb\r\nc\r\nd"), "A\r\nb\r\nc\r\nd");
        QCOMPARE(mergeLines("a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n"), "A\nb\nC\n");
        QCOMPARE(mergeLines("a\nb\n", "a\nX\n", "a\nY\n"), std::nullopt);
        QCOMPARE(mergeLines("a\nb\n", "a\nx\nb\n", "a\ny\nb\n"), std::nullopt);
        QCOMPARE(mergeLines("a:\n b: 1\nc: 2\n", "c: 2\n", "a:\n b: 1\n d: 3\nc: 2\n"), std::nullopt);
        QVERIFY(rc::check([] {
            const auto text = rc::gen::container<std::string>(rc::gen::element('a', 'b', '\n', '\n'));
            const std::string base = *text;
            const std::string changed = *text;
            RC_ASSERT(*mergeLines(base, base, changed) == changed);
            RC_ASSERT(*mergeLines(base, changed, changed) == changed);
        }));
    }

    void aLongMoveMergesWithAnotherLine()
    {
        const auto lines = [](int from, int to) {
            std::string text;
            for (int i = from; i < to; i += 3)
                text += "service" + std::to_string(i) + ":\n  enabled: true\n  pool: " + std::to_string(i % 7) + '\n';
            return text;
        };
        const auto edited = [](std::string text) { return text.replace(text.find("service15000"), 7, "changed"); };
        const std::string base = lines(0, 27'000);
        const std::string moved = lines(5400, 27'000) + lines(0, 5400);
        QVERIFY(mergeLines(base, edited(base), moved) == edited(moved));
    }

    void hunksLeadToTheNewTextHoweverItDiffers()
    {
        std::mt19937 random(1);
        for (const unsigned kinds : {2U, 3000U, 1'000'000U}) {
            std::vector<std::string> words(20'000);
            std::ranges::generate(words, [&] { return std::to_string(random() % kinds); });
            const std::vector<std::string_view> before(words.begin(), words.end());
            std::vector<std::string_view> after = before;
            std::ranges::shuffle(after, random);
            std::vector<std::string_view> patched;
            std::size_t done = 0;
            for (const Hunk &hunk : diffTokens(before, after)) {
                patched.insert(patched.end(), before.begin() + done, before.begin() + hunk.oldBegin);
                patched.insert(patched.end(), after.begin() + hunk.newBegin, after.begin() + hunk.newEnd);
                done = hunk.oldEnd;
            }
            patched.insert(patched.end(), before.begin() + done, before.end());
            QVERIFY(patched == after);
        }
    }
};

LETO_TEST(MergeTest)

} // namespace leto::test

#include "merge_test.moc"
