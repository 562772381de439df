#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

namespace {

/// "lost-keys case-twin"
QString kindsIn(const QJsonValue &findings)
{
    QStringList kinds;
    for (const QJsonValue finding : findings.toArray())
        kinds.append(finding["kind"].toString());
    return kinds.join(' ');
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void veryManyKeysAreCountedAndNotAllListed()
    {
        const Letoctl leto;
        std::string text;
        for (int i = 0; i < 60'000; ++i)
            text += "key" + std::to_string(i) + "=1\n";
        QVERIFY_RUN(leto.run("apply shop/prod - --create", text), 0, "");
        leto.ok("create shop/prod/east/application");
        leto.ok("create shop/prod/west/application");
        leto.ok("set shop/prod/*/application only=1 -o many.letoplan");
        // The second time, it is the stored receipt.
        for (int round = 0; round < 2; ++round) {
            const QJsonArray findings =
                leto.run("submit many.letoplan --accept lost-keys --json").json()["findings"].toArray();
            QCOMPARE(kindsIn(findings), "lost-keys lost-keys");
            QCOMPARE(findings[1]["count"].toInt(), 60'000);
            QCOMPARE(findings[1]["keys"].toArray().size(), 50'000);
        }
    }

    void aScriptNeedsConsentForAClusterToLoseKeys()
    {
        const Letoctl leto;
        leto.ok("set shop/prod a=1 b=1 c=1 d=1 e=1 f=1 --create");
        const QString first = "set shop/prod/east/application only=1 --create";
        for (const char *option : {"", " --yes", " --propose", " --accept case-twin"}) {
            const Run refused = leto.run(first + option);
            QVERIFY_RUN(refused, 2, "--accept lost-keys");
            QVERIFY(refused.out.isEmpty() && refused.err.contains("--copy-default") && refused.err.contains("\"f\""));
        }
        const QJsonValue error = leto.run(first + " --json").json()["error"];
        QCOMPARE(kindsIn(error["findings"]), "lost-keys");
        QVERIFY(error["message"].toString().contains("--accept lost-keys"));
        QVERIFY_RUN(leto.run(first + " --dry-run"), 0, "--accept lost-keys");
        QCOMPARE(kindsIn(leto.run(first + " --dry-run --json").json()["findings"]), "lost-keys");
        QCOMPARE(leto.run("list --json").json().array().size(), 1);

        const Run accepted = leto.run(first + " --accept case-twin,lost-keys --accept unparsable --json");
        QCOMPARE(kindsIn(accepted.json()["findings"]), "lost-keys");
        QVERIFY_RUN(accepted, 0, "lost-keys: ");
        QCOMPARE(leto.items("shop/prod/east/application"), "only=1");
        QCOMPARE(leto.run("set shop/prod/east/application only=2").err, "");
    }

    void everyWayToAClustersFirstReleaseNeedsConsent()
    {
        const Letoctl leto;
        leto.ok("set shop/prod a=1 b=1 --create");
        leto.ok("set shop/dev a=2 --create");
        leto.ok("create shop/prod/east/application");
        leto.put("east.properties", "a=2\n");
        QVERIFY_RUN(leto.run("set shop/prod/east/application a=2 -o east.letoplan --accept lost-keys"), 0,
                    "lost-keys: ");
        QVERIFY_RUN(leto.run("show east.letoplan --check"), 0, "lost-keys: ");
        for (const char *command : {"submit east.letoplan", "apply shop/prod/east/application east.properties",
                                    "promote shop/dev shop/prod/east/application",
                                    "drift shop/prod/east/application east.properties --repair",
                                    "set shop/prod/east/application a=2 --gray-label canary"})
            QVERIFY_RUN(leto.run(command), 2, "--accept lost-keys");
        leto.ok("submit east.letoplan --copy-default");
        QCOMPARE(leto.ok("get shop/prod/east/application b"), "1\n");
    }

    void onlyKindsThatTakeConsentAreAccepted()
    {
        const Letoctl leto;
        for (const char *kind : {"all", "automatic", "stray-space", "", "lost-keys,", "lost-keys:0"})
            QVERIFY_RUN(leto.run(QString("create shop/dev --accept=") + kind), 2, "lost-keys, inherited-keys");
    }

    void aNewKeyThatDiffersOnlyByCaseNeedsConsent()
    {
        const Letoctl leto;
        leto.ok("set shop/dev Timeout=1 --create");
        QVERIFY_RUN(leto.run("set shop/dev timeout=2"), 2, "--accept case-twin");
        QVERIFY_RUN(leto.run("set shop/dev x=1 X=2"), 2, "--accept case-twin");
        QVERIFY_RUN(leto.run("apply shop/dev -", "timeout=2\n"), 2, "--accept case-twin");
        QVERIFY_RUN(leto.run("apply shop/dev -", "timeout=2\nm=1\nM=2\n"), 2, "--accept case-twin");
        QCOMPARE(leto.items("shop/dev"), "Timeout=1");
        QVERIFY_RUN(leto.run("set shop/dev TIMEOUT=3 --accept case-twin"), 0, "case-twin: ");
    }

    void aFileWithBothSpellingsImportsWithTheFinding()
    {
        const Letoctl leto;
        leto.put("both.properties", "Timeout=1\ntimeout=2\n");
        QVERIFY_RUN(leto.run("apply shop/dev both.properties --create"), 0, "case-twin: ");
        leto.ok("set shop/prod Timeout=1 --create");
        QVERIFY(!leto.run("apply shop/prod both.properties --dry-run").err.contains("--accept"));
        QVERIFY_RUN(leto.run("apply shop/prod both.properties"), 0, "case-twin: ");
        QCOMPARE(leto.items("shop/prod"), "Timeout=1 timeout=2");
    }

    void aProposalKeepsItsConsentAndNeedsMoreForWhatComesUp()
    {
        const Letoctl leto;
        leto.ok("set shop/prod a=1 --create");
        QVERIFY_RUN(leto.run("set shop/prod/east/application x=1 --create --propose --accept lost-keys"), 0,
                    "lost-keys: ");
        QVERIFY_RUN(leto.run("proposal show 1"), 0, "lost-keys: ");
        QCOMPARE(kindsIn(leto.run("proposal show 1 --json").json()["findings"]), "lost-keys");
        QVERIFY_RUN(leto.run("proposal release 1"), 0, "lost-keys: ");

        leto.ok("set shop/prod ttl=1 --propose");
        leto.ok("set shop/prod TTL=2");
        QVERIFY_RUN(leto.run("proposal release 2 --yes"), 2, "--accept case-twin");
        QVERIFY_RUN(leto.run("proposal schedule 2 +1h"), 2, "--accept case-twin");
        QVERIFY_RUN(leto.run("proposal schedule 2 +1h --accept case-twin"), 0, "case-twin: ");
        QVERIFY_RUN(leto.run("proposal release 2"), 0, "case-twin: ");
    }

    void aChangeWithNoEffectNeedsNoApproval()
    {
        const Letoctl leto;
        leto.put("same.properties", "a=1\n");
        leto.ok("apply shop/prod same.properties --create");
        leto.ok("approval require shop/prod");
        for (const char *command :
             {"apply shop/prod same.properties", "set shop/prod a=1", "rollback shop/prod --to 1"})
            QCOMPARE(leto.run(command + QString(" --json")).json()["status"], "unchanged");
        QVERIFY_RUN(leto.run("set shop/prod a=2"), 4, "requires approval");
    }
};

LETO_TEST(FindingsTest)
#include "findings_test.moc"
