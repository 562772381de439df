#include "core/model/requests/all_requests.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// A store and its backup, as the last Leto without groups wrote them.
class Schema12Test : public QObject {
    Q_OBJECT

    static constexpr const char *RavisToken = "leto_12747317121f021781b4b9aebe51ce72aa1cb1c8c9af9d3ecf09e1ab0a65578a";
    /// Its user is disabled.
    static constexpr const char *IdleToken = "leto_fc9c70aed4d9b56bbde0ac2f1c5c1a194bbc68efc4f98494c37a23339b7fa96b";

    static std::string fixture(const QString &suffix)
    {
        const std::string bytes = fileContents(sourcePath("tests/core/store/fixtures/schema-12" + suffix));
        return suffix.endsWith(".z") ? qUncompress(QByteArray::fromStdString(bytes)).toStdString() : bytes;
    }

private slots:
    void itsAccountsAndPolicyHold_data()
    {
        QTest::addColumn<bool>("isBackup");
        QTest::newRow("store") << false;
        QTest::newRow("backup") << true;
    }
    void itsAccountsAndPolicyHold()
    {
        QFETCH(bool, isBackup);
        const Letoctl leto;
        putFile(leto.store() + "-key", fixture(".leto-key"));
        putFile(isBackup ? leto.path("copy") : leto.store(), fixture(isBackup ? ".letobackup.z" : ".leto.z"));
        if (isBackup)
            leto.ok("restore copy");
        QVERIFY_RUN(leto.run("check"), 0, "No damage");
        QVERIFY_RUN(leto.run("approval list"), 0, "1 approval");
        QVERIFY_RUN(leto.run("set shop/prod pool=5"), 4, "requires approval");

        TestServer server(leto.store());
        Backend &mei = server.connect(must(ask(server.connect(""), request::SignIn{"mei", "mei password"})).secret);
        const AccessKey key = must(ask(mei, request::ListAccessKeys{})).at(0);
        QVERIFY(key.name == "web" && key.mode == KeyMode::Enforce && !key.proposedMode);
        const Webhook webhook = must(ask(mei, request::ListWebhooks{})).webhooks.at(0);
        QVERIFY(webhook.scope == scopeOf("quiet") && webhook.format == WebhookFormat::Leto);

        QVERIFY_OK(ask(mei, request::DisableUser{"gone", false}));
        QVERIFY_FAILS(server.connect(IdleToken).catalog().result(), ErrorKind::Unauthenticated, "revoked");

        Backend &ravi = server.connect(RavisToken);
        QVERIFY(!must(ask(ravi, request::ListTokens{"ravi"})).at(0).isNarrowed());
        QVERIFY(catalogOf(ravi).grants == (std::vector<Grant>{{Role::Release, scopeOf("shop")}}));
        QCOMPARE(must(ask(ravi, request::RevealSecret{*stateOf(ravi, "shop/prod").items.find("pw")})).value.shown(),
                 "first-secret");
        const Proposal proposal = catalogOf(ravi).proposals.at(0);
        QVERIFY(proposal.isApproved());
        QVERIFY_OK(ask(ravi, request::ReleaseProposal{proposal.id, proposal.fingerprint}));
        QCOMPARE(leto.ok("get shop/prod pool"), "8\n");
        QVERIFY_RUN(leto.run("check"), 0, "No damage");
    }
};

LETO_TEST(Schema12Test)

} // namespace leto::test

#include "schema_12_test.moc"
