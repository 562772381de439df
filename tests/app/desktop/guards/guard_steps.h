#pragma once

#include "app/desktop/look/theme.h"
#include "tests/app/desktop/driver/steps.h"

#include <QScreen>

namespace leto::test {

/// With LETO_PICTURES naming a folder, saves the screen there in both themes, for a person to look at.
inline void takePicture(const Desk &desk, const QString &name)
{
    const QString folder = qEnvironmentVariable("LETO_PICTURES");
    if (folder.isEmpty())
        return;
    desk.window().setGeometry(0, 0, 1280, 720);
    for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
        applyTheme(appearance);
        QTest::qWait(400);
        const QString path = folder + '/' + name + '-' + toQString(nameOf(appearance)) + ".png";
        desk.window().screen()->grabWindow(0).save(path);
    }
}

/// What the grid shows: "a=1 +b=2", with "^" before an inherited row.
inline QString gridRows(const Desk &desk)
{
    const GridModel &model = gridOf(desk).gridModel();
    QStringList rows;
    for (int row = 0; row < model.addRow(); ++row) {
        const auto text = [&](int column) { return model.index(row, column).data().toString(); };
        rows += (model.rowAt(row).inherited ? "^" : text(GridModel::SignColumn)) + text(GridModel::KeyColumn) + '='
            + text(GridModel::ValueColumn);
    }
    return rows.join(' ');
}

inline void catchUp(const Desk &desk)
{
    desk.workspace().refresh();
    desk.settle();
}

} // namespace leto::test
