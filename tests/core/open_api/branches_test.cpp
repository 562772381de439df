#include "core/model/requests/all_requests.h"
#include "tests/core/open_api/script.h"

#include <QJsonArray>
#include <QJsonObject>

namespace leto::test {

class OpenBranchesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestServer> m_server;
    std::optional<Script> m_script;

    Backend &admin() { return m_server->admin(); }
    NamespaceInfo info() { return stateOf(admin(), "shop/dev").info; }
    std::optional<Gray> gray() { return must(ask(admin(), request::GetGray{info().id})); }

    /// Such as "~a=2 for shop: 10.0.0.7".
    QString grayText()
    {
        const std::optional<Gray> sent = gray();
        return sent ? describe(sent->entries) + " for " + describeAudience(sent->audience) : "none";
    }

    Script::Reply setRule(const Script &script, const QByteArray &ip)
    {
        return script.at("PUT", "/branches/default~gray/rules?operator=pat",
                         "{'ruleItems':[{'clientAppId':'shop','clientIpList':['" + ip + "']}]}");
    }

    void approve()
    {
        const Proposal proposal = catalogOf(admin()).proposals.at(0);
        must(ask(admin(), request::ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint}));
    }

private slots:
    void init()
    {
        m_server = std::make_unique<TestServer>();
        release(admin(), "shop/dev", "a=1 b=1");
        m_script.emplace(*m_server, addUser(admin(), "robot", Role::Release, "shop"));
        QCOMPARE(m_script->at("POST", "/branches?operator=pat")["clusterName"].toString(), "default~gray");
        QVERIFY_STATUS(m_script->onBranch().put("a", "2"), 200);
        QVERIFY_STATUS(setRule(*m_script, "10.0.0.7"), 200);
    }

    void cleanup() { m_server.reset(); }

    void aRefusedCallLeavesNothing()
    {
        const QByteArray path = "/branches/default~gray/gray-del-releases";
        release(admin(), "shop/dev", "a=1 x=1 y=1 z=1");
        QVERIFY_OK(ask(admin(), request::SetRules{"shop", {}, {{"shop", "*", "y", true}}}));
        const Revision revision = catalogOf(admin()).revision;
        const std::size_t records = must(admin().audit({}).result()).size();

        QVERIFY_STATUS(m_script->release(path, "'grayDelKeys':['x','y'],"), 400);
        QCOMPARE(catalogOf(admin()).revision, revision);
        QCOMPARE(must(admin().audit({}).result()).size(), records);
        QVERIFY_STATUS(m_script->release(path, "'grayDelKeys':['z'],"), 200);
        QCOMPARE(grayText(), "~a=2 -z for shop: 10.0.0.7");
    }

    void aBranchIsPrivateUntilItIsReleased()
    {
        const Script other(*m_server, addUser(admin(), "other", Role::Modify, "shop"));
        QCOMPARE(grayText(), "none");
        QCOMPARE(catalogOf(admin()).proposals.at(0).targets[0].gray, GrayAction::Send);
        QCOMPARE(other.at("GET", "/branches").body, "");
        QVERIFY_STATUS(other.onBranch().put("b", "3"), 404);
        QVERIFY_STATUS(m_script->at("POST", "/branches?operator=pat"), 400);

        QVERIFY_STATUS(m_script->release("/branches/default~gray/gray-del-releases", "'grayDelKeys':['b'],"), 200);
        QCOMPARE(grayText(), "~a=2 -b for shop: 10.0.0.7");
        QCOMPARE(other.onBranch().items(), "a=2");
        QCOMPARE(other.at("GET", "/branches/default~gray/rules")["ruleItems"][0]["clientIpList"][0], "10.0.0.7");
        QVERIFY_STATUS(other.onBranch().put("c", "3"), 200);
        QVERIFY_STATUS(setRule(other, "*"), 403);
        QVERIFY_STATUS(other.at("DELETE", "/branches/default~gray?operator=pat"), 403);

        QVERIFY_STATUS(m_script->release("/branches/default~gray/merge"), 200);
        QCOMPARE(contentOf(admin(), "shop/dev"), "a=2");
        QCOMPARE(grayText(), "none");
    }

    void editsAreLaidOverWhatOthersSendMeanwhile()
    {
        m_script->release("/branches/default~gray/releases");
        m_script->onBranch().put("c", "2");
        const ItemChangeSet theirs = changeTo(admin(), "shop/dev", "a=5 b=1").sets.at(0);
        const Change change = makeChange(catalogOf(admin()), {sendingToGray(theirs, {{.percent = 10}}, gray())});
        QVERIFY_OK(admin().submit(change).result());
        QVERIFY_STATUS(m_script->release("/branches/default~gray/releases"), 200);
        QCOMPARE(grayText(), "~a=5 +c=2 for 10%");

        QVERIFY_STATUS(m_script->onBranch().remove("a"), 200);
        m_script->release("/branches/default~gray/releases");
        QCOMPARE(grayText(), "+c=2 for 10%");
        QVERIFY_OK(admin().submit(makeChange(catalogOf(admin()), {abandonmentOf(info())})).result());
        QCOMPARE(m_script->at("GET", "/branches").body, "");
    }

    void aMergeStopsAtUnreleasedEditsAndConflicts()
    {
        m_script->release("/branches/default~gray/releases");
        m_script->put("a", "3");
        QVERIFY_STATUS(m_script->release("/branches/default~gray/merge"), 400);
        m_script->release();
        QVERIFY_STATUS(m_script->release("/branches/default~gray/merge"), 409);
        m_script->onBranch().put("a", "2");
        QVERIFY_STATUS(m_script->release("/branches/default~gray/merge?deleteBranch=false"), 200);
        QCOMPARE(contentOf(admin(), "shop/dev"), "a=2 b=1");
        QCOMPARE(m_script->at("GET", "/branches/default~gray/rules")["ruleItems"].toArray().size(), 1);
        QVERIFY(catalogOf(admin()).proposals.empty());
    }

    void everyStepThatReachesClientsNeedsApproval()
    {
        QVERIFY_OK(ask(admin(), request::SetApprovalRule{scopeOf("shop/dev")}));
        QVERIFY_STATUS(m_script->release("/branches/default~gray/releases"), 403);
        approve();
        setRule(*m_script, "10.0.0.8");
        const std::vector<std::pair<std::function<Script::Reply()>, QString>> steps{
            {[this] { return m_script->release("/branches/default~gray/releases"); }, "~a=2 for shop: 10.0.0.8"},
            {[this] { return setRule(*m_script, "*"); }, "~a=2 for shop: any address"},
            {[this] { return m_script->release("/branches/default~gray/merge"); }, "none"}};
        for (const auto &[step, outcome] : steps) {
            const QString before = grayText();
            QVERIFY_STATUS(step(), 403);
            QCOMPARE(grayText(), before);
            approve();
            QVERIFY_STATUS(step(), 200);
            QCOMPARE(grayText(), outcome);
        }
    }
};

LETO_TEST(OpenBranchesTest)

} // namespace leto::test

#include "branches_test.moc"
