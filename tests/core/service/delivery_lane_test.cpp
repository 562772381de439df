#include "core/model/revisions.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QScopeGuard>

#include <future>

namespace leto::test {

class DeliveryLaneTest : public QObject {
    Q_OBJECT

    /// With `until`, it keeps the thread that answers from going on, as a request that takes long does.
    struct Recorder : http::Exchange {
        void respond(http::Response response) override
        {
            body = response.body ? QByteArray::fromStdString(*response.body) : QByteArray();
            status = response.status;
            if (until.valid())
                until.wait();
        }

        std::shared_future<void> until;
        QByteArray body;
        std::atomic<int> status = 0;
    };

    static std::shared_ptr<Recorder> get(Api &api, std::string target, std::shared_future<void> until = {})
    {
        auto recorder = std::make_shared<Recorder>();
        recorder->until = std::move(until);
        http::Request request{"GET", std::move(target), {}, "", "127.0.0.1"};
        if (request.target.starts_with("/api"))
            request.headers.emplace_back("Authorization", std::string("Bearer ") + AdminToken);
        api.handle(std::move(request), recorder);
        return recorder;
    }

private slots:
    void applicationsAreServedWhileBothReadersAreBusy_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        addEngines();
    }

    void applicationsAreServedWhileBothReadersAreBusy()
    {
        QFETCH(const bool, postgres);
        const QTemporaryDir folder;
        const QString store = postgres ? TestPostgres::shared().createDatabase() : folder.filePath("store");
        Clients clients;
        Backend &other = clients.connect(store);
        const Revision first = release(other, "shop/dev", "a=1").revision;

        Lifecycle lifecycle(std::chrono::seconds(30));
        Api api(lifecycle, must(locateStore(store)), Log(),
                {"dev", {.unsignedNetworks = {must(IpNetwork::parse("127.0.0.0/8"))}}});
        QVERIFY_OK(api.open(AdminToken));
        std::promise<void> finished;
        const auto stop = qScopeGuard([&] {
            finished.set_value();
            std::ignore = lifecycle.close();
        });
        const std::shared_future<void> until = finished.get_future().share();
        for (const char *target : {"/api/v1/check", "/api/v1/catalog"}) {
            const auto busy = get(api, target, until);
            QTRY_COMPARE(busy->status.load(), 200);
        }
        const auto queued = get(api, "/api/v1/catalog");

        const auto loaded = get(api, "/configs/shop/default/application");
        QTRY_COMPARE(loaded->status.load(), 200);
        QVERIFY2(loaded->body.contains(R"("a":"1")"), loaded->body);

        const auto poll = get(api,
                              R"(/notifications/v2?appId=shop&cluster=default&notifications=)"
                              R"([{"namespaceName":"application","notificationId":)"
                                  + std::to_string(notificationIdOf(first)) + "}]");
        QCOMPARE(poll->status.load(), 0);
        release(other, "shop/dev", "a=2");
        QTRY_COMPARE((api.tick(), poll->status.load()), 200);

        release(other, "shop/dev/db", "b=3");
        const auto caughtUp = get(api, "/configfiles/json/shop/default/db");
        QTRY_COMPARE(caughtUp->status.load(), 200);
        QCOMPARE(caughtUp->body, R"({"b":"3"})");
        QCOMPARE(queued->status.load(), 0);
    }
};

LETO_TEST(DeliveryLaneTest)

} // namespace leto::test

#include "delivery_lane_test.moc"
