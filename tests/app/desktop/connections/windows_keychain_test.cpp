#include "app/desktop/connections/keychain.h"
#include "tests/support/testing.h"

#include <windows.h>

#include <wincred.h>

namespace leto::test {

class WindowsKeychainTest : public QObject {
    Q_OBJECT

    template<typename T>
    static Result<T> awaited(const Reply<T> &reply)
    {
        if (!QTest::qWaitFor([&] { return reply.isFinished(); }))
            qFatal("The Credential Manager did not answer");
        return reply.result();
    }

    static bool isInCredentialManager(const QString &key)
    {
        PCREDENTIALW credential = nullptr;
        const bool isFound = CredReadW(key.toStdWString().c_str(), CRED_TYPE_GENERIC, 0, &credential);
        CredFree(credential);
        return isFound;
    }

private slots:
    void aTokenIsKeptInTheCredentialManager()
    {
        const std::unique_ptr<Keychain> keychain = systemKeychain();
        const QString key = "https://配置.test:8443";
        QVERIFY_OK(awaited(keychain->write(key, "leto_秘密")));
        QVERIFY(isInCredentialManager("Leto/" + key));
        QCOMPARE(must(awaited(keychain->read(key))), "leto_秘密");
        QVERIFY_OK(awaited(keychain->remove(key)));
        QVERIFY(!isInCredentialManager("Leto/" + key));
        QVERIFY(!awaited(keychain->read(key)));
    }
};

LETO_TEST(WindowsKeychainTest)

} // namespace leto::test

#include "windows_keychain_test.moc"
