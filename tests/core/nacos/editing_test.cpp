#include "core/client/foreign/file_listing.h"
#include "core/client/nacos/server.h"
#include "core/document/difference.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/core/nacos/support/test_nacos.h"

namespace leto::test {

class NacosEditingTest : public QObject {
    Q_OBJECT

    static Run run(const TestNacos &nacos, const QString &commandLine)
    {
        qputenv("LETO_TOKEN", nacos.token().c_str());
        Run result = Letoctl().run("-c " + nacos.target() + ' ' + commandLine);
        qunsetenv("LETO_TOKEN");
        return result;
    }

    /// Does something just before the first call that starts so reaches Nacos.
    static Meddler::Judge before(const char *start, std::function<void()> deed)
    {
        return [start, deed = std::move(deed)](const QByteArray &call) mutable {
            if (call.startsWith(start) && deed)
                std::exchange(deed, {})();
            return Meddler::Verdict();
        };
    }

private slots:
    void dataIdsGiveAddresses()
    {
        TestNacos nacos;
        for (const char *name : {"dev/shop.yaml", "dev/shop-dev.yaml", "prod/shop-prod.yaml",
                                 "prod/EAST/bank.properties", "prod/a:b.yaml"})
            nacos.put(name, "a: 1\n");
        nacos.put("dev/routes", "[]", {{"type", "json"}});
        QStringList lines;
        for (const ListedFile &file : must(ask(nacos.connect(), request::ListFiles{})).files)
            lines << toQString(file.path).section('/', -1) + ' '
                    + (file.address ? toQString(file.address->toShortString()) : "-");
        QCOMPARE(
            lines,
            (QStringList{"routes routes/dev/application.json", "shop-dev.yaml shop/dev/application-dev.yaml",
                         "shop.yaml shop/dev/application.yaml", "a:b.yaml -",
                         "shop-prod.yaml shop/prod/application.yaml", "bank.properties bank/prod/EAST/application"}));
        QVERIFY_RUN(run(nacos, "set shop/qa/application.yaml a=1 --create"), 2, "no namespace \"qa\"");
        QVERIFY_RUN(run(nacos, "promote bank/prod/EAST/application bank/dev/EAST/application"), 0, "Created");
        QCOMPARE(nacos.contentOf("dev/EAST/bank.properties"), "a=1\n");
        QCOMPARE(nacos.get("dev/EAST/bank.properties")->details.at("type"), "properties");
    }

    void aWriteKeepsTheDescriptionTypeAndTags()
    {
        TestNacos nacos;
        nacos.put("dev/shop.yaml", "# 问候 & more\r\na: 1+1 # why\r\nb: 1\r\n",
                  {{"type", "yaml"}, {"desc", "商店 & co"}, {"tags", "x,y"}, {"appName", "shop"}});
        const nacos::Config first = *nacos.get("dev/shop.yaml");
        QCOMPARE(first.details.size(), 4U);
        QVERIFY_RUN(run(nacos, "set shop/dev/application.yaml b=2"), 0, "Released");
        QCOMPARE(nacos.contentOf("dev/shop.yaml"), "# 问候 & more\r\na: 1+1 # why\r\nb: 2\r\n");
        QCOMPARE(nacos.get("dev/shop.yaml")->details, first.details);
        const Run history = run(nacos, "history shop/dev/application.yaml --json");
        QCOMPARE(history.json()[0]["title"].toString(), "Change b");
        const QString earlier = QString::number(history.json()[1]["release"].toInt());
        QVERIFY_RUN(run(nacos, "rollback shop/dev/application.yaml --to " + earlier), 0, "Released");
        QCOMPARE(nacos.contentOf("dev/shop.yaml"), first.content);
    }

    void theGuardStopsAWriteAndItIsMergedAgain()
    {
        TestNacos nacos;
        nacos.put("dev/shop.properties", "a=1\nb=1\n");
        Meddler meddler(nacos.url());
        Backend &backend = nacos.connect("spring", meddler.url());
        meddler.judgeBy(before("POST", [&] { nacos.put("dev/shop.properties", "a=1\nb=2\n"); }));
        release(backend, "shop/dev", "a=2 b=1");
        QCOMPARE(nacos.contentOf("dev/shop.properties"), "a=2\nb=2\n");
        meddler.judgeBy(before("POST", [&] { nacos.put("dev/shop.properties", "a=9\nb=2\n"); }));
        QVERIFY_FAILS(backend.submit(changeTo(backend, "shop/dev", "a=3 b=2")).result(), ErrorKind::Conflict,
                      "nacos changed \"a\"");
        meddler.judgeBy(before("POST", [&] { nacos.put("dev/bank.properties", "theirs=1\n"); }));
        QVERIFY_FAILS(backend.submit(changeTo(backend, "bank/dev", "mine=1")).result(), ErrorKind::Conflict,
                      "exists already");
        QCOMPARE(nacos.contentOf("dev/shop.properties") + nacos.contentOf("dev/bank.properties"),
                 "a=9\nb=2\ntheirs=1\n");
    }

