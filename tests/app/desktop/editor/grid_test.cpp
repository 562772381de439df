#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "tests/app/desktop/editor/support/open_editor.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QTextDocumentFragment>
#include <QUndoStack>

using namespace leto;
using namespace leto::test;

class GridTest : public QObject {
    Q_OBJECT

    using enum GridModel::Column;

private slots:
    void addEditAndDeleteInTwentyOneActions()
    {
        Site site;
        site.release("a=1 b=2 c=3 d=4 e=5 f=6 g=7");
        OpenEditor editor(site);
        int actions = 1;
        editor.press("Ctrl+N");
        for (const char *key : {"x", "y", "z"}) {
            editor.type(key);
            editor.press("Tab");
            editor.type("new");
            editor.press("Return");
            actions += 2;
        }
        for (const char *key : {"a", "c", "e", "g"}) {
            editor.click(key, ValueColumn);
            editor.type("90");
            actions += 2;
        }
        editor.click("b", KeyColumn);
        editor.click("d", KeyColumn, Qt::ControlModifier);
        editor.click("f", KeyColumn, Qt::ControlModifier);
        editor.press("Del, Ctrl+S");
        actions += 5;
        QCOMPARE(editor.requests.reviews, 1);
        QCOMPARE(editor.child<CountsLabel>("counts").text(), "+3 ~4 −3");
        QVERIFY_OK(editor.session.submitAll());
        QCOMPARE(actions + 1, 21);
        QCOMPARE(editor.rows(), "a=90 c=90 e=90 g=90 x=new y=new z=new");
        QCOMPARE(site.current().release.number, 2);
        QVERIFY(editor.child<QLabel>("release").text().startsWith("release 2"));
    }

    void emptyIsAValueAndAbsentIsNot()
    {
        Site site;
        site.release("a= b= c=x");
        OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.type("5");
        editor.press("Return, Del, Down, Backspace, Ins");
        editor.type("d");
        editor.press("Return");
        QCOMPARE(editor.rows(), "~a=5 −b= ~c= +d=");
        QVERIFY_OK(editor.session.submitAll());
        QCOMPARE(describe(site.current().items), "a=5 c= d=");
    }

    void sortAndFilterChangeOnlyTheView()
    {
        Site site;
        site.release("a=1 b=2 c=3");
        OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.type("9");
        editor.clickHeader(KeyColumn);
        editor.clickHeader(KeyColumn);
        QCOMPARE(editor.rows(), "c=3 b=2 ~a=9");
        editor.press("Ctrl+A, Ctrl+F");
        editor.type("B");
        editor.press("Return, Del");
        QCOMPARE(editor.rows(), "−b=2");
        editor.press("Ctrl+F, Esc, Ctrl+Shift+C");
        QCOMPARE(editor.rows(), "−b=2 ~a=9");
        QCOMPARE(editor.changes(), "~a=9 -b");
        QVERIFY_OK(editor.session.submitAll());
        QCOMPARE(describe(site.current().items), "a=9 c=3");
        QVERIFY(editor.rows().isEmpty() && editor.child("hint").isVisible());
        editor.press("Ctrl+Shift+C");
        editor.clickHeader(KeyColumn);
        QCOMPARE(editor.rows(), "a=9 c=3");
    }

    void undoStopsAtTheRelease()
    {
        Site site;
        site.release("a=1");
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.type("7");
        editor.press("Return");
        for (int i = 0; i < 3; ++i) {
            editor.press("Ctrl+Z");
            QCOMPARE(editor.rows(), "a=1");
            QCOMPARE(editor.changes(), "");
        }
        editor.press("Ctrl+Shift+Z");
        QCOMPARE(editor.changes(), "~a=7");
    }

    void movedRowsAreReleased()
    {
        Site site;
        site.release("route.z=cart route.a=shop m=1");
        OpenEditor editor(site);
        editor.click("m", KeyColumn);
        editor.press("Ctrl+Shift+Up, Ctrl+Shift+Up, Ctrl+Shift+Up");
        QCOMPARE(editor.rows(), "↕m=1 route.z=cart route.a=shop");
        editor.press("Ctrl+Alt+Z");
        QVERIFY(editor.draft->isEmpty());
        editor.press("Ctrl+Shift+Up");
        QVERIFY_OK(editor.session.submitAll());
        QCOMPARE(describe(site.current().items), "route.z=cart m=1 route.a=shop");
    }

    void typingFillsTheSelectionInOneStep()
    {
        Site site;
        site.release("a=1 b=2 c=3 d=4");
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.press("Shift+Down, Shift+Down");
        editor.type("on");
        editor.press("Return");
        QCOMPARE(editor.changes(), "~a=on ~b=on ~c=on");
        editor.press("Ctrl+Shift+D");
        QCOMPARE(editor.draft->counts().updates, 4U);
        editor.press("Ctrl+Z, Ctrl+Z");
        QCOMPARE(editor.changes(), "");
    }

    void escapeDropsTheTypingAndOpeningChangesNothing()
    {
        Site site;
        const std::string awkward = toUtf8(u"\uFEFF a\u00A0b\u2028\t ");
        site.release(std::array{makeItem({"a", awkward})});
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.type("junk");
        editor.press("Esc, F2, Return");
        QVERIFY(editor.draft->isEmpty() && editor.draft->undoStack()->count() == 0);
        editor.press("Up, Right, Return, End");
        editor.type("!");
        editor.press("Tab");
        QCOMPARE(editor.draft->edited().find("a")->value.shown(), awkward + '!');
    }

