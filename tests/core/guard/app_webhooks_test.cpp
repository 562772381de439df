#include "tests/core/guard/stage.h"
#include "tests/support/receiver/receiver.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace leto;
using namespace leto::test;

/// The webhooks of an app's admins, through a server. Every URL is that of a receiver which the test has started.
class AppWebhooksTest : public ServedTest {
    Q_OBJECT

    /// Makes the apps shop and bank, and opens loopback to webhooks.
    Backend &shopsAdmin()
    {
        for (const char *address : {"shop/prod", "shop/dev", "bank/prod"})
            release(admin(), address, "a=1");
        Clients clients;
        must(ask(clients.connect(server().storePath()), request::AllowWebhookNetwork{"127.0.0.1"}));
        return server().user("mei", Role::Admin, "shop");
    }

    static WebhookId add(Backend &backend, const Receiver &receiver, std::string_view scope)
    {
        return must(ask(backend, request::AddWebhook{receiver.url(), scopeOf(scope)})).webhook.id;
    }

    static std::vector<WebhookDelivery> logOf(Backend &backend, WebhookId id)
    {
        return must(ask(backend, request::ListWebhookDeliveries{id}));
    }

    static QJsonObject eventAt(Receiver &receiver, std::size_t place)
    {
        return QJsonDocument::fromJson(receiver.posts(place + 1).at(place).body).object();
    }

