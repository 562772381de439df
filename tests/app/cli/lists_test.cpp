#include "tests/app/cli/support/letoctl.h"

namespace leto::test {

/// A list that a file or a promotion gives to a table.
class ListsTest : public QObject {
    Q_OBJECT

private slots:
    void aListReplacesTheList_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("items");
        QTest::newRow("shorter") << "a.yml"
                                 << "admins: [a, b, c]\nx: 1"
                                 << "admins: [a, c]"
                                 << "admins[0]=a admins[1]=c x=1";
        QTest::newRow("emptied") << "a.yml"
                                 << "admins: [a, b]"
                                 << "admins: []"
                                 << "admins=";
        QTest::newRow("filled") << "a.yml"
                                << "admins: []"
                                << "admins: [a]"
                                << "admins[0]=a";
        QTest::newRow("of maps") << "a.yml"
                                 << "u: [{n: a, k: 1}, {n: b}]"
                                 << "u: [{n: b}]"
                                 << "u[0].n=b";
        QTest::newRow("dotnet") << "appsettings.json"
                                << R"({"H": ["a", "b"], "E": {"404": "x"}})"
                                << R"({"H": ["b"], "E": {"500": "y"}})"
                                << "H\\:0=b E\\:404=x E\\:500=y";
        QTest::newRow("one element") << "a.properties"
                                     << "h[0]=a\nh[1]=b"
                                     << "h[1]=c"
                                     << "h[0]=a h[1]=c";
    }
    void aListReplacesTheList()
    {
        QFETCH(QString, name);
        QFETCH(QString, first);
        QFETCH(QString, second);
        QFETCH(QString, items);
        const Letoctl leto;
        leto.put(name, toUtf8(first));
        for (const char *env : {"dev", "test", "prod"})
            leto.ok(QString("apply --create shop/") + env + ' ' + name);
        leto.put(name, toUtf8(second));
        leto.ok("apply shop/dev " + name);
        QCOMPARE(leto.items("shop/dev"), items);
        leto.run("drift shop/test --repair " + name);
        leto.ok("promote shop/dev shop/prod");
        for (const char *other : {"shop/test", "shop/prod"}) {
            const QStringList got = leto.items(other).split(' ');
            const QStringList wanted = items.split(' ');
            QCOMPARE(QSet(got.begin(), got.end()), QSet(wanted.begin(), wanted.end()));
        }
    }
};

LETO_TEST(ListsTest)

} // namespace leto::test

#include "lists_test.moc"
