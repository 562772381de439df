#include "app/desktop/look/text_table.h"
#include "core/store/sqlite/store_lock.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QLineEdit>

namespace leto::test {

class AdministrationTest : public QObject {
    Q_OBJECT

private slots:
    void managesAUser()
    {
        Office office;
        office.startWith(AdminToken);
        office.run("Administration");
        office.user.click("Add user…");
        office.user.fill("no good", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "no good");
        office.type("userName", "mei", "Return");
        Office::awaitDialog();
        LETO_TRY_CONTAINS(office.rows("users"), "mei|local|token only");

        office.user.click("Grant a role…");
        office.user.press("Down");
        office.user.press("Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "Enter the role's scope");
        office.type("scope", "shop/*", "Return");
        Office::awaitDialog();
        LETO_TRY_CONTAINS(office.rows("grants"), "modify|shop");

        office.user.click("Password…");
        office.type("newPassword", Password);
        office.type("repeatedPassword", Password, "Return");
        Office::awaitDialog();
        QVERIFY_FAILS(ask(office.server.connect({}), request::SignIn{"mei", Password}), ErrorKind::Forbidden, "admin");
        LETO_TRY_CONTAINS(office.rows("users"), "mei|local|a first password");

        office.user.click("New token…");
        office.user.fill("<b>deploy", "Return");
        office.user.click("Copy");
        office.user.click("Close");
        Backend &script = office.server.connect(toUtf8(QGuiApplication::clipboard()->text()));
        QCOMPARE(catalogOf(script).user, "mei");

        office.user.click(office.desk.get<TextTable>("grants"), "modify");
        office.user.click("Revoke role");
        LETO_TRY_COMPARE(office.rows("grants"), "");
        QVERIFY(catalogOf(script).namespaces.empty());
        office.user.click(office.desk.get<TextTable>("tokens"), "<b>deploy");
        office.user.click("Revoke token");
        office.user.click("Revoke it");
        LETO_TRY_COMPARE(office.rows("tokens").contains("deploy"), false);
        QVERIFY_FAILS(ask(script, request::GetCatalog{}), ErrorKind::Unauthenticated, "");
        office.user.click("Disable");
        office.user.click("Disable the user");
        LETO_TRY_CONTAINS(office.rows("users"), "mei|local|nothing: disabled");

        office.user.click(office.desk.get<TextTable>("users"), "admin");
        office.user.click("Disable");
        office.user.click("Disable me");
        LETO_TRY_CONTAINS(office.desk.messages(), "last admin");
    }

    void worksOnAnEmbeddedStore()
    {
        Office office;
        office.desk.release("blog/prod", "a=1");
        office.desk.start();
        office.run("Administration");
        office.user.click("Add user…");
        office.user.fill("mei", "Return");
        Office::awaitDialog();
        LETO_TRY_CONTAINS(office.rows("users"), "mei");

        office.user.click("Approvals");
        office.user.click("Require approval…");
        office.user.click("Require");
        Office::awaitDialog();
        LETO_TRY_COMPARE(office.rows("approvalRules"), "every app|prod|1 approval|1");
        QVERIFY(office.desk.catalog().needsApproval(addressOf("blog/prod")));
        office.user.click(office.desk.get<TextTable>("approvalRules"), "prod");
        office.user.click("Stop requiring");
        LETO_TRY_COMPARE(office.rows("approvalRules"), "");
        QVERIFY(!office.desk.catalog().needsApproval(addressOf("blog/prod")));
    }

    void filtersAndPagesTheAuditLog()
    {
        Office office;
        std::vector<ItemChangeSet> sets;
        sets.reserve(210);
        for (int number = 0; number < 210; ++number)
            sets.push_back(creationOf({"bulk", "dev", "default", "n" + std::to_string(number)}));
        must(ask(office.server.admin(), request::Submit{makeChange(catalogOf(office.server.admin()), sets)}));
        office.startWith(AdminToken);
        office.run("Administration");
        office.user.click("Audit log");
        LETO_TRY_COMPARE(office.rows("audit").count('\n'), 199);
        QVERIFY(!ask(office.server.connect({}), request::SignIn{"admin", "guess"}));
        release(office.server.admin(), "shop/prod", "pool=5");
        LETO_TRY_CONTAINS(office.rows("audit"), "sign-in-failed");

        office.type("auditTarget", "bulk");
        LETO_TRY_COMPARE(office.rows("audit").contains("shop"), false);
        office.user.click("Older");
        LETO_TRY_COMPARE(office.rows("audit").count('\n'), 9);
        QVERIFY(!office.button("Older")->isEnabled());
        office.user.click("Newer");
        LETO_TRY_COMPARE(office.rows("audit").count('\n'), 199);
    }

    void showsWhoHoldsTheLock()
    {
        Office office;
        office.startWith(AdminToken);
        office.run("Administration");
        StoreLock lock(office.server.storePath());
        must(lock.acquire("a long import", QDeadlineTimer::Forever));
        office.user.click("Locks");
        LETO_TRY_CONTAINS(office.rows("locks"), "a long import");
    }

    void othersManageOnlyTheirOwnTokens()
    {
        Office office;
        office.startWith(office.hire("mei", Role::Release));
        office.run("Administration");
        LETO_TRY_COMPARE(office.rows("users"), "mei|local|password or token|");
        QVERIFY(office.button("Add user…")->toolTip().contains("admin role"));
        QVERIFY(!office.button("Grant a role…")->isEnabled());
        QVERIFY(office.button("New token…")->isEnabled());
        office.user.click("Audit log");
        office.user.click("Locks");
        QVERIFY(must(ask(office.server.admin(), request::ListAudit{{.action = "refused"}})).empty());
    }
};

LETO_TEST(AdministrationTest)

} // namespace leto::test

#include "admin_test.moc"
