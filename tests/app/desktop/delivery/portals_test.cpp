#include "app/desktop/shell/palette.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"
#include "tests/core/apollo/support/test_portal.h"
#include "tests/support/service/test_postgres.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDirIterator>
#include <QLineEdit>
#include <QListWidget>

namespace leto::test {
namespace {

/// The window on a portal whose one namespace holds "pool=4 host=d".
struct PortalDesk {
    PortalDesk()
    {
        release(portal.connect(), place, "pool=4 host=d");
        release(portal.connect(), portal.place(1), "ttl=1");
    }

    void start()
    {
        qputenv("LETO_TOKEN", portal.token().c_str());
        office.desk.startOn(portal.target(), place);
        qunsetenv("LETO_TOKEN");
    }

    QString released() { return sortedContent(stateOf(portal.connect(), place).items); }

    TestPortal portal{PortalKind::OpenApi};
    const std::string place = portal.place(0);
    Office office;
};

} // namespace

class OtherBackendsTest : public QObject {
    Q_OBJECT

private slots:
    void aPortalIsAddedAndSaysWhatItLacks()
    {
        PortalDesk at;
        Office &office = at.office;
        office.desk.start();
        const QPointer local = &office.desk.window();
        office.user.press("Ctrl+Shift+O");
        photograph(office.desk, "connections");
        office.user.click("Add an Apollo portal…");
        office.type("location", at.portal.url());
        photograph(office.desk, "apollo-form");
        office.type("operator", "ada", "Return");
        office.awaitSuccessorOf(local);
        QCOMPARE(office.desk.workspace().backend().location(), "apollo+" + at.portal.url() + "?operator=ada");
        office.desk.get<QComboBox>("method").setCurrentIndex(1);
        const QPointer anonymous = &office.desk.window();
        office.type("token", toQString(at.portal.token()), "Return");
        office.awaitSuccessorOf(anonymous);

        office.user.goTo(toQString(at.place));
        setValue(office.desk, office.user, "pool", "8");
        office.user.goTo(toQString(at.portal.place(1)));
        setValue(office.desk, office.user, "ttl", "2");
        office.user.press("Ctrl+S");
        QVERIFY(office.desk.messages().contains("This change to 2 namespaces is not atomic"));
        for (const char *text : {"Propose", "Gray release…"})
            QVERIFY(!office.button(text)->isEnabled() && office.button(text)->toolTip().contains("Apollo"));
        for (const char *name : {"proposals", "administration", "gray", "history", "makePublic"}) {
            const auto *action = office.desk.window().findChild<QAction *>(name);
            QVERIFY2(!action->isEnabled() && action->toolTip().contains("Apollo"), name);
        }
        office.user.press("Ctrl+P");
        office.user.fill("gray change");
        photograph(office.desk, "apollo-palette");
        office.user.press("Return");
        QVERIFY(office.desk.get<Palette>().findChild<QListWidget *>()->currentItem()->toolTip().contains("Apollo"));
        office.user.press("Escape");

        office.type("title", QString(65, u'x'), "Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "64");
        office.type("title", "Two at once", "Ctrl+Return");
        LETO_TRY_COMPARE(at.released(), "host=d pool=8");
        LETO_TRY_CONTAINS(office.toast(), "is live");
    }

    void editsOfOthersGoOutOnlyOnceRead()
    {
        PortalDesk at;
        Office &office = at.office;
        at.portal.otherSaves(at.place, "debug", "true");
        at.start();
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "edits by others that are not ticked");
        photograph(office.desk, "apollo-unreleased");
        office.user.click("Show them");
        LETO_TRY_CONTAINS(office.desk.messages(), "They are the unticked entries below");
        QVERIFY(office.rows("entries").contains("debug||true"));
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "edits by others that are not ticked");
        photograph(office.desk, "apollo-shown");
        QCOMPARE(at.released(), "host=d pool=4");
        office.user.click("I have read them");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.toast(), "is live");
        QCOMPARE(at.released(), "debug=true host=d pool=8");
        QCOMPARE(office.desk.draft(at.place), "");
    }

    void anUnreleasedEditOfTheSameKeyIsAConflict_data()
    {
        QTest::addColumn<QString>("choice");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("mine") << "Keep mine"
                              << "host=d pool=8";
        QTest::newRow("theirs") << "Take theirs"
                                << "host=d pool=6";
    }

    void anUnreleasedEditOfTheSameKeyIsAConflict()
    {
        QFETCH(QString, choice);
        QFETCH(QString, outcome);
        PortalDesk at;
        Office &office = at.office;
        at.portal.otherSaves(at.place, "pool", "6");
        at.start();
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        LETO_TRY_CONTAINS(office.desk.messages(), "1 conflict");
        office.user.click(choice);
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.toast(), "is live");
        QCOMPARE(at.released(), outcome);
    }

    void aDatabasesPasswordIsOnlyInTheKeychain()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        const QString url = TestPostgres::shared().createDatabase();
        Clients clients;
        release(clients.connect(url), "blog/dev", "theme=light");
        Office office;
        office.desk.start();
        const QPointer local = &office.desk.window();
        office.user.press("Ctrl+Shift+O");
        office.user.click("Add a PostgreSQL store…");
        office.type("location", QString(url).remove(u':' + QString(TestPostgres::Password)));
        office.type("databasePassword", TestPostgres::Password);
        photograph(office.desk, "postgres-form");
        office.user.press("Return");
        office.awaitSuccessorOf(local);
        office.user.goTo("blog/dev");
        setValue(office.desk, office.user, "theme", "dark");
        office.desk.quit();

        office.desk.startOn({});
        LETO_TRY_COMPARE(office.desk.draft("blog/dev"), "~theme=dark");
        office.desk.quit();
        office.desk.keychain()->clear();
        office.desk.startOn(url, "blog/dev");
        office.user.press("Ctrl+S");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(clients.connect(url), "blog/dev"), "theme=dark");
        office.desk.quit();
        for (QDirIterator files(office.desk.path("."), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            QVERIFY(fileContents(files.next()).find(TestPostgres::Password) == std::string::npos);
    }
};

LETO_TEST(OtherBackendsTest)

} // namespace leto::test

#include "portals_test.moc"
