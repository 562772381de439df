#include "core/document/edit.h"
#include "core/model/change/digest.h"
#include "core/model/requests/all_requests.h"
#include "core/secrets/seal_keys.h"
#include "core/secrets/sealing.h"
#include "tests/secrets/traces.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace leto::test {

/// Secret keys of a document, from what is sent to what a client gets.
class SecretDocumentsTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view Dev = "shop/dev/app.yml";
    static constexpr std::string_view Prod = "shop/prod/app.yml";

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<ServerProcess> m_server;
    std::unique_ptr<Clients> m_clients;
    Backend *m_admin = nullptr;

    Backend &admin() { return *m_admin; }
    QStringList traces(std::string_view text) const { return filesHolding(m_folder->path(), text); }
    std::string publicKey() { return must(ask(admin(), request::MakeSecretKey{})).publicKey; }
    Result<Receipt> submit(const Change &change)
    {
        return ask(admin(), request::Submit{change, {}, Consent::automatic()});
    }

    Document document(std::string_view address, std::optional<ReleaseNumber> release = {})
    {
        const NamespaceState state = stateOf(admin(), address, release);
        return {*state.info.documentKind(), state.items};
    }

    QStringList secretKeys(std::string_view address)
    {
        QStringList keys;
        for (const ItemPtr &item : document(address).keys().items()) {
            if (item->isSecret())
                keys.append(toQString(item->key));
        }
        return keys;
    }

    Change changeOf(std::string_view address, std::vector<Entry> entries)
    {
        const Catalog catalog = catalogOf(admin());
        const NamespaceInfo *info = catalog.find(addressOf(address));
        return makeChange(
            catalog,
            {info ? editOf(*info, std::move(entries)) : creationOf(addressOf(address), std::move(entries), true)});
    }

    static ItemPtr textItem(std::string text) { return makeItem({std::string(DocumentKey), std::move(text)}); }

    Change wholeText(std::string_view address, std::string text)
    {
        const bool exists = catalogOf(admin()).find(addressOf(address)) != nullptr;
        return changeOf(address,
                        {{exists ? document(address).stored().find(DocumentKey) : nullptr, textItem(std::move(text))}});
    }

    /// Also for the whole text.
    ItemPtr item(std::string_view address, std::string_view key)
    {
        return (key == DocumentKey ? document(address).stored() : document(address).keys()).find(key);
    }

    Change marking(std::string_view address, std::string_view key)
    {
        const ItemPtr plain = item(address, key);
        return changeOf(address, {{plain, must(sealItem(*plain, publicKey(), addressOf(address)))}});
    }

    Change unmarking(std::string_view address, std::string_view key)
    {
        return changeOf(address, {{item(address, key), unmarked(*item(address, key))}});
    }

    Change setting(std::string_view address, std::string_view key, const std::string &value)
    {
        return changeOf(address, {{item(address, key), withValue(*item(address, key), value)}});
    }

    void createWithSecret(std::string_view address, std::string text, std::string_view key)
    {
        must(submit(wholeText(address, std::move(text))));
        must(submit(marking(address, key)));
    }

    RawClient::Reply fetch(const QByteArray &route, std::string_view address, const QByteArray &query = {})
    {
        const Address at = addressOf(address);
        const std::string target =
            "/envs/" + at.env + '/' + route.toStdString() + '/' + at.app + '/' + at.cluster + '/' + at.name;
        return RawClient(m_server->port())
            .exchange(RawClient::format("GET", QByteArray::fromStdString(target) + query));
    }

    QByteArray served(std::string_view address, const QByteArray &query = {})
    {
        return fetch("configfiles/raw", address, query).body;
    }

    void start()
    {
        m_clients = std::make_unique<Clients>();
        m_server.reset();
        m_server = std::make_unique<ServerProcess>(m_folder->filePath("store.leto"),
                                                   QStringList{"--allow-unsigned", "127.0.0.0/8"});
        m_admin = &m_clients->connect(m_server->url());
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        start();
    }

    void cleanup()
    {
        m_clients.reset();
        m_server.reset();
    }

    void aKeyIsMarkedSetAndUnmarked_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("shop/dev/app.yml") << QByteArray("db:\n  user: shop\n  password: needle # ask Ann\n");
        QTest::newRow("shop/dev/app.json") << QByteArray(R"({"db": {"user": "shop", "password": "needle"}})");
        QTest::newRow("shop/dev/app.toml") << QByteArray("[db]\nuser = \"shop\"\npassword = \"needle\"\n");
        QTest::newRow("shop/dev/app.ini") << QByteArray("[db]\nuser = shop\npassword = needle\n");
    }

    void aKeyIsMarkedSetAndUnmarked()
    {
        QFETCH(QByteArray, text);
        const std::string address = QTest::currentDataTag();
        createWithSecret(address, text.toStdString(), "db.password");
        QCOMPARE(secretKeys(address), QStringList{"db.password"});
        QCOMPARE(served(address), text);
        QCOMPARE(traces("needle"), QStringList());
        QCOMPARE(must(ask(admin(), request::RevealSecret{*item(address, "db.password")})).value.shown(), "needle");
        QVERIFY(!must(submit(setting(address, "db.password", "needle"))).outcomes[0].released);

        const Change change = setting(address, "db.password", "thimble");
        must(submit(change));
        QVERIFY(must(submit(change)).repeated);
        QCOMPARE(served(address), text.replace("needle", "thimble"));
        QCOMPARE(traces("thimble"), QStringList());

        must(submit(unmarking(address, "db.password")));
        QCOMPARE(document(address).stored().size(), 1U);
        QCOMPARE(document(address).text(), text.toStdString());
        QCOMPARE(must(ask(admin(), request::ListSecretKeys{addressOf(address)})).size(), 0U);
    }

    void clientsGetTheTextAloneOnEveryRoute()
    {
        createWithSecret(Dev, "pw: needle\n", "pw");
        const QJsonObject wanted{{"content", "pw: needle\n"}};
        QCOMPARE(QJsonDocument::fromJson(fetch("configs", Dev).body)["configurations"].toObject(), wanted);
        QCOMPARE(QJsonDocument::fromJson(fetch("configfiles/json", Dev).body).object(), wanted);
        QCOMPARE(fetch("configfiles", Dev).body, "content=pw\\: needle\\n\n");
    }

    void aWholeTextHasItsSecretsCutOut()
    {
        createWithSecret(Dev, "pw: one\npool: 1\n", "pw");
        const Change change = wholeText(Dev, "pool: 2\npw: needle\n");
        const Proposal proposal = must(ask(admin(), request::Propose{change}));
        QCOMPARE(traces("needle"), QStringList());
        must(ask(admin(), request::ReleaseProposal{proposal.id, proposal.fingerprint}));
        QVERIFY(must(submit(change)).repeated);
        QCOMPARE(served(Dev), "pool: 2\npw: needle\n");

        const Change kept = wholeText(Dev, "pool: 3\npw: <leto:secret>\n");
        QCOMPARE(must(submit(kept)).fingerprint, fingerprint(kept));
        QCOMPARE(served(Dev), "pool: 3\npw: needle\n");
        QVERIFY(!must(submit(wholeText(Dev, "pool: 3\npw: needle\n"))).outcomes[0].released);
        QCOMPARE(traces("needle"), QStringList());
    }

    void aPlanFromBeforeTheMarkStillMerges()
    {
        must(submit(wholeText(Dev, "pw: needle\npool: 1\n")));
        const Change old = wholeText(Dev, "pw: needle\npool: 2\n");
        must(submit(marking(Dev, "pw")));
        const Proposal proposal = must(ask(admin(), request::Propose{old}));
        must(ask(admin(), request::ReleaseProposal{proposal.id, proposal.fingerprint}));
        QCOMPARE(served(Dev), "pw: needle\npool: 2\n");
        QCOMPARE(traces("needle"), QStringList());
    }

    void aHunkCannotBringASecretInClear()
    {
        createWithSecret(Dev, "a: 1\npw: one\n", "pw");
        const Change change =
            changeOf(Dev, {{makeItem({"content@2", "pw: <leto:secret>\n"}), makeItem({"content@2", "pw: needle\n"})}});
        Change withPlainKey = change;
        withPlainKey.sets[0].entries.push_back({nullptr, makeItem({"b", "x"})});
        QVERIFY_FAILS(ask(admin(), request::Propose{withPlainKey}), ErrorKind::Invalid, "takes the place of a secret");
        const Proposal proposal = must(ask(admin(), request::Propose{change}));
        must(ask(admin(), request::ReleaseProposal{proposal.id, proposal.fingerprint}));
        QCOMPARE(served(Dev), "a: 1\npw: needle\n");

        must(submit(wholeText(Prod, "later\n")));
        must(submit(
            changeOf(Prod, {{makeItem({"content@1", "later\n"}), makeItem({"content@1", "a: 2\npw: needle\n"})}})));
        QCOMPARE(served(Prod), "a: 2\npw: needle\n");
        QCOMPARE(traces("needle"), QStringList());
    }

    void aTextThatDoesNotParseIsNotQuotedOrKept()
    {
        createWithSecret(Dev, "pw: one\n", "pw");
        for (const std::string_view address : {Dev, Prod}) {
            const Result<Proposal> refused = ask(admin(), request::Propose{wholeText(address, "a: 1\npw: *needle\n")});
            QVERIFY_FAILS(refused, ErrorKind::Invalid, "line 2");
            QVERIFY(!refused.error().message.contains("needle"));
        }
        QCOMPARE(traces("needle"), QStringList());
    }

    void aNewKeyIsSecretWhereItsLikeIs()
    {
        createWithSecret(Dev, "pw: one\nusers:\n  - {name: ann, pin: a}\n", "pw");
        must(submit(marking(Dev, "users[0].pin")));
        const std::vector<std::string> keys = must(ask(admin(), request::ListSecretKeys{addressOf(Prod)}));
        QCOMPARE(keys, (std::vector<std::string>{"pw", "users[].pin"}));
        QVERIFY(wouldBeSecret(keys, "[eu] users[+3].pin") && !wouldBeSecret(keys, "users[0].name"));

        const std::string text = "pw: needle1\nusers:\n  - {name: bob, pin: needle2}\n  - {name: cy, pin: needle3}\n"
                                 "---\nspring.config.activate.on-profile: eu\npw: needle4\n";
        Change plan = wholeText(Prod, text);
        must(sealKeys(plan.sets[0], keys, publicKey()));
        QVERIFY(!toQString(plan.sets[0].entries[0].wanted->value.shown()).contains("needle"));

        const Receipt receipt = must(submit(wholeText(Prod, text)));
        QCOMPARE(std::ranges::count(receipt.findings, FindingKind::KeptSecret, &Finding::kind), 1);
        QCOMPARE(secretKeys(Prod), (QStringList{"pw", "users[0].pin", "users[1].pin", "[eu] pw"}));
        QCOMPARE(served(Prod).toStdString(), text);
        QCOMPARE(traces("needle"), QStringList());
    }

    void secrecyFollowsAnElementThatShifts()
    {
        const auto textOf = [](const std::string &first, const std::string &token) {
            return "env:\n" + first + "  - {name: TOKEN, value: " + token + "}\n  - {name: MODE, value: fast}\n";
        };
        must(submit(wholeText(Dev, textOf("", "needle"))));
        const ItemPtr seen = item(Dev, "env[0].value");
        Item commented = *seen;
        commented.comment = "from the vault";
        const Change stale = changeOf(Dev, {{seen, makeItem(commented)}});
        must(submit(wholeText(Dev, textOf("  - {name: LANG, value: en}\n", "needle"))));
        must(submit(marking(Dev, "env[1].value")));
        QCOMPARE(traces("needle"), QStringList());
        QVERIFY_OK(ask(admin(), request::Propose{stale}));
        QCOMPARE(traces("needle"), QStringList());

        const Change removal = wholeText(Dev, textOf("", "needle2"));
        must(submit(removal));
        QCOMPARE(secretKeys(Dev), QStringList{"env[0].value"});
        QVERIFY(must(submit(removal)).repeated);
        must(submit(setting(Dev, "env[1].value", "slow")));
        QCOMPARE(secretKeys(Dev), QStringList{"env[0].value"});
        QCOMPARE(served(Dev), QByteArray::fromStdString(textOf("", "needle2")).replace("fast", "slow"));
        const Change deletion = changeOf(Dev, {{item(Dev, "env[1].value"), nullptr}});
        must(submit(deletion));
        QVERIFY(must(submit(deletion)).repeated);
        QCOMPARE(traces("needle"), QStringList());
    }

    void anElementThatComesBackAsASecretIsSealedInThePastToo()
    {
        const std::string kept = "  - {name: a, pw: one}\n  - {name: c, pw: same}\n";
        const std::string first = "users:\n" + kept + "  - {name: b, pw: needle}\n";
        createWithSecret(Dev, first, "users[0].pw");
        must(submit(wholeText(Dev, "users:\n" + kept)));
        must(submit(wholeText(Dev, first + "  - {name: d, pw: same}\n")));
        QCOMPARE(secretKeys(Dev), (QStringList{"users[0].pw", "users[2].pw"}));
        QCOMPARE(traces("needle"), QStringList());
    }

    void secrecyFollowsAnAlias()
    {
        const QByteArray text = "main: &db\n  pw: needle\nreplica:\n  <<: *db\n  port: 2\n";
        must(submit(wholeText(Dev, text.toStdString())));
        QVERIFY_FAILS(submit(marking(Dev, "replica.pw")), ErrorKind::Invalid, "from \"main.pw\", through an alias");
        must(submit(marking(Dev, "main.pw")));
        QCOMPARE(traces("needle"), QStringList());
        QCOMPARE(secretKeys(Dev), (QStringList{"main.pw", "replica.pw"}));
        QCOMPARE(served(Dev), text);
        must(submit(wholeText(Prod, text.toStdString())));
        QCOMPARE(served(Prod), text);
        must(submit(setting(Dev, "main.pw", "needle2")));
        QCOMPARE(served(Dev), QByteArray(text).replace("needle", "needle2"));
        QCOMPARE(traces("needle"), QStringList());
    }

    void aValueThatTheSyntaxCannotHoldIsRefusedForThoseWhoKnowIt()
    {
        constexpr std::string_view Ini = "shop/dev/app.ini";
        createWithSecret(Ini, "[db]\npw = one\n", "db.pw");
        const std::string awkward = " needle\n\n[x]\r;\"' ";
        const Result<Receipt> refused = submit(setting(Ini, "db.pw", awkward));
        QVERIFY_FAILS(refused, ErrorKind::Invalid, "db.pw");
        QVERIFY(!refused.error().message.contains("needle"));

        const ItemPtr sealed = must(sealItem(*withValue(*item(Ini, "db.pw"), awkward), publicKey(), addressOf(Ini)));
        const Change change = changeOf(Ini, {{item(Ini, "db.pw"), sealed}});
        Backend &viewer = m_clients->connect(m_server->url(), addUser(admin(), "vi", Role::View, "*"));
        QVERIFY_OK(viewer.preview(change).result());
        QVERIFY_FAILS(submit(change), ErrorKind::Invalid, "db.pw");
    }

    void markingAndUnmarkingTheWholeLosesNothing()
    {
        const QByteArray text = "user: shop\npw: needle\n";
        createWithSecret(Dev, text.toStdString(), "pw");
        must(submit(marking(Dev, DocumentKey)));
        QVERIFY(document(Dev).isSecret());
        QCOMPARE(served(Dev), text);
        QCOMPARE(must(ask(admin(), request::RevealSecret{*item(Dev, DocumentKey)})).value.shown(), text.toStdString());
        QVERIFY_FAILS(submit(wholeText(Dev, "pw: <leto:secret>\n")), ErrorKind::Invalid, "pw");

        must(submit(changeOf(Prod, {{nullptr, makeItem({"host", "thimble"})}})));
        QVERIFY(document(Prod).isSecret());
        QCOMPARE(served(Prod), "host: thimble\n");
        QCOMPARE(traces("thimble"), QStringList());

        must(submit(unmarking(Dev, DocumentKey)));
        QCOMPARE(document(Dev).text(), "user: shop\npw: <leto:secret>\n");
        QCOMPARE(served(Dev), text);
        QCOMPARE(traces("needle"), QStringList());

        for (const ReleaseNumber release : {2, 3, 1}) {
            must(submit(rollbackOf(catalogOf(admin()), stateOf(admin(), Dev), stateOf(admin(), Dev, release))));
            QCOMPARE(served(Dev), text);
        }
        QCOMPARE(traces("needle"), QStringList());
        QCOMPARE(must(ask(admin(), request::CheckStore{})).damages, std::vector<std::string>());
    }

    void aGrayTextKeepsItsSecrets()
    {
        createWithSecret(Dev, "pool: 1\npw: one\n", "pw");
        Change change = wholeText(Dev, "pool: 2\npw: needle\n");
        change.sets[0].kind = kind::SendGray{0, {{.labels = {"a"}}}};
        must(submit(change));
        QCOMPARE(served(Dev, "?label=a"), "pool: 2\npw: needle\n");
        QCOMPARE(served(Dev), "pool: 1\npw: one\n");
        const NamespaceInfo info = stateOf(admin(), Dev).info;
        must(submit(
            makeChange(catalogOf(admin()), {releaseToAllOf(info, *must(ask(admin(), request::GetGray{info.id})))})));
        QCOMPARE(served(Dev), "pool: 2\npw: needle\n");
        QCOMPARE(traces("needle"), QStringList());
    }

    void aRotationKeepsTheText()
    {
        createWithSecret(Dev, "pw: needle\n", "pw");
        must(submit(setting(Dev, "pw", "needle2")));
        must(ask(admin(), request::RotateSecretKey{}));
        QCOMPARE(served(Dev), "pw: needle2\n");
        const ItemPtr first = document(Dev, 1).keys().find("pw");
        QCOMPARE(first->value.sealedParts()->keyId, publicKey().substr(0, SealedParts::KeyIdDigits));
        QCOMPARE(must(ask(admin(), request::RevealSecret{*first})).value.shown(), "needle");
    }
};

LETO_TEST(SecretDocumentsTest)

} // namespace leto::test

#include "documents_test.moc"
