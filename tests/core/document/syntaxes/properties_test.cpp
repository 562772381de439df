#include "tests/core/document/syntaxes/edits.h"

using namespace leto;
using namespace leto::document;
using namespace leto::test;

class PropertiesSyntaxTest : public QObject {
    Q_OBJECT

private slots:
    void readsAsJavaDoes()
    {
        QCOMPARE(describe(parseProperties("# one\n! two\na = 1 \nb:2\nc 3\nd\n\\ e\\==\\t\\u00e9\na=\\\n   "
                                          "x\\\n#y\\\\\nf\\\n g\\\n =\\u00\\\n e9")),
                 "3 a=1  ^one\ntwo|4 b=2|5 c=3|6 d=|7  e==\té|8 a=x#y\\|11 fg=é");
        QVERIFY(describe(parseProperties("a=1\nb=C:\\users")).startsWith("2:1 Key \"b\" has a malformed escape"));
    }

    void splitsAsSpringDoes()
    {
        QCOMPARE(describe(parseProperties("a=1\n#---\na=2\n!--- \na=3")), "1 a=1|---|3 a=2|---|5 a=3");
        QCOMPARE(describe(parseProperties("a=1\n #---\nb=2\n#----\nc=3")), "1 a=1|3 b=2 ^---|5 c=3 ^----");
        QCOMPARE(describe(parseProperties("# x\n#---\na=1\n#---\n# y\nb=2")), "3 a=1 ^x\n---|6 b=2 ^---\ny");
    }

    void aCommentDoesNotJoinSections()
    {
        QVERIFY(edited(DocumentKind::Properties, "a=1\n#---\nb=2\n", {"b#note"}).contains("first key of its section"));
    }

    void edits_data()
    {
        addEditColumns();
        addEdit("a value", "a = 1\nb: 2\nc 3\nd\n", {"a= x", "b=C:\\d\n", "c==", "d=4"},
                "a = \\ x\nb: C:\\\\d\\n\nc \\=\nd=4\n");
        addEdit("continued lines stay", "l=a,\\\n  b,\\\n  c\n", {"l=a,x,b,c"}, "l=a,\\\n  x,b,\\\n  c\n");
        addEdit("escapes stay", "u=http\\://a\\:1\n", {"u=http://b:1"}, "u=http\\://b\\:1\n");
        addEdit("an ASCII file", "a=1\n", {"a=é😀"}, "a=\\u00E9\\uD83D\\uDE00\n");
        addEdit("a file with escapes", "# é\na=\\u00e9\n", {"b=ü"}, "# é\na=\\u00e9\nb=\\u00fc\n");
        addEdit("a UTF-8 file", "a=é\n", {"b=ü"}, "a=é\nb=ü\n");
        addEdit("a key like its sibling", "  long   = 1\n# end\n", {"a b=2"}, "  long   = 1\n  a\\ b   = 2\n# end\n");
        addEdit("no final line end", "a=1\nb=2", {"c=3"}, "a=1\nb=2\nc=3");
        addEdit("the last line goes", "a=1\n# own\nb=2", {"-b"}, "a=1");
        addEdit("after an open continuation", "a=1\\\n", {"b=2"}, "a=1\\\n\nb=2\n");
        addEdit("after a heading", "# heading\n", {"a=1"}, "# heading\n\na=1\n");
        addEdit("a repeated key goes", "a=1\nb=2\na=3\n", {"-a"}, "b=2\n");
        addEdit("a comment", "! old\na=1\n", {"a#new"}, "! new\na=1\n");
    }

    void edits() { checkEdit(DocumentKind::Properties); }
};

LETO_TEST(PropertiesSyntaxTest)
#include "properties_test.moc"
