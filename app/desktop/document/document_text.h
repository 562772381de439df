#pragma once

#include "app/desktop/document/key_index.h"
#include "app/desktop/editor/text_pane.h"
#include "app/desktop/workspace/workspace.h"

class QLabel;
class QToolButton;

namespace leto {

class Banner;
class CodeEdit;
class FindBar;
class SecretLock;
class TextSync;

/// The text of a document's draft, with its find bar, and a line for its syntax and the cursor's place.
class DocumentText : public TextPane {
    Q_OBJECT

public:
    DocumentText(Workspace &workspace, DraftPtr draft, QWidget *parent = nullptr);
    ~DocumentText() override;

    void setActive(bool active) override;
    bool finish() override;
    bool supports(Command command) const override;
    void run(Command command) override;

    /// The row of the key at the cursor.
    std::optional<std::string> currentKey() const;
    /// Puts the cursor on the row's value, as soon as the text has it.
    void showKey(std::string key);
    int line() const;
    void goToLine(int line);
    /// Goes to what is wrong with the syntax, if anything is.
    bool showFault();

signals:
    /// The user has moved the cursor to another key.
    void keyChanged(const std::string &key);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *makeStatusLine();
    void followSync();
    void analyse();
    void followCursor();
    void goToWantedKey();
    void undo(bool forwards);
    /// The key at the cursor. Null if there is none, or the index is out of date.
    const KeyIndex::Key *keyAtCursor() const;
    /// The same, but waits for the index.
    RowId rowAtCursor();
    void toggleSecretAtCursor();

    Workspace &m_workspace;
    const DraftPtr m_draft;
    CodeEdit *m_edit;
    FindBar *m_findBar;
    Banner *m_notice;
    SecretLock *m_lock;
    TextSync *m_sync;
    QToolButton *m_syntax;
    QLabel *m_path;
    QLabel *m_position;
    KeyIndex m_index;
    /// The version of the draft that the index is of.
    int m_indexed = -1;
    std::string m_wantedKey;
    std::string m_cursorKey;
    bool m_isActive = false;
    /// Numbers the analyses, so that a late result about an earlier text is dropped.
    int m_analysis = 0;
};

} // namespace leto
