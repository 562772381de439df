#include "app/desktop/look/text_table.h"
#include "core/model/requests/delivery_requests.h"
#include "core/model/requests/webhook_requests.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

namespace leto::test {

class CompanyAdminTest : public QObject {
    Q_OBJECT

    static void choose(const Office &office, const char *field, const QString &start)
    {
        QComboBox &choice = office.desk.get<QComboBox>(field);
        waitUntil(qPrintable(start), [&] { return choice.findText(start, Qt::MatchStartsWith) >= 0; });
        choice.setCurrentIndex(choice.findText(start, Qt::MatchStartsWith));
    }

    static void administer(Office &office, const std::string &token, const QString &section)
    {
        office.startWith(token);
        office.run("Administration");
        office.user.click(section);
    }

private slots:
    void aGroupTakesMembersAndRoles()
    {
        Office office;
        Backend &mei = office.server.user("mei@example.com", Role::View, "blog");
        must(ask(office.server.admin(), request::AddUser{"bob"}));
        administer(office, AdminToken, "Groups");
        office.user.click("Add group…");
        office.user.fill("@sre", "Return");
        LETO_TRY_COMPARE(office.rows("groups"), "@sre|local|0|0");
        office.user.click("Add members…");
        office.user.fill("mei@example.com, bob eve");
        office.user.click("Add");
        LETO_TRY_CONTAINS(office.desk.messages(), "eve");
        office.user.click("Cancel");
        office.user.click("Add members…");
        office.user.fill("mei@example.com, bob");
        office.user.click("Add");
        LETO_TRY_COMPARE(office.rows("members").count('\n'), 1);

        office.user.click("Grant a role…");
        office.type("scope", "shpo", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "shpo matches no namespace");
        office.user.click("Grant a role…");
        office.type("scope", "shop/*", "Return");
        LETO_TRY_CONTAINS(office.rows("grants"), "view|shop");
        QCOMPARE(catalogOf(mei).namespaces.size(), 2U);
        photograph(office.desk, "groups");
        office.user.click(office.desk.get<TextTable>("members"), "mei@example.com");
        office.user.click("Remove member");
        LETO_TRY_COMPARE(office.rows("members"), "bob");
        QVERIFY(catalogOf(mei).namespaces.empty());

        office.user.click("Add group…");
        office.user.fill("staff");
        choose(office, "source", "Come from");
        office.type("providerGroup", "all-staff", "Return");
        LETO_TRY_CONTAINS(office.rows("groups"), "@staff|from the provider: all-staff");
        QVERIFY(!office.button("Add members…")->isEnabled());
        office.user.click("Remove group");
        office.user.click("Remove it");
        LETO_TRY_COMPARE(office.rows("groups"), "@sre|local|1|2");
        office.user.click("Users");
        office.type("userFilter", "@SRE");
        LETO_TRY_COMPARE(office.rows("users"), "bob|local|token only|@sre");
    }

    void filtersFiveThousandUsers()
    {
        Office office;
        Reply<> last;
        for (int number = 0; number < 5000; ++number)
            last = office.desk.colleague().call(request::AddUser{"user" + std::to_string(number) + "@example.com"});
        must(last.result());
        office.desk.start();
        office.run("Administration");
        const QAbstractItemModel &users = *office.desk.get<TextTable>("users").model();
        LETO_TRY_COMPARE(users.rowCount(), 5000);
        office.type("userFilter", "4999@");
        QCOMPARE(office.rows("users"), "user4999@example.com|local|token only|");
        office.user.click("Make service account");
        office.user.click("Make it one");
        LETO_TRY_CONTAINS(office.rows("users"), "user4999@example.com|service account");
    }

