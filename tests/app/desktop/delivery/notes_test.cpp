#include "app/desktop/look/banner.h"
#include "app/desktop/review/line_diff_view.h"
#include "app/desktop/shell/tab_navigator.h"
#include "app/desktop/tree/namespace_tree.h"
#include "core/model/requests/rule_requests.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"
#include "core/secrets/sealing.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>

namespace leto::test {

class ReviewNotesTest : public QObject {
    Q_OBJECT

    static void review(Office &office, Change change)
    {
        office.desk.window().findChild<TabNavigator *>()->reviewChange(std::move(change), {});
        office.desk.settle();
    }

    static Change secretChange(Office &office, const std::string &key, const std::string &value)
    {
        Backend &admin = office.server.admin();
        const std::string publicKey = must(ask(admin, request::MakeSecretKey{})).publicKey;
        const NamespaceState state = stateOf(admin, "shop/dev");
        const Entry entry{state.items.find(key), must(sealItem({key, value}, publicKey, state.info.address))};
        return makeChange(catalogOf(admin), {editOf(state.info, {entry})});
    }

    /// All that the page shows, has in a tooltip or would copy.
    static QString everythingShown(Office &office)
    {
        QStringList texts{office.desk.messages()};
        auto &table = office.desk.get<QAbstractItemView>("entries");
        for (int row = 0; row < table.model()->rowCount(); ++row) {
            for (int column = 0; column < 3; ++column) {
                table.setCurrentIndex(table.model()->index(row, column));
                office.desk.page()->run(Command::Copy);
                texts << QGuiApplication::clipboard()->text() << table.currentIndex().data().toString()
                      << table.currentIndex().data(Qt::ToolTipRole).toString();
            }
            office.user.press("Return");
            for (const LineDiffView *view : office.desk.page()->findChildren<LineDiffView *>()) {
                for (const LinePair &pair : view->lines())
                    texts << toQString(pair.before.text) << toQString(pair.after.text);
            }
        }
        for (const QLabel *label : office.desk.page()->findChildren<QLabel *>())
            texts << label->text();
        return texts.join('\n');
    }

private slots:
    void aClustersFirstReleaseOffersWhatItWouldHide()
    {
        Office office;
        Backend &admin = office.server.admin();
        must(admin.submit(makeChange(catalogOf(admin), {creationOf(addressOf("shop/dev/east/application"))})).result());
        office.startWith(AdminToken, "shop/dev/east/application");
        office.user.press("Ctrl+N");
        office.user.fill("pool", "Tab");
        office.user.fill("9", "Return");
        office.user.press("Ctrl+S");
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "Nothing was sent yet");
        QVERIFY(office.desk.messages().contains("lose these keys: \"host\""));
        photograph(office.desk, "hidden");
        office.user.click("Copy them here");
        LETO_TRY_COMPARE(office.desk.messages(), "");
        submitReview(office.desk, office.user);
        LETO_TRY_COMPARE(contentOf(admin, "shop/dev/east/application"), "pool=9 host=d");
    }

    void aChangeInNoDraftGetsTheSameOffer()
    {
        Office office;
        office.startWith(AdminToken);
        review(office, changeTo(office.server.admin(), "shop/dev/west/application", "pool=9"));
        LETO_TRY_CONTAINS(office.desk.messages(), "lose these keys: \"host\"");
        office.user.click("Copy them here");
        LETO_TRY_COMPARE(office.desk.messages(), "");
        submitReview(office.desk, office.user);
        LETO_TRY_COMPARE(contentOf(office.server.admin(), "shop/dev/west/application"), "host=d pool=9");
    }

