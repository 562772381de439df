#include "app/desktop/review/line_diff_view.h"
#include "core/model/change/compose.h"
#include "core/model/change/text_diff.h"
#include "tests/app/desktop/stage/stage.h"

#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTextDocumentFragment>

#include <rapidcheck.h>

using namespace leto;
using namespace leto::test;

class ChangesTest : public QObject {
    Q_OBJECT

    static void review(Stage &stage, std::vector<Entry> entries, const Ticks &ticks = {})
    {
        stage.reviewChange(
            makeChange(stage.workspace().catalog(), {editOf(stage.state("shop/dev").info, std::move(entries))}), ticks);
        stage.settle();
    }

private slots:
    void showsCommentsTypesAndOrder()
    {
        Stage stage;
        stage.release("shop/dev", "a=1 b=2 c=3");
        review(stage,
               {{makeItem({"a", "1"}), makeItem({"a", "5", "five", ValueType::Number})},
                {makeItem({"b", "2"}), makeItem({"b", "2", "two"})},
                {makeItem({"c", "3"}), makeItem({"c", "3"}), ""}});
        QCOMPARE(stage.rows().sliced(1, 4),
                 QStringList({"[x] a|1|5", "type|string|number", "comment||five", "[x] b||two"}));
        QCOMPARE(stage.rows().last(), "[x] c|moved to the top|moved to the top");
    }

