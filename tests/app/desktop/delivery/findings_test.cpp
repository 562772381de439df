#include "app/desktop/history/history_page.h"
#include "app/desktop/review/change_model.h"
#include "app/desktop/review/findings_view.h"
#include "app/desktop/review/review_page.h"
#include "app/desktop/search/hit_table.h"
#include "app/desktop/shell/tab_navigator.h"
#include "core/formats/plan/plan.h"
#include "core/model/requests/delivery_requests.h"
#include "core/model/requests/rule_requests.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"
#include "core/secrets/sealing.h"
#include "core/wire/signature.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"
#include "tests/support/service/raw_client.h"

#include <QDialog>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPushButton>

namespace leto::test {

/// What a change does to what clients get, as the window tells and guards it.
class FindingsWindowTest : public QObject {
    Q_OBJECT

    static TabNavigator &navigator(Office &office) { return *office.desk.window().findChild<TabNavigator *>(); }

    static void review(Office &office, Change change)
    {
        navigator(office).reviewChange(std::move(change), {});
        office.desk.settle();
    }

    static void sendGray(Office &office, std::string_view pairs)
    {
        Change change = changeTo(office.server.admin(), "shop/dev", pairs);
        change.sets[0] = sendingToGray(change.sets[0], {{.labels = {"canary"}}}, {});
        must(office.server.admin().submit(change).result());
    }

    static void makePublic(Office &office, std::string_view pairs)
    {
        release(office.server.admin(), "platform/dev/db", pairs);
        must(ask(office.server.admin(), request::SetPublic{"platform", "db"}));
    }

    /// What a client of shop with the label canary gets, as "a=1 b=2", sorted.
    static QString served(Office &office, const QByteArray &place = "default/application")
    {
        const QByteArray target = "/envs/dev/configs/shop/" + place + "?ip=10.0.0.1&label=canary";
        const std::string secret = must(ask(office.server.admin(), request::CreateAccessKey{"shop", "dev"})).secret;
        const QByteArray time = QByteArray::number(QDateTime::currentMSecsSinceEpoch());
        const QByteArray signature = signRead(secret, time.toStdString(), target.toStdString()).c_str();
        const QByteArray read = "GET " + target + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Apollo shop:"
            + signature + "\r\nTimestamp: " + time + "\r\n\r\n";
        const QByteArray body = RawClient(office.server.port()).exchange(read).body;
        const QJsonObject items = QJsonDocument::fromJson(body)["configurations"].toObject();
        QStringList pairs;
        for (const QString &key : items.keys())
            pairs += key + '=' + items[key].toString();
        return pairs.join(' ');
    }

    static Change sealing(Office &office, std::string_view address, const Item &clear)
    {
        Backend &admin = office.server.admin();
        const std::string publicKey = must(ask(admin, request::MakeSecretKey{})).publicKey;
        const NamespaceState state = stateOf(admin, address);
        const Entry entry{state.items.find(clear.key), must(sealItem(clear, publicKey, state.info.address))};
        return makeChange(catalogOf(admin), {editOf(state.info, {entry})});
    }

    /// How many of the window's tables, in front or not, have the text in a cell.
    static int tablesWith(Office &office, const QString &text)
    {
        int count = 0;
        for (const auto *model : office.desk.window().findChildren<QAbstractTableModel *>()) {
            bool has = false;
            for (int cell = 0; cell < model->rowCount() * model->columnCount(); ++cell)
                has = has
                    || model->index(cell / model->columnCount(), cell % model->columnCount())
                           .data()
                           .toString()
                           .contains(text);
            count += has ? 1 : 0;
        }
        return count;
    }

