#include "app/desktop/look/text_table.h"
#include "app/desktop/transfer/apollo_dialog.h"
#include "tests/app/desktop/guards/guard_steps.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QTcpServer>

using namespace leto;
using namespace leto::test;

namespace {

void takeNextStep(const Desk &desk, Admin &admin, const QString &button)
{
    admin.click(button);
    waitUntil("the run to end", [&] { return !desk.get<ApolloDialog>().isBusy(); });
}

} // namespace

class ApolloDialogTest : public QObject {
    Q_OBJECT

private slots:
    void anExportIsTriedFirstAndComparedLast()
    {
        LETO_REQUIRE_SHARED("apollo/samples/environment.zip");
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.goTo("Import from Apollo");
        admin.fill(sharedPath("apollo/samples/environment.zip"));
        takeNextStep(desk, admin, "Dry run");
        QVERIFY2(desk.messages().contains("15 of 15 namespaces"), qPrintable(desk.messages()));
        QCOMPARE(desk.get<TextTable>("apolloNamespaces").model()->rowCount(), 15);
        QCOMPARE(desk.catalog().namespaces.size(), 1U);
        takePicture(desk, "apollo-plan");

        // Other options need another dry run.
        admin.click(desk.get<QCheckBox>("apolloRelease"));
        takeNextStep(desk, admin, "Dry run");
        takeNextStep(desk, admin, "Import");
        QVERIFY2(desk.messages().contains("Alike on both sides: 15 of 15"), qPrintable(desk.messages()));
        QCOMPARE(desk.state("wire-shop/LOCAL").items.size(), 11U);
        takePicture(desk, "apollo-done");
        admin.click("Close");
        QVERIFY(!desk.find<ApolloDialog>());
    }

    void aNamespaceFileBecomesAProposalAndAnErrorKeepsTheFields()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.goTo("Import from Apollo");
        admin.fill(desk.path("db.properties"));
        admin.click(desk.get<QLineEdit>("apolloAddress"));
        admin.fill("shop/dev/db");
        takeNextStep(desk, admin, "Dry run");
        QVERIFY2(desk.messages().contains("db.properties"), qPrintable(desk.messages()));

        putFile(desk.path("db.properties"), R"([{"key": "host", "value": "db1", "type": 0, "lineNum": 1}])");
        takeNextStep(desk, admin, "Dry run");
        takeNextStep(desk, admin, "Import");
        QCOMPARE(desk.catalog().proposals.size(), 1U);
        QVERIFY(desk.messages().contains("once a proposal is released"));
    }

    void aPortalThatDoesNotAnswerCanBeStopped()
    {
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.goTo("Import from Apollo");
        admin.fill(QString("http://127.0.0.1:%1").arg(silent.serverPort()));
        admin.click(desk.get<QLineEdit>("apolloSecret"));
        admin.fill("token", "Return");
        waitUntil("the request", [&] { return silent.hasPendingConnections(); });
        takePicture(desk, "apollo-portal");
        QVERIFY(desk.get<ApolloDialog>().isBusy());
        takeNextStep(desk, admin, "Stop");
        QCOMPARE(desk.get<QLineEdit>("apolloSecret").text(), "token");
        QCOMPARE(desk.catalog().namespaces.size(), 1U);
    }
};

LETO_TEST(ApolloDialogTest)
#include "apollo_test.moc"