    void aRenameIsTickedAsOneAndSomeEntriesStartUnticked()
    {
        Stage stage;
        stage.release("shop/dev", "old=1 gone=2");
        review(stage,
               {{nullptr, makeItem({"new", "1"}), {}, "old"},
                {makeItem({"gone", "2"}), nullptr},
                {makeItem({"old", "1"}), nullptr}},
               {{true, false}});
        stage.clickTickBox(1);
        QCOMPARE(stage.rows().sliced(1), QStringList({"[ ] old → new|1|1", "[ ] gone|2|"}));
        QVERIFY(!stage.page()->supports(Command::Submit));
        stage.clickTickBox(1);
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "gone=2 new=1");
    }

    void anInvalidEntryBlocksUntilItIsUnticked()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        review(stage, {{nullptr, makeItem({"b", "2"})}, {nullptr, makeItem({"port", "x", "", ValueType::Number})}});
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1");
        stage.press("Space");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1 b=2");
    }

    void aRefusalKeepsTheTitleAndTheTicks()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        review(stage, {{nullptr, makeItem({"b", "2"})}, {nullptr, makeItem({"c", "3"})}});
        stage.press("Space");
        stage.press("Alt+I");
        stage.type("Mine");
        stage.release(must(deletionOf(stage.workspace().catalog(), must(Scope::parse("shop")))));
        stage.press("Ctrl+Return");
        QVERIFY(stage.banner("feedback").contains("shop/dev"));
        QCOMPARE(stage.find<QLineEdit>("title").text(), "Mine");
        QCOMPARE(stage.rows().sliced(1), QStringList({"[ ] b||2", "[x] c||3"}));
    }

    void deletesAndRestoresANamespace()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        const Scope shop = must(Scope::parse("shop"));
        stage.reviewChange(must(deletionOf(stage.workspace().catalog(), shop)), {});
        QVERIFY(stage.banner("deletionWarning").contains("deletes the whole namespace"));
        stage.press("Ctrl+Return");
        QCOMPARE(stage.status, "Deleted shop/dev/application.");
        stage.reviewChange(must(restorationOf(stage.workspace().catalog(), shop)), {});
        QVERIFY(stage.rows().last().contains("restores"));
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1");
    }

    void aLostReplyIsResentUnderTheSameId()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        review(stage, {{nullptr, makeItem({"b", "2"})}, {nullptr, makeItem({"c", "3"})}}, {{false}});
        stage.backend().repliesToLose = 1;
        stage.press("Ctrl+Return");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.backend().submittedIds, std::vector(2, stage.state("shop/dev").release.changeId));
        QCOMPARE(stage.released("shop/dev"), "a=1 c=3");
    }

    void usersTextStaysText()
    {
        const std::string markup = "<img src=x><b>hi";
        Stage stage;
        stage.release("shop/dev", "a=1");
        review(stage, {{nullptr, makeItem({markup, markup})}});
        stage.press("Return");
        const QString tip = stage.table().model()->index(1, ChangeModel::AfterColumn).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), toQString(markup));
        int labels = 0;
        for (const QLabel *label : stage.page()->findChildren<QLabel *>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
            labels += label->text().contains("<img") ? 1 : 0;
        }
        QVERIFY(labels > 0);
    }

    void theDifferenceInALongValueIsBroughtIntoView()
    {
        const std::string filler(200'000, 'x');
        Stage stage;
        const ItemPtr base = makeItem({"blob", filler + " 1 " + filler});
        stage.release(stage.changeTo("shop/dev", Snapshot(std::array{base})));
        review(stage, {{base, makeItem({"blob", filler + " 2 " + filler})}});
        auto *diff = stage.find<QWidget>("entryPane").findChild<LineDiffView *>();
        QTRY_VERIFY(diff->isVisible());
        const QScrollBar *bar = diff->verticalScrollBar();
        QVERIFY(bar->maximum() > 1000);
        QVERIFY2(std::abs(bar->value() - bar->maximum() / 2) < bar->pageStep(),
                 qPrintable(QString::number(bar->value())));
    }

    void anEditThatSettlesAConflictIsExactAndChecked()
    {
        const auto holding = [](const char *value) {
            return Snapshot(std::array{makeItem({"j", value, "", ValueType::Json})});
        };
        Stage stage;
        stage.release(stage.changeTo("shop/dev", holding("1")));
        const Change mine = stage.changeTo("shop/dev", holding("[\r\n\"a\u00A0b\"\n]"));
        stage.release(stage.changeTo("shop/dev", holding("2")));
        stage.reviewChange(mine, {});
        stage.settle();
        stage.click("Edit");
        stage.type("[");
        stage.click("Use this value");
        QVERIFY(stage.find<QWidget>("conflictEditor").isVisible());
        stage.find<QWidget>("conflictEditor").setFocus();
        stage.press("Ctrl+End");
        stage.type("]");
        stage.click("Use this value");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.state("shop/dev").items.find("j")->value.shown(), "[[\r\n\"a\u00A0b\"\n]]");
    }

    void showsLinesSideBySide()
    {
        Stage stage;
        const ItemPtr base = makeItem({"motd", "one\ntwo\nthree\n"});
        stage.release(stage.changeTo("shop/dev", Snapshot(std::array{base})));
        review(stage, {{base, makeItem({"motd", "one\n2\nthree\nfour\n"})}});
        QCOMPARE(stage.rows().sliced(1), QStringList({"[x] motd|one|one", "|two|2", "|three|three", "||four"}));
    }

    void pairsHoldEveryLineOfBothTexts()
    {
        QVERIFY(rc::check([] {
            const auto text = rc::gen::container<std::string>(rc::gen::element('a', 'b', '\n', '\n', '\r'));
            const std::string before = *text;
            const std::string after = *text;
            RC_PRE(before != after);
            std::size_t left = 0;
            std::size_t right = 0;
            for (const LinePair &pair : pairLines(before, after, before.size() + after.size())) {
                left += pair.before.number == 0 ? 0 : 1;
                right += pair.after.number == 0 ? 0 : 1;
                RC_ASSERT((pair.before.number == 0 || pair.before.number == left));
                RC_ASSERT((pair.after.number == 0 || pair.after.number == right));
            }
            RC_ASSERT(left == splitLines(before).size());
            RC_ASSERT(right == splitLines(after).size());
        }));
    }
};

LETO_TEST(ChangesTest)
#include "changes_test.moc"
