#include "core/store/database.h"
#include "tests/app/server/served_store.h"

namespace leto::test {

/// What applications get from the real letod.
class ReadsTest : public QObject {
    Q_OBJECT

    static QString homepage(const RawClient::Reply &reply)
    {
        return QJsonDocument::fromJson(reply.body)[0]["homepageUrl"].toString();
    }

private slots:
    void textIsExactInAnyLocale()
    {
        qputenv("LC_ALL", "C");
        ServedStore served;
        const std::array items{makeItem({"问候", "早安🙂"}), makeItem({"a b=#", " x:\\\r\n\t\"{"}),
                               makeItem({"z", "{"})};
        must(served.admin().submit(changeTo(served.admin(), "shop/dev", Snapshot(items))).result());
        served.restart();
        qunsetenv("LC_ALL");
        QCOMPARE(served.items("shop/default/application"),
                 "{\"问候\":\"早安🙂\",\"a b=#\":\" x:\\\\\\r\\n\\t\\\"{\",\"z\":\"{\"}");
        for (const QByteArray form : {"/configfiles", "/configfiles/raw"}) {
            const RawClient::Reply reply = served.get(form + "/shop/default/application");
            QVERIFY(reply.head.contains("text/plain;charset=UTF-8"));
            QCOMPARE(reply.body, "问候=早安🙂\na\\ b\\=\\#=\\ x\\:\\\\\\r\\n\\t\"{\nz={\n");
        }
    }

    void emptyIsAValueAndOrderIsKept()
    {
        ServedStore served;
        served.release("shop/dev", "a= b= c=x");
        served.release("shop/dev", "a=5 c= d=");
        QCOMPARE(served.items("shop/default/application"), R"({"a":"5","c":"","d":""})");
        served.release("Shop/dev/Routes", "z=1 a=2");
        const QByteArray key = served.releaseKey("shop/default/routes");
        QCOMPARE(served.get("/configs/SHOP/east/ROUTES.properties").body,
                 R"({"appId":"SHOP","cluster":"default","namespaceName":"ROUTES.properties",)"
                 R"("configurations":{"z":"1","a":"2"},"releaseKey":)"
                 "\"" + key
                     + "\"}");
        QCOMPARE(served.get("/configs/shop/default/routes?&releaseKey=" + key).status, 304);
        served.release("shop/dev/routes", "a=2 z=1");
        QCOMPARE(served.items("shop/default/routes"), R"({"a":"2","z":"1"})");
        served.release("shop/dev/routes", "z=1 a=2");
        QCOMPARE(served.get("/configs/shop/default/routes?releaseKey=" + key).status, 200);
        QCOMPARE(served.get("/configs/shop/default/routes?releaseKey=9999999999999999-other").status, 200);
    }

    void documentsComeAsTheyAre()
    {
        ServedStore served;
        const std::array items{makeItem({"content", "# é\nb:  [1, 02]\n\n"})};
        must(served.admin().submit(changeTo(served.admin(), "shop/dev/db.yaml", Snapshot(items))).result());
        const RawClient::Reply reply = served.get("/configfiles/raw/shop/default/db.yaml");
        QVERIFY(reply.head.contains("application/yaml;charset=UTF-8"));
        QCOMPARE(reply.body, "# é\nb:  [1, 02]\n\n");
        QCOMPARE(served.items("shop/default/db"), "404");
    }

    void theFirstClusterWithAReleaseSuppliesAll()
    {
        ServedStore served;
        served.release("shop/dev", "from=default only=1");
        served.release("shop/dev/west/application", "from=west");
        served.ok("create shop/dev/east/application");
        QCOMPARE(served.items("shop/east/application"), R"({"from":"default","only":"1"})");
        QCOMPARE(served.items("shop/east/application?dataCenter=WEST"), R"({"from":"west"})");
        served.release("shop/dev/east/application", "from=east");
        QCOMPARE(served.items("shop/east/application?dataCenter=west"), R"({"from":"east"})");
        served.ok("delete shop/dev/east/application --yes");
        QCOMPARE(served.items("shop/east/application?dataCenter=west"), R"({"from":"west"})");
    }

