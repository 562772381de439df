#include "core/model/requests/all_requests.h"
#include "core/model/revisions.h"
#include "core/store/backup/table_copy.h"
#include "core/store/log/log_bytes.h"
#include "core/store/schema/schema.h"
#include "core/store/tables/tables.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <random>

namespace leto::test {

class DamageTest : public QObject {
    Q_OBJECT

    /// Gives every table a row.
    void furnish()
    {
        TestServer server(m_letoctl.store());
        m_letoctl.put("app.yml", "db: {pool: 4}\n");
        for (const char *command :
             {"set shop/dev pool=1 pw=x --create", "set shop/dev pw --secret", "set shop/live pool=4 --create",
              "set shop/live pool=5", "apply shop/dev/app.yml app.yml --create", "set shop/dev/log level=a --create",
              "public add shop log", "set shop/dev pool=2 --gray-label a", "set shop/dev pool=3 --gray-label a",
              "rule set shop pool --max 30", "mark shop/dev pool", "user add mei", "grant mei view shop",
              "token create mei", "access-key create shop/live", "webhook allow 127.0.0.1/32",
              "webhook add http://127.0.0.1:1/", "set shop/dev ttl=1 --propose", "proposal schedule 1 +2h"})
            m_letoctl.ok(command);
        for (char letter = 'a'; letter <= 'j'; ++letter)
            release(server.admin(), "shop/dev/big", "a=" + std::string(50'000, letter));
        std::string large;
        for (std::size_t key = 0; large.size() <= store::LogPartBytes; ++key)
            large += std::to_string(key) + '=' + std::string(900'000, 'x') + ' ';
        release(server.admin(), "shop/dev/large", large);
        must(server.admin().setEnvironments({{"dev"}, {"live", true}}).result());
        const auto send = [&](const char *method, const QByteArray &path, QByteArray body) {
            const auto reply =
                RawClient(server.port())
                    .exchange(RawClient::format(method, "/openapi/v1" + path, AdminToken, body.replace('\'', '"')));
            if (reply.status != 200)
                qFatal("%s: %s", path.constData(), reply.body.constData());
            return QJsonDocument::fromJson(reply.body);
        };
        const QByteArray space = "/envs/dev/apps/api/clusters/default/namespaces/application";
        send("POST", "/apps",
             "{'app': {'appId': 'api', 'name': 'A', 'orgId': 'o', 'orgName': 'O', 'ownerName': 'pat', 'ownerEmail': "
             "'p@a.test'}}");
        send("POST", "/apps/api/appnamespaces",
             "{'appId': 'api', 'name': 'more', 'format': 'properties', 'comment': 'c', 'dataChangeCreatedBy': 'pat'}");
        QJsonDocument released;
        for (const QByteArray key : {"a", "b"}) {
            send("POST", space + "/items", "{'key': '" + key + "', 'value': '1', 'dataChangeCreatedBy': 'pat'}");
            released = send("POST", space + "/releases", "{'releaseTitle': 't', 'releasedBy': 'pat'}");
        }
        send("PUT", "/envs/dev/releases/" + QByteArray::number(released["id"].toInteger()) + "/rollback?operator=pat",
             "");
        send("POST", space + "/items", "{'key': 'c', 'value': '1', 'dataChangeCreatedBy': 'pat'}");
        server.stop();
        m_letoctl.ok("approval require */live");
        m_letoctl.ok("retention set audit --days 400");
        for (const char *command : {"freeze shop/live --until +48h", "group add sre", "group join sre mei",
                                    "user add gone", "token create gone", "user disable gone"})
            m_letoctl.ok(command);
        // Enough for a block of each index.
        {
            Clients clients;
            Backend &owner = clients.connect(m_letoctl.store());
            for (int i = 0; i < 260; ++i)
                release(owner, "shop/dev/busy", "n=" + std::to_string(i));
        }
        m_letoctl.ok("set shop/dev/busy n=last");
        alterSoundly(m_letoctl.store(), "INSERT INTO provider_checks VALUES (x'61', 1, x'', 0)");
        alterSoundly(m_letoctl.store(), "INSERT INTO sightings VALUES (x'61', x'61', x'61', x'61', 1, x'00', 0)");
        // A script's edits stand here only for a moment, until its proposal takes them in.
        alterSoundly(m_letoctl.store(), "INSERT INTO open_edits VALUES (x'61', x'61', x'61', 1, 1, x'00', 0)");
    }

    /// What the store serves and allows, line by line. A line is empty where the store refuses to tell.
    static QStringList behaviourOf(const QString &store, bool &isNamedAsDamage)
    {
        Clients clients;
        Backend &backend = clients.connect(store);
        const Result<CheckReport> report = ask(backend, request::CheckStore{});
        isNamedAsDamage = !report || !report->damages.empty();
        const Result<Catalog> catalog = backend.catalog().result();
        if (!catalog)
            return {};
        QStringList lines{QString::number(catalog->needsApproval(addressOf("shop/live")))
                          + QString::number(catalog->namespaces.size()) + QString::number(catalog->freezes.size())
                          + QString::number(catalog->findPublic("log") != nullptr)};
        for (const NamespaceInfo &info : catalog->namespaces) {
            const Result<NamespaceState> state = backend.read(info.id).result();
            lines << (state ? toQString(info.address.toString()) + describe(state->items).left(200) : QString());
        }
        lines << (catalog->rules.empty() ? "none"
                                         : toQString(catalog->rules.front().key + catalog->rules.front().maximum));
        const auto keys = ask(backend, request::ListAccessKeys{});
        lines << (!keys               ? QString()
                      : keys->empty() ? "none"
                                      : toQString(keys->front().env + std::string(nameOf(keys->front().mode))));
        return lines;
    }

    /// Empty if the damaged copy answers as the store does, or not at all.
    QString findWrongAnswer(bool mustBeNamed) const
    {
        bool isNamed = false;
        const QStringList lines = behaviourOf(m_copy, isNamed);
        for (qsizetype i = 0; i < lines.size(); ++i) {
            if (lines[i] != m_sound.value(i) && (!lines[i].isEmpty() || !isNamed))
                return lines[i] + " in place of " + m_sound.value(i);
        }
        return isNamed || (!mustBeNamed && !lines.isEmpty()) ? QString() : "the check finds nothing";
    }

    void putCopy(std::string_view bytes) const
    {
        QFile::remove(m_copy + "-wal");
        putFile(m_copy, bytes);
    }

    Letoctl m_letoctl;
    const QString m_copy = m_letoctl.path("copy.leto");
    std::string m_bytes;
    QStringList m_sound;

private slots:
    void initTestCase()
    {
        furnish();
        m_letoctl.ok("check");
        m_bytes = fileContents(m_letoctl.store());
        QVERIFY(QFile::copy(m_letoctl.store() + "-key", m_copy + "-key"));
        putCopy(m_bytes);
        bool isNamed = false;
        m_sound = behaviourOf(m_copy, isNamed);
        QVERIFY(!isNamed && !m_sound.contains(QString()));
    }

    void everyColumnOfTheSchemaIsSummed()
    {
        const std::vector<store::TableShape> shapes = must(store::tablesOfVersion(currentSchemaVersion()));
        QCOMPARE(shapes.size(), store::tables::all().size());
        for (const store::Table *table : store::tables::all()) {
            std::set<std::string> columns(table->columns().begin(), table->columns().end());
            columns.insert({"row_sum", std::string(table->layout().bulk)});
            columns.erase("");
            const auto shape = std::ranges::find(shapes, table->layout().name, &store::TableShape::name);
            QVERIFY(shape != shapes.end());
            QVERIFY2(columns == std::set(shape->columns.begin(), shape->columns.end()), shape->name.c_str());
        }
    }

    void aBitFlippedInAnyColumnIsNamedAndNotActedOn()
    {
        std::mt19937 random(1);
        for (const store::TableShape &table : must(store::tablesOfVersion(currentSchemaVersion()))) {
            for (const std::string &column : table.columns) {
                putCopy(m_bytes);
                {
                    const auto database = must(Database::openSqlite(m_copy, m_copy));
                    const auto cells = must(
                        database->select("SELECT " + column + " FROM " + table.name, {}, std::mem_fn(&SqlRow::value)));
                    QVERIFY2(!cells.empty(), table.name.c_str());
                    const QVariant &cell = cells[random() % cells.size()];
                    QByteArray bytes = cell.toByteArray().leftJustified(1, '\0');
                    bytes[random() % bytes.size()] ^= static_cast<char>(1 << random() % 8);
                    const QVariant flipped = cell.typeId() == QMetaType::LongLong
                        ? QVariant(cell.toLongLong() ^ (1LL << random() % 3))
                        : bytes;
                    // Where that gives two rows one key, the file would be damaged in a way that SQL cannot bring
                    // about.
                    if (!database->execute(toUtf8(fill("UPDATE %1 SET %2 = ? WHERE CAST(%2 AS BLOB) = CAST(? AS BLOB)",
                                                       table.name, column)),
                                           {SqlValue::ofCell(flipped), SqlValue::ofCell(cell)}))
                        continue;
                }
                const QString wrong = findWrongAnswer(true);
                QVERIFY2(wrong.isEmpty(), qUtf8Printable(toQString(table.name + '.' + column + ": ") + wrong));
            }
        }
    }

    void aBitFlippedInTheFileIsHarmlessOrNamed()
    {
        // Most bytes are free space, or the large values.
        std::vector<std::size_t> places;
        for (std::size_t at = 1; at < m_bytes.size(); ++at) {
            if (m_bytes[at] != m_bytes[at - 1])
                places.push_back(at);
        }
        std::mt19937 random(1);
        for (int flips = qEnvironmentVariableIsSet("LETO_TEST_SLOW") ? 5000 : 200; flips > 0; --flips) {
            std::string bytes = m_bytes;
            const std::size_t at = places[random() % places.size()];
            bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8);
            putCopy(bytes);
            const QString wrong = findWrongAnswer(false);
            QVERIFY2(wrong.isEmpty(),
                     qUtf8Printable(fill("byte %1, in %2: %3", at,
                                         inQuotes(m_bytes.substr(at - std::min<std::size_t>(at, 30), 60)), wrong)));
        }
    }

    void aRowThatAppearsInPlaceOfAnotherIsNotActedOn()
    {
        putCopy(m_bytes);
        std::size_t page = 0;
        {
            const auto database = must(Database::openSqlite(m_copy, m_copy));
            page = (must(database->selectNumber("SELECT rootpage FROM sqlite_master WHERE name = 'namespaces'")) - 1)
                * must(database->selectNumber("PRAGMA page_size"));
        }
        // A leaf's header has eight bytes, and then two for the place of each row.
        std::string bytes = m_bytes;
        putCopy(bytes.replace(page + 8, 2, m_bytes.substr(page + 10, 2)));
        QCOMPARE(findWrongAnswer(true), QString());
    }

    void aServerDoesNotStartWithoutAGuard()
    {
        putCopy(m_bytes);
        runSql(m_copy, "UPDATE signed_apps SET app_epoch = 1");
        QProcess server;
        server.start(programPath("letod"), {"--store", m_copy, "--listen", "127.0.0.1:0"});
        QVERIFY_RUN(finish(server), 5, "table signed_apps");
    }

    void aStoreThatHasBeenEmptiedIsRefused()
    {
        const Letoctl letoctl;
        letoctl.put("store.db", "");
        letoctl.ok("set shop/dev a=1 --create");
        letoctl.ok("backup earlier");
        letoctl.put("store.db", "");
        QVERIFY_RUN(letoctl.run("list"), 5, "its file is empty");
        QVERIFY_RUN(letoctl.run("check"), 1, "its file is empty");
        QProcess server;
        server.start(programPath("letod"), {"--store", letoctl.store(), "--listen", "127.0.0.1:0"});
        QVERIFY_RUN(finish(server), 5, "its file is empty");
        letoctl.ok("restore earlier");
        QCOMPARE(letoctl.items("shop/dev"), "a=1");
    }

    void aClockThatWasAheadHidesNoAuditRecord()
    {
        TestServer server;
        release(server.admin(), "shop/dev", "a=1");
        QVERIFY_OK(server.admin().submit(must(deletionOf(catalogOf(server.admin()), scopeOf("shop")))).result());
        alterSoundly(server.storePath(), "UPDATE store SET revision = revision + 31536000000000");
        alterSoundly(server.storePath(), "UPDATE audit SET time = time + 31536000000000 WHERE app_epoch <> 0");
        release(server.admin(), "shop/dev", "a=2");
        release(server.admin(), "shop/dev", "a=3");
        const auto records = must(server.user("mei", Role::Admin, "shop").audit({.action = "release"}).result());
        QCOMPARE(records.size(), 2U);
    }

    void idsGrowAndFitIn31Bits()
    {
        using namespace std::chrono;
        Revision revision = 0;
        for (const int year : {1970, 2027, 2027, 2200, 2027}) {
            const Time now(sys_days(std::chrono::year(year) / 1 / 1));
            for (const auto next : {nextRevision, revisionAfterLoss}) {
                const Revision earlier = std::exchange(revision, next(revision, now));
                const std::int64_t id = notificationIdOf(revision);
                QVERIFY(id > notificationIdOf(earlier) && id < INT32_MAX);
                QVERIFY(revisionOfNotification(id) > earlier && revisionOfNotification(id) <= revision);
            }
        }
    }
};

LETO_TEST(DamageTest)

} // namespace leto::test

#include "damage_test.moc"
