#include "app/desktop/look/exact_text_edit.h"
#include "tests/app/desktop/editor/support/open_editor.h"

#include <QLabel>
#include <QListWidget>
#include <QUndoStack>

using namespace leto;
using namespace leto::test;

class DetailTest : public QObject {
    Q_OBJECT

    using enum GridModel::Column;

private slots:
    void multiLineValueStaysExact()
    {
        Site site;
        const std::string value = toUtf8(u"\uFEFFa\u00A0\r\nb\u2028");
        site.release(std::array{makeItem({"a", value}), makeItem({"j", R"({"n":1,"n":2})", "", ValueType::Json})});
        const OpenEditor editor(site);
        editor.click("a", ValueColumn);
        editor.press("Shift+Return, Return");
        editor.type("more");
        editor.press("Ctrl+Return");
        QVERIFY(editor.grid.hasFocus());
        QCOMPARE(editor.draft->edited().find("a")->value.shown(), value + "\r\nmore");
        QCOMPARE(editor.draft->undoStack()->count(), 1);
        editor.press("Down");
        QCOMPARE(editor.child<ExactTextEdit>("detailValue").text(), R"({"n":1,"n":2})");
        QCOMPARE(editor.draft->counts().total(), 1U);
    }

    void longValueIsShownWhenItIsAskedFor()
    {
        Site site;
        const std::string value(30'000, 'x');
        site.release(std::array{makeItem({"a", value})});
        const OpenEditor editor(site);
        editor.click("a", CommentColumn);
        editor.press("Shift+Return");
        editor.type("why");
        editor.click("a", ValueColumn);
        editor.press("F2");
        editor.type("!");
        editor.press("Esc");
        QCOMPARE(*editor.draft->edited().find("a"), (Item{"a", value + '!', "why"}));
    }

    void typingMergesWithARelease()
    {
        Site site;
        site.release("a=1");
        OpenEditor editor(site);
        editor.press("Shift+Return");
        editor.type("0");
        site.release(std::array{makeItem({"a", "1", "theirs"})});
        editor.session.catchUp();
        editor.type("0");
        QVERIFY_OK(editor.session.submitAll());
        QCOMPARE(*site.current().items.find("a"), (Item{"a", "100", "theirs"}));
    }

    void showsOtherEnvironmentsAndRollsAKeyBack()
    {
        Site site;
        site.release("a=1 limit=50");
        site.release("a=2 limit=0");
        site.release("limit=70", testAddress("shop/prod"));
        OpenEditor editor(site);
        editor.click("limit", KeyColumn);
        const auto &others = editor.child<QListWidget>("otherEnvironments");
        const auto &history = editor.child<QListWidget>("keyHistory");
        waitUntil([&] { return history.count() == 2 && others.count() == 1 && others.item(0)->text() == "prod: 70"; });
        QVERIFY(history.item(0)->text().contains(toQString(editor.session.workspace.catalog().user)));
        editor.click("rollBackKey");
        QVERIFY_OK(awaited(editor.session.workspace.submit(editor.requests.change.value())));
        QCOMPARE(editor.rows(), "a=2 limit=50");
        QCOMPARE(site.current().release.origin, Origin::Rollback);
    }

    void replacesInValuesAndKeys()
    {
        Site site;
        site.release("db.url=DB1.lan/db1 db.pool=4 cache=db1.lan");
        const OpenEditor editor(site);
        editor.press("Ctrl+H");
        editor.type("db1.");
        QTRY_COMPARE(editor.child<QLabel>("replaceResult").text(), "2 rows match");
        editor.press("Tab");
        editor.type("$1.");
        editor.click("replaceAll");
        QTRY_COMPARE(editor.changes(), "~db.url=$1.lan/db1 ~cache=$1.lan");
        editor.press("Ctrl+Z, Ctrl+H");
        QCOMPARE(editor.changes(), "");

        editor.type(R"(^db\.(\w+)");
        editor.click("regex");
        QVERIFY(editor.child<QLabel>("replaceResult").text().contains("not valid"));
        editor.press("Ctrl+H, End");
        editor.type(")");
        editor.press("Tab");
        editor.type("$1.db");
        editor.press("Tab, Down");
        editor.click("replaceOne");
        QTRY_COMPARE(editor.rows(), "~url.db=DB1.lan/db1 db.pool=4 cache=db1.lan");
        QCOMPARE(editor.page.currentKey().value(), "db.pool");
    }

    void patternsWorkBeyondAscii()
    {
        const TextPattern word("ÄPFEL", {});
        QCOMPARE(word.rangesIn("早 äpfel"), (std::vector<TextRange>{{4, 10}}));
        QCOMPARE(word.replacedIn("早 äpfel!", "🙂"), "早 🙂!");
        QCOMPARE(TextPattern(".*", {.isRegex = true}).replacedIn("abc", R"(<$0>${x}\$1)"), "<abc>${x}$1");
        QCOMPARE(TextPattern("$", {.isRegex = true}).replacedIn("abc", "!"), "abc!");
    }
};

LETO_TEST(DetailTest)
#include "detail_test.moc"
