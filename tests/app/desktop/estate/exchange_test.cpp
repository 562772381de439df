#include "app/desktop/compare/compare_page.h"
#include "app/desktop/compare/compare_table.h"
#include "app/desktop/look/language.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/draft_review_page.h"
#include "app/desktop/review/plan_page.h"
#include "core/formats/plan/plan.h"
#include "tests/app/desktop/driver/steps.h"
#include "tests/support/service/changes.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>

using namespace leto;
using namespace leto::test;

/// What comes from outside the store: reviews, repositories and other servers.
class ExchangeTest : public QObject {
    Q_OBJECT

    static void openPlan(const Desk &desk, Admin &admin, const QString &name)
    {
        admin.press("Ctrl+O");
        admin.chooseFile(desk.path(name));
        QTRY_VERIFY(!desk.get<PlanPage>().ticked().sets.empty());
    }

private slots:
    void aRejectionComesBackToTheAuthorsDraft()
    {
        Desk author;
        author.release("shop/dev", "a=1 b=1 c=1");
        author.start("shop/dev");
        {
            Admin admin(author);
            for (const char *key : {"a", "b", "c"})
                setValue(author, admin, key, "2");
            must(savePlan(author.path("p.letoplan"), must(author.workspace().change())));
        }
        author.quit();
        for (const auto &[name, key] : {std::pair("mei", "a"), std::pair("omar", "b")}) {
            Desk reviewer;
            QVERIFY(QFile::copy(author.path("p.letoplan"), reviewer.path("p.letoplan")));
            reviewer.start();
            Admin admin(reviewer);
            openPlan(reviewer, admin, "p.letoplan");
            reviewer.get<QLineEdit>("reviewer").setText(name);
            admin.click(reviewer.get<ChangeTable>(), key, ChangeModel::AfterColumn);
            admin.press("Space");
            admin.press("F2");
            admin.fill("no", "Return");
            admin.press("Ctrl+S");
            QTRY_COMPARE(must(loadPlan(reviewer.path("p.letoplan"))).reviews.size(), 1U);
            QVERIFY(QFile::copy(reviewer.path("p.letoplan"), author.path(QString(name) + ".letoplan")));
        }
        QCOMPARE(countEntries(must(loadPlan(author.path("mei.letoplan")))).total(), 3U);

        author.start();
        {
            Admin admin(author);
            openPlan(author, admin, "mei.letoplan");
            openPlan(author, admin, "omar.letoplan");
            QTRY_VERIFY(cellWith(author.get<ChangeTable>(), "omar rejected it: no").isValid());
            author.settle();
            QVERIFY2(author.messages().contains("Reviews: mei"), qPrintable(author.messages()));
            QVERIFY(cellWith(author.get<ChangeTable>(), "mei rejected it: no").isValid());
            admin.press("Ctrl+Return");
            QTRY_COMPARE(author.released("shop/dev"), "a=1 b=1 c=2");
            QTRY_COMPARE(author.draft("shop/dev"), "~a=2 ~b=2");
            admin.press("Ctrl+S");
        }
        author.quit();
        author.start("shop/dev");
        Admin admin(author);
        admin.press("Ctrl+S");
        QCOMPARE(author.get<DraftReviewPage>().ticked().sets.size(), 0U);
        QVERIFY(cellWith(author.get<ChangeTable>(), "mei rejected it: no").isValid());
    }

    void importASpringRepository()
    {
        Desk desk;
        putFile(desk.path("repo/application.yml"), "a: 1\n");
        putFile(desk.path("repo/account-service.yml"), "# Nothing yet\n");
        putFile(desk.path("repo/account-service-dev.yml"), "");
        desk.start();
        Admin admin(desk);
        admin.drop(desk.path("repo"), desk.window());
        QTRY_VERIFY(cellWith(desk.get<TextTable>("mapping"), "account-service/dev/application.yml").isValid());
        QVERIFY(desk.catalog().namespaces.empty());
        admin.click("Review…");
        desk.get<ChangeReviewPage>();
        admin.press("Ctrl+Return");
        QTRY_COMPARE(desk.catalog().namespaces.size(), 3U);
        QCOMPARE(desk.state("account-service/default/application.yml").items.find("content")->value.shown(),
                 "# Nothing yet\n");
        QCOMPARE_LE(admin.actions(), 4);
    }

    void aFolderOfAppsIsShownAsSuch()
    {
        Desk desk;
        putFile(desk.path("repo/shop/prod/db.properties"), "a=1\n");
        putFile(desk.path("repo/bank/prod/db.properties"), "a=1\n");
        desk.start();
        Admin admin(desk);
        admin.drop(desk.path("repo"), desk.window());
        QTRY_VERIFY(cellWith(desk.get<TextTable>("mapping"), "bank/prod/db").isValid());
    }

    void anotherStoresColumnIsTheSourceOfAPromotion()
    {
        Desk test;
        test.release("shop/dev", "host=there pool=9");
        must(test.colleague().changeMarks({{"shop", "application", "host"}}, Marking::Set).result());
        Desk desk;
        desk.release("shop/dev", "host=dev pool=1");
        desk.release("shop/staging", "host=here pool=2");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+D");
        admin.press("Ctrl+Shift+A");
        desk.get<QComboBox>("kind").setCurrentIndex(static_cast<int>(ColumnKind::Connection));
        desk.get<QWidget>("location").findChild<QLineEdit *>()->setText(test.storePath());
        admin.press("Return");
        QTRY_VERIFY(cellWith(desk.get<CompareTable>(), "9").isValid());
        admin.click(desk.get<CompareTable>(), "9");
        desk.page()->run(Command::Promote);
        QVERIFY(desk.get<QComboBox>("source").currentText().contains(test.storePath()));
        admin.click("staging");
        admin.click("Review…");
        desk.get<ChangeReviewPage>();
        admin.press("Ctrl+Return");
        QTRY_COMPARE(desk.released("shop/staging"), "host=here pool=9");
    }

    void aKeyThatOneEnvironmentHadKeepsItsRowUntilItsDeletionIsReleased()
    {
        Desk desk;
        desk.release("shop/dev", "a=1 only=x");
        desk.release("shop/staging", "a=2");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+D");
        admin.click(desk.get<CompareTable>(), "x");
        admin.press("Del");
        QCOMPARE(desk.draft("shop/dev"), "-only");
        QCOMPARE(desk.get<CompareTable>().model()->rowCount(), 2);
        admin.press("Ctrl+W");
        admin.press("Ctrl+D");
        QTRY_COMPARE(desk.get<CompareTable>().model()->rowCount(), 2);
    }

    void aChangeOfLanguageThatIsCancelledChangesNothing()
    {
        Desk desk;
        desk.release("shop/dev", "a=1 b=1");
        must(savePlan(desk.path("p.letoplan"), changeTo(desk.colleague(), "shop/dev", "a=2 b=2")));
        desk.start();
        Admin admin(desk);
        openPlan(desk, admin, "p.letoplan");
        admin.click(desk.get<ChangeTable>(), "a", ChangeModel::AfterColumn);
        admin.press("Space");
        const Language before = currentLanguage();
        auto *chinese = desk.window().findChild<QAction *>(toQString(nameOf(Language::Chinese)));
        chinese->trigger();
        desk.get<QMessageBox>().reject();
        desk.settle();
        QVERIFY(currentLanguage() == before && !chinese->isChecked());
        QCOMPARE(QObject::tr("Title"), "Title");
    }
};

LETO_TEST(ExchangeTest)

#include "exchange_test.moc"
