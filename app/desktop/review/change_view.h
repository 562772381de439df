#pragma once

#include "app/desktop/page/command.h"
#include "app/desktop/review/change_model.h"
#include "app/desktop/workspace/draft_row.h"

#include <QSplitter>

class QToolButton;

namespace leto {

class ChangeTable;
class ConflictPane;
class EntryPane;
class OutcomeReader;
class TextDiffPane;
class Workspace;

/// The one view of a change, for reviews, plans and history. Below the table, a pane opens on the current entry when
/// that is in conflict or does not fit its rows. On demand it shows a document's resulting text instead.
class ChangeView : public QSplitter {
    Q_OBJECT

public:
    /// The model must outlive the view.
    explicit ChangeView(ChangeModel &model, QWidget *parent = nullptr);

    /// Takes from the store which environments are protected and the texts of documents, and masks the values of keys
    /// that become secret.
    void follow(Workspace &workspace);

    ChangeTable &table() const { return *m_table; }
    /// For the page's header. It turns the text diff on and off, and hides while there is no document.
    QToolButton *makeTextButton();
    std::optional<EntryRef> currentEntry() const;
    std::optional<std::string> currentKey() const;
    void showEntry(EntryRef entry);
    /// Whether the user is typing a value to settle a conflict.
    bool isRewriting() const;

    /// The commands that a page passes on: Copy, TextView, PreviousDifference and NextDifference.
    bool supports(Command command) const;
    void run(Command command);

signals:
    void currentEntryChanged();
    void textShownChanged(bool isShown);
    /// A namespace of the change may have new secrets. These are all of them.
    void secretsRead(const std::vector<std::string> &keys);
    void resolved(leto::EntryRef entry, leto::Resolution resolution);
    void rewritten(leto::EntryRef entry, leto::ItemPtr item);

private:
    void readSecrets(Workspace &workspace);
    void rememberPlace();
    void returnToPlace();
    void updatePanes();
    void setPaneShown(QWidget *pane, bool shown);
    bool isCutOff(EntryRef entry) const;
    std::optional<EntryRef> entryInConflictPane() const;
    /// The set of the current row if that edits a document, else the first that does.
    std::optional<std::uint32_t> currentDocument() const;
    void setTextShown(bool isShown);
    void step(int direction);

    ChangeModel &m_model;
    ChangeTable *m_table;
    EntryPane *m_entryPane;
    ConflictPane *m_conflictPane;
    TextDiffPane *m_textPane;
    OutcomeReader *m_outcomes = nullptr;
    bool m_isTextShown = false;
    /// The entry whose pane the user has opened or closed, against the rule.
    std::optional<EntryRef> m_toggled;
    /// Where the user was before the model was reset.
    std::optional<std::pair<Address, std::string>> m_place;
    /// The catalog's, when it was last looked at for new secrets.
    Revision m_revision = 0;
    int m_scroll = 0;
    int m_paneHeight = 160;
};

} // namespace leto
