#include "app/desktop/look/empty_state.h"
#include "app/desktop/review/draft_review_page.h"
#include "core/model/change/digest.h"
#include "tests/app/desktop/stage/stage.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>

using namespace leto;
using namespace leto::test;

class DraftsTest : public QObject {
    Q_OBJECT

private slots:
    void submitsWhatItShowsUnderTheSuggestedTitle()
    {
        Stage stage;
        stage.release("shop/dev", "a= b= c=x");
        stage.edit("shop/dev", "a=5 c= d=");
        stage.reviewDrafts();
        QCOMPARE(stage.rows(),
                 QStringList({"[x] shop/dev/default/application||", "[x] a||5", "[x] c|x|", "[x] d||", "[x] b||"}));
        const QString fingerprint = stage.find<QLabel>("fingerprint").text();
        const QString title = stage.find<QLineEdit>("title").placeholderText();
        QCOMPARE(title, "Add d; change a, c; delete b");
        stage.press("Ctrl+Return");
        QVERIFY(!stage.page());
        QCOMPARE(stage.status, "Release 2 of shop/dev/application is live.");
        QCOMPARE(stage.released("shop/dev"), "a=5 c= d=");
        QCOMPARE(toQString(stage.state("shop/dev").release.title), title);
        QCOMPARE(shortFingerprint(stage.state("shop/dev").release.fingerprint), fingerprint);
    }

    void anUntickedEntryStaysInTheDraft()
    {
        Stage stage;
        stage.release("shop/dev", "a=1 b=2");
        stage.release("shop/dev/db", "pool=4");
        const DraftPtr draft = stage.edit("shop/dev", "a=7 b=8 c=9");
        stage.edit("shop/dev/db", "pool=8");
        stage.reviewDrafts();
        stage.press("Space");
        stage.clickTickBox(3);
        QCOMPARE(stage.rows().first(4),
                 QStringList({"[-] shop/dev/default/application||", "[ ] a|1|7", "[x] b|2|8", "[ ] c||9"}));
        stage.press("Tab");
        stage.type("Only b");
        stage.press("Ctrl+Shift+S");
        QCOMPARE(describe(stage.savedPlan->sets.front().entries), "~b=8");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1 b=8");
        QCOMPARE(stage.released("shop/dev/db"), "pool=8");
        QCOMPARE(stage.state("shop/dev/db").release.title, "Only b");
        QCOMPARE(describe(draft->edited()), "a=7 b=8 c=9");
    }

    void submitsWhatIsTickedBeforeItsFingerprintShows()
    {
        std::string pairs = "a=1 b=2 c=3";
        for (int i = 0; i < 1500; ++i)
            pairs += " k" + std::to_string(i) + "=v";
        for (const bool waits : {true, false}) {
            Stage stage(Stage::Models::Untested);
            stage.release("shop/dev", "a=0 b=0 c=0");
            stage.edit("shop/dev", pairs);
            stage.reviewDrafts();
            const QLabel &label = stage.find<QLabel>("fingerprint");
            ChangeModel &model = *stage.page()->findChild<ChangeModel *>();
            const Address address = must(Address::parse("shop/dev"));
            for (const char *key : {"a", "c"})
                model.setTicked(std::array{model.find(address, key).value()}, false);
            QCOMPARE(label.text(), "…");
            const QString expected = shortFingerprint(fingerprint(model.tickedLater()()));
            if (waits)
                QTRY_COMPARE(label.text(), expected);
            stage.page()->run(Command::Submit);
            stage.settle();
            QVERIFY(stage.released("shop/dev").startsWith("a=0 b=2 c=0 k0=v"));
            QCOMPARE(shortFingerprint(stage.state("shop/dev").release.fingerprint), expected);
        }
    }

