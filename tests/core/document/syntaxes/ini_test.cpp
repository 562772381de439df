#include "tests/core/document/syntaxes/edits.h"

using namespace leto;
using namespace leto::document;
using namespace leto::test;

class IniSyntaxTest : public QObject {
    Q_OBJECT

private slots:
    void readsAsConfigParserDoes()
    {
        QCOMPARE(describe(parseIni("top=1\n[a] ; note\n; one\n# two\nk: v ; kept\nflag\nl =\n  x>=1\n\n  ; skipped\n  "
                                   "y\n[b]\n[a]\nk = \"w\"\n  uneven = 2")),
                 "1 top=1|5 a/k=v ; kept ^one\ntwo|6 a/flag=|7 a/l=\nx>=1\n\ny|14 a/k=\"w\"|15 a/uneven=2|12 b={}");
    }

    void faultsHaveAPlace()
    {
        QVERIFY(describe(parseIni("a=1\n[open\n")).startsWith("2:1 \"[open\" is neither"));
        QVERIFY(describe(parseIni("= 1")).startsWith("1:1 "));
    }

    void edits_data()
    {
        addEditColumns();
        addEdit("a value", "[s]\na=1\nb : 2\nc =\nd = 4\ne\n", {"s.a=x", "s.b=y", "s.c=z", "s.d=", "s.e=5"},
                "[s]\na=x\nb : y\nc = z\nd =\ne = 5\n");
        addEdit("lines", "[s]\nl =\n\ta\n\t; why\n\tb\n", {"s.l=\na\nx\nb"}, "[s]\nl =\n\ta\n\tx\n\t; why\n\tb\n");
        addEdit("a key like its sibling", "[s]\n\ta=1\n\n[t]\nb = 2\n", {"s.c=3"}, "[s]\n\ta=1\n\tc=3\n\n[t]\nb = 2\n");
        addEdit("a section", "[s]\na = 1\n; b = 2\n", {"t.c=3"}, "[s]\na = 1\n; b = 2\n\n[t]\nc = 3\n");
        addEdit("a key before the sections", "; about s\n[s]\na = 1\n", {"top=0"},
                "top = 0\n\n; about s\n[s]\na = 1\n");
        addEdit("an empty section", "[s]\n[t]\na = 1", {"s.b=2"}, "[s]\nb = 2\n[t]\na = 1");
        addEdit("a section goes", "[s]\na = 1\n\n; about t\n[t]\nb = 2\n\n[u]\nc = 3\n\n[t]\nd = 4", {"-t.b", "-t.d"},
                "[s]\na = 1\n\n[u]\nc = 3");
        addEdit("a comment", "# one\na = 1\nb = 2\n", {"b#two"}, "# one\na = 1\n# two\nb = 2\n");
    }

    void edits() { checkEdit(DocumentKind::Ini); }

    void refusalsNameTheirCause()
    {
        QVERIFY(edited(DocumentKind::Ini, "a = 1\n", {"a= x"}).contains("spaces at the start or end"));
        QVERIFY(edited(DocumentKind::Ini, "a = 1\n", {"a=x\n"}).contains("line break"));
        QVERIFY(edited(DocumentKind::Ini, "a = 1\n", {"a=x\n; y"}).contains("line break"));
    }
};

LETO_TEST(IniSyntaxTest)
#include "ini_test.moc"
