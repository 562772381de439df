#include "core/formats/plan/plan.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"
#include "tests/core/store/documents.h"

namespace leto::test {

/// The fixture was written by letoctl and packed with qCompress(). It is never edited, and its key guards nothing else.
class Schema9Test : public QObject {
    Q_OBJECT

    static constexpr const char *App = "shop/prod/app.yml";
    static constexpr const char *Second =
        "db:\n  host: p\n  pool: 8 # tuned\n  password: first-Passw0rd\nhosts:\n  - a\n  - b\n";
    static constexpr const char *Third =
        "# Production\n\ndb:\n  host: p\n  pool: 8 # tuned\n  password: second-Passw0rd\nhosts:\n  - z\n  - a\n  - b\n";

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<TestServer> m_server;
    Backend &admin() { return m_server->admin(); }

    QJsonObject served(const QByteArray &name)
    {
        return servedFrom(m_server->storePath(), "/envs/prod/configs/shop/default/" + name);
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        const QString path = m_folder->filePath("store.leto");
        const std::string packed = fileContents(sourcePath("tests/core/store/fixtures/schema-9.leto.z"));
        putFile(path, qUncompress(QByteArray::fromStdString(packed)).toStdString());
        putFile(path + "-key", fileContents(sourcePath("tests/core/store/fixtures/schema-9.leto-key")));
        m_server = std::make_unique<TestServer>(path);
    }

    void cleanup() { m_server.reset(); }

    void clientsAreServedTheSame()
    {
        QCOMPARE(served("app.yml"), (QJsonObject{{"content", Third}}));
        QCOMPARE(served("app.yml?label=canary")["content"].toString(),
                 QString(Third).replace("host: p", "host: canary"));
        QCOMPARE(served("log.yml"), (QJsonObject{{"content", "level: debug\n"}}));
        QCOMPARE(served("vault.json"), (QJsonObject{{"content", "{\"token\": \"t0ps3cret-token\"}\n"}}));
        QCOMPARE(served("app.toml"), (QJsonObject{{"port", "80"}}));
        for (const NamespaceInfo &info : catalogOf(admin()).namespaces)
            QCOMPARE(info.form, DocumentForm());
        QCOMPARE(damagesIn(admin()), "");
    }

    void itsReleasesAreShownByKey()
    {
        QCOMPARE(stateOf(admin(), App).info.itemCount, 6U);
        QCOMPARE(describe(changesAt(admin(), App, 2).entries), "~db.pool=8");
        QCOMPARE(changesAt(admin(), App, 3).baseItemCount, 5U);
        QCOMPARE(describe(changesAt(admin(), "shop/prod/beans.xml", 2).entries), "~content@2=  <b>2</b>\n");
        QVERIFY(changesAt(admin(), "shop/prod/vault.json", 2).entries.at(0).wanted->isSecret());

        releaseText(admin(), toUtf8(QString(Third).replace("pool: 8", "pool: 9")), App);
        QCOMPARE(historyOfKey(admin(), App, "db.pool"), "4:~db.pool=9 2:~db.pool=8 1:+db.pool=4");
        const auto texts = must(admin().history({stateOf(admin(), App).info.id, "content"}).result());
        QCOMPARE(texts.size(), 4U);
        QCOMPARE(texts[0].entry->base->value.shown(), Third);
        QCOMPARE(texts[1].entry->base->value.shown(), Second);
        QCOMPARE(damagesIn(admin()), "");
    }

    void itsProposalAndItsPlanCanBeReleased()
    {
        const Proposal proposal = must(ask(admin(), request::GetProposal{1})).proposal;
        QVERIFY(proposal.fingerprint.starts_with("de2af7fb6d49119eb903"));
        QVERIFY_OK(ask(admin(), request::ReleaseProposal{1, proposal.fingerprint}));
        QCOMPARE(documentAt(admin(), App).keys().find("db.pool")->value.shown(), "16");
        // It rolls back from release 3 to 2, which leaves the pool alone.
        submitAnyway(admin(), must(loadPlan(sourcePath("tests/core/formats/version3.letoplan"))));
        QCOMPARE(toQString(documentAt(admin(), App).text()), QString(Second).replace("pool: 8", "pool: 16"));
    }
};

LETO_TEST(Schema9Test)

} // namespace leto::test

#include "schema_9_test.moc"
