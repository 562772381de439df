#include "app/desktop/review/review_page.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QDirIterator>
#include <QLabel>

namespace leto::test {

class NetworkTest : public QObject {
    Q_OBJECT

    static QString header(const Office &office) { return office.desk.get<QLabel>("release").text(); }

private slots:
    void aColleaguesReleaseAppearsAndMerges()
    {
        Office office;
        office.startWith(office.hire("mei", Role::Release), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        release(office.server.admin(), "shop/dev", "pool=4 host=d ttl=30");
        LETO_TRY_CONTAINS(header(office), "release 2 · admin");
        QVERIFY(cellWith(gridOf(office.desk), "ttl").isValid());
        office.user.press("Ctrl+S");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=8 host=d ttl=30");
    }

    void theSameKeyConflicts_data()
    {
        QTest::addColumn<QString>("theirs");
        QTest::newRow("changed") << "pool=6 host=d";
        QTest::newRow("deleted") << "host=d";
    }

    void theSameKeyConflicts()
    {
        QFETCH(const QString, theirs);
        Office office;
        office.startWith(office.hire("mei", Role::Release), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        release(office.server.admin(), "shop/dev", toUtf8(theirs));
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "1 conflict");
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), theirs);
        QVERIFY(office.desk.draft("shop/dev").contains("pool=8"));
    }

    void aColleaguesProposalIsNotReleasedWithMine()
    {
        Office office;
        office.startWith(office.hire("mei", Role::Release), "shop/dev");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        Backend &bob = office.server.user("bob", Role::Modify);
        must(ask(bob, request::Propose{changeTo(bob, "shop/dev", "pool=4 host=d debug=true")}));
        LETO_TRY_CONTAINS(office.rows("proposals"), "debug");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=8 host=d");
    }

    void draftsWaitForTheServer()
    {
        Office office;
        const std::string token = office.hire("mei", Role::Release);
        office.startWith(token, "shop/dev");
        office.server.stop();
        LETO_TRY_CONTAINS(office.desk.messages(), "Offline");
        office.desk.quit();
        for (QDirIterator file(office.desk.path("caches"), QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
            QVERIFY(isOwnerOnly(file.next()));

        office.startWith(token, "shop/dev");
        LETO_TRY_CONTAINS(header(office), "offline copy");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        QVERIFY(!office.button("Submit")->isEnabled());
        QVERIFY(office.button("Submit")->toolTip().contains("is offline"));

        office.server.start();
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=8 host=d");
        QCOMPARE(office.desk.messages(), "");
    }

    void aCopyOlderThanTheCatalogCatchesUp()
    {
        Office office;
        const std::string token = office.hire("mei", Role::View);
        office.startWith(token, "shop/dev");
        office.user.press("Ctrl+W");
        office.desk.quit();
        release(office.server.admin(), "shop/dev", "pool=5");
        office.startWith(token);
        // The old copy is not kept, since it could hold a value that has become secret.
        waitUntil("the copy to be read again", [&] {
            QDirIterator copies(office.desk.path("caches"), {"namespace-*.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
            QFile copy(copies.hasNext() ? copies.next() : office.desk.path("none"));
            return copy.open(QIODevice::ReadOnly) && copy.readAll().contains("\"5\"");
        });
        office.server.stop();
        LETO_TRY_CONTAINS(office.desk.messages(), "Offline");
        office.user.goTo("shop/dev");
        LETO_TRY_CONTAINS(header(office), "release 2");
    }

    void oneUsersCopyIsNotAnothers()
    {
        Office office;
        const std::string bob = office.hire("bob", Role::View, "shop/prod");
        office.startWith(office.hire("mei", Role::View), "shop/dev");
        office.desk.quit();
        office.server.stop();
        office.startWith(bob);
        QVERIFY(!office.desk.workspace().hasCatalog());
        office.server.start();
        LETO_TRY_COMPARE(office.desk.workspace().catalog().namespaces.size(), 1U);
    }
};

LETO_TEST(NetworkTest)

} // namespace leto::test

#include "network_test.moc"
