#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"

#include <QLineEdit>
#include <QTcpServer>

namespace leto::test {

class LinksTest : public QObject {
    Q_OBJECT

    static QString inScheme(const QString &link) { return "leto://open?proposal=" + QUrl::toPercentEncoding(link); }

    static QString proposeOne(Office &office)
    {
        Office::propose(office.server.user("bob", Role::Modify), "shop/dev", "pool=8 host=d", "Pool");
        return office.server.url() + "/proposals/1";
    }

    static QString front(const Desk &desk) { return desk.page() ? desk.page()->title() : QString(); }

private slots:
    void readsLinks()
    {
        for (const QString &text : {QString("https://Leto.example:443/a%20b/proposals/12/?x=1#y"),
                                    inScheme("https://leto.example/a%20b/proposals/12"),
                                    inScheme("https://leto.example/a%20b/proposals/12").replace("open?", "open/?")}) {
            const ProposalLink link = must(ProposalLink::parse(text));
            QCOMPARE(link.id, 12);
            QVERIFY(link.isOn("https://leto.example/a b"));
            for (const char *other : {"http://leto.example/a b", "https://leto.example",
                                      "https://leto.example:8443/a b", "apollo+https://leto.example/a b", ""})
                QVERIFY(!link.isOn(other));
        }
        for (const char *text :
             {"https://leto.example", "https://leto.example/proposals/0", "https:///proposals/1",
              "https://leto.example/proposals/99999999999999999999", "leto://open",
              "https://leto.example@other.example/proposals/1", "postgresql://db.example/proposals/1"}) {
            QVERIFY_FAILS(ProposalLink::parse(text), ErrorKind::Invalid, "not a link");
            QVERIFY_FAILS(ProposalLink::parse(inScheme(text)), ErrorKind::Invalid, "not a link");
        }
    }

    void aNewServerIsAddedAndThenKnown()
    {
        Office office;
        office.hire("mei", Role::Release);
        const QString link = inScheme(proposeOne(office));
        office.desk.startAt(link);
        QCOMPARE(office.desk.get<QLineEdit>("location").text(), office.server.url());
        photograph(office.desk, "linked-server");
        const QPointer window = &office.desk.window();
        office.user.press("Return");
        office.awaitSuccessorOf(window);
        office.signIn("mei");
        LETO_TRY_COMPARE(front(office.desk), "Proposal 1");
        office.user.goTo("shop prod");
        office.desk.quit();

        office.desk.startAt(link);
        LETO_TRY_COMPARE(front(office.desk), "Proposal 1");
        office.desk.quit();

        office.desk.start();
        office.user.goTo(office.server.url() + "/proposals/1");
        LETO_TRY_COMPARE(front(office.desk), "Proposal 1");
    }

    void anUnknownServerHearsNothingUnasked()
    {
        QTcpServer stranger;
        QVERIFY(stranger.listen(QHostAddress::LocalHost));
        Office office;
        office.desk.startAt(QString("http://127.0.0.1:%1/proposals/1").arg(stranger.serverPort()));
        office.desk.get<QLineEdit>("location");
        office.user.click("Cancel");
        QVERIFY(!stranger.hasPendingConnections());
    }

    void aLinkNeverCarriesTheEnvironmentsToken()
    {
        Office office;
        qputenv("LETO_TOKEN", AdminToken);
        office.desk.startAt(proposeOne(office));
        const QPointer window = &office.desk.window();
        office.user.press("Return");
        office.awaitSuccessorOf(window);
        const bool wasSignedOut = office.desk.workspace().needsSignIn();
        office.user.click("Cancel");
        office.desk.quit();
        office.desk.startAt(office.server.url() + "/proposals/1");
        qunsetenv("LETO_TOKEN");
        QVERIFY(wasSignedOut);
        QVERIFY(office.desk.workspace().needsSignIn());
    }

    void aPastedLinkOpensInThisWindow()
    {
        Office office;
        const QString link = proposeOne(office);
        office.startWith(AdminToken);
        office.user.goTo(link);
        QCOMPARE(front(office.desk), "Proposal 1");
    }
};

LETO_TEST(LinksTest)

} // namespace leto::test

#include "links_test.moc"
