#include "app/desktop/look/banner.h"
#include "core/model/requests/schedule_requests.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/webhook_requests.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"
#include "tests/support/receiver/receiver.h"
#include "tests/support/service/raw_client.h"

#include <QAbstractButton>
#include <QDateTimeEdit>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QTextEdit>

namespace leto::test {

class GuardsWindowTest : public QObject {
    Q_OBJECT

    static Proposal proposePool(Backend &author)
    {
        Change change = changeTo(author, "shop/prod", "pool=8 host=p");
        change.title = "A larger pool";
        return must(ask(author, request::Propose{change}));
    }

private slots:
    void aProposalIsScheduledInLocalTime()
    {
        Office office;
        proposePool(office.server.user("bob", Role::Modify));
        office.startWith(AdminToken);
        office.user.click(office.desk.get<QListWidget>("proposals"), "A larger pool");
        LETO_TRY_CONTAINS(office.desk.messages(), "still applies");
        office.user.click("Schedule…");
        office.desk.get<QDateTimeEdit>().setDateTime(QDateTime::currentDateTime().addDays(-1));
        office.user.press("Return");
        QTRY_VERIFY(!office.desk.get<QDialog>().findChild<Banner *>()->text().isEmpty());
        const QDateTime when(QDate::currentDate().addDays(2), QTime(4, 30));
        office.desk.get<QDateTimeEdit>().setDateTime(when);
        photograph(office.desk, "schedule-dialog");
        office.user.press("Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "It will be released at " + when.toString("yyyy-MM-dd 04:30 t"));
        QCOMPARE(catalogOf(office.server.admin()).proposals.at(0).schedule->time,
                 Time(std::chrono::seconds(when.toSecsSinceEpoch())));
        photograph(office.desk, "scheduled");
        office.user.click("Unschedule");
        LETO_TRY_CONTAINS(office.desk.messages(), "waiting to be released");
        QVERIFY(!catalogOf(office.server.admin()).proposals.at(0).schedule);
    }

    void aHeldProposalSaysWhy()
    {
        Office office;
        Backend &admin = office.server.admin();
        const Proposal proposal = proposePool(admin);
        must(ask(admin, request::ScheduleProposal{1, proposal.fingerprint, currentTime() + std::chrono::seconds(3)}));
        release(admin, "shop/prod", "pool=5 host=p");
        office.startWith(AdminToken);
        office.user.press("Ctrl+Shift+P");
        LETO_TRY_CONTAINS(office.rows("allProposals"), "Held: ");
        photograph(office.desk, "held-list");
        office.user.press("Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "and is held: shop/prod/default/application: admin changed");
        photograph(office.desk, "held");
    }

    void whatAScriptWritesIsOneProposal()
    {
        Office office;
        const QByteArray token = QByteArray::fromStdString(office.hire("ci", Role::Modify));
        for (const QByteArray key : {"ttl", "retries", "mode"}) {
            const QByteArray item =
                QByteArray(R"({"value":"1","dataChangeCreatedBy":"ada","key":"KEY"})").replace("KEY", key);
            const QByteArray items = "/openapi/v1/envs/dev/apps/shop/clusters/default/namespaces/application/items";
            QCOMPARE(RawClient(office.server.port()).exchange(RawClient::format("POST", items, token, item)).status,
                     200);
        }
        office.startWith(AdminToken);
        LETO_TRY_CONTAINS(office.rows("proposals"), "ttl, retries, mode");
        office.user.click(office.desk.get<QListWidget>("proposals"), office.rows("proposals"));
        LETO_TRY_CONTAINS(office.rows("entries"), "mode||1");
        photograph(office.desk, "open-api-proposal");
        QVERIFY(office.desk.get<QTextEdit>("discussion").toPlainText().count("revised") <= 1);
    }

    void aWebhookIsAddedTriedAndRemoved()
    {
        const Receiver receiver;
        Office office;
        office.desk.release("shop/dev", "pool=4");
        office.desk.start();
        office.run("Administration");
        office.user.click("Webhooks");
        office.user.click("Add a webhook…");
        office.type("url", toQString(receiver.url()));
        photograph(office.desk, "webhook-dialog");
        office.type("scope", "shop", "Return");
        QVERIFY(!office.desk.get<QLineEdit>("secret").text().isEmpty());
        office.user.click("Close");
        LETO_TRY_CONTAINS(office.rows("webhooks"), "/204|Leto's signed JSON|shop|releases, proposals");
        office.user.click("Send a test");
        LETO_TRY_CONTAINS(office.rows("webhookLog"), "HTTP 204");
        photograph(office.desk, "webhooks");
        office.user.click("Remove");
        office.user.click("Remove it");
        LETO_TRY_COMPARE(office.rows("webhooks"), "");
        QCOMPARE(office.rows("webhookLog"), "");
    }

    void theSecretsKeyIsRotated()
    {
        Office office;
        const QString first = toQString(must(ask(office.server.admin(), request::MakeSecretKey{})).publicKey);
        office.startWith(AdminToken);
        office.run("Administration");
        office.user.click("Secrets");
        LETO_TRY_COMPARE(office.rows("secretKey"), first + "|In use");
        office.user.click("Rotate…");
        photograph(office.desk, "rotate");
        office.user.click("Rotate the key");
        LETO_TRY_CONTAINS(office.desk.messages(), "The key is rotated");
        const QString second = toQString(catalogOf(office.server.admin()).publicKey);
        QVERIFY(second != first);
        LETO_TRY_CONTAINS(office.rows("secretKey"), second);
    }
};

LETO_TEST(GuardsWindowTest)

} // namespace leto::test

#include "guards_test.moc"
