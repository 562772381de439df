#include "app/desktop/admin/secret_dialog.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/secret_clipboard.h"
#include "app/desktop/look/theme.h"
#include "core/model/text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLineEdit>
#include <QPushButton>

namespace leto {

void showIssuedSecret(const QString &heading, const std::string &secret, const QString &advice, QWidget *parent)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(heading);
    auto *field = new QLineEdit(toQString(secret));
    field->setObjectName("secret");
    field->setAccessibleName(heading);
    field->setReadOnly(true);
    field->setFont(monoFont());
    field->setMinimumWidth(field->fontMetrics().horizontalAdvance(field->text()) + 24);
    auto *copy = new QPushButton(QObject::tr("Copy"));
    copy->setDefault(true);
    setButtonRole(copy, ButtonRole::Primary);
    QObject::connect(copy, &QPushButton::clicked, dialog, [field, copy] {
        copySecret(field->text());
        copy->setText(QObject::tr("Copied"));
    });
    auto *close = new QPushButton(QObject::tr("Close"));
    close->setAutoDefault(false);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);

    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(close);
    buttons->addWidget(copy);
    QVBoxLayout *layout = columnIn(dialog);
    layout->setSpacing(12);
    layout->addWidget(field);
    layout->addWidget(mutedLabel((QObject::tr("Copy it now. It cannot be shown again.") + u'\n' + advice).trimmed()));
    layout->addLayout(buttons);
    dialog->open();
}

} // namespace leto
