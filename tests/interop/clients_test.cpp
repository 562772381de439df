#include "core/document/document.h"
#include "core/model/requests/all_requests.h"
#include "core/secrets/sealing.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QDir>

#include <list>

namespace leto::test {
namespace {

/// Where prepare.sh builds. It is read before the test gives up the user's home.
const QDir ClientCache(qEnvironmentVariable(
    "LETO_INTEROP_CACHE",
    qEnvironmentVariable("XDG_CACHE_HOME", qEnvironmentVariable("HOME") + "/.cache") + "/leto-interop"));

/// A program built on one of Apollo's clients. It prints a line for each thing that happens, until its input ends.
class ClientProgram {
public:
    ClientProgram(const QString &client, const QStringList &arguments)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("NO_PROXY", "127.0.0.1");
        m_process.setProcessEnvironment(environment);
        m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        m_process.start(ClientCache.filePath(client + "/run"), arguments);
    }

    QString nextLine()
    {
        while (!m_process.canReadLine() && m_process.waitForReadyRead(120'000)) {
        }
        return QString::fromUtf8(m_process.readLine()).trimmed();
    }

    /// Returns whatever else it printed.
    QString finish()
    {
        m_process.closeWriteChannel();
        const bool succeeded = m_process.waitForFinished(120'000) && m_process.exitCode() == 0;
        return succeeded ? QString::fromUtf8(m_process.readAll()).trimmed() : "failed";
    }

private:
    QProcess m_process;
};

} // namespace

/// Apollo's own clients against letod. With LETO_TEST_ALL_CLIENTS set, a missing toolchain is a failure.
class ApolloClientsTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<ServerProcess> m_server;

    /// On the same port as before, if it is running.
    void start()
    {
        const QString listen = "127.0.0.1:" + QString::number(m_server ? m_server->port() : 0);
        m_server.emplace(m_folder->filePath("store.leto"),
                         QStringList{"--listen", listen, "--env", "dev", "--allow-unsigned", "127.0.0.0/8"});
    }

    QByteArray get(const QByteArray &target)
    {
        const RawClient::Reply reply = RawClient(m_server->port()).exchange(RawClient::format("GET", target));
        return QByteArray::number(reply.status) + ' ' + reply.body;
    }

    bool holdsPolls(std::size_t count)
    {
        return get("/metrics").contains("\nleto_held_polls " + QByteArray::number(count) + '\n');
    }

    void releaseToBoth(std::string_view pairs)
    {
        Clients clients;
        Backend &admin = clients.connect(m_server->url());
        for (const char *address : {"open/dev", "signed/dev"})
            release(admin, address, pairs);
    }

    static bool isBuilt(const QString &client) { return ClientCache.exists(client + "/run"); }

    static void reportMissing(const QString &client)
    {
        const QString missing = ClientCache.filePath(client + "/missing");
        if (QFile::exists(missing) && !qEnvironmentVariableIsSet("LETO_TEST_ALL_CLIENTS"))
            QSKIP(QByteArray::fromStdString(fileContents(missing)).trimmed());
        QFAIL("The client is not built: see what tests/interop/prepare.sh leaves for it");
    }

private slots:
    void init()
    {
        m_folder.emplace();
        start();
    }

    void cleanup() { m_server.reset(); }

    void followReleasesThroughARestart_data()
    {
        QTest::addColumn<bool>("signs");
        QTest::newRow("java-client") << true;
        QTest::newRow("go") << true;
        QTest::newRow("node") << false;
    }