    void eachEnvironmentHasItsUrl()
    {
        ServedStore served({"--env", "Prod", "--allow-unsigned", "127.0.0.1"});
        QCOMPARE(catalogOf(served.admin()).environments, (std::vector<Environment>{{"Prod", true}}));
        served.release("shop/dev", "a=dev");
        served.release("shop/prod", "a=prod");
        QCOMPARE(served.items("shop/default/application"), R"({"a":"prod"})");
        QCOMPARE(served.get("/envs/DEV//configfiles/shop/default/application").body, "a=dev\n");
        served.restart({"--allow-unsigned", "127.0.0.1"});
        const RawClient::Reply reply = served.get("/configs/shop/default/application");
        QCOMPARE(reply.status, 404);
        QVERIFY(reply.body.contains("--env ENV"));
    }

    void discoveryBelievesOnlyTrustedProxies()
    {
        const QByteArray proxied =
            "X-Forwarded-Proto: https\r\nX-Forwarded-Host: a.test\r\nX-Forwarded-Prefix: /x/\r\n";
        ServedStore served({"--env", "dev"});
        QCOMPARE(homepage(served.get("/services/config", proxied)), "http://localhost:8/");
        QCOMPARE(served.get("/services/config", "Host: a\"<b>/c\r\n").status, 400);
        served.restart({"--trusted-proxy", "127.0.0.1"});
        QCOMPARE(homepage(served.get("/envs/qa/services/config?appId=x", proxied)), "https://a.test/x/envs/qa/");
        QCOMPARE(homepage(served.get("/envs/qa/services/config", proxied + "X-Forwarded-Port: 8443\r\n")),
                 "https://a.test:8443/x/envs/qa/");
        QCOMPARE(homepage(served.get("/envs/qa/services/config", "X-Forwarded-Port: 80\r\n")),
                 "http://localhost/envs/qa/");
        QCOMPARE(homepage(served.get("HTTP://c.test:81/envs/qa/services/config")), "http://c.test:81/envs/qa/");
        served.restart({"--env", "dev", "--advertise", "https://b.test/leto/"});
        QCOMPARE(homepage(served.get("/services/config", proxied)), "https://b.test/leto/");
    }

    void prodMeansProWhereOnlyThatExists()
    {
        ServedStore served;
        served.release("shop/PRO", "a=pro");
        served.release("shop/fat", "a=fat");
        const QByteArray path = "/configfiles/shop/default/application";
        QCOMPARE(served.get("/envs/prod" + path).body, "a=pro\n");
        QCOMPARE(served.get("/envs/FWS" + path).body, "a=fat\n");
        const QByteArray item = RawClient::format(
            "GET", "/openapi/v1/envs/PROD/apps/shop/clusters/default/namespaces/application/items/a", AdminToken);
        QVERIFY(RawClient(served.server->port()).exchange(item).body.contains("\"pro\""));
        served.release("other/prod", "b=1");
        QCOMPARE(served.get("/envs/prod" + path).status, 404);
        QCOMPARE(RawClient(served.server->port()).exchange(item).status, 404);
    }

    void aPublicNamespaceLiesUnderItsOverrides()
    {
        ServedStore served;
        served.release("infra/dev/db", "a=1 b=1");
        QCOMPARE(served.items("shop/default/db"), "404");
        must(ask(served.admin(), request::SetPublic{"infra", "db"}));
        QCOMPARE(served.items("shop/east/DB"), R"({"a":"1","b":"1"})");
        served.release("shop/dev/db", "c=2 b=2");
        const QByteArray key = served.releaseKey("shop/default/db");
        served.release("infra/dev/db", "a=3 b=3");
        QCOMPARE(served.items("shop/default/db"), R"({"a":"3","b":"2","c":"2"})");
        QCOMPARE(served.items("bank/default/db"), R"({"a":"3","b":"3"})");
        QVERIFY(served.releaseKey("shop/default/db") != key);
        QCOMPARE(served.get("/configs/shop/default/db?releaseKey=" + served.releaseKey("shop/default/db")).status, 304);
    }

