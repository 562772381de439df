#include "app/desktop/review/description_edit.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "core/model/text.h"

#include <QAbstractTextDocumentLayout>
#include <QPlainTextEdit>

namespace leto {

DescriptionEdit::DescriptionEdit(QWidget *parent) : QWidget(parent), m_edit(new QPlainTextEdit)
{
    m_edit->setObjectName("description");
    m_edit->setAccessibleName(tr("Description"));
    m_edit->setPlaceholderText(tr("Optional: tell the reviewers why"));
    m_edit->setTabChangesFocus(true);
    QLabel *caption = mutedLabel(tr("Description"));
    rowIn(this, {caption, m_edit}, m_edit)->setContentsMargins(12, 8, 10, 0);
    setFocusProxy(m_edit);
    const auto fit = [this] {
        const int lines = std::clamp(m_edit->document()->lineCount(), 2, 6);
        m_edit->setFixedHeight(lines * m_edit->fontMetrics().lineSpacing() + 14);
    };
    connect(m_edit->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fit);
    // It turns modified only after the first textChanged().
    connect(m_edit, &QPlainTextEdit::modificationChanged, this, &DescriptionEdit::changed);
    connect(m_edit, &QPlainTextEdit::textChanged, this, &DescriptionEdit::changed);
    fit();
    hide();
}

std::string DescriptionEdit::text() const
{
    return isEdited() ? toUtf8(m_edit->toPlainText().trimmed()) : m_given;
}

void DescriptionEdit::setText(const std::string &text)
{
    m_given = text;
    m_edit->setPlainText(toQString(text));
    emit changed();
    if (!text.empty())
        show();
}

bool DescriptionEdit::isEdited() const
{
    return m_edit->document()->isModified();
}

void DescriptionEdit::setReadOnly(bool readOnly)
{
    m_edit->setReadOnly(readOnly);
}

} // namespace leto
