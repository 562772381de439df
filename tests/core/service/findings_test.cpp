#include "core/formats/plan/plan.h"
#include "core/model/requests/all_requests.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// What a change does beyond its diff, and the consent that it takes, over HTTP.
class FindingsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestServer> m_server;

    Backend &admin() { return m_server->admin(); }
    static Consent accepting(std::string_view kinds) { return must(Consent::parse(kinds)); }
    Result<Receipt> submit(const Change &change, std::string_view kinds = {})
    {
        return ask(admin(), request::Submit{change, {}, accepting(kinds)});
    }
    Change change(std::string_view address, std::string_view pairs) { return changeTo(admin(), address, pairs); }
    std::vector<Finding> preview(const Change &change) { return must(admin().preview(change).result()).findings; }

    /// "lost-keys:a,b hidden-by-gray:c"
    static QString summary(const std::vector<Finding> &findings)
    {
        QStringList parts;
        for (const Finding &finding : findings) {
            QStringList keys;
            for (const std::string &key : finding.keys)
                keys.append(toQString(key));
            parts.append(toQString(nameOf(finding.kind)) + ':' + keys.join(u','));
        }
        return parts.join(u' ');
    }

    std::optional<Gray> grayOf(std::string_view address)
    {
        return must(ask(admin(), request::GetGray{stateOf(admin(), address).info.id}));
    }

    Change grayChange(std::string_view address, std::string_view pairs, const std::string &label = "canary")
    {
        Change sent = change(address, pairs);
        sent.sets[0] = sendingToGray(sent.sets[0], {{.labels = {label}}}, grayOf(address));
        return sent;
    }

    Change sharing(const std::string &app, const std::string &name, bool isPublic = true)
    {
        return must(sharingOf(catalogOf(admin()), app, name, isPublic));
    }

    void setRule(Rule rule) { must(ask(admin(), request::SetRules{rule.app, {}, {rule}})); }

    void publishDb(std::string_view pairs)
    {
        release(admin(), "platform/prod/db", pairs);
        must(submit(sharing("platform", "db")));
    }

