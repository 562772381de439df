#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/review/change_rows.h"
#include "app/desktop/review/text_outcome.h"
#include "core/formats/report/shown_change.h"
#include "core/formats/report/verdicts.h"
#include "core/model/palette.h"
#include "core/model/records/release.h"

#include <QAbstractTableModel>
#include <QVarLengthArray>

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

namespace leto {

/// Whether the key is secret on any of the three sides. None of its values may then be shown.
bool isOverSecret(const Conflict &conflict);

/// A change for a table. It keeps what is ticked, and how each entry stands against the store.
class ChangeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { KeyColumn, BeforeColumn, AfterColumn, StatusColumn, NoteColumn, ColumnCount };
    enum class Editing { None, Ticks, TicksAndNotes };
    enum class Status : std::uint8_t { Unknown, Applies, AlreadyApplied, Conflict };

    /// Why entries would be refused, by key.
    using Objections = std::unordered_map<std::string, QString>;
    using Inspector = std::function<Objections(const ItemChangeSet &)>;

    explicit ChangeModel(Editing editing = Editing::None, QObject *parent = nullptr);

    void setChange(Change change) { setChange(ShownChange(std::move(change)), {}); }
    void setChange(ShownChange given, const Ticks &ticks, std::span<const Conflict> conflicts = {});
    const ShownChange &shown() const { return *m_shown; }
    /// As it is shown, with whole texts split.
    const Change &change() const { return m_shown->change(); }
    const Entry &entry(EntryRef ref) const { return change().sets[ref.set].entries[ref.entry]; }
    /// The rename of which the entry is a half, if that is shown as one line. While a half has a conflict or a fault,
    /// each has its own line, so that it is clear which key that is about.
    const Rename *renameAt(EntryRef ref) const;
    /// What the entry's line shows: the entry, or its whole rename.
    const Entry &lineEntry(EntryRef ref) const;
    /// Words for an entry that is a hunk; empty for a key.
    QString hunkNameOf(EntryRef ref) const;
    /// Whether the set is of a document, and has entries.
    bool editsText(std::uint32_t set) const;
    /// Null until an OutcomeReader has given one. After a tick, it is the earlier one for a moment.
    const TextOutcome *outcomeOf(std::uint32_t set) const;
    void setOutcome(std::uint32_t set, TextOutcome outcome);
    /// lineEntry(), with masks for secret values.
    Entry shownEntry(EntryRef ref) const;
    /// The same, with notesOf() as its note.
    Entry notedEntry(EntryRef ref) const;
    bool hidesValues(EntryRef ref) const;
    /// These keys have become secret, so their plain values are masked from now on, also in a later change.
    void hideValues(const Address &address, std::span<const std::string> keys);
    bool isHidden(const Address &address, const std::string &key) const;
    bool hasHidden(const Address &address) const;
    Editing editing() const { return m_editing; }
    void setEditing(Editing editing);
    /// While a change is being submitted, the user cannot change its ticks.
    void setLocked(bool locked) { m_locked = locked; }
    bool hasNotes() const;
    /// What others have said, for the column of notes.
    void setReviews(std::vector<Review> reviews);
    const std::vector<Review> &reviews() const { return m_reviews; }
    const RemarkIndex &remarks() const { return m_remarks; }
    /// What the user has typed there.
    std::string ownNoteOf(const Address &address, const std::string &key) const;
    void setOwnNote(const Address &address, const std::string &key, std::string note);
    /// The entry's note, the others' remarks and the user's own note, a line each.
    QString notesOf(EntryRef ref) const;
    /// Its objections are faults too, from the next change or inspectAgain() on.
    void setInspector(Inspector inspector) { m_inspector = std::move(inspector); }
    void inspectAgain();

    const ChangeRows &rows() const { return m_rows; }
    std::optional<EntryRef> find(const Address &address, std::string_view key) const;
    /// The change's entries for the keys of these.
    std::vector<EntryRef> refsOf(const Address &address, std::span<const Entry> entries) const;
    /// Those of these for whose keys the change has no entry.
    std::vector<Entry> lacking(const Address &address, std::span<const Entry> entries) const;
    Tone toneAt(EntryRef ref) const;

    /// A set with no entries has one tick, for itself.
    const Ticks &ticks() const { return m_ticks; }
    bool isTicked(EntryRef ref) const { return m_ticks[ref.set][ref.entry]; }
    bool isAllTicked() const;
    /// The other half of a rename follows, and so do the other namespaces of a name that is made public or private.
    void setTicked(std::span<const EntryRef> entries, bool ticked);
    /// Unticks what the rows stand for or, if none of it is ticked, ticks it.
    void toggleRows(std::span<const int> rows);
    /// Gives the entries that are ticked now, whenever it is called and on any thread. A set with none is left out.
    std::function<Change()> tickedLater() const;
    bool isAnyTicked(std::uint32_t set) const;
    EntryCounts tickedCounts(std::uint32_t set) const { return m_tickedCounts[set]; }
    /// The same as the user counts them, to whom a rename is one update.
    EntryCounts tickedLines(std::uint32_t set) const { return m_tickedLines[set]; }
    /// Of all sets, ticked or not.
    std::size_t lineCount() const;

    /// Replaces the conflicts. Those on keys that the change lacks are ignored.
    void setConflicts(std::span<const Conflict> conflicts);
    /// Takes from these who caused the conflicts that it has.
    void stampConflicts(std::span<const Conflict> conflicts);
    /// Gives the ticked entries their status and conflicts from a preview of them. The others keep theirs.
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
    /// It has another change, or masks more of this one.
    void changeReplaced();
    void outcomeChanged();
    void ticksChanged();
    void noteChanged();

private:
    void inspectEntries(std::uint32_t set);
    void tieRenames();
    /// The entry, or both halves of the rename on its line.
    QVarLengthArray<EntryRef, 2> entriesOnLine(EntryRef ref) const;
    std::unordered_map<std::string_view, EntryRef> refsByKey(const Address &address) const;
    std::map<EntryRef, Conflict> placeConflicts(std::span<const Conflict> conflicts) const;
    void completeTicks(bool ticked);
    void refreshAll();
    bool hasTickBox(const QModelIndex &index) const;
    Qt::CheckState tickStateOf(const ChangeRow &row) const;
    QString displayText(const ChangeRow &row, int column) const;

    /// Never altered in place, since other threads may be reading it.
    std::shared_ptr<const ShownChange> m_shown = std::make_shared<const ShownChange>();
    std::map<std::uint32_t, TextOutcome> m_outcomes;
    Editing m_editing;
    Inspector m_inspector;
    bool m_locked = false;
    ChangeRows m_rows{*this};
    /// Each as the folded address and the key.
    std::set<std::pair<std::string, std::string>> m_hidden;
    std::map<std::pair<std::string, std::string>, std::string> m_ownNotes;
    std::vector<Review> m_reviews;
    RemarkIndex m_remarks{{}};
    Ticks m_ticks;
    std::vector<EntryCounts> m_tickedCounts;
    std::vector<EntryCounts> m_tickedLines;
    Renames m_renames;
    /// Entries that have one tick between them.
    std::vector<std::pair<EntryRef, EntryRef>> m_tied;
    std::map<EntryRef, Conflict> m_conflicts;
    std::map<EntryRef, QString> m_faults;
    /// For each entry, conflicts apart.
    std::vector<std::vector<Status>> m_statuses;
};

} // namespace leto