    static void untick(Office &office, const QString &key)
    {
        office.user.click(office.desk.get<QAbstractItemView>("entries"), key, 2);
        office.user.press("Space");
    }

private slots:
    void openPagesDropAValueThatBecomesSecret()
    {
        Office office;
        Backend &admin = office.server.admin();
        release(admin, "shop/dev", "pool=4 host=d pw=hunter1");
        must(ask(admin, request::Propose{changeTo(admin, "shop/dev", "pool=4 host=d pw=hunter2")}));
        office.startWith(AdminToken);
        navigator(office).openHistory(addressOf("shop/dev"), "pw");
        navigator(office).openProposal(1);
        review(office, changeTo(admin, "shop/dev", "pool=5 host=d pw=hunter3"));
        const QPointer plan = office.desk.find<ReviewPage>();
        office.user.press("Ctrl+Shift+F");
        office.user.fill("pw");
        LETO_TRY_COMPARE(tablesWith(office, "hunter"), 5);
        office.user.goTo("shop/prod");

        const Proposal revised =
            must(ask(admin, request::ReviseProposal{1, sealing(office, "shop/dev", {"pw", "hunter2"})}));
        must(ask(admin, request::ReleaseProposal{1, revised.fingerprint}));
        LETO_TRY_COMPARE(tablesWith(office, "hunter"), 0);
        plan->exportReport(office.desk.path("report.md"));
        office.desk.settle();
        const QString report = toQString(fileContents(office.desk.path("report.md")));
        QVERIFY2(report.contains("pool") && !report.contains("hunter"), qPrintable(report));
    }

    void aReleaseThatAGrayChangeHidesIsNotCalledComplete()
    {
        Office office;
        sendGray(office, "pool=0 host=d");
        office.startWith(AdminToken, "shop/dev");
        QCOMPARE(served(office), "host=d pool=0");
        setValue(office.desk, office.user, "pool", "8");
        office.user.press("Ctrl+S");
        QVERIFY(office.desk.get<Banner>("hidden-by-gray").text().contains("\"pool\""));
        submitReview(office.desk, office.user);
        QCOMPARE(office.user.actions(), 4);
        QCOMPARE(served(office), "host=d pool=0");
        const auto &strip = office.desk.get<Banner>("delivery");
        LETO_TRY_CONTAINS(strip.text(), "1 of 1");
        QVERIFY(strip.text().contains("hidden by its gray change"));
        QCOMPARE(strip.kind(), Banner::Kind::Warning);
        photograph(office.desk, "hidden-by-gray");
    }

    void aRollbackTakesItsKeysOutOfTheGrayChange()
    {
        Office office;
        Backend &admin = office.server.admin();
        release(admin, "shop/dev", "pool=5 host=e");
        sendGray(office, "pool=6 host=f");
        office.startWith(AdminToken);
        navigator(office).openHistory(addressOf("shop/dev"), {});
        LETO_TRY_CONTAINS(office.rows("entries"), "pool|4|5");
        office.user.press("Alt+B");
        LETO_TRY_CONTAINS(office.desk.messages(), "gray values any more: \"host\", \"pool\"");
        untick(office, "host");
        LETO_TRY_CONTAINS(office.desk.messages(), "gray values any more: \"pool\".");
        release(admin, "shop/dev", "pool=7 host=e");
        LETO_TRY_CONTAINS(office.desk.messages(), "1 conflict");
        office.user.click(office.desk.get<QAbstractItemView>("entries"), "pool", 2);
        office.user.click("Keep mine");
        LETO_TRY_CONTAINS(office.desk.messages(), "gray values any more: \"pool\".");
        photograph(office.desk, "rollback-gray");
        submitReview(office.desk, office.user);
        QCOMPARE(served(office), "host=f pool=4");
    }

    void deletingANamespaceEndsItsGrayChange()
    {
        Office office;
        Backend &admin = office.server.admin();
        sendGray(office, "pool=9999 host=d");
        office.startWith(AdminToken);
        review(office, must(deletionOf(catalogOf(admin), scopeOf("shop/dev"))));
        QVERIFY(office.desk.get<Banner>("leaves-gray").text().contains("\"pool\""));
        submitReview(office.desk, office.user);
        const Rule rule{.app = "shop", .namespaceName = "*", .key = "pool", .maximum = "100"};
        must(ask(admin, request::SetRules{"shop", {}, {rule}}));
        review(office, must(restorationOf(catalogOf(admin), scopeOf("shop/dev"))));
        submitReview(office.desk, office.user);
        QCOMPARE(served(office), "host=d pool=4");
    }