    void followReleasesThroughARestart()
    {
        QFETCH(bool, signs);
        const QString client = QTest::currentDataTag();
        if (!isBuilt(client))
            return reportMissing(client);
        releaseToBoth("a=1 b=早安 c=3");
        const std::string secret =
            must(ask(Clients().connect(m_server->url()), request::CreateAccessKey{"signed", "dev"})).secret;
        QVERIFY(get("/configs/signed/default/application").startsWith("401"));

        std::list<ClientProgram> programs;
        programs.emplace_back(client, QStringList{m_server->url(), "open", "", m_folder->path()});
        if (signs)
            programs.emplace_back(client, QStringList{m_server->url(), "signed", toQString(secret), m_folder->path()});
        for (ClientProgram &program : programs)
            QCOMPARE(program.nextLine(), "loaded a=1 b=早安 c=3");

        QTRY_VERIFY_WITH_TIMEOUT(holdsPolls(programs.size()), 120'000);
        releaseToBoth("a=2 b=早安 d=4");
        for (ClientProgram &program : programs)
            QCOMPARE(program.nextLine(), "change a=2 c=- d=4");

        QTRY_VERIFY_WITH_TIMEOUT(holdsPolls(programs.size()), 120'000);
        start();
        releaseToBoth("a=3 b=3 d=4");
        for (ClientProgram &program : programs) {
            QCOMPARE(program.nextLine(), "change a=3 b=3");
            QCOMPARE(program.finish(), "");
        }
    }

    void theJavaClientReadsALayeredDocument()
    {
        if (!isBuilt("java-client"))
            return reportMissing("java-client");
        Clients clients;
        Backend &admin = clients.connect(m_server->url());
        const auto submit = [&](const Change &change) {
            must(ask(admin, request::Submit{change, {}, Consent::automatic()}));
        };
        const auto send = [&](ItemChangeSet set) { submit(makeChange(catalogOf(admin), {std::move(set)})); };
        const auto create = [&](std::string_view address, const char *text) {
            send(creationOf(addressOf(address), {{nullptr, makeItem({std::string(DocumentKey), text})}}));
            return stateOf(admin, address).info;
        };

        const NamespaceInfo shared = create("platform/dev/db.yml", "db:\n  host: shared\n  pool: 4 # each\n");
        const std::string key = must(ask(admin, request::MakeSecretKey{})).publicKey;
        const ItemPtr password = must(sealItem({"db.password", "no: #1"}, key, shared.address));
        send(editOf(shared, {{nullptr, password}}));
        submit(must(sharingOf(catalogOf(admin), "platform", "db.yml", true)));
        create("shop/dev/db.yml", "db:\n  host: own\n");
        const ItemPtr pool = keysOf(stateOf(admin, "platform/dev/db.yml")).find("db.pool");
        send(sendingToGray(editOf(shared, {{pool, withValue(*pool, "8")}}), {{.labels = {"canary"}}}, {}));

        ClientProgram usual("java-client", {m_server->url(), "shop", "", m_folder->filePath("a"), "db.yml", "other"});
        ClientProgram chosen("java-client", {m_server->url(), "shop", "", m_folder->filePath("b"), "db.yml", "canary"});
        QCOMPARE(usual.nextLine(), "loaded db.host=own db.password=no: #1 db.pool=4");
        QCOMPARE(chosen.nextLine(), "loaded db.host=own db.password=no: #1 db.pool=8");

        QTRY_VERIFY_WITH_TIMEOUT(holdsPolls(2), 120'000);
        const ItemPtr stored = keysOf(stateOf(admin, "platform/dev/db.yml")).find("db.password");
        send(editOf(shared, {{stored, withValue(*stored, "010")}}));
        for (ClientProgram *program : {&usual, &chosen}) {
            QCOMPARE(program->nextLine(), "change db.password=010");
            QCOMPARE(program->finish(), "");
        }
    }

    void theOpenApiClientKeepsItsEditsThroughARestart()
    {
        if (!isBuilt("java-openapi"))
            return reportMissing("java-openapi");
        ClientProgram script("java-openapi", {m_server->url(), AdminToken});
        QCOMPARE(script.nextLine(), "edited");
        start();
        QCOMPARE(script.finish(), "released");
        QCOMPARE(contentOf(Clients().connect(m_server->url()), "scripted/dev"), "a b=早安 x/y?=2");
    }
};

LETO_TEST(ApolloClientsTest)

} // namespace leto::test

#include "clients_test.moc"
