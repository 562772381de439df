#include "app/desktop/compare/compare_table.h"
#include "app/desktop/connections/connections.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QDialog>
#include <QMenu>
#include <QSignalSpy>

namespace leto::test {

class SwitchingTest : public QObject {
    Q_OBJECT

    static void switchTo(Office &office, const QString &title)
    {
        const QPointer window = &office.desk.window();
        office.user.click(office.desk.get<QAbstractButton>("connection"));
        QMenu &menu = office.desk.get<QMenu>();
        const QList<QAction *> lines = menu.actions();
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(*std::ranges::find(lines, title, &QAction::text)).center());
        office.awaitSuccessorOf(window);
    }

private slots:
    void addsAServerAndKeepsTheDraftsOfBoth()
    {
        Office office;
        office.hire("mei", Role::Release);
        office.desk.release("blog/dev", "theme=light");
        office.desk.start("blog/dev");
        office.user.click(gridOf(office.desk), "theme", GridModel::ValueColumn);
        office.user.fill("dark");

        const QPointer local = &office.desk.window();
        office.user.press("Ctrl+Shift+O");
        office.user.click("Add a server…");
        office.type("location", office.server.url() + '/');
        office.type("name", "<b>R&D", "Return");
        office.awaitSuccessorOf(local);
        office.signIn("mei");
        QVERIFY(office.desk.window().windowTitle().contains("<b>R&D"));
        office.user.goTo("shop/dev");
        setValue(office.desk, office.user, "pool", "8");

        switchTo(office, "store.leto");
        QCOMPARE(office.desk.draft("blog/dev"), "~theme=dark");
        QCOMPARE(office.desk.tabTitles().size(), 1);
        switchTo(office, "<b>R&&D");
        QCOMPARE(office.desk.draft("shop/dev"), "~pool=8");
        office.desk.quit();

        office.desk.startOn({});
        LETO_TRY_COMPARE(office.desk.workspace().catalog().user, "mei");
        QCOMPARE(office.desk.workspace().backend().location(), office.server.url());
        QVERIFY(isOwnerOnly(office.desk.path("config/connections.json")));
    }

    void theStartPageConnectsToAServerOrApollo()
    {
        Office office;
        office.hire("mei", Role::Release);
        office.desk.start();
        office.user.click("Connect to Apollo…");
        QCOMPARE(office.desk.get<QDialog>().windowTitle(), "Add an Apollo portal");
        office.user.press("Esc");
        const QPointer local = &office.desk.window();
        office.user.click("Connect to a Leto server…");
        office.type("location", office.server.url(), "Return");
        office.awaitSuccessorOf(local);
        office.signIn("mei");
        QCOMPARE(office.desk.workspace().backend().location(), office.server.url());
    }

    void aComparisonTakesAColumnFromASavedConnection()
    {
        Office office;
        office.hire("mei", Role::View);
        office.desk.startOn(office.server.url());
        office.signIn("mei");
        office.desk.quit();

        office.desk.release("shop/dev", "pool=1");
        office.desk.start("shop/dev");
        office.user.press("Ctrl+D");
        office.user.click("Columns");
        office.user.choose("Another connection");
        office.user.press("Shift+Backtab");
        office.user.fill("127");
        office.user.press("Return");
        LETO_TRY_COMPARE(QApplication::activeModalWidget(), nullptr);
        LETO_TRY_COMPARE(cellWith(office.desk.get<CompareTable>(), "4").isValid(), true);
    }

    void theEnvironmentsTokenGoesOnlyToTheServerNamed()
    {
        Office office;
        office.desk.start();
        qputenv("LETO_TOKEN", AdminToken);
        const auto restore = qScopeGuard([] { qunsetenv("LETO_TOKEN"); });
        const QPointer local = &office.desk.window();
        office.user.press("Ctrl+Shift+O");
        office.user.click("Add a server…");
        office.type("location", office.server.url(), "Return");
        office.awaitSuccessorOf(local);
        QVERIFY(office.desk.workspace().needsSignIn());
    }

    /// Nothing here connects: checking a connection touches no network.
    void plainHttpIsAllowedForOneConnectionOnly()
    {
        const QTemporaryDir folder;
        putFile(folder.filePath("list"), fileContents(sourcePath("tests/app/desktop/connections/format_1.json")));
        Lifecycle lifecycle;
        MemoryKeychain::Entries none;
        Connections connections(lifecycle, std::make_unique<MemoryKeychain>(none), folder.filePath("list"), {});
        QCOMPARE(must(connections.choose({})).location, QFileInfo("/srv/leto/team.leto").absoluteFilePath());
        QCOMPARE(must(connections.choose("http://leto.test:8080/")),
                 (ConnectionSpec{"http://leto.test:8080", "Lab", "mei", {}, true}));
        QVERIFY_FAILS(connections.choose("http://leto.test:8081"), ErrorKind::Invalid, "unencrypted");
        QVERIFY_FAILS(checked({.location = "https://leto.test", .caFile = folder.filePath("list")}), ErrorKind::Invalid,
                      "no PEM");
    }

    void aListFromANewerLetoIsLeftAlone()
    {
        const QTemporaryDir folder;
        putFile(folder.filePath("list"), R"({"version":2})");
        Lifecycle lifecycle;
        MemoryKeychain::Entries none;
        Connections connections(lifecycle, std::make_unique<MemoryKeychain>(none), folder.filePath("list"), {});
        QSignalSpy notices(&connections, &Connections::failed);
        connections.save({folder.filePath("store")});
        LETO_TRY_COMPARE(notices.size(), 1);
        QCOMPARE(fileContents(folder.filePath("list")), R"({"version":2})");
    }
};

LETO_TEST(SwitchingTest)

} // namespace leto::test

#include "switching_test.moc"
