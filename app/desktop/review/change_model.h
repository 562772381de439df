#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/review/line_pairs.h"
#include "core/model/palette.h"
#include "core/model/release.h"

#include <QAbstractTableModel>

#include <functional>
#include <map>
#include <unordered_map>

namespace leto {

/// Names an entry by its place in a change.
struct EntryRef {
    std::uint32_t set = 0;
    std::uint32_t entry = 0;

    auto operator<=>(const EntryRef &) const = default;
};

/// Whether the key is secret on any of the three sides. None of its values may then be shown.
bool isOverSecret(const Conflict &conflict);

/// A change as rows of one height: a heading for each namespace, a row for each entry, and below that one for each
/// further thing that the entry changes. It also keeps what is ticked, and how each entry stands against the store.
class ChangeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { KeyColumn, BeforeColumn, AfterColumn, StatusColumn, NoteColumn, ColumnCount };
    enum class Editing { None, Ticks, TicksAndNotes };
    enum class Status : std::uint8_t { Unknown, Applies, AlreadyTrue, Conflict };

    struct Row {
        /// Remark is a sentence on the namespace; More stands for the rest of a long line diff.
        enum class Kind : std::uint8_t { Heading, Remark, Value, Line, More, Comment, Type, Place, Theirs, Fault };

        Kind kind;
        EntryRef ref;
        /// The first row of an entry, which has its key and tick box.
        bool leads = false;
        /// For a Line, see lineAt().
        std::uint32_t line = 0;

        bool isOfEntry() const { return kind != Kind::Heading && kind != Kind::Remark; }
    };

    /// Why entries would be refused, by key.
    using Objections = std::unordered_map<std::string, QString>;
    using Inspector = std::function<Objections(const ItemChangeSet &)>;

    explicit ChangeModel(Editing editing = Editing::None, QObject *parent = nullptr);

    void setChange(Change change, const Ticks &ticks = {}, std::span<const Conflict> conflicts = {});
    const Change &change() const { return *m_change; }
    const Entry &entry(EntryRef ref) const { return m_change->sets[ref.set].entries[ref.entry]; }
    /// With masks for secret values.
    Entry shownEntry(EntryRef ref) const;
    Editing editing() const { return m_editing; }
    void setEditing(Editing editing);
    /// While a change is being submitted, the user cannot change its ticks.
    void setLocked(bool locked) { m_locked = locked; }
    bool hasNotes() const;
    /// Its objections are faults too, from the next change or inspectAgain() on.
    void setInspector(Inspector inspector) { m_inspector = std::move(inspector); }
    void inspectAgain();

    const Row &rowAt(int row) const { return m_rows[static_cast<std::size_t>(row)]; }
    const LinePair &lineAt(const Row &row) const { return m_lines[row.line]; }
    /// The entry's first row.
    int rowOf(EntryRef ref) const;
    std::optional<EntryRef> find(const Address &address, std::string_view key) const;
    /// The change's entries for the keys of these.
    std::vector<EntryRef> refsOf(const Address &address, std::span<const Entry> entries) const;
    /// Those of these for whose keys the change has no entry.
    std::vector<Entry> lacking(const Address &address, std::span<const Entry> entries) const;
    /// What a row has in the Before or After column; nothing where that is absent.
    std::optional<std::string_view> textAt(const Row &row, int column) const;
    /// Whether the row has masks in place of values.
    bool isMasked(const Row &row) const;
    /// What shares the row of a value: the type, comment and place of a create or delete, and what a mask hides.
    QString asideOf(const Row &row) const;
    /// Which field the row shows, unless that is the value.
    QString labelOf(const Row &row) const;
    /// Set for a row that is one sentence across the columns.
    QString sentenceOf(const Row &row) const;
    Tone toneAt(EntryRef ref) const;

    /// A set with no entries has one tick, for itself.
    const Ticks &ticks() const { return m_ticks; }
    bool isTicked(EntryRef ref) const { return m_ticks[ref.set][ref.entry]; }
    bool isAllTicked() const;
    /// The other half of a rename follows.
    void setTicked(std::span<const EntryRef> entries, bool ticked);
    /// Unticks what the rows stand for or, if none of it is ticked, ticks it.
    void toggleRows(std::span<const int> rows);
    /// The ticked entries. A set with none is left out.
    Change ticked() const;
    /// Gives what ticked() gives now, whenever it is called and on any thread.
    std::function<Change()> tickedLater() const;
    bool isAnyTicked(std::uint32_t set) const;
    EntryCounts tickedCounts(std::uint32_t set) const { return m_tickedCounts[set]; }

    /// Replaces the conflicts. Those on keys that the change lacks are ignored.
    void setConflicts(std::span<const Conflict> conflicts);
    /// Gives each entry a status.
    void setPreview(const Preview &preview);
    Status statusOf(EntryRef ref) const;
    const std::map<EntryRef, Conflict> &conflicts() const { return m_conflicts; }
    /// Why entries are not valid. Only a change that can be ticked is checked.
    const std::map<EntryRef, QString> &faults() const { return m_faults; }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;

signals:
    void ticksChanged();
    void noteChanged();

private:
    bool hidesValues(EntryRef ref) const;
    void inspectEntries(std::uint32_t set);
    std::unordered_map<std::string_view, EntryRef> refsByKey(const Address &address) const;
    std::map<EntryRef, Conflict> placeConflicts(std::span<const Conflict> conflicts) const;
    void layOutRows();
    void addEntryRows(EntryRef ref, std::size_t &lineBudget);
    bool addLineRows(EntryRef ref, std::size_t &lineBudget);
    void completeTicks(bool ticked);
    void refreshAll();
    bool hasTickBox(const QModelIndex &index) const;
    Qt::CheckState tickStateOf(const Row &row) const;
    QString statusText(EntryRef ref) const;
    QString displayText(const Row &row, int column) const;

    /// Never altered in place, since other threads may be reading it.
    std::shared_ptr<const Change> m_change = std::make_shared<const Change>();
    Editing m_editing;
    Inspector m_inspector;
    bool m_locked = false;
    std::vector<Row> m_rows;
    std::vector<LinePair> m_lines;
    Ticks m_ticks;
    std::vector<EntryCounts> m_tickedCounts;
    /// The create and the delete of each rename.
    std::vector<std::pair<EntryRef, EntryRef>> m_renames;
    std::map<EntryRef, Conflict> m_conflicts;
    std::map<EntryRef, QString> m_faults;
    /// For each entry, whether a submit would have an effect. Empty without a preview.
    std::vector<std::vector<bool>> m_applies;
};

} // namespace leto
