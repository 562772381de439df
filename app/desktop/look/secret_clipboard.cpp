#include "app/desktop/look/secret_clipboard.h"

#include <QClipboard>
#include <QGuiApplication>

namespace leto {

QMimeData *copySecret(const QString &text)
{
    auto *data = new QMimeData;
    data->setText(text);
    data->setData(QStringLiteral("x-kde-passwordManagerHint"), "secret");
    data->setData(QStringLiteral("ExcludeClipboardContentFromMonitorProcessing"), "1");
    QGuiApplication::clipboard()->setMimeData(data);
    return data;
}

} // namespace leto
