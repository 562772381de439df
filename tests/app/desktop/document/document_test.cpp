#include "app/desktop/document/code_edit.h"
#include "app/desktop/document/document_page.h"
#include "app/desktop/document/highlighter.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/driver/steps.h"

#include <QTextBlock>
#include <QToolButton>

using namespace leto;
using namespace leto::test;

Q_DECLARE_METATYPE(leto::DocumentKind)

namespace {

constexpr std::string_view Routes = "shop/dev/routes.yaml";

void releaseText(const Desk &desk, const std::string &text)
{
    desk.release(Routes, Snapshot(std::array{makeItem({std::string(DocumentKey), text})}));
}

std::string releasedText(const Desk &desk)
{
    return desk.state(Routes).items.find(DocumentKey)->value.shown();
}

CodeEdit &showText(const Desk &desk, Admin &admin)
{
    admin.press("Ctrl+T");
    admin.press("Ctrl+Home");
    return desk.get<CodeEdit>();
}

QString describeMarks(const LineMarks &marks)
{
    QStringList parts;
    for (const auto &[line, tone] : marks)
        parts += "+~-"[static_cast<int>(tone)] + QString::number(line + 1);
    return parts.join(' ');
}

/// Each coloured piece after the first letter of its token: "K:name T:'x'".
QString describeColours(DocumentKind kind, const QString &text)
{
    QTextDocument document(text);
    Highlighter highlighter(kind, &document);
    highlighter.rehighlight();
    QStringList pieces;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange &range : block.layout()->formats()) {
            int token = 0;
            while (Highlighter::colourOf(static_cast<Highlighter::Token>(token)) != range.format.foreground().color())
                ++token;
            pieces += "KTLCM"[token] + (':' + block.text().mid(range.start, range.length));
        }
    }
    return pieces.join(' ');
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void anEditKeepsEveryOtherByte_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("CRLF and a BOM") << QByteArray("\xEF\xBB\xBFk: 1\r\nm: x\xC2\xA0y\r\n")
                                        << QByteArray("\xEF\xBB\xBFk: 1\r\nm: x\xC2\xA0y\r\nz: 3\r\n");
        QTest::newRow("mixed line ends") << QByteArray("k: 1\r\nm: 2\n") << QByteArray("k: 1\r\nm: 2\nz: 3\n");
    }

    void anEditKeepsEveryOtherByte()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        Desk desk;
        releaseText(desk, before.toStdString());
        desk.start(Routes);
        QVERIFY(!desk.page()->isModified());
        Admin admin(desk);
        showText(desk, admin);
        admin.press("Ctrl+End");
        admin.fill("z: 3", "Return");
        QTRY_COMPARE(describeMarks(desk.get<CodeEdit>().marks()), "+3");
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QCOMPARE(releasedText(desk), after.toStdString());
        QTRY_COMPARE(describeMarks(desk.get<CodeEdit>().marks()), "");
    }

    void aSyntaxFaultIsNamedAndHoldsTheReviewBack()
    {
        Desk desk;
        releaseText(desk, "a: 1\nb: 2\n");
        desk.start(Routes);
        Admin admin(desk);
        showText(desk, admin);
        admin.press("Down");
        admin.press("End");
        admin.fill(": x");
        QTRY_VERIFY(desk.get<QToolButton>("syntax").text().startsWith("Line 2, column 5: "));
        admin.press("Ctrl+Home");
        admin.press("Ctrl+S");
        QVERIFY(qobject_cast<DocumentPage *>(desk.page()));
        QCOMPARE(desk.get<CodeEdit>().textCursor().position(), 9);
        admin.press("Ctrl+Z");
        QTRY_COMPARE(desk.get<QToolButton>("syntax").text(), "Valid YAML");
        QVERIFY(!desk.page()->isModified());
    }

    void othersLinesAreMergedOrConflict()
    {
        Desk desk;
        releaseText(desk, "a: 1\nb: 2\nc: 3\n");
        desk.start(Routes);
        Admin admin(desk);
        showText(desk, admin);
        admin.press("End");
        admin.fill("0");
        releaseText(desk, "a: 1\nb: 2\nc: theirs\n");
        QTRY_COMPARE_WITH_TIMEOUT(desk.get<CodeEdit>().text(), "a: 10\nb: 2\nc: theirs\n", 30'000);
        admin.fill("0");
        QTRY_COMPARE(describeMarks(desk.get<CodeEdit>().marks()), "~1");

        releaseText(desk, "a: theirs\nb: 2\nc: theirs\n");
        QTRY_VERIFY_WITH_TIMEOUT(desk.messages().contains(" in release 3, at "), 30'000);
        admin.fill("0");
        QCOMPARE(desk.get<CodeEdit>().text(), "a: 1000\nb: 2\nc: theirs\n");
        admin.click("Show the conflict");
        admin.click("Keep mine");
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QCOMPARE(toQString(releasedText(desk)), "a: 1000\nb: 2\nc: theirs\n");
    }

    void aDiscardCanBeUndoneAndTheDraftComesBack()
    {
        Desk desk;
        releaseText(desk, "a:\n  b: 1");
        desk.start(Routes);
        Admin admin(desk);
        showText(desk, admin);
        admin.press("Ctrl+End");
        admin.press("Return");
        admin.fill("c: 2");
        admin.click("Discard");
        QCOMPARE(desk.get<CodeEdit>().text(), "a:\n  b: 1");
        admin.press("Ctrl+Z");
        desk.quit();
        desk.start();
        QCOMPARE(desk.get<CodeEdit>().text(), "a:\n  b: 1\n  c: 2");
        QCOMPARE(desk.get<CodeEdit>().textCursor().blockNumber(), 2);
    }

    void findsAndReplacesInOneStep()
    {
        Desk desk;
        releaseText(desk, "a: old\nb: Old\nc: old\n");
        desk.start(Routes);
        Admin admin(desk);
        const CodeEdit &edit = showText(desk, admin);
        admin.press("Ctrl+F");
        admin.fill("old", "Return");
        QCOMPARE(edit.textCursor().selectedText(), "Old");
        admin.press("Shift+Return");
        admin.press("Shift+Return");
        QCOMPARE(edit.textCursor().blockNumber(), 2);

        admin.press("Ctrl+H");
        admin.click("Match case");
        admin.click(desk.get<QWidget>("replacement"));
        admin.fill("older");
        admin.click("Replace all");
        QTRY_COMPARE(desk.draft(Routes), "~a=older ~c=older");
        admin.press("Esc");
        admin.press("Ctrl+Z");
        QCOMPARE(desk.draft(Routes), "");
    }

    void aTextThatCannotBeReadIsKept()
    {
        Desk desk;
        releaseText(desk, "a: 1\nb: 2\n");
        desk.start(Routes);
        Admin admin(desk);
        showText(desk, admin);
        admin.press("End");
        admin.fill(": [");
        photograph(desk, "fault");
        desk.quit();
        releaseText(desk, "a: 1\nb: theirs\n");
        desk.start();
        QTRY_COMPARE(desk.get<CodeEdit>().text(), "a: 1: [\nb: 2\n");
        QVERIFY(!desk.workspace().change());
        admin.press("End");
        admin.press("Shift+Home");
        admin.fill("a: 5");
        QTRY_COMPARE(desk.get<CodeEdit>().text(), "a: 5\nb: theirs\n");
        QCOMPARE(desk.draft(Routes), "~a=5");
    }

    void indentsCommentsAndFolds()
    {
        Desk desk;
        releaseText(desk, "a:\n  b: 1\n  c: 2\nd: 3\n");
        desk.start(Routes);
        Admin admin(desk);
        const CodeEdit &edit = showText(desk, admin);
        admin.press("Down");
        admin.press("Ctrl+/");
        QCOMPARE(edit.text(), "a:\n  # b: 1\n  c: 2\nd: 3\n");
        admin.press("Ctrl+/");
        admin.press("Ctrl+[");
        photograph(desk, "folded");
        admin.press("Down");
        QCOMPARE(edit.cursorPlace().line, 4);
        admin.press("Ctrl+End");
        admin.fill("e:", "Return");
        admin.fill("f: 4");
        QTRY_COMPARE(desk.draft(Routes).left(6), "+e.f=4");
        QVERIFY(!edit.document()->findBlockByNumber(1).isVisible());
        admin.press("Ctrl+F");
        admin.fill("c:");
        QVERIFY(edit.document()->findBlockByNumber(1).isVisible());
    }

    void aHugeLineIsEditedExactly()
    {
        QString line = "{";
        for (int i = 0; i < 600; ++i)
            line += QString("\"k%1\":\"\U0001F600\u2060%1\",").arg(i);
        line += "\"last\": 1}\r\n";
        Desk desk;
        releaseText(desk, toUtf8(line));
        desk.start(Routes);
        Admin admin(desk);
        CodeEdit &edit = showText(desk, admin);
        QVERIFY(edit.blockCount() > 50);
        QCOMPARE(edit.text(), line);
        // The cuts between its pieces are no part of the text.
        admin.press("End");
        const int column = edit.cursorPlace().column;
        admin.fill("\"a\": 2, ");
        admin.press("Del");
        admin.fill("\"");
        admin.press("Right");
        admin.press("Backspace");
        admin.fill("k");
        line.insert(column - 1, "\"a\": 2, ");
        QCOMPARE(edit.text(), line);
        QTRY_COMPARE(desk.draft(Routes).left(4), "+a=2");
        photograph(desk, "huge-line");
        admin.press("Ctrl+Shift+T");
        gridOf(desk).draft().take("Set", std::vector<SourceItem>{{"last", "22"}});
        QTRY_COMPARE(edit.text(), line.replace("\"last\": 1", "\"last\": 22"));
    }

    void marksChangedLines()
    {
        QCOMPARE(describeMarks(markChangedLines("a\nb\nc\nd\n", "a\nB\nx\nc\n")), "~2 +3 -5");
        QCOMPARE(describeMarks(markChangedLines("a\nb\n", "b\n")), "-1");
        QCOMPARE(describeMarks(markChangedLines("a\n", "")), "-1");
    }

    void highlights_data()
    {
        using enum DocumentKind;
        QTest::addColumn<DocumentKind>("kind");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("colours");
        QTest::newRow("YAML") << Yaml << "- url: http://x/#a # why\n  n: 5"
                              << "M:- K:url C:# why K:n L:5";
        QTest::newRow("YAML quotes") << Yaml << "'a b': \"c: #d\"\ne: it's"
                                     << "K:'a b' T:\"c: #d\" K:e";
        QTest::newRow("YAML block") << Yaml << "a: |\n  b: #c\nd: x"
                                    << "K:a M:| T:  b: #c K:d";
        QTest::newRow("JSON") << Json << "{\"a\\\"\": \"//\", /* x\ny */ \"n\": -1e3}"
                              << "K:\"a\\\"\" T:\"//\" C:/* x C:y */ K:\"n\" L:-1e3";
        QTest::newRow("TOML") << Toml << "[a.b] # why\nn = 5\ns = \"\"\"\nx = 1\"\"\""
                              << "M:[a.b] C:# why K:n L:5 K:s T:\"\"\" T:x = 1\"\"\"";
        QTest::newRow("INI") << Ini << "; why\n[db]\nhost name = a:b"
                             << "C:; why M:[db] K:host name";
        QTest::newRow(".env") << Env << "export A=\"x # y\" # why\nB=a#b"
                              << "M:export K:A T:\"x # y\" C:# why K:B";
        QTest::newRow("XML") << Xml << "<a b=\"c\">it's<!--\n<d>--> </a>"
                             << "K:<a M:b T:\"c\" K:> C:<!-- C:<d>--> K:</a>";
    }

    void highlights()
    {
        QFETCH(DocumentKind, kind);
        QFETCH(QString, text);
        QFETCH(QString, colours);
        QCOMPARE(describeColours(kind, text), colours);
    }
};

LETO_TEST(DocumentTest)
#include "document_test.moc"
