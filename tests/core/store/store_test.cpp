#include "core/client/embedded/embedded_backend.h"
#include "core/store/log/codec.h"
#include "core/store/schema/schema.h"
#include "core/store/tables/table.h"
#include "tests/support/service/test_server.h"

#include <QDir>

namespace leto::test {

class StoreTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    QString path() const { return m_folder->filePath(OnWindows ? "a #%20 store.leto" : "a ?#%20 store.leto"); }
    QStringList files() const { return QDir(m_folder->path()).entryList(QDir::Files); }
    void execute(std::string_view sql) const { must(must(Database::openSqlite(path(), "test"))->execute(sql)); }

    void makeStore() const
    {
        Clients clients;
        release(clients.connect(path()), "shop/dev", "a=1");
    }

    void verifyRefusedUntouched(const char *cause) const
    {
        const std::string before = fileContents(path());
        const QStringList filesBefore = files();
        {
            Clients clients;
            Backend &backend = clients.connect(path());
            QVERIFY_FAILS(backend.catalog().result(), ErrorKind::Invalid, cause);
            QVERIFY_FAILS(backend.submit(makeChange({}, {creationOf(addressOf("new/dev"))})).result(),
                          ErrorKind::Invalid, cause);
        }
        QVERIFY(fileContents(path()) == before);
        QCOMPARE(files(), filesBefore);
    }

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void onlyAWriteThatSucceedsCreatesTheStoreAndForItsOwnerOnly()
    {
        Clients clients;
        Backend &backend = clients.connect(path());
        QVERIFY(catalogOf(backend).storeId.empty());
        QVERIFY_OK(backend.preview(changeTo(backend, "shop/dev", "a=1")).result());
        QVERIFY(!backend.submit(changeTo(backend, "shop/dev/db.json", "content={")).result());
        QCOMPARE(files(), QStringList());
        release(backend, "shop/dev", "a=1");
        QCOMPARE(contentOf(backend, "shop/dev"), "a=1");
        QCOMPARE(files().size(), 4);
        for (const QString &name : files())
            QVERIFY(isOwnerOnly(m_folder->filePath(name)));
    }

    void aFileThatIsNoStoreIsRefused()
    {
        putFile(path(), "pool=4\n");
        verifyRefusedUntouched("not a Leto store");
        putFile(path(), "");
        execute("CREATE TABLE other (x)");
        verifyRefusedUntouched("not a Leto store");
    }

    void aNewerStoreIsRefused()
    {
        makeStore();
        execute("PRAGMA user_version = 1000");
        verifyRefusedUntouched("newer Leto");
    }

    void aStoreThatIsUpgradedOrRemovedWhileOpenTakesNoMoreWrites()
    {
        Clients clients;
        Backend &backend = clients.connect(path());
        release(backend, "shop/dev", "a=1");
        const Change change = changeTo(backend, "shop/dev", "a=2");
        execute("PRAGMA user_version = 1000");
        QVERIFY_FAILS(backend.submit(change).result(), ErrorKind::Invalid, "newer Leto");
        // Windows does not let an open store be removed.
        if (OnWindows)
            return;
        QVERIFY(QFile::remove(path()));
        QVERIFY_FAILS(backend.submit(change).result(), ErrorKind::Unavailable, "moved or deleted");
    }

    void everyEarlierSchemaIsMigrated()
    {
        for (int version = 1; version < currentSchemaVersion(); ++version) {
            init();
            putFile(path(), "");
            {
                const auto database = must(Database::openSqlite(path(), "test"));
                QVERIFY_OK(migrateSchema(*database, 0, version));
                QVERIFY_OK(database->execute("UPDATE store SET id = 'kept'"));
                if (version >= FirstSchemaWithRowSums)
                    QVERIFY_OK(database->execute("UPDATE store SET row_sum = ?",
                                                 {store::withCellReplaced(0, "id", {}, QByteArray("kept"))}));
            }
            makeStore();
            Clients clients;
            QCOMPARE(catalogOf(clients.connect(path())).storeId, "kept");
            QCOMPARE(must(readSchemaVersion(*must(Database::openSqlite(path(), "test")), "test")),
                     currentSchemaVersion());
        }
    }

