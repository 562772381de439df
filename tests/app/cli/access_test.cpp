#include "tests/app/cli/support/letoctl.h"

namespace leto::test {

/// Users, groups, tokens, policy and the audit log, on an embedded store.
class AccessTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Letoctl> m_leto;
    Run run(const QString &commandLine) const { return m_leto->run(commandLine); }
    QString ok(const QString &commandLine) const { return m_leto->ok(commandLine); }

private slots:
    void init()
    {
        m_leto = std::make_unique<Letoctl>();
        ok("set shop/prod pool=4 --create");
    }

    void aTeamTakesFourCommands()
    {
        QVERIFY_RUN(run("user add mei@example.com ravi@example.com"), 0, "Added 2 users");
        QVERIFY_RUN(run("group add sre"), 0, "Added the group sre");
        QVERIFY_RUN(run("group join sre mei@example.com ravi@example.com"), 0, "Added 2 users to sre");
        QVERIFY_RUN(run("grant @sre release */prod"), 0, "Granted @sre release on */prod");
        QVERIFY_RUN(run("group list"), 0, "mei@example.com, ravi@example.com");
        QVERIFY_RUN(run("user list"), 0, "@sre");

        QVERIFY_RUN(run("user add pat @wrong"), 2, "email address");
        QVERIFY_RUN(run("user add pat MEI@example.com"), 3, "Added before that: pat");
        QVERIFY_RUN(run("group leave sre ravi@example.com pat"), 2, "not a member");
        QCOMPARE(run("group list --json").json()[0]["members"].toArray().size(), 2);
        QVERIFY_RUN(run("group remove sre"), 0, "Removed");
        QVERIFY_RUN(run("group list"), 0, "There is no group");
    }

    void aScopeThatMatchesNothingIsNamed()
    {
        ok("user add mei");
        for (const QString command :
             {"grant mei view %1", "approval require %1", "freeze %1 --until +1h", "token create mei --scope %1"}) {
            QVERIFY_RUN(run(command.arg("shop/prdo")), 0, "shop/prdo matches no namespace");
            const Run matching = run(command.arg("*/prod"));
            QVERIFY2(matching.status == 0 && !matching.err.contains("matches no"), matching.describe());
        }
        QVERIFY(run("grant mei view shpo --json").json()["matchesNothing"].toBool());
        QVERIFY_RUN(run("rule set shop pool --max 9 --namespace aplication"), 0, "No namespace matches");
    }

    void tokensShowTheirLimits()
    {
        ok("user add deploy --service");
        ok("token create deploy --role modify --scope shop/prod");
        ok("token create deploy --reveal");
        QVERIFY_RUN(run("token list deploy"), 0, "modify on shop/prod, without revealing");
        QVERIFY(run("token list deploy --json").json()[1]["reveals"].toBool());
        QVERIFY_RUN(run("token create deploy --reveal --no-reveal"), 2, "either");
        QVERIFY_RUN(m_leto->runWith({"token", "create", "deploy", "--scope", ""}), 2, "scope is empty");
        QVERIFY_RUN(run("user list"), 0, "(service)");
    }

    void rulesShowWhatTheyRequire()
    {
        ok("group add sre");
        QVERIFY_RUN(run("approval require */prod --count 2 --group @sre"), 0, "requires 2 approvals from @sre");
        QVERIFY_RUN(run("approval list"), 0, "2 approvals from @sre");
        QVERIFY_RUN(run("approval require */prod --count 99999999999"), 2, "1 to 10");
        QVERIFY_RUN(run("approval require */prod --group none"), 2, "no group");
        ok("set shop/prod pool=5 --propose");
        QVERIFY_RUN(run("proposal list"), 0, "needs 2 approvals from @sre");
    }

    void aFreezeIsSetListedAndLifted()
    {
        ok("set shop/prod ttl=1 --propose");
        ok("proposal schedule 1 +1h");
        QVERIFY_RUN(run("freeze shop/prod --until +2h -m Sale"), 0, "Proposal 1 is scheduled within");
        QVERIFY_RUN(run("set shop/prod pool=5"), 4, "(Sale)");
        QVERIFY_RUN(run("set shop/prod pool=5 --emergency Outage"), 0, "release 2");
        QVERIFY_RUN(run("freezes"), 0, "Sale");

        const qint64 later = run("freeze shop/prod --from +3h --until +4h --json").json()["freeze"]["id"].toInteger();
        QVERIFY_RUN(run("unfreeze shop/prod"), 2, "has 2 freezes");
        ok("unfreeze " + QString::number(later));
        QVERIFY_RUN(run("unfreeze shop/prod"), 0, "Lifted");
        QVERIFY_RUN(run("set shop/prod pool=6"), 0, "release 3");
        QVERIFY_RUN(run("freeze shop --from +2h --until +1h"), 2, "must end after");
    }

    void theAuditLogIsExported()
    {
        ok("set bank/prod a=1 --create");
        ok("set bank/dev a=1 --create");
        const QStringList csv = ok("audit */prod --action release --format csv").split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(csv.size(), 3);
        QCOMPARE(csv[0], "id,time,user,source,action,target,detail");
        QVERIFY(csv[1].contains(",release,bank/prod/default/application,"));

        const QStringList lines = ok("audit --action release --since 1h --format jsonl").split(u'\n');
        QCOMPARE(lines.size(), 4);
        QCOMPARE(QJsonDocument::fromJson(lines[0].toUtf8())["target"].toString(), "bank/dev/default/application");
        QCOMPARE(ok("audit --until 1h --format jsonl"), "");
        QVERIFY_RUN(run("audit --format csv --json"), 2, "either");

        ok("freeze bank --until +1h");
        ok("set bank/dev a=2 --emergency =1+1");
        QVERIFY(ok("audit --action emergency --format csv").contains("'=1+1"));
    }
};

LETO_TEST(AccessTest)

} // namespace leto::test

#include "access_test.moc"
