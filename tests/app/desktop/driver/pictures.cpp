#include "tests/app/desktop/driver/pictures.h"

#include "app/desktop/look/theme.h"

#include <QDir>
#include <QPainter>

namespace leto::test {

void photograph(const Desk &desk, const QString &name)
{
    const QString folder = qEnvironmentVariable("LETO_PICTURES");
    if (folder.isEmpty())
        return;
    QWidget &window = desk.window();
    window.setWindowState(Qt::WindowNoState);
    window.resize(1280, 720);
    for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
        applyTheme(appearance);
        QTest::qWait(300);
        QPixmap picture = window.grab();
        QPainter painter(&picture);
        for (QWidget *above : window.findChildren<QWidget *>()) {
            if (!above->isWindow() || !above->isVisible())
                continue;
            const QRect place(window.mapFromGlobal(above->mapToGlobal(QPoint())), above->size());
            painter.drawPixmap(place, above->grab());
            painter.setPen(Qt::gray);
            painter.drawRect(place);
        }
        if (!picture.save(QDir(folder).filePath(name + '-' + toQString(nameOf(appearance)) + ".png")))
            qFatal("Cannot write the picture %s", qPrintable(name));
    }
}

} // namespace leto::test
