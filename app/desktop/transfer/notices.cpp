#include "app/desktop/transfer/notices.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/layouts.h"
#include "core/model/text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace leto {
namespace {

void showAllNotices(QWidget *parent, const QStringList &notices)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Notices"));
    auto *text = new QPlainTextEdit(notices.join('\n'));
    text->setReadOnly(true);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QVBoxLayout *layout = columnIn(dialog);
    layout->addWidget(text);
    layout->addWidget(buttons);
    dialog->resize(720, 400);
    dialog->open();
}

} // namespace

void showNotices(Banner &banner, const QStringList &notices)
{
    constexpr int Shown = 3;
    if (notices.isEmpty()) {
        banner.dismiss();
        return;
    }
    banner.showMessage(Banner::Kind::Warning, notices.mid(0, Shown).join('\n'));
    if (notices.size() > Shown) {
        banner
            .addButton(fill(QObject::tr("Show all %1"), notices.size()),
                       [&banner, notices] { showAllNotices(banner.window(), notices); })
            ->setAutoDefault(false);
    }
}

} // namespace leto
