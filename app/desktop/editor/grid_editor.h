#pragma once

#include "app/desktop/workspace/draft_edits.h"

#include <QObject>

namespace leto {

class CellEditor;
class GridView;

/// Opens, places and closes the cell editor of a grid. Its text is saved with the draft as it is typed.
class GridEditor : public QObject {
    Q_OBJECT

public:
    explicit GridEditor(GridView &grid);

    bool isOpen() const { return m_editor != nullptr; }
    /// Edits the current cell in the way that suits it.
    void begin();
    /// Opens the editor on the current cell, and gives it the keys that start the edit.
    void beginWith(QEvent *typing);
    /// Puts the editor's text into the draft and closes it.
    void finish();
    /// Keeps the editor over its cell, or closes it if its row has gone.
    void followRow();

signals:
    /// The field needs more than one line.
    void fullEditorRequested(leto::Field field);
    void pasteRequested();

private:
    void choose(Field field, const std::vector<std::string> &choices);
    void close();
    void leave(int key, Qt::KeyboardModifiers modifiers);

    GridView &m_grid;
    CellEditor *m_editor = nullptr;
    /// The other cells that the open editor fills.
    std::vector<Cell> m_filled;
};

} // namespace leto
