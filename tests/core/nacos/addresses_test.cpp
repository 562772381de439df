#include "core/client/foreign/submission.h"
#include "core/client/nacos/config_map.h"
#include "tests/support/service/changes.h"

namespace leto::test {

class NacosAddressesTest : public QObject {
    Q_OBJECT

    static QString addressesIn(const nacos::ConfigMap &map)
    {
        QStringList all;
        for (const nacos::ConfigMap::Placed &each : map.placed())
            all << toQString(each.info.address.toShortString());
        return all.join(' ');
    }

private slots:
    void profilesInThePublicNamespaceAreEnvironments()
    {
        nacos::Listing listing{{{"public", "public"}, {"5f1c", "test"}}};
        for (const char *dataId :
             {"ruoyi-auth-dev.yml", "application-dev.yml", "ruoyi-auth-test.yml", "sentinel-gateway"})
            listing.configs.push_back({{"public", "DEFAULT_GROUP", dataId}, "json", {}});
        const nacos::ConfigMap map = must(nacos::ConfigMap::of("spring", listing));
        QCOMPARE(
            addressesIn(map),
            "ruoyi-auth/dev/application.yml application/dev/application.yml ruoyi-auth/public/application-test.yml "
            "sentinel-gateway/public/application.json");
        for (const auto &[address, place] : {std::pair("ruoyi-auth/prod/application.yml", "public ruoyi-auth-prod.yml"),
                                             std::pair("shop/public/application-test.yml", "public shop-test.yml"),
                                             std::pair("shop/test/application.yml", "5f1c shop.yml")}) {
            const nacos::ConfigKey key = must(map.keyFor({foreign::idOf(addressOf(address)), addressOf(address)}));
            QCOMPARE(key.space + ' ' + key.dataId, place);
        }
    }

    void aNamespaceGoesByItsIdIfItsNameWillNotDo()
    {
        nacos::Listing listing{{{"a1", "生产"}, {"b2", "dev"}, {"c3", "Dev"}, {"d4", "qa"}}};
        for (const nacos::Space &space : listing.spaces)
            listing.configs.push_back({{space.id, "DEFAULT_GROUP", "shop.yml"}, "yaml", {}});
        listing.configs.push_back({{"d4", "default", "shop.yml"}, "yaml", {}});
        const nacos::ConfigMap map = must(nacos::ConfigMap::of("spring", listing));
        QCOMPARE(addressesIn(map),
                 "shop/a1/application.yml shop/b2/application.yml shop/c3/application.yml shop/qa/application.yml");
        QCOMPARE(map.listing().files.back().reason, "d4/DEFAULT_GROUP/shop.yml has its address");
    }
};

LETO_TEST(NacosAddressesTest)

} // namespace leto::test

#include "addresses_test.moc"
