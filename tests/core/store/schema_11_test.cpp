#include "tests/app/cli/support/letoctl.h"

#include <QJsonArray>
#include <QJsonObject>

namespace leto::test {

/// A store and a backup that the last release without a timeline wrote.
class Schema11Test : public QObject {
    Q_OBJECT

private slots:
    void itsPastBecomesTheTimeline_data()
    {
        QTest::addColumn<QString>("suffix");
        QTest::newRow("store") << ".leto.z";
        QTest::newRow("backup") << ".letobackup.z";
    }
    void itsPastBecomesTheTimeline()
    {
        QFETCH(QString, suffix);
        const Letoctl leto;
        const bool isBackup = suffix.contains("backup");
        const std::string bytes = fileContents(sourcePath("tests/core/store/fixtures/schema-11" + suffix));
        putFile(isBackup ? leto.path("copy") : leto.store(),
                qUncompress(QByteArray::fromStdString(bytes)).toStdString());
        if (isBackup)
            leto.ok("restore copy");
        QVERIFY_RUN(leto.run("check"), 0, "No damage");

        const QJsonArray log = leto.run("log --json").json().array();
        QCOMPARE(log.size(), 7);
        QCOMPARE(log[0]["author"].toString() + ' ' + log[0]["approvers"][0].toString(), "mei root");
        QCOMPARE(leto.history("shop/prod").at(0)["approvers"][0].toString(), "root");
        QCOMPARE(log[1]["namespaces"][0]["gray"].toString(), "send");
        QCOMPARE(log[2]["namespaces"][0]["action"].toString() + ' ' + log[2]["author"].toString(), "delete root");
        QCOMPARE(log[3]["title"].toString(), "Move the database");
        QCOMPARE(leto.ok("get shop/dev/old a --at " + log[3]["time"].toString()), "1\n");

        leto.ok("revert " + log[3]["change"].toString());
        QCOMPARE(leto.ok("get shop/prod"), "pool=5\nhost=db1\n");
        QVERIFY_RUN(leto.run("set shop/prod pool=101"), 2, "at most 100");
    }
};

LETO_TEST(Schema11Test)

} // namespace leto::test

#include "schema_11_test.moc"
