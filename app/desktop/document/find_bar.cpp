#include "app/desktop/document/find_bar.h"

#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace leto {

FindBar::FindBar(ExactTextEdit &edit, QWidget *parent)
    : QWidget(parent), m_edit(edit), m_find(new QLineEdit), m_matchCase(new QCheckBox(tr("Match case"))),
      m_replacing(new QWidget), m_replacement(new QLineEdit), m_result(mutedLabel())
{
    const auto addField = [](QBoxLayout *layout, QLineEdit *field, const char *name, const QString &text) {
        field->setObjectName(name);
        field->setPlaceholderText(text);
        field->setAccessibleName(text);
        field->setMaximumWidth(260);
        layout->addWidget(field, 1);
    };
    auto *layout = new QHBoxLayout(this);
    const auto addTool = [&](Icon icon, const QString &text, void (FindBar::*action)()) {
        auto *button = new QToolButton;
        button->setIcon(iconOf(icon));
        button->setToolTip(text);
        button->setAccessibleName(text);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, action);
        layout->addWidget(button);
    };
    auto *replacing = new QHBoxLayout(m_replacing);
    const auto addButton = [&](const char *name, const QString &text, void (FindBar::*action)()) {
        auto *button = new QPushButton(text);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, action);
        replacing->addWidget(button);
    };

    replacing->setContentsMargins({});
    addField(replacing, m_replacement, "replacement", tr("Replace with"));
    addButton("replaceOne", tr("Replace"), &FindBar::replaceOne);
    addButton("replaceAll", tr("Replace all"), &FindBar::replaceAll);
    layout->setContentsMargins(10, 6, 10, 6);
    addField(layout, m_find, "find", tr("Find"));
    addTool(Icon::ArrowUp, tr("Previous match (Shift+Enter)"), &FindBar::findPrevious);
    addTool(Icon::ArrowDown, tr("Next match (Enter)"), &FindBar::findNext);
    layout->addWidget(m_replacing);
    layout->addWidget(m_matchCase);
    layout->addWidget(m_result);
    layout->addStretch();
    addTool(Icon::Close, tr("Close (Esc)"), &FindBar::finish);

    const auto findHere = [this] { find(m_edit.textCursor().selectionStart()); };
    connect(m_find, &QLineEdit::textEdited, this, findHere);
    connect(m_matchCase, &QCheckBox::toggled, this, findHere);
    hide();
}

void FindBar::start(Mode mode)
{
    const QString selected = m_edit.textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator))
        m_find->setText(selected);
    m_replacing->setVisible(mode == Mode::Replace);
    m_result->clear();
    show();
    m_find->setFocus();
    m_find->selectAll();
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape)
        finish();
    else if (isEnter && m_replacement->hasFocus())
        replaceOne();
    else if (isEnter && event->modifiers().testFlag(Qt::ShiftModifier))
        findPrevious();
    else if (isEnter)
        findNext();
    else
        QWidget::keyPressEvent(event);
}

QTextDocument::FindFlags FindBar::flags() const
{
    return m_matchCase->isChecked() ? QTextDocument::FindCaseSensitively : QTextDocument::FindFlags();
}

void FindBar::find(int position, QTextDocument::FindFlags direction)
{
    const QTextDocument &document = *m_edit.document();
    QTextCursor found = document.find(m_find->text(), position, flags() | direction);
    if (found.isNull())
        found = document.find(m_find->text(), direction ? document.characterCount() - 1 : 0, flags() | direction);
    m_result->setText(found.isNull() && !m_find->text().isEmpty() ? tr("Not found") : QString());
    if (!found.isNull())
        m_edit.setTextCursor(found);
}

void FindBar::findNext()
{
    find(m_edit.textCursor().selectionEnd());
}

void FindBar::findPrevious()
{
    find(m_edit.textCursor().selectionStart(), QTextDocument::FindBackward);
}

void FindBar::replaceOne()
{
    QTextCursor cursor = m_edit.textCursor();
    if (cursor.hasSelection() && m_edit.document()->find(m_find->text(), cursor.selectionStart(), flags()) == cursor)
        cursor.insertText(m_replacement->text(), {});
    findNext();
}

void FindBar::replaceAll()
{
    const Qt::CaseSensitivity cases = m_matchCase->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
    const QStringList rest = m_find->text().isEmpty() ? QStringList(QString())
                                                      : m_edit.text().split(m_find->text(), Qt::KeepEmptyParts, cases);
    const qsizetype count = rest.size() - 1;
    if (count > 0) {
        m_edit.replaceText(rest.join(m_replacement->text()));
        emit m_edit.edited();
    }
    m_result->setText(fill(tr("%1 replaced"), count));
}

void FindBar::finish()
{
    m_edit.setFocus();
    hide();
}

} // namespace leto
