#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"
#include "tests/core/nacos/support/test_nacos.h"

namespace leto::test {

class NacosWindowTest : public QObject {
    Q_OBJECT

private slots:
    void nacosIsAddedAndSaysWhatIsNotAtomic()
    {
        TestNacos nacos;
        nacos.put("dev/shop.yaml", "db:\n  pool: 4\n");
        nacos.put("dev/bank.properties", "rate=1\n");
        Meddler meddler(nacos.url());
        Office office;
        office.desk.start();
        const QPointer local = &office.desk.window();
        office.user.press("Ctrl+Shift+O");
        office.user.click("Add a Nacos server…");
        office.type("location", meddler.url());
        photograph(office.desk, "nacos-form");
        office.type("namespaces", nacos.target().section('=', -1), "Return");
        office.awaitSuccessorOf(local);
        const QPointer anonymous = &office.desk.window();
        office.type("user", "nacos");
        office.type("password", toQString(TestNacos::password()), "Return");
        office.awaitSuccessorOf(anonymous);

        office.run("Files and layout");
        LETO_TRY_CONTAINS(office.rows("mapping"), "shop.yaml|shop/dev/application.yaml");
        photograph(office.desk, "nacos-files");
        office.user.press("Escape");
        office.user.goTo("bank/dev");
        setValue(office.desk, office.user, "rate", "2");
        office.user.goTo("shop/dev");
        setValue(office.desk, office.user, "db.pool", "8");
        photograph(office.desk, "nacos-editor");
        office.user.press("Ctrl+S");
        QVERIFY(office.desk.messages().contains("is not atomic. Nacos writes one document at a time"));
        meddler.judgeBy([](const QByteArray &call) {
            return Meddler::Verdict{call.startsWith("POST") && call.contains("shop") ? 400 : 0};
        });
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "bank/dev/default/application has been released");
        photograph(office.desk, "nacos-midway");
        QCOMPARE(office.desk.draft("shop/dev/application.yaml"), "~db.pool=8");
        meddler.judgeBy({});
        submitReview(office.desk, office.user);
        QCOMPARE(nacos.contentOf("dev/shop.yaml") + nacos.contentOf("dev/bank.properties"), "db:\n  pool: 8\nrate=2\n");
        office.user.press("Ctrl+Shift+H");
        photograph(office.desk, "nacos-history");
    }
};

LETO_TEST(NacosWindowTest)

} // namespace leto::test

#include "nacos_test.moc"
