#include "core/protocols/apollo_config/client_access.h"
#include "core/protocols/apollo_config/long_polls.h"
#include "core/service/dispatch.h"
#include "core/wire/signature.h"
#include "tests/support/service/changes.h"

#include <rapidcheck.h>

#include <future>

namespace leto::test {

using namespace std::chrono_literals;

/// The parts of delivery whose limits and clocks a running server does not reach quickly.
class DeliveryTest : public QObject {
    Q_OBJECT

    struct Recorder : http::Exchange {
        void respond(http::Response response) override { status = response.status; }
        int status = 0;
    };

    static Reader readerAt(std::string ip)
    {
        return {.env = "dev", .app = "shop", .ip = std::move(ip), .source = "10.9.9.9"};
    }

    static std::size_t countPresent(const InstanceTracker &tracker, Time now)
    {
        SightingsByLine lines;
        tracker.addTo(lines, {});
        return lines.empty() ? 0 : lines.begin()->second.present(now).size();
    }

    static Result<> runOn(Core &core, request::Lane lane, const std::function<Result<>(Call &)> &operation)
    {
        const auto done = std::make_shared<std::promise<Result<>>>();
        core.run(lane, Caller::local(), operation, [done](Result<> result) { done->set_value(std::move(result)); });
        return done->get_future().get();
    }

private slots:
    void theSignatureIsApollos()
    {
        for (int round = 0; round < 2; ++round)
            QCOMPARE(signRead("00112233445566778899aabbccddeeff", "1798876342000",
                              "/configs/wire-shop/default/application?ip=127.0.0.1&label=a%20b"),
                     "Z9v6mYD7hbMXiouTaO6Rr1hqgeo=");
    }

    void aTimestampMayBeAMinuteOff()
    {
        const http::Request request{
            "GET",
            "/configs/wire-shop/default/application?ip=127.0.0.1&label=a%20b",
            {{"Timestamp", "1798876342000"}, {"Authorization", "Apollo x:Z9v6mYD7hbMXiouTaO6Rr1hqgeo="}}};
        const Gate gate{{{{.id = 7}, 0, "00112233445566778899aabbccddeeff"}}, true};
        for (const auto off : {-61s, -59s, 59s, 61s}) {
            const auto key = admitReader(request, *parseClientCall(request), gate, {}, Time(1798876342s) + off);
            QCOMPARE(key.value_or(0), std::chrono::abs(off) < 60s ? 7 : 0);
        }
    }

    void theClientIsTheLastStrangerThatTheProxiesName()
    {
        const NetworkPolicy policy{.trustedProxies = {must(IpNetwork::parse("10.0.0.0/24"))}};
        const auto clientOf = [&](const char *peer, const char *hops) {
            http::Request request{"GET", "/", {{"x-forwarded-for", hops}}, "", peer};
            policy.identify(request);
            return request.source;
        };
        QCOMPARE(clientOf("192.0.2.1", "10.0.0.5"), "192.0.2.1");
        QCOMPARE(clientOf("10.0.0.1", "192.0.2.9, 192.0.2.1:4711 ,10.0.0.2"), "192.0.2.1");
        QCOMPARE(clientOf("10.0.0.1", "[2001:db8::7]:4711"), "2001:db8::7");
        QCOMPARE(clientOf("10.0.0.1", "192.0.2.0/24"), "unknown");
    }

    void anyTargetIsParsedOrPassedOver()
    {
        const auto piece =
            rc::gen::elementOf(std::vector<std::string>{"/", "/envs/", "configs/", "configfiles/", "json/", "a/", "%",
                                                        "%2F", "?", "&", "=", "messages=", ":99999999999999999999"});
        QVERIFY(rc::check([&] {
            http::Request request{"GET", ""};
            for (const std::string &next : *rc::gen::container<std::vector<std::string>>(piece))
                request.target += next;
            const std::optional<ClientCall> call = parseClientCall(request);
            RC_ASSERT(!call || call->envPrefix < request.path().size());
        }));
    }

