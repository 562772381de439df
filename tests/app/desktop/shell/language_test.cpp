#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/steps.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>

using namespace leto;
using namespace leto::test;

namespace {

QString firstMenu(const Desk &desk)
{
    return desk.window().menuBar()->actions().front()->text();
}

void chooseLanguage(const Desk &desk, const QString &name)
{
    const QPointer<MainWindow> old = &desk.window();
    old->findChild<QAction *>(name)->trigger();
    waitUntil("the window to be made anew", [&old] { return old.isNull(); });
    desk.awaitWindow();
    desk.settle();
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { applyLanguage(Language::English); }

    void switchesAtOnceAndKeepsTheWork()
    {
        Desk desk;
        desk.release("shop/dev", "pool=4");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+N");
        admin.fill("ttl", "Tab");
        admin.fill("30");
        QCOMPARE(firstMenu(desk), "&File");

        chooseLanguage(desk, "zh_CN");
        QCOMPARE(firstMenu(desk), "文件(&F)");
        QCOMPARE(desk.window().findChild<QAction *>("review")->text(), "审阅草稿");
        QCOMPARE(desk.draft("shop/dev"), "+ttl=30");
        QVERIFY(desk.get<QLabel>("release").text().startsWith("版本 1"));
        admin.press("Ctrl+S");
        QCOMPARE(desk.page()->title(), "审阅");
        QCOMPARE(desk.get<QLineEdit>("title").placeholderText(), "新增 ttl");
        admin.click("提交");
        waitUntil("the review to close", [&] { return desk.tabTitles().size() == 1; });
        QCOMPARE(desk.released("shop/dev"), "pool=4 ttl=30");
        QCOMPARE(desk.state("shop/dev").release.title, "新增 ttl");

        chooseLanguage(desk, "en");
        QCOMPARE(desk.window().findChild<QAction *>("review")->text(), "Review the draft");
    }

    void keepsUndoAndRedo()
    {
        Desk desk;
        for (const char *address : {"shop/dev", "shop/prod", "bank/dev"})
            desk.release(address, "pool=4");
        desk.start("bank/dev");
        Admin admin(desk);
        setValue(desk, admin, "pool", "5");
        admin.press("Ctrl+Z");
        admin.goTo("shop dev");
        setValue(desk, admin, "pool", "8");
        admin.press("Ctrl+D");
        clickCell(desk, admin, "pool", "dev");
        admin.press("Alt+Right");
        QCOMPARE(desk.draft("shop/prod"), "~pool=8");

        chooseLanguage(desk, "zh_CN");
        comparisonOf(desk);
        admin.press("Ctrl+Z");
        QCOMPARE(desk.draft("shop/prod") + '|' + desk.draft("shop/dev"), "|~pool=8");
        admin.goTo("shop dev");
        admin.press("Ctrl+Z");
        QCOMPARE(desk.draft("shop/dev"), "");
        admin.goTo("bank dev");
        admin.press("Ctrl+Shift+Z");
        QCOMPARE(desk.draft("bank/dev"), "~pool=5");
    }

    void thePaletteFindsSettingsInBothLanguages()
    {
        Desk desk;
        desk.start();
        Admin admin(desk);
        const auto switchBy = [&](const QString &query) {
            const QPointer old = &desk.window();
            admin.goTo(query);
            waitUntil("the window to be made anew", [&old] { return old.isNull(); });
            desk.awaitWindow();
        };
        admin.goTo("dark");
        QCOMPARE(currentAppearance(), Appearance::Dark);
        admin.goTo("浅色");
        QCOMPARE(currentAppearance(), Appearance::Light);
        switchBy("chinese");
        QCOMPARE(currentLanguage(), Language::Chinese);
        admin.goTo("深色");
        QCOMPARE(currentAppearance(), Appearance::Dark);
        admin.goTo("light");
        QCOMPARE(currentAppearance(), Appearance::Light);
        switchBy("language english");
        QCOMPARE(firstMenu(desk), "&File");
    }

    void isRemembered()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("window.json");
        QCOMPARE(SettingsFile::savedLanguage(path), Language::System);
        Lifecycle lifecycle;
        SettingsFile file(lifecycle, "store", path);
        file.save({.language = Language::Chinese});
        lifecycle.close();
        QCOMPARE(SettingsFile::savedLanguage(path), Language::Chinese);
    }
};

LETO_TEST(LanguageTest)
#include "language_test.moc"
