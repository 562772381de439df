#include "app/desktop/review/change_review_page.h"
#include "app/desktop/tree/create_dialog.h"
#include "app/desktop/tree/draft_list.h"
#include "app/desktop/tree/namespace_tree.h"
#include "tests/app/desktop/driver/steps.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>

#include <rapidcheck.h>

using namespace leto;
using namespace leto::test;

namespace {

/// "shop(dev(application db))"
QString outlineOf(const QAbstractItemModel &model, const QModelIndex &parent = {})
{
    QStringList rows;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex index = model.index(row, 0, parent);
        const TreeRow node = TreeModel::nodeOf(index);
        rows += (node.deleted ? "-" : "") + index.data().toString() + (node.hasDraft ? "*" : "")
            + (model.hasChildren(index) ? '(' + outlineOf(model, index) + ')' : QString());
    }
    return rows.join(' ');
}

QString outlineOf(const Desk &desk)
{
    return outlineOf(*desk.get<NamespaceTree>().model());
}

Catalog randomCatalog()
{
    Catalog catalog;
    for (const int code : *rc::gen::unique<std::vector<int>>(rc::gen::inRange(0, 36))) {
        const Address address{std::array{"a", "b"}[code % 2], std::array{"dev", "qa", "prod"}[code / 2 % 3],
                              std::array{"default", "x"}[code / 6 % 2], std::array{"x", "y", "z"}[code / 12]};
        catalog.namespaces.push_back(
            {.id = std::to_string(code), .address = address, .deleted = *rc::gen::arbitrary<bool>()});
    }
    if (*rc::gen::arbitrary<bool>())
        catalog.environments = {{"prod"}, {"qa"}, {"dev"}};
    catalog.arrange();
    return catalog;
}

} // namespace

class TreeTest : public QObject {
    Q_OBJECT

private slots:
    void updatingEqualsBuildingAnew()
    {
        QVERIFY(rc::check([] {
            TreeModel updated;
            const QAbstractItemModelTester tester(&updated, QAbstractItemModelTester::FailureReportingMode::Fatal);
            updated.show(randomCatalog(), {}, *rc::gen::arbitrary<bool>());
            const Catalog catalog = randomCatalog();
            const bool withDeleted = *rc::gen::arbitrary<bool>();
            TreeModel fresh;
            updated.show(catalog, {}, withDeleted);
            fresh.show(catalog, {}, withDeleted);
            RC_ASSERT(outlineOf(updated).toStdString() == outlineOf(fresh).toStdString());
        }));
    }

    void filtersAndOpensByKeyboard()
    {
        Desk desk;
        for (const char *address : {"shop/prod/db", "shop/dev/db", "shop/dev", "shop/dev/eu/db", "mail/dev"})
            desk.release(address, "a=1");
        desk.start();
        Admin admin(desk);
        QCOMPARE(outlineOf(desk), "mail(dev(application)) shop(dev(application db eu(db)) prod(db))");
        admin.click(desk.get<QLineEdit>("treeFilter"));
        admin.fill("DB pro", "Return");
        QCOMPARE(outlineOf(desk), "shop(prod(db))");
        QCOMPARE(desk.page()->currentAddress()->toShortString(), "shop/prod/db");
    }

    void marksAndListsDrafts()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.release("shop/dev/db", "a=1");
        desk.start();
        desk.workspace().draft({"shop", "dev", "default", "db"})->set({}, "a", makeItem({"a", "2"}));
        QTRY_COMPARE(outlineOf(desk), "shop*(dev*(application db*))");
        Admin(desk).click(desk.get<DraftList>(), "shop/dev/db");
        QCOMPARE(desk.tabTitles(), QStringList{"shop/dev/db ●"});
    }

    void createsAnAppInSeveralEnvironments()
    {
        Desk desk;
        desk.start();
        Admin admin(desk);
        admin.click("New app…");
        admin.fill("my shop", "Return");
        QVERIFY2(desk.messages().contains("my shop"), qPrintable(desk.messages()));
        QVERIFY(!QFile::exists(desk.storePath()));
        admin.press("Ctrl+A");
        admin.fill("shop", "Return");
        QTRY_COMPARE(desk.tabTitles(), QStringList{"shop/dev/application"});
        QCOMPARE(outlineOf(desk), "shop(dev(application) staging(application) prod(application))");

        admin.chooseFromMenu(desk.get<NamespaceTree>(), "dev", "New cluster");
        admin.fill("eu", "Return");
        QTRY_COMPARE(outlineOf(desk), "shop(dev(application eu(application)) staging(application) prod(application))");
    }

    void deletingIsReviewedAndCanBeUndone()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.release("shop/qa", "b=2");
        desk.release("shop/qa/db", "c=3");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.chooseFromMenu(desk.get<NamespaceTree>(), "qa", "Delete environment");
        QVERIFY(qobject_cast<ChangeReviewPage *>(desk.page()));
        QCOMPARE(desk.catalog().within({}).size(), 3);
        submitReview(desk, admin);
        QCOMPARE(outlineOf(desk), "shop(dev(application))");

        admin.goTo("show deleted");
        QCOMPARE(outlineOf(desk), "shop(dev(application) -qa(-application -db))");
        admin.click("Undo");
        submitReview(desk, admin);
        QCOMPARE(outlineOf(desk), "shop(dev(application) qa(application db))");
        QCOMPARE(desk.released("shop/qa/db"), "c=3");
    }

    void deleteInTheTreeLeavesTheRowsAlone()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        desk.get<NamespaceTree>().setFocus();
        Admin(desk).press("Del");
        QVERIFY(qobject_cast<ChangeReviewPage *>(desk.page()));
        QCOMPARE(desk.draft("shop/dev"), "");
    }

    void protectsAnEnvironment()
    {
        Desk desk;
        desk.release("shop/qa", "a=1");
        desk.start("shop/qa");
        Admin(desk).chooseFromMenu(desk.get<NamespaceTree>(), "qa", "Protect qa");
        QTRY_VERIFY(desk.catalog().isProtected("qa"));
        QTRY_VERIFY(TreeModel::nodeOf(cellWith(desk.get<NamespaceTree>(), "qa")).isProtected);
    }
};

LETO_TEST(TreeTest)
#include "tree_test.moc"