    void aNewStoreHasTheColumnsOfOneThatWasMigratedStepByStep()
    {
        const auto columnsAfterStepsOf = [](int step) {
            const auto database = must(Database::openSqlite({}, "test"));
            for (int version = 0; version < currentSchemaVersion(); version += step)
                must(migrateSchema(*database, version, version + step));
            return must(database->select(
                "SELECT printf('%s %d %s %s %d %s %d', t.name, c.cid, c.name, c.type, c.\"notnull\", c.dflt_value, "
                "c.pk) FROM sqlite_schema t, pragma_table_info(t.name) c ORDER BY 1",
                {}, [](SqlRow &row) { return row.text(); }));
        };
        const std::vector<std::string> columns = columnsAfterStepsOf(1);
        QVERIFY(columns.size() > 200);
        QCOMPARE(columnsAfterStepsOf(currentSchemaVersion()), columns);
    }

    void noStatementIsRunInPart()
    {
        const auto database = must(Database::openSqlite({}, "test"));
        must(database->execute("CREATE TABLE t (a, b);\n"));
        QVERIFY_FAILS(database->execute("INSERT INTO t VALUES (?, ?)", {1}), ErrorKind::Unavailable, "misuse");
        QVERIFY_FAILS(database->execute("INSERT INTO t VALUES (1, 2); DELETE FROM t"), ErrorKind::Unavailable,
                      "misuse");
        QCOMPARE(must(database->selectNumber("SELECT count(*) FROM t")), 0);
    }

    void anEmptyCellIsPassedOnAsEmptyBytes()
    {
        const auto database = must(Database::openSqlite({}, "test"));
        for (const char *sql : {"SELECT ''", "SELECT x''"}) {
            const QVariant cell = must(database->select(sql, {}, std::mem_fn(&SqlRow::value))).at(0);
            QCOMPARE(must(database->selectNumber("SELECT ? = x''", {SqlValue::ofCell(cell)})), 1);
        }
    }

    /// The fixture was written by letoctl and packed with qCompress(). It is never edited.
    void aStoreOfSchema2OpensWhole()
    {
        const std::string packed = fileContents(sourcePath("tests/core/store/fixtures/schema-2.leto.z"));
        putFile(path(), qUncompress(QByteArray::fromStdString(packed)).toStdString());
        Clients clients;
        Backend &backend = clients.connect(path());
        const NamespaceState dev = stateOf(backend, "shop/dev");
        QCOMPARE(describe(dev.items), "a=2 z=0 问候=早安🙂");
        QCOMPARE(*dev.items.find("a"), (Item{"a", "2", "A note", ValueType::Number}));
        QCOMPARE(dev.items.stampOf("a")->release, 2);
        QCOMPARE(describe(stateOf(backend, "shop/dev", 1).items), "a=1 问候=早安🙂 empty=");
        QCOMPARE(must(backend.history({dev.info.id}).result()).at(5).release.title, "First");
        QCOMPARE(must(backend.marks("shop").result()).at(0).reason, "Sized");
        QCOMPARE(must(ask(backend, request::ListUsers{})).at(0).grants,
                 (std::vector<Grant>{{Role::Release, scopeOf("shop")}}));
        QCOMPARE(must(ask(backend, request::ListTokens{"ops"})).size(), 1U);
        QCOMPARE(must(backend.audit({.action = "release"}).result()).size(), 8U);

        const Catalog catalog = catalogOf(backend);
        QCOMPARE(catalog.environments.at(0), (Environment{"prod", true}));
        QVERIFY(catalog.needsApproval(addressOf("shop/prod")));
        const ProposedChange proposed = must(ask(backend, request::GetProposal{1}));
        QCOMPARE(describe(proposed.change.sets.at(0).entries), "~a=3");
        QCOMPARE(proposed.proposal.events.at(0).text, "Ready");
        QVERIFY_OK(backend.submit(must(restorationOf(catalog, scopeOf("old")))).result());
        QCOMPARE(contentOf(backend, "old/dev"), "gone=1");
    }

