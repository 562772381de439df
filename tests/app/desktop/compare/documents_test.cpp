#include "app/desktop/review/line_diff_view.h"
#include "core/document/edit.h"
#include "core/model/change/compose.h"
#include "core/model/requests/secret_requests.h"
#include "core/secrets/sealing.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/driver/steps.h"

#include <QRandomGenerator>

using namespace leto;
using namespace leto::test;

class CompareDocumentsTest : public QObject {
    Q_OBJECT

    static void release(const Desk &desk, std::string_view address, std::string text)
    {
        desk.release(address, Snapshot(std::array{makeItem({"content", std::move(text)})}));
    }

    static QString released(const Desk &desk, std::string_view address)
    {
        return toQString(desk.state(address).items.find("content")->value.shown());
    }

    static QString drafted(const Desk &desk, std::string_view address)
    {
        return toQString(must(desk.workspace().draft(must(Address::parse(address)))->document()).text());
    }

    static void compare(Desk &desk, Admin &admin, std::string_view address)
    {
        desk.start(address);
        admin.press("Ctrl+D");
        comparisonOf(desk);
    }

    static void addFile(const Desk &desk, Admin &admin, const QString &name, std::string_view text)
    {
        putFile(desk.path(name), text);
        admin.click("Columns");
        admin.choose("A file");
        admin.fill(desk.path(name), "Return");
        waitUntil("the file", [&] { return columnsShown(desk).contains(name); });
    }

private slots:
    void carryThreeKeysToProdAndRelease()
    {
        Desk desk;
        const std::string tested =
            "db:\n  pool: 8 # tuned\n  host: %\nmail:\n  # Seconds\n  timeout: 30\n  tls: true\n";
        for (const std::string environment : {"dev", "staging"})
            release(desk, "shop/" + environment + "/app.yml",
                    std::string(tested).replace(tested.find('%'), 1, environment));
        release(desk, "shop/prod/app.yml", "# Live\ndb:\n    pool: 4\n    host: 'prod'\nmail:\n    tls: false\n");
        Admin admin(desk);
        compare(desk, admin, "shop/staging/app.yml");
        QCOMPARE(keysShown(desk), "db.pool db.host mail.timeout mail.tls");
        clickCell(desk, admin, "db.pool", "staging");
        clickCell(desk, admin, "mail.timeout", "staging", Qt::ControlModifier);
        clickCell(desk, admin, "mail.tls", "staging", Qt::ControlModifier);
        admin.press("Alt+Right");
        admin.press("Ctrl+S");
        submitReview(desk, admin);

        QCOMPARE(released(desk, "shop/prod/app.yml"),
                 "# Live\ndb:\n    pool: 8 # tuned\n    host: 'prod'\nmail:\n    # Seconds\n    timeout: 30\n    tls: "
                 "true\n");
        QCOMPARE(desk.state("shop/prod/app.yml").release.counts, (EntryCounts{1, 2, 0}));
        QCOMPARE_LE(admin.actions(), 8);
    }

    void editsReachTheElementThatTheRowShows()
    {
        Desk desk;
        release(desk, "shop/dev/app.yml", "hosts:\n  - new\n  - a\n  - b\n");
        release(desk, "shop/prod/app.yml", "hosts:\n  - a\n  - old\n  - b\n");
        Admin admin(desk);
        compare(desk, admin, "shop/dev/app.yml");
        QCOMPARE(keysShown(desk), "hosts[0] hosts[+2]");
        admin.click("All");
        clickCell(desk, admin, "hosts[1]", "prod");
        admin.fill("A", "Return");
        QCOMPARE(drafted(desk, "shop/prod/app.yml"), "hosts:\n  - A\n  - old\n  - b\n");
        clickCell(desk, admin, "hosts[0]", "dev");
        admin.press("Alt+Right");
        QCOMPARE(drafted(desk, "shop/prod/app.yml"), "hosts:\n  - new\n  - A\n  - old\n  - b\n");
        clickCell(desk, admin, "hosts[+2]", "prod");
        admin.press("Alt+Left");
        QCOMPARE(drafted(desk, "shop/dev/app.yml"), "hosts:\n  - new\n  - a\n  - old\n  - b\n");
        admin.press("Ctrl+Z");
        clickCell(desk, admin, "hosts[+2]", "dev");
        admin.press("Alt+Right");
        QCOMPARE(drafted(desk, "shop/prod/app.yml"), "hosts:\n  - new\n  - A\n  - b\n");

        // A comparison that is opened on those drafts has them in the same rows.
        admin.press("Ctrl+W");
        admin.press("Ctrl+D");
        QCOMPARE(rowShown(desk, "hosts[0]"), "new new");
        QCOMPARE(rowShown(desk, "hosts[1]"), "a ~A");
    }

