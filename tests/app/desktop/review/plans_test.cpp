#include "app/desktop/look/empty_state.h"
#include "app/desktop/review/plan_page.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "tests/app/desktop/stage/stage.h"

using namespace leto;
using namespace leto::test;

class PlansTest : public QObject {
    Q_OBJECT

    static PlanPage &openPlan(Stage &stage, Workspace *workspace, const Change &change)
    {
        must(savePlan(stage.path("x.letoplan"), change));
        auto &page = stage.open<PlanPage>(workspace, stage, stage.path("x.letoplan"));
        stage.settle();
        return page;
    }

    static QString statusAt(const Stage &stage, int row)
    {
        return stage.table().model()->index(row, ChangeModel::StatusColumn).data().toString();
    }

private slots:
    void keysGainedSinceThePlanWasMadeStay()
    {
        Stage stage;
        stage.release("shop/dev", "a=1 b=2 old=3");
        const Change plan = stage.changeTo("shop/dev", snapshotOf("a=5 b=6"));
        stage.release("shop/dev", "a=1 b=6 old=3 new=4");
        openPlan(stage, &stage.workspace(), plan);
        QTRY_COMPARE(statusAt(stage, 1), "Applies cleanly");
        QCOMPARE(statusAt(stage, 2), "Already applied");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=5 b=6 new=4");
        QCOMPARE(stage.state("shop/dev").release.changeId, plan.id);
        QTRY_COMPARE(stage.banner("notice"), "This has been submitted already: see release 3 of shop/dev/application.");
    }

    void aReviewerWithNoBackendAddsNotesAndRejectsEntries()
    {
        Stage stage;
        const Change plan = stage.changeTo("shop/dev", snapshotOf("a=1 b=2"));
        const PlanPage &page = openPlan(stage, nullptr, plan);
        QVERIFY(!page.isModified());
        QVERIFY(!page.supports(Command::Submit));
        stage.press("Down");
        stage.press("F2");
        stage.type("Is 1 enough?");
        stage.page()->commitEdits();
        QVERIFY(page.lossOnClose().contains("not saved"));
        stage.press("Ctrl+S");
        Change saved = must(loadPlan(page.path()));
        QCOMPARE(saved.reviews.at(0).remarks.at(0).note, "Is 1 enough?");
        QCOMPARE(saved.id, plan.id);
        QCOMPARE(page.lossOnClose(), "");

        stage.press("Down");
        stage.press("Delete");
        QVERIFY(page.isModified());
        stage.press("Ctrl+S");
        saved = must(loadPlan(page.path()));
        QVERIFY(saved.sets == plan.sets && saved.id == plan.id);
        const std::vector<Remark> remarks = saved.reviews.at(0).remarks;
        QCOMPARE(remarks.size(), 2U);
        QVERIFY(remarks[0].note == "Is 1 enough?" && !remarks[0].rejects);
        QVERIFY(remarks[1].key == "b" && remarks[1].rejects);
    }

    void withNoBackendItShowsWhatTheEntriesGiveAway()
    {
        Stage stage;
        openPlan(stage, nullptr, stage.changeTo("shop/dev", snapshotOf("db.password=x b=2")));
        QVERIFY(stage.banner("looks-like-secret").contains("db.password"));
        stage.clickTickBox(2);
        QVERIFY(stage.find<QWidget>("findings").isHidden());
    }

    void savingNeverOverwritesSomeoneElsesNotesUnasked()
    {
        Stage stage;
        Change plan = stage.changeTo("shop/dev", snapshotOf("a=1 b=2"));
        const PlanPage &page = openPlan(stage, nullptr, plan);
        plan.sets[0].entries[0].note = "Theirs";
        must(savePlan(page.path(), plan));
        stage.clickTickBox(3);
        stage.press("Ctrl+S");
        QCOMPARE(must(loadPlan(page.path())), plan);
        QVERIFY(page.isModified());
        stage.click("Overwrite");
        QVERIFY(must(loadPlan(page.path())).reviews.at(0).remarks.at(0).rejects);
    }

    void aSettledPlanIsNoResendOfTheOriginal()
    {
        Stage stage;
        stage.release("shop/dev", "pool=4");
        const Change plan = stage.changeTo("shop/dev", snapshotOf("pool=8"));
        stage.release("shop/dev", "");
        openPlan(stage, &stage.workspace(), plan);
        QTRY_COMPARE(statusAt(stage, 1), "In conflict");
        stage.press("Alt+M");
        QTRY_COMPARE(stage.rows().sliced(1), QStringList{"[x] pool||8"});
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "pool=8");
        QVERIFY(stage.state("shop/dev").release.changeId != plan.id);
    }

    void aPlanForAnotherStoreMustBeRetargeted()
    {
        Change plan;
        {
            Stage other;
            other.release("shop/dev", "a=1");
            plan = other.changeTo("shop/dev", snapshotOf("a=2"));
        }
        Stage stage;
        stage.release("shop/dev", "a=1");
        openPlan(stage, &stage.workspace(), plan);
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1");
        stage.click("Retarget");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=2");
    }

    void aDamagedPlanIsRefusedWithItsCause()
    {
        Stage stage;
        putFile(stage.path("x.letoplan"), writePlan(stage.changeTo("shop/dev", snapshotOf("a=1"))).substr(0, 90));
        auto &page = stage.open<PlanPage>(&stage.workspace(), stage, stage.path("x.letoplan"));
        stage.settle();
        QCOMPARE(page.findChild<EmptyState *>()->heading(), "This plan cannot be opened");
        QVERIFY(!page.supports(Command::Submit));
    }

    void exportsAReportOfWhatIsTicked()
    {
        Stage stage;
        PlanPage &page = openPlan(stage, nullptr, stage.changeTo("shop/dev", snapshotOf("kept=<b>1 dropped=2")));
        stage.clickTickBox(3);
        page.exportReport(stage.path("report.html"));
        stage.settle();
        const QString report = toQString(fileContents(stage.path("report.html")));
        QVERIFY(report.contains("kept") && report.contains("&lt;b&gt;1") && !report.contains("dropped"));
        page.exportReport(stage.path("missing/report.md"));
        stage.settle();
        QVERIFY(stage.banner("feedback").contains("report.md"));
    }
};

LETO_TEST(PlansTest)
#include "plans_test.moc"
