#include "app/desktop/page/command_actions.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QDesktopServices>
#include <QLabel>
#include <QLineEdit>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTcpServer>

namespace leto::test {
namespace {

/// An OpenID Connect provider that signs anyone in at once, as mei.
class WindowProvider {
public:
    WindowProvider()
    {
        m_process.start("/usr/bin/python3", {sourcePath("tests/identity/mock_provider.py")});
        waitUntil("the provider", [this] { return m_process.canReadLine(); });
        m_issuer = m_process.readLine().trimmed();
    }
    ~WindowProvider()
    {
        m_process.kill();
        m_process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(WindowProvider)

    const QString &issuer() const { return m_issuer; }

private:
    QProcess m_process;
    QString m_issuer;
};

struct SsoOffice {
    WindowProvider provider;
    QTemporaryDir folder;
    ServerProcess letod{folder.filePath("sso.leto"), {"--oidc-issuer", provider.issuer(), "--oidc-client", "leto"}};
    Office office;
};

} // namespace

class SsoWindowTest : public QObject {
    Q_OBJECT

    /// Follows the redirects as a browser would, and gives the last page.
    static QByteArray browse(const QUrl &link)
    {
        QNetworkAccessManager browser;
        QNetworkReply *reply = browser.get(QNetworkRequest(link));
        waitUntil("the page", [reply] { return reply->isFinished(); });
        return reply->readAll();
    }

    static void awaitOffer(const Office &office)
    {
        waitUntil("the offer", [&] { return office.button("Sign in with SSO"); });
        office.desk.settle();
    }

    QUrl awaitLink()
    {
        waitUntil("the browser to be opened", [this] { return !m_opened.isEmpty(); });
        return std::exchange(m_opened, {});
    }

    QUrl m_opened;

public slots:
    void open(const QUrl &link) { m_opened = link; }

private slots:
    void initTestCase()
    {
        LETO_REQUIRE_POSIX("Python, for the provider");
        QDesktopServices::setUrlHandler("http", this, "open");
    }

    void cleanupTestCase() { QDesktopServices::unsetUrlHandler("http"); }

    void signsInThroughTheBrowser()
    {
        SsoOffice company;
        Office &office = company.office;
        office.desk.startOn(company.letod.url());
        awaitOffer(office);
        photograph(office.desk, "sso-offer");
        office.user.press("Return");
        const QUrl link = awaitLink();
        LETO_TRY_CONTAINS(office.desk.messages(), "in your browser");
        photograph(office.desk, "sso-waiting");
        office.user.click("Copy link");
        QCOMPARE(QUrl(QGuiApplication::clipboard()->text()), link);

        const QPointer window = &office.desk.window();
        QVERIFY(browse(link).contains("go back to Leto"));
        office.awaitSuccessorOf(window);
        QCOMPARE(office.desk.workspace().catalog().user, "mei");
        QCOMPARE(office.desk.keychain()->size(), 1U);
        const auto *actions = office.desk.window().findChild<CommandActions *>();
        LETO_TRY_CONTAINS(actions->whyBarred(Command::ChangePassword), "identity provider");
        office.run("Administration");
        LETO_TRY_CONTAINS(office.rows("users"), "mei|from the provider");
        QVERIFY(!office.button("Password…")->isEnabled());
    }

    void saysThatTheCompanyPasswordWorks()
    {
        QTcpServer directory;
        QVERIFY(directory.listen(QHostAddress::LocalHost));
        Office office;
        const ServerProcess letod(
            office.desk.path("ldap.leto"),
            {"--ldap-url", QString("ldap://127.0.0.1:%1").arg(directory.serverPort()), "--ldap-base", "dc=example"});
        office.desk.startOn(letod.url());
        const auto saysSo = [](const QLabel *note) { return note->isVisible() && note->text().contains("company"); };
        LETO_TRY_COMPARE(std::ranges::count_if(office.desk.window().findChildren<QLabel *>(), saysSo), 1);
        QVERIFY(!office.button("Sign in with SSO"));
    }

    void goingBackEndsTheAttempt()
    {
        SsoOffice company;
        Office &office = company.office;
        office.desk.startOn(company.letod.url());
        awaitOffer(office);
        office.user.click("Sign in with SSO");
        const QUrl link = awaitLink();

        office.user.click("Back");

        for (const char *part : {"sso", "method", "user", "password"})
            LETO_TRY_COMPARE(office.desk.get<QWidget>(part).height() > 10, true);
        QVERIFY(!browse(link).contains("go back to Leto"));

        office.user.click("Sign in with SSO");
        const QUrl second = awaitLink();
        office.user.click("Cancel");
        QVERIFY(!browse(second).contains("go back to Leto"));
        QVERIFY(office.desk.workspace().needsSignIn());
    }
};

LETO_TEST(SsoWindowTest)

} // namespace leto::test

#include "sso_test.moc"
