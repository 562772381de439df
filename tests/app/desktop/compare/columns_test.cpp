#include "core/model/change/compose.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/steps.h"
#include "tests/support/service/test_server.h"

#include <QDialog>
#include <QLabel>

using namespace leto;
using namespace leto::test;

class ColumnsTest : public QObject {
    Q_OBJECT

    static void compare(Desk &desk, Admin &admin)
    {
        desk.release("shop/dev", "same=1 a=2 host=d only=1");
        desk.release("shop/prod", "same=1 a=0 host=p");
        desk.release("shop/prod", "same=1 a=1 host=p");
        desk.start("shop/prod");
        admin.press("Ctrl+D");
        comparisonOf(desk);
    }

    static void addColumn(Admin &admin, const QString &choice)
    {
        admin.click("Columns");
        admin.choose(choice);
    }

private slots:
    void filtersNarrowTheRows()
    {
        Desk desk;
        Admin admin(desk);
        compare(desk, admin);
        QCOMPARE(keysShown(desk), "a host only");
        admin.click("Missing 1");
        QCOMPARE(keysShown(desk), "only");
        admin.click("All");
        admin.press("Ctrl+F");
        admin.fill("P");
        QCOMPARE(keysShown(desk), "host");
        admin.press("Escape");
        QCOMPARE(keysShown(desk), "same a host only");
        QCOMPARE(desk.page()->currentKey(), "host");
        admin.press("Alt+Down");
        admin.press("Alt+Down");
        QCOMPARE(desk.page()->currentKey(), "a");
    }

