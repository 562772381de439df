#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/steps.h"

#include <QDir>

using namespace leto;
using namespace leto::test;

/// `screenshots FOLDER` edits the sample and saves the editor, the review and a comparison there.
int main(int argc, char **argv)
{
    const Sandbox sandbox;
    const QApplication application(argc, argv);
    const QDir folder(QApplication::arguments().value(1, "."));
    Desk desk;
    desk.start();
    desk.window().setGeometry(0, 0, 1240, 660);
    const auto shoot = [&](const QString &name) {
        desk.window().findChild<QWidget *>("status")->hide();
        // Panes beside the grid follow the cursor after a pause.
        QTest::qWait(600);
        if (!folder.mkpath(".") || !desk.window().grab().save(folder.filePath(name)))
            qFatal("Cannot write %s", qPrintable(name));
    };

    Admin admin(desk);
    admin.click("Try the sample");
    waitUntil("the sample", [&] { return desk.page(); });
    admin.goTo("shop prod db");
    setValue(desk, admin, "db.host", "db2.example.com");
    setValue(desk, admin, "db.pool", "24");
    admin.goTo("shop prod application");
    setValue(desk, admin, "server.timeout", "45");
    setValue(desk, admin, "checkout.currencies", R"(["EUR", "GBP", "CHF", "USD"])");
    admin.click(gridOf(desk), "checkout.legacy-form");
    admin.press("Del");
    admin.press("Ctrl+N");
    admin.fill("search.max-typos", "Tab");
    admin.fill("2", "Return");
    setValue(desk, admin, "search.fuzzy", "true");
    admin.click(gridOf(desk), "server.timeout", GridModel::ValueColumn);
    shoot("editor.png");
    admin.press("Ctrl+S");
    shoot("review.png");

    for (const DraftPtr &draft : desk.workspace().openDrafts())
        draft->discard();
    admin.press("Ctrl+W");
    admin.press("Ctrl+D");
    clickCell(desk, admin, "site.url", "staging");
    admin.press("Ctrl+M");
    admin.fill("Each environment has its own address", "Return");
    waitUntil("the mark", [&] { return !keysShown(desk).contains("site.url"); });
    admin.click("All");
    clickCell(desk, admin, "search.fuzzy", "staging");
    admin.press("Alt+Right");
    clickCell(desk, admin, "site.url", "staging");
    shoot("compare.png");
}
