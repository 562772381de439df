#include "app/desktop/look/link_clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>
#include <QTimer>

namespace leto {

void copyLink(const QString &link, QPushButton *button)
{
    QGuiApplication::clipboard()->setText(link);
    const QString copied = QObject::tr("Copied");
    if (!button || button->text() == copied)
        return;
    QTimer::singleShot(std::chrono::seconds(2), button, [button, text = button->text()] { button->setText(text); });
    button->setMinimumWidth(button->width());
    button->setText(copied);
}

} // namespace leto
