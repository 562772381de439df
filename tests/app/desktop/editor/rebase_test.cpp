#include "app/desktop/look/banner.h"
#include "tests/app/desktop/editor/support/open_editor.h"

#include <QListWidget>
#include <QPushButton>

using namespace leto;
using namespace leto::test;

class RebaseTest : public QObject {
    Q_OBJECT

    using enum GridModel::Column;

private slots:
    void releaseLeavesAnOpenEditorAlone_data()
    {
        QTest::addColumn<QString>("theirs");
        QTest::addColumn<QString>("rows");
        QTest::newRow("other keys") << "ttl=30 z=1 pool=4"
                                    << "ttl=30 z=1 ~pool=88";
        QTest::newRow("the same key") << "a=1 pool=5 z=1"
                                      << "a=1 !pool=88 z=1";
        QTest::newRow("it is deleted") << "a=1 z=1"
                                       << "a=1 !pool=88 z=1";
    }

    void releaseLeavesAnOpenEditorAlone()
    {
        QFETCH(QString, theirs);
        Site site;
        site.release("a=1 pool=4 z=1");
        OpenEditor editor(site);
        editor.click("pool", ValueColumn);
        editor.type("8");
        site.release(toUtf8(theirs));
        editor.session.catchUp();
        QVERIFY(editor.grid.editor().isOpen());
        QCOMPARE(editor.child("cellEditor").geometry(), editor.grid.visualRect(editor.grid.currentIndex()));
        editor.type("8");
        editor.press("Return");
        QTEST(editor.rows(), "rows");
    }

    void selectionStaysOnItsRows()
    {
        Site site;
        std::string mine;
        std::string theirs;
        for (int i = 10; i < 40; ++i) {
            mine += "k" + std::to_string(i) + "=1 ";
            theirs.insert(0, (i % 2 == 0 ? "k" : "n") + std::to_string(i) + "=1 ");
        }
        site.release(mine + "end=1");
        OpenEditor editor(site);
        editor.click("k12", KeyColumn);
        editor.click("k16", KeyColumn, Qt::ShiftModifier);
        site.release(theirs + "end=1");
        editor.session.catchUp();
        QCOMPARE(editor.rows(), toQString(theirs + "end=1"));
        editor.press("Del");
        QCOMPARE(editor.changes(), "-k16 -k14 -k12");
    }

    void conflictsAreShownAndSettled()
    {
        Site site;
        site.release("a=1 b=2 c=3");
        OpenEditor editor(site);
        editor.paste("a=mine\nb=mine\n");
        editor.click("c", KeyColumn);
        editor.press("Del");
        site.release("a=theirs b=theirs c=theirs");
        editor.session.catchUp();
        QCOMPARE(editor.rows(), "!a=mine !b=mine !c=3");
        const auto next = [&] {
            QTest::mouseClick(editor.child("conflicts").findChildren<QPushButton *>().last(), Qt::LeftButton);
        };

        next();
        const auto &versions = editor.child<QListWidget>("conflictVersions");
        QCOMPARE(versions.item(0)->text() + versions.item(1)->text() + versions.item(2)->text(),
                 "Base: 1Theirs: theirsMine: mine");
        editor.click("editConflict");
        editor.type("+theirs");
        editor.press("Esc");
        next();
        editor.click("takeTheirs");
        next();
        editor.click("keepMine");
        QVERIFY(editor.child<Banner>("conflicts").isHidden());
        QVERIFY_OK(editor.session.submitAll());
        QCOMPARE(describe(site.current().items), "a=mine+theirs b=theirs");
    }

    void deletedNamespaceKeepsItsDraft()
    {
        Site site;
        site.release("a=1");
        OpenEditor editor(site);
        editor.paste("a=2");
        site.deleteNamespace();
        editor.session.catchUp();
        QCOMPARE(editor.rows(), "~a=2");
        QTest::mouseClick(editor.child("draftStatus").findChild<QPushButton *>(), Qt::LeftButton);
        QVERIFY_OK(awaited(editor.session.workspace.submit(editor.requests.change.value())));
        QCOMPARE(editor.rows(), "a=2");
        QVERIFY(editor.child("draftStatus").isHidden());
    }

    void draftOfAnotherWindowIsOffered()
    {
        Site site;
        site.release("a=1 b=2");
        OpenEditor editor(site);
        editor.paste("c=3\nd=4");
        setValue(*Session(site.path()).loadedDraft(), "b", "other");
        editor.session.catchUp();
        waitUntil([&] { return editor.child<Banner>("draftStatus").text().contains("another draft"); });
        QTest::mouseClick(editor.child("draftStatus").findChildren<QPushButton *>().last(), Qt::LeftButton);
        waitUntil([&] { return editor.rows() == "a=1 ~b=other"; });
        waitUntil([&] { return editor.child<Banner>("draftStatus").text().contains("+2"); });
    }
};

LETO_TEST(RebaseTest)
#include "rebase_test.moc"