    void aReleaseThatShiftsAListIsFollowed()
    {
        Desk desk;
        release(desk, "shop/dev/app.yml", "r:\n  - id: a\n    n: 1\n  - id: b\n    n: 2\n");
        release(desk, "shop/prod/app.yml", "r:\n  - id: b\n    n: 9\n");
        Admin admin(desk);
        compare(desk, admin, "shop/dev/app.yml");
        release(desk, "shop/prod/app.yml", "r:\n  - id: a\n    n: 1\n  - id: b\n    n: 9\n");
        QTRY_COMPARE(keysShown(desk), "r[1].n");
        clickCell(desk, admin, "r[1].n", "dev");
        admin.press("Alt+Right");
        QCOMPARE(drafted(desk, "shop/prod/app.yml"), "r:\n  - id: a\n    n: 1\n  - id: b\n    n: 2\n");
    }

    void pushingEveryRowMakesTheKeysEqual_data()
    {
        QTest::addColumn<std::string>("source");
        QTest::addColumn<std::string>("target");
        const auto add = [](const char *name, const std::string &source, const std::string &target) {
            QTest::newRow(name) << source << target;
        };
        add("elements of maps", "r:\n  - id: a\n    t: [x, y]\n  - id: b\n  - id: c\n    n: 1\n",
            "r:\n  - id: b\n    n: 2\n");
        add("a new list", "a: 1\nl:\n  - x\n  - y\n", "a: 2\n");
        add("an empty list", "l: [x, y]\n", "l: []\n");
        add("to an empty list", "l: []\n", "l: [x, y]\n");
        add("names with dots", "notes:\n  helm.sh/hook: pre\n", "a: 1\n");
        add("types", "a: '8'\nb: 8\nc: null\nd: no\n", "a: 1\nb: x\nc: 'null'\nd: x\n");
        add("several in one gap", "l: [a, p, q, r, b, s]\n", "l: [a, b]\n");
        add("no namespace", "a:\n  b: 1\n  l: [x, y]\n", "");
    }

    void pushingEveryRowMakesTheKeysEqual()
    {
        QFETCH(std::string, source);
        QFETCH(std::string, target);
        Desk desk;
        release(desk, "shop/dev/app.yml", source);
        desk.release("shop/prod", "a=1");
        if (!target.empty())
            release(desk, "shop/prod/app.yml", target);
        Admin admin(desk);
        compare(desk, admin, "shop/dev/app.yml");
        admin.press("Ctrl+A");
        admin.press("Alt+Right");
        QCOMPARE(comparisonOf(desk).compareModel().sheet().comparison().unexplained(), 0U);
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        const Snapshot wanted = keysOf(desk.state("shop/dev/app.yml"));
        const Snapshot got = keysOf(desk.state("shop/prod/app.yml"));
        QCOMPARE(got.size(), wanted.size());
        for (const Row &row : wanted)
            QVERIFY2(sameItem(got.find(row.item->key), row.item), qPrintable(released(desk, "shop/prod/app.yml")));
        QVERIFY(!released(desk, "shop/prod/app.yml").contains("helm:"));
        QTRY_VERIFY(comparisonOf(desk).compareModel().sheet().editedKeys(1).empty());
        QCOMPARE(comparisonOf(desk).compareModel().sheet().comparison().unexplained(), 0U);
    }