    void aPublicNamespaceIsOverriddenAndNamesWhomItReaches()
    {
        Office office;
        release(office.server.admin(), "platform/dev/logging", "level=info");
        office.startWith(AdminToken, "platform/dev/logging");
        office.run("Make the namespace public");
        submitReview(office.desk, office.user);
        QVERIFY(cellWith(office.desk.get<NamespaceTree>(), "platform/dev/logging · public").isValid());

        office.user.goTo("shop/dev");
        office.run("Override a public");
        photograph(office.desk, "override-dialog");
        office.user.click("Override");
        LETO_TRY_COMPARE(QApplication::activeModalWidget(), nullptr);
        QVERIFY(
            cellWith(office.desk.get<NamespaceTree>(), "shop/dev/logging · overrides the public namespace of platform")
                .isValid());
        QVERIFY(!office.desk.window().findChild<QAction *>("makePublic")->isEnabled());

        office.user.goTo("platform/dev/logging");
        setValue(office.desk, office.user, "level", "debug");
        office.user.press("Ctrl+S");
        LETO_TRY_CONTAINS(office.desk.messages(), "this reaches shop");
        photograph(office.desk, "public-review");
        office.run("Make the namespace public");
        LETO_TRY_CONTAINS(office.desk.get<Banner>("problems").text(), "shop");
    }

    void breachesBlockAndMistakesWarn()
    {
        Office office;
        office.startWith(AdminToken);
        review(office, changeTo(office.server.admin(), "shop/dev", "pool=400 host=d Host=e"));
        LETO_TRY_CONTAINS(office.desk.messages(), "\"Host\"");
        const Rule rule{.app = "shop", .namespaceName = "*", .key = "pool", .minimum = "1", .maximum = "100"};
        must(ask(office.server.admin(), request::SetRules{"shop", {}, {rule}}));
        LETO_TRY_CONTAINS(office.rows("entries"), "from 1 to 100");
        photograph(office.desk, "rules");
        office.user.press("Ctrl+Return");
        QVERIFY(office.desk.messages().contains("Nothing was submitted"));
        office.user.press("Space");
        office.user.click("I accept this");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=4 host=d Host=e");
    }

    void markingShowsNeitherValue()
    {
        Office office;
        must(office.server.admin()
                 .submit(changeTo(office.server.admin(), "shop/dev",
                                  Snapshot(std::array{makeItem({"pass", "hunter2\nline2"})})))
                 .result());
        const Change change = secretChange(office, "pass", "hunter3");
        office.startWith(AdminToken);
        review(office, change);
        QVERIFY(office.desk.messages().contains("Older backups"));
        photograph(office.desk, "secret-mark");
        const QString shown = everythingShown(office);
        QVERIFY2(!shown.contains("hunter") && !shown.contains("leto1"), qPrintable(shown));
        QVERIFY(shown.contains(toQString(SecretMask)) && shown.contains(toQString(SecretPlaceholder)));
    }

    void aConflictOverASecretIsSettledUnseen()
    {
        Office office;
        Backend &admin = office.server.admin();
        must(admin.submit(secretChange(office, "pass", "hunter1")).result());
        const Change mine = secretChange(office, "pass", "hunter2");
        must(admin.submit(secretChange(office, "pass", "hunter3")).result());
        office.startWith(AdminToken);
        review(office, mine);
        LETO_TRY_CONTAINS(office.desk.messages(), "1 conflict");
        const QString shown = everythingShown(office);
        QVERIFY2(!shown.contains("hunter") && !shown.contains("leto1"), qPrintable(shown));
        office.user.click("Edit");
        QCOMPARE(office.desk.get<QLineEdit>("conflictSecretEditor").displayText(), "");
        office.user.fill("hunter4");
        QVERIFY(!office.desk.get<QLineEdit>("conflictSecretEditor").displayText().contains("hunter"));
        photograph(office.desk, "secret-conflict");
        office.user.press("Return");
        QVERIFY(!everythingShown(office).contains("hunter"));
        submitReview(office.desk, office.user);
        const ItemPtr stored = stateOf(admin, "shop/dev").items.find("pass");
        QVERIFY(stored->isSecret());
        QCOMPARE(must(ask(admin, request::RevealSecret{*stored})).value.shown(), "hunter4");
    }
};

LETO_TEST(ReviewNotesTest)

} // namespace leto::test

#include "notes_test.moc"
