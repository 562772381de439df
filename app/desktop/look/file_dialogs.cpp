#include "app/desktop/look/file_dialogs.h"

#include <QFileDialog>

namespace leto {
namespace {

QFileDialog *makeFileDialog(QWidget *parent, const QString &caption, PathHandler then)
{
    auto *dialog = new QFileDialog(parent, caption);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that the dialog is gone before the handler opens another.
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(then), Qt::QueuedConnection);
    return dialog;
}

} // namespace

void askForFile(QWidget *parent, const QString &caption, const QStringList &filters, PathHandler then)
{
    QFileDialog *dialog = makeFileDialog(parent, caption, std::move(then));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(filters);
    // .env files are hidden.
    dialog->setFilter(dialog->filter() | QDir::Hidden);
    dialog->open();
}

void askForFolder(QWidget *parent, const QString &caption, PathHandler then)
{
    QFileDialog *dialog = makeFileDialog(parent, caption, std::move(then));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void askWhereToSave(QWidget *parent, const QString &caption, const QString &suggestion, PathHandler then)
{
    QFileDialog *dialog = makeFileDialog(parent, caption, std::move(then));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    dialog->open();
}

} // namespace leto