    void grayClientsKeepTheirValueThroughLaterReleases()
    {
        ServedStore served;
        served.release("shop/dev", "batch=10 old=1 other=1");
        served.ok("set shop/dev batch=25 --delete old --gray-ip 10.0.0.7 --gray-label canary");
        served.release("shop/dev", "batch=25 old=1 other=1");
        served.release("shop/dev", "batch=40 old=1 other=2");
        for (const QByteArray query : {"?ip=10.0.0.7", "?label=canary"})
            QCOMPARE(served.items("shop/default/application" + query), R"({"batch":"25","other":"2"})");
        QCOMPARE(served.items("shop/default/application?ip=10.0.0.8"), R"({"batch":"40","old":"1","other":"2"})");
        QVERIFY(served.releaseKey("shop/default/application?label=canary")
                != served.releaseKey("shop/default/application"));
        QVERIFY(
            served.get("/configfiles/shop/default/application", "X-Forwarded-For: 10.0.0.7\r\n").body.contains("40"));
    }

    void aReplyIsRenderedOnceForAllWhoAsk()
    {
        ServedStore served;
        served.release("shop/dev", "large=" + std::string(limits::MiB, 'x'));
        std::list<RawClient> readers;
        for (int i = 0; i < 20; ++i)
            readers.emplace_back(served.server->port())
                .send(ServedStore::request("/configs/shop/c" + QByteArray::number(i) + "/application"));
        for (RawClient &reader : readers)
            QVERIFY(reader.receive().body.size() > qsizetype{limits::MiB});
        QCOMPARE(served.metric("leto_replies_rendered_total"), 1);
    }

    void secretsArriveInClear()
    {
        ServedStore served;
        served.ok("set shop/dev password=hunter2 --secret --create");
        QCOMPARE(served.items("shop/default/application"), R"({"password":"hunter2"})");
        must(ask(served.admin(), request::RotateSecretKey{}));
        QCOMPARE(served.get("/configfiles/shop/default/application").body, "password=hunter2\n");
    }

    void aNodeWithoutTheKeyServesNoSealedText()
    {
        ServedStore served;
        const QString keyFile = served.letoctl.path("elsewhere.key");
        const ServerProcess other(served.letoctl.store(), ServedStore::openToLoopback() << "--secret-key" << keyFile);
        served.ok("set shop/dev password=hunter2 --secret --create");
        const auto status = [&] {
            return RawClient(other.port()).exchange(ServedStore::request("/configs/shop/default/application")).status;
        };
        QTRY_COMPARE_WITH_TIMEOUT(status(), 503, 30'000);
        QTRY_VERIFY(other.logText().find("elsewhere.key") != std::string::npos);
    }

    void aDamagedNamespaceIsNeverServedAndHoldsUpNoOther()
    {
        ServedStore served;
        served.release("bank/dev", "a=1");
        served.release("shop/dev", "a=1");
        served.release("shop/dev", "a=2");
        must(must(Database::openSqlite(served.letoctl.store(), "test"))
                 ->execute("UPDATE releases SET checksum = x'00' WHERE number = 2"));
        served.restart();
        QCOMPARE(served.items("shop/default/application"), "503");
        QCOMPARE(served.items("bank/default/application"), R"({"a":"1"})");
        QTRY_VERIFY(served.server->logText().find("damaged") != std::string::npos);
    }

    void badNamesAreRefused()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        QCOMPARE(served.items("sh%22op/default/application"), "400");
        QCOMPARE(served.items("shop/%FF/application"), "400");
        QCOMPARE(served.items("shop/default/a%2Fb"), "404");
        QCOMPARE(served.items("sh%6Fp/no%20such/application"), R"({"a":"1"})");
    }
};

LETO_TEST(ReadsTest)

} // namespace leto::test

#include "reads_test.moc"
