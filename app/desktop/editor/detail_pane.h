#pragma once

#include "app/desktop/page/command.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"

#include <QScrollArea>

class QLabel;
class QToolButton;

namespace leto {

class Banner;
class FittedTextEdit;
class KeyContext;
class ValueList;

/// One row in full: its value and comment on as many lines as they need, its conflict, and its context. What is typed
/// is saved with the draft at once, and becomes one step when the editor is left.
class DetailPane : public QScrollArea {
    Q_OBJECT

public:
    DetailPane(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent = nullptr);
    ~DetailPane() override;

    void setRow(RowId id);
    /// The value or the comment.
    void focusOn(Field field);

signals:
    /// The user is done here, and the grid should have the focus again.
    void left();
    void commandChosen(leto::Command command);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeConflictBox();
    FittedTextEdit *makeEditor(const QString &name, const QString &label);
    RowContent typedContent() const;
    void noteTyping();
    void commit();
    void refresh();
    void showGuards(const DraftRow &row);
    void showFault(const QString &message);
    void resolve(Resolution resolution);

    Draft &m_draft;
    RowId m_id = NoRow;
    /// The row as the editors were filled from it.
    RowContent m_seen;
    bool m_typing = false;
    QLabel *m_hint;
    QWidget *m_content;
    QLabel *m_key;
    ValueList *m_versions;
    QWidget *m_conflictBox;
    QLabel *m_valueHeading;
    FittedTextEdit *m_value;
    QToolButton *m_secret;
    QLabel *m_notes;
    Banner *m_fault;
    FittedTextEdit *m_comment;
    KeyContext *m_context;
};

} // namespace leto
