#include "app/desktop/review/change_table.h"
#include "core/model/change/compose.h"
#include "core/model/requests/secret_requests.h"
#include "core/secrets/sealing.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QLabel>

using namespace leto;
using namespace leto::test;

class SecretCellsTest : public QObject {
    Q_OBJECT

    /// Creates shop/ENV/db with the secrets and then the plain keys.
    static void create(Backend &backend, const std::string &env, std::string_view secrets, std::string_view plain)
    {
        const Address address{"shop", env, "default", "db"};
        const std::string key = must(backend.call(request::MakeSecretKey{}).result()).publicKey;
        std::vector<Entry> entries;
        for (const ItemPtr &item : snapshotOf(secrets).items())
            entries.push_back({nullptr, must(sealItem(*item, key, address))});
        for (const ItemPtr &item : snapshotOf(plain).items())
            entries.push_back({nullptr, item});
        must(backend.submit(makeChange(must(backend.catalog().result()), {creationOf(address, entries)})).result());
    }

    static std::string revealed(const Desk &desk, const std::string &key)
    {
        const Item secret = *desk.state("shop/prod/db").items.find(key);
        return must(desk.colleague().call(request::RevealSecret{secret}).result()).value.shown();
    }

private slots:
    void aSecretIsComparedOnlyWhereTheUserMayRevealIt()
    {
        Office office;
        create(office.server.admin(), "dev", "right=one wrong=two", "pool=1");
        create(office.server.admin(), "staging", "right=one wrong=two", "pool=2");
        create(office.server.admin(), "prod", "right=one wrong=three", "pool=2");
        const std::string token = office.hire("mei", Role::View, "shop");
        for (const std::string env : {"dev", "staging"})
            must(office.server.admin().call(request::GrantRole{"mei", Role::Release, {{"shop", env}}}).result());
        office.startWith(token, "shop/dev/db");
        office.user.press("Ctrl+D");
        QCOMPARE(keysShown(office.desk), "pool");
        office.user.click("Not compared 2");
        QCOMPARE(keysShown(office.desk), "right wrong");
        for (const QString key : {"right", "wrong"})
            LETO_TRY_COMPARE(rowShown(office.desk, key), "•••••••• •••••••• ?••••••••");
        QVERIFY(office.button("Differences 1"));
        office.user.click("All");
        clickCell(office.desk, office.user, "wrong", "prod");
        photograph(office.desk, "not-compared");

        office.user.click("Overview");
        LETO_TRY_CONTAINS(office.rows("overview"), "1 difference, 2 not compared");
        photograph(office.desk, "not-compared-overview");
    }

    void aSecretOfAnotherStoreIsNotCompared()
    {
        Desk desk;
        const Desk other;
        for (const Desk *each : {&std::as_const(desk), &other}) {
            each->release("shop/dev", "a=1");
            create(each->colleague(), "prod", "pw=one", "a=1");
        }
        create(desk.colleague(), "dev", "pw=one", "a=1");
        desk.start("shop/dev/db");
        Admin admin(desk);
        admin.press("Ctrl+D");
        admin.click("All");
        LETO_TRY_COMPARE(rowShown(desk, "pw"), "•••••••• ••••••••");
        admin.press("Ctrl+Shift+E");
        LETO_TRY_COMPARE(desk.get<QTableView>("overview").model()->index(1, 2).data().toString(), "in sync");
        admin.press("Ctrl+W");

        comparisonOf(desk);
        desk.page()->restoreState(
            {{"showing", "all"},
             {"columns",
              QVariantList{ColumnSpec{ColumnKind::Namespace, {"shop", "prod", "default", "db"}}.save(),
                           ColumnSpec{ColumnKind::Connection, {"shop", "prod", "default", "db"}, 0, other.storePath()}
                               .save()}}});
        LETO_TRY_COMPARE(rowShown(desk, "pw"), "•••••••• ?••••••••");
        LETO_TRY_CONTAINS(comparisonOf(desk).model()->index(0, 1).data(Qt::AccessibleTextRole).toString(),
                          "Not compared");
    }

    void aPromotionCarriesOnlyTheSecretsThatAreTicked()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        create(desk.colleague(), "dev", "left=dev ticked=dev", "pool=2");
        create(desk.colleague(), "prod", "left=prod ticked=prod", "pool=1");
        desk.start("shop/dev/db");
        Admin admin(desk);
        admin.press("Ctrl+Alt+P");
        admin.click("prod");
        LETO_TRY_CONTAINS(desk.get<QLabel>("outcome").text(), "Secrets are promoted only if you tick them");
        admin.click("Review…");
        admin.click(desk.get<ChangeTable>(), "ticked");
        admin.press("Space");
        submitReview(desk, admin);
        QCOMPARE(desk.state("shop/prod/db").items.find("pool")->value.shown(), "2");
        QCOMPARE(revealed(desk, "left"), "prod");
        QCOMPARE(revealed(desk, "ticked"), "dev");
    }
};

LETO_TEST(SecretCellsTest)
#include "secret_cells_test.moc"
