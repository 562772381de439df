#include "tests/app/server/served_store.h"

namespace leto::test {

/// Who may read as an application, through the real letod and letoctl.
class AccessKeysTest : public QObject {
    Q_OBJECT

    const QByteArray m_read = "/configs/shop/default/application?ip=10.0.0.1&label=a%20b";

    /// Every way to ask for shop's configuration in dev.
    static QByteArrayList everyRead()
    {
        QByteArrayList targets;
        for (const QByteArray base : {"", "/envs/DEV", "/envs/d%65v/"}) {
            for (const QByteArray app : {"shop", "SHOP", "sh%6Fp"}) {
                for (const QByteArray form : {"/configs/", "/configfiles/", "/configfiles/json/", "/configfiles/raw/"})
                    targets.append(base + form + app + "/default/application");
                targets.append(base + ServedStore::pollTarget("appId=bank&appId=" + app, {{"application", -1}}));
            }
        }
        return targets;
    }

    int statusSigned(const ServedStore &served, const QByteArray &secret, int secondsOff = 0) const
    {
        return served.get(m_read, ServedStore::signedBy(secret, m_read, secondsOff)).status;
    }

    static QString keyId(ServedStore &served, std::size_t index)
    {
        return QString::number(must(ask(served.admin(), request::ListAccessKeys{})).at(index).id);
    }

private slots:
    void aProposedKeyCountsOnlyOnceItIsApproved()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        served.ok("approval require shop/dev");
        const QByteArray secret = served.ok("access-key create shop/dev --propose");
        QCOMPARE(served.get(m_read).status, 200);
        served.restart({"--env", "dev"});
        QCOMPARE(statusSigned(served, secret), 401);

        Clients clients;
        Backend &ops = clients.connect(served.server->url(), addUser(served.admin(), "ops", Role::Release, "shop"));
        QVERIFY_OK(ask(ops, request::ApproveAccessKey{keyId(served, 0).toLongLong()}));
        QCOMPARE(statusSigned(served, secret), 200);
        served.restart();
        QCOMPARE(served.get(m_read).status, 401);
    }

    void readsAreClosedByDefault()
    {
        ServedStore served({"--env", "dev"});
        served.release("shop/dev", "a=1");
        for (const QByteArray &target : everyRead() + QByteArrayList{"/configs/none/default/none"}) {
            const RawClient::Reply reply = served.get(target);
            QVERIFY2(reply.status == 401 && reply.body.contains("access-key create")
                         && reply.body.contains("--allow-unsigned"),
                     target);
        }
        const QByteArray secret = served.ok("access-key create shop/dev");
        for (const QByteArray &target : everyRead())
            QVERIFY2(served.get(target, ServedStore::signedBy(secret, target)).status == 200, target);
    }

