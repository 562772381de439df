#include "app/desktop/look/empty_state.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDirIterator>
#include <QLineEdit>

namespace leto::test {

class SignInTest : public QObject {
    Q_OBJECT

    /// All that the window has written, one file after another.
    static QString filesOf(const Desk &desk)
    {
        QString contents;
        for (QDirIterator file(desk.path({}), QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
            contents += QString::fromStdString(fileContents(file.next()));
        return contents;
    }

private slots:
    void signsInByPasswordAndStaysSignedIn()
    {
        Office office;
        office.hire("mei", Role::Release);
        office.desk.startOn(office.server.url(), "shop/dev");
        office.type("user", "mei");
        office.type("password", "not the password", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "password is wrong");
        QCOMPARE(office.desk.get<QLineEdit>("user").text(), "mei");
        office.signIn("mei");
        QCOMPARE(office.desk.tabTitles(), QStringList{"shop/dev/application"});
        QCOMPARE(office.desk.keychain()->size(), 1U);
        const QString token = toQString(office.desk.keychain()->begin()->second);
        office.desk.quit();
        QVERIFY(!filesOf(office.desk).contains(token));
        QVERIFY(!filesOf(office.desk).contains(Password));

        office.desk.startOn(office.server.url());
        LETO_TRY_COMPARE(office.desk.workspace().catalog().user, "mei");
    }

    void asksEachTimeWithNoKeychain()
    {
        Office office;
        const std::string token = office.hire("mei", Role::View);
        office.desk.keychain().reset();
        office.desk.startOn(office.server.url());
        office.desk.get<QComboBox>("method").setCurrentIndex(1);
        office.type("token", toQString(token) + ' ', "Return");
        LETO_TRY_COMPARE(office.desk.workspace().catalog().user, "mei");
        LETO_TRY_CONTAINS(office.toast(), "will ask again");
        office.desk.awaitWindow();
        office.desk.quit();
        QVERIFY(!filesOf(office.desk).contains(toQString(token)));

        office.desk.startOn(office.server.url());
        QCOMPARE(office.desk.get<QLineEdit>("user").text(), "mei");
        QVERIFY(!office.desk.workspace().hasCatalog());
    }

    void aRevokedSessionLosesNoDraft()
    {
        Office office;
        office.hire("mei", Role::Release);
        office.desk.startOn(office.server.url(), "shop/dev");
        office.signIn("mei");
        setValue(office.desk, office.user, "pool", "8");
        for (const TokenInfo &token : must(ask(office.server.admin(), request::ListTokens{"mei"})))
            must(ask(office.server.admin(), request::RevokeToken{token.id}));
        LETO_TRY_CONTAINS(office.desk.messages(), "expired or was revoked");

        const QPointer window = &office.desk.window();
        office.user.click("Sign in again…");
        office.signIn("mei");
        QVERIFY(window);
        office.user.press("Ctrl+S");
        submitReview(office.desk, office.user);
        QCOMPARE(contentOf(office.server.admin(), "shop/dev"), "pool=8 host=d");
    }

    void signingOutLeavesOnlyTheDrafts()
    {
        Office office;
        release(office.server.admin(), "shop/dev", "pool=4 host=hidden.internal");
        office.hire("mei", Role::Release);
        office.hire("bob", Role::View, "shop/prod");
        office.desk.startOn(office.server.url(), "shop/dev");
        office.signIn("mei");
        setValue(office.desk, office.user, "pool", "8");
        LETO_TRY_CONTAINS(filesOf(office.desk), "\"hidden.internal\"");
        const std::string session = office.desk.keychain()->begin()->second;

        const QPointer window = &office.desk.window();
        office.run("Sign out");
        office.awaitSuccessorOf(window);
        QVERIFY(office.desk.keychain()->empty());
        QVERIFY(QDir(office.desk.path("caches")).isEmpty());
        QVERIFY(!office.desk.workspace().hasCatalog());
        QVERIFY_FAILS(ask(office.server.connect(session), request::GetCatalog{}), ErrorKind::Unauthenticated, "");

        office.signIn("bob");
        QCOMPARE(office.desk.workspace().catalog().namespaces.size(), 1U);
        const QPointer bobs = &office.desk.window();
        office.run("Sign out");
        office.awaitSuccessorOf(bobs);
        office.signIn("mei");
        QCOMPARE(office.desk.draft("shop/dev"), "~pool=8");
    }

    void aFirstPasswordMustBeReplaced()
    {
        Office office;
        addUser(office.server.admin(), "mei@example.com", Role::View, "*");
        must(ask(office.server.admin(), request::SetPassword{"mei@example.com", "from the admin"}));
        office.desk.startOn(office.server.url());
        office.type("user", "mei@example.com");
        office.type("password", "from the admin", "Return");
        office.type("newPassword", Password);
        QCOMPARE(office.desk.messages(), "");
        QVERIFY(!office.button("Sign in with SSO"));
        photograph(office.desk, "first-password");
        office.type("repeatedPassword", "something else", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "differ");
        office.type("repeatedPassword", Password, "Return");
        LETO_TRY_COMPARE(office.desk.workspace().catalog().user, "mei@example.com");
        QVERIFY_OK(ask(office.server.connect({}), request::SignIn{"mei@example.com", Password}));
    }

    void changesOnesPassword()
    {
        Office office;
        office.startWith(office.hire("mei", Role::View));
        office.run("Change your password");
        office.type("currentPassword", Password);
        office.type("newPassword", "another passphrase");
        office.type("repeatedPassword", "another passphrasx", "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "differ");
        office.type("repeatedPassword", "another passphrase", "Return");
        LETO_TRY_COMPARE(QApplication::activeModalWidget(), nullptr);
        QVERIFY_OK(ask(office.server.connect({}), request::SignIn{"mei", "another passphrase"}));
    }
};

LETO_TEST(SignInTest)

} // namespace leto::test

#include "sign_in_test.moc"
