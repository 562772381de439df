#include "app/desktop/document/code_edit.h"
#include "app/desktop/look/exact_text_edit.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/guards/secret_steps.h"
#include "tests/app/desktop/office/office.h"

#include <QClipboard>
#include <QDialog>

using namespace leto;
using namespace leto::test;

class WindowSecretsTest : public QObject {
    Q_OBJECT

private slots:
    void noFileHoldsWhatIsPutIntoASecret()
    {
        Desk desk;
        releaseSecret(desk, "shop/dev", {"pw", "old"}, "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        const QString marker = Marker;
        const auto isSealed = [&] {
            const ItemPtr before = desk.state("shop/dev").items.find("pw");
            const ItemPtr now = gridOf(desk).draft().table().find("pw");
            return now->isSecret() && !sameItem(before, now) && savedFilesWithMarker(desk).isEmpty();
        };
        const auto undo = [&] {
            admin.click(gridOf(desk), "pw", GridModel::ValueColumn);
            admin.press("Ctrl+Alt+Z");
        };

        setValue(desk, admin, "pw", marker);
        QVERIFY(isSealed());
        undo();
        for (const QString &pasted : {marker, "pw\t" + marker + "\n"}) {
            QApplication::clipboard()->setText(pasted);
            admin.press("Ctrl+V");
            QVERIFY(isSealed());
            undo();
        }
        admin.press("Shift+Return");
        admin.fill(marker);
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        admin.press("Esc");
        QVERIFY(isSealed());
        undo();

        putFile(desk.path("in.properties"), std::string("pw=") + Marker);
        admin.drop(desk.path("in.properties"), gridOf(desk));
        admin.click("Add to the draft");
        waitUntil("the import", [&] { return !desk.find<QDialog>(); });
        QFile::remove(desk.path("in.properties"));
        QVERIFY(isSealed());
        undo();

        admin.press("Ctrl+T");
        QCOMPARE(desk.get<ExactTextEdit>("text").text(), "a=1\npw=<leto:secret>\n");
        admin.press("Ctrl+End");
        admin.fill("pw=" + marker);
        desk.page()->commitEdits();
        QVERIFY(desk.page()->lossOnClose().contains("may hold a secret"));
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        admin.press("Ctrl+A");
        admin.fill("pw=" + marker);
        admin.press("Ctrl+T");
        QVERIFY(isSealed());

        admin.press("Ctrl+Shift+S");
        admin.chooseFile(desk.path("x.letoplan"));
        waitUntil("the plan", [&] { return QFile::exists(desk.path("x.letoplan")); });
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, "shop/dev"), marker);
        QCOMPARE(desk.draft("shop/dev"), "");
        desk.quit();
        QCOMPARE(filesWithMarker(desk), QStringList());
    }

    void textStillInAnEditorIsSealedWithoutTheServer()
    {
        Office office;
        Desk &desk = office.desk;
        const std::string token = office.hire("mei", Role::Release);
        office.startWith(token, "shop/dev");
        office.user.press("Ctrl+N");
        office.user.fill("pw", "Tab");
        office.user.press("Ctrl+L");
        waitUntil("the mark", [&] { return gridRows(desk).endsWith("+pw=••••••••"); });
        office.server.stop();
        office.user.click(gridOf(desk), "pw", GridModel::ValueColumn);
        office.user.fill(Marker);
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        desk.quit();
        QCOMPARE(filesWithMarker(desk), QStringList());

        office.startWith(token, "shop/dev");
        waitUntil("the draft", [&] { return gridRows(desk).endsWith("+pw=••••••••"); });
        QVERIFY(gridOf(desk).draft().table().find("pw")->isSecret());
    }

    void aMarkedKeyLeavesNoClearBaseAndSurvivesARestart()
    {
        Desk desk;
        desk.release("shop/dev", std::string("db.host=db1 db.password=") + Marker + " api.token=abc");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.click(gridOf(desk), "db.password");
        takePicture(desk, "suggestion");
        admin.click("Mark as secret");
        LETO_TRY_CONTAINS(desk.messages(), "Older backups");
        admin.press("Ctrl+L");
        QCOMPARE(desk.draft("shop/dev"), "");
        admin.press("Ctrl+L");
        takePicture(desk, "marked");
        const Change change = must(desk.workspace().change());
        desk.quit();
        QCOMPARE(filesWithMarker(desk, false), QStringList());

        desk.start("shop/dev");
        QCOMPARE(gridRows(desk), "db.host=db1 ~db.password=•••••••• api.token=abc");
        QVERIFY(must(desk.workspace().change()).sets == change.sets);
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, "shop/dev", "db.password"), Marker);
        QCOMPARE(gridRows(desk), "db.host=db1 db.password=•••••••• api.token=abc");
    }

    void aMarkedKeyThatSomeoneChangedMeanwhileIsAConflict()
    {
        Desk desk;
        desk.release("shop/dev", "pw=one");
        desk.start("shop/dev");
        Admin(desk).press("Ctrl+L");
        LETO_TRY_COMPARE(gridRows(desk), "~pw=••••••••");
        desk.quit();
        desk.release("shop/dev", "pw=two");
        desk.start("shop/dev");
        QCOMPARE(gridRows(desk), "!pw=••••••••");
    }

    void myEditIsSealedWhenSomeoneElseMarksItsKey()
    {
        Desk desk;
        desk.release("shop/dev", std::string("pw=") + Marker);
        desk.start("shop/dev");
        Admin admin(desk);
        setValue(desk, admin, "pw", QString(Marker) + "2");
        releaseSecret(desk, "shop/dev", {"pw", "theirs"});
        catchUp(desk);
        QCOMPARE(gridRows(desk), "!pw=••••••••");
        desk.quit();
        QCOMPARE(filesWithMarker(desk, false), QStringList());
    }

    void theMaskIsNeverAValue()
    {
        Desk desk;
        releaseSecret(desk, "shop/dev", {"pw", "old"}, "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+A");
        admin.press("Ctrl+C");
        QVERIFY(QApplication::clipboard()->text().contains("pw\t<leto:secret>"));
        admin.press("Ctrl+V");
        setValue(desk, admin, "pw", "••••••••");
        setValue(desk, admin, "pw", "<leto:secret>");
        admin.click(gridOf(desk), "pw", GridModel::ValueColumn);
        admin.press("F2");
        admin.press("Return");
        QCOMPARE(desk.draft("shop/dev"), "");

        setValue(desk, admin, "pw", "<leto:secret>x");
        QVERIFY_FAILS(desk.workspace().change(), ErrorKind::Invalid, "mask");
        admin.press("Ctrl+F");
        admin.fill("leto1");
        QCOMPARE(gridRows(desk), "");
    }

    void aValueIsCheckedBeforeItIsSealed()
    {
        Desk desk;
        releaseSecret(desk, "shop/dev", {"pw", "1234", "", ValueType::Number});
        desk.start("shop/dev");
        Admin admin(desk);
        setValue(desk, admin, "pw", Marker);
        desk.quit();
        QCOMPARE(filesWithMarker(desk), QStringList());
        desk.start("shop/dev");
        QVERIFY_FAILS(desk.workspace().change(), ErrorKind::Invalid, "number");
        setValue(desk, admin, "pw", "4321");
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, "shop/dev"), "4321");
    }

    void revealAndUnmark()
    {
        Desk desk;
        releaseSecret(desk, "shop/dev", {"pw", "hunter2"});
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+L");
        QCOMPARE(desk.get<ExactTextEdit>("clearValue").text(), "hunter2");
        takePicture(desk, "reveal");
        admin.click("Copy");
        QCOMPARE(QApplication::clipboard()->text(), "hunter2");
        admin.press("Ctrl+L");
        QCOMPARE(gridRows(desk), "~pw=••••••••");
        reviewAndSubmit(desk, admin);
        QCOMPARE(gridRows(desk), "pw=hunter2");
    }

    void revealingNeedsTheReleaseRole()
    {
        Office office;
        office.startWith(office.hire("mei", Role::Modify), "shop/dev");
        office.user.press("Ctrl+L");
        LETO_TRY_CONTAINS(gridRows(office.desk), "••••••••");
        office.user.press("Ctrl+Shift+L");
        LETO_TRY_CONTAINS(office.desk.messages(), "release role");
        QVERIFY(!office.desk.find<QDialog>());
    }

    void compareTellsSecretsApartAndPushesThem()
    {
        Desk desk;
        releaseSecret(desk, "shop/dev", {"pw", "one"}, "a=1");
        releaseSecret(desk, "shop/test", {"pw", "one"}, "a=1");
        releaseSecret(desk, "shop/staging", {"pw", "two"}, "a=2");
        desk.release("shop/prod", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+D");
        LETO_TRY_COMPARE(rowShown(desk, "pw"), "•••••••• •••••••• ~•••••••• -");
        clickCell(desk, admin, "pw", "prod");
        admin.fill(Marker);
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        admin.press("Return");
        clickCell(desk, admin, "pw", "test");
        admin.press("Alt+Right");
        takePicture(desk, "compare");
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, "shop/staging"), "one");
        QCOMPARE(releasedSecret(desk, "shop/prod"), Marker);
        QVERIFY(desk.workspace().openDrafts().empty());
    }

    void aSecretDocumentIsHiddenUntilItIsRevealed()
    {
        const char *address = "shop/dev/keys.yaml";
        Desk desk;
        desk.release(address, Snapshot(std::array{makeItem({"content", "a: 1\n"})}));
        desk.start(address);
        Admin admin(desk);
        admin.press("Ctrl+T");
        admin.press("Ctrl+A");
        admin.press("Ctrl+L");
        LETO_TRY_COMPARE(desk.get<CodeEdit>().text(), "");
        reviewAndSubmit(desk, admin);
        // Colouring the empty editor anew must not count as replacing the secret.
        for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
            applyTheme(appearance);
            desk.settle();
        }
        QVERIFY(!desk.page()->isModified());
        takePicture(desk, "document");
        admin.click("Reveal and edit");
        LETO_TRY_COMPARE(desk.get<CodeEdit>().text(), "a: 1\n");
        admin.press("Ctrl+End");
        admin.fill(QString("b: ") + Marker);
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, address, "content"), QString("a: 1\nb: ") + Marker);
        QCOMPARE(desk.get<CodeEdit>().text(), "");
    }
};

LETO_TEST(WindowSecretsTest)
#include "secrets_test.moc"