private slots:
    void init() { m_server = std::make_unique<TestServer>(); }
    void cleanup() { m_server.reset(); }

    void aReleaseNamesWhatAGrayChangeHides()
    {
        release(admin(), "shop/prod", "f=on g=1");
        must(submit(grayChange("shop/prod", "f=broken g=1")));
        const Change off = change("shop/prod", "f=off g=2");
        QCOMPARE(summary(preview(off)), "hidden-by-gray:f");
        QCOMPARE(summary(must(submit(off)).findings), "hidden-by-gray:f");
        QCOMPARE(summary(must(submit(off)).findings), "hidden-by-gray:f");

        // Asking for the value that is released already does not get it to those clients either.
        const NamespaceState state = stateOf(admin(), "shop/prod");
        const ItemPtr f = state.items.find("f");
        QCOMPARE(summary(must(submit(makeChange(catalogOf(admin()), {editOf(state.info, {{f, f}})}))).findings),
                 "hidden-by-gray:f");
    }

    void grayStepsSayWhatComesAlongAndWhatLeaves()
    {
        release(admin(), "shop/prod", "a=1 b=1");
        must(submit(grayChange("shop/prod", "a=2 b=1")));
        QCOMPARE(summary(must(submit(grayChange("shop/prod", "a=1 b=2", "beta"))).findings),
                 "joins-gray:a gray-audience:");
        const Catalog catalog = catalogOf(admin());
        QCOMPARE(summary(preview(makeChange(catalog, {abandonmentOf(catalog.namespaces.at(0))}))), "leaves-gray:a,b");

        Change foreign = grayChange("shop/prod", "a=3 b=1");
        foreign.sets[0].kind = kind::SendGray{foreign.sets[0].grayBase(), {{.app = "till", .percent = 5}}};
        QVERIFY_FAILS(submit(foreign), ErrorKind::Invalid, "is not public");
    }

    void aRollbackTakesItsKeysOutOfTheGrayChange()
    {
        release(admin(), "shop/prod", "a=1 b=1");
        release(admin(), "shop/prod", "a=2 b=1");
        must(submit(grayChange("shop/prod", "a=3 b=3")));
        const auto rollBackTo = [&](ReleaseNumber number) {
            return submit(
                rollbackOf(catalogOf(admin()), stateOf(admin(), "shop/prod"), stateOf(admin(), "shop/prod", number)));
        };
        QCOMPARE(summary(must(rollBackTo(1)).findings), "leaves-gray:a");
        QCOMPARE(describe(grayOf("shop/prod").value_or(Gray{}).entries), "~b=3");
        release(admin(), "shop/prod", "a=1 b=2");
        QCOMPARE(summary(must(rollBackTo(1)).findings), "leaves-gray:b");
        QVERIFY(!grayOf("shop/prod"));
    }

    void deletingEndsTheGrayChange()
    {
        release(admin(), "shop/prod", "size=1");
        release(admin(), "shop/dev", "size=1");
        must(submit(grayChange("shop/prod", "size=9999")));
        QCOMPARE(summary(must(submit(must(deletionOf(catalogOf(admin()), scopeOf("shop/prod"))))).findings),
                 "leaves-gray:size");
        setRule({"shop", "*", "size", false, "", "100"});
        must(submit(must(restorationOf(catalogOf(admin()), scopeOf("shop/prod")))));
        QVERIFY(!grayOf("shop/prod"));
    }

    void aClusterThatHidesKeysNeedsConsent()
    {
        release(admin(), "shop/prod", "a=1 b=2 only=0");
        const Change first = change("shop/prod/east/application", "only=1");
        const Result<Receipt> refused = submit(first, "case-twin");
        QVERIFY_FAILS(refused, ErrorKind::Invalid, "consent to lost-keys");
        QCOMPARE(summary(*refused.error().findings), "lost-keys:a,b");
        QCOMPARE(catalogOf(admin()).namespaces.size(), 1U);

        // Consent is for the keys that were shown.
        const std::vector<Finding> shown = preview(first);
        QVERIFY(preview(withRemedy(first, shown.at(0))).empty());
        release(admin(), "shop/prod", "a=1 b=2 c=3 only=0");
        QVERIFY_FAILS(ask(admin(), request::Submit{first, {}, Consent::to(shown)}), ErrorKind::Invalid, "lost-keys");
        QVERIFY_OK(ask(admin(), request::Submit{first, {}, Consent::to(preview(first))}));
        QVERIFY(must(admin().audit({.action = "consent"}).result()).at(0).detail.starts_with("lost-keys: "));

        const Scope east = scopeOf("shop/prod/east/application");
        QCOMPARE(summary(must(submit(must(deletionOf(catalogOf(admin()), east)))).findings), "fallback:a,b,c,only");
        QVERIFY_FAILS(submit(must(restorationOf(catalogOf(admin()), east))), ErrorKind::Invalid, "lost-keys");
    }

    void soDoesAGrayChangeThereAndItsWidening()
    {
        release(admin(), "shop/prod", "a=1");
        const std::string east = "shop/prod/east/application";
        must(submit(makeChange(catalogOf(admin()), {creationOf(addressOf(east))})));
        QVERIFY_FAILS(submit(grayChange(east, "x=1")), ErrorKind::Invalid, "lost-keys");
        must(submit(grayChange(east, "x=1"), "lost-keys"));
        QVERIFY_OK(submit(grayChange(east, "y=1")));
        QVERIFY_FAILS(submit(grayChange(east, "y=1", "beta")), ErrorKind::Invalid, "lost-keys");
    }

    void keysThatTheCallerMayNotViewAreCountedOnly()
    {
        release(admin(), "shop/prod", "hidden=1");
        Backend &east = m_server->user("east", Role::Release, "shop/prod/east/*");
        const Change first = changeTo(east, "shop/prod/east/application", "only=1");
        const Finding finding = must(east.preview(first).result()).findings.at(0);
        QCOMPARE(finding.count, 1U);
        QVERIFY(finding.keys.empty() && finding.remedy.empty());
        const Result<Receipt> refused = east.submit(first).result();
        QVERIFY(!refused && !refused.error().message.contains("hidden"));
        QVERIFY(must(ask(east, request::Submit{first, {}, Consent::to({&finding, 1})})).findings.at(0).keys.empty());
    }

    void aProposalKeepsItsConsentForTheKeysThatWereNamed()
    {
        release(admin(), "shop/prod", "a=1 b=2");
        const Change first = change("shop/prod/east/application", "only=1");
        QVERIFY_FAILS(ask(admin(), request::Propose{first}), ErrorKind::Invalid, "lost-keys");
        const Proposal proposal = must(ask(admin(), request::Propose{first, accepting("lost-keys")}));
        QCOMPARE(summary(must(ask(admin(), request::GetProposal{proposal.id})).proposal.findings), "lost-keys:a,b");
        release(admin(), "shop/prod", "a=1 c=3");
        const request::ReleaseProposal go{proposal.id, proposal.fingerprint};
        QVERIFY_FAILS(ask(admin(), go), ErrorKind::Invalid, "lost-keys");
        QVERIFY_FAILS(
            ask(admin(), request::ScheduleProposal{go.id, go.fingerprint, currentTime() + std::chrono::hours(1)}),
            ErrorKind::Invalid, "lost-keys");
        release(admin(), "shop/prod", "a=1");
        QVERIFY_OK(ask(admin(), go));
    }

    void aNewFindingHoldsASchedule()
    {
        release(admin(), "shop/prod", "a=1");
        const Proposal proposal = must(ask(admin(), request::Propose{change("shop/prod", "a=1 timeout=2")}));
        must(
            ask(admin(),
                request::ScheduleProposal{proposal.id, proposal.fingerprint, currentTime() + std::chrono::seconds(3)}));
        release(admin(), "shop/prod", "a=1 Timeout=1");
        const auto held = [&] {
            return toQString(
                must(ask(admin(), request::GetProposal{proposal.id})).proposal.schedule.value_or(Schedule{}).held);
        };
        QTRY_VERIFY_WITH_TIMEOUT(held().contains("case-twin"), 30'000);
        QCOMPARE(contentOf(admin(), "shop/prod"), "a=1 Timeout=1");
    }

    void anotherAppsPublicNameNeedsConsent()
    {
        publishDb("host=h pool=8");
        const Change own = change("shop/prod/db", "pool=4");
        QVERIFY_FAILS(submit(own), ErrorKind::Invalid, "inherited-keys");
        QCOMPARE(summary(must(submit(own, "inherited-keys")).findings), "inherited-keys:host");
        QVERIFY_FAILS(submit(change("shop/dev/db", "pool=4")), ErrorKind::Invalid, "inherited-keys");

        const std::vector<Finding> owners = must(submit(change("platform/prod/db", "host=h pool=9"))).findings;
        QCOMPARE(summary(owners), "hidden-by-override:pool public-reach:");
        QCOMPARE(owners.at(1).names, std::vector<std::string>{"shop"});
        QCOMPARE(summary(must(submit(change("shop/prod/db", ""))).findings), "fallback:pool");
    }

    void theOwnersOtherClustersCountToo()
    {
        publishDb("host=h");
        must(submit(change("platform/prod/east/db", "host=e pool=2 zone=1")));
        QCOMPARE(summary(preview(change("shop/prod/db", "pool=1"))), "inherited-keys:host,zone");
        must(submit(change("shop/prod/db", "pool=1"), "inherited-keys"));
        QCOMPARE(summary(preview(change("shop/prod/db", ""))), "fallback:pool");
    }

    void rulesHoldForWhatIsInherited()
    {
        publishDb("host=h pool=100");
        must(submit(change("shop/prod/db", "host=mine pool=4"), "inherited-keys"));
        must(ask(
            admin(),
            request::SetRules{"shop", {}, {{"shop", "db", "pool", false, "", "30"}, {"shop", "db", "host", true}}}));
        QVERIFY_FAILS(submit(change("shop/prod/db", "host=mine")), ErrorKind::Invalid, "pool");
        QVERIFY_OK(submit(change("shop/prod/db", "pool=4")));
        QCOMPARE(must(ask(admin(), request::CheckRules{"shop"})).total, 0U);
        QVERIFY_OK(submit(change("platform/prod/db", "host=h pool=200")));
        QVERIFY_FAILS(submit(change("platform/prod/db", "pool=200")), ErrorKind::Invalid, "shop inherits");
        QVERIFY_FAILS(submit(grayChange("platform/prod/db", "pool=200")), ErrorKind::Invalid, "shop inherits");
        Change forOwner = grayChange("platform/prod/db", "pool=200");
        forOwner.sets[0].kind = kind::SendGray{0, {{.app = "platform", .percent = 100}}};
        QVERIFY_OK(submit(forOwner));
    }

    void aClusterCannotLoseARequiredKey()
    {
        release(admin(), "shop/prod", "host=h");
        setRule({"shop", "*", "host", true});
        QVERIFY_FAILS(submit(change("shop/prod/east/application", "x=1"), "lost-keys"), ErrorKind::Invalid, "host");
    }

    void makingANamePublicOrPrivateIsAChange()
    {
        release(admin(), "platform/dev/db", "pool=1");
        release(admin(), "platform/prod/db", "pool=8");
        must(ask(admin(), request::SetApprovalRule{scopeOf("*/prod")}));
        const Change opening = sharing("platform", "db");
        QVERIFY_FAILS(submit(opening), ErrorKind::Forbidden, "requires approval");
        QVERIFY_FAILS(ask(admin(), request::SetPublic{"platform", "db"}), ErrorKind::Forbidden, "requires approval");
        Change part = opening;
        part.sets.pop_back();
        QVERIFY_FAILS(submit(part), ErrorKind::Conflict, "leaves out");

        Backend &mei = m_server->user("mei", Role::Release);
        const Proposal proposal = must(ask(admin(), request::Propose{opening}));
        must(ask(mei, request::ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint}));
        const request::ReleaseProposal go{proposal.id, proposal.fingerprint};
        QVERIFY_FAILS(ask(mei, go), ErrorKind::Forbidden, "admin");
        const Webhook hook =
            must(ask(admin(), request::AddWebhook{"https://hooks.invalid/leto", {}, true, false})).webhook;
        QCOMPARE(must(ask(admin(), go)).outcomes.at(1).action, NamespaceAction::MakePublic);
        QCOMPARE(must(ask(admin(), go)).outcomes.at(1).action, NamespaceAction::MakePublic);
        QVERIFY(catalogOf(admin()).findPublic("db"));
        QCOMPARE(must(ask(admin(), request::ListWebhookDeliveries{hook.id})).at(0).title, "Make db public");

        const Change closing = sharing("platform", "db", false);
        QVERIFY_FAILS(ask(admin(), request::Submit{closing, "now"}), ErrorKind::Invalid, "lost-keys");
        QVERIFY_OK(ask(admin(), request::Submit{closing, "now", accepting("lost-keys")}));
        QVERIFY(!catalogOf(admin()).findPublic("db"));
    }

    void keysThatDifferByCaseNeedConsent()
    {
        release(admin(), "shop/prod", "Timeout=1 Größe=1");
        QVERIFY_FAILS(submit(change("shop/prod", "Timeout=1 Größe=1 timeout=2")), ErrorKind::Invalid, "case-twin");
        QVERIFY_FAILS(submit(change("shop/prod", "Timeout=1 Größe=1 GRÖßE=2")), ErrorKind::Invalid, "case-twin");
        QVERIFY_OK(submit(change("shop/prod", "timeout=1")));
        must(submit(grayChange("shop/prod", "timeout=1 Retry=1")));
        QVERIFY_FAILS(submit(change("shop/prod", "timeout=1 retry=2")), ErrorKind::Invalid, "case-twin");

        Change file = change("shop/dev", "mode=a Mode=b");
        QVERIFY_FAILS(submit(file), ErrorKind::Invalid, "case-twin");
        file.origin = Origin::Import;
        QCOMPARE(summary(must(submit(file)).findings), "case-twin:mode");

        publishDb("Pool=1");
        QVERIFY_FAILS(submit(change("shop/prod/db", "pool=4"), "inherited-keys"), ErrorKind::Invalid, "case-twin");
        must(submit(change("shop/prod/db", "host=h"), "inherited-keys"));
        QVERIFY_FAILS(submit(change("platform/prod/db", "Pool=1 Host=x")), ErrorKind::Invalid, "case-twin");
    }

    void aChangeWithNoEffectNeedsNoApproval()
    {
        const Change early = change("shop/prod", "a=1");
        must(submit(early));
        const Change other = change("shop/prod", "a=2");
        must(ask(admin(), request::SetApprovalRule{scopeOf("*/prod")}));
        QVERIFY(!must(submit(change("shop/prod", "a=1"))).outcomes.at(0).hadEffect());
        QVERIFY_FAILS(submit(other), ErrorKind::Forbidden, "requires approval");
    }

    void searchFindsWhatOnlyAGrayChangeServes()
    {
        release(admin(), "shop/prod", "host=old");
        must(submit(grayChange("shop/prod", "host=needle")));
        const SearchResults found = must(ask(admin(), request::Search{{"needle"}}));
        QVERIFY(found.total == 1 && found.namespaces.at(0).inGray);
    }

    void aScriptGivesConsentByKind()
    {
        release(admin(), "shop/prod", "Timeout=1");
        const QByteArray plan = QByteArray::fromStdString(writePlan(change("shop/prod", "Timeout=1 timeout=2")));
        const auto post = [&](const QByteArray &query) {
            return RawClient(m_server->port())
                .exchange(RawClient::format("POST", "/api/v1/changes" + query, AdminToken, plan));
        };
        QVERIFY(post("").body.contains("\"needsConsent\":true"));
        QVERIFY(post("?accept=stray-space").body.contains("not a finding that needs consent"));
        QCOMPARE(post("?accept=lost-keys,case-twin").status, 200);
    }
};

LETO_TEST(FindingsTest)

} // namespace leto::test

#include "findings_test.moc"