    void aClusterLosesKeysOnlyWithTheTick()
    {
        Office office;
        Backend &admin = office.server.admin();
        office.startWith(AdminToken);
        review(office, changeTo(admin, "shop/dev/east/application", "pool=9 only=1"));
        office.user.press("Ctrl+Return");
        office.user.press("Ctrl+Return");
        QCOMPARE(served(office, "east/application"), "host=d pool=4");
        office.user.press("Space");
        QVERIFY(office.button("I accept this")->isChecked());
        untick(office, "pool");
        QVERIFY(office.desk.messages().contains("\"pool\""));
        QVERIFY(!office.button("I accept this")->isChecked());
        office.user.click("I accept this");
        submitReview(office.desk, office.user);
        QCOMPARE(served(office, "east/application"), "only=1");
    }

    void aNewNamespaceInheritsOnlyWithTheTick()
    {
        Office office;
        makePublic(office, "url=theirs");
        office.startWith(AdminToken, "shop/dev");
        office.run("New namespace");
        office.type("namespace", "db", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "also get these keys from there: \"url\"");
        office.user.press("Ctrl+Return");
        QVERIFY(!catalogOf(office.server.admin()).find(addressOf("shop/dev/db")));
        office.user.press("Space");
        submitReview(office.desk, office.user);
        QVERIFY(catalogOf(office.server.admin()).find(addressOf("shop/dev/db")));
    }

    void sharingIsAChangeLikeAnyOther()
    {
        Office office;
        Backend &admin = office.server.admin();
        release(admin, "platform/dev/db", "url=dev");
        release(admin, "platform/prod/db", "url=prod");
        must(admin.submit(sealing(office, "platform/prod/db", {"auth", "hunter2"})).result());
        office.requireApproval("platform/prod");
        office.startWith(office.hire("mei", Role::Admin), "platform/dev/db");
        for (const bool opens : {true, false}) {
            office.user.goTo("platform/dev/db");
            office.run("Make the namespace public");
            LETO_TRY_CONTAINS(office.desk.messages(), opens ? "read these secrets" : "loses these keys");
            office.user.press("Space");
            QVERIFY(!office.desk.page()->supports(Command::Submit));
            office.user.press("Space");
            office.user.press("Ctrl+Return");
            photograph(office.desk, opens ? "make-public" : "make-private");
            QCOMPARE(catalogOf(admin).proposals.size(), 0U);
            office.user.press("Space");
            office.user.press("Ctrl+Return");
            LETO_TRY_CONTAINS(office.desk.messages(), "still applies");
            QCOMPARE(catalogOf(admin).findPublic("db") != nullptr, !opens);
            QVERIFY(!office.button("I accept this"));

            const Proposal proposal = catalogOf(admin).proposals.at(0);
            must(ask(admin, request::ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint}));
            LETO_TRY_CONTAINS(office.desk.messages(), "Approved by admin");
            office.user.press("Ctrl+Return");
            office.user.press("Return");
            LETO_TRY_CONTAINS(office.toast(), opens ? "is public" : "is private");
            QCOMPARE(catalogOf(admin).findPublic("db") != nullptr, opens);
        }
    }

    void aProposalNeedsTheTickForWhatHasComeUpSince_data()
    {
        QTest::addColumn<QString>("button");
        QTest::newRow("release") << "Release";
        QTest::newRow("schedule") << "Schedule…";
    }