    void theCellsAreTheTextsAfterAnyGestures()
    {
        Desk desk;
        release(desk, "shop/dev/app.yml", "k: 0\nl: [a, b, c, d]\n");
        release(desk, "shop/staging/app.yml", "k: 0\nl: [x, a, c, y, z]\n");
        release(desk, "shop/prod/app.yml", "k: 0\nl: [b, d, w]\n");
        Admin admin(desk);
        compare(desk, admin, "shop/dev/app.yml");
        const CompareSheet &sheet = comparisonOf(desk).compareModel().sheet();
        const std::array gestures{"Up",  "Down",     "Down",      "Left",   "Right",
                                  "Del", "Alt+Left", "Alt+Right", "Ctrl+Z", "Ctrl+Alt+Z"};
        QRandomGenerator random(7);
        for (int step = 0; step < 120; ++step) {
            admin.press(gestures.at(random.bounded(int(gestures.size()))));
            for (int column = 0; column < sheet.columnCount(); ++column) {
                QStringList cells;
                for (std::size_t row = 0; row < sheet.comparison().rowCount(); ++row) {
                    if (const ItemPtr &item = sheet.item({row, column}))
                        cells += toQString(item->value.shown());
                }
                QStringList values;
                const Document document = must(sheet.column(column).editedDocument());
                for (const Row &row : document.keys())
                    values += toQString(row.item->value.shown());
                values.removeAll("[]");
                QCOMPARE(cells, values);
            }
        }
    }

    void theSectionsOfAFileAreColumns()
    {
        Desk desk;
        const std::string profile = "---\nspring.config.activate.on-profile: prod\n";
        release(desk, "shop/dev/app.yml", "pool: 4\nlevel: debug\n" + profile + "pool: 32\n");
        Admin admin(desk);
        compare(desk, admin, "shop/dev/app.yml");
        admin.click("Columns");
        admin.choose("The sections of dev");
        QTRY_COMPARE(columnsShown(desk), "dev [1] dev [prod]");
        QCOMPARE(rowShown(desk, "pool"), "4 ~32");
        clickCell(desk, admin, "level", "dev [1]");
        admin.press("Alt+Right");
        clickCell(desk, admin, "pool", "dev [prod]");
        admin.fill("16", "Return");
        QCOMPARE(rowShown(desk, "level"), "debug debug");
        QCOMPARE(drafted(desk, "shop/dev/app.yml"),
                 toQString("pool: 4\nlevel: debug\n" + profile + "pool: 16\nlevel: debug\n"));
    }

    void filesAndPastReleasesAreComparedByKey()
    {
        Desk desk;
        release(desk, "shop/prod/app.yml", "db:\n  pool: 2\n");
        release(desk, "shop/prod/app.yml", "db:\n  pool: 4\n");
        Admin admin(desk);
        compare(desk, admin, "shop/prod/app.yml");
        admin.click("Columns");
        admin.choose("A past release");
        admin.press("Return");
        QTRY_COMPARE(columnsShown(desk), "prod@1 prod");
        addFile(desk, admin, "a.properties", "db.pool=8\n");
        addFile(desk, admin, "b.json", R"({"db": {"pool": 16}})");
        QCOMPARE(rowShown(desk, "db.pool"), "2 ~4 ~8 ~16");
        clickCell(desk, admin, "db.pool", "a.properties");
        admin.press("Alt+Left");
        QCOMPARE(drafted(desk, "shop/prod/app.yml"), "db:\n  pool: 8\n");
    }