    void anEnforcedKeyClosesAnOpenNetworkForGood()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        served.release("shop/prod", "a=1");
        const QByteArray secret = served.ok("access-key create SHOP/dev");
        for (const QByteArray &target : everyRead())
            QVERIFY2(served.get(target).status == 401, target);
        QCOMPARE(served.get("/envs/prod" + m_read).status, 200);
        served.ok("access-key delete " + keyId(served, 0));
        served.restart();
        QCOMPARE(served.get(m_read).status, 401);
        QCOMPARE(statusSigned(served, secret), 401);
    }

    void aSignatureIsForOneTargetAppAndMinute()
    {
        ServedStore served({"--env", "dev", "--advertise", "https://a.test/leto"});
        for (const char *address : {"shop/dev", "shop/prod", "bank/dev"})
            served.release(address, "a=1");
        const QByteArray secret = served.ok("access-key create shop/dev");
        QCOMPARE(statusSigned(served, secret, 50), 200);
        QCOMPARE(statusSigned(served, secret, 90), 401);
        QVERIFY(served.get(m_read, ServedStore::signedBy(secret, m_read, -61)).body.contains("Set the clock"));
        QCOMPARE(served.get(m_read + "x", ServedStore::signedBy(secret, m_read)).status, 401);
        QCOMPARE(statusSigned(served, served.ok("access-key create bank/dev")), 401);
        QCOMPARE(statusSigned(served, served.ok("access-key create shop/prod")), 401);
        QCOMPARE(served.get("/envs/dev" + m_read, ServedStore::signedBy(secret, m_read)).status, 200);
        QCOMPARE(served.get(m_read, ServedStore::signedBy(secret, "/leto" + m_read)).status, 200);
        const QByteArray bare = "/configs/shop/default/application";
        QCOMPARE(served.get(bare + '?', ServedStore::signedBy(secret, bare)).status, 200);
    }

    void keysObserveAndRotate()
    {
        ServedStore served;
        served.release("shop/dev", "a=1");
        const QByteArray first = served.ok("access-key create shop/dev --observe");
        QCOMPARE(served.get(m_read).status, 200);
        QVERIFY_RUN(served.run("access-key users shop/dev --unsigned"), 1, "shop at 10.0.0.1 (label a b)");
        QCOMPARE(statusSigned(served, first), 200);
        QVERIFY_RUN(served.run("access-key users shop/dev --unsigned"), 0, "No instance");
        served.ok("access-key enforce " + keyId(served, 0));
        QCOMPARE(served.get(m_read).status, 401);

        const QByteArray second = "00112233445566778899aabbccddeeff";
        QVERIFY_RUN(served.run("access-key create shop/dev --import", "short\n"), 2, "16 to 128");
        QVERIFY_RUN(served.run("access-key create shop/dev --import", second.toStdString() + '\n'), 0, "Created");
        QCOMPARE(statusSigned(served, first), 200);
        QCOMPARE(statusSigned(served, second), 200);
        QVERIFY_RUN(served.run("access-key users shop/dev"), 0, keyId(served, 1));
        served.ok("access-key disable " + keyId(served, 0));
        QCOMPARE(statusSigned(served, first), 401);
        const QByteArray told =
            served.ok("access-key list --json") + served.ok("audit") + served.server->logText().c_str();
        QVERIFY(told.contains("create-access-key") && !told.contains(first) && !told.contains(second));
    }

    void aKeyBelongsToOneLifeOfItsApp()
    {
        ServedStore served({"--env", "dev"});
        QVERIFY_RUN(served.run("access-key create shop/dev"), 2, "no app shop");
        served.release("shop/dev", "a=1");
        QVERIFY_RUN(served.run("access-key create shop/prdo"), 2, "no environment prdo");
        const QByteArray secret = served.ok("access-key create shop/dev");
        served.ok("delete --app shop --yes");
        served.ok("undelete --app shop");
        QCOMPARE(statusSigned(served, secret), 200);
        served.ok("delete --app shop --yes");
        served.release("shop/dev", "a=2");
        QCOMPARE(statusSigned(served, secret), 401);
        QVERIFY(must(ask(served.admin(), request::ListAccessKeys{})).empty());
    }

    void keysTakeTheReleaseRoleOnTheWholeEnvironment()
    {
        ServedStore served;
        const std::string id = served.release("shop/dev", "a=1").outcomes.at(0).namespaceId;
        Clients clients;
        const auto user = [&](const char *name, Role role, const char *scope) -> Backend & {
            return clients.connect(served.server->url(), addUser(served.admin(), name, role, scope));
        };
        const request::CreateAccessKey create{"shop", "dev"};
        const AccessKey key = must(ask(user("ops", Role::Release, "shop/dev"), create)).key;
        QVERIFY_FAILS(ask(user("one", Role::Release, "shop/dev/application"), create), ErrorKind::Forbidden, "release");
        Backend &developer = user("dev", Role::Modify, "shop");
        QVERIFY_FAILS(ask(developer, create), ErrorKind::Forbidden, "release");
        QVERIFY_FAILS(ask(developer, request::DeleteAccessKey{key.id}), ErrorKind::Forbidden, "release");
        QVERIFY_FAILS(ask(developer, request::SetAccessKeyMode{key.id, KeyMode::Disabled}), ErrorKind::Forbidden,
                      "release");
        QCOMPARE(must(ask(developer, request::ListAccessKeys{scopeOf("shop")})), std::vector{key});
        Backend &stranger = user("bank", Role::Admin, "bank");
        QVERIFY(must(ask(stranger, request::ListAccessKeys{})).empty());
        QVERIFY_FAILS(ask(stranger, request::DeleteAccessKey{key.id}), ErrorKind::NotFound, "no access key");
        QVERIFY_FAILS(ask(stranger, request::ListInstances{id}), ErrorKind::Forbidden, "view");
        QVERIFY_FAILS(ask(stranger, request::ListAppInstances{"shop", "dev"}), ErrorKind::Forbidden, "view");
    }

    void forwardedAddressesCountOnlyFromATrustedProxy()
    {
        const QByteArray inside = "X-Forwarded-For: 10.0.0.7\r\n";
        ServedStore served({"--env", "dev", "--allow-unsigned", "10.0.0.0/8"});
        served.release("shop/dev", "a=1");
        QCOMPARE(served.get(m_read, inside).status, 401);
        served.restart({"--env", "dev", "--allow-unsigned", "10.0.0.0/8,127.0.0.1", "--trusted-proxy", "127.0.0.1"});
        QCOMPARE(served.get(m_read, inside).status, 200);
        QCOMPARE(served.get(m_read, "X-Forwarded-For: 10.0.0.7, 192.0.2.1\r\n").status, 401);
        QCOMPARE(served.get(m_read, inside + "X-Forwarded-For: junk\r\n").status, 401);
        QCOMPARE(served.get("/api/v1/catalog", inside).status, 401);
        QVERIFY_RUN(served.run("audit --action refused"), 0, "10.0.0.7");
    }
};

LETO_TEST(AccessKeysTest)

} // namespace leto::test

#include "access_keys_test.moc"
