#include "tests/core/document/syntaxes/edits.h"

using namespace leto;
using namespace leto::document;
using namespace leto::test;

class JsonSyntaxTest : public QObject {
    Q_OBJECT

private slots:
    void readsValuesAsWritten()
    {
        QCOMPARE(describe(parseJson("{\"a\": 1.50, \"b\": [true, null, {}],\n\"a\": \"\\u00e9\",}")),
                 "1 a=1.50 (number)|1 b/0=true (boolean)|1 b/1=null (json)|1 b/2={}|2 a=é");
        QCOMPARE(describe(parseJson(" \n")), "");
    }

    void readsComments()
    {
        QCOMPARE(describe(parseJson("{\n// far\n\n// one\n/* two\n * three */\n\"a\": \"x\", // four\n\"b\": \"y\" /* "
                                    "five */, /* not a's */ \"c\": \"z\"}")),
                 "7 a=x ^one\ntwo\nthree <four|8 b=y <five|8 c=z");
    }

    void noCommentSwallowsTheKeysAfterIt()
    {
        QCOMPARE(describe(parseJson("{\"a\": \"x\", // one\r\"b\": \"y\"\n}")), "1 a=x <one|2 b=y");
        for (const std::string comment : {"/** far **/", "/***/", "/******/", "/*/ far */"})
            QCOMPARE(describe(parseJson("{" + comment + "\n\n\"a\": \"x\", /* one */\n\"b\": \"y\"}")),
                     "3 a=x <one|4 b=y");
        QCOMPARE(describe(parseJson("{\"a\": \"\\\" // \\\\\"/* one */}")), "1 a=\" // \\ <one");
        QVERIFY(describe(parseJson("{} /* open")).endsWith("follows the end of the JSON"));
    }

    void faultsHaveAPlace()
    {
        QVERIFY(describe(parseJson("{\n  \"问\": x\n}")).startsWith("2:8 The JSON is not valid"));
        QCOMPARE(describe(parseJson("{\"a\": /* open")), "1:7 The JSON ends too early");
        QVERIFY(describe(parseJson("[1,,]")).startsWith("1:4 "));
    }

    void onlyATextWithCommentsTakesThem()
    {
        QVERIFY(!(*parseJson("{\"url\": \"a/*b*/\"}"))->takesComments);
        QVERIFY((*parseJson("{} /* end */"))->takesComments);
    }

    void edits_data()
    {
        addEditColumns();
        addEdit("a value", "{\n  \"a\": 1, // n\n  \"b\": \"x\"\n}\n", {"a=2", "b=q\"\n"},
                "{\n  \"a\": 2, // n\n  \"b\": \"q\\\"\\n\"\n}\n");
        addEdit("escapes stay", "{\"u\": \"http:\\/\\/a\\/\\u00e9\"}", {"u=http://b/éü"},
                "{\"u\": \"http:\\/\\/b/\\u00e9\\u00fc\"}");
        addEdit("a last key", "{\n\t\"a\" : 1 // n\n}\n", {"b=2"}, "{\n\t\"a\" : 1, // n\n\t\"b\" : 2\n}\n");
        addEdit("new parents", "{\n    \"a\": 1\n}", {"b.c[0]=x"},
                "{\n    \"a\": 1,\n    \"b\": {\n        \"c\": [\n            \"x\"\n        ]\n    }\n}");
        addEdit("one line", "{\"a\":1,\"b\":[1,2]}", {"c.d=1", "c.e=2", "b[2]=3"},
                "{\"a\":1,\"b\":[1,2,3],\"c\":{\"d\":1,\"e\":2}}");
        addEdit("a trailing comma", "{\n  \"a\": 1,\n  \"b\": 2,\n}\n", {"-b", "c=3"},
                "{\n  \"a\": 1,\n  \"c\": 3,\n}\n");
        addEdit("the last keys go", "{\n  \"a\": 1, // n\n  // own\n  \"b\": 2, // own\n\n  // free\n\n  \"c\": 3\n}\n",
                {"-b", "-c"}, "{\n  \"a\": 1 // n\n\n  // free\n\n}\n");
        addEdit("several go from a line", "{ \"a\": 1, \"b\": 2, \"c\": 3, \"d\": 4 }", {"-a", "-c", "-d"},
                "{ \"b\": 2 }");
        addEdit("all go and one comes", "{ \"a\": 1, \"b\": 2 }", {"-a", "-b", "c=3"}, "{ \"c\": 3 }");
        addEdit("a first element", "[\n  // one\n  1\n]\n", {"[+0]=0"}, "[\n  0,\n  // one\n  1\n]\n");
        addEdit("an element like its sibling", "{\"l\": [\n  { \"a\": 1 }\n]}", {"l[1].a=2"},
                "{\"l\": [\n  { \"a\": 1 },\n  { \"a\": 2 }\n]}");
        addEdit("an emptied list", "{\n  \"l\": [\n    1\n  ]\n}\n", {"-l[0]"}, "{\n  \"l\": []\n}\n");
        addEdit("a list of comments", "{\n  \"l\": [\n    // \"x\"\n  ]\n}\n", {"l[0]=y"},
                "{\n  \"l\": [\n    \"y\"\n    // \"x\"\n  ]\n}\n");
        addEdit("a comment", "{\n  // old\n  \"a\": 1\n}\n", {"a#new\nlines"},
                "{\n  // new\n  // lines\n  \"a\": 1\n}\n");
        addEdit("no text", "", {"a=1"}, "{\n  \"a\": 1\n}\n");
    }

    void edits() { checkEdit(DocumentKind::Json); }
};

LETO_TEST(JsonSyntaxTest)
#include "json_test.moc"