    void inputMethodStartsAnEdit()
    {
        Site site;
        {
            const OpenEditor editor(site);
            QVERIFY(editor.grid.testAttribute(Qt::WA_InputMethodEnabled));
            QInputMethodEvent composing("wen", {});
            QCoreApplication::sendEvent(QApplication::focusWidget(), &composing);
            QInputMethodEvent chosen;
            chosen.setCommitString("问候");
            QCoreApplication::sendEvent(QApplication::focusWidget(), &chosen);
            editor.press("Tab");
            editor.type("早安🙂");
        }
        OpenEditor editor(site);
        QCOMPARE(editor.rows(), "+问候=早安🙂");
        QVERIFY_OK(editor.session.submitAll());
        QCOMPARE(site.current().items.find("问候")->value.shown(), "早安🙂");
    }

    void textInACellEditorIsSavedAsItIsTyped()
    {
        Site site;
        site.release("a=1");
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.type("half");
        waitUntil([&] {
            const QStringList files = site.draftFiles();
            return !files.isEmpty() && fileContents(files.front()).find("half") != std::string::npos;
        });
        QVERIFY(editor.grid.editor().isOpen());
        // A copy of the file is what a crash would leave.
        QVERIFY(QFile::copy(site.draftFiles().front(), site.path() + "/drafts/crashed.draft"));
        QCOMPARE(changesOf(*Session(site.path()).loadedDraft()), "~a=half");
    }

    void faultsAreMarkedAndBlockTheReview()
    {
        Site site;
        site.release("a=x b=2");
        const OpenEditor editor(site);
        editor.click("a", TypeColumn);
        editor.type("n");
        editor.press("Tab, Ctrl+N");
        editor.type("b");
        editor.press("Ctrl+S");
        QCOMPARE(editor.requests.reviews, 0);
        QCOMPARE(editor.grid.currentIndex(), editor.grid.model()->index(0, ValueColumn));
        QVERIFY(editor.child<QLabel>("fault").text().contains("not a number"));
        editor.type("5");
        editor.press("Ctrl+S");
        QVERIFY(editor.grid.currentIndex().data(Qt::ToolTipRole).toString().contains("more than once"));
        editor.press("Del, Ctrl+S");
        QCOMPARE(editor.requests.reviews, 1);
        QCOMPARE(editor.changes(), "~a=5");
    }

    void markupStaysText()
    {
        Site site;
        site.release(std::array{makeItem({"<b>k", "<img src=x><b>hi"})});
        const OpenEditor editor(site);
        const QString tip = editor.grid.model()->index(0, ValueColumn).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), "<img src=x><b>hi");
        QCOMPARE(editor.child<QLabel>("detailKey").text(), "<b>k");
        for (const QLabel *label : editor.page.findChildren<QLabel *>())
            QVERIFY(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
    }

    void differencesAreVisitedInTurn()
    {
        Site site;
        site.release("a=1 b=2 c=3 d=4");
        const OpenEditor editor(site);
        setValue(*editor.draft, "b", "0");
        setValue(*editor.draft, "d", "0");
        for (const auto &[keys, key] :
             {std::pair("Alt+Down", "b"), {"Alt+Down", "d"}, {"Alt+Down", "b"}, {"Alt+Up", "d"}}) {
            editor.press(keys);
            QCOMPARE(editor.page.currentKey().value(), key);
        }
    }

    void menuInsertsARow()
    {
        Site site;
        site.release("a=1 b=2");
        const OpenEditor editor(site);
        emit editor.grid.customContextMenuRequested({40, 10});
        auto &menu = editor.child<QMenu>("gridMenu");
        const QList<QAction *> actions = menu.actions();
        menu.setActiveAction(*std::ranges::find(actions, "Insert a row below", &QAction::text));
        QTest::keyClick(&menu, Qt::Key_Return);
        QTRY_COMPARE(QApplication::focusWidget(), &editor.child("cellEditor"));
        editor.type("n");
        editor.press("Return");
        QCOMPARE(editor.rows(), "a=1 +n= b=2");
    }

    void footerSavesAPlanAndDiscards()
    {
        Site site;
        site.release("a=1");
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.type("2");
        QTRY_VERIFY(editor.child("savePlanButton").isEnabled());
        editor.click("savePlanButton");
        QCOMPARE(describe(editor.requests.change.value().sets.at(0).entries), "~a=2");
        editor.click("discardButton");
        QCOMPARE(editor.rows(), "a=1");
        editor.press("Ctrl+Z");
        QCOMPARE(editor.rows(), "~a=2");
    }

    void layoutComesBack()
    {
        Site site;
        site.release("a=1");
        QVariantMap state;
        {
            const OpenEditor editor(site);
            editor.grid.setColumnWidth(KeyColumn, 333);
            editor.click("detailButton");
            state = editor.page.saveState();
        }
        OpenEditor editor(site);
        editor.page.restoreState(state);
        QCoreApplication::processEvents();
        QCOMPARE(editor.grid.columnWidth(KeyColumn), 333);
        QVERIFY(!editor.child("detail").isVisible());
    }

    void failedSaveIsShown()
    {
        LETO_REQUIRE_POSIX("a limit on file size");
        Site site;
        const OpenEditor editor(site);
        const FullDisk disk(900'000);
        editor.paste("big=" + QString(1'000'000, 'x'));
        waitUntil([&] { return editor.child<Banner>("draftStatus").text().contains("not saved"); });
        QVERIFY(!editor.page.lossOnClose().isEmpty());
        QCOMPARE(editor.draft->counts().creates, 1U);
    }
};

LETO_TEST(GridTest)
#include "grid_test.moc"