    void aReleaseOfOtherKeysDoesNotDisturb()
    {
        Stage stage;
        stage.release("shop/dev", "pool=4");
        stage.edit("shop/dev", "pool=8");
        stage.reviewDrafts();
        stage.release("shop/dev", "pool=4 ttl=30");
        QCOMPARE(stage.banner("notice"), "");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "pool=8 ttl=30");
    }

    void settlesAConflict_data()
    {
        QTest::addColumn<QString>("mine");
        QTest::addColumn<QString>("button");
        QTest::addColumn<QString>("result");
        QTest::newRow("keep mine") << "pool=8 x=1"
                                   << "Keep mine"
                                   << "pool=8 x=1";
        QTest::newRow("take theirs") << "pool=8 x=1"
                                     << "Take theirs"
                                     << "pool=6 x=1";
        QTest::newRow("edit") << "pool=8 x=1"
                              << "Edit"
                              << "pool=7 x=1";
        QTest::newRow("keep my delete") << "x=1"
                                        << "Keep mine"
                                        << "x=1";
        QTest::newRow("edit in place of my delete") << "x=1"
                                                    << "Edit"
                                                    << "pool=7 x=1";
    }

    void settlesAConflict()
    {
        QFETCH(QString, mine);
        QFETCH(QString, button);
        QFETCH(QString, result);
        Stage stage;
        stage.release("shop/dev", "pool=4 x=0");
        stage.edit("shop/dev", toUtf8(mine));
        stage.reviewDrafts();
        stage.release("shop/dev", "pool=6 x=0");
        QVERIFY(stage.rows().contains("theirs|4|6"));
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "pool=6 x=0");
        QVERIFY(stage.banner("feedback").startsWith("Nothing was submitted"));
        stage.click(button);
        if (button == "Edit") {
            stage.type("7");
            stage.press("Return");
        }
        QCOMPARE(stage.banner("problems"), "");
        QCOMPARE(QApplication::focusWidget(), &stage.table());
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), result);
    }

    void nothingUnreadIsSubmitted()
    {
        Stage stage;
        stage.release("shop/dev", "a=1 b=2");
        const DraftPtr draft = stage.edit("shop/dev", "a=5 b=6");
        stage.reviewDrafts();
        draft->set("Edit", "b", makeItem({"b", "66"}));
        draft->set("Edit", "debug", makeItem({"debug", "true"}));
        stage.press("Ctrl+Return");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1 b=2");
        QCOMPARE(stage.rows().sliced(1), QStringList({"[x] a|1|5", "[ ] b|2|66", "[ ] debug||true"}));
        stage.click("Leave them out");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=5 b=2");
    }

    void askingForTheReviewAgainTicksNewEntriesOnly()
    {
        Stage stage;
        stage.release("shop/dev", "a=1 b=2");
        stage.edit("shop/dev", "a=5 b=2");
        stage.reviewDrafts();
        stage.press("Space");
        stage.edit("shop/dev", "a=6 b=7");
        static_cast<DraftReviewPage *>(stage.page())->reload();
        QCOMPARE(stage.rows().sliced(1), QStringList({"[ ] a|1|6", "[x] b|2|7"}));
        QCOMPARE(stage.banner("notice"), "");
    }

    void aProtectedEnvironmentNeedsOneMoreAction()
    {
        Stage stage;
        stage.release("shop/prod", "a=1");
        stage.edit("shop/prod", "a=2");
        stage.reviewDrafts();
        for (int i = 0; i < 3; ++i)
            stage.press("Ctrl+Return");
        // Ctrl was let go first, so the held key repeats alone.
        QKeyEvent repeat(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier, {}, true);
        QApplication::sendEvent(QApplication::focusWidget(), &repeat);
        stage.settle();
        QCOMPARE(stage.released("shop/prod"), "a=1");
        stage.press("Escape");
        QCOMPARE(stage.banner("confirmation"), "");
        QCOMPARE(QApplication::focusWidget(), &stage.table());
        stage.press("Ctrl+Return");
        stage.press("Return");
        QCOMPARE(stage.released("shop/prod"), "a=2");
    }

    void aChangeWithdrawsTheConfirmation()
    {
        Stage stage;
        stage.release("shop/prod", "a=1 b=1");
        const DraftPtr draft = stage.edit("shop/prod", "a=2 b=2");
        stage.reviewDrafts();
        stage.press("Ctrl+Return");
        draft->revert({"b"});
        stage.press("Return");
        QCOMPARE(stage.released("shop/prod"), "a=1 b=1");
    }

    void anInvalidDraftBlocksAndLeadsToItsCause()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        stage.edit("shop/dev", "a=2")->set("Edit", "port", makeItem({"port", "eighty", "", ValueType::Number}));
        stage.reviewDrafts();
        QVERIFY(stage.banner("notice").contains("port"));
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1");
        stage.click("Go there");
        QCOMPARE(stage.openedKey, "shop/dev/application port");
    }

    void warnsWhileMuchIsDeleted()
    {
        Stage stage;
        stage.release("shop/dev", "a=1 b=2 c=3 d=4");
        stage.edit("shop/dev", "a=1");
        stage.reviewDrafts();
        QVERIFY(stage.banner("deletionWarning").contains("deletes 3 of the namespace's 4 keys"));
        stage.press("Space");
        QCOMPARE(stage.banner("deletionWarning"), "");
    }

    void aLostReplyLandsOnce()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        stage.edit("shop/dev", "a=2");
        stage.reviewDrafts();
        stage.backend().repliesToLose = 1;
        stage.press("Ctrl+Return");
        stage.click("Send again");
        QCOMPARE(stage.backend().submittedIds.size(), 2U);
        QCOMPARE(stage.backend().submittedIds[0], stage.backend().submittedIds[1]);
        QCOMPARE(stage.status, "Release 2 of shop/dev/application is live.");
        QCOMPARE(stage.state("shop/dev").release.number, 2);
    }

    void saysWhatToDoWithNoDraft()
    {
        Stage stage;
        stage.reviewDrafts();
        QCOMPARE(stage.page()->findChild<EmptyState *>()->heading(), "Nothing to review");
        QVERIFY(!stage.page()->supports(Command::Submit));
    }
};

LETO_TEST(DraftsTest)
#include "drafts_test.moc"
