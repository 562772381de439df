#include "tests/core/document/syntaxes/edits.h"

using namespace leto;
using namespace leto::document;
using namespace leto::test;

class TomlSyntaxTest : public QObject {
    Q_OBJECT

private slots:
    void readsValuesAsWritten()
    {
        QCOMPARE(
            describe(parseToml("a = 1.5e-3\nb = 0x1F\nc = 1_000\nd = 1979-05-27 07:32:00 # day\ne = true\nf = -inf")),
            "1 a=1.5e-3 (number)|2 b=0x1F (raw)|3 c=1_000 (raw)|4 d=1979-05-27 07:32:00 (raw) <day|5 e=true "
            "(boolean)|6 f=-inf (raw)");
        QCOMPARE(
            describe(parseToml("a = \"\\u00e9\\t\"\nb = '\\t'\nc = \"\"\"\nx\\\n  y\"\"\"\"\nd = '''\r\nx\r\n'''")),
            "1 a=é\t|2 b=\\t|3 c=xy\"|6 d=x\n");
    }

    void readsTables()
    {
        QCOMPARE(
            describe(parseToml(
                "a.\"b.c\" = {d.e = \"1\"}\n[t.u]\n[[l]]\n# own\nk = \"2\"\n[t]\nv = []\n[[l]]\n[l.m]\nk = \"3\"")),
            "1 a/b.c/d/e=1|2 t/u={}|7 t/v=[]|5 l/0/k=2 ^own|10 l/1/m/k=3");
    }

    void faultsHaveAPlace()
    {
        QCOMPARE(describe(parseToml("a = 1\n\"问\" = ?")), "2:7 The TOML is not valid at \"?\"");
        QCOMPARE(describe(parseToml("a = [1,")), "1:8 The TOML ends too early");
        QVERIFY(describe(parseToml("a = 1\na = 2")).startsWith("2:5 The TOML is not valid: "));
        QVERIFY(describe(parseToml("a = 1979-13-01")).startsWith("1:"));
    }

    void nestingHasALimit()
    {
        QVERIFY(describe(parseToml(toUtf8(QString("a.").repeated(100'000) + "b = 1"))).contains("nesting"));
        QVERIFY(describe(parseToml("a = " + std::string(100'000, '['))).contains("nesting"));
    }

    void thereIsNoNull()
    {
        const Parsed parsed = parseToml("a = 1");
        std::vector<Node> marked = (*parsed)->roots;
        marked[0].mark = Mark::Entered;
        marked[0].children.push_back({.type = ValueType::Json, .mark = Mark::Inserted, .name = "b", .value = "null"});
        QVERIFY_FAILS((*parsed)->splicesFor(marked), ErrorKind::Invalid, "TOML has no null");
    }

    void anInlineTableHasNoRoomForComments()
    {
        QVERIFY(edited(DocumentKind::Toml, "t = { a = 1 }\n", {"t.a#note"}).contains("shares its line"));
    }

    void edits_data()
    {
        addEditColumns();
        addEdit("quotes stay", "a = 'x'\nb = \"x\" # n\nc = '''\nx\n'''\nd = \"\"\"x\"\"\"\n",
                {"a=C:\\d", "b=q\"\n", "c=1\n2\n", "d=\n\"\"\""},
                "a = 'C:\\d'\nb = \"q\\\"\\n\" # n\nc = '''\n1\n2\n'''\nd = \"\"\"\n\n\"\"\\\"\"\"\"\n");
        addEdit("quotes change", "a = 'x'\nb = 1\n", {"a=it's", "b=many"}, "a = \"it's\"\nb = \"many\"\n");
        addEdit("a dotted key", "log.to = \"a\"\nport = 1\nlog.level = \"b\"\n", {"log.days=3", "auth.token=t"},
                "log.to = \"a\"\nport = 1\nlog.level = \"b\"\nlog.days = 3\nauth.token = \"t\"\n");
        addEdit("a key before the tables", "# about t\n[t]\n  a=1\n", {"top=0", "t.b c=2"},
                "top=0\n\n# about t\n[t]\n  a=1\n  \"b c\"=2\n");
        addEdit("a table", "[t]\na = 1\n", {"u.b=2"}, "[t]\na = 1\n\n[u]\nb = 2\n");
        addEdit("a table that was only implied", "[t.u]\na = 1\n", {"t.b=2"}, "[t.u]\na = 1\n\n[t]\nb = 2\n");
        addEdit("a table in two places goes", "x = 0\n\n[t]\na = 1\n\n[o]\nb = 2\n\n# own\n[t.u]\nc = 3\n",
                {"-t.a", "-t.u.c"}, "x = 0\n\n[o]\nb = 2\n");
        addEdit("an inline table", "t = { a.b = 1, c = 2, a.d = 3 }\n", {"-t.a.b", "t.a.e=4", "-t.c"},
                "t = { a.d = 3, a.e = 4 }\n");
        addEdit("an array", "l = [\n  { a = 1 }, # one\n  { a = 2 }\n]\n", {"-l[0].a", "l[2].a=3"},
                "l = [\n  { a = 2 },\n  { a = 3 }\n]\n");
        addEdit("an array of tables", "[[l]]\na = 1\n[l.m]\nb = 2\n\n[[l]]\na = 3\n", {"l[+0].a=0", "l[+1].a=2"},
                "[[l]]\na = 0\n\n[[l]]\na = 1\n[l.m]\nb = 2\n\n[[l]]\na = 2\n\n[[l]]\na = 3\n");
        addEdit("an emptied array of tables", "x = 0\n\n[[l]]\na = 1\n", {"-l[0].a"}, "x = 0\nl = []\n");
        addEdit("a comment", "a = 1 # old\n", {"a#new"}, "a = 1 # new\n");
    }

    void edits() { checkEdit(DocumentKind::Toml); }
};

LETO_TEST(TomlSyntaxTest)
#include "toml_test.moc"
