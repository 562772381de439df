#include "app/desktop/look/form_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace leto {

FormDialog::FormDialog(const QString &heading, const QString &actionText, QWidget *parent)
    : QDialog(parent), m_form(new QGridLayout), m_error(new Banner), m_progress(new ProgressIndicator)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(heading);
    m_error->setClosable(false);
    m_form->setVerticalSpacing(8);
    m_form->setHorizontalSpacing(12);
    m_form->setColumnStretch(1, 1);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_accept = buttons->addButton(actionText, QDialogButtonBox::AcceptRole);
    m_accept->setDefault(true);
    setButtonRole(m_accept, ButtonRole::Primary);
    connect(buttons, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    QLabel *title = headingLabel(heading);
    title->setWordWrap(true);
    title->setFixedWidth(440);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(12);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(title);
    layout->addLayout(m_form);
    layout->addWidget(m_error);
    layout->addWidget(m_progress);
    layout->addWidget(buttons);
    m_error->setFixedWidth(440);
}

QLineEdit *FormDialog::addField(const char *name, const QString &label, const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    addRow(name, label, field);
    return field;
}

QLineEdit *FormDialog::addSecret(const char *name, const QString &label)
{
    QLineEdit *field = addField(name, label);
    field->setEchoMode(QLineEdit::Password);
    return field;
}

void FormDialog::addRow(const char *name, const QString &label, QWidget *field)
{
    field->setObjectName(name);
    const int row = m_form->rowCount();
    m_form->addWidget(field, row, 1);
    if (!label.isEmpty()) {
        field->setAccessibleName(label);
        QLabel *caption = plainLabel(label);
        caption->setBuddy(field);
        // Beside the first line of a tall field.
        caption->setMinimumHeight(std::min(field->sizeHint().height(), m_accept->sizeHint().height()));
        m_form->addWidget(caption, row, 0, Qt::AlignTop);
        m_labels[field] = caption;
    }
    // The buttons were made first, and would otherwise come first.
    for (QPushButton *button : m_accept->parent()->findChildren<QPushButton *>())
        setTabOrder(field, button);
    if (!focusWidget())
        field->setFocus();
}

void FormDialog::addWideRow(const char *name, QWidget *part)
{
    part->setObjectName(name);
    part->setFixedWidth(440);
    m_form->addWidget(part, m_form->rowCount(), 0, 1, 2);
}

QLabel *FormDialog::addNote(const QString &text)
{
    QLabel *note = mutedLabel(text);
    note->setWordWrap(true);
    addWideRow("", note);
    return note;
}

void FormDialog::setRowVisible(QWidget *field, bool visible)
{
    field->setVisible(visible);
    if (const auto label = m_labels.find(field); label != m_labels.end())
        label->second->setVisible(visible);
}

void FormDialog::dismissError()
{
    m_error->dismiss();
}

void FormDialog::accept()
{
    if (m_progress->isRunning() || m_accept->isHidden())
        return;
    m_error->dismiss();
    m_accept->setEnabled(false);
    m_progress->start(tr("Waiting for the answer…"));
    m_action();
}

void FormDialog::setDismissText(const QString &text)
{
    findChild<QDialogButtonBox *>()->button(QDialogButtonBox::Cancel)->setText(text);
}

void FormDialog::showProgress(const QString &task, std::size_t done, std::size_t total)
{
    m_progress->setText(done < total ? describeProgress(task, done, total) : tr("Waiting for the answer…"));
}

void FormDialog::stopWaiting()
{
    m_progress->stop();
    m_accept->setEnabled(true);
}

void FormDialog::finish(const Result<> &result)
{
    stopWaiting();
    if (result)
        QDialog::accept();
    else
        m_error->showError(result.error().message);
}

} // namespace leto
