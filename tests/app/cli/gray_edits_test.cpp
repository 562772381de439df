#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class GrayEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyThatIsPutBackLeavesTheGrayChange()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 b=1 c=1 --create");
        leto.ok("set shop/dev a=2 b=2 new=1 --delete c --gray-label canary");
        leto.ok("set shop/dev a=1 c=1 --delete new --gray-label canary");
        leto.ok("gray release shop/dev");
        QCOMPARE(leto.items("shop/dev"), "a=1 b=2 c=1");
    }

    void aFileSaysWhatTheChosenClientsGet()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 b=1 --create");
        leto.ok("set shop/dev a=2 new=1 --gray-label canary");
        QVERIFY_RUN(leto.run("apply shop/dev - --format properties --prune --gray-label canary", "a=1\nb=2\n"), 0,
                    "Sent");
        leto.ok("gray release shop/dev");
        QCOMPARE(leto.items("shop/dev"), "a=1 b=2");
    }
};

LETO_TEST(GrayEditsTest)
#include "gray_edits_test.moc"
