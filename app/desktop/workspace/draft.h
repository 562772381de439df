#pragma once

#include "app/desktop/workspace/draft_document.h"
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
///
/// The rows of a document are keysOf() its release, under their released names, and text rows for its hunks.
class Draft : public QObject {
    Q_OBJECT

public:
    explicit Draft(const Address &address);
    ~Draft() override;

    const Address &address() const { return m_state.info.address; }
    bool isLoaded() const { return m_loaded; }
    /// See NamespaceState::whyReadOnly. Edits from before it became so can still be dropped.
    bool isReadOnly() const { return !m_state.whyReadOnly.isEmpty(); }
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
    EntryCounts counts() const;
    /// Nothing is changed, and nothing is being typed.
    bool isEmpty() const;
    /// What the namespace would hold after a submit. Computed on first use after a change. For a document these are its
    /// keys as the rows name them, or its stored form if it has none.
    const Snapshot &edited() const;

    std::optional<DocumentKind> documentKind() const { return m_table.documentKind(); }
    bool isDocument() const { return documentKind().has_value(); }
    /// The rest of this group is for documents alone.
    const Document &releasedDocument() const { return m_document.released(); }
    /// The text after a submit, with conflicts settled for the user's side. Computed on first use after a change. Fails
    /// if an edit cannot be written into it.
    Result<Document> document() const;
    DraftDocument &documentText() { return m_document; }
    /// It is an override that replaces the whole text of the public document.
    bool replacesPublicText() const;
    /// Takes what readText() made of the typed text, which is kept as typedText() if it cannot be read. If it
    /// `continues` the last such step, the two are undone as one.
    void takeText(const TextReading &reading, TypedText typed, bool continues = false);
    /// For a document that is secret as a whole: replaces the text, sealed.
    void setSecretText(std::string text);
    /// Marks or unmarks the document as a whole.
    Result<> setDocumentSecret(bool secret);
    /// The content with the type that a document gives to its value.
    RowContent typed(RowId id, RowContent content) const;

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
    /// Known keys update and new ones go last, as diffSource() describes. For a document, DocumentKey is its whole
    /// text. That item alone also makes a document of a new namespace that can be one.
    void take(const QString &label, std::vector<SourceItem> items, Prune prune = Prune::No,
              Origin origin = Origin::Edit);
    /// Entries may be based on released() or edited(). One whose base has been overtaken is merged, field by field and
    /// a document by lines, or becomes a conflict: so pass as base what the user saw. A document also takes insertions,
    /// hunks and a whole text. Values from Origin::Edit count as typed, and get their types from it.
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
    /// An id that no row has, for a line of a view's own.
    RowId reserveRow() { return m_table.reserveRow(); }
    /// Any other step; see draft_edits.h.
    void edit(const QString &label, std::function<TableEdit(DraftTable &)> compose, Origin origin = Origin::Edit);
    void edit(const QString &label, TableEdit step);

    /// What an open editor would make of its row (NoRow for a new one), so that it is saved with the draft.
    void setTypedRow(std::optional<TableEdit::Content> typed);
    void setTypedText(TypedText text);
    const TypedText &typedText() const { return m_typedText; }
    /// Among secrets, typed text is saved only as the rows that it makes, so not at all while it cannot be read. That
    /// of a document is saved if what was typed is clear of them.
    bool keepsTextOffDisk() const;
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
    /// An edit was not made, because a secret in it could not be sealed, or a text could not be read.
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
    void whenEditable(std::function<void()> action);
    void apply(const QString &label, TableEdit step, Origin origin);
    void push(const QString &label, TableEdit step, Origin origin, std::optional<TypedText> text = {},
              bool continues = false);
    void takeIntoDocument(const QString &label, std::vector<Entry> entries, Origin origin);
    void takeWholeText(const QString &label, const Entry &whole, std::span<const Entry> entries, Origin origin);
    void takeReading(const QString &label, const TextReading &reading, Origin origin);
    TableDelta rebaseTable();
    TableDelta showInherited();
    bool isFirstTextWithLayout() const;
    void foldIntoSecretText();
    void setForm(DocumentForm form);
    void sealExposed(std::span<const RowId> rows);
    void dropSent(TableDelta &delta);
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
    DraftDocument m_document{m_table};
    DraftSecrets m_secrets;
    mutable std::optional<Snapshot> m_edited;
    std::unique_ptr<QUndoStack> m_undoStack;
    std::optional<TableEdit::Content> m_typedRow;
    TypedText m_typedText;
    mutable TypedText m_readableText;
    std::optional<NamespaceState> m_inherited;
    QString m_inheritedError;
    /// Those of the attempt: all of a document's, and the secrets of a table.
    std::vector<Entry> m_sent;
    Attempt m_attempt;
    Origin m_origin = Origin::Edit;
    std::vector<std::function<void()>> m_waitingEdits;
    std::optional<Error> m_loadError;
    QString m_saveError;
    bool m_loaded = false;
    /// It is new, and a file would not make a document of it.
    bool m_mustBeTable = false;
};

using DraftPtr = std::shared_ptr<Draft>;

} // namespace leto
