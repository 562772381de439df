#pragma once

#include "app/desktop/compare/sheet_editor.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QStackedWidget;

namespace leto {

class ElidedLabel;
class ExactTextEdit;
class LineDiffView;

/// The current cell beside another of its row, line by line, and the editor for values that do not fit a cell.
class ValuePane : public QWidget {
    Q_OBJECT

public:
    ValuePane(const CompareSheet &sheet, SheetEditor &editor, QWidget *parent = nullptr);

    void setCell(std::optional<SheetCell> cell);
    /// See LineDiffView::goToDifference().
    bool goToDifference(int direction);

    void beginEdit();
    void finishEdit();

signals:
    /// The user has ended the edit.
    void left();

protected:
    void showEvent(QShowEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void listColumns();
    void refresh();
    int counterpart() const;
    void stopEditing();
    void showButtons();

    const CompareSheet &m_sheet;
    SheetEditor &m_sheetEditor;
    std::optional<SheetCell> m_cell;
    /// What the diff shows, so that it keeps its scroll position until that changes.
    std::optional<std::pair<ItemPtr, ItemPtr>> m_shown;
    std::optional<ValueEdit> m_edit;
    QMetaObject::Connection m_finishing;

    ElidedLabel *m_key;
    ElidedLabel *m_mark;
    QComboBox *m_against;
    QPushButton *m_editButton;
    QPushButton *m_cancel;
    QPushButton *m_done;
    std::array<ElidedLabel *, 2> m_sides;
    QStackedWidget *m_stack;
    LineDiffView *m_diff;
    ExactTextEdit *m_text;
};

} // namespace leto
