#pragma once

#include "app/desktop/workspace/draft_secrets.h"
#include "core/model/change/diff.h"
#include "core/model/records/release.h"

#include <QObject>

#include <functional>

class QUndoStack;

namespace leto {

/// The user's unreleased edits to one namespace, shared by every page that shows it. Get one from a Workspace, which
/// loads it, rebases it on each new release and saves it. Each editing call is one undo step, named by `label`; one
/// with no effect is none. Calls made before it is loaded take effect once it is.
class Draft : public QObject {
    Q_OBJECT

public:
    explicit Draft(const Address &address);
    ~Draft() override;

    const Address &address() const { return m_state.info.address; }
    bool isLoaded() const { return m_loaded; }
    /// Why the namespace could not be read, the last time that was tried.
    const std::optional<Error> &loadError() const { return m_loadError; }
    /// Calls `then` once it is loaded or has failed to: at once, if that has happened.
    void whenLoaded(QObject *context, std::function<void()> then);
    /// The namespace does not exist, and submitting the draft creates it.
    bool isNew() const { return m_state.info.id.empty(); }
    /// The current release. `info.deleted` is set if the namespace has been deleted under the draft.
    const NamespaceState &released() const { return m_state; }

    /// The public namespace's release that this one overrides, once it has been read. Its items are in the table.
    const std::optional<NamespaceState> &inherited() const { return m_inherited; }
    /// Why that could not be read, the last time that was tried; empty if it could.
    const QString &inheritedError() const { return m_inheritedError; }

    /// Rows, their states and faults, lookups by key, conflicts.
    const DraftTable &table() const { return m_table; }
    EntryCounts counts() const { return m_table.counts(); }
    /// Nothing is changed, and nothing is being typed.
    bool isEmpty() const;
    /// What the namespace would hold after a submit. Computed on first use after a change.
    const Snapshot &edited() const;
    /// Its action is Create for a new namespace, and Restore for a deleted one.
    ItemChangeSet changeSet() const;
    /// What keeps the draft from review: an invalid row, or text that cannot be read. Conflicts do not.
    Result<> check() const;
    /// The workflow that all of its edits came from; Edit if they are mixed.
    Origin origin() const { return m_origin; }
    /// Why the last save failed; empty if it did not. The draft is then only in memory, and saving is retried.
    const QString &saveError() const { return m_saveError; }
    QUndoStack *undoStack() const { return m_undoStack.get(); }

    /// Makes a key hold the item, or deletes it if that is null.
    void set(const QString &label, std::string key, ItemPtr item);
    /// Known keys update and new ones go last, as diffSource() describes.
    void take(const QString &label, std::vector<SourceItem> items, Prune prune = Prune::No,
              Origin origin = Origin::Edit);
    /// Entries may be based on released() or edited(). One whose base has been overtaken is merged, field by field and
    /// a document by lines, or becomes a conflict: so pass as base what the user saw.
    void take(const QString &label, std::vector<Entry> entries, Origin origin = Origin::Edit);
    /// Takes the entries of a proposal or a gray change, but for keys that it has edited; returns how many gave way.
    std::size_t takeBack(const ItemChangeSet &set, Origin origin);
    /// Drops the edits to these keys.
    void revert(std::vector<std::string> keys);
    /// Drops every edit. It can be undone while the draft is held.
    void discard();
    void resolve(std::string key, Resolution resolution);
    /// Settles a conflict with this item (null deletes the key), based on the current release.
    void resolve(std::string key, ItemPtr item);
    /// Marks or unmarks the rows. A released secret that is unmarked stays sealed until that is released.
    Result<> setSecret(std::span<const RowId> rows, bool secret);
    /// For a key that is not secret here yet. A plain value for one that is, is sealed by any edit.
    Result<ItemPtr> seal(const Item &clear) { return sealValue(m_table, clear); }
    /// Any other step; see draft_edits.h.
    void edit(const QString &label, std::function<TableEdit(DraftTable &)> compose, Origin origin = Origin::Edit);
    void edit(const QString &label, TableEdit step);

    /// What an open editor would make of its row (NoRow for a new one), so that it is saved with the draft.
    void setTypedRow(std::optional<TableEdit::Content> typed);
    void setTypedText(TypedText text);
    const TypedText &typedText() const { return m_typedText; }
    /// Among secrets, typed text is saved only as the rows that it makes, so not at all while it cannot be read.
    bool keepsTextOffDisk() const { return !m_typedText.isEmpty() && m_table.mayHaveSecrets(); }
    /// Puts what is being typed into the rows. Text that cannot be read stays in typedText().
    void finishEditing();

signals:
    /// It has been loaded, or has failed to.
    void loaded();
    /// After an edit, undo, redo, load or rebase.
    void changed(const leto::TableDelta &delta);
    /// Every row id is about to mean another row, because a saved draft takes this one's place. changed() follows.
    void aboutToBeReplaced();
    /// saveError(), loadError() or released().info changed.
    void statusChanged();
    /// Editors that hold text of their own answer by putting it into the draft.
    void finishRequested();
    /// An edit was not made, because a secret in it could not be sealed.
    void refused(const QString &reason);
    /// Something that is saved with the draft changed.
    void touched();

private:
    friend class Workspace;
    friend class DraftKeeper;
    friend class DraftLoader;
    class Step;

    void rebase(NamespaceState state);
    void inherit(Result<std::optional<NamespaceState>> state);
    void setPolicy(DraftPolicy policy);
    void push(const QString &label, TableEdit step, Origin origin);
    void sealExposed(std::span<const RowId> rows);
    void dropSentSecrets(TableDelta &delta);
    std::vector<SavedRow> rowsWithTypedText() const;
    void failToLoad(Error error);
    void setInfo(const NamespaceInfo &info);
    void setSaveError(const QString &message);
    DraftFile toFile() const;
    void restore(const DraftFile &file);
    void applyTypedText();
    void noteAttempt(const Attempt &attempt, std::span<const Entry> sent);
    void forgetSubmitted(bool wasReleased);
    void announce(const TableDelta &delta);

    NamespaceState m_state;
    DraftTable m_table;
    DraftSecrets m_secrets;
    mutable std::optional<Snapshot> m_edited;
    std::unique_ptr<QUndoStack> m_undoStack;
    std::optional<TableEdit::Content> m_typedRow;
    TypedText m_typedText;
    mutable TypedText m_readableText;
    std::optional<NamespaceState> m_inherited;
    QString m_inheritedError;
    /// Those of the attempt.
    std::vector<ItemPtr> m_sentSecrets;
    Attempt m_attempt;
    Origin m_origin = Origin::Edit;
    std::vector<std::function<void()>> m_waitingEdits;
    std::optional<Error> m_loadError;
    QString m_saveError;
    bool m_loaded = false;
};

using DraftPtr = std::shared_ptr<Draft>;

} // namespace leto
