#include "tests/app/cli/support/letoctl.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// A team's day, through the real letoctl and the real letod.
class LetoctlTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Letoctl> m_leto;
    std::unique_ptr<ServerProcess> m_server;
    std::map<QString, QString> m_tokens;

    Run as(const QString &user, const QString &commandLine, std::string_view input = {})
    {
        qputenv("LETO_TOKEN", m_tokens[user].toUtf8());
        return m_leto->run("-c " + m_server->url() + ' ' + commandLine, input);
    }

    void addAccount(const QString &name, const QString &grant)
    {
        QVERIFY_RUN(as("admin", "user add " + name), 0, "Added");
        QVERIFY_RUN(as("admin", "grant " + name + ' ' + grant), 0, "Granted");
        m_tokens[name] = as("admin", "token create " + name).out.chopped(1);
    }

private slots:
    void init()
    {
        m_leto = std::make_unique<Letoctl>();
        m_server = std::make_unique<ServerProcess>(m_leto->store());
        m_tokens = {{"admin", AdminToken}};
        QVERIFY_RUN(as("admin", "set shop/prod pool=4 --create"), 0, "release 1");
        addAccount("dev", "modify shop");
        addAccount("ops", "release */prod");
    }

    void cleanup() { m_server.reset(); }

    void theExitStatusTellsRefusalsApart()
    {
        QVERIFY_RUN(as("nobody", "list"), 4, "LETO_TOKEN");
        QVERIFY_RUN(as("dev", "set shop/prod pool=8"), 4, "dev does not have the role release");
        QVERIFY_RUN(as("dev", "get bank/prod"), 4, "role view");
        QVERIFY_RUN(as("dev", "get shop/none"), 2, "no namespace");
        QVERIFY_RUN(as("admin", "audit --user dev --action refused"), 0, "127.0.0.1");
        QVERIFY_RUN(m_leto->run("-c http://leto.invalid list"), 2, "unencrypted");
        const QString url = m_server->url();
        m_server.reset();
        QVERIFY_RUN(m_leto->run("-c " + url + " list"), 5, "Cannot reach");
    }

    void noCommandGoesAroundApproval()
    {
        QVERIFY_RUN(as("admin", "set shop/prod pool=5"), 0, "release 2");
        QVERIFY_RUN(as("admin", "set shop/dev pool=9 --create"), 0, "release 1");
        QVERIFY_RUN(as("admin", "approval require shop/prod"), 0, "requires 1 approval");
        m_leto->put("app.properties", "pool=7\n");
        QVERIFY_RUN(as("admin", "plan shop/prod app.properties -o x.letoplan"), 0, "Wrote");
        for (const QString command :
             {"set shop/prod pool=8", "apply shop/prod app.properties", "submit x.letoplan",
              "rollback shop/prod --to 1", "promote shop/dev shop/prod", "drift shop/prod app.properties --repair",
              "delete --app shop --yes", "create shop/prod/db"}) {
            QVERIFY_RUN(as("admin", command), 4, "requires approval");
            QVERIFY_RUN(as("admin", command + " --propose"), 0, "waits for review");
        }
        QVERIFY_RUN(as("ops", "set shop/prod pool=8 --emergency Outage"), 4, "role admin");
        QVERIFY_RUN(as("admin", "set shop/prod pool=8 --emergency Outage"), 0, "release 3");
        QVERIFY_RUN(as("dev", "history shop/prod"), 0, "[emergency: Outage]");
    }

    void aProposalIsReadApprovedAndReleased()
    {
        QVERIFY_RUN(as("admin", "approval require */prod"), 0, "requires 1 approval");
        QCOMPARE(as("dev", "set shop/prod pool=8 --propose --json").json()["proposal"].toInt(), 1);
        QVERIFY_RUN(as("ops", "list"), 0, "1 unpublished");
        QVERIFY_RUN(as("ops", "proposal list"), 0, "needs 1 approval");
        QVERIFY_RUN(as("ops", "proposal show 1"), 0, "pool = 4 → 8");
        QVERIFY_RUN(as("ops", "proposal release 1"), 4, "requires approval");
        QVERIFY_RUN(as("ops", "proposal approve 1 -m Fine"), 0, "approved by ops");

        QVERIFY_RUN(as("dev", "set shop/prod pool=80 --revise 1"), 0, "Proposal 1 waits");
        QVERIFY_RUN(as("ops", "proposal approve 1"), 3, "has been revised");
        QVERIFY_RUN(as("ops", "proposal approve 1 --fingerprint 0000"), 3, "does not have");
        const QString fingerprint = as("ops", "proposal show 1 --json").json()["fingerprint"].toString();
        QVERIFY_RUN(as("ops", "proposal approve 1 --fingerprint " + fingerprint), 0, "approved by ops");
        QVERIFY_RUN(as("ops", "proposal release 1"), 0, "release 2");
        QCOMPARE(as("dev", "get shop/prod pool").out, "80\n");
        QVERIFY_RUN(as("dev", "history shop/prod"), 0, "(released by ops)");
        QVERIFY_RUN(as("ops", "proposal reject 1"), 3, "no longer open");
        QCOMPARE(as("dev", "proposal list --all --json").json()[0]["state"].toString(), "released");
    }

    void aPipelineProposesOnAPullRequestAndSubmitsOnMerge()
    {
        QVERIFY_RUN(as("admin", "user add deploy --service"), 0, "Added");
        QVERIFY_RUN(as("admin", "grant deploy release shop"), 0, "Granted");
        m_tokens["check"] = as("admin", "token create deploy --role modify").out.trimmed();
        m_tokens["merge"] = as("admin", "token create deploy --role release --scope shop/prod").out.trimmed();
        QVERIFY_RUN(as("admin", "approval require */prod"), 0, "requires");
        m_leto->put("app.properties", "pool=7\n");
        const QString apply = "apply shop/prod app.properties";
        for (int push = 0; push < 2; ++push)
            QVERIFY_RUN(as("check", apply + " --propose --description \"More traffic\""), 0,
                        m_server->url() + "/proposals/1");
        QVERIFY_RUN(as("ops", "proposal show 1"), 0, "More traffic");
        QVERIFY_RUN(as("merge", apply), 4, "proposal 1 lacks 1 approval");
        QVERIFY_RUN(as("merge", "proposal approve 1"), 4, "service account");
        QVERIFY_RUN(as("ops", "proposal approve 1"), 0, "approved by ops");
        QVERIFY_RUN(as("check", apply), 4, "narrowed");
        QVERIFY_RUN(as("merge", apply), 0, "release 2");
        QCOMPARE(as("merge", apply).status, 0);
        QCOMPARE(m_leto->history("shop/prod").size(), 2);
        QCOMPARE(as("dev", "proposal list --all --json").json()[0]["state"].toString(), "released");
    }

    void anAccessKeyWaitsForItsApprovals()
    {
        QVERIFY_RUN(as("admin", "approval require */prod"), 0, "requires");
        QVERIFY_RUN(as("ops", "access-key create shop/prod"), 4, "propose the access key");
        QVERIFY_RUN(as("ops", "access-key create shop/prod --propose"), 0, "letoctl access-key approve");
        QVERIFY_RUN(as("ops", "access-key list"), 0, "proposed");
        const QString id = QString::number(as("ops", "access-key list --json").json()[0]["id"].toInteger());
        QVERIFY_RUN(as("ops", "access-key approve " + id), 4, "your own");
        QVERIFY_RUN(as("admin", "access-key approve " + id), 0, "has the mode enforce");
        QVERIFY_RUN(as("admin", "user disable ops"), 0, "may know: " + id);
    }

    void aFirstPasswordIsReplacedAtLogin()
    {
        QVERIFY_RUN(as("admin", "user password dev", "first password\n"), 0, "must change it");
        QVERIFY_RUN(as("nobody", "login dev", "first password\n"), 4, "second line");
        QVERIFY_RUN(as("nobody", "login dev", "first password\nmy own password\n"), 0, "leto_");
        QVERIFY_RUN(as("nobody", "login dev", "my own password\n"), 0, "leto_");
        QVERIFY_RUN(as("nobody", "login --sso"), 2, "no single sign-on");
    }

    void credentialsAreManaged()
    {
        QVERIFY_RUN(as("admin", "user password dev", "first password\n"), 0, "Set the password");
        QVERIFY_RUN(as("dev", "user password dev", "first password\r\nsecond password\r\n"), 0, "Set the password");
        QVERIFY_RUN(as("nobody", "login dev", "first password\n"), 4, "is wrong");
        m_tokens["session"] = as("nobody", "login dev", "second password").out.trimmed();
        QVERIFY_RUN(as("session", "user list"), 0, "modify on shop");

        const QString id = QString::number(as("dev", "token list dev --json").json()[0]["id"].toInteger());
        QVERIFY_RUN(as("ops", "token revoke " + id), 4, "role admin");
        QVERIFY_RUN(as("session", "token revoke " + id), 0, "Revoked");
        QVERIFY_RUN(as("dev", "list"), 4, "revoked");
        QVERIFY_RUN(as("admin", "user disable dev"), 0, "Disabled");
        QVERIFY_RUN(as("session", "list"), 4, "disabled");
        QVERIFY_RUN(as("admin", "revoke ops release */prod"), 0, "Revoked");
        QVERIFY_RUN(as("ops", "get shop/prod"), 4, "role view");
        QVERIFY_RUN(as("admin", "user disable admin"), 4, "last admin");

        // With no -c, this is the store's file, which its owner can always open.
        m_tokens["reset"] = m_leto->ok("token create admin --expires never").trimmed();
        QVERIFY_RUN(as("reset", "locks"), 0, "No lock is held");
    }
};

LETO_TEST(LetoctlTest)

} // namespace leto::test

#include "letoctl_test.moc"
