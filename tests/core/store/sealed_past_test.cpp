#include "core/model/change/gray.h"
#include "core/model/items/secret_text.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"
#include "core/secrets/sealing.h"
#include "tests/core/store/documents.h"
#include "tests/secrets/traces.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace leto::test {

/// Marking a key of a document, or its whole text, seals what the store holds of it. Every such value has "needle".
class SealedPastTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<TestServer> m_server;
    Backend &admin() { return m_server->admin(); }

    void releaseAll(const std::vector<std::string> &texts)
    {
        for (const std::string &text : texts)
            releaseText(admin(), text);
    }

    void mark(const std::string &key, std::string_view address = AppYaml)
    {
        const NamespaceState state = stateOf(admin(), address);
        const ItemPtr item = (key == DocumentKey ? state.items : keysOf(state)).find(key);
        const std::string publicKey = must(ask(admin(), request::MakeSecretKey{})).publicKey;
        const ItemPtr sealed = must(sealItem(*item, publicKey, state.info.address));
        submitAnyway(admin(), makeChange(catalogOf(admin()), {editOf(state.info, {{item, sealed}})}));
    }

    std::string clearTextAt(std::optional<ReleaseNumber> release = {})
    {
        return must(clearText(documentAt(admin(), AppYaml, release), [this](const Item &item) -> Result<std::string> {
            return must(ask(admin(), request::RevealSecret{item})).value.shown();
        }));
    }

    /// The keys that are secret in a release, or "content".
    QString secretsAt(ReleaseNumber release)
    {
        QStringList keys;
        for (const Document document = documentAt(admin(), AppYaml, release); const Row &row : document.keys()) {
            if (row.item->isSecret())
                keys << toQString(row.item->key);
        }
        return keys.join(u' ');
    }

    void verifySealed(const std::vector<std::string> &texts)
    {
        QCOMPARE(filesHolding(m_folder->path(), "needle"), QStringList());
        QCOMPARE(damagesIn(admin()), "");
        for (ReleaseNumber number = 1; number <= std::ssize(texts); ++number) {
            QCOMPARE(clearTextAt(number), texts[number - 1]);
            QVERIFY(!changesAt(admin(), AppYaml, number).entries.empty());
        }
    }

    Change wholeTextChange(const std::string &text)
    {
        const NamespaceState state = stateOf(admin(), AppYaml);
        return makeChange(catalogOf(admin()),
                          {editOf(state.info, {{state.items.find("content"), makeItem({"content", text})}})});
    }

    ProposalId propose(Change change)
    {
        return must(ask(admin(), request::Propose{std::move(change), Consent::automatic()})).id;
    }

    Result<Receipt> releaseProposal(ProposalId id)
    {
        const std::string fingerprint = must(ask(admin(), request::GetProposal{id})).proposal.fingerprint;
        return ask(admin(), request::ReleaseProposal{id, fingerprint, {}, Consent::automatic()});
    }

    void sendGray(const std::string &text)
    {
        Change change = changeToText(admin(), AppYaml, text);
        change.sets[0].kind = kind::SendGray{0, {{.labels = {"canary"}}}};
        submitAnyway(admin(), std::move(change));
    }

    RawClient::Reply http(const QByteArray &method, const QByteArray &target, const QByteArray &body = {})
    {
        QByteArray request = RawClient::format(method, target, target.startsWith("/openapi") ? AdminToken : "", body);
        return RawClient(m_server->port()).exchange(request.replace("Bearer ", ""));
    }

    QString servedToCanary()
    {
        return servedFrom(m_server->storePath(), "/envs/dev/configs/shop/default/app.yml?label=canary")["content"]
            .toString();
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_server = std::make_unique<TestServer>(m_folder->filePath("store"));
    }

    void cleanup() { m_server.reset(); }

    void theValueIsCutOutOfEveryText()
    {
        const std::vector<std::string> texts{"db:\n  pw: needle-1\n  pool: 1\n", "db:\n  pool: 1\n",
                                             "db:\n  pw: \"needle-2\" # quoted\n  pool: 1\n",
                                             "db:\n  pw: \"needle-2\" # quoted\n  pool: 2\n"};
        releaseAll(texts);
        QVERIFY(!filesHolding(m_folder->path(), "needle").isEmpty());
        mark("db.pw");
        verifySealed(texts);
        QCOMPARE(secretsAt(1), "db.pw");
        QCOMPARE(describe(changesAt(admin(), AppYaml, 4).entries), "~db.pool=2");
        QCOMPARE(secretStepOf(changesAt(admin(), AppYaml, 5).entries.at(0)), SecretStep::Mark);
        QVERIFY(documentAt(admin(), AppYaml, 4).stored() == documentAt(admin(), AppYaml, 5).stored());
        QCOMPARE(stateOf(admin(), AppYaml, 1).release.fingerprint, std::string(WithheldFingerprint));

        must(ask(admin(), request::RotateSecretKey{}));
        verifySealed(texts);
        const auto keyIdOf = [](const ItemPtr &item) { return std::string(item->value.sealedParts()->keyId); };
        QCOMPARE(keyIdOf(changesAt(admin(), AppYaml, 3).entries.at(0).wanted),
                 keyIdOf(documentAt(admin(), AppYaml).keys().find("db.pw")));
    }

    void aKeyIsFollowedThroughItsList()
    {
        const std::string ann = "  - name: ann\n    pw: open\n";
        const std::vector<std::string> texts{
            "users:\n  - name: bob\n    pw: needle1\n", "users:\n  - name: bob\n    pw: needle2\n" + ann,
            "users:\n" + ann + "  - name: bob\n    pw: needle2\n",
            "users:\n  - name: cy\n    pw: open\n" + ann + "  - name: bob\n    pw: needle3\n"};
        releaseAll(texts);
        mark("users[2].pw");
        verifySealed(texts);
        QCOMPARE(secretsAt(1), "users[0].pw");
        QCOMPARE(secretsAt(2), "users[0].pw");
        QCOMPARE(secretsAt(3), "users[1].pw");
    }

    void aKeyIsFollowedThroughRenamesAndAliases()
    {
        const std::vector<std::string> texts{"old: needle1\n", "old: needle2\n", "pw: needle2\n",
                                             "shared: &s needle3\npw: *s\n", "pw: needle4\n"};
        releaseAll(texts);
        mark("pw");
        verifySealed(texts);
        QCOMPARE(secretsAt(1), "old");
        QCOMPARE(secretsAt(4), "shared pw");
    }

    void copiesOfTheValueGoToo()
    {
        const std::vector<std::string> texts{"pw: needle-one\nurl: db://me:needle-one@host\n",
                                             "pw: needle-two # was needle-one\n", "pw: needle-two\n"};
        releaseAll(texts);
        mark("pw");
        verifySealed(texts);
        QCOMPARE(secretsAt(1), "pw url");
        QCOMPARE(secretsAt(2), "content");
        QCOMPARE(secretsAt(3), "pw");
    }

    void checkpointsAreSealed()
    {
        std::vector<std::string> texts;
        for (char letter = 'a'; letter <= 'h'; ++letter)
            texts.push_back("pw: needle\nlarge: " + std::string(50'000, letter) + '\n');
        releaseAll(texts);
        QVERIFY(runSql(m_server->storePath(), "SELECT count(*) FROM checkpoints") > 0);
        mark("pw");
        verifySealed(texts);
        QVERIFY(runSql(m_server->storePath(), "SELECT count(*) FROM checkpoints") > 0);
    }

    void whatIsNotReleasedYetIsSealedAndStillWorks()
    {
        const std::vector<std::string> texts{"pw: needle-1\na: 1\nb: 1\n"};
        releaseAll(texts);
        const ProposalId layout = propose(changeToText(admin(), AppYaml, "pw:   needle-1\na: 1\nb: 1\n"));
        const ProposalId whole = propose(wholeTextChange("pw: needle-1\na: 2\nb: 1\n"));
        const ProposalId value = propose(changeToText(admin(), AppYaml, "pw: needle-2\na: 1\nb: 1\n"));
        sendGray("pw: needle-3\na: 1\nb: 3\n");
        mark("pw");
        verifySealed(texts);
        QCOMPARE(servedToCanary(), "pw: needle-3\na: 1\nb: 3\n");
        for (const ProposalId id : {layout, whole, value})
            QVERIFY_OK(releaseProposal(id));
        QCOMPARE(clearTextAt(), "pw:   needle-2\na: 2\nb: 1\n");
        verifySealed(texts);
    }

    void aScriptsEditIsSealedAndStillWorks()
    {
        const QByteArray path = "/openapi/v1/envs/dev/apps/shop/clusters/default/namespaces/app.yml";
        const std::vector<std::string> texts{"pw: needle-1\na: 1\n"};
        releaseAll(texts);
        QCOMPARE(http("PUT", path + "/items/content",
                      R"({"key": "content", "value": "pw: needle-2\na: 2\n", "dataChangeLastModifiedBy": "pat"})")
                     .status,
                 200);
        mark("pw");
        verifySealed(texts);
        const RawClient::Reply reply =
            http("POST", path + "/releases", R"({"releaseTitle": "t", "releasedBy": "pat"})");
        QVERIFY2(reply.status == 200, reply.body);
        QCOMPARE(clearTextAt(), "pw: needle-2\na: 2\n");
        QCOMPARE(secretsAt(3), "pw");
    }

    void markingTheTextSealsEveryTextAndDropsTheKeys()
    {
        std::vector<std::string> texts{"pw: one\nneedle: 1\n", "pw: one\nneedle: 2 # needle\n"};
        releaseAll(texts);
        mark("pw");
        texts.push_back(texts.back());
        const Document document = documentAt(admin(), AppYaml);
        const ItemPtr item = document.keys().find("needle");
        const ProposalId id = propose(
            makeChange(catalogOf(admin()), {editOf(stateOf(admin(), AppYaml).info, {{item, withValue(*item, "3")}})}));
        mark("content");
        QCOMPARE(secretsAt(1), "content");
        QCOMPARE(historyOfKey(admin(), AppYaml, "pw"), "");
        QCOMPARE(secretStepOf(changesAt(admin(), AppYaml, 4).entries.at(0)), SecretStep::Mark);
        QCOMPARE(damagesIn(admin()), "");
        for (ReleaseNumber number = 1; number <= 3; ++number)
            QCOMPARE(clearTextAt(number), texts[number - 1]);
        QCOMPARE(filesHolding(m_folder->path(), "# needle"), QStringList());
        QVERIFY_OK(releaseProposal(id));
        QCOMPARE(clearTextAt(), "pw: one\nneedle: 3 # needle\n");
    }

    void itWorksOnPostgres()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        qputenv("LETO_SECRET_KEY_FILE", m_folder->filePath("key").toUtf8());
        const auto unset = qScopeGuard([] { qunsetenv("LETO_SECRET_KEY_FILE"); });
        m_server = std::make_unique<TestServer>(TestPostgres::shared().createDatabase());
        std::vector<std::string> texts;
        for (char letter = 'a'; letter <= 'h'; ++letter)
            texts.push_back(std::string("pw: needle-") + letter + "\nlarge: " + std::string(50'000, letter) + '\n');
        releaseAll(texts);
        mark("pw");
        verifySealed(texts);
        for (const std::string column : {"entries) > 0 FROM releases", "items) > 0 FROM checkpoints"})
            QCOMPARE(runSql(m_server->storePath(),
                            "SELECT count(*) FROM (SELECT position(x'6e6565646c65' IN " + column
                                + ") AS t(found) WHERE found"),
                     0);
    }

    void whatSchema9StoredIsSealed()
    {
        m_server.reset();
        const QString path = m_folder->filePath("old");
        const std::string packed = fileContents(sourcePath("tests/core/store/fixtures/schema-9.leto.z"));
        putFile(path, qUncompress(QByteArray::fromStdString(packed)).toStdString());
        putFile(path + "-key", fileContents(sourcePath("tests/core/store/fixtures/schema-9.leto-key")));
        m_server = std::make_unique<TestServer>(path);
        const auto served = [&] {
            return servedFrom(path, "/envs/prod/configs/shop/default/app.yml?label=canary")["content"].toString();
        };
        const QString before = served();
        QVERIFY(before.contains("canary"));
        mark("db.password", "shop/prod/app.yml");
        QCOMPARE(filesHolding(m_folder->path(), "Passw0rd"), QStringList());
        QCOMPARE(served(), before);
        QVERIFY_OK(releaseProposal(1));
        QCOMPARE(historyOfKey(admin(), "shop/prod/app.yml", "db.pool"), "5:~db.pool=16 2:~db.pool=8 1:+db.pool=4");
        QCOMPARE(damagesIn(admin()), "");
    }
};

LETO_TEST(SealedPastTest)

} // namespace leto::test

#include "sealed_past_test.moc"
