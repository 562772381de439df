#include "app/desktop/editor/rules_dialog.h"
#include "app/desktop/workspace/draft_edits.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/guards/guard_steps.h"

#include <QLabel>
#include <QLineEdit>
#include <QMenu>

using namespace leto;
using namespace leto::test;

namespace {

void setShopRules(const Desk &desk, std::vector<Rule> rules)
{
    must(desk.colleague().call(request::SetRules{"shop", desk.catalog().rules, std::move(rules)}).result());
}

Rule poolRule()
{
    return {.app = "shop", .namespaceName = "*", .key = "pool", .required = true, .minimum = "1", .maximum = "50"};
}

Rule levelRule()
{
    return {.app = "shop", .namespaceName = "*", .key = "level", .choices = {"debug", "info", "warn"}};
}

} // namespace

class WindowRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aBreachShowsWhileTypingAndBlocksTheReview()
    {
        Desk desk;
        desk.release("shop/dev", "pool=4 level=loud other=1");
        setShopRules(desk, {poolRule(), levelRule()});
        desk.start("shop/dev");
        Admin admin(desk);
        admin.click(gridOf(desk), "pool", GridModel::ValueColumn);
        admin.fill("9");
        QVERIFY(!desk.find<QLabel>("cellFault"));
        admin.fill("9");
        QVERIFY(desk.get<QLabel>("cellFault").text().contains("50"));
        takePicture(desk, "breach");
        admin.press("Ctrl+S");
        QVERIFY(desk.messages().contains("Fix the marked cells"));
        admin.press("Del");
        QVERIFY(!desk.workspace().change());

        // The level breaks its rule too, but this draft leaves it alone.
        setShopRules(desk, {levelRule()});
        catchUp(desk);
        QVERIFY(desk.workspace().change());
    }

    void rulesThatMatchNothingSaySo()
    {
        Desk desk;
        desk.release("shop/dev", "pool=4");
        Rule rule = poolRule();
        rule.namespaceName = "aplication";
        setShopRules(desk, {rule});
        desk.start("shop/dev");
        (new RulesDialog(desk.workspace(), {"shop", "dev"}, {}, &desk.window()))->open();
        QTRY_VERIFY_WITH_TIMEOUT(desk.messages().contains("match no namespace"), 30'000);
    }

    void aListIsADropDown()
    {
        Desk desk;
        desk.release("shop/dev", "level=info");
        desk.release("shop/prod", "level=warn");
        setShopRules(desk, {levelRule()});
        desk.start("shop/dev");
        Admin admin(desk);
        admin.click(gridOf(desk), "level", GridModel::ValueColumn);
        admin.press("Return");
        takePicture(desk, "choices");
        admin.choose("debug");
        QCOMPARE(desk.draft("shop/dev"), "~level=debug");

        admin.press("Ctrl+D");
        clickCell(desk, admin, "level", "prod");
        admin.fill("x");
        QVERIFY(desk.find<QLabel>("cellFault"));
        admin.press("Esc");
        admin.press("Return");
        admin.choose("info");
        QCOMPARE(desk.draft("shop/prod"), "~level=info");
    }

    void theDialogStartsFromTheKey()
    {
        Desk desk;
        desk.release("shop/dev", "pool=400 level=info");
        setShopRules(desk, {levelRule()});
        desk.start("shop/dev");
        Admin admin(desk);
        admin.goTo("Validation rules");
        QCOMPARE(desk.get<QLineEdit>("ruleKey").text(), "pool");
        admin.press("Tab");
        admin.fill("one", "Return");
        QVERIFY(desk.find<RulesDialog>() && !desk.messages().isEmpty());
        admin.click(desk.get<QLineEdit>("ruleMinimum"));
        admin.press("Ctrl+A");
        admin.fill("1", "Tab");
        admin.fill("50");
        waitUntil("the trial", [&] { return desk.messages().contains("1 released key breaks these rules"); });
        takePicture(desk, "rules");

        setShopRules(desk, {});
        admin.press("Return");
        admin.click("Merge my edits");
        admin.click("Save");
        waitUntil("the dialog to close", [&] { return !desk.find<RulesDialog>(); });
        QVERIFY(desk.catalog().rules == (std::vector<Rule>{{"shop", "application", "pool", false, "1", "50"}}));
    }

    void aBackendsLimitsAreFaults()
    {
        DraftTable table(must(Address::parse("shop/dev")));
        table.rebase(snapshotOf("Host=a"));
        table.setPolicy({.limits = {.key = 6, .value = 3, .keysIgnoreCase = true}});
        const auto faultAfter = [&](const Item &item) {
            TableDelta delta;
            const TableEdit undo = table.apply(taking(table, std::array{Entry{nullptr, makeItem(item)}}), delta);
            const auto fault = table.firstFault();
            QString text = fault ? table.faultOf(fault->first, fault->second) : QString();
            table.apply(undo, delta);
            return text;
        };
        QVERIFY(faultAfter({"host", "b"}).contains("only by case"));
        QVERIFY(faultAfter({"too.long", "b"}).contains("limit of 6"));
        QVERIFY(faultAfter({"k", "four"}).contains("limit of 3"));
        QCOMPARE(faultAfter({"port", "一二三"}), "");
        QVERIFY(!table.firstFault());
    }
};

LETO_TEST(WindowRulesTest)
#include "rules_test.moc"
