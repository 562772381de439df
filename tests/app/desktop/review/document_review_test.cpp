#include "app/desktop/review/line_diff_view.h"
#include "app/desktop/review/plan_page.h"
#include "core/document/difference.h"
#include "core/formats/plan/plan.h"
#include "core/formats/report/report.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/model/requests/secret_requests.h"
#include "core/secrets/sealing.h"
#include "tests/app/desktop/stage/stage.h"

using namespace leto;
using namespace leto::test;

class DocumentReviewTest : public QObject {
    Q_OBJECT

    static constexpr const char *Yaml = "shop/dev/app.yml";
    static constexpr const char *Notes = "shop/dev/notes.txt";

    static Change wholeText(const Stage &stage, const char *address, std::string text)
    {
        return stage.changeTo(address, Snapshot(std::array{makeItem({"content", std::move(text)})}));
    }

    static Change byKey(const Stage &stage, const char *address, std::string text)
    {
        const NamespaceState state = stage.state(address);
        const DocumentKind kind = *state.info.documentKind();
        DocumentDiff found = must(diffDocuments({kind, state.items}, Document::ofText(kind, std::move(text))));
        return makeChange(stage.workspace().catalog(), {editOf(state.info, std::move(found.entries))});
    }

    static void review(Stage &stage, Change change)
    {
        stage.reviewChange(std::move(change), {});
        stage.settle();
    }

    static QString text(const Stage &stage, const char *address)
    {
        return toQString(stage.state(address).items.find("content")->value.shown());
    }

    /// Each line as "before|after".
    static QStringList textDiff(const Stage &stage)
    {
        QStringList lines;
        for (const LinePair &pair : stage.find<LineDiffView>("textDiff").lines())
            lines += toQString(pair.before.text) + '|' + toQString(pair.after.text);
        return lines;
    }

private slots:
    void eachKeyAndHunkHasATick()
    {
        Stage stage;
        stage.release(wholeText(stage, Yaml, "a: 1\nhosts:\n  - x\n\nb: 2\n"));
        review(stage, byKey(stage, Yaml, "a: 5\nhosts:\n  - new\n  - x\n\n# Limits\n\nb: 2\n"));
        QCOMPARE(stage.rows().sliced(1, 2), QStringList({"[x] a|1|5", "[x] hosts[+0]||new"}));
        const ChangeRows &rows = static_cast<ChangeModel *>(stage.table().model())->rows();
        QCOMPARE(rows.asideOf(rows[2]), "new element before hosts[0]");
        QVERIFY2(stage.rows().at(3).contains("comments and layout"), qPrintable(stage.rows().join('\n')));
        stage.press("Ctrl+T");
        QTRY_COMPARE(textDiff(stage).value(0), "a: 1|a: 5");
        stage.clickTickBox(1);
        QTRY_COMPARE(textDiff(stage).value(0), "a: 1|a: 1");
        stage.press("Ctrl+Return");
        QCOMPARE(text(stage, Yaml), "a: 1\nhosts:\n  - new\n  - x\n\n# Limits\n\nb: 2\n");
    }

    void aHunkHasItsLineNumbersAndContext()
    {
        Stage stage;
        stage.release(wholeText(stage, Notes, "1\n2\n3\n4\n5\n6\n7\n8\n9\n"));
        review(stage, byKey(stage, Notes, "0\n1\n2\n3\n4\n5\n6\nseven\n8\n9\n"));
        QTRY_COMPARE(
            stage.rows().sliced(1),
            QStringList({"[x] Line 1||0", "|1|1", "|2|2", "[x] Line 7|5|5", "|6|6", "|7|seven", "|8|8", "|9|9"}));
        const ChangeRows &rows = static_cast<ChangeModel *>(stage.table().model())->rows();
        QCOMPARE(rows.lineAt(rows[6]).before.number, 7U);
        QCOMPARE(rows.lineAt(rows[6]).after.number, 8U);
        stage.clickTickBox(1);
        stage.press("Ctrl+Return");
        QCOMPARE(text(stage, Notes), "1\n2\n3\n4\n5\n6\nseven\n8\n9\n");
    }

    void keysThatMoveThroughAnAliasAreListed()
    {
        Stage stage;
        stage.release(wholeText(stage, Yaml, "base: &b\n  pool: 4\neu: *b\nother: 1\n"));
        const NamespaceState state = stage.state(Yaml);
        const auto setting = [&](const char *key, const char *value) {
            return Entry{keysOf(state).find(key), withValue(*keysOf(state).find(key), value)};
        };
        review(stage,
               makeChange(stage.workspace().catalog(),
                          {editOf(state.info, {setting("base.pool", "8"), setting("other", "2")})}));
        QTRY_COMPARE(stage.rows().sliced(1), QStringList({"[x] base.pool|4|8", "[x] other|1|2", "eu.pool|4|8"}));
        stage.clickTickBox(1);
        QTRY_COMPARE(stage.rows().sliced(1), QStringList({"[ ] base.pool|4|8", "[x] other|1|2"}));
    }

