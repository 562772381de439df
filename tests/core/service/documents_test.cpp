#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/merge.h"
#include "core/model/limits.h"
#include "tests/core/service/document_stage.h"

namespace leto::test {

/// Submitting a document by key, over HTTP.
class DocumentsTest : public QObject {
    Q_OBJECT

    static constexpr const char *App = "shop/prod/app.yml";

    std::unique_ptr<DocumentStage> m_stage;

private slots:
    void init() { m_stage = std::make_unique<DocumentStage>(); }
    void cleanup() { m_stage.reset(); }

    void aKeyIsCarriedWithItsCommentAndNothingElse()
    {
        m_stage->put("shop/dev/app.yml", "db:\n  host: d\n  pool: 8 # tuned\n");
        m_stage->put(App, "db:\n  host: p\n  pool: 4\n");
        std::vector<Entry> entries = diffKeys(m_stage->document(App), m_stage->document("shop/dev/app.yml"));
        std::erase_if(entries, [](const Entry &entry) { return entry.key() != "db.pool"; });
        const Receipt receipt = must(m_stage->submit(m_stage->changeOf(editOf(m_stage->state(App).info, entries))));
        QCOMPARE(m_stage->served(App), "db:\n  host: p\n  pool: 8 # tuned\n");
        QCOMPARE(receipt.outcomes.at(0).counts, (EntryCounts{0, 1, 0}));
        QCOMPARE(catalogOf(m_stage->admin()).find(addressOf(App))->itemCount, 2U);
    }

    void aWholeTextIsShownAsKeysAndGivenExactly()
    {
        m_stage->put(App, "a: 1\nb: 2\nc: 3\n");
        const std::string text = "# head\n\na:   '1'\r\nd: [x]\nb: 2";
        const Change change = m_stage->whole(App, text);
        const QString shown = namesOf(m_stage->preview(change).sets.at(0).entries);
        QVERIFY2(shown.startsWith("~a +d[0] -c"), qPrintable(shown));
        const Proposal proposal = must(ask(m_stage->admin(), request::Propose{change}));
        QCOMPARE(must(m_stage->submit(change)).outcomes.at(0).counts, proposal.targets.at(0).counts);
        QCOMPARE(m_stage->served(App), toQString(text));
        QVERIFY(!must(m_stage->submit(m_stage->whole(App, text))).outcomes.at(0).released);
        QVERIFY(m_stage->put(App, "").outcomes.at(0).released);
        QCOMPARE(m_stage->served(App), "");
        QVERIFY(m_stage->put("shop/prod/empty.yml", "").outcomes.at(0).released);
    }

    void aPlanHoldsOnlyTheKeyThatChanges()
    {
        m_stage->put(App, "password: needle\npool: 4\n");
        const Change change = m_stage->edited(App, "password: needle\npool: 5\n");
        const std::string plan = writePlan(change);
        QVERIFY(plan.find("needle") == std::string::npos);
        must(m_stage->submit(must(readPlan(plan))));
        QCOMPARE(m_stage->text(App), "password: needle\npool: 5\n");
    }

    void concurrentEditsMerge_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("texts");
        const auto row = [](const char *tag, const char *name, const QStringList &texts) {
            QTest::newRow(tag) << QString(name) << texts;
        };
        row("neighbours", "a.yml", {"a: 1\nb: 1\n", "a: 2\nb: 1\n", "a: 1\nb: 2\n", "a: 2\nb: 2\n"});
        row("one line", "a.json", {R"({"a":1,"b":1})", R"({"a":2,"b":1})", R"({"a":1,"b":2})", R"({"a":2,"b":2})"});
        row("shifted list", "a.yml",
            {"l:\n- a\n- b\n- c\n", "l:\n- n\n- a\n- b\n- c\n", "l:\n- a\n- b\n- z\n", "l:\n- n\n- a\n- b\n- z\n"});
        row("named elements", "a.yml",
            {"l:\n- name: a\n  v: 1\n- name: b\n  v: 1\n", "l:\n- name: b\n  v: 1\n",
             "l:\n- name: a\n  v: 1\n- name: b\n  v: 2\n", "l:\n- name: b\n  v: 2\n"});
        row("comment and key", "a.yml",
            {"# old\n\nm:\n  a: 1\n", "# old\n\nm:\n  a: 2\n  b: 1\n", "# new\n\nm:\n  a: 1\n",
             "# new\n\nm:\n  a: 2\n  b: 1\n"});
        row("hunks", "a.txt", {"1\n2\n3\n4\n5\n", "0\n1\n2\n3\n4\n5\n", "1\n2\n3\n4\nV\n", "0\n1\n2\n3\n4\nV\n"});
        row("chosen", "a.toml", {"a = 1\nb = 1\n", "a = 2\nb = 1\n", "a = 1\nb = 2\n", "a = 2\nb = 2\n"});
    }

