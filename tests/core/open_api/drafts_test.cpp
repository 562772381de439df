#include "core/model/items/secret_text.h"
#include "core/model/requests/all_requests.h"
#include "core/secrets/sealing.h"
#include "core/store/database.h"
#include "tests/core/open_api/script.h"

#include <QJsonObject>

#include <rapidcheck.h>

namespace leto::test {

/// Items and releases: what stands in for Apollo's working copy.
class OpenDraftsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestServer> m_server;
    std::optional<Script> m_script;

    Backend &admin() { return m_server->admin(); }
    QString content() { return contentOf(admin(), "shop/dev"); }
    std::vector<Proposal> proposals() { return catalogOf(admin()).proposals; }
    Script another() { return {*m_server, must(ask(admin(), request::CreateToken{"robot"})).secret}; }

    void review(Verdict verdict)
    {
        const Proposal proposal = proposals().at(0);
        must(ask(admin(), request::ReviewProposal{proposal.id, verdict, {}, proposal.fingerprint}));
    }

    void releaseInWindow()
    {
        const Proposal proposal = proposals().at(0);
        must(ask(admin(), request::ReleaseProposal{proposal.id, proposal.fingerprint}));
    }

private slots:
    void init()
    {
        m_server = std::make_unique<TestServer>();
        release(admin(), "shop/dev", "a=1 b=1");
        m_script.emplace(*m_server, addUser(admin(), "robot", Role::Release, "shop"));
    }

    void cleanup() { m_server.reset(); }

    void eachTokenSeesAndReleasesOnlyItsOwnEdits()
    {
        const Script other = another();
        QVERIFY_STATUS(m_script->put("a", "2"), 200);
        QVERIFY_STATUS(m_script->post("c", "2"), 200);
        QVERIFY_STATUS(other.remove("b"), 200);
        QCOMPARE(m_script->items(), "a=2 b=1 c=2");
        QCOMPARE(other.items(), "a=1");
        QCOMPARE(content(), "a=1 b=1");
        QCOMPARE(proposals().size(), 2U);
        QCOMPARE(describe(must(ask(admin(), request::GetProposal{proposals()[1].id})).change.sets[0].entries),
                 "~a=2 +c=2");

        QVERIFY_STATUS(m_script->release(), 200);
        QCOMPARE(content(), "a=2 b=1 c=2");
        QCOMPARE(other.items(), "a=2 c=2");
        QCOMPARE(proposals().size(), 1U);
    }

    void theNamedPersonIsRecordedAndCountsForNothing()
    {
        Script viewer(*m_server, addUser(admin(), "viewer", Role::View, "shop"));
        viewer.person = "admin";
        QVERIFY_STATUS(viewer.put("a", "2"), 403);
        m_script->put("a", "2");
        QCOMPARE(m_script->release()["dataChangeCreatedBy"].toString(), "pat");
        const Release made = stateOf(admin(), "shop/dev").release;
        QCOMPARE(made.author + ' ' + made.onBehalfOf + ' ' + made.title, "robot pat Deploy");
        for (const char *action : {"edit", "release"}) {
            const auto records = must(ask(admin(), request::ListAudit{{"robot", action}}));
            QVERIFY(records.size() == 1 && records[0].detail.ends_with("on behalf of pat"));
        }
    }

    void aReleaseWaitsForApprovalOfExactlyItsContent()
    {
        QVERIFY_OK(ask(admin(), request::SetApprovalRule{scopeOf("shop/dev")}));
        m_script->person = "admin";
        m_script->put("a", "2");
        QVERIFY_STATUS(m_script->release("/releases", "'isEmergencyPublish':true,'releaseComment':'Why',"), 403);
        QCOMPARE(proposals().at(0).title, "Deploy");
        QCOMPARE(proposals().at(0).events.back().text, "Why");
        review(Verdict::Approve);
        m_script->put("b", "2");
        QVERIFY_STATUS(m_script->release(), 403);
        QCOMPARE(content(), "a=1 b=1");

        review(Verdict::Approve);
        m_script->put("a", "2");
        m_script->put("b", "2");
        const Script::Reply made = m_script->release();
        QVERIFY_STATUS(made, 200);
        QCOMPARE(content(), "a=2 b=2");

        QVERIFY_STATUS(m_script->rollBack(made), 403);
        QVERIFY_STATUS(m_script->rollBack(made), 403);
        QCOMPARE(proposals().size(), 1U);
        review(Verdict::Approve);
        QVERIFY_STATUS(m_script->rollBack(made), 200);
        QCOMPARE(content(), "a=1 b=1");
    }

