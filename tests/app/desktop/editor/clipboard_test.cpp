#include "app/desktop/look/banner.h"
#include "tests/app/desktop/editor/support/open_editor.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace leto;
using namespace leto::test;

class ClipboardTest : public QObject {
    Q_OBJECT

    using enum GridModel::Column;

private slots:
    void quotedRowsGoInAndComeBack()
    {
        const Site site;
        const OpenEditor editor(site);
        const QString text = "k1\t\"x\ny\"\nk2\t\"p\tq\"\n";
        editor.paste(text);
        QCOMPARE(editor.rows(), "+k1=x\ny +k2=p\tq");
        QGuiApplication::clipboard()->clear();
        editor.press("Ctrl+A, Ctrl+C, Ctrl+Z");
        QCOMPARE(QGuiApplication::clipboard()->text(), text);
        QCOMPARE(editor.rows(), "");
    }

    void fiftyRowsInThreeActions()
    {
        Site site;
        site.release(std::array{makeItem({"k7", "0", "old", ValueType::Number})});
        OpenEditor editor(site);
        QString text;
        for (int i = 0; i < 50; ++i)
            text += QString("k%1\t%1\twhy %1\r\n").arg(i);
        editor.paste(text);
        editor.press("Ctrl+S");
        QCOMPARE(editor.requests.reviews, 1);
        QCOMPARE(must(editor.session.submitAll()).outcomes.at(0).counts, (EntryCounts{49, 1, 0}));
        QCOMPARE(*site.current().items.find("k7"), (Item{"k7", "7", "why 7", ValueType::Number}));
    }

    void pasteOnAValue_data()
    {
        QTest::addColumn<int>("selectedRows");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("rows");
        QTest::newRow("one value onto many") << 2 << "on\r\n"
                                             << "~a=on ~b=on c=3";
        QTest::newRow("a value with an equals sign") << 1 << "user=sa"
                                                     << "~a=user=sa b=2 c=3";
        QTest::newRow("a value in quotes") << 1 << "\"x\""
                                           << "~a=\"x\" b=2 c=3";
        QTest::newRow("key=value lines") << 1 << "c=9\nd=4"
                                         << "a=1 b=2 ~c=9 +d=4";
        QTest::newRow("a column") << 2 << "x\ny\n"
                                  << "~a=x ~b=y c=3";
        QTest::newRow("lines onto one cell") << 1 << "x\ny"
                                             << "~a=x\ny b=2 c=3";
        QTest::newRow("a column that is too long") << 2 << "w\nx\ny\nz\n"
                                                   << "a=1 b=2 c=3";
    }

    void pasteOnAValue()
    {
        QFETCH(int, selectedRows);
        QFETCH(QString, text);
        Site site;
        site.release("a=1 b=2 c=3");
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        if (selectedRows == 2)
            editor.press("Shift+Down");
        editor.paste(text);
        QTEST(editor.rows(), "rows");
        QCOMPARE(editor.child<Banner>("notice").text().startsWith("Nothing was pasted"), editor.draft->isEmpty());
        editor.press("Ctrl+Z");
        QVERIFY(editor.draft->isEmpty());
    }

    void rowsPastedIntoANewKeyGoToTheGrid()
    {
        const Site site;
        const OpenEditor editor(site);
        editor.press("Ctrl+N");
        editor.paste("a=1\nb=2\na=3\n");
        QCOMPARE(editor.rows(), "+a=3 +b=2");
        QVERIFY(editor.child<Banner>("notice").text().contains("\"a\""));
    }

    void cutRowsComeBackWhole()
    {
        Site site;
        site.release(std::array{makeItem({"f", "=1+1", "sum"}), makeItem({"n", "4", "", ValueType::Number})});
        const OpenEditor editor(site);
        editor.click("f", SignColumn);
        editor.click("n", SignColumn, Qt::ShiftModifier);
        editor.press("Ctrl+X");
        QCOMPARE(editor.changes(), "-f -n");
        QCOMPARE(QGuiApplication::clipboard()->text(), "f\t'=1+1\tsum\tstring\nn\t4\t\tnumber\n");
        editor.press("Ctrl+V");
        QCOMPARE(editor.changes(), "");
    }

    void oneCellIsCopiedExactly()
    {
        Site site;
        site.release(std::array{makeItem({"a", "x=1\r\ny\t2\n"}), makeItem({"b", ""})});
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.press("Ctrl+C, Down, Ctrl+V");
        QCOMPARE(editor.draft->edited().find("b")->value.shown(), "x=1\r\ny\t2\n");
    }
};

LETO_TEST(ClipboardTest)
#include "clipboard_test.moc"
