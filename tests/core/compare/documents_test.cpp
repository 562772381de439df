#include "core/compare/document_columns.h"
#include "core/compare/document_edits.h"
#include "core/compare/overview.h"
#include "core/compare/promotion.h"
#include "core/document/edit.h"
#include "tests/core/compare/fixtures.h"

using namespace leto;
using namespace leto::test;

class DocumentsTest : public QObject {
    Q_OBJECT

    static Snapshot stored(const std::string &text) { return Document::ofText(DocumentKind::Yaml, text).stored(); }

    static std::vector<Mark> marksOn(std::initializer_list<const char *> keys)
    {
        std::vector<Mark> marks;
        for (const char *key : keys)
            marks.push_back({"shop", "app.yml", key});
        return marks;
    }

    static Comparison compare(const std::string &dev, const std::string &prod, const std::vector<Mark> &marks = {})
    {
        std::vector<ComparedColumn> columns{{"dev", stored(dev)}, {"prod", stored(prod)}};
        compareByKey(columns, std::vector<std::optional<DocumentKind>>(2, DocumentKind::Yaml));
        return Comparison(std::move(columns), marksFor(marks, must(Address::parse("shop/dev/app.yml"))));
    }

    static PromotionRoute route(const std::string &dev, const std::optional<std::string> &prod,
                                const std::string &name = "app.yml")
    {
        PromotionRoute result{stateAt("shop/dev/" + name, stored(dev)), must(Address::parse("shop/prod/" + name))};
        if (prod)
            result.target = stateAt("shop/prod/" + name, stored(*prod));
        return result;
    }

    static std::string textAfter(const PromotionRoute &route, const Change &change)
    {
        const Document target(*route.to.documentKind(), route.target ? route.target->items : Snapshot());
        return change.sets.empty() ? target.text() : must(edit(target, change.sets[0].entries)).text();
    }

    static std::string promoted(const PromotionRoute &route, const PromotionOptions &options = {},
                                const std::vector<Mark> &marks = {})
    {
        return textAfter(route, must(promote({}, {&route, 1}, marks, options)).tickedChange());
    }

private slots:
    void listElementsAreLinedUp()
    {
        const Comparison comparison = compare("hosts: [a, b, c]\n", "# prod\nhosts: [new, a, b, c]\n");
        QCOMPARE(comparison.count(KeyState::Same), 3U);
        QCOMPARE(comparison.unexplained(), 1U);
        QCOMPARE(comparison.columns()[1].ownKeys.at("hosts[2]"), "hosts[3]");
    }

    void nullIsNotTheWordNull() { QCOMPARE(compare("a: null\nb: 1\n", "a: 'null'\nb: '1'\n").unexplained(), 1U); }

    void aMarkCoversAKeyAListOrTheWholeText()
    {
        const std::string dev = "host: d\nzones: [a]\nonly: 1\n";
        const std::string prod = "host: p\nzones: [x, y]\n";
        QCOMPARE(compare(dev, prod, marksOn({"host", "zones", "only"})).unexplained(), 1U);
        QCOMPARE(compare(dev, prod, marksOn({"content"})).unexplained(), 0U);
        QCOMPARE(promoted(route(dev, prod), {}, marksOn({"content"})), prod);
        QCOMPARE(promoted(route(dev, prod), {}, marksOn({"host", "zones"})), prod + "only: 1\n");
        QCOMPARE(promoted(route(dev, prod), {{"content"}}, marksOn({"content"})), dev);
    }

    void aTextWithoutKeysIsOneRow()
    {
        const Comparison comparison = compare("a: 1\n", "a: [\n");
        QCOMPARE(comparison.rowCount(), 1U);
        QCOMPARE(comparison.key(0), "content");
    }

    void theOverviewCountsKeys()
    {
        const std::vector states{stateAt("shop/dev/app.yml", stored("a: 1\nb: 1\nc: 1\n")),
                                 stateAt("shop/prod/app.yml", stored("a: 2\nb: 2\nc: 1\n"))};
        QCOMPARE(overviewOf(states, {}).rows.at(0).cells.at(1).unexplained, 2U);
    }

    void aKeyBringsItsCommentTypeAndPlace()
    {
        const auto way = route("a: 1\n# Why\nzip: '010'\nlabels:\n  helm.sh/hook: x\nb: 1\n",
                               "a:   1\nlabels:\n  own: y\nb: 1 # mine\n");
        const std::string text = promoted(way, {{"zip", "labels"}});
        const Snapshot keys = Document::ofText(DocumentKind::Yaml, text).keys();
        QVERIFY2(text.starts_with("a:   1\n# Why\nzip: ") && text.ends_with("b: 1 # mine\n"), text.c_str());
        QCOMPARE(keys.find("zip")->type, ValueType::String);
        QVERIFY2(text.find("  helm.sh/hook: x\n") != std::string::npos && keys.find("labels.own"), text.c_str());
    }