    void aProposalNeedsTheTickForWhatHasComeUpSince()
    {
        QFETCH(QString, button);
        Office office;
        Backend &admin = office.server.admin();
        must(ask(admin, request::Propose{changeTo(admin, "shop/dev", "pool=4 host=d timeout=2")}));
        release(admin, "shop/dev", "pool=4 host=d Timeout=1");
        office.startWith(AdminToken);
        navigator(office).openProposal(1);
        LETO_TRY_CONTAINS(office.desk.messages(), "differ only by letter case");
        office.user.click(button);
        QVERIFY(!office.desk.find<QDialog>());
        QCOMPARE(contentOf(admin, "shop/dev"), "pool=4 host=d Timeout=1");
        photograph(office.desk, "proposal-consent");
        office.user.press("Space");
        office.user.click(button);
        if (office.desk.find<QDialog>())
            office.user.press("Return");
        LETO_TRY_CONTAINS(office.desk.messages(),
                          button == "Release" ? "This proposal is closed" : "It will be released at");
    }

    void findingsThatNeedConsentComeFirst()
    {
        Office office;
        Backend &admin = office.server.admin();
        release(admin, "shop/dev", "pool=4 host=d Timeout=1 url=${host}");
        sendGray(office, "pool=0 host=d Timeout=1 url=${host}");
        Change change = changeTo(admin, "shop/dev", "pool=8 Timeout=1 url=${host} timeout=2 db.password=x");
        change.sets[0].entries.push_back({nullptr, makeItem({"region", "eu "})});
        change.sets.push_back(changeTo(admin, "shop/prod/east/application", "only=1").sets[0]);
        office.startWith(AdminToken);
        review(office, change);
        QStringList kinds;
        for (const Banner *banner : office.desk.get<FindingsView>().widget()->findChildren<Banner *>())
            kinds += banner->objectName();
        QCOMPARE(kinds.join(' '),
                 "lost-keys case-twin hidden-by-gray looks-like-secret stray-space dangling-reference");
        photograph(office.desk, "findings");
        office.user.click(*office.desk.get<Banner>("stray-space").findChild<QPushButton *>());
        QCOMPARE(office.desk.page()->currentKey(), "region");

        office.user.click("Copy them here");
        office.user.press("Ctrl+Return");
        photograph(office.desk, "findings-consent");
        QVERIFY(!stateOf(admin, "shop/dev").items.find("timeout"));
        office.user.press("Space");
        submitReview(office.desk, office.user);
        QVERIFY(stateOf(admin, "shop/dev").items.find("timeout"));
        QCOMPARE(contentOf(admin, "shop/prod/east/application"), "pool=4 host=p only=1");
    }

    void anUnchangedPlanNeedsNoApproval()
    {
        Office office;
        Backend &admin = office.server.admin();
        must(savePlan(office.desk.path("x.letoplan"), changeTo(admin, "shop/prod", "pool=8 host=p")));
        release(admin, "shop/prod", "pool=8 host=p");
        office.requireApproval("shop/prod");
        office.startWith(office.hire("mei", Role::Release));
        office.desk.window().openPlan(office.desk.path("x.letoplan"));
        LETO_TRY_CONTAINS(office.rows("entries"), "Already applied");
        submitReview(office.desk, office.user);
        LETO_TRY_CONTAINS(office.desk.messages(), "already had these values");
        QCOMPARE(catalogOf(admin).proposals.size(), 0U);
    }

    void aReplacementLeavesGrayHitsAlone()
    {
        Office office;
        release(office.server.admin(), "shop/dev", "pool=4 host=db1");
        sendGray(office, "pool=4 host=db1-canary");
        office.startWith(AdminToken);
        office.user.press("Ctrl+Shift+F");
        office.user.fill("db1", "Tab");
        LETO_TRY_CONTAINS(office.rows("hits"), "shop/dev/application (gray)|host|db1-canary");
        auto &hits = office.desk.get<HitTable>();
        office.user.click(hits, "db1-canary", HitModel::TickColumn);
        QCOMPARE(hits.currentIndex().siblingAtColumn(HitModel::TickColumn).data(Qt::CheckStateRole), Qt::Unchecked);
        photograph(office.desk, "search-gray");
        office.type("searchReplacement", "db2", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "hidden by its gray change");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=4 host=db2");
        QCOMPARE(served(office), "host=db1-canary pool=4");
    }
};

LETO_TEST(FindingsWindowTest)

} // namespace leto::test

#include "findings_test.moc"
