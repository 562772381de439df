#include "tests/app/cli/support/letoctl.h"

namespace leto::test {

/// A store and its backup, as the last Leto without checksums on its rows wrote them.
class Schema10Test : public QObject {
    Q_OBJECT

    static std::string fixture(const QString &suffix)
    {
        const std::string bytes = fileContents(sourcePath("tests/core/store/fixtures/schema-10" + suffix));
        return suffix.endsWith(".z") ? qUncompress(QByteArray::fromStdString(bytes)).toStdString() : bytes;
    }

private slots:
    void opensWhole_data()
    {
        QTest::addColumn<bool>("isBackup");
        QTest::newRow("store") << false;
        QTest::newRow("backup") << true;
    }
    void opensWhole()
    {
        QFETCH(bool, isBackup);
        const Letoctl leto;
        putFile(leto.store() + "-key", fixture(".leto-key"));
        putFile(isBackup ? leto.path("copy") : leto.store(), fixture(isBackup ? ".letobackup.z" : ".leto.z"));
        if (isBackup)
            leto.ok("restore copy");
        QVERIFY_RUN(leto.run("check"), 0, "No damage");
        QCOMPARE(leto.ok("get shop/dev pw --reveal"), "first-secret\n");
        QCOMPARE(leto.ok("get shop/dev/app.yml db.password --reveal"), "hunter2-long\n");
        QCOMPARE(leto.ok("get shop/dev/app.yml db.pool --release 1"), "4\n");
        QVERIFY_RUN(leto.run("gray show shop/dev"), 0, "canary");
        QVERIFY_RUN(leto.run("public list"), 0, "log");
        QVERIFY_RUN(leto.run("access-key list"), 0, "shop/live");
        QVERIFY_RUN(leto.run("user list"), 0, "mei");
        QVERIFY(leto.run("set shop/dev pool=31").err.contains("30"));
        QVERIFY(leto.run("set shop/live pool=5").err.contains("requires approval"));
        leto.ok("proposal release 1");
        QCOMPARE(leto.ok("get shop/dev ttl"), "1\n");
        QVERIFY_RUN(leto.run("check"), 0, "No damage");
    }
};

LETO_TEST(Schema10Test)

} // namespace leto::test

#include "schema_10_test.moc"
