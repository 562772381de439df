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

/// The current cell beside another of its row, line by line, and the editor for values that do not fit a cell. For
/// documents it can show the two whole texts instead. Texts have an arrow for each hunk.
class ValuePane : public QWidget {
    Q_OBJECT

public:
    ValuePane(const CompareSheet &sheet, SheetEditor &editor, QWidget *parent = nullptr);

    /// `column` is the current one, also while there is no cell.
    void setCell(std::optional<SheetCell> cell, int column = -1);
    /// Whether to show the texts of documents in place of the current value.
    void setShowsTexts(bool showsTexts);
    /// Pushes the current hunk to the left (-1) or right (1). Returns false if there is none that can go there.
    bool pushHunk(int direction);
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
    void showTexts();
    int counterpart() const;
    void stopEditing();
    void showButtons();

    const CompareSheet &m_sheet;
    SheetEditor &m_sheetEditor;
    std::optional<SheetCell> m_cell;
    int m_column = -1;
    /// What the diff shows, so that it keeps its scroll position until that changes.
    std::optional<std::pair<ItemPtr, ItemPtr>> m_shown;
    /// Those of the left and the right side.
    std::array<int, 2> m_columns{};
    bool m_showsTexts = false;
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
