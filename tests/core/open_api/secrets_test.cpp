#include "core/model/requests/all_requests.h"
#include "core/secrets/sealing.h"
#include "tests/core/open_api/script.h"
#include "tests/secrets/traces.h"

#include <QFileInfo>
#include <QJsonObject>

#include <set>

namespace leto::test {

/// What a script writes to a secret key stays secret, and no reply confirms a guess.
class OpenSecretsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestServer> m_server;

    Backend &admin() { return m_server->admin(); }
    NamespaceInfo infoOf(std::string_view address) { return stateOf(admin(), address).info; }
    QStringList filesWithNeedle() const { return filesHolding(QFileInfo(m_server->storePath()).path(), "needle"); }

    Script scriptWith(Role role, std::string_view address = "shop/dev")
    {
        return {*m_server, addUser(admin(), "robot", role, "shop"), address};
    }

    void addSecret(std::string_view address, SetKind kind = {})
    {
        const std::string key = must(ask(admin(), request::MakeSecretKey{})).publicKey;
        const ItemPtr secret = must(sealItem({"pin", "needle-0"}, key, addressOf(address)));
        ItemChangeSet set = editOf(infoOf(address), {{nullptr, secret}});
        set.kind = std::move(kind);
        must(ask(admin(), request::Submit{makeChange(catalogOf(admin()), {set}), {}, Consent::automatic()}));
    }

    std::string revealed(std::string_view address)
    {
        return must(ask(admin(), request::RevealSecret{*stateOf(admin(), address).items.find("pin")})).value.exported();
    }

    void approve()
    {
        const Proposal proposal = catalogOf(admin()).proposals.at(0);
        must(ask(admin(), request::ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint}));
    }

private slots:
    void init()
    {
        m_server = std::make_unique<TestServer>();
        release(admin(), "shop/dev", "a=1");
        release(admin(), "shop/prod", "a=1");
    }

    void cleanup() { m_server.reset(); }

    void aNewKeyThatIsSecretElsewhereIsSealedAtOnce_data()
    {
        QTest::addColumn<QString>("where");
        for (const char *where : {"environment", "gray", "deleted", "inherited"})
            QTest::newRow(where) << where;
    }
    void aNewKeyThatIsSecretElsewhereIsSealedAtOnce()
    {
        QFETCH(QString, where);
        const std::string_view address = where == u"inherited" ? "shop/dev/db" : "shop/dev";
        if (where == u"inherited") {
            release(admin(), "platform/dev/db", "a=1");
            addSecret("platform/dev/db");
            must(ask(admin(), request::SetPublic{"platform", "db", true, Consent::automatic()}));
            must(ask(admin(), request::Submit{changeTo(admin(), address, "a=2"), {}, Consent::automatic()}));
        } else if (where == u"gray") {
            addSecret(address, kind::SendGray{0, {{.labels = {"canary"}}}});
        } else {
            addSecret(where == u"deleted" ? address : "shop/prod");
            release(admin(), address, "a=1");
        }
        const Script script = scriptWith(Role::Release, address);
        const Script::Reply refusal =
            script.at("POST", "/items", "{'key':'pin','value':'needle','type':1,'dataChangeCreatedBy':'pat'}");
        QVERIFY2(refusal.status == 400 && !refusal.body.contains("needle"), refusal.body);
        QCOMPARE(script.post("pin", "needle-1")["value"].toString(), "<leto:secret>");
        QVERIFY_STATUS(script.put("pin", "needle-2"), 200);
        QVERIFY(script.items().endsWith("pin=<leto:secret>"));
        QCOMPARE(filesWithNeedle(), QStringList());
        QCOMPARE(script.release()["configurations"]["pin"].toString(), "<leto:secret>");
        QCOMPARE(revealed(address), "needle-2");
        QCOMPARE(filesWithNeedle(), QStringList());
        QVERIFY(m_server->logText().find("needle") == std::string::npos);
    }

    void aViewerCannotRepeatTheSealedText()
    {
        addSecret("shop/dev");
        QVERIFY_STATUS(scriptWith(Role::Release).put("pin", "needle-1"), 200);
        Backend &viewer = m_server->user("viewer", Role::View);
        const Change proposed = must(ask(viewer, request::GetProposal{catalogOf(viewer).proposals.at(0).id})).change;
        const Entry &entry = proposed.sets.at(0).entries.at(0);
        for (const std::string &id : {infoOf("shop/dev").id, proposed.id}) {
            Change guess = proposed;
            guess.id = id;
            guess.sets.at(0).entries.at(0).wanted = makeItem({"pin", "needle-1"});
            const Preview preview = must(ask(viewer, request::PreviewChange{guess}));
            QVERIFY(preview.sets.at(0).entries.at(0).wanted->value.encoded() != entry.wanted->value.encoded());
        }
    }

    void aRightGuessLooksLikeAWrongOneWithoutTheReleaseRole()
    {
        addSecret("shop/dev");
        const Script script = scriptWith(Role::Modify);
        // The proposal now holds the released value itself.
        QVERIFY_STATUS(
            script.at("PUT", "/items/pin",
                      "{'key':'pin','value':'<leto:secret>','comment':'c','dataChangeLastModifiedBy':'pat'}"),
            200);
        std::set<std::string> fingerprints{catalogOf(admin()).proposals.at(0).fingerprint};
        for (const char *guess : {"needle-0", "needle-0", "wrong", "wrong"}) {
            QVERIFY_STATUS(script.put("pin", guess), 200);
            QVERIFY(fingerprints.insert(catalogOf(admin()).proposals.at(0).fingerprint).second);
        }
    }

    void aScriptThatIsRunAgainKeepsItsApproval()
    {
        addSecret("shop/dev");
        QVERIFY_OK(ask(admin(), request::SetApprovalRule{scopeOf("shop/dev")}));
        const Script script = scriptWith(Role::Release);
        QVERIFY_STATUS(script.put("pin", "needle-1"), 200);
        QVERIFY_STATUS(script.release(), 403);
        approve();
        QVERIFY_STATUS(script.put("pin", "needle-1"), 200);
        QVERIFY_STATUS(script.release(), 200);
        QCOMPARE(revealed("shop/dev"), "needle-1");
    }

    void aBranchsEditIsSealedOnceItsKeyIsSecret()
    {
        QVERIFY_OK(ask(admin(), request::SetApprovalRule{scopeOf("shop/dev")}));
        const Script script = scriptWith(Role::Release);
        QVERIFY_STATUS(script.at("POST", "/branches?operator=pat"), 200);
        QVERIFY_STATUS(script.onBranch().put("pin", "early"), 200);
        addSecret("shop/prod");
        QVERIFY_STATUS(script.release("/branches/default~gray/releases"), 403);
        QCOMPARE(script.onBranch().items(), "pin=<leto:secret>");
        approve();
        QCOMPARE(script.release("/branches/default~gray/releases")["configurations"]["pin"].toString(),
                 "<leto:secret>");
    }
};

LETO_TEST(OpenSecretsTest)

} // namespace leto::test

#include "secrets_test.moc"
