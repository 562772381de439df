#include "core/model/limits.h"
#include "core/model/requests/all_requests.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QScopeGuard>

#include <list>
#include <malloc.h>

namespace leto::test {

class CachesTest : public QObject {
    Q_OBJECT

    static qint64 mebibytesInUse()
    {
        const struct mallinfo2 heap = mallinfo2();
        return static_cast<qint64>((heap.uordblks + heap.hblkhd) / limits::MiB);
    }

private slots:
    void previewsOfMadeUpAddressesDoNotPileUp()
    {
        if (mallinfo2().uordblks == 0)
            QSKIP("A sanitizer's allocator does not tell what is in use");
        TestServer server;
        Backend &admin = server.admin();
        release(admin, "shop/dev", "a=1");
        std::vector<Rule> rules{{"shop", "*", "x"}, {"shop", "*", "y"}};
        for (Rule &rule : rules) {
            for (int i = 0; i < 1000; ++i)
                rule.choices.push_back("a-choice-of-some-length-" + std::to_string(i));
        }
        QVERIFY_OK(ask(admin, request::SetRules{"shop", {}, rules}));
        const Catalog catalog = catalogOf(admin);
        const qint64 before = mebibytesInUse();
        for (int i = 0; i < 900; ++i) {
            const ItemChangeSet set =
                creationOf(addressOf("shop/dev/n" + std::to_string(i)), {{nullptr, makeItem({"a", "1"})}});
            QVERIFY_OK(admin.preview(makeChange(catalog, {set})).result());
        }
        QCOMPARE_LT(mebibytesInUse() - before, 16);
    }

    void anEmbeddedCoreKeepsToItsBudget()
    {
        if (mallinfo2().uordblks == 0)
            QSKIP("A sanitizer's allocator does not tell what is in use");
        qputenv("LETO_CACHE_SIZE", "4");
        const auto unset = qScopeGuard([] { qunsetenv("LETO_CACHE_SIZE"); });
        const QTemporaryDir folder;
        Clients clients;
        Backend &backend = clients.connect(folder.filePath("store"));
        const qint64 before = mebibytesInUse();
        for (int i = 0; i < 40; ++i)
            release(backend, "shop/dev/n" + std::to_string(i), "a=needle" + std::string(limits::MiB / 2, 'x'));
        QCOMPARE(must(ask(backend, request::Search{{.text = "needle", .limit = 1}})).total, 40U);
        // Beside the budget, each of three connections has 2 MB of SQLite's pages.
        QCOMPARE_LT(mebibytesInUse() - before, 14);

        qputenv("LETO_CACHE_SIZE", "4G");
        Lifecycle lifecycle;
        QVERIFY_FAILS(connectBackend(lifecycle, {folder.filePath("store")}), ErrorKind::Invalid, "LETO_CACHE_SIZE");
    }

    void theSmallestBudgetServesManyAtOnce()
    {
        constexpr int Count = 30;
        const QTemporaryDir folder;
        const ServerProcess server(folder.filePath("store"),
                                   {"--cache-size", "1", "--env", "dev", "--allow-unsigned", "127.0.0.0/8"});
        Clients clients;
        Backend &admin = clients.connect(server.url());
        const auto valueOf = [](int i) { return std::string(100'000, 'x') + std::to_string(i); };
        for (int i = 0; i < Count; ++i)
            release(admin, "shop/dev/n" + std::to_string(i), "a=" + valueOf(i));
        for (int round = 0; round < 2; ++round) {
            std::list<RawClient> readers;
            for (int i = 0; i < Count; ++i)
                readers.emplace_back(server.port())
                    .send(RawClient::format("GET", "/configfiles/json/shop/default/n" + QByteArray::number(i)));
            for (int i = 0; RawClient & reader : readers)
                QVERIFY(reader.receive().body.toStdString() == R"({"a":")" + valueOf(i++) + R"("})");
        }
        // With room for them, each would have been rendered once.
        const QByteArray metrics = RawClient(server.port()).exchange(RawClient::format("GET", "/metrics")).body;
        QVERIFY(metrics.contains("\nleto_replies_rendered_total "));
        QVERIFY(!metrics.contains("\nleto_replies_rendered_total 30\n"));
    }
};

LETO_TEST(CachesTest)

} // namespace leto::test

#include "posix_caches_test.moc"
