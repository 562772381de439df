#include "app/desktop/editor/value_list.h"
#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/shell/page_tabs.h"
#include "app/desktop/shell/toast.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/driver/steps.h"

#include <QDialog>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QToolButton>

using namespace leto;
using namespace leto::test;

class LayoutTest : public QObject {
    Q_OBJECT

    static void startSmall(Desk &desk, std::string_view address)
    {
        desk.start(address);
        desk.window().resize(1280, 720);
        desk.settle();
    }

private slots:
    void theHeaderNamesTheAppAndLeadsOn_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("items");
        QTest::newRow("table") << "db"
                               << "pool=4";
        QTest::newRow("document") << "routes.json"
                                  << "content={}";
    }

    void theHeaderNamesTheAppAndLeadsOn()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, items);
        Desk desk;
        for (const char *place : {"shop/dev/", "shop/prod/"})
            desk.release(place + toUtf8(name), toUtf8(items));
        startSmall(desk, "shop/dev/" + toUtf8(name));
        Admin admin(desk);
        QCOMPARE(desk.get<QLabel>("namespaceName").text(), "shop / " + name);
        admin.click("History");
        QCOMPARE(desk.page()->title(), "History: shop/dev/" + name);
        admin.press("Ctrl+W");
        admin.click("Compare");
        QVERIFY(desk.page()->title().startsWith("Compare: "));
        admin.press("Ctrl+W");
        admin.click("Promote…");
        QVERIFY(desk.get<QDialog>().inherits("leto::PromoteDialog"));
    }

    void twentyTabsStayReadableAndWithinReach()
    {
        Desk desk;
        const auto addressOf = [](int number) {
            return "customer-notifications-" + std::to_string(number) + "/staging/message-templates-for-europe";
        };
        for (int number = 1; number <= 20; ++number)
            desk.release(addressOf(number), "a=1");
        startSmall(desk, {});
        Admin admin(desk);
        const QTabBar &bar = *desk.window().findChild<PageTabs *>()->tabBar();
        const auto isFrontInView = [&] {
            const QRect tab = bar.tabRect(bar.currentIndex());
            return tab.left() >= 0 && tab.right() < bar.width()
                && !qobject_cast<QToolButton *>(bar.childAt(tab.right() - 3, 3));
        };
        for (int number = 1; number <= 20; ++number) {
            desk.window().openNamespace(must(Address::parse(addressOf(number))));
            desk.settle();
            QVERIFY(isFrontInView());
            const QString title = bar.tabText(bar.currentIndex());
            QVERIFY2(title.contains(QString::number(number) + "/staging/") && title.contains(u'…'), qPrintable(title));
        }
        QCOMPARE(desk.window().width(), 1280);
        admin.click(desk.get<QToolButton>("tabList"));
        QCOMPARE(desk.get<QMenu>().actions().size(), 20);
        photograph(desk, "twenty-tabs");
        admin.choose(toQString(addressOf(2)));
        QCOMPARE(desk.page()->title(), toQString(addressOf(2)));
        QVERIFY(isFrontInView());

        desk.window().openNamespace(must(Address::parse(addressOf(17))));
        desk.quit();
        desk.start();
        const QTabBar &restored = *desk.window().findChild<PageTabs *>()->tabBar();
        QCOMPARE(restored.currentIndex(), 16);
        QVERIFY(restored.rect().contains(restored.tabRect(16)));
    }

    void aCutAddressKeepsItsEnvironment()
    {
        const QFontMetrics metrics{QFont()};
        const QString address = "customer-notifications/production/europe/templates";
        QCOMPARE(elidedAddress(address, metrics, metrics.horizontalAdvance(address)), address);
        for (int width = 0; width < metrics.horizontalAdvance(address); ++width) {
            const QString cut = elidedAddress(address, metrics, width);
            QVERIFY2(cut.contains("/production/"), qPrintable(cut));
            QVERIFY(metrics.horizontalAdvance(cut) <= std::max(width, metrics.horizontalAdvance("…/production/…")) + 2);
        }
    }

    void theDetailsTakeTheRoomThatTheyNeed()
    {
        Desk desk;
        const ItemPtr text = makeItem({"text", toUtf8(QString("line\n").repeated(60))});
        for (const char *address : {"shop/test", "shop/staging", "shop/prod"})
            desk.release(address, "pool=4");
        for (const char *pool : {"1", "2", "3"})
            desk.release("shop/dev", Snapshot(std::array{makeItem({"pool", pool}), text}));
        startSmall(desk, "shop/dev");
        Admin admin(desk);
        admin.click(gridOf(desk), "pool");
        const ValueList &history = desk.get<ValueList>("keyHistory");
        const ExactTextEdit &value = desk.get<ExactTextEdit>("detailValue");
        const int line = value.fontMetrics().lineSpacing();
        QTRY_COMPARE(history.count(), 3);
        desk.settle();
        QVERIFY(value.height() < 2 * line + 8);
        for (const QAbstractScrollArea *part : std::initializer_list<const QAbstractScrollArea *>{
                 &value, &history, &desk.get<ValueList>("otherEnvironments"), &desk.get<QScrollArea>("detail")})
            QTRY_VERIFY2(part->verticalScrollBar()->maximum() == 0, qPrintable(part->objectName()));
        photograph(desk, "details-short");

        admin.press("Shift+Return");
        admin.press("Return");
        admin.press("Return");
        QTRY_VERIFY(value.height() > 3 * line);
        admin.click(gridOf(desk), "text");
        QTRY_VERIFY(value.height() > 6 * line);
        QTRY_COMPARE(desk.get<QScrollArea>("detail").verticalScrollBar()->maximum(), 0);
        QTRY_VERIFY(history.parentWidget()->height() >= history.parentWidget()->minimumSizeHint().height());
        photograph(desk, "details-long");
    }

    void aReleaseOfSeveralNamespacesHasOneShortToast()
    {
        Desk desk;
        for (const char *address : {"shop/dev", "bank/dev", "blog/dev"})
            desk.release(address, "pool=4");
        desk.start();
        Admin admin(desk);
        for (const char *app : {"shop", "bank", "blog"}) {
            admin.goTo(app);
            setValue(desk, admin, "pool", "8");
        }
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QCOMPARE(desk.get<Toast>().text(), "The change is live in 3 namespaces.");
        photograph(desk, "toast");
    }

    void aConflictSaysWhoCausedIt()
    {
        Desk desk;
        desk.release("shop/dev", "pool=4");
        desk.start("shop/dev");
        Admin admin(desk);
        setValue(desk, admin, "pool", "8");
        desk.release("shop/dev", "pool=6");
        desk.workspace().refresh();
        desk.settle();
        const Release theirs = desk.state("shop/dev").release;
        QCOMPARE(desk.messages(),
                 fill(QString("1 conflict: %1 changed %2 in release 2, at %3."), theirs.author, inQuotes("pool"),
                      toLocalString(theirs.time)));
    }
};

LETO_TEST(LayoutTest)
#include "layout_test.moc"