    void aWaiterIsToldWhoHoldsTheLock()
    {
        makeStore();
        // Another name for the same file.
        const QString link = OnWindows ? path().toUpper() : m_folder->filePath("link");
        QVERIFY(OnWindows || QFile::link(path(), link));
        Lifecycle lifecycle;
        EmbeddedBackend backend(lifecycle, {.path = link, .lockTimeout = std::chrono::milliseconds(50)});
        StoreLock lock(path());
        QVERIFY_OK(lock.acquire("mei", QDeadlineTimer(1000)));
        const Change change = changeTo(backend, "shop/dev", "a=2");
        const LockHolder holder = must(ask(backend, request::ListLocks{})).at(0);
        QVERIFY(holder.description.starts_with("mei (process "));
        QVERIFY_FAILS(backend.submit(change).result(), ErrorKind::Busy,
                      toQString(holder.description) + " has held its lock since " + toIsoString(holder.since));
        lock.release();
        QVERIFY(must(ask(backend, request::ListLocks{})).empty());
        QVERIFY_OK(backend.submit(change).result());
    }

    void damageIsNamedAndNeverServed()
    {
        makeStore();
        execute("UPDATE releases SET entries = CAST(replace(hex(entries), '31', '32') AS BLOB)");
        Clients clients;
        Backend &backend = clients.connect(path());
        QVERIFY_FAILS(backend.read(catalogOf(backend).namespaces.at(0).id).result(), ErrorKind::Unavailable,
                      "damaged at release 1 of shop/dev");
    }

    void aReleaseIsReadFromACheckpointAndAShortReplay()
    {
        {
            Clients clients;
            Backend &backend = clients.connect(path());
            release(backend, "shop/dev", "first=1");
            for (char letter = 'a'; letter <= 'z'; ++letter)
                release(backend, "shop/dev", "first=1 big=" + std::string(50'000, letter));
        }
        execute("DELETE FROM releases WHERE number < 20");
        Clients clients;
        const NamespaceState state = stateOf(clients.connect(path()), "shop/dev");
        QCOMPARE(state.items.find("big")->value.shown().front(), 'z');
        QCOMPARE(state.items.stampOf("first")->release, 1);
    }

    void theCodecRefusesEveryTruncation()
    {
        const std::vector<Entry> entries{{makeItem({"a", "1"}), makeItem({"a", "2", "note", ValueType::Number}), ""},
                                         {nullptr, makeItem({"b", ""}), "a", "c"},
                                         {makeItem({"c", std::string(300, 'x')}), nullptr}};
        const std::string bytes = codec::encodeEntries(entries);
        QCOMPARE(*codec::decodeEntries(bytes), entries);
        for (std::size_t size = 0; size < bytes.size(); ++size)
            QVERIFY(!codec::decodeEntries(std::string_view(bytes).substr(0, size)));
    }

    void closingFinishesSubmitsAndLeavesOtherCoresRunning()
    {
        Clients clients;
        Backend &other = clients.connect(path());
        release(other, "shop/dev", "");
        Lifecycle lifecycle;
        EmbeddedBackend backend(lifecycle, {path()});
        const Reply<Receipt> inFlight = backend.submit(changeTo(backend, "shop/dev", "a=1"));
        QVERIFY(lifecycle.close().isClean());
        QVERIFY(inFlight.isFinished());
        QVERIFY_OK(inFlight.result());
        QVERIFY_FAILS(backend.catalog().result(), ErrorKind::Unavailable, "shutting down");
        QCOMPARE(release(other, "shop/dev", "a=2").outcomes.at(0).release, 2);
    }
};

LETO_TEST(StoreTest)

} // namespace leto::test

#include "store_test.moc"
