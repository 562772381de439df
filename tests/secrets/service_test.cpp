#include "core/model/change/digest.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"
#include "core/secrets/sealing.h"
#include "tests/secrets/traces.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// Runs through a server and on the embedded backend. Users with fewer rights always come through the server.
class SecretServiceTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<Clients> m_clients;
    Backend *m_admin = nullptr;

    Backend &admin() { return *m_admin; }
    QString folder() const { return m_folder->path(); }
    QString keyFile() const { return m_server->storePath() + "-key"; }

    void connectAfresh()
    {
        QFETCH_GLOBAL(bool, remote);
        m_clients = std::make_unique<Clients>();
        m_server->stop();
        m_server->start();
        m_admin = &m_clients->connect(remote ? m_server->url() : m_server->storePath());
    }

    ItemPtr item(std::string_view address, std::string_view key, std::optional<ReleaseNumber> release = {})
    {
        return stateOf(admin(), address, release).items.find(key);
    }

    ItemPtr sealed(std::string_view address, const Item &clear)
    {
        return must(sealItem(clear, must(ask(admin(), request::MakeSecretKey{})).publicKey, addressOf(address)));
    }

    /// From what is released now to `wanted`, as a careful client would send it.
    Change changeOf(std::string_view address, const ItemPtr &wanted)
    {
        const Catalog catalog = catalogOf(admin());
        const NamespaceState state = stateOf(admin(), address);
        return must(protectChange(makeChange(catalog, {editOf(state.info, {{state.items.find(wanted->key), wanted}})}),
                                  catalog.publicKey));
    }

    Change secretChange(std::string_view address, const std::string &key, const std::string &value)
    {
        return changeOf(address, sealed(address, {key, value}));
    }

    Receipt submit(const Change &change) { return must(admin().submit(change).result()); }
    std::string revealed(const ItemPtr &secret)
    {
        return must(ask(admin(), request::RevealSecret{*secret})).value.shown();
    }

    std::vector<AuditRecord> audited(const std::string &action)
    {
        AuditQuery query;
        query.action = action;
        return must(admin().audit(query).result());
    }