    void aPollEndsWhenItsTimeIsUp()
    {
        DeliveryView view(10'000);
        InstanceTracker tracker;
        Metrics metrics;
        LongPolls polls(view, tracker, metrics, 0ms);
        const auto exchange = std::make_shared<Recorder>();
        polls.wait(readerAt(""), {{"application"}}, exchange);
        QCOMPARE(exchange->status, 0);
        polls.tick();
        QCOMPARE(exchange->status, 304);
    }

    void pollsKeepAnInstanceAliveUntilItHangsUp()
    {
        InstanceTracker tracker;
        const Time start = currentTime();
        tracker.fetched(readerAt("10.0.0.1"), "db", {}, start);
        QCOMPARE(countPresent(tracker, start + 2min), 1U);
        QCOMPARE(countPresent(tracker, start + 4min), 0U);
        tracker.pollBegan(readerAt(""), "db", start + 2h);
        tracker.sweep(start + 2h);
        QCOMPARE(countPresent(tracker, start + 2h + 1min), 1U);
        tracker.pollEnded(readerAt(""), "db", true, start + 2h);
        QCOMPARE(countPresent(tracker, start + 2h + 1min), 0U);
    }

    void onlyChangesAreSavedAtOnce()
    {
        InstanceTracker tracker;
        const Time start = currentTime();
        tracker.fetched(readerAt("10.0.0.1"), "db", {}, start);
        const std::string saved = tracker.takeUnsaved(start).at(0).content;
        QCOMPARE(Sightings::decode(saved)->present(start).at(0).reader.ip, "10.0.0.1");
        for (std::size_t size = 0; size < saved.size(); ++size)
            QVERIFY(!Sightings::decode(saved.substr(0, size)));
        tracker.fetched(readerAt("10.0.0.1"), "db", {}, start + 1s);
        QVERIFY(tracker.takeUnsaved(start + 2s).empty());
        QCOMPARE(tracker.takeUnsaved(start + 61s).size(), 1U);
        QVERIFY(tracker.takeUnsaved(start + 200s).empty());
    }

    void aFullTrackerSaysSoAndRecovers()
    {
        InstanceTracker tracker(100);
        const Time start = currentTime();
        for (int i = 0; i < 1000; ++i)
            tracker.fetched(readerAt(std::to_string(i)), "db", {}, start);
        SightingsByLine lines;
        QVERIFY(tracker.addTo(lines, {}));
        QVERIFY(lines.begin()->second.partial && countPresent(tracker, start) <= 100);
        tracker.sweep(start + 4min);
        tracker.fetched(readerAt("new"), "db", {}, start + 4min);
        QVERIFY(!tracker.addTo(lines, {}));
        QCOMPARE(countPresent(tracker, start + 4min), 1U);
    }

    void whatDoesNotFitInMemoryIsLoadedOnDemand()
    {
        const QTemporaryDir folder;
        DeliveryView view(10'000);
        Lifecycle lifecycle;
        Core core(
            lifecycle, {folder.filePath("store")}, [](Revision) {},
            [&](Ledger &ledger) { return view.follow(ledger, [](std::span<const Address>) {}); });
        std::vector<ItemChangeSet> sets(20);
        for (int i = 0; ItemChangeSet & set : sets) {
            const std::string name = std::to_string(i++);
            set = creationOf(addressOf("shop/dev/n" + name), {{nullptr, makeItem({"n", name})}});
        }
        const request::Submit submit{makeChange({}, sets)};
        QVERIFY_OK(runOn(core, request::Lane::Write, [&](Call &call) -> Result<> {
            LETO_CHECK(service::handle(call, submit));
            return {};
        }));
        QVERIFY(!view.knowsApp("SHOP"));
        QVERIFY_OK(runOn(core, request::Lane::Read, [&](Call &call) -> Result<> {
            LETO_TRY(namespaces, DeliveryView::loadApp(call.ledger, "shop"));
            view.offerApp("shop", namespaces);
            return {};
        }));
        QVERIFY(view.knowsApp("SHOP"));
        int loads = 0;
        for (int i = 0; i < 20; ++i) {
            const std::string name = 'n' + std::to_string(i);
            if (const auto missing = view.find(readerAt(""), name).missing) {
                ++loads;
                QVERIFY_OK(runOn(core, request::Lane::Read, [&](Call &call) -> Result<> {
                    LETO_TRY(loaded, DeliveryView::load(call.ledger, *missing));
                    view.offer({&loaded, 1});
                    return {};
                }));
            }
            QCOMPARE(describe(view.find(readerAt(""), name).supplies[0].from->items), "n=" + QString::number(i));
        }
        QVERIFY(loads >= 10);
    }
};

LETO_TEST(DeliveryTest)

} // namespace leto::test

#include "delivery_test.moc"