    void concurrentEditsMerge()
    {
        QFETCH(QString, name);
        QFETCH(QStringList, texts);
        for (const auto make : {&DocumentStage::edited, &DocumentStage::whole}) {
            for (const int first : {1, 2}) {
                const std::string address = "shop/prod/" + toUtf8(name);
                m_stage->put(address, toUtf8(texts[0]));
                const Change later = (*m_stage.*make)(address, toUtf8(texts[3 - first]));
                QVERIFY_OK(m_stage->submit((*m_stage.*make)(address, toUtf8(texts[first]))));
                QVERIFY_OK(m_stage->submit(later));
                QCOMPARE(m_stage->served(address), texts[3]);
            }
        }
    }

    void keepingMineLeavesTheirOtherKey()
    {
        m_stage->put(App, "a: 1\nb: 1\n");
        Change mine = m_stage->edited(App, "a: 2\nb: 1\n");
        const Change whole = m_stage->whole(App, "a: 2\nb: 1\n");
        m_stage->put(App, "a: 3\nb: 3\n");
        QVERIFY_FAILS(m_stage->submit(whole), ErrorKind::Conflict, "\"a\"");
        const std::vector<Conflict> conflicts = m_stage->preview(mine).conflicts;
        QCOMPARE(conflicts.size(), 1U);
        mine.sets[0].entries = {*overrule(mine.sets[0].entries.at(0), conflicts[0].theirs)};
        must(m_stage->submit(mine));
        QCOMPARE(m_stage->served(App), "a: 2\nb: 3\n");
    }

    void aLargeMoveMergesWithAnotherRelease()
    {
        for (const char *address : {App, "shop/prod/app.txt"}) {
            std::vector<std::string> lines(27'000);
            for (std::size_t i = 0; i < lines.size(); ++i)
                lines[i] = "key" + std::to_string(i) + ": " + std::to_string(i) + '\n';
            const auto join = [](const std::vector<std::string> &parts) {
                std::string text;
                for (const std::string &part : parts)
                    text += part;
                return text;
            };
            m_stage->put(address, join(lines));
            std::vector<std::string> moved = lines;
            std::ranges::rotate(moved, moved.begin() + 5'400);
            const Change move = m_stage->whole(address, join(moved));
            lines[20'000] = moved[20'000 - 5'400] = "key20000: other\n";
            m_stage->put(address, join(lines));
            QVERIFY_OK(m_stage->submit(move));
            QVERIFY(m_stage->document(address).text() == join(moved));
        }
    }

    void aTextThatDoesNotParseIsRefused()
    {
        m_stage->put(App, "a: 1\n");
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, "a: 1\nb: c: d\n")), ErrorKind::Invalid, "Line 2, column");
        QVERIFY_FAILS(m_stage->submit(m_stage->toGray(m_stage->whole(App, "a: 1\nb: c: d\n"))), ErrorKind::Invalid,
                      "Line 2, column");
        QVERIFY_FAILS(m_stage->submit(m_stage->whole("shop/prod/new.json", "{")), ErrorKind::Invalid, "Line 1, column");

        const char *xml = "shop/prod/app.xml";
        m_stage->put(xml, "<r>\n<u/>\n<v/>\n<w/>\n<x/>\n<y/>\n<z/>\n</r>\n");
        const Change mine = m_stage->edited(xml, "<r>\n<a>\n<u/>\n<v/>\n<w/>\n<x/>\n</a>\n<y/>\n<z/>\n</r>\n");
        m_stage->put(xml, "<r>\n<u/>\n<v/>\n<needle>\n<w/>\n<x/>\n<y/>\n<z/>\n</needle>\n</r>\n");
        QVERIFY_FAILS(m_stage->submit(mine), ErrorKind::Invalid, "Merged with a later release");
    }