private slots:
    void initTestCase_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        QTest::addColumn<bool>("remote");
        QTest::newRow("embedded") << false;
        QTest::newRow("remote") << true;
    }

    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_server = std::make_unique<TestServer>(m_folder->filePath("store.leto"));
        connectAfresh();
        release(admin(), "shop/dev", "a=1");
        release(admin(), "shop/prod", "a=1");
    }

    void cleanup()
    {
        m_clients.reset();
        m_server.reset();
    }

    void theSameValueAgainMakesNoRelease()
    {
        const Change change = secretChange("shop/dev", "pw", "one");
        submit(change);
        QVERIFY(submit(change).repeated);
        QVERIFY(isOwnerOnly(keyFile()));
        submit(secretChange("shop/prod", "pw", "one"));
        QVERIFY(!submit(secretChange("shop/prod", "pw", "one")).outcomes[0].released);
        submit(secretChange("shop/prod", "pw", "two"));
        QCOMPARE(revealed(item("shop/prod", "pw")), "two");
    }

    void markingSealsEveryEarlierValue()
    {
        // Enough bulk for a checkpoint and for pages that SQLite frees.
        for (int i = 0; i < 6; ++i)
            release(admin(), "shop/prod", "pw=needle" + std::to_string(i) + " bulk=" + std::string(100'000, 'a' + i));
        const Change old = changeTo(admin(), "shop/prod", "pw=needle-last");
        submit(old);
        const Change other = changeTo(admin(), "shop/prod", "pw=needle-proposed");
        const Proposal proposal = must(ask(m_server->user("dev", Role::Modify), request::Propose{other}));
        Change gray = changeTo(admin(), "shop/prod", "pw=needle-gray");
        gray.sets[0] = sendingToGray(gray.sets[0], {{.labels = {"canary"}}}, {});
        submit(gray);
        Backend &otherNode = m_clients->connect(m_server->storePath());
        const NamespaceState before = stateOf(otherNode, "shop/prod");
        QVERIFY(!filesHolding(folder(), "needle").isEmpty());

        const Receipt receipt = submit(secretChange("shop/prod", "pw", "needle-last"));
        QCOMPARE(filesHolding(folder(), "needle"), QStringList());
        for (const std::string &print : {fingerprint(old), fingerprint(other), fingerprint(gray)})
            QCOMPARE(filesHolding(folder(), print), QStringList());
        QVERIFY(stateOf(otherNode, "shop/prod", before.release.number).items.find("pw")->isSecret());
        QCOMPARE(stateOf(admin(), "shop/prod").release.fingerprint, receipt.fingerprint);
        QCOMPARE(
            secretStepOf(must(admin().changesOf(before.info.id, receipt.outcomes[0].release).result()).entries.at(0)),
            SecretStep::Mark);
        QVERIFY_FAILS(admin().submit(old).result(), ErrorKind::Invalid, "made secret since");
        QCOMPARE(audited("mark-secret").size(), 1U);

        connectAfresh();
        for (int i = 0; i < 6; ++i)
            QCOMPARE(revealed(item("shop/prod", "pw", i + 2)), "needle" + std::to_string(i));
        QCOMPARE(revealed(must(ask(admin(), request::GetGray{before.info.id}))->entries.at(0).wanted), "needle-gray");
        const std::string print = must(ask(admin(), request::GetProposal{proposal.id})).proposal.fingerprint;
        QVERIFY_OK(ask(admin(), request::ReviewProposal{proposal.id, Verdict::Approve, {}, print}));
        QVERIFY_OK(ask(admin(), request::ReleaseProposal{proposal.id, print}));
        QCOMPARE(revealed(item("shop/prod", "pw")), "needle-proposed");
    }

    void aKeyThatComesBackOrIsRenamedAsASecretIsMarkedToo()
    {
        release(admin(), "shop/prod", "pw=needle1 old=needle2");
        release(admin(), "shop/prod", "old=needle2");
        Change change = secretChange("shop/prod", "pw", "new");
        change.sets[0].entries.push_back({nullptr, sealed("shop/prod", {"new", "needle2"}), {}, "old"});
        change.sets[0].entries.push_back({item("shop/prod", "old"), nullptr});
        submit(change);
        QCOMPARE(filesHolding(folder(), "needle"), QStringList());
    }

    void markingConflictsWithANewValue()
    {
        const Change mark = secretChange("shop/prod", "a", "1");
        release(admin(), "shop/prod", "a=2");
        QVERIFY_FAILS(admin().submit(mark).result(), ErrorKind::Conflict, "\"a\"");
    }

    void onlyAnUnmarkMakesASecretPlain()
    {
        const Change oldPlan = changeTo(admin(), "shop/prod", "a=needle1");
        submit(secretChange("shop/prod", "a", "1"));
        submit(oldPlan);
        const Change plain = changeTo(admin(), "shop/prod", "a=needle2");
        const Proposal proposal = must(ask(admin(), request::Propose{plain}));
        QCOMPARE(must(ask(admin(), request::Propose{plain})).id, proposal.id);
        submit(plain);
        QVERIFY(submit(plain).repeated);
        QCOMPARE(revealed(item("shop/prod", "a")), "needle2");
        QCOMPARE(filesHolding(folder(), "needle"), QStringList());
        QCOMPARE(filesHolding(folder(), fingerprint(plain)), QStringList());

        submit(rollbackOf(catalogOf(admin()), stateOf(admin(), "shop/prod"), stateOf(admin(), "shop/prod", 1)));
        QCOMPARE(revealed(item("shop/prod", "a")), "1");
        const Change unmark = changeOf("shop/prod", unmarked(*item("shop/prod", "a")));
        QVERIFY(must(admin().preview(unmark).result()).sets[0].entries.at(0).wanted->isSecret());
        submit(unmark);
        QCOMPARE(*item("shop/prod", "a"), (Item{"a", "1"}));
        QCOMPARE(audited("unmark-secret").size(), 1U);
    }

    void revealingAndCopyingTakeTheReleaseRoleOnTheSource()
    {
        submit(secretChange("shop/prod", "pw", "one"));
        const ItemPtr secret = item("shop/prod", "pw");
        Backend &dev = m_server->user("dev", Role::Release, "shop/dev");
        must(ask(admin(), request::GrantRole{"dev", Role::Modify, scopeOf("shop/prod")}));
        QVERIFY_FAILS(ask(dev, request::RevealSecret{*secret}), ErrorKind::Forbidden, "shop/prod");
        QVERIFY_FAILS(ask(dev, request::MatchSecrets{{*secret}, {*sealed("shop/dev", {"pw", "one"})}}),
                      ErrorKind::Forbidden, "shop/prod");
        QVERIFY_FAILS(ask(dev, request::RotateSecretKey{}), ErrorKind::Forbidden, "admin");
        QVERIFY_FAILS(ask(m_server->user("guest", Role::View), request::MakeSecretKey{}), ErrorKind::Forbidden,
                      "modify");
        for (const ItemPtr &copy : {secret, unmarked(*secret), sealed("shop/prod", {"pw", "from a plan"})}) {
            QVERIFY_FAILS(dev.submit(changeOf("shop/dev", copy)).result(), ErrorKind::Forbidden, "cannot be copied");
            QVERIFY_FAILS(ask(dev, request::Propose{changeOf("shop/dev", copy)}), ErrorKind::Forbidden,
                          "cannot be copied");
        }
        // A preview tells only the release role whether a guess is right.
        const Change guess = secretChange("shop/prod", "pw", "one");
        QCOMPARE(must(dev.preview(guess).result()).sets[0].entries.size(), 1U);
        QCOMPARE(must(admin().preview(guess).result()).sets[0].entries.size(), 0U);
        QVERIFY(!sameValue(
            *must(dev.preview(secretChange("shop/dev", "pw", "one")).result()).sets[0].entries.at(0).wanted, *secret));

        submit(changeOf("shop/dev", secret));
        QCOMPARE(audited("copy-secret").at(0).target, "shop/prod/default/application");
        Item misnamed = *item("shop/dev", "pw");
        misnamed.key = "harmless";
        QCOMPARE(must(ask(dev, request::RevealSecret{misnamed})).value.shown(), "one");
        QCOMPARE(audited("reveal").at(0).detail, "key \"pw\"");
    }

    void theClearTextIsValidatedAndNeverQuoted()
    {
        Item number = *sealed("shop/prod", {"n", "needle"});
        number.type = ValueType::Number;
        const Result<Receipt> wrongType = admin().submit(changeOf("shop/prod", makeItem(number))).result();
        QVERIFY_FAILS(wrongType, ErrorKind::Invalid, "not of the type number");
        QVERIFY(!wrongType.error().message.contains("needle"));
        release(admin(), "shop/prod/db.json", "content={}");
        QVERIFY_FAILS(admin().submit(secretChange("shop/prod/db.json", "content", "{needle")).result(),
                      ErrorKind::Invalid, "syntax error at line 1");
        submit(secretChange("shop/prod/db.json", "content", "[1]"));
        Change gray = secretChange("shop/prod", "a", "1");
        gray.sets[0] = sendingToGray(gray.sets[0], {{.percent = 5}}, {});
        QVERIFY_FAILS(admin().submit(gray).result(), ErrorKind::Invalid, "in a release first");
    }

    void aRotationLeavesNothingSealedToTheEarlierKey()
    {
        submit(secretChange("shop/prod", "a", "1"));
        submit(secretChange("shop/dev", "pw", "1"));
        const ItemPtr before = item("shop/prod", "a");
        const Change plan = secretChange("shop/prod", "a", "planned");
        const Proposal proposal = must(ask(admin(), request::Propose{secretChange("shop/dev", "pw", "proposed")}));
        const std::string earlierId = '.' + catalogOf(admin()).publicKey.substr(0, SealedParts::KeyIdDigits) + '.';

        const Rotation rotation = must(ask(admin(), request::RotateSecretKey{}));
        QCOMPARE(rotation.namespaces, 2U);
        QCOMPARE(catalogOf(admin()).publicKey, rotation.publicKey);
        QCOMPARE(filesHolding(folder(), earlierId), QStringList());
        QCOMPARE(item("shop/prod", "a")->value.encoded() != before->value.encoded(), true);
        QVERIFY(sameValue(*item("shop/prod", "a"), *before));
        submit(plan);

        const std::string keys = fileContents(keyFile());
        putFile(keyFile(), keys.substr(keys.rfind("leto-secret-key")));
        connectAfresh();
        QCOMPARE(revealed(item("shop/prod", "a", 1)), "1");
        QCOMPARE(revealed(item("shop/prod", "a")), "planned");
        const std::string print = must(ask(admin(), request::GetProposal{proposal.id})).proposal.fingerprint;
        QVERIFY_OK(ask(admin(), request::ReleaseProposal{proposal.id, print}));
        QVERIFY_FAILS(admin().submit(changeOf("shop/prod", before)).result(), ErrorKind::Invalid, "Enter it again");
    }

    void aMissingOrWrongKeyOverwritesNothing()
    {
        submit(secretChange("shop/prod", "pw", "one"));
        const Change next = secretChange("shop/prod", "pw", "two");
        const std::string keys = fileContents(keyFile());
        QVERIFY(QFile::remove(keyFile()));
        Backend &node = m_clients->connect(m_server->storePath());
        QVERIFY_FAILS(node.submit(next).result(), ErrorKind::Unavailable, "is missing");
        QVERIFY(!must(ask(node, request::MakeSecretKey{})).usable);
        QVERIFY_FAILS(ask(node, request::RotateSecretKey{}), ErrorKind::Unavailable, "is missing");
        QVERIFY(!QFile::exists(keyFile()));

        const std::string wrong = "leto-secret-key-1 " + std::string(64, '7') + '\n';
        putFile(keyFile(), wrong);
        QVERIFY_FAILS(node.submit(changeTo(node, "shop/prod", "a=1 pw=two")).result(), ErrorKind::Unavailable,
                      "does not hold this store's key");
        QVERIFY_FAILS(ask(node, request::RotateSecretKey{}), ErrorKind::Unavailable, "does not hold");
        QCOMPARE(fileContents(keyFile()), wrong);
        QVERIFY_OK(node.submit(changeOf("shop/prod", makeItem({"a", "2"}))).result());

        // This is also what a rotation leaves if it is killed before it commits.
        putFile(keyFile(), keys + wrong);
        QCOMPARE(must(ask(node, request::RevealSecret{*item("shop/prod", "pw")})).value.shown(), "one");
    }
};

LETO_TEST(SecretServiceTest)

} // namespace leto::test

#include "service_test.moc"
