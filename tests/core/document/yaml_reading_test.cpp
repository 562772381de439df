#include "tests/core/document/yaml_marks.h"
#include "tests/support/testing.h"

namespace leto::test {

class YamlReadingTest : public QObject {
    Q_OBJECT

    static QString read(std::string_view text) { return QString::fromStdString(dataOf(text)); }

private slots:
    void givesTypesAsWritten()
    {
        QCOMPARE(read("[0, -12, 1.50, 1.0e+3, true, ~, Null, '1', 1.2.3, e5, 12:60, 0xZ, -, 1-2]"),
                 R"([0,-12,1.50,1.0e+3,true,null,null,"1","1.2.3","e5","12:60","0xZ","-","1-2"])");
        for (const std::string raw : {"no",
                                      "on",
                                      "Y",
                                      "True",
                                      "010",
                                      "08",
                                      "0x1F",
                                      "0o7",
                                      "0b1",
                                      "1_000",
                                      "12:30",
                                      "+1",
                                      "1.",
                                      ".5",
                                      "1e3",
                                      "-.inf",
                                      ".NaN",
                                      "2001-12-14",
                                      "2001-12-14 21:59:43.10 -5",
                                      "2001-12-14T21:59:43Z"})
            QCOMPARE(dataOf("a: " + raw), "{a:raw:" + raw + '}');
        QCOMPARE(read("[!!str 1, !!int '1', ! no, !Ref x, !!null '', !!float 1e3]"), R"(["1",1,"no","x",null,1e3])");
    }

    void givesARootForEachDocument()
    {
        QCOMPARE(read(""), "{}");
        QCOMPARE(read("# only\n"), "{}");
        QCOMPARE(read("a: 1\n---\n---\n- b\n...\n--- x\n"), R"({a:1} {} ["b"] "x")");
    }

    void givesComments()
    {
        QCOMPARE(read("# far\n\n# one\n# two\na: 1 # side\nb: {}\n  # c: 1\nd: | # head\n  # text\n# e\ne:\n"),
                 "{a:1<one\ntwo|side>,b:{},d:\"# text\n\"<|head>,e:null<e|>}");
        QCOMPARE(read("# x\n- a: 1\n  b: 2\n- [\n  # y\n  1, # z\n  2] # w\n"), "[{a:1<x|>,b:2},[1<y|z>,2]]");
    }

    void findsValuesAmongWideCharactersAndRareLineEnds()
    {
        const std::string_view text = "\xEF\xBB\xBFé: '😀'\r\nb: \"x\u2028 y\"\r\nc: 1\u0085d: &n [ü]\r\ne: *n\r\n";
        const auto parsed = document::parseYaml(text);
        QVERIFY(parsed);
        const auto &members = (*parsed)->roots[0].children;
        const auto written = [&](const document::Node &node) {
            return text.substr(node.span.begin, node.span.end - node.span.begin);
        };
        QCOMPARE(written(members[0]), "'😀'");
        QCOMPARE(written(members[2]), "1");
        QCOMPARE(members[2].line, 3);
        QCOMPARE(written(members[4].children[0]), "ü");
        QCOMPARE(members[4].children[0].line, 4);
        QVERIFY(members[4].children[0].isBorrowed && !members[3].children[0].isBorrowed);
    }

    void followsMergeKeys()
    {
        QCOMPARE(read("- &a {x: 1, y: 1}\n- &b {<<: *a, y: 2, z: 2}\n- {z: 3, <<: [*b, {w: 4, x: 4}], '<<': 5}"),
                 "[{x:1,y:1},{x:1,y:2,z:2},{<<:5,w:4,x:1,y:2,z:3}]");
        QVERIFY(read("a: 1\n<<: 2\n").contains("can merge only maps"));
    }

    void readsMavenPlaceholdersAsText()
    {
        const auto parsed = document::parseYaml("é: '@q@'\nb: @b.c@-1 # @d@\nc: [@e@]\n");
        QVERIFY(parsed);
        QCOMPARE(dataOf((*parsed)->roots[0]), R"({b:"@b.c@-1"<|@d@>,c:["@e@"],é:"@q@"})");
        QCOMPARE((*parsed)->strictFault->line, 2);
        QVERIFY(!(*document::parseYaml("a: '@q@'"))->strictFault);
        QVERIFY(!document::parseYaml("a: @b"));
    }

    void notesWhatATableCannotHold()
    {
        const auto parsed = document::parseYaml("a: !!str 1\nb: !Ref x\nc: {{name}}\n");
        QCOMPARE(dataOf((*parsed)->roots[0]), R"({a:"1",b:"x",c:{{name}:null}})");
        QCOMPARE((*parsed)->foreignTag->line, 2);
        QCOMPARE((*parsed)->complexKey->line, 3);
    }

    void namesTheLineOfAFault()
    {
        const auto refuses = [](std::string_view text, int line, const char *fragment) {
            const auto parsed = document::parseYaml(text);
            return !parsed && parsed.error().line == line && parsed.error().message.contains(fragment);
        };
        QVERIFY(refuses("b: 1\na: 1\nb: 2\na: 2\n", 3, "twice"));
        QVERIFY(refuses("a:\n\tb: 1\n", 2, "tabs"));
        QVERIFY(refuses("a: &x\n  b: *x\n", 2, "no finished anchor"));
        QVERIFY(refuses("a: &x 1\n---\nb: *x\n", 3, "no finished anchor"));
        QVERIFY(refuses(std::string(101, '[') + std::string(101, ']'), 1, "100"));
        std::string bomb = "k0: &k0 [a, b]\n";
        for (int i = 1; i < 60; ++i)
            bomb += QString("k%1: &k%1 [*k%2, *k%2]\n").arg(i).arg(i - 1).toStdString();
        QVERIFY(refuses(bomb, 19, "expands"));
    }
};

LETO_TEST(YamlReadingTest)

} // namespace leto::test

#include "yaml_reading_test.moc"
