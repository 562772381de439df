#include "tests/core/apollo/support/test_portal.h"

#include "core/client/apollo/writer.h"

#include <boost/json/serialize.hpp>

namespace leto::test {
namespace {

std::pair<std::string, std::string> loginIn(const char *variable, const QString &recorded)
{
    const QString login = qEnvironmentVariable(variable, recorded);
    return {toUtf8(login.section(u':', 0, 0)), toUtf8(login.section(u':', 1))};
}

} // namespace

void TestPortal::addRows(const std::function<QTestData &(const char *)> &newRow)
{
    if (!qEnvironmentVariableIsSet("LETO_TEST_APOLLO_VERSION"))
        newRow("open-api") << static_cast<int>(PortalKind::OpenApi);
    // The tests begin by creating their apps.
    if (Tape::version() >= "2.2")
        newRow("apollo-token") << static_cast<int>(PortalKind::ApolloToken);
    newRow("apollo-login") << static_cast<int>(PortalKind::ApolloLogin);
}

TestPortal::TestPortal(PortalKind kind)
{
    if (kind == PortalKind::OpenApi) {
        m_server = std::make_unique<TestServer>();
        must(m_server->admin().setEnvironments({{"DEV"}}).result());
    } else if (!isLive() || qEnvironmentVariableIsSet("LETO_TEST_APOLLO_RECORD")) {
        const char *tag = QTest::currentDataTag();
        m_tapeName = QString(QTest::currentTestFunction()) + (kind == PortalKind::ApolloToken ? " token " : " login ")
            + (tag ? tag : "");
        m_tape = std::make_unique<Tape>(qEnvironmentVariable("LETO_TEST_APOLLO"), m_tapeName);
    }
    m_prefix = "leto-test-" + (m_tape ? m_tape->salt() : newId().substr(0, 8)) + '-';
    m_url = m_server ? m_server->url() : m_tape ? m_tape->url() : qEnvironmentVariable("LETO_TEST_APOLLO");
    m_token = m_server ? AdminToken : toUtf8(qEnvironmentVariable("LETO_TEST_APOLLO_TOKEN", "recorded"));
    const portal::Settings settings = must(portal::settingsFor(m_url, {.token = m_token}));
    m_owner = std::make_unique<portal::Portal>(m_lifecycle, settings);
    m_other = std::make_unique<portal::Portal>(m_lifecycle, settings);
    m_env = "DEV";
    if (m_server)
        return;
    const auto [user, password] = loginIn("LETO_TEST_APOLLO_LOGIN", "apollo:");
    const std::string session = must(test::ask(connect(), request::SignIn{user, password})).secret;
    m_owner->setToken(session);
    m_env = must(m_owner->link().ask({"GET", "/envs"})).at(0).as_string().c_str();
    m_organisation = portal::textOf(must(m_owner->link().ask({"GET", "/organizations"})).at(0), "orgId");
    m_user = user;
    if (kind == PortalKind::ApolloLogin)
        m_token = session;
}

TestPortal::~TestPortal()
{
    for (int index = 0; index < 2 && !m_server; ++index)
        std::ignore = m_owner->link().ask({"DELETE", "/apps/" + app(index)});
}

QString TestPortal::configUrl()
{
    if (!m_tape)
        return qEnvironmentVariable("LETO_TEST_APOLLO_CONFIG");
    if (!m_configTape)
        m_configTape = std::make_unique<Tape>(qEnvironmentVariable("LETO_TEST_APOLLO_CONFIG"), m_tapeName + " config");
    return m_configTape->url();
}

std::string TestPortal::tokenFor(const std::string &app)
{
    const std::string token = toUtf8(qEnvironmentVariable("LETO_TEST_APOLLO_TOKEN", "recorded"));
    ask("POST", "/consumers/" + token + "/assign-role?type=AppRole",
        boost::json::serialize(portal::Json{{"appId", app}}));
    return token;
}

std::string TestPortal::otherToken(std::string_view address)
{
    other(addressOf(address));
    return m_otherToken;
}

QString TestPortal::target(const QString &via) const
{
    return "apollo+" + (via.isEmpty() ? m_url : via)
        + toQString("?operator=" + m_user + "&apps=" + app(0) + ',' + app(1)
                    + (m_organisation.empty() ? "" : "&org=" + m_organisation));
}

std::string TestPortal::ask(const std::string &method, const std::string &target, const std::string &body)
{
    return boost::json::serialize(must(m_owner->link().ask({method, target, body})));
}

portal::Portal &TestPortal::other(const Address &address)
{
    if (m_server)
        return *m_other;
    if (!m_other->link().hasLogin()) {
        const auto [user, password] = loginIn("LETO_TEST_APOLLO_OTHER", "bob:");
        m_otherToken = must(m_other->link().signIn(user, password));
        m_other->setToken(m_otherToken);
        m_otherUser = user;
    }
    if (m_sharedApps.insert(address.app + '/' + address.name).second) {
        for (const char *role : {"ModifyNamespace", "ReleaseNamespace"})
            ask("POST", "/apps/" + address.app + "/namespaces/" + address.name + "/roles/" + role, m_otherUser);
    }
    return *m_other;
}

void TestPortal::otherSaves(std::string_view address, const std::string &key, const std::optional<std::string> &value,
                            const std::string &comment, ValueType type)
{
    const Address at = addressOf(address);
    portal::Portal &portal = other(at);
    const portal::WorkingCopy copy = must(portal.read(at)).working;
    must(portal::Writer(portal, at, m_otherUser)
             .write(copy, {{copy.items.find(key), value ? makeItem({key, *value, comment, type}) : nullptr}}));
}

void TestPortal::otherReleases(std::string_view address)
{
    const Address at = addressOf(address);
    portal::Portal &portal = other(at);
    must(portal::Writer(portal, at, m_otherUser).release({.title = "By someone else"}, false));
}

QString TestPortal::saved(std::string_view address)
{
    return sortedContent(must(m_owner->read(addressOf(address))).working.items);
}

QString sortedContent(const Snapshot &items)
{
    std::vector<ItemPtr> sorted = items.items();
    std::ranges::sort(sorted, {}, [](const ItemPtr &item) { return item->key; });
    return describe(Snapshot(sorted));
}

} // namespace leto::test
