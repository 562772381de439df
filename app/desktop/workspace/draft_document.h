#pragma once

#include "app/desktop/workspace/document_rows.h"
#include "app/desktop/workspace/draft_file.h"

#include <QObject>
#include <QTimer>

namespace leto {

/// The text of a document's draft, whose rows are keys and hunks. It follows the rows after a pause and on another
/// thread, so that an edit of a row never waits for it.
class DraftDocument : public QObject {
    Q_OBJECT

public:
    explicit DraftDocument(DraftTable &table);

    const Document &released() const { return m_released; }
    /// Computes it now, unless it isCurrent().
    const EditedDocument &edited() const;
    bool isCurrent() const { return m_edited.has_value(); }
    /// As edited(), and shows the refusals at their rows.
    const EditedDocument &settle();
    /// The rows have changed.
    void invalidate();

    DocumentState state() const;
    int version() const { return m_version; }
    /// The rows are the document's keys. If not, only its text can be edited.
    bool hasKeyRows() const;
    /// As a whole, in the release or in the draft.
    bool isSecret() const;

    /// Puts the rows on another release. Returns whether any of them may have got another name.
    bool rebase(DocumentKind kind, const NamespaceState &state, TableDelta &delta);
    /// The step that makes the rows those of the edit.
    TableEdit taking(const TextEdit &edit);
    /// The step that makes this item the whole text, in place of all other edits. `seen` is its base.
    TableEdit replacingText(ItemPtr seen, ItemPtr text);

signals:
    /// edited() has caught up with the rows.
    void computed();
    void refusalsChanged();

private:
    void computeLater();
    /// Takes the edits out of the rows, as entries for the new release.
    std::vector<Entry> lift(const NamespaceState &state, TableDelta &delta);

    DraftTable &m_table;
    Document m_released;
    mutable std::optional<EditedDocument> m_edited;
    QTimer m_pause;
    int m_version = 0;
};

} // namespace leto