    void keysCannotGrowATextPastTheLimit()
    {
        const std::string half(limits::ValueBytes / 2, 'x');
        m_stage->put(App, "a: " + half + '\n');
        std::vector<Entry> entries{{nullptr, makeItem({"b", half})}};
        completeEntries(m_stage->document(App), entries);
        QVERIFY_FAILS(m_stage->submit(m_stage->changeOf(editOf(m_stage->state(App).info, entries))), ErrorKind::Invalid,
                      "1 MiB");
    }

    void aPlaceholderThatClientsCannotParseNeedsConsentOnce()
    {
        m_stage->put(App, "name: shop\npool: 1\n");
        QVERIFY_FAILS(m_stage->submit(m_stage->toGray(m_stage->whole(App, "name: @project.name@\npool: 1\n"))),
                      ErrorKind::Invalid, "unparsable");
        const Change change = m_stage->whole(App, "name: @project.name@\npool: 1\n");
        QCOMPARE(summaryOf(m_stage->preview(change).findings), "unparsable:name");
        QVERIFY_FAILS(m_stage->submit(change), ErrorKind::Invalid, "unparsable");
        must(m_stage->submit(change, "unparsable"));
        QCOMPARE(summaryOf(must(m_stage->submit(m_stage->edited(App, "name: @project.name@\npool: 2\n"))).findings),
                 "");
        QCOMPARE(m_stage->served(App), "name: @project.name@\npool: 2\n");
    }

    void aNamespaceKeepsTheFormThatItWasCreatedWith()
    {
        m_stage->put("shop/prod/app.toml", "when = 2024-01-01\n");
        QVERIFY(m_stage->state("shop/prod/app.toml").info.form == (DocumentForm{true, true}));
        Change byHand = m_stage->edited("shop/prod/app.toml", "when = 2025-01-01\n");
        byHand.sets[0].form = {};
        QVERIFY_OK(m_stage->submit(byHand));
        QCOMPARE(m_stage->served("shop/prod/app.toml"), "when = 2025-01-01\n");

        release(m_stage->admin(), "shop/prod/table.toml", "a=1");
        Change forDocument = changeTo(m_stage->admin(), "shop/prod/table.toml", "a=2");
        forDocument.sets[0].form.isChosen = true;
        QVERIFY_FAILS(m_stage->submit(forDocument), ErrorKind::Invalid, "is a table");
        forDocument.sets[0].form = {.layersByKey = true};
        QVERIFY_FAILS(m_stage->submit(forDocument), ErrorKind::Invalid, "Only a document");
    }

    void findingsNameKeys()
    {
        m_stage->put(App, "host: h\nurl: x://${host}\n");
        const Change change = m_stage->whole(
            App,
            "url: x://${host}\nURL: ' '\ndb:\n  password: p\n  use-token: true\nname: a\u200Bb\ntext: |\n  line\n");
        QCOMPARE(summaryOf(m_stage->preview(change).findings),
                 "looks-like-secret:db.password invisible-character:name dangling-reference:host");
        m_stage->put("shop/prod/app.txt", "one\n");
        QCOMPARE(summaryOf(m_stage->preview(m_stage->whole("shop/prod/app.txt", "one\n  password \n")).findings), "");
    }

    void aClusterIsToldWhichKeysItLosesAndCanCopyThem()
    {
        m_stage->put(App, "db:\n  host: h\n  pool: 4\nl: [a, b]\n");
        const Change change = m_stage->whole("shop/prod/east/app.yml", "db:\n  pool: 8\nl: [c]\n");
        const std::vector<Finding> findings = m_stage->preview(change).findings;
        QCOMPARE(summaryOf(findings), "lost-keys:db.host");
        QVERIFY_OK(m_stage->submit(withRemedy(change, findings.at(0))));
        QCOMPARE(m_stage->served("shop/prod/east/app.yml"), "db:\n  pool: 8\n  host: h\nl: [c]\n");
    }

    void aRollbackGivesTheEarlierText()
    {
        const std::string first = "# one\na: 1   # first\nl: [x, y]\n";
        m_stage->put(App, first);
        m_stage->put(App, "l:\n- y\nb: 2\n");
        must(m_stage->submit(
            rollbackOf(catalogOf(m_stage->admin()), m_stage->state(App), stateOf(m_stage->admin(), App, 1))));
        QCOMPARE(m_stage->served(App), toQString(first));
    }
};

LETO_TEST(DocumentsTest)

} // namespace leto::test

#include "documents_test.moc"