    void commentsCountOnlyWhenShown()
    {
        Desk desk;
        desk.release("shop/dev", Snapshot(std::array{makeItem({"a", "1", "Seconds", ValueType::Number})}));
        desk.release("shop/prod", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+D");
        QCOMPARE(keysShown(desk), "");
        admin.click("Comments and types");
        QCOMPARE(keysShown(desk), "a");
        admin.press("Alt+Right");
        QCOMPARE(*desk.workspace().draft({"shop", "prod"})->edited().find("a"),
                 (Item{"a", "1", "Seconds", ValueType::Number}));
    }

    void aMarkIsSharedAndKeepsASweepFromTheKey()
    {
        Desk desk;
        Admin admin(desk);
        compare(desk, admin);
        clickCell(desk, admin, "host", "dev");
        admin.press("Ctrl+M");
        admin.fill("<b>own database", "Return");
        QTRY_COMPARE(keysShown(desk), "a only");
        const Mark mark = must(desk.colleague().marks("shop").result()).at(0);
        QCOMPARE(mark.reason, "<b>own database");

        QTRY_VERIFY(!desk.find<QDialog>());
        admin.click("All");
        admin.press("Ctrl+A");
        admin.press("Alt+Right");
        QCOMPARE(desk.draft("shop/prod"), "~a=2 +only=1");
        admin.click("Push anyway");
        QCOMPARE(desk.draft("shop/prod"), "~a=2 ~host=d +only=1");
        clickCell(desk, admin, "host", "dev");
        QVERIFY(desk.get<QLabel>("markNote").text().contains("<b>own database · " + toQString(mark.author)));
        admin.press("Ctrl+M");
        QTRY_VERIFY(must(desk.colleague().marks("shop").result()).empty());
    }

    void othersMarksAndEnvironmentsAppear()
    {
        Desk desk;
        Admin admin(desk);
        compare(desk, admin);
        must(desk.colleague()
                 .changeMarks({{"shop", "application", "host"}, {"shop", "application", "only"}}, Marking::Set)
                 .result());
        QTRY_COMPARE(keysShown(desk), "a only");
        clickCell(desk, admin, "a", "dev");
        clickCell(desk, admin, "only", "prod", Qt::ControlModifier);
        desk.release("shop/staging", "same=1 a=2 host=s");
        QTRY_COMPARE(columnsShown(desk), "dev staging prod");
        QCOMPARE(desk.page()->currentKey(), "only");
        QCOMPARE(desk.page()->currentAddress()->env, "prod");
        QCOMPARE(comparisonOf(desk).selectedCells(), (std::vector<SheetCell>{{1, 0}, {3, 2}}));
        must(desk.colleague().submit(must(deletionOf(desk.catalog(), Scope::of({"shop", "staging"})))).result());
        QTRY_COMPARE(columnsShown(desk), "dev prod");
    }

    void aClusterAndAPastReleaseJoinAndComeBack()
    {
        Desk desk;
        desk.release("shop/prod/north/application", "same=1 a=5 host=p");
        Admin admin(desk);
        compare(desk, admin);
        addColumn(admin, "prod/north");
        addColumn(admin, "A past release");
        admin.press("Return");
        QTRY_COMPARE(columnsShown(desk), "dev prod@1 prod prod/north");
        QCOMPARE(rowShown(desk, "a"), "2 ~0 ~1 ~5");
        clickCell(desk, admin, "a", "prod@1");
        admin.fill("9");
        QVERIFY(desk.messages().contains("read-only"));
        admin.press("Alt+Right");
        QCOMPARE(desk.draft("shop/prod"), "~a=0");
        desk.quit();
        desk.start();
        QTRY_COMPARE(columnsShown(desk), "dev prod@1 prod prod/north");
    }

    void aFileKeepsCommentsAndNeverPassesForEmpty()
    {
        Desk desk;
        desk.release("shop/prod", Snapshot(std::array{makeItem({"a", "1", "Seconds", ValueType::Number})}));
        desk.start("shop/prod");
        Admin admin(desk);
        admin.press("Ctrl+D");
        comparisonOf(desk);
        addColumn(admin, "A file");
        admin.fill(desk.path("wanted.json"), "Return");
        QTRY_VERIFY(desk.messages().contains("wanted.json"));
        putFile(desk.path("wanted.json"), R"({"a": "3"})");
        admin.press("Return");
        QTRY_COMPARE(columnsShown(desk), "prod wanted.json");
        clickCell(desk, admin, "a", "wanted.json");
        admin.press("Alt+Left");
        QCOMPARE(*desk.workspace().draft({"shop", "prod"})->edited().find("a"),
                 (Item{"a", "3", "Seconds", ValueType::Number}));

        desk.quit();
        QFile::remove(desk.path("wanted.json"));
        desk.start();
        QTRY_VERIFY(desk.messages().contains("wanted.json is left out"));
        QCOMPARE(columnsShown(desk), "prod");
    }

    void anotherStoreIsFollowedLive()
    {
        const Desk other;
        other.release("shop/prod", "same=1 a=7 host=p");
        Desk desk;
        Admin admin(desk);
        compare(desk, admin);
        addColumn(admin, "Another connection");
        admin.fill(other.storePath(), "Return");
        QTRY_COMPARE(rowShown(desk, "a"), "2 ~1 ~7");
        other.release("shop/prod", "same=2 a=7 host=p");
        QTRY_COMPARE(rowShown(desk, "same"), "1 1 ~2");
    }

    void aServerGetsOnlyTheTokenThatIsTyped()
    {
        TestServer server;
        must(server.admin()
                 .submit(makeChange(must(server.admin().catalog().result()),
                                    {creationOf({"shop", "prod"}, diff({}, snapshotOf("a=8")))}))
                 .result());
        Desk desk;
        Admin admin(desk);
        compare(desk, admin);
        qputenv("LETO_TOKEN", AdminToken);
        const auto restore = qScopeGuard([] { qunsetenv("LETO_TOKEN"); });
        addColumn(admin, "Another connection");
        admin.fill(server.url(), "Return");
        QTRY_VERIFY(!desk.messages().isEmpty());
        QCOMPARE(columnsShown(desk), "dev prod");
        admin.click(desk.get<QWidget>("token"));
        admin.fill(AdminToken, "Return");
        QTRY_COMPARE(rowShown(desk, "a"), "2 ~1 ~8");
        desk.quit();
        const std::string settings = fileContents(desk.path("config/window.json"));
        QVERIFY(settings.find("connection") != std::string::npos);
        QCOMPARE(settings.find(AdminToken), std::string::npos);
    }

    void theRowsShownAreExported()
    {
        Desk desk;
        Admin admin(desk);
        compare(desk, admin);
        admin.fill("<i>", "Return");
        for (const auto &[choice, name] :
             {std::pair("The rows shown as CSV", "out.csv"), std::pair("The rows shown as HTML", "out.html")}) {
            admin.click("Export");
            admin.choose(choice);
            admin.chooseFile(desk.path(name));
            QTRY_VERIFY(QFile::exists(desk.path(name)));
        }
        const QString csv = toQString(fileContents(desk.path("out.csv")));
        QVERIFY2(csv.contains("shop/prod/application with unreleased edits") && csv.contains("host,different,d,p")
                     && !csv.contains("same"),
                 qPrintable(csv));
        const QString html = toQString(fileContents(desk.path("out.html")));
        QVERIFY(html.contains("<table") && html.contains("&lt;") && !html.contains("<i>"));
    }
};

LETO_TEST(ColumnsTest)
#include "columns_test.moc"
