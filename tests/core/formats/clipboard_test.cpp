#include "core/formats/table/clipboard.h"
#include "tests/core/formats/samples.h"

#include <rapidcheck.h>

using namespace leto;
using namespace leto::test;

class ClipboardTest : public QObject {
    Q_OBJECT

private slots:
    void quotedCellsKeepBreaksAndTabs()
    {
        const std::string text = "k1\t\"x\ny\"\nk2\t\"p\tq\"\n";
        QCOMPARE(shown(readPastedItems(text)), "k1=x\ny|k2=p\tq");
        QCOMPARE(writeCopiedCells(must(readPastedCells(text))), text);
    }

    void rowsOrAssignments()
    {
        QCOMPARE(shown(readPastedItems("Key\tValue\tComment\r\na\t1\tone\r\n\t\t\r\n")), "a=1 #one");
        QCOMPARE(shown(readPastedItems("a\tx\t\tnumber\nb\n")), "a=x # :number|b=");
        QCOMPARE(shown(readPastedItems("key;value\na;1,5\n")), "a=1,5");
        QCOMPARE(shown(readPastedItems("export A='x y'\n")), "A=x y");
        QVERIFY_HAS(noticesOf(readPastedItems("a=1\nb=D:\\new")), "Line 2: Backslashes");
        QCOMPARE(shown(readPastedItems("a\t=1+1\nb\tx=y\n")), "a==1+1|b=x=y");
        QCOMPARE(shown(readPastedItems("# web\nport=81\n\tpool\t= 4\n")), "port=81 #web|pool=4");
        QCOMPARE(shown(readPastedItems("a\t\"x\" y\nb\t\"open\n")), "a=\"x\" y|b=\"open");
    }

    void oneValueIsNotItems()
    {
        for (const char *text : {"", "8\n", "two words", "https://x/?a=1", "{\n\t\"a\": \"b=c\"\n}", "\"p\tq\"\n"})
            QVERIFY2(!looksLikeItems(text), text);
        for (const char *text : {"a=1", "a\t1\n", "# c\na = 1\n"})
            QVERIFY2(looksLikeItems(text), text);
    }

    void copiedCellsPasteBack()
    {
        QVERIFY(rc::check([] {
            Cells rows(*rc::gen::inRange(0, 5));
            for (std::vector<std::string> &row : rows)
                std::generate_n(std::back_inserter(row), *rc::gen::inRange(1, 5), awkwardText);
            RC_ASSERT(must(readPastedCells(writeCopiedCells(rows))) == rows);
        }));
    }
};

LETO_TEST(ClipboardTest)
#include "clipboard_test.moc"