    void aServiceAccountGetsANarrowToken()
    {
        Office office;
        administer(office, AdminToken, "Add user…");
        office.user.fill("ci");
        office.user.click(office.desk.get<QCheckBox>("service"));
        office.user.click("Add");
        LETO_TRY_CONTAINS(office.rows("users"), "ci|service account|token only");
        QVERIFY(!office.button("Password…")->isEnabled());
        must(ask(office.server.admin(), request::GrantRole{"ci", Role::Release}));

        office.user.click("New token…");
        office.user.fill("deploy");
        QVERIFY(!office.desk.get<QCheckBox>("reveals").isChecked());
        choose(office, "role", "release");
        photograph(office.desk, "token-dialog");
        office.type("scope", "shop/prod", "Return");
        const std::string token = toUtf8(office.desk.get<QLineEdit>("secret").text());
        office.user.click("Close");
        LETO_TRY_CONTAINS(office.rows("tokens"), "deploy|release on shop/prod, without revealing|not used");
        QCOMPARE(catalogOf(office.server.connect(token)).namespaces.size(), 1U);
        const auto readAgain = [&office] {
            office.user.click("Groups");
            office.user.click("Users");
            return office.rows("tokens");
        };
        LETO_TRY_CONTAINS(readAgain(), "revealing|just now");
        photograph(office.desk, "users");
    }

    void disablingListsWhatIsLeft()
    {
        Office office;
        Backend &bob = office.server.user("bob", Role::Release);
        must(ask(bob, request::CreateAccessKey{"shop", "dev"}));
        Office::propose(bob, "shop/dev", "pool=8", "Pool");
        administer(office, AdminToken, "Users");
        office.user.click(office.desk.get<TextTable>("users"), "bob");
        office.user.click("Disable");
        office.user.click("Disable the user");
        LETO_TRY_CONTAINS(office.desk.messages(), "Their own open proposals: #1");
        QVERIFY(office.desk.messages().contains("(shop/dev)"));
        photograph(office.desk, "left-behind");
    }

    void anAuditorReadsAndExports()
    {
        Office office;
        std::vector<ItemChangeSet> sets;
        sets.reserve(1010);
        for (int number = 0; number < 1010; ++number)
            sets.push_back(creationOf({"bulk", "test", "default", "n" + std::to_string(number)}));
        must(ask(office.server.admin(), request::Submit{makeChange(catalogOf(office.server.admin()), sets)}));
        administer(office, office.hire("ann", Role::Audit), "Users");
        office.user.click(office.desk.get<TextTable>("users"), "admin");
        LETO_TRY_COMPARE(office.rows("tokens").isEmpty(), false);
        for (const char *text : {"Add user…", "Disable", "Grant a role…", "New token…", "Password…"})
            QVERIFY2(!office.button(text)->isEnabled(), text);
        office.user.click("Groups");
        QVERIFY(!office.button("Add group…")->isEnabled());

        office.user.click("Audit log");
        office.type("auditTarget", "*/test");
        office.type("auditUntil", "1h");
        LETO_TRY_COMPARE(office.rows("audit"), "");
        office.type("auditUntil", "soon");
        LETO_TRY_COMPARE(office.button("Export CSV…")->isEnabled(), false);
        office.desk.get<QLineEdit>("auditUntil").clear();
        office.type("auditSince", "1h");
        LETO_TRY_COMPARE(office.rows("audit").count('\n'), 199);
        office.user.click("Export CSV…");
        office.user.chooseFile(office.desk.path("a.csv"));
        LETO_TRY_CONTAINS(office.desk.messages(), "Saved 1010 records in a.csv");
        QCOMPARE(std::ranges::count(fileContents(office.desk.path("a.csv")), '\n'), 1011);
        office.user.click("Export JSON lines…");
        office.user.chooseFile(office.desk.path("a.jsonl"));
        LETO_TRY_CONTAINS(office.desk.messages(), "a.jsonl");
        QCOMPARE(std::ranges::count(fileContents(office.desk.path("a.jsonl")), '\n'), 1010);
        photograph(office.desk, "audit");
        QVERIFY(must(ask(office.server.admin(), request::ListAudit{{.action = "refused"}})).empty());
    }

