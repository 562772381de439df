#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "core/model/change/digest.h"
#include "core/model/change/validate.h"
#include "tests/support/testing.h"

namespace leto::test {

class ValuesTest : public QObject {
    Q_OBJECT

    static Change sampleChange(const char *to = "a=2 c=3", const char *id = "one")
    {
        return {id, "store",      "",
                "", Origin::Edit, {editOf({"ns", {"shop", "dev"}, 1, 2}, diff(snapshotOf("a=1 b=2"), snapshotOf(to)))}};
    }

private slots:
    void addressesHaveShortForms()
    {
        QCOMPARE(Address::parse("shop/dev")->toString(), "shop/dev/default/application");
        QCOMPARE(Address::parse("shop/dev/db")->toString(), "shop/dev/default/db");
        QCOMPARE(*Address::parse("Shop/DEV/Default/db"), *Address::parse("shop/dev/DB"));
        QCOMPARE(Address::parse("a/b/c/d.YML")->documentKind(), DocumentKind::Yaml);
        for (const char *bad :
             {"", "shop", "shop//db", "shop/dev/", "a/b/c/d/e", "shop/..", "sh op/dev", "*/dev", "店/dev"})
            QVERIFY2(!Address::parse(bad), bad);
    }

    void aScopeOfTwoPartsIsTheWholeEnvironment()
    {
        const Address address{"shop", "dev", "east", "db"};
        for (const char *scope : {"*", "SHOP", "shop/dev", "*/dev", "shop/*/*/db"})
            QVERIFY2(Scope::parse(scope)->contains(address), scope);
        for (const char *scope : {"sho", "shop/prod", "shop/dev/db", "shop/dev/east"})
            QVERIFY2(!Scope::parse(scope)->contains(address), scope);
    }

    void textCrossesToQtExactly()
    {
        const std::string text = "\uFEFFa\u00A0\r\n🙂";
        QCOMPARE(toUtf8(toQString(text)), text);
        QCOMPARE(printable("\x1B[31m\u202E\n早"), "\\u001b[31m\\u202e\\n早");
        QCOMPARE(fill(QStringLiteral("%1 %2"), std::string("%2"), 7), "%2 7");
    }

    void typesAreCheckedAsText()
    {
        for (const char *number : {"0042", "-1.10", "9223372036854775809", "1e400", ".5"})
            QVERIFY_OK(validateValue(number, ValueType::Number));
        for (const char *other : {"", " 1", "1\n", "1,5", "0x1F", "١"})
            QVERIFY2(!validateValue(other, ValueType::Number), other);
        QVERIFY_OK(validateValue(" [1, {\"a\": null}]\n", ValueType::Json));
        QVERIFY_FAILS(validateValue("{} x", ValueType::Json), ErrorKind::Invalid, "character 4");
        QVERIFY(!validateValue("yes", ValueType::Boolean));
    }

    /// Stores and plans hold fingerprints, so the way to compute one must never change.
    void theFingerprintCoversContentOnly()
    {
        Change change = sampleChange();
        const std::string original = fingerprint(change);
        QCOMPARE(original, "27386b5b825e4214527fb04cde2519f16939c598e5ae9da9ac79ebba02099393");
        change.id = "two";
        change.title = "Title";
        change.sets[0].entries[0].note = "Note";
        QCOMPARE(fingerprint(change), original);
        change.sets[0].entries[1].after = "";
        QVERIFY(fingerprint(change) != original);
        QVERIFY(fingerprint(sampleChange("a=2 c=4")) != original);
    }

    void aTitleNamesTheKeys()
    {
        QCOMPARE(suggestTitle(sampleChange()), "Add c; change a; delete b");
        QCOMPARE(suggestTitle(sampleChange("a=1 b=2 c= d= e= f= g=")), "Add c, d, e and 2 more");
        Change twice = sampleChange("a=1 b=2 c= d= e= f= g=");
        twice.sets.push_back(twice.sets.front());
        QCOMPARE(suggestTitle(twice), "Add c, d, e and 2 more");
        QVERIFY(deletesMuch(sampleChange("").sets[0]) && !deletesMuch(sampleChange().sets[0]));
    }

    void changesCombineUnlessTheyDisagree()
    {
        const Change first = sampleChange("a=2 b=2");
        const Change second = sampleChange("a=2 b=3", "two");
        QCOMPARE(describe(combineChanges({first, second})->sets.at(0).entries), "~a=2 ~b=3");
        QCOMPARE(*combineChanges({first, second}), *combineChanges({second, first}));
        QVERIFY_FAILS(combineChanges({first, sampleChange("a=3 b=2", "two")}), ErrorKind::Conflict, "\"a\"");
    }

    void aTitleNamesTheKeysOfADocument()
    {
        const auto titleOf = [](std::string_view before, std::string_view after) {
            const NamespaceInfo info{"id", {"shop", "dev", "default", "app.yml"}};
            return suggestTitle({.id = "x", .sets = {editOf(info, diff(snapshotOf(before), snapshotOf(after)))}});
        };
        QCOMPARE(titleOf("db.pool=4", "db.pool=8 ttl=1"), "Add ttl; change db.pool");
        QCOMPARE(titleOf("db.pool=4 content@9=x", "db.pool=8 content@1=y"), "Change db.pool, app.yml");
        QCOMPARE(titleOf("content@home=1", "content@home=2"), "Change content@home");
        QCOMPARE(titleOf("content=a", "content=b password=c"), "Change app.yml");
    }

    void aChangeKeepsTheFormOfItsDocuments()
    {
        const Address address{"shop", "dev", "default", "app.toml"};
        const NamespaceInfo table{"t", address};
        const NamespaceInfo document{.id = "d", .address = address, .form = {.isChosen = true}};
        const auto editing = [](const NamespaceInfo &info, std::string_view pairs) {
            return Change{.id = newId(), .sets = {editOf(info, diff({}, snapshotOf(pairs)))}};
        };
        Change layering = editing(document, "");
        layering.sets[0].form.layersByKey = true;
        QCOMPARE(must(retarget(layering, {.namespaces = {document}})).sets[0].form, (DocumentForm{true, true}));
        QVERIFY_FAILS(retarget(layering, {.namespaces = {table}}), ErrorKind::Invalid, "is a table in this store");
        QVERIFY_FAILS(retarget(editing(table, "a=1"), {.namespaces = {document}}), ErrorKind::Invalid, "is a document");

        QCOMPARE(must(combineChanges({editing(document, "a=1"), layering})).sets[0].form, (DocumentForm{true, true}));
        QVERIFY_FAILS(combineChanges({editing(document, "a=1"), editing(document, "content=b")}), ErrorKind::Conflict,
                      "the whole text");
        QVERIFY_FAILS(combineChanges({{.id = "a", .sets = {creationOf(address, {}, true)}},
                                      {.id = "b", .sets = {creationOf(address)}}}),
                      ErrorKind::Conflict, "disagree about the namespace");
    }

    void productionNamesStartOutProtected()
    {
        for (const char *name : {"prod", "PRO", "prd", "production", "prod-eu2"})
            QVERIFY2(Catalog().isProtected(name), name);
        for (const char *name : {"dev", "pre-prod", "non-prod", "product"})
            QVERIFY2(!Catalog().isProtected(name), name);
    }
};

LETO_TEST(ValuesTest)

} // namespace leto::test

#include "values_test.moc"