    void whatTheGuardCannotStopIsTakenBack()
    {
        TestNacos nacos;
        nacos.put("dev/shop.properties", "a=1\n");
        nacos.put("dev/bank.properties", "a=1\n", {{"desc", "Kept"}});
        Meddler meddler(nacos.url());
        Backend &backend = nacos.connect("spring", meddler.url());
        meddler.judgeBy(before("POST", [&] { nacos.remove("dev/shop.properties"); }));
        QVERIFY_FAILS(backend.submit(changeTo(backend, "shop/dev", "a=2")).result(), ErrorKind::Conflict,
                      "deleted it just before");
        QCOMPARE(nacos.contentOf("dev/shop.properties"), "absent");

        const auto deletion = [&] {
            return must(deletionOf(must(ask(backend, request::GetCatalog{scopeOf("bank")})), scopeOf("bank")));
        };
        const Change stale = deletion();
        meddler.judgeBy(before("DELETE", [&] { nacos.put("dev/bank.properties", "a=2\n"); }));
        QVERIFY_FAILS(backend.submit(stale).result(), ErrorKind::Conflict, "changed it just before");
        QCOMPARE(nacos.contentOf("dev/bank.properties"), "a=2\n");
        QCOMPARE(nacos.get("dev/bank.properties")->details.at("desc"), "Kept");
        QVERIFY_FAILS(backend.submit(stale).result(), ErrorKind::Conflict, "moved on");
        QVERIFY_OK(backend.submit(deletion()).result());
        QCOMPARE(nacos.contentOf("dev/bank.properties"), "absent");
    }

    void aFailureMidwayNamesWhatWasWrittenAndASecondSubmitFinishes()
    {
        TestNacos nacos;
        nacos.put("dev/a.yaml", "hosts:\n  - x\n  - y\n");
        nacos.put("dev/c.properties", "n=1\n");
        Meddler meddler(nacos.url());
        Backend &backend = nacos.connect("spring", meddler.url());
        const NamespaceState list = stateOf(backend, "a/dev/application.yaml");
        Change change = changeTo(backend, "b/dev", "n=1");
        const Document now(DocumentKind::Yaml, list.items);
        change.sets.push_back(
            editOf(list.info,
                   must(diffDocuments(now, Document::ofText(now.kind(), "hosts:\n  - w\n  - x\n  - y\n"))).entries));
        change.sets.push_back(changeTo(backend, "c/dev", "n=2").sets.at(0));
        meddler.judgeBy([](const QByteArray &call) {
            return Meddler::Verdict{call.startsWith("POST") && call.contains("=c.") ? 400 : 0};
        });
        const Result<Receipt> failed = backend.submit(change).result();
        QVERIFY_FAILS(failed, ErrorKind::Invalid,
                      "400\nb/dev/default/application has been released.\na/dev/default/application.yaml has been "
                      "released.\nSubmit the change again");
        // The reply is lost this time.
        meddler.judgeBy([](const QByteArray &call) {
            return Meddler::Verdict{call.startsWith("POST") ? 502 : 0, true};
        });
        const Receipt receipt = must(backend.submit(change).result());
        QCOMPARE(std::ranges::count_if(receipt.outcomes, &Outcome::hadEffect), 1);
        QCOMPARE(nacos.contentOf("dev/a.yaml") + nacos.contentOf("dev/c.properties"),
                 "hosts:\n  - w\n  - x\n  - y\nn=2\n");
    }

    void aRefusedCredentialSaysSo()
    {
        TestNacos nacos;
        Backend &backend = nacos.connect();
        for (const char *token : {"", "wrong"}) {
            backend.setToken(token);
            QVERIFY_FAILS(backend.catalog().result(), ErrorKind::Unauthenticated, *token ? "Sign in again" : "sign in");
        }
        backend.setToken(nacos.token());
        QVERIFY_FAILS(ask(backend, request::SignIn{"nobody", "x"}), ErrorKind::Unauthenticated, "name and password");
        QCOMPARE(catalogOf(backend).user, "nacos");
    }

    void aLongListingIsPaged()
    {
        constexpr std::size_t Count = 260;
        TestNacos nacos;
        Backend &backend = nacos.connect();
        std::vector<ItemChangeSet> sets;
        for (std::size_t i = 0; i < Count; ++i)
            sets.push_back(creationOf({"app" + std::to_string(i), "dev"}, {{nullptr, makeItem({"a", "1"})}}));
        QVERIFY_OK(backend.submit(makeChange(catalogOf(backend), sets)).result());
        Backend &fresh = nacos.connect();
        std::vector<std::size_t> steps;
        connect(&fresh, &Backend::progressed,
                [&](const QString &, std::size_t done, std::size_t total) { steps.push_back(100 * done / total); });
        QCOMPARE(catalogOf(fresh).namespaces.size(), Count);
        QVERIFY(steps.size() > 2 && steps.front() < 100 && steps.back() == 100);
    }

    void aVersionWithNoWorkingGuardIsOnlyRead()
    {
        for (const QByteArray version : {"2.2.3", "2.3.1"}) {
            const Meddler old(Meddler::Server([&](const QByteArray &) {
                return QByteArray("HTTP/1.1 200 \r\nConnection: close\r\n\r\n{\"version\":\"" + version + "\"}");
            }));
            Clients clients;
            const Change change = makeChange({}, {creationOf(addressOf("shop/dev"))});
            QVERIFY_FAILS(clients.connect("nacos+" + old.url()).submit(change).result(), ErrorKind::Invalid,
                          "only reads");
        }
    }
};

LETO_TEST(NacosEditingTest)

} // namespace leto::test

#include "editing_test.moc"
