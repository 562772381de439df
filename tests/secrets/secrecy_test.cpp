#include "core/model/change/digest.h"
#include "core/model/requests/all_requests.h"
#include "core/secrets/sealing.h"
#include "tests/secrets/traces.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// Which keys are secret, and that nobody learns of a value who may not reveal it.
class SecrecyTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<TestServer> m_server;

    Backend &admin() { return m_server->admin(); }
    Receipt submit(const Change &change)
    {
        return must(ask(admin(), request::Submit{change, {}, Consent::automatic()}));
    }
    ItemPtr item(std::string_view address, std::string_view key) { return stateOf(admin(), address).items.find(key); }
    QStringList traces(std::string_view text) const { return filesHolding(m_folder->path(), text); }

    ItemPtr sealed(std::string_view address, const Item &clear)
    {
        return must(sealItem(clear, must(ask(admin(), request::MakeSecretKey{})).publicKey, addressOf(address)));
    }

    Change changeOf(std::string_view address, std::vector<Entry> entries)
    {
        const Catalog catalog = catalogOf(admin());
        const NamespaceInfo *info = catalog.find(addressOf(address));
        return makeChange(
            catalog, {info ? editOf(*info, std::move(entries)) : creationOf(addressOf(address), std::move(entries))});
    }

    Change adding(std::string_view address, const Item &item) { return changeOf(address, {{nullptr, makeItem(item)}}); }
    Change addingSecret(std::string_view address, const Item &clear)
    {
        return adding(address, *sealed(address, clear));
    }

    static Change asGray(Change change)
    {
        change.sets[0].kind = kind::SendGray{0, {{.percent = 5}}};
        return change;
    }

    void abandonGray(std::string_view address)
    {
        submit(makeChange(catalogOf(admin()), {abandonmentOf(stateOf(admin(), address).info)}));
    }

    /// Whether a new key of that name is sealed there, although it is sent in clear.
    bool isSealedWhenAdded(std::string_view address, const std::string &key)
    {
        const bool isListed =
            std::ranges::count(must(ask(admin(), request::ListSecretKeys{addressOf(address)})), key) > 0;
        const Receipt receipt = submit(adding(address, {key, "needle"}));
        const bool isSaid = std::ranges::count(receipt.findings, FindingKind::KeptSecret, &Finding::kind) > 0;
        const bool isSealed = item(address, key)->isSecret();
        if (isListed != isSealed || isSaid != isSealed)
            qFatal("The answers for %s differ", key.c_str());
        return isSealed;
    }

    /// A preview as the caller gets it, less what sealing makes different for any two values.
    static QString replyTo(Backend &caller, const Change &change)
    {
        const Result<Preview> preview = caller.preview(change).result();
        if (!preview)
            return preview.error().message;
        return fill(QStringLiteral("%1 entries, %2 conflicts, %3 findings, submitted %4"),
                    preview->sets.at(0).entries.size(), preview->conflicts.size(), preview->findings.size(),
                    preview->submitted.has_value());
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_server = std::make_unique<TestServer>(m_folder->filePath("store.leto"));
        release(admin(), "shop/dev", "a=1");
        release(admin(), "shop/prod", "a=1");
    }

    void cleanup() { m_server.reset(); }

    void aNewKeyIsSecretIfItIsOrWasElsewhere()
    {
        submit(addingSecret("platform/prod/db", {"db.auth", "x"}));
        const Change opening = must(sharingOf(catalogOf(admin()), "platform", "db", true));
        QVERIFY_FAILS(admin().submit(opening).result(), ErrorKind::Invalid, "exposed-secrets");
        submit(opening);
        QVERIFY_FAILS(admin().submit(addingSecret("platform/prod/db", {"more", "x"})).result(), ErrorKind::Invalid,
                      "exposed-secrets");
        QVERIFY(isSealedWhenAdded("shop/prod/db", "db.auth"));
        QVERIFY(!isSealedWhenAdded("shop/prod/other", "db.auth"));
        submit(changeOf("shop/prod/other",
                        {{item("shop/prod/other", "db.auth"), sealed("shop/prod/other", {"db.auth", "y"})}}));

        submit(addingSecret("shop/dev", {"one", "x"}));
        QVERIFY(isSealedWhenAdded("shop/prod", "one"));
        QVERIFY(isSealedWhenAdded("shop/dev/east/application", "one"));

        submit(addingSecret("shop/prod", {"gone", "x"}));
        submit(changeOf("shop/prod", {{item("shop/prod", "gone"), nullptr}}));
        QVERIFY(isSealedWhenAdded("shop/prod", "gone"));

        submit(asGray(addingSecret("shop/prod", {"tried", "x"})));
        abandonGray("shop/prod");
        QVERIFY(isSealedWhenAdded("shop/prod", "tried"));

        submit(addingSecret("shop/dev/lone", {"k", "x"}));
        submit(must(deletionOf(catalogOf(admin()), scopeOf("shop/dev/lone"))));
        QVERIFY(isSealedWhenAdded("shop/dev/lone", "k"));

        Change both = addingSecret("shop/dev", {"both", "x"});
        both.sets.push_back(adding("shop/prod", {"both", "needle"}).sets[0]);
        submit(both);
        QCOMPARE(traces("needle"), QStringList());
    }

    void onlyUnmarkingEndsThat()
    {
        submit(addingSecret("shop/dev", {"k", "x"}));
        submit(adding("shop/prod", *unmarked(*sealed("shop/prod", {"k", "open"}))));
        QCOMPARE(item("shop/prod", "k")->value.shown(), "open");
        submit(changeOf("shop/prod", {{item("shop/prod", "k"), makeItem({"k", "still open"})}}));
        QCOMPARE(item("shop/prod", "k")->value.shown(), "still open");
        submit(changeOf("shop/dev", {{item("shop/dev", "k"), unmarked(*item("shop/dev", "k"))}}));
        QVERIFY(!isSealedWhenAdded("shop/qa", "k"));
    }

    void aRestoredSecretCountsAgain()
    {
        submit(addingSecret("shop/dev/db", {"k", "x"}));
        const NamespaceInfo first = stateOf(admin(), "shop/dev/db").info;
        submit(must(deletionOf(catalogOf(admin()), scopeOf("shop/dev/db"))));
        submit(adding("shop/dev/db", *unmarked(*sealed("shop/dev/db", {"k", "open"}))));
        submit(must(deletionOf(catalogOf(admin()), scopeOf("shop/dev/db"))));
        ItemChangeSet restoration = editOf(first, {});
        restoration.kind = kind::Restore{};
        submit(makeChange(catalogOf(admin()), {restoration}));
        QCOMPARE(must(ask(admin(), request::ListSecretKeys{first.address})), std::vector<std::string>{"k"});
        QVERIFY(isSealedWhenAdded("shop/prod/db", "k"));
    }

    void aGrayChangeCanBeWidenedWhateverHasBecomeSecretElsewhere()
    {
        submit(asGray(changeTo(admin(), "shop/prod", "a=2")));
        release(admin(), "shop/prod", "b=1");
        submit(changeOf("shop/dev", {{item("shop/dev", "a"), sealed("shop/dev", {"a", "x"})}}));
        const NamespaceInfo info = stateOf(admin(), "shop/prod").info;
        const Gray gray = must(ask(admin(), request::GetGray{info.id})).value_or(Gray{});
        QVERIFY_OK(
            admin().submit(makeChange(catalogOf(admin()), {wideningOf(info, gray, {{.percent = 50}})})).result());
    }

    void theFingerprintCoversWhatDecidesSealing()
    {
        submit(adding("shop/prod", {"old.pw", "needle"}));
        Change rename = changeOf("shop/prod",
                                 {{item("shop/prod", "old.pw"), nullptr},
                                  {nullptr, sealed("shop/prod", {"new.pw", "needle"}), {}, "old.pw"}});
        rename = must(protectChange(rename, catalogOf(admin()).publicKey));
        const std::string reviewed = fingerprint(rename);
        rename.sets[0].entries[1].renamedFrom.clear();
        QCOMPARE(fingerprint(rename), reviewed);
        QCOMPARE(submit(rename).findings.at(0).kind, FindingKind::BecomesSecret);
        QCOMPARE(traces("needle"), QStringList());
    }

    void aGuessUnderTheIdOfAnothersChangeTellsNothing()
    {
        submit(addingSecret("shop/prod", {"pw", "first"}));
        Backend &viewer = m_server->user("viewer", Role::View);
        Backend &author = m_server->user("author", Role::Modify);
        const auto setting = [&, base = item("shop/prod", "pw")](const char *value) {
            Change change = changeOf("shop/prod", {{base, makeItem({"pw", value})}});
            change.id = "known";
            return change;
        };
        for (Backend *proposer : {&author, &admin()}) {
            const ProposalId id = must(ask(*proposer, request::Propose{setting("right")})).id;
            const Entry proposed = must(ask(viewer, request::GetProposal{id})).change.sets[0].entries.at(0);
            const Entry guessed = must(viewer.preview(setting("right")).result()).sets[0].entries.at(0);
            QVERIFY(guessed.wanted->value.sealedParts()->nonce != proposed.wanted->value.sealedParts()->nonce);
            must(ask(*proposer, request::ReviewProposal{id, Verdict::Withdraw}));
        }
        submit(setting("right"));
        QCOMPARE(replyTo(viewer, setting("right")), replyTo(viewer, setting("wrong")));
    }

    void aSealedTextTellsNothingWhereverItIsPut()
    {
        submit(addingSecret("shop/prod", {"small", "7"}));
        submit(addingSecret("shop/prod", {"twin", "7"}));
        submit(addingSecret("shop/prod", {"word", "seven"}));
        must(ask(admin(), request::SetRules{"shop", {}, {{"shop", "*", "size", false, "1", "10"}}}));
        Backend &author = m_server->user("author", Role::Modify);
        const auto probes = [&](const char *key) {
            const Value value = item("shop/prod", key)->value;
            return QStringList{
                replyTo(author, adding("shop/prod", {"size", value})),
                replyTo(author, adding("shop/prod", {"typed", value, {}, ValueType::Number})),
                replyTo(author, changeOf("shop/prod", {{makeItem({"twin", value}), nullptr}})),
                replyTo(author, changeOf("shop/prod", {{item("shop/prod", "twin"), makeItem({"twin", value})}}))};
        };
        QCOMPARE(probes("small"), probes("word"));
        QVERIFY_FAILS(admin().submit(adding("shop/prod", {"size", item("shop/prod", "word")->value})).result(),
                      ErrorKind::Invalid, "size");
    }

    void equalSecretsDoNotLookEqual()
    {
        submit(addingSecret("shop/prod", {"pw", "same"}));
        Backend &tester = m_server->user("tester", Role::Release, "shop/dev");
        must(ask(admin(), request::GrantRole{"tester", Role::View, scopeOf("shop/prod")}));
        must(tester.submit(addingSecret("shop/dev", {"pw", "same"})).result());
        const ItemPtr dev = item("shop/dev", "pw");
        const ItemPtr prod = item("shop/prod", "pw");
        QVERIFY(dev->value.sealedParts()->nonce.substr(0, 8) != prod->value.sealedParts()->nonce.substr(0, 8));
        QVERIFY_FAILS(ask(tester, request::MatchSecrets{{*dev}, {*prod}}), ErrorKind::Forbidden, "release");
        QCOMPARE(must(ask(admin(), request::MatchSecrets{{*dev}, {*prod}})).size(), 1U);
    }

    void aProposalThatGuessesRightStillMakesARelease()
    {
        submit(addingSecret("shop/prod", {"pw", "same"}));
        Backend &author = m_server->user("author", Role::Modify);
        const Proposal proposal = must(ask(
            author,
            request::Propose{changeOf("shop/prod", {{item("shop/prod", "pw"), sealed("shop/prod", {"pw", "same"})}})}));
        QVERIFY(must(ask(admin(), request::ReleaseProposal{proposal.id, proposal.fingerprint})).outcomes[0].released);
    }

    void whatWasOverwrittenLeavesTheFilesToo()
    {
        for (const char *address : {"shop/prod", "shop/prod/new"}) {
            const ProposalId id = must(ask(admin(), request::Propose{adding(address, {"pw", "needle"})})).id;
            const Proposal revised =
                must(ask(admin(), request::ReviseProposal{id, addingSecret(address, {"pw", "needle"})}));
            must(ask(admin(), request::ReleaseProposal{id, revised.fingerprint}));
            QCOMPARE(traces("needle"), QStringList());
        }

        const ProposalId id = must(ask(admin(), request::Propose{adding("shop/prod/later", {"pw", "needle"})})).id;
        must(ask(admin(), request::ReviewProposal{id, Verdict::Withdraw}));
        submit(addingSecret("shop/prod/later", {"pw", "needle"}));
        QCOMPARE(traces("needle"), QStringList());

        submit(asGray(adding("shop/dev", {"token", "needle"})));
        abandonGray("shop/dev");
        submit(addingSecret("shop/dev", {"token", "needle"}));
        QCOMPARE(traces("needle"), QStringList());
    }
};

LETO_TEST(SecrecyTest)

} // namespace leto::test

#include "secrecy_test.moc"
