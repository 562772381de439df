#include "tests/app/server/served_store.h"

namespace leto::test {

/// What works on a file works through letod, however large the request.
class LargeRequestsTest : public QObject {
    Q_OBJECT

    ServedStore m_served;

private slots:
    void initTestCase() { m_served.release("shop/dev", "a=1"); }

    void theLargestSecretIsRevealed()
    {
        for (const std::size_t size : {std::size_t{150'000}, limits::ValueBytes}) {
            const std::string value(size, 'x');
            QVERIFY_RUN(m_served.run("set shop/dev pw --secret --stdin", value), 0, "");
            QVERIFY(m_served.ok("get shop/dev pw --reveal").toStdString() == value);
        }
    }

    void driftComparesManySecrets()
    {
        QString pairs;
        for (int i = 0; i < 300; ++i)
            pairs += QStringLiteral("secret.%1=value-%1 ").arg(i);
        m_served.ok("set bank/dev --secret --create " + pairs);
        m_served.letoctl.put("same.properties", pairs.replace(' ', '\n').toStdString());
        m_served.letoctl.put("other.properties", pairs.replace("value-299", "another").toStdString());
        QVERIFY_RUN(m_served.run("drift bank/dev same.properties"), 0, "No drift.");
        QVERIFY_RUN(m_served.run("drift bank/dev other.properties"), 1, "secret.299");
    }

    void largeRulesAreSetAndTried()
    {
        QString choices;
        for (int i = 0; i < 1000; ++i)
            choices += QStringLiteral(" --choice a-choice-with-a-name-of-some-length-like-a-host-%1").arg(i);
        for (const QString key : {"x", "y", "a"})
            m_served.ok("rule set shop " + key + choices);
        const std::vector<Rule> rules = catalogOf(m_served.admin()).rules;
        QCOMPARE(rules.size(), 3U);
        QCOMPARE(must(ask(m_served.admin(), request::CheckRules{"shop", rules})).total, 1U);
    }

    void manyEnvironmentsAreOrdered()
    {
        std::vector<Environment> environments(1200);
        for (std::size_t i = 0; i < environments.size(); ++i)
            environments[i].name = std::string(120, 'e') + std::to_string(i);
        QVERIFY_OK(m_served.admin().setEnvironments(environments).result());
        QVERIFY(catalogOf(m_served.admin()).environments.size() >= environments.size());
    }

    void aBodyOfCountlessValuesIsNotParsed()
    {
        const QByteArray body = R"({"rules":[)" + QByteArray("0,").repeated(16'000'000) + "0]}";
        const RawClient::Reply reply =
            RawClient(m_served.server->port())
                .exchange(RawClient::format("POST", "/api/v1/apps/shop/rule-checks", AdminToken, body));
        QVERIFY2(reply.status == 400 && reply.body.contains("JSON values"), reply.body);
    }
};

LETO_TEST(LargeRequestsTest)

} // namespace leto::test

#include "large_requests_test.moc"
