#include "app/desktop/workspace/draft_changes.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/model/change/merge.h"
#include "tests/app/desktop/workspace/support/session.h"

#include <rapidcheck.h>

using namespace leto;
using namespace leto::test;

namespace {

DraftTable tableOf(const Snapshot &released, std::span<const SavedRow> saved = {})
{
    DraftTable table(testAddress(), saved);
    table.rebase(released);
    return table;
}

TableEdit applyTo(DraftTable &table, const TableEdit &edit)
{
    TableDelta delta;
    return table.apply(edit, delta);
}

void type(DraftTable &table, RowId id, Field field, const std::string &text)
{
    applyTo(table, {{{id, withField(table.row(id), field, text)}}});
}

QString shownItems(const DraftTable &table)
{
    return describe(Snapshot(liveItems(table)));
}

/// All that a user can see of a table.
QString picture(const DraftTable &table)
{
    QString text;
    for (const RowId id : table.order()) {
        const DraftRow &row = table.row(id);
        text += toQString(row.shown().key + '=' + row.shown().value.shown() + (row.deleted ? "- " : " "));
    }
    return text;
}

std::string anyKey()
{
    return {static_cast<char>('a' + *rc::gen::resize(100, rc::gen::inRange(0, 9)))};
}

std::string anyValue()
{
    return std::to_string(*rc::gen::resize(100, rc::gen::inRange(0, 3)));
}

Snapshot anySnapshot()
{
    Snapshot snapshot;
    for (int i = *rc::gen::inRange(0, 10); i > 0; --i)
        snapshot.put({makeItem({anyKey(), anyValue()}), nullptr});
    return snapshot;
}

/// Keys stay unique. Without `reusesKeys`, no row takes a key that another has had.
TableEdit anyEdit(DraftTable &table, bool reusesKeys)
{
    const std::vector<RowId> order = table.order();
    const std::string key = anyKey();
    const bool isFree = !table.find(key) && (reusesKeys || !table.released().find(key));
    const int kind = order.empty() ? 0 : *rc::gen::resize(100, rc::gen::inRange(0, 6));
    const RowId id = order.empty() ? NoRow : *rc::gen::elementOf(order);
    const DraftRow row = table.row(id);
    std::vector<RowId> some = order;
    std::erase_if(some, [id](RowId other) { return other != id && *rc::gen::arbitrary<bool>(); });
    const auto isTaken = [&](const ItemPtr &item) {
        return item && table.find(item->key) && table.rowOf(item->key) != id;
    };
    if (kind == 0 && isFree)
        return {{{table.reserveRow(id), {nullptr, makeItem({key, anyValue()})}}}};
    if (kind == 1 && row.isLive())
        return {{{id, withField(row, Field::Value, anyValue())}}};
    if (kind == 2 && row.isLive() && isFree)
        return {{{id, withField(row, Field::Key, key)}}};
    if (kind == 3 && !isTaken(row.item))
        return togglingDeleted(table, {&id, 1});
    if (kind == 4)
        return shifting(table, some, *rc::gen::element(Direction::Up, Direction::Down));
    if (kind == 5 && !isTaken(row.base))
        return reverting(table, {&id, 1});
    return {};
}

DraftTable anyDraft(const Snapshot &released, bool reusesKeys = true)
{
    DraftTable table = tableOf(released);
    for (int i = *rc::gen::inRange(0, 15); i > 0; --i)
        applyTo(table, anyEdit(table, reusesKeys));
    return table;
}

MergeResult submitted(const std::vector<Entry> &entries, const Snapshot &current)
{
    return merge({.address = testAddress(), .entries = entries}, current);
}

std::map<std::string, std::string> valuesOf(std::span<const ItemPtr> items)
{
    std::map<std::string, std::string> values;
    for (const ItemPtr &item : items)
        values[item->key] = item->value.shown();
    return values;
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void entriesGiveWhatIsShown()
    {
        QVERIFY(rc::check([] {
            const Snapshot released = anySnapshot();
            const DraftTable table = anyDraft(released);
            const MergeResult result = submitted(entriesOf(table), released);
            RC_ASSERT(!table.firstFault() && result.conflicts.empty());
            RC_ASSERT(describe(result.merged) == shownItems(table));
        }));
    }

    void entriesAreFewestAndCounted()
    {
        QVERIFY(rc::check([] {
            const Snapshot released = anySnapshot();
            const DraftTable table = anyDraft(released, false);
            const auto moves = [](const std::vector<Entry> &entries) {
                return std::ranges::count_if(entries, [](const Entry &entry) { return entry.base && entry.after; });
            };
            RC_ASSERT(moves(entriesOf(table)) == moves(diff(released, liveItems(table))));
            const std::vector<Entry> entries = entriesOf(table);
            const auto renames = static_cast<std::size_t>(
                std::ranges::count_if(entries, [](const Entry &entry) { return !entry.renamedFrom.empty(); }));
            const auto [creates, updates, deletes] = table.counts();
            RC_ASSERT((EntryCounts{creates + renames, updates - renames, deletes + renames}) == countEntries(entries));
        }));
    }

    void undoAndRedoRetraceEachStep()
    {
        QVERIFY(rc::check([] {
            DraftTable table = tableOf(anySnapshot());
            std::vector<TableEdit> steps;
            QStringList pictures{picture(table)};
            for (int i = *rc::gen::inRange(0, 15); i > 0; --i) {
                steps.push_back(applyTo(table, anyEdit(table, true)));
                pictures.append(picture(table));
            }
            for (auto i = std::ssize(steps); i-- > 0;) {
                steps[i] = applyTo(table, steps[i]);
                RC_ASSERT(picture(table) == pictures[i]);
            }
            RC_ASSERT(entriesOf(table).empty());
            for (const TableEdit &step : steps)
                applyTo(table, step);
            RC_ASSERT(picture(table) == pictures.back());
        }));
    }

    void revertingAllLeavesTheRelease()
    {
        QVERIFY(rc::check([] {
            const Snapshot released = anySnapshot();
            DraftTable table = anyDraft(released);
            const Snapshot theirs = *rc::gen::arbitrary<bool>() ? anySnapshot() : released;
            table.rebase(theirs);
            applyTo(table, reverting(table, table.order()));
            RC_ASSERT(table.counts().total() == 0U && table.conflictCount() == 0U && !table.firstFault());
            RC_ASSERT(shownItems(table) == describe(theirs));
        }));
    }

    void savedRowsBringBackTheTable()
    {
        QVERIFY(rc::check([] {
            const Snapshot released = anySnapshot();
            const DraftTable table = anyDraft(released, false);
            const DraftFile file =
                must(decodeDraft(encodeDraft({.address = testAddress(), .rows = savedRowsOf(table)})));
            const DraftTable restored = tableOf(released, file.rows);
            RC_ASSERT(shownItems(restored) == shownItems(table));
            RC_ASSERT(entriesOf(restored) == entriesOf(table));
        }));
    }

    void savedRowsWithReusedKeysKeepTheirEffect()
    {
        QVERIFY(rc::check([] {
            const Snapshot released = anySnapshot();
            const DraftTable table = anyDraft(released);
            const DraftTable restored = tableOf(released, savedRowsOf(table));
            RC_ASSERT(describe(submitted(entriesOf(restored), released).merged) == shownItems(table));
        }));
    }

    void ownSubmitLeavesWhatWasUnticked()
    {
        QVERIFY(rc::check([] {
            const Snapshot released = anySnapshot();
            const bool isWhole = *rc::gen::arbitrary<bool>();
            DraftTable table = anyDraft(released, isWhole);
            const auto wanted = valuesOf(liveItems(table));
            const std::vector<Entry> entries = entriesOf(table);
            std::vector<bool> ticked(entries.size(), true);
            for (std::size_t i = 0; !isWhole && i < ticked.size(); ++i)
                ticked[i] = *rc::gen::arbitrary<bool>();
            const Snapshot next = submitted(selectEntries(entries, ticked), released).merged;
            table.rebase(next);
            RC_ASSERT(table.conflictCount() == 0U && valuesOf(liveItems(table)) == wanted);
            RC_ASSERT(describe(submitted(entriesOf(table), next).merged) == shownItems(table));
            RC_ASSERT(!isWhole || table.counts().total() == 0U);
        }));
    }

    void rebaseAgreesWithTheService()
    {
        QVERIFY(rc::check([] {
            const Snapshot released = anySnapshot();
            DraftTable table = anyDraft(released, false);
            const Snapshot theirs = anySnapshot();
            const MergeResult expected = submitted(entriesOf(table), theirs);
            if (*rc::gen::arbitrary<bool>())
                table = tableOf(theirs, savedRowsOf(table));
            else
                table.rebase(theirs);
            RC_ASSERT(!table.firstFault() && table.conflicts().size() == expected.conflicts.size());
            applyTo(table, resolving(table, table.order(), Resolution::KeepMine));
            RC_ASSERT(table.conflictCount() == 0U);
            RC_ASSERT(!expected.conflicts.empty() || valuesOf(liveItems(table)) == valuesOf(expected.merged.items()));
            RC_ASSERT(describe(submitted(entriesOf(table), theirs).merged) == shownItems(table));
        }));
    }

    void prunedSourceBecomesTheTable()
    {
        QVERIFY(rc::check([] {
            DraftTable table = anyDraft(anySnapshot());
            const Snapshot wanted = anySnapshot();
            std::vector<SourceItem> source;
            for (const Row &row : wanted)
                source.push_back({row.item->key, row.item->value.shown()});
            applyTo(table, taking(table, entriesOf(table, source, Prune::Yes, Origin::Import)));
            RC_ASSERT(!table.firstFault() && table.conflictCount() == 0U);
            RC_ASSERT(shownItems(table) == describe(wanted));
        }));
    }

    void renameIsADeleteAndACreate()
    {
        DraftTable table = tableOf(snapshotOf("a=1 b=2"));
        type(table, table.rowOf("a"), Field::Key, "z");
        const std::vector<Entry> entries = entriesOf(table);
        QCOMPARE(countEntries(entries), (EntryCounts{1, 0, 1}));
        QCOMPARE(entries.front().renamedFrom, "a");
        QCOMPARE(entries.front().after, std::optional(std::string()));
    }

    void theRowThatWasMovedCountsAsMoved()
    {
        for (const auto &[key, direction] : {std::pair("a", Direction::Down), std::pair("b", Direction::Up)}) {
            DraftTable table = tableOf(snapshotOf("a=1 b=2"));
            applyTo(table, shifting(table, std::array{table.rowOf(key)}, direction));
            QCOMPARE(shownItems(table), "b=2 a=1");
            QCOMPARE(table.row(table.rowOf(key)).state, RowState::Moved);
        }
    }

    void faultsAreMarkedAndSurviveSaving()
    {
        const Snapshot released = snapshotOf("a=1 b=2 c=x d=4");
        DraftTable table = tableOf(released);
        type(table, table.rowOf("c"), Field::Type, "number");
        type(table, table.reserveRow(), Field::Value, "keyless");
        type(table, table.reserveRow(), Field::Key, "a");
        const DraftTable restored = tableOf(released, savedRowsOf(table));
        QCOMPARE(picture(restored), "a=1 b=2 c=x d=4 =keyless a= ");
        const std::vector<RowId> rows = restored.order();
        QVERIFY(restored.faultOf(rows[0], Field::Key).contains("more than once"));
        QVERIFY(restored.faultOf(rows[1], Field::Key).isEmpty());
        QVERIFY(restored.faultOf(rows[2], Field::Value).contains("not a number"));
        QVERIFY(restored.faultOf(rows[4], Field::Key).contains("empty"));
        QVERIFY(restored.faultOf(rows[5], Field::Key).contains("more than once"));
    }

    void undoAfterARebaseKeepsTheirChange()
    {
        DraftTable table = tableOf(snapshotOf("a=1"));
        const RowId id = table.rowOf("a");
        const TableEdit undo = applyTo(table, {{{id, withField(table.row(id), Field::Value, "2")}}});
        table.rebase(snapshotOf("a=3"));
        QCOMPARE(table.row(id).state, RowState::Conflict);
        const TableEdit redo = applyTo(table, undo);
        QCOMPARE(shownItems(table), "a=3");
        QVERIFY(entriesOf(table).empty());
        applyTo(table, redo);
        QCOMPARE(table.row(id).state, RowState::Conflict);
    }

    void typedTextLeavesLaterKeysAlone()
    {
        DraftTable table = tableOf(snapshotOf("a=5 b=2 late=1"));
        applyTo(table, taking(table, entriesOf(table, TypedText{"a=1\nb=2\n", "a=7\nc=3\n"}).value()));
        QCOMPARE(shownItems(table), "a=7 late=1 c=3");
        QCOMPARE(table.row(table.rowOf("a")).state, RowState::Conflict);
    }
};

LETO_TEST(TableTest)
#include "table_test.moc"
