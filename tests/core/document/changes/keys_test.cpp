#include "tests/core/document/changes/documents.h"

using namespace leto;
using namespace leto::test;

class DocumentKeysTest : public QObject {
    Q_OBJECT

private slots:
    void namesKeysAsSpringDoes()
    {
        QCOMPARE(describe(yaml("db:\n  hosts:\n    - name: a\n  none:\n  list: []\n  map: {}\n  text: ''\n").keys()),
                 "db.hosts[0].name=a db.none=null db.list=[] db.map={} db.text=");
        QCOMPARE(describe(yaml("content: 1\ncontent@2: 2\n").keys()), "[content]=1 [content@2]=2");
        QCOMPARE(describe(yaml("a.b: 1\na:\n  b: 2\n").keys()), "[a.b]=1 a.b=2");
        QCOMPARE(describe(yaml("a:\n  b: 2\na.b: 1\n").keys()), "a.b=2 [a.b]=1");
        QCOMPARE(describe(xml("<a/>").keys()), "content=<a/>");
        QVERIFY(!yaml("just text\n").hasKeys() && !yaml("just text\n").fault());
        QCOMPARE(yaml("a: 1\nb: [\n").fault()->line, 3);
    }

    void editsBothSpellingsOfOneKey()
    {
        const Document document = yaml("web.port: 81\nweb:\n  port: 81\n");
        QCOMPARE(describe(document.keys()), "web.port=81");
        QCOMPARE(must(edit(document, typed(document, "web.port=82"))).text(), "web.port: 82\nweb:\n  port: 82\n");
    }

    void namesSectionsByProfileOrNumber()
    {
        const Document document = yaml("a: 1\nb: 1\n---\na: 2\n---\nspring.profiles: prod\na: 3\n");
        QCOMPARE(describe(document.keys()), "[1] a=1 b=1 a=2 [prod] spring.profiles=prod [prod] a=3");
        QCOMPARE(must(document.keyIn("2", "a")), "a");
        QCOMPARE(must(document.keyIn("3", "c")), "[prod] c");
        QVERIFY_FAILS(document.keyIn("test", "a"), ErrorKind::NotFound, "prod");
        const std::array entries{Entry{nullptr, makeItem({"[prod] c", "x"})}, Entry{nullptr, makeItem({"d", "z"})}};
        QCOMPARE(must(edit(document, entries)).text(),
                 "a: 1\nb: 1\n---\na: 2\nd: z\n---\nspring.profiles: prod\na: 3\nc: x\n");
    }

    void typesWhatIsTyped()
    {
        const Document document = yaml("n: 1\ns: text\nr: no\nb: true\nz:\n");
        QCOMPARE(must(edit(document, typed(document, "n=x1 s=8 r=yes b=off z=5 k=8 m=010"))).text(),
                 "n: x1\ns: \"8\"\nr: yes\nb: \"off\"\nz: 5\nk: 8\nm: \"010\"\n");
    }

    void makesAndRemovesParents()
    {
        const Document document = yaml("a:\n  b:\n    c: 1\nl:\n  - x\ne: {}\n");
        std::vector<Entry> entries = typed(document, "e.f.g=1");
        entries.push_back({document.keys().find("a.b.c"), nullptr});
        entries.push_back({document.keys().find("l[0]"), nullptr});
        QCOMPARE(must(edit(document, entries)).text(), "l: []\ne:\n  f:\n    g: 1\n");
    }

    void refusesWhatHasNoPlace()
    {
        const Document document = yaml("a: 1\nm:\n  k: 1\nl: [x]\n");
        QVERIFY_FAILS(edit(document, typed(document, "a.b=1")), ErrorKind::Invalid, "holds a value");
        QVERIFY_FAILS(edit(document, typed(document, "m=1")), ErrorKind::Invalid, "keys below it");
        QVERIFY_FAILS(edit(document, typed(document, "l.k=1")), ErrorKind::Invalid, "is a list");
        QVERIFY_FAILS(edit(document, typed(document, "l[5]=1")), ErrorKind::Invalid, "next index is 1");
        QVERIFY_FAILS(edit(xml("<a/>"), typed(document, "b=1")), ErrorKind::Invalid, "has no keys");
    }

    void carriesCommentTypeAndPath()
    {
        const Document dev = yaml("db:\n  host: d\n  pool: 8 # tuned\nnotes:\n  helm.sh/hook: '1'\n");
        const Document prod = yaml("db:\n  host: p\n  pool: 4\n");
        std::vector<Entry> entries = diffKeys(prod, dev);
        entries.erase(entries.begin());
        completeEntries(prod, entries);
        QCOMPARE(must(edit(prod, entries)).text(),
                 "db:\n  host: p\n  pool: 8 # tuned\nnotes:\n  helm.sh/hook: \"1\"\n");
    }

    void listsWhatMovesThroughAnAlias()
    {
        const Document document = yaml("base: &b\n  n: 1\ndev:\n  <<: *b\n  own: 2\n");
        QCOMPARE(document.placeOf("dev.n")->via, "base.n");
        const DocumentMerge anchor = must(mergeDocument({}, document, typed(document, "base.n=5")));
        QCOMPARE(describe(anchor.entries), "~base.n=5 ~dev.n=5");
        QCOMPARE(anchor.merged.text(), "base: &b\n  n: 5\ndev:\n  <<: *b\n  own: 2\n");
        QCOMPARE(must(edit(document, anchor.entries)).text(), anchor.merged.text());
        QCOMPARE(describe(must(edit(document, typed(document, "dev.n=5"))).keys()), "base.n=1 dev.n=5 dev.own=2");
    }

    void findsTheKeyOfALine()
    {
        const Document document = yaml("# top\na: |\n  one\n  two\n\nb:\n  c: 1\n");
        QCOMPARE(document.keyAtLine(1), "a");
        QCOMPARE(document.keyAtLine(4), "a");
        QCOMPARE(document.keyAtLine(6), "b.c");
    }
};

LETO_TEST(DocumentKeysTest)
#include "keys_test.moc"
