#pragma once

#include "app/desktop/workspace/draft.h"
#include "app/desktop/workspace/draft_row.h"

#include <QLineEdit>
#include <QPointer>

class QMenu;

class QLabel;

namespace leto {

/// Whether the key starts an edit of the current cell.
bool isTyping(const QKeyEvent &event);
/// The types that its items can have.
std::vector<std::string> typeNamesOf(const Draft &draft);
/// Long text, and text of several lines, needs a larger editor.
bool fitsCellEditor(std::string_view text);

/// Drops the list of values down from a point on the screen.
QMenu *offerChoices(QWidget *parent, const QPoint &corner, const std::vector<std::string> &choices,
                    std::string_view current, const std::function<void(const std::string &)> &choose);

/// Edits one field of a row. It remembers the row as the user saw it, so that a release which arrives meanwhile is
/// merged with the edit and never overwritten by it.
class CellEditor : public QLineEdit {
    Q_OBJECT

public:
    CellEditor(const Draft &draft, RowId id, RowContent seen, Field field, QWidget *parent);

    /// NoRow for a row that is being added.
    RowId rowId() const { return m_id; }
    Field field() const { return m_field; }
    /// The text or, in the column of types, the name that it begins. Nothing if it begins none.
    std::optional<std::string> typed() const;
    /// What the edit makes of the row; nothing if it changes nothing.
    std::optional<RowContent> content() const;
    /// Whether the user has given a text, be it the same. The editor of a secret starts empty, and must not clear it.
    bool isEdited() const;

signals:
    /// Enter, Tab, Escape, Up or Down.
    void leaveRequested(int key, Qt::KeyboardModifiers modifiers);
    /// The clipboard holds rows, which are for the grid to take.
    void rowsPasted();
    void focusLost();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void moveEvent(QMoveEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    bool hidesText() const { return echoMode() == Password; }
    QString findFault() const;
    void showFault();

    const Draft &m_draft;
    const RowId m_id;
    const RowContent m_seen;
    const Field m_field;
    QString m_fault;
    /// Beside the editor, so not its child.
    QPointer<QLabel> m_faultLabel;
};

} // namespace leto