    void writingAKeyAgainEndsItsConflict()
    {
        m_script->put("a", "2");
        m_script->remove("b");
        m_script->post("c", "2");
        release(admin(), "shop/dev", "a=3 b=3 c=3");
        QVERIFY_STATUS(m_script->post("d", "2"), 200);
        const Script::Reply refused = m_script->release();
        QVERIFY_STATUS(refused, 409);
        QVERIFY2(refused["message"].toString().contains(R"("a", "b", "c")"), refused.body);
        QVERIFY_STATUS(m_script->put("a", "3"), 200);
        QVERIFY_STATUS(m_script->remove("b"), 200);
        QVERIFY_STATUS(m_script->release(), 409);
        QCOMPARE(content(), "a=3 b=3 c=3");
        QVERIFY_STATUS(m_script->post("c", "2"), 200);
        QVERIFY_STATUS(m_script->release(), 200);
        QCOMPARE(content(), "a=3 c=2 d=2");
    }

    void whatHappensToTheProposalHappensToTheEdits()
    {
        m_script->put("a", "2");
        m_script->put("a", "1");
        QVERIFY(proposals().empty());

        m_script->put("a", "2");
        review(Verdict::Reject);
        QCOMPARE(m_script->items(), "a=1 b=1");

        m_script->put("b", "2");
        releaseInWindow();
        QVERIFY_STATUS(m_script->rollBack(m_script->release()), 200);
        QCOMPARE(content(), "a=1 b=1");

        m_script->put("b", "3");
        Backend &author = m_server->connect(must(ask(admin(), request::CreateToken{"robot"})).secret);
        QVERIFY_OK(ask(author, request::ReviseProposal{proposals().at(0).id, changeTo(author, "shop/dev", "a=4 b=4")}));
        m_script->put("c", "5");
        m_script->release();
        QCOMPARE(content(), "a=4 b=4 c=5");
    }

