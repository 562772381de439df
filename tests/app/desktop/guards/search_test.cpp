#include "app/desktop/review/review_page.h"
#include "app/desktop/search/hit_table.h"
#include "app/desktop/search/search_page.h"
#include "tests/app/desktop/guards/guard_steps.h"

#include <QLabel>

using namespace leto;
using namespace leto::test;

namespace {

void releaseHosts(const Desk &desk)
{
    desk.release("shop/dev", "a=1 url=http://db1.internal/shop");
    desk.release("shop/prod/db", "host=db1.internal port=5432");
    desk.release("billing/prod", "jdbc=pg://db1.internal:5432 other=db2.internal");
}

/// "a b c"
QString keysFound(const Desk &desk)
{
    waitUntil("the search", [&] { return !desk.get<SearchPage>().isBusy(); });
    const HitTable *table = desk.find<HitTable>();
    QStringList keys;
    for (int row = 0; table && row < table->model()->rowCount(); ++row)
        keys += table->model()->index(row, HitModel::KeyColumn).data().toString();
    return keys.join(' ');
}

} // namespace

class WindowSearchTest : public QObject {
    Q_OBJECT

private slots:
    void changeAHostInThreeNamespacesAndRelease()
    {
        Desk desk;
        releaseHosts(desk);
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+F");
        admin.fill("db1.internal", "Tab");
        admin.fill("db9.internal", "Return");
        submitReview(desk, admin);

        QCOMPARE(desk.released("shop/dev"), "a=1 url=http://db9.internal/shop");
        QCOMPARE(desk.released("shop/prod/db"), "host=db9.internal port=5432");
        QCOMPARE(desk.released("billing/prod"), "jdbc=pg://db9.internal:5432 other=db2.internal");
        QCOMPARE(desk.state("shop/dev").release.changeId, desk.state("billing/prod").release.changeId);
        QCOMPARE_LE(admin.actions(), 6);
    }

    void aDocumentIsSearchedAndReplacedByKey()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.release("shop/prod/app.yml",
                     Snapshot(std::array{makeItem({"content", "a: 1\ndb:\n  host: 'db1.internal' # main\n"})}));
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+F");
        admin.fill("db1.internal");
        QCOMPARE(keysFound(desk), "db.host");
        admin.press("Return");
        QTRY_COMPARE(desk.page()->currentKey().value_or(""), "db.host");
        admin.press("Ctrl+Shift+F");
        admin.press("Tab");
        admin.fill("db9.internal", "Return");
        QCOMPARE(describe(desk.get<ReviewPage>().ticked().sets.at(0).entries), "~db.host=db9.internal");
        submitReview(desk, admin);
        QCOMPARE(desk.state("shop/prod/app.yml").items.find("content")->value.shown(),
                 "a: 1\ndb:\n  host: 'db9.internal' # main\n");
    }

    void itFollowsTypingAndReleasesAndOpensTheRow()
    {
        Desk desk;
        releaseHosts(desk);
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+F");
        takePicture(desk, "search-empty");
        admin.fill("db");
        QCOMPARE(keysFound(desk), "jdbc other url host");
        admin.fill("1.INT");
        QCOMPARE(keysFound(desk), "jdbc url host");
        QCOMPARE(desk.get<QLabel>("searchSummary").text(), "3 keys in 3 namespaces");
        admin.press("Down");
        desk.release("billing/prod", "other=1");
        catchUp(desk);
        QCOMPARE(keysFound(desk), "url host");
        admin.press("Down");
        admin.press("Return");
        QCOMPARE(desk.page()->title(), "shop/prod/db");
        QVERIFY(desk.page()->currentKey() == "host");

        admin.press("Ctrl+Shift+F");
        admin.fill("shop", "Return");
        waitUntil("the row", [&] { return desk.page()->currentKey() == "url" && !desk.find<SearchPage>(); });
    }

    void anUntickedKeyIsLeftOut()
    {
        Desk desk;
        releaseHosts(desk);
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+F");
        admin.click("Regex");
        admin.press("Ctrl+F");
        admin.fill("db(1");
        QCOMPARE(keysFound(desk), "");
        admin.fill(")", "Tab");
        admin.fill("pg\\1");
        QCOMPARE(keysFound(desk), "jdbc url host");
        admin.click(desk.get<HitTable>(), "jdbc");
        admin.press("Space");
        takePicture(desk, "search");
        admin.click("Review the replacement");
        const Change change = desk.get<ReviewPage>().ticked();
        QCOMPARE(change.sets.size(), 2U);
        QCOMPARE(describe(change.sets.back().entries), "~host=pg1.internal");
    }
};

LETO_TEST(WindowSearchTest)
#include "search_test.moc"