    void proposeAcross(const char *first, const char *second)
    {
        Change change = must(combineChanges({changeTo(admin(), first, "a=2"), changeTo(admin(), second, "a=2")}));
        change.title = change.description = "marker";
        must(ask(admin(), request::Propose{change}));
    }

private slots:
    void anAppsAdminManagesOnlyItsWebhooks()
    {
        Receiver receiver;
        Backend &mei = shopsAdmin();
        const WebhookId own = add(mei, receiver, "shop/prod");
        const WebhookId given = add(admin(), receiver, "shop");
        for (const char *scope : {"*", "*/prod", "bank", "nothing"})
            QVERIFY_FAILS(ask(mei, request::AddWebhook{receiver.url(), scopeOf(scope)}), ErrorKind::Forbidden,
                          "role admin");
        for (const WebhookId id : {add(admin(), receiver, "bank"), add(admin(), receiver, "*"), WebhookId{99}}) {
            QVERIFY_FAILS(ask(mei, request::TestWebhook{id}), ErrorKind::NotFound, "There is no webhook");
            QVERIFY_FAILS(ask(mei, request::ListWebhookDeliveries{id}), ErrorKind::NotFound, "There is no webhook");
            QVERIFY_FAILS(ask(mei, request::RetryWebhookDelivery{id, 1}), ErrorKind::NotFound, "There is no webhook");
            QVERIFY_FAILS(ask(mei, request::RemoveWebhook{id}), ErrorKind::NotFound, "There is no webhook");
        }
        QVERIFY_FAILS(ask(server().user("li", Role::Release), request::ListWebhooks{}), ErrorKind::Forbidden,
                      "role admin");

        const WebhookSettings seen = must(ask(mei, request::ListWebhooks{}));
        QVERIFY(seen.networks.empty() && seen.webhooks.size() == 2);
        QCOMPARE(seen.webhooks[0].url, receiver.url());
        QCOMPARE(seen.webhooks[1].url, SecretPlaceholder);

        must(ask(mei, request::TestWebhook{own}));
        QTRY_COMPARE_WITH_TIMEOUT(logOf(mei, own).at(0).state, WebhookState::Delivered, 60'000);
        must(ask(mei, request::RetryWebhookDelivery{own, 1}));
        must(ask(admin(), request::RemoveWebhook{own}));
        must(ask(mei, request::RemoveWebhook{given}));
        QStringList records;
        for (const AuditRecord &record : must(ask(mei, request::ListAudit{}))) {
            if (record.action.ends_with("-webhook"))
                records.prepend(toQString(record.action + ": " + record.detail));
        }
        const QString ofOwn = "-webhook: webhook 1 to 127.0.0.1 for shop/prod";
        QCOMPARE(records,
                 (QStringList{"add" + ofOwn, "test" + ofOwn, "retry" + ofOwn, "remove" + ofOwn,
                              "remove-webhook: webhook 2 for shop"}));
    }

    void itNeverHearsOfALaterAppOfTheSameName()
    {
        Receiver receiver;
        Backend &mei = shopsAdmin();
        const WebhookId bound = add(mei, receiver, "shop");
        const WebhookId unbound = add(admin(), receiver, "shop");
        request::Submit deletion{must(deletionOf(catalogOf(admin()), scopeOf("shop")))};
        deletion.accept = Consent::automatic();
        must(ask(admin(), deletion));
        QCOMPARE(logOf(admin(), bound).size(), 1U);

        Backend &later = server().user("later", Role::Admin, "shop");
        QVERIFY_FAILS(ask(later, request::AddWebhook{receiver.url(), scopeOf("shop")}), ErrorKind::NotFound, "no app");
        QVERIFY(must(ask(later, request::ListWebhooks{})).webhooks.empty());
        release(later, "shop/prod", "a=1");
        must(ask(later, request::Propose{changeTo(later, "shop/prod", "a=2")}));
        QCOMPARE(logOf(admin(), bound).size(), 1U);
        QVERIFY(!ask(later, request::TestWebhook{bound}) && !ask(mei, request::TestWebhook{bound}));
        QCOMPARE(must(ask(later, request::ListWebhooks{})).webhooks.size(), 1U);
        QVERIFY(logOf(admin(), unbound).size() == 3 && logOf(later, unbound).size() == 2);
        QVERIFY_FAILS(ask(later, request::RetryWebhookDelivery{unbound, 1}), ErrorKind::NotFound, "no delivery");

        must(ask(admin(), request::RemoveWebhook{bound}));
        for (const AuditRecord &record : must(ask(later, request::ListAudit{})))
            QVERIFY(!record.action.ends_with("-webhook"));
    }

    void aChangeAcrossAppsTellsOneAppNothingOfTheOther()
    {
        Receiver ofShop;
        Receiver ofProd;
        Backend &mei = shopsAdmin();
        must(ask(admin(), request::GrantRole{"mei", Role::View, {}}));
        const WebhookId id = add(mei, ofShop, "shop/prod");
        add(admin(), ofProd, "shop/prod");
        proposeAcross("shop/prod", "bank/prod");
        const QByteArray body = ofShop.posts(1).at(0).body;
        QVERIFY2(!body.contains("marker") && !body.contains("bank") && body.contains("shop/prod"), body);
        QCOMPARE(logOf(mei, id).at(0).title, "");
        QCOMPARE(eventAt(ofProd, 0)["description"], "marker");

        proposeAcross("shop/prod", "shop/dev");
        QCOMPARE(eventAt(ofShop, 1)["title"], "marker");
    }

    void oneAppCannotUseUpTheStoresWebhooks()
    {
        Receiver receiver;
        Backend &mei = shopsAdmin();
        for (int i = 0; i < 10; ++i)
            add(mei, receiver, "shop/env" + std::to_string(i));
        QVERIFY_FAILS(ask(mei, request::AddWebhook{receiver.url(), scopeOf("SHOP/more")}), ErrorKind::Invalid,
                      "at most 10");
        add(admin(), receiver, "shop");
        add(server().user("li", Role::Admin, "bank"), receiver, "bank");
    }

    void aProposedAccessKeyIsAnnouncedWithoutItsSecret()
    {
        Receiver receiver;
        Backend &mei = shopsAdmin();
        const WebhookId id = add(mei, receiver, "shop");
        const WebhookId ofDev = add(mei, receiver, "shop/dev");
        const WebhookId ofReleases =
            must(ask(admin(), request::AddWebhook{receiver.url(), {}, true, false})).webhook.id;
        must(ask(admin(), request::SetApprovalRule{scopeOf("shop/prod")}));
        must(ask(mei, request::CreateAccessKey{.app = "shop", .env = "dev", .propose = true}));
        const IssuedAccessKey issued =
            must(ask(mei, request::CreateAccessKey{.app = "shop", .env = "prod", .name = "2027", .propose = true}));
        must(ask(admin(), request::ApproveAccessKey{issued.key.id}));
        QVERIFY(logOf(mei, id).size() == 2 && logOf(mei, ofDev).empty() && logOf(admin(), ofReleases).empty());

        const QJsonObject proposed = eventAt(receiver, 0);
        QVERIFY(proposed["event"] == "access-key" && proposed["action"] == "propose" && proposed["title"] == "2027"
                && proposed["scope"] == "shop/prod" && proposed["accessKey"].toInteger() == issued.key.id);
        QCOMPARE(proposed["missingApprovals"][0]["count"], 1);
        QVERIFY(eventAt(receiver, 1).value("missingApprovals").toArray().isEmpty());
        for (const Receiver::Post &post : receiver.posts())
            QVERIFY(!post.body.contains(issued.secret.c_str()));
    }
};

LETO_TEST(AppWebhooksTest)
#include "app_webhooks_test.moc"