    void aLongLoopRevisesItsProposalSeldom()
    {
        constexpr std::size_t Count = 600;
        for (std::size_t i = 0; i < Count; ++i)
            QVERIFY_STATUS(m_script->post("k" + QByteArray::number(i), "1"), 200);
        QTRY_COMPARE_WITH_TIMEOUT(proposals().at(0).targets[0].counts.creates, Count, 60'000);
        QCOMPARE(proposals().at(0).events.size(), 1U);
        QVERIFY(must(ask(admin(), request::ListAudit{{"robot", "revise-proposal", {}, {}, Count}})).size() < Count / 2);

        // Whether or not these have reached the proposal when that is released, none is lost.
        m_script->remove("k1");
        m_script->put("k2", "2");
        const auto isReleased = [this] {
            const Proposal proposal = proposals().at(0);
            return ask(admin(), request::ReleaseProposal{proposal.id, proposal.fingerprint}).has_value();
        };
        QVERIFY(isReleased() || isReleased() || isReleased());
        QVERIFY_STATUS(m_script->release(), 200);
        QVERIFY2(content().startsWith("a=1 b=1 k0=1 k2=2 k3=1"), qPrintable(content().left(50)));
    }

    void editsReachTheProposalAfterARestartOrTheirTokensEnd_data()
    {
        QTest::addColumn<bool>("revokes");
        QTest::addColumn<bool>("restarts");
        QTest::newRow("restart") << false << true;
        QTest::newRow("revoked") << true << false;
        QTest::newRow("both") << true << true;
    }

    void editsReachTheProposalAfterARestartOrTheirTokensEnd()
    {
        QFETCH(bool, revokes);
        QFETCH(bool, restarts);
        constexpr std::size_t Count = 40;
        const IssuedToken token = must(ask(admin(), request::CreateToken{"robot"}));
        const Script script(*m_server, token.secret);
        for (std::size_t i = 0; i < Count; ++i)
            QVERIFY_STATUS(script.post("k" + QByteArray::number(i), "1"), 200);
        if (revokes)
            must(ask(admin(), request::RevokeToken{token.info.id}));
        if (restarts) {
            m_server->stop();
            m_server->start();
        }
        QTRY_COMPARE_WITH_TIMEOUT(proposals().at(0).targets[0].counts.creates, Count, 60'000);
    }

    void theDraftsOfARevokedTokenAreDropped()
    {
        const IssuedToken token = must(ask(admin(), request::CreateToken{"robot"}));
        const Script script(*m_server, token.secret);
        script.put("a", "2");
        QVERIFY_STATUS(script.at("POST", "/branches?operator=pat"), 200);
        QVERIFY_STATUS(script.onBranch().put("a", "3"), 200);
        m_script->put("b", "2");
        must(ask(admin(), request::RevokeToken{token.info.id}));
        m_server->stop();
        m_server->start();
        const auto database = must(Database::openSqlite(m_server->storePath(), {}));
        const auto rows = [&] {
            return must(database->selectNumber(
                "SELECT (SELECT count(*) FROM open_drafts) + (SELECT count(*) FROM open_edits)"));
        };
        QTRY_COMPARE_WITH_TIMEOUT(rows(), 1, 60'000);
        QCOMPARE(proposals().size(), 3U);
        QCOMPARE(m_script->items(), "a=1 b=2");
    }

    void rollingBackAReleaseOfNothingChangesNothing()
    {
        m_script->put("a", "2");
        const Script::Reply real = m_script->release();
        const Script::Reply echo = m_script->release();
        QVERIFY(echo["id"].toInteger() > real["id"].toInteger());
        QCOMPARE(stateOf(admin(), "shop/dev").info.release, 2);
        QVERIFY_STATUS(m_script->rollBack(real), 400);
        QVERIFY_STATUS(m_script->rollBack(echo), 200);
        QCOMPARE(content(), "a=2 b=1");
        QVERIFY_STATUS(m_script->rollBack(real), 200);
        QCOMPARE(m_script->items(), "a=1 b=1");
        QCOMPARE(stateOf(admin(), "shop/dev").release.origin, Origin::Rollback);
    }

    void rulesAreCheckedAtEachEditAndAtTheRelease()
    {
        m_script->put("b", "20");
        const Rule rule{.app = "shop", .namespaceName = "*", .key = "*", .required = true, .maximum = "9"};
        QVERIFY_OK(ask(admin(), request::SetRules{"shop", {}, {rule}}));
        QVERIFY_STATUS(m_script->put("a", "10"), 400);
        QVERIFY_STATUS(m_script->remove("a"), 400);
        QVERIFY_STATUS(m_script->put("a", "2"), 200);
        QVERIFY_STATUS(m_script->release(), 400);
        QVERIFY_STATUS(m_script->put("b", "2"), 200);
        QVERIFY_STATUS(m_script->release(), 200);
        QCOMPARE(content(), "a=2 b=2");
    }

    void secretsAreMaskedKeptAndSealed()
    {
        const std::string key = must(ask(admin(), request::MakeSecretKey{})).publicKey;
        const ItemPtr secret = must(sealItem({"pin", "old-clear-text"}, key, addressOf("shop/dev")));
        const Catalog catalog = catalogOf(admin());
        const NamespaceInfo info = must(catalog.require(addressOf("shop/dev")));
        QVERIFY_OK(admin().submit(makeChange(catalog, {editOf(info, {{nullptr, secret}})})).result());
        const auto stored = [this] { return stateOf(admin(), "shop/dev").items.find("pin"); };
        const ItemPtr before = stored();

        QCOMPARE(m_script->items(), "a=1 b=1 pin=<leto:secret>");
        QVERIFY_STATUS(m_script->put("pin", "<leto:secret>"), 200);
        QVERIFY_STATUS(m_script->put("pin", "old-clear-text"), 200);
        QVERIFY(proposals().empty());
        QVERIFY_STATUS(m_script->post("other", "<leto:secret>"), 400);

        m_script->remove("pin");
        QCOMPARE(m_script->post("pin", "new-clear-text")["value"].toString(), "<leto:secret>");
        QCOMPARE(m_script->release()["configurations"]["pin"].toString(), "<leto:secret>");
        QVERIFY(stored()->isSecret() && !sameItem(stored(), before));
        for (const char *suffix : {"", "-wal"})
            QVERIFY(fileContents(m_server->storePath() + suffix).find("clear-text") == std::string::npos);
    }

    void anySeriesOfCallsActsAsOnAMap()
    {
        QVERIFY(rc::check([this] {
            const auto sorted = [](const QString &pairs) {
                QStringList list = pairs.split(u' ', Qt::SkipEmptyParts);
                list.sort();
                return list.join(u' ').toStdString();
            };
            Snapshot model = stateOf(admin(), "shop/dev").items;
            for (int step = *rc::gen::inRange(1, 5); step > 0; --step) {
                const char *key = *rc::gen::element("a", "b", "c");
                const char *value = *rc::gen::element("", "1", "2");
                const bool has = model.find(key) != nullptr;
                if (*rc::gen::arbitrary<bool>()) {
                    RC_ASSERT(m_script->remove(key).status == (has ? 200 : 404));
                    model.remove(key);
                } else {
                    RC_ASSERT(m_script->put(key, value).status == 200);
                    model.put({makeItem({key, value}), nullptr});
                }
                RC_ASSERT(sorted(m_script->items()) == sorted(describe(model)));
            }
            RC_ASSERT(m_script->release().status == 200);
            RC_ASSERT(sorted(content()) == sorted(describe(model)));
        }));
        QVERIFY(proposals().empty());
    }

    void aNumberOrBooleanIsTakenAsItIsWritten()
    {
        for (const QByteArray value : {"1.10", "-0", "1e3", "123456789012345678901234567890", "true"}) {
            QVERIFY_STATUS(m_script->at("PUT", "/items/n?createIfNotExists=true",
                                        "{'key': 'n', 'value': " + value + ", 'dataChangeCreatedBy': 'pat'}"),
                           200);
            QCOMPARE(m_script->at("GET", "/items/n")["value"].toString(), value);
        }
    }
};

LETO_TEST(OpenDraftsTest)

} // namespace leto::test

#include "drafts_test.moc"
