#include "core/document/layers.h"
#include "tests/core/document/changes/documents.h"

using namespace leto;
using namespace leto::test;

class DocumentLayersTest : public QObject {
    Q_OBJECT

private slots:
    void laysAnOverrideOverByKey()
    {
        const auto over = [](std::string lower, std::string upper) {
            return must(layOver(yaml(std::move(lower)), yaml(std::move(upper)))).text();
        };
        QCOMPARE(over("level: info # loud\nformat: json\n", "level: debug\n"), "level: debug # loud\nformat: json\n");
        QCOMPARE(over("l: [a, b, c]\nk: 1\n", "l: [x]\n"), "l: [x]\nk: 1\n");
        QCOMPARE(over("l: [a, b]\nk: 1\n", "l: []\n"), "l: []\nk: 1\n");
        QCOMPARE(over("l:\n- a: 1\n  f: [x]\n", "l:\n- a: 2\n- b: 3\n"), "l:\n- a: 2\n- b: 3\n");
        QCOMPARE(over("a:\n  b: 1\n", "a.b: 2\n"), "a:\n  b: 2\n");
        QCOMPARE(over("a:\n  b: 1\n", "a: {}\n"), "a:\n  b: 1\n");
        QCOMPARE(over("a: 1\n", "a:\n  b: 2\n"), "a:\n  b: 2\n");
        QCOMPARE(over("a: 1\n", ""), "a: 1\n");
    }

    void keepsAGrayChangeOverLaterReleases()
    {
        const Document released = yaml("n: 1\nl: [a, b]\nold: [x]\nk: 1\n");
        const Document wanted = yaml("n: 2\nl: [x, a, b]\nk: 1\n");
        const std::vector<Entry> gray = grayEntriesOf(released, wanted);
        QCOMPARE(must(layOver(released, gray)).text(), wanted.text());
        QCOMPARE(must(edit(released, gray)).text(), wanted.text());
        QCOMPARE(must(layOver(yaml("n: 7\nl: [p, q, r, s]\nold: [x, y]\nk: 5\n"), gray)).text(),
                 "n: 2\nl: [x, a, b]\nk: 5\n");
    }

    void cutsSecretsOutAndPutsThemBack()
    {
        const std::string text = "a: \"x\"\npin: 1234\nkey: |\n  one\n  two\np: &p word\nq: *p\n";
        Document document = yaml(text);
        for (const char *key : {"a", "pin", "key", "p"})
            document = withSecret(document, key);
        for (const char *value : {"x", "1234", "one", "word"})
            QVERIFY(document.text().find(value) == std::string::npos);
        QVERIFY(document.keys().find("q")->isSecret());
        QCOMPARE(document.stored().size(), 5U);
        QCOMPARE(must(clearText(document, openStandIn)), text);

        const ItemPtr shared = yaml(text).keys().find("q");
        QVERIFY_FAILS(edit(yaml(text), std::array{Entry{shared, withValue(*shared, standIn("word"))}}),
                      ErrorKind::Invalid, "through an alias");
    }

    void secretsFollowTheirElements()
    {
        const Document users =
            withSecret(withSecret(yaml("- u: a\n  pw: one\n- u: b\n  pw: two\n"), "[0].pw"), "[1].pw");
        const auto clear = [&](std::string text) {
            return must(clearText(must(edit(users, between(users, yaml(std::move(text))))), openStandIn));
        };
        QCOMPARE(clear("- u: b\n  pw: <leto:secret>\n"), "- u: b\n  pw: two\n");
        QCOMPARE(clear("- u: b\n  pw: <leto:secret>\n- u: a\n  pw: <leto:secret>\n"),
                 "- u: b\n  pw: two\n- u: a\n  pw: one\n");
        QVERIFY_FAILS(diffDocuments(users, yaml(users.text() + "- u: c\n  pw: <leto:secret>\n")), ErrorKind::Invalid,
                      "Line 6");
    }

    void keepsClearSecretsOutOfHunks()
    {
        const Document before = withSecret(yaml("db:\n  pw: old\nl: [s, b]\n"), "db.pw");
        const DocumentDiff indented = must(diffDocuments(before, yaml("db:\n      pw:   hunter2\nl: [s, b]\n")));
        QCOMPARE(indented.toSeal, std::vector<std::string>{"db.pw"});
        QCOMPARE(indented.entries.size(), 2U);
        QVERIFY(!describe(std::span(indented.entries).last(1)).contains("hunter2"));

        const Document list = withSecret(yaml("l: [s, b]\n"), "l[0]");
        QCOMPARE(must(diffDocuments(list, yaml("l: [c, s]\n"))).toSeal, (std::vector<std::string>{"l[0]", "l[1]"}));
    }

    void laysSecretsOverEachOther()
    {
        const Document lower = withSecret(withSecret(yaml("a: one\nb: two\n"), "a"), "b");
        const Document upper = withSecret(yaml("b: mine\n"), "b");
        QCOMPARE(must(clearText(must(layOver(lower, upper)), openStandIn)), "a: one\nb: mine\n");
    }
};

LETO_TEST(DocumentLayersTest)
#include "layers_test.moc"
