#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/exact_text_edit.h"
#include "tests/app/desktop/editor/support/open_editor.h"

#include <QUndoStack>

#include <rapidcheck.h>

using namespace leto;
using namespace leto::test;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void editorKeepsAnyText()
    {
        ExactTextEdit edit;
        QVERIFY(rc::check([&] {
            const auto piece =
                rc::gen::element<std::u16string>(u"a", u" ", u"\n", u"\r\n", u"\r", u"\t", u"\u00A0", u"␣", u"\u2028",
                                                 u"\u2029", u"\uFEFF", u"\uFDD0", u"🙂", u"\x1B");
            QString text;
            for (const std::u16string &part : *rc::gen::container<std::vector<std::u16string>>(piece))
                text += QStringView(part);
            edit.setText(text);
            RC_ASSERT(edit.text() == text);
            edit.moveCursor(QTextCursor::End);
            QTest::keyClicks(&edit, "z");
            RC_ASSERT(edit.text() == text + 'z');
            edit.undo();
            RC_ASSERT(edit.text() == text);
        }));
    }

    void editorKeepsLineEndsAndMarksThroughTheClipboard()
    {
        ExactTextEdit edit;
        const QString text = QStringLiteral("a\u00A0\r\nb\u2028");
        edit.setText(text);
        edit.selectAll();
        edit.cut();
        edit.paste();
        QTest::keyClick(&edit, Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(edit.text(), text + "\r\n");
    }

    void onlyWhatWasTypedChanges()
    {
        Site site;
        site.release(std::array{makeItem({"path", R"(D:\new\tmp)", " odd \r\n\ncomment"}),
                                makeItem({"json", R"({"n":1,"n":2})", "", ValueType::Json}),
                                makeItem({"a key", toUtf8(u"\uFEFF\u00A0x\r\n\u2028 ")}),
                                makeItem({"n", "1", "", ValueType::Number})});
        const OpenEditor editor(site);
        editor.press("Ctrl+T, Ctrl+T");
        QCOMPARE(editor.draft->undoStack()->count(), 0);
        editor.click("textButton");
        editor.press("Ctrl+End, Left");
        editor.type("0");
        QTRY_COMPARE(editor.child<CountsLabel>("counts").text(), "~1");
        editor.click("tableButton");
        QCOMPARE(editor.changes(), "~n=10");
        QCOMPARE(editor.draft->edited().find("n")->type, ValueType::Number);
        editor.press("Ctrl+Z");
        QVERIFY(editor.draft->isEmpty());
    }

    void commentsStayOnTheirKeys()
    {
        Site site;
        site.release(std::array{makeItem({"port", "81", "web"}), makeItem({"pool", "4", "db"})});
        const OpenEditor editor(site);
        const auto &text = editor.child<ExactTextEdit>("text");
        editor.press("Ctrl+T");
        const QString released = text.text();
        editor.press("Ctrl+End, Shift+Up, Del");
        QVERIFY(!text.text().contains("pool"));
        QTRY_VERIFY(editor.child("discardButton").isEnabled());
        editor.click("discardButton");
        QCOMPARE(text.text(), released);
        editor.press("Ctrl+End");
        editor.type("ttl=9");
        editor.press("Ctrl+S");
        QCOMPARE(editor.requests.reviews, 1);
        QCOMPARE(editor.changes(), "+ttl=9");
        QCOMPARE(text.text(), released + "ttl=9\n");
    }

    void faultNamesItsLineAndKeepsTheText_data()
    {
        QTest::addColumn<QString>("line");
        QTest::newRow("bad escape") << R"(b=\u12)";
        QTest::newRow("repeated key") << "a=2";
    }

    void faultNamesItsLineAndKeepsTheText()
    {
        QFETCH(QString, line);
        Site site;
        site.release("a=1");
        {
            const OpenEditor editor(site);
            editor.press("Ctrl+T, Ctrl+End");
            editor.type(line);
            editor.press("Ctrl+T, Ctrl+S");
            QCOMPARE(editor.requests.reviews, 0);
            QVERIFY(editor.child("text").isVisible());
            QVERIFY(editor.child<Banner>("textFault").text().contains('2'));
        }
        site.release("a=1 late=1");
        OpenEditor editor(site);
        QTRY_VERIFY(editor.child("text").isVisible());
        QCOMPARE(editor.child<ExactTextEdit>("text").text(), "a=1\n" + line);
        QVERIFY_FAILS(editor.session.workspace.change(), ErrorKind::Invalid, "text view");
        editor.press("Ctrl+End, Shift+Home");
        editor.type("b=2");
        editor.press("Ctrl+T");
        QCOMPARE(editor.rows(), "a=1 late=1 +b=2");
    }
};

LETO_TEST(TextTest)
#include "text_test.moc"
