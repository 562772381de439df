#include "app/desktop/compare/inline_editor.h"

#include "app/desktop/editor/cell_editor.h"

#include <QGuiApplication>

namespace leto {

InlineEditor::InlineEditor(SheetEditor &sheetEditor, QWidget *viewport)
    : QObject(viewport), m_sheetEditor(sheetEditor), m_viewport(viewport)
{
}

QWidget *InlineEditor::field() const
{
    return m_field;
}

void InlineEditor::open(SheetCell cell, std::vector<SheetCell> others, const QRect &place, const QString &columnLabel)
{
    m_others = std::move(others);
    m_edit = m_sheetEditor.beginEdit(cell);
    m_field = new CellEditor(*m_edit->draft, m_edit->id, m_edit->seen, Field::Value, m_viewport);
    m_field->setAccessibleName(fill(tr("Value in %1"), columnLabel));
    connect(m_field, &QLineEdit::textChanged, this, [this] { m_edit->noteTyping(*m_field->typed()); });
    connect(m_field, &CellEditor::leaveRequested, this, [this](int key, Qt::KeyboardModifiers modifiers) {
        if (key == Qt::Key_Escape)
            return close();
        finish();
        emit left(key, modifiers);
    });
    connect(m_field, &CellEditor::focusLost, this, &InlineEditor::finish);
    connect(m_edit->draft.get(), &Draft::finishRequested, this, &InlineEditor::finish);
    m_field->setGeometry(place);
    m_field->show();
    m_field->setFocus();
}

void InlineEditor::finish()
{
    if (!m_field)
        return;
    if (m_field->hasFocus())
        QGuiApplication::inputMethod()->commit();
    const ValueEdit finished = *m_edit;
    const auto text = m_field->isEdited() ? m_field->typed() : std::nullopt;
    close();
    if (text)
        m_sheetEditor.finishEdit(finished, *text, m_others);
}

void InlineEditor::close()
{
    CellEditor *field = std::exchange(m_field, nullptr);
    field->disconnect(this);
    m_edit->draft->disconnect(this);
    if (field->window()->focusWidget() == field)
        m_viewport->parentWidget()->setFocus();
    field->hide();
    field->deleteLater();
    std::exchange(m_edit, {})->stop();
}

} // namespace leto