    void aListBecomesTheSources_data()
    {
        QTest::addColumn<QString>("dev");
        QTest::addColumn<QString>("prod");
        QTest::newRow("shorter") << "l: [a, c]\n"
                                 << "l: [a, b, c]\n";
        QTest::newRow("longer") << "l: [x, a, y, z, b]\n"
                                << "l: [a, b]\n";
        QTest::newRow("reversed") << "l: [c, b, a]\n"
                                  << "l: [a, b, c]\n";
        QTest::newRow("emptied") << "l: []\n"
                                 << "l: [a, b]\n";
        QTest::newRow("filled") << "l: [a, b]\n"
                                << "l: []\n";
        QTest::newRow("maps") << "l:\n- id: b\n  n: 2\n- id: c\n  n: 3\n"
                              << "l:\n- id: a\n  n: 1\n- id: b\n  n: 1\n  x: 1\n";
    }

    void aListBecomesTheSources()
    {
        QFETCH(QString, dev);
        QFETCH(QString, prod);
        const std::string text = promoted(route(toUtf8(dev), toUtf8(prod) + "own: [1]\n"));
        QCOMPARE(describe(Document::ofText(DocumentKind::Yaml, text).keys()),
                 describe(Document::ofText(DocumentKind::Yaml, toUtf8(dev) + "own: [1]\n").keys()));
    }

    void anElementIsNamedAsInTheSource()
    {
        QCOMPARE(promoted(route("l: [x, a, y, b]\n", "l: [a, b]\n"), {{"l[2]"}}), "l: [a, y, b]\n");
    }

    void anEmptyValueDoesNotDeleteWhatIsKept()
    {
        const auto way = route("db: {}\n", "db:\n  host: p\n");
        QCOMPARE(promoted(way), "db:\n  host: p\n");
        QCOMPARE(promoted(way, {.prune = Prune::Yes}), "db: {}\n");
    }

    void aNewTargetGetsTheTextLessWhatMustNotTravel()
    {
        auto way = route("# Shop\ndb:\n  host: d # ours\n  password: hunter2\n  pool:   8\n", std::nullopt);
        way.secretKeys = {"db.password"};
        const Promotion promotion = must(promote({}, {&way, 1}, marksOn({"db.host"})));
        QCOMPARE(textAfter(way, promotion.offered), "# Shop\ndb:\n  pool:   8\n");
        QCOMPARE(promotion.skipped.at(0).key, "db.host");
        QCOMPARE(promotion.secrets.at(0).key, "db.password");
        QCOMPARE(promoted(way, {{"db.pool"}}), "db:\n  pool: 8\n");
    }

    void aReleaseCarriesOnlyItsKeys()
    {
        auto way = route("host: d\npool: 8\nl: [a, n]\n", "host: p\npool: 5\nl: [a, own]\n");
        const Document before = Document::ofText(DocumentKind::Yaml, "host: d\npool: 4\nl: [a]\n");
        for (const auto &changes :
             {diff(before.stored(), way.source.items),
              must(diffDocuments(before, Document(DocumentKind::Yaml, way.source.items))).entries}) {
            way.onlyChanges = changes;
            const std::string text = promoted(way);
            QVERIFY2(text == "host: p\npool: 8\nl: [a, n, own]\n" || text == "host: p\npool: 8\nl: [a, own, n]\n",
                     text.c_str());
        }
    }

    void aTextWithoutKeysGoesByHunk()
    {
        auto way = route("1\nsame\nsame too\n", "one\nsame\nsame too\nlast\n", "notes.txt");
        Promotion promotion = must(promote({}, {&way, 1}, {}));
        QCOMPARE(promotion.ticked.at(0), (std::vector{true, true}));
        QCOMPARE(textAfter(way, promotion.tickedChange()), "1\nsame\nsame too\n");
        promotion.ticked[0][1] = false;
        QCOMPARE(textAfter(way, promotion.tickedChange()), "1\nsame\nsame too\nlast\n");

        way.onlyChanges = diff(stored("one\nsame\nsame too\n"), way.source.items);
        QCOMPARE(promoted(way), "1\nsame\nsame too\nlast\n");
        way.target->items = stored("uno\nsame\nsame too\n");
        QVERIFY_FAILS(promote({}, {&way, 1}, {}), ErrorKind::Conflict, "very lines");
    }

    void aNewNameFollowsItsCounterparts()
    {
        Catalog catalog;
        const Address address = must(Address::parse("shop/prod/app.toml"));
        QVERIFY(formAt(catalog, address, true).isChosen);
        QVERIFY(!formAt(catalog, address, false).isChosen);
        catalog.namespaces.push_back(stateAt("shop/dev/app.toml", {}).info);
        QVERIFY(!formAt(catalog, address, true).isChosen);
        catalog.namespaces[0].form.isChosen = true;
        QVERIFY(formAt(catalog, address, false).isChosen);
    }
};

LETO_TEST(DocumentsTest)
#include "documents_test.moc"
