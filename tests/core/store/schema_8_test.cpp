#include "core/model/requests/delivery_requests.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"
#include "core/model/requests/upkeep_requests.h"
#include "core/model/requests/webhook_requests.h"
#include "core/service/restore/restore.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

class Schema8Test : public QObject {
    Q_OBJECT

private slots:
    /// The fixture was written by letoctl and packed with qCompress(). It is never edited, and its key guards nothing
    /// else.
    void aStoreOfSchema8OpensWhole()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("store.leto");
        const std::string packed = fileContents(sourcePath("tests/core/store/fixtures/schema-8.leto.z"));
        putFile(path, qUncompress(QByteArray::fromStdString(packed)).toStdString());
        putFile(path + "-key", fileContents(sourcePath("tests/core/store/fixtures/schema-8.leto-key")));
        Clients clients;
        Backend &backend = clients.connect(path);

        const NamespaceState prod = stateOf(backend, "shop/prod");
        QCOMPARE(must(ask(backend, request::RevealSecret{*prod.items.find("pin")})).value.shown(), "0042");
        const Gray gray = must(ask(backend, request::GetGray{prod.info.id})).value_or(Gray{});
        QCOMPARE(describe(gray.entries), "~pool=8 -old");
        QCOMPARE(describeAudience(gray.audience), "label canary, 5%");

        const Catalog catalog = catalogOf(backend);
        QVERIFY(catalog.isOverride(addressOf("shop/prod/logging")));
        QCOMPARE(catalog.rules.at(0).maximum, "64");
        QCOMPARE(catalog.proposals.at(0).schedule.value_or(Schedule{}).releaser, catalog.proposals.at(0).author);
        QCOMPARE(must(ask(backend, request::ListAccessKeys{})).at(0).name, "first");
        QCOMPARE(must(ask(backend, request::ListWebhooks{})).webhooks.at(0).url, "https://hooks.invalid/leto");
        QVERIFY(must(ask(backend, request::CheckStore{})).damages.empty());
    }

    /// Made by letoctl backup, and likewise never edited.
    void whatItDidNotRecordIsWorkedOut()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("store.leto");
        const std::string packed = fileContents(sourcePath("tests/core/store/fixtures/schema-8.letobackup.z"));
        putFile(folder.filePath("backup"), qUncompress(QByteArray::fromStdString(packed)).toStdString());
        putFile(path + "-key", fileContents(sourcePath("tests/core/store/fixtures/schema-8.letobackup-key")));
        QVERIFY_OK(service::restoreBackup(must(locateStore(path)), folder.filePath("backup"), {"mei", false}));
        Clients clients;
        Backend &backend = clients.connect(path);

        // One is deleted, one released and one in a gray change. A fourth was unmarked before it was deleted.
        QCOMPARE(must(ask(backend, request::ListSecretKeys{addressOf("shop/qa")})),
                 (std::vector<std::string>{"gone", "pw", "tried"}));

        // Both hide the default cluster, and only the first was scheduled.
        const auto releaseProposal = [&](ProposalId id) {
            return ask(backend,
                       request::ReleaseProposal{id, must(ask(backend, request::GetProposal{id})).proposal.fingerprint});
        };
        QVERIFY_OK(releaseProposal(1));
        QVERIFY_FAILS(releaseProposal(2), ErrorKind::Invalid, "lost-keys");

        must(backend.submit(must(restorationOf(catalogOf(backend), scopeOf("shop/prod/old")))).result());
        QCOMPARE(stateOf(backend, "shop/prod/old").info.gray, 0);

        const auto tagIn = [&](const char *address) {
            return std::string(stateOf(backend, address).items.find("pw")->value.sealedParts()->nonce.substr(0, 32));
        };
        must(ask(backend, request::RotateSecretKey{}));
        QVERIFY(tagIn("shop/dev") != tagIn("shop/prod"));
        QVERIFY(must(ask(backend, request::CheckStore{})).damages.empty());
    }
};

LETO_TEST(Schema8Test)

} // namespace leto::test

#include "schema_8_test.moc"
