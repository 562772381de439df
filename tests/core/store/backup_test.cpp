#include "core/model/requests/upkeep_requests.h"
#include "core/service/restore/restore.h"
#include "core/store/schema/schema.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QDir>
#include <QScopeGuard>

#include <thread>

namespace leto::test {

class BackupTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    QString file() const { return m_folder->filePath("backup"); }

    QString newStore(bool postgres) const
    {
        return postgres && !OnWindows ? TestPostgres::shared().createDatabase()
                                      : m_folder->filePath(toQString(newId()));
    }

    Result<store::BackupSummary> backUp(const QString &store) const
    {
        return store::writeBackup(must(locateStore(store)), file());
    }

    Result<service::RestoreReport> restoreInto(const QString &store, bool replace = false) const
    {
        return service::restoreBackup(must(locateStore(store)), file(), {"mei", replace});
    }

    static QString damagesOf(const QString &store)
    {
        Clients clients;
        QStringList lines;
        for (const std::string &damage : must(ask(clients.connect(store), request::CheckStore{})).damages)
            lines << toQString(damage);
        return lines.join('\n');
    }

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void aBackupUnderLoadIsOneState_data()
    {
        QTest::addColumn<bool>("fromPostgres");
        QTest::addColumn<bool>("toPostgres");
        QTest::newRow("sqlite to sqlite") << false << false;
        if (OnWindows)
            return;
        QTest::newRow("sqlite to postgres") << false << true;
        QTest::newRow("postgres to sqlite") << true << false;
        QTest::newRow("postgres to postgres") << true << true;
    }
    void aBackupUnderLoadIsOneState()
    {
        QFETCH(bool, fromPostgres);
        QFETCH(bool, toPostgres);
        const QString source = newStore(fromPostgres);
        Clients clients;
        Backend &backend = clients.connect(source);
        const std::string token = addUser(backend, "mei", Role::Release, "*");
        std::atomic<int> rounds = 0;
        std::jthread writer([&](const std::stop_token &stop) {
            for (; !stop.stop_requested(); ++rounds) {
                const std::string items = "问候=早安 empty= n=" + std::to_string(rounds) + std::string(20'000, 'x');
                Change change = changeTo(backend, "shop/dev", items);
                change.sets.push_back(changeTo(backend, "shop/prod", items).sets.at(0));
                must(backend.submit(change).result());
            }
        });
        QTRY_VERIFY_WITH_TIMEOUT(rounds > 10, 60'000);
        const store::BackupSummary summary = must(backUp(source));
        writer = {};
        QVERIFY(isOwnerOnly(file()));
        QCOMPARE(QDir(m_folder->path()).entryList({"backup*"}), QStringList{"backup"});

        const QString target = newStore(toPostgres);
        QVERIFY_OK(restoreInto(target));
        QCOMPARE(damagesOf(target), "");
        TestServer server(target);
        Backend &restored = server.connect(token);
        const NamespaceState dev = stateOf(restored, "shop/dev");
        QCOMPARE(dev.info.release * 2, summary.releases);
        QVERIFY(dev.items == stateOf(restored, "shop/prod").items);
        QVERIFY(dev.items == stateOf(backend, "shop/dev", dev.info.release).items);
        QCOMPARE(catalogOf(restored).storeId, catalogOf(backend).storeId);
        QCOMPARE(runSql(target, "SELECT count(*) FROM changes") * 2, summary.releases);
        QCOMPARE(release(restored, "shop/dev", "a=1").outcomes.at(0).release, dev.info.release + 1);
    }

    void aRestoreReplacesDataOnlyWhenToldAndOnlyWhole_data() { addEngines(); }
    void aRestoreReplacesDataOnlyWhenToldAndOnlyWhole()
    {
        QFETCH(bool, postgres);
        const QString store = newStore(postgres);
        QVERIFY_FAILS(backUp(store), ErrorKind::NotFound, "no store");
        Clients clients;
        Backend &backend = clients.connect(store);
        release(backend, "shop/dev", "a=1");
        addUser(backend, "mei", Role::View, "*");
        QVERIFY_OK(backUp(store));
        release(backend, "shop/dev", "a=2");
        QVERIFY_FAILS(restoreInto(store), ErrorKind::Conflict, "has data");

        runSql(store, "ALTER TABLE open_rollbacks RENAME TO hidden");
        QVERIFY_FAILS(restoreInto(store, true), ErrorKind::Unavailable, "open_rollbacks");
        runSql(store, "ALTER TABLE hidden RENAME TO open_rollbacks");
        QCOMPARE(runSql(store, "SELECT count(*) FROM releases"), 2);

        // A clock that was wrong has taken the store's revisions far ahead.
        alterSoundly(store, "UPDATE store SET revision = 4000000000000000");
        QVERIFY(must(restoreInto(store, true)).summary.revision > 4'000'000'000'000'000);
        QCOMPARE(contentOf(backend, "shop/dev"), "a=1");
        QCOMPARE(must(backend.audit({.action = "restore-backup"}).result()).at(0).user, "mei");
    }

    void whatIsNoSoundBackupIsRefused()
    {
        const QString store = newStore(false);
        const QString target = newStore(false);
        Clients clients;
        release(clients.connect(store), "shop/dev", "a=1");
        QVERIFY_FAILS(store::writeBackup(must(locateStore(store)), store), ErrorKind::Invalid, "is not a backup");
        QVERIFY_FAILS(restoreInto(target), ErrorKind::Invalid, "Cannot read");
        QVERIFY_OK(backUp(store));
        QVERIFY_FAILS(clients.connect(file()).catalog().result(), ErrorKind::Invalid, "is a backup");
        const std::string whole = fileContents(file());

        runSql(file(), "UPDATE audit SET actor = x'41'");
        QVERIFY_FAILS(restoreInto(target), ErrorKind::Invalid, "damaged in its table audit");
        runSql(file(), "PRAGMA user_version = 1000");
        QVERIFY_FAILS(restoreInto(target), ErrorKind::Invalid, "newer Leto");
        putFile(file(), whole.substr(0, whole.size() / 2));
        QVERIFY_FAILS(restoreInto(target), ErrorKind::Unavailable, "malformed");
        putFile(file(), "a=1");
        QVERIFY_FAILS(restoreInto(target), ErrorKind::Invalid, "not a backup");
        QVERIFY(!QFile::exists(target));
    }

    void theNextBackupRemovesTheCopyOfOneThatWasKilled()
    {
        const QString store = newStore(false);
        Clients clients;
        release(clients.connect(store), "shop/dev", "a=1");
        putFile(file() + "-new-aB3dE9", std::string(8192, '\0'));
        putFile(file() + "-new-notes1", "Mine");
        QVERIFY_OK(store::writeBackup(must(locateStore(store)), file() + "-new-monday"));
        QVERIFY_OK(backUp(store));
        QCOMPARE(QDir(m_folder->path()).entryList({"backup*"}),
                 (QStringList{"backup", "backup-new-monday", "backup-new-notes1"}));
    }

    void anOlderStoreIsBackedUpAsItIs()
    {
        const QString old = newStore(false);
        putFile(old,
                qUncompress(
                    QByteArray::fromStdString(fileContents(sourcePath("tests/core/store/fixtures/schema-2.leto.z"))))
                    .toStdString());
        QVERIFY_OK(backUp(old));
        QCOMPARE(runSql(old, SchemaVersionQuery), 2);
        QCOMPARE(runSql(file(), SchemaVersionQuery), 2);
    }

    /// The fixture was written by letoctl and packed with qCompress(). It is never edited.
    void aBackupOfSchema2Restores_data() { addEngines(); }
    void aBackupOfSchema2Restores()
    {
        QFETCH(bool, postgres);
        const QByteArray packed =
            QByteArray::fromStdString(fileContents(sourcePath("tests/core/store/fixtures/schema-2.letobackup.z")));
        putFile(file(), qUncompress(packed).toStdString());
        const QString target = newStore(postgres);
        QVERIFY_OK(restoreInto(target));
        QCOMPARE(damagesOf(target), "");
        Clients clients;
        Backend &backend = clients.connect(target);
        QCOMPARE(contentOf(backend, "shop/dev"), "a=2 z=0 问候=早安🙂");
        QCOMPARE(must(ask(backend, request::GetProposal{1})).proposal.events.at(0).text, "Ready");
        QCOMPARE(runSql(file(), SchemaVersionQuery), 2);
    }

    void checkNamesEachDamage_data() { addEngines(); }
    void checkNamesEachDamage()
    {
        QFETCH(bool, postgres);
        const QString store = newStore(postgres);
        {
            Clients clients;
            Backend &backend = clients.connect(store);
            for (char letter = 'a'; letter <= 'j'; ++letter)
                release(backend, "shop/dev", "first=1 big=" + std::string(50'000, letter));
        }
        QVERIFY_OK(backUp(store));
        QCOMPARE(damagesOf(store), "");
        const std::vector<std::pair<const char *, const char *>> cases{
            {"UPDATE releases SET entries = x'00' WHERE number = 2",
             "shop/dev/default/application: release 2 does not match its checksum"},
            {"DELETE FROM releases WHERE number IN (2, 3)", "releases 2 to 3 are missing"},
            {"DELETE FROM releases WHERE number = 10", "release 10 is missing"},
            {"UPDATE releases SET (checksum, entries) = (SELECT checksum, entries FROM releases WHERE number = 9) "
             "WHERE number = 2",
             "release 2 does not follow from the one before it, at the key \"big\""},
            {"UPDATE releases SET creates = 7 WHERE number = 1", "release 1 has other entries than it counts"},
            {"UPDATE releases SET author = x'41' WHERE number = 1", "differs from the log"},
            {"UPDATE checkpoints SET items = x'00'", "the checkpoint at release"},
            {"UPDATE checkpoints SET number = number + 100", "has no release"},
            {"UPDATE namespaces SET item_count = 5", "counts 5 items, but the log gives 2"},
            {"UPDATE namespaces SET head = 9", "the log goes on to release 10, but the catalog ends at 9"},
            {"UPDATE namespaces SET gray = 1", "the gray change of shop/dev/"},
            {"DELETE FROM namespaces", "should have 1 namespaces"},
            {"UPDATE store SET revision = 1", "beyond the store's"},
            {"UPDATE changes SET outcomes = x'ff'", "The receipt of the change"}};
        for (const auto &[sql, expected] : cases) {
            // As a fault in Leto itself would leave it, with checksums that match.
            alterSoundly(store, sql);
            const QString damages = damagesOf(store);
            QVERIFY2(damages.contains(expected), qUtf8Printable(sql + (": " + damages)));
            QVERIFY_OK(restoreInto(store, true));
        }
    }

    void secretsAreRestoredWithTheKeyThatWasKeptApart_data() { addEngines(); }
    void secretsAreRestoredWithTheKeyThatWasKeptApart()
    {
        QFETCH(bool, postgres);
        const Letoctl letoctl;
        const QString source = "-c " + newStore(postgres) + ' ';
        const QString target = "-c " + newStore(!postgres) + ' ';
        qputenv("LETO_SECRET_KEY_FILE", letoctl.path("key").toUtf8());
        const auto unset = qScopeGuard([] { qunsetenv("LETO_SECRET_KEY_FILE"); });
        for (const char *command :
             {"set shop/dev pw=marker-1 --create", "set shop/dev pw=marker-2", "set shop/dev pw=marker-2 --secret",
              "set shop/dev pw=marker-3", "check", "secret-key rotate", "check", "backup copy"})
            letoctl.ok(source + command);
        QVERIFY(fileContents(letoctl.path("copy")).find("marker-") == std::string::npos);
        letoctl.ok(target + "restore copy");
        QCOMPARE(letoctl.ok(target + "get shop/dev pw --release 1 --reveal"), "marker-1\n");
        QVERIFY(QFile::remove(letoctl.path("key")));
        QVERIFY_RUN(letoctl.run(target + "check"), 1, letoctl.path("key"));
    }

    void onlyAnAdminOfEverythingMayCheck()
    {
        TestServer server;
        release(server.admin(), "shop/dev", "a=1");
        QCOMPARE(must(ask(server.admin(), request::CheckStore{})).releases, 1U);
        QVERIFY_FAILS(ask(server.user("mei", Role::Admin, "shop"), request::CheckStore{}), ErrorKind::Forbidden,
                      "admin");
    }
};

LETO_TEST(BackupTest)

} // namespace leto::test

#include "backup_test.moc"
