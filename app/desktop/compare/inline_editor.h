#pragma once

#include "app/desktop/compare/sheet_editor.h"

class QWidget;

namespace leto {

class CellEditor;

/// The field in which one cell of a comparison is typed. What is typed goes to the draft when it closes.
class InlineEditor : public QObject {
    Q_OBJECT

public:
    /// The field is a child of `viewport`, whose parent gets the focus back.
    InlineEditor(SheetEditor &sheetEditor, QWidget *viewport);

    /// Null and unset while it is closed.
    QWidget *field() const;
    std::optional<SheetCell> cell() const { return m_edit ? std::optional(m_edit->cell) : std::nullopt; }

    /// The `others` get the same text.
    void open(SheetCell cell, std::vector<SheetCell> others, const QRect &place, const QString &columnLabel);
    void finish();

signals:
    /// The user has finished with Enter, Tab, Up or Down.
    void left(int key, Qt::KeyboardModifiers modifiers);

private:
    void close();

    SheetEditor &m_sheetEditor;
    QWidget *m_viewport;
    CellEditor *m_field = nullptr;
    std::optional<ValueEdit> m_edit;
    std::vector<SheetCell> m_others;
};

} // namespace leto