    void aFileGivesNoSecretAway()
    {
        Desk desk;
        const Address address{"shop", "prod", "default", "app.yml"};
        release(desk, address.toString(), "pw: first\n");
        const std::string key = must(desk.colleague().call(request::MakeSecretKey{}).result()).publicKey;
        const NamespaceState state = desk.state(address.toString());
        const Entry marking{keysOf(state).find("pw"), must(sealItem({"pw", "second"}, key, address))};
        must(desk.colleague().submit(makeChange(desk.catalog(), {editOf(state.info, {marking})})).result());
        Admin admin(desk);
        compare(desk, admin, address.toString());
        addFile(desk, admin, "a.yml", "pw: second\n");
        admin.click("All");
        QVERIFY2(!rowShown(desk, "pw").contains("second"), qPrintable(rowShown(desk, "pw")));
        admin.press("Ctrl+T");
        const std::vector<LinePair> &lines = desk.get<LineDiffView>().lines();
        QCOMPARE(lines.size(), 1U);
        QVERIFY(lines[0].before.text.find(SecretPlaceholder) != std::string_view::npos);
        QCOMPARE(lines[0].after.number, 0U);
    }

    void theTextDiffPushesComments()
    {
        Desk desk;
        release(desk, "shop/dev/app.yml", "# Shop\n\na: 1\nb: 1\nc: 1\n");
        release(desk, "shop/prod/app.yml", "a: 1\nb: 1\nc: 2\n");
        Admin admin(desk);
        compare(desk, admin, "shop/dev/app.yml");
        admin.press("Ctrl+T");
        auto &diff = desk.get<LineDiffView>();
        photograph(desk, "compare-texts");
        admin.click(*diff.viewport(), diff.arrowAt(0, LineDiffView::Sides::After).center());
        QCOMPARE(drafted(desk, "shop/prod/app.yml"), "# Shop\n\na: 1\nb: 1\nc: 2\n");
        QVERIFY(diff.arrowAt(1, LineDiffView::Sides::After).isNull());
    }

    void textWithoutKeysIsPushedByHunk()
    {
        Desk desk;
        const std::string middle = "  <b/>\n  <c/>\n  <d/>\n  <e/>\n  <f/>\n  <g/>\n  <h/>\n  <i/>\n  <j/>\n";
        release(desk, "shop/dev/log.xml", "<r>\n  <a n='1'/>\n" + middle + "  <y/>\n  <z/>\n</r>\n");
        release(desk, "shop/prod/log.xml", "<r>\n  <a n='2'/>\n" + middle + "</r>\n");
        Admin admin(desk);
        compare(desk, admin, "shop/dev/log.xml");
        auto &diff = desk.get<LineDiffView>();
        photograph(desk, "compare-hunks");
        admin.click(*diff.viewport(), diff.arrowAt(1, LineDiffView::Sides::After).center());
        QCOMPARE(drafted(desk, "shop/prod/log.xml"),
                 toQString("<r>\n  <a n='2'/>\n" + middle + "  <y/>\n  <z/>\n</r>\n"));
        admin.press("Alt+Left");
        QCOMPARE(drafted(desk, "shop/dev/log.xml"), drafted(desk, "shop/prod/log.xml"));
        admin.press("Ctrl+Z");
        QCOMPARE(desk.draft("shop/dev/log.xml"), "");
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QVERIFY(released(desk, "shop/prod/log.xml").contains("<z/>"));
    }

    void aMarkedKeyIsNotPromoted()
    {
        Desk desk;
        release(desk, "shop/dev/app.yml", "db:\n  host: d\n  pool: 8\n");
        release(desk, "shop/prod/app.yml", "db:\n  host: p\n  pool: 4\n");
        Admin admin(desk);
        compare(desk, admin, "shop/dev/app.yml");
        admin.press("Ctrl+M");
        admin.fill("Each has its own", "Return");
        QTRY_COMPARE(keysShown(desk), "db.pool");
        admin.press("Ctrl+Alt+P");
        admin.press("Space");
        admin.press("Return");
        submitReview(desk, admin);
        QCOMPARE(released(desk, "shop/prod/app.yml"), "db:\n  host: p\n  pool: 8\n");
    }
};

LETO_TEST(CompareDocumentsTest)
#include "documents_test.moc"
