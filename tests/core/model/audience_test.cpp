#include "core/model/change/audience.h"
#include "core/model/ip_network.h"
#include "tests/support/testing.h"

using namespace leto;
using namespace leto::test;

class AudienceTest : public QObject {
    Q_OBJECT

private slots:
    void networksHoldTheirAddresses()
    {
        const auto holds = [](std::string_view network, std::string_view address) {
            return must(IpNetwork::parse(network)).contains(must(IpNetwork::parse(address)));
        };
        QVERIFY(holds("10.1.16.0/20", "10.1.31.255"));
        QVERIFY(!holds("10.1.16.0/20", "10.1.32.0"));
        QVERIFY(holds("10.0.0.1", "::ffff:10.0.0.1"));
        QVERIFY(!holds("10.0.0.1", "10.0.0.0/24"));
        QVERIFY(!holds("0.0.0.0/0", "fd00::1"));
        QVERIFY(holds("fd00::/8", "FD12::1"));
        for (const char *text : {"", "10.0.0", "10.0.0.1/33", "10.0.0.1/", "10.0.0.1/8x", "::/129", "host", "010.0.0.1",
                                 "10.0.0.1:80", "[::1]:80"})
            QVERIFY2(!IpNetwork::parse(text), text);
    }

    void anyPartOfARuleChooses()
    {
        const Audience audience{{"", {"10.0.0.7"}, {"canary"}}, {"Shop", {"*"}}};
        QVERIFY(isChosen(audience, "id", {"billing", "10.0.0.7", ""}));
        QVERIFY(isChosen(audience, "id", {"billing", "not an address", "canary"}));
        QVERIFY(isChosen(audience, "id", {"shop", "10.0.0.8", ""}));
        QVERIFY(!isChosen(audience, "id", {"billing", "10.0.0.8", "Canary"}));
        QVERIFY(!isChosen({}, "id", {"shop", "10.0.0.7", "canary"}));
    }

    void aRisingPercentageKeepsItsClients()
    {
        constexpr int Clients = 2000;
        std::vector<bool> chosen(Clients);
        for (const int percent : {0, 10, 50, 100}) {
            for (int i = 0; i < Clients; ++i) {
                const std::string ip = "10.0." + std::to_string(i / 250) + '.' + std::to_string(i % 250);
                const bool now = isChosen({{.percent = percent}}, "id", {"shop", ip, ""});
                QVERIFY(now || !chosen[i]);
                chosen[i] = now;
            }
            QVERIFY(std::abs(std::ranges::count(chosen, true) - Clients * percent / 100)
                    <= (percent % 100 == 0 ? 0 : 60));
        }
    }
};

LETO_TEST(AudienceTest)
#include "audience_test.moc"