    void aRuleNamesACountAndAGroup()
    {
        Office office;
        must(ask(office.server.admin(), request::AddGroup{"sre"}));
        release(office.server.admin(), "blog/dev", "a=1");
        administer(office, AdminToken, "Approvals");
        office.user.click("Require approval…");
        choose(office, "app", "blog");
        choose(office, "group", "@sre");
        office.user.click("Require");
        LETO_TRY_COMPARE(office.rows("approvalRules"), "blog|prod|1 approval from @sre|0");
        LETO_TRY_CONTAINS(office.desk.messages(), "blog/prod matches no namespace");
        office.user.click(office.desk.get<TextTable>("approvalRules"), "blog");
        office.user.click("Change…");
        office.desk.get<QSpinBox>("count").setValue(2);
        office.user.click("Save");
        LETO_TRY_COMPARE(office.rows("approvalRules"), "blog|prod|2 approvals from @sre|0");
    }

    void aFreezeIsAddedAndLifted()
    {
        Office office;
        administer(office, AdminToken, "Freezes");
        office.user.click("Add a freeze…");
        office.type("reason", "<b>the sale", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "Enter what to freeze");
        office.type("scope", "*/prd", "Return");
        LETO_TRY_CONTAINS(office.rows("freezes"), "*/prd|in force");
        LETO_TRY_CONTAINS(office.desk.messages(), "matches no namespace");
        photograph(office.desk, "freezes");
        office.user.click("Lift");
        office.user.click("Lift it");
        LETO_TRY_COMPARE(office.rows("freezes"), "");
        QVERIFY(catalogOf(office.server.admin()).freezes.empty());
    }

    void aKeyWaitsForApproval()
    {
        Office office;
        office.requireApproval("shop/prod");
        administer(office, AdminToken, "Access keys");
        office.user.click("New key…");
        choose(office, "place", "shop/prod");
        photograph(office.desk, "key-approval");
        office.type("keyName", "mine", "Return");
        office.user.click("Close");
        LETO_TRY_CONTAINS(office.rows("accessKeys"), "mine|waits for 1 approval");
        QVERIFY(!office.button("Approve")->isEnabled());
        QVERIFY(!office.button("Enforce")->isEnabled());
        office.user.click("New key…");
        office.type("keyName", "urgent");
        office.type("emergencyReason", "Leaked", "Return");
        office.user.click("Close");
        LETO_TRY_CONTAINS(office.rows("accessKeys"), "urgent|observing");
        office.desk.quit();

        office.startWith(office.hire("mei", Role::Release));
        LETO_TRY_CONTAINS(office.toast(), "admin asks you to approve an access key for shop/prod");
        office.user.click("Show");
        office.user.click("Approve");
        photograph(office.desk, "key-approve");
        office.user.click("Approve it");
        LETO_TRY_CONTAINS(office.rows("accessKeys"), "mine|observing");
    }

    void anAppsAdminAddsAChatWebhook()
    {
        Office office;
        must(ask(office.server.admin(), request::AddWebhook{"https://all.invalid/hook", {}, true, false}));
        administer(office, office.hire("mei", Role::Admin, "shop"), "Webhooks");
        office.user.click("Add a webhook…");
        office.type("url", "https://chat.invalid/hook");
        choose(office, "format", "Slack");
        QVERIFY(!office.desk.find<QLineEdit>("botSecret"));
        choose(office, "format", "Feishu");
        office.type("botSecret", "SEC123", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "a scope that you are an admin of");
        office.type("scope", "shop", "Return");
        Office::awaitDialog();
        LETO_TRY_COMPARE(office.rows("webhooks"), "https://chat.invalid/hook|Feishu|shop|releases, proposals|mei");
    }
};

LETO_TEST(CompanyAdminTest)

} // namespace leto::test

#include "company_test.moc"