    void aWholeTextIsShownByKeyAndKeepsItsFingerprint()
    {
        Stage stage;
        stage.release(wholeText(stage, Yaml, "a: 1\nb: 2\n"));
        const Change plan = wholeText(stage, Yaml, "a: 5\nb: 6\n");
        must(savePlan(stage.path("old.letoplan"), plan));
        auto &offline = stage.open<PlanPage>(nullptr, stage, stage.path("old.letoplan"));
        QTRY_COMPARE(stage.rows().size(), 3);
        QCOMPARE(stage.rows().sliced(1), QStringList({"[x] a|1|5", "[x] b|2|6"}));
        QCOMPARE(offline.ticked(), plan);
        stage.clickTickBox(2);
        QCOMPARE(describe(offline.ticked().sets.at(0).entries), "~a=5");
        review(stage, plan);
        stage.press("Ctrl+Return");
        QCOMPARE(stage.state(Yaml).release.fingerprint, fingerprint(plan));
    }

    void keepingMineRevertsNothingElse_data()
    {
        QTest::addColumn<QByteArray>("address");
        QTest::addColumn<bool>("isDraft");
        for (const char *address : {Yaml, Notes}) {
            QTest::addRow("a whole text of %s", address) << QByteArray(address) << false;
            QTest::addRow("a draft of %s", address) << QByteArray(address) << true;
        }
    }

    void keepingMineRevertsNothingElse()
    {
        QFETCH(QByteArray, address);
        QFETCH(bool, isDraft);
        Stage stage;
        stage.release(wholeText(stage, address, "a: 1\nb: 1\nc: 1\nd: 1\n"));
        const Change mine = wholeText(stage, address, "a: 1\nb: 1\nc: 1\nd: mine\n");
        const DraftPtr draft = stage.workspace().draft(mine.sets[0].address);
        if (isDraft)
            draft->take("Edit", mine.sets[0].entries);
        stage.settle();
        stage.release(wholeText(stage, address, "new: 1\na: theirs\nb: 1\nc: 1\nd: theirs\n"));
        isDraft ? stage.reviewDrafts() : review(stage, mine);
        QTRY_VERIFY2(stage.banner("problems").contains("1 conflict"), qPrintable(stage.banner("problems")));
        stage.click("Show");
        stage.press("Alt+M");
        QTRY_COMPARE(stage.banner("problems"), "");
        stage.press("Ctrl+Return");
        QCOMPARE(text(stage, address), "new: 1\na: theirs\nb: 1\nc: 1\nd: mine\n");
    }

    void aPlanHoldsOnlyWhatChanges()
    {
        Stage stage;
        stage.release(wholeText(stage, Yaml, "pool: 4\npassword: hunter2\n"));
        const Change edit = wholeText(stage, Yaml, "pool: 8\npassword: hunter2\n");
        const DraftPtr draft = stage.workspace().draft(edit.sets[0].address);
        draft->take("Edit", edit.sets[0].entries);
        stage.settle();
        stage.reviewDrafts();
        stage.settle();
        stage.press("Ctrl+Shift+S");
        QCOMPARE(describe(stage.savedPlan->sets.at(0).entries), "~pool=8");
        must(savePlan(stage.path("p.letoplan"), *stage.savedPlan));
        QVERIFY(!toQString(fileContents(stage.path("p.letoplan"))).contains("hunter2"));
    }

    void theTextDiffMasksAKeyThatBecomesSecret()
    {
        Stage stage;
        stage.release(wholeText(stage, Yaml, "pool: 4\npw: hunter2\n"));
        const std::string key = must(stage.backend().call(request::MakeSecretKey{}).result()).publicKey;
        Change change = byKey(stage, Yaml, "pool: 8\npw: other\n");
        Entry &marking = change.sets[0].entries.at(1);
        marking.wanted = must(sealItem(*marking.wanted, key, change.sets[0].address));
        review(stage, must(protectChange(change, key)));
        stage.press("Ctrl+T");
        QTRY_COMPARE(textDiff(stage).value(0), "pool: 4|pool: 8");
        QVERIFY2(!textDiff(stage).join(' ').contains("hunter2"), qPrintable(textDiff(stage).join('\n')));
    }

    void reportsListKeysAndHunks()
    {
        Stage stage;
        stage.release(wholeText(stage, Yaml, "a: 1\nsame: untouched\nl:\n  - x\n"));
        const Change change = wholeText(stage, Yaml, "# Top\n\na: 2\nsame: untouched\nl:\n  - w\n  - x\n");
        for (const std::string &bytes : {markdownReport(change), htmlReport(change)}) {
            const QString report = toQString(bytes);
            QVERIFY2(report.contains("Line 1: comments and layout") && report.contains("new element before l[0]")
                         && report.contains(shortFingerprint(fingerprint(change))),
                     qPrintable(report));
            QVERIFY2(!report.contains("untouched") && !report.contains("content@"), qPrintable(report));
        }
    }
};

LETO_TEST(DocumentReviewTest)
#include "document_review_test.moc"
