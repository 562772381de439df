#include "tests/core/nacos/support/test_nacos.h"

#include "core/client/nacos/server.h"

namespace leto::test {
namespace {

constexpr std::array SpaceNames{"dev", "prod"};

bool isNacosThree()
{
    return TestNacos::version().startsWith('3');
}

std::string spacesRoute()
{
    return isNacosThree() ? "/v3/admin/core/namespace" : "/v1/console/namespaces";
}

nacos::ConfigKey keyOfName(const std::string &salt, std::string_view name)
{
    const std::string space = salt + '-' + std::string(takePart(name, '/'));
    const std::string group(name.find('/') == std::string_view::npos ? "DEFAULT_GROUP" : takePart(name, '/'));
    return {space, group, std::string(name)};
}

} // namespace

QString TestNacos::version()
{
    return qEnvironmentVariable("LETO_TEST_NACOS_VERSION", "2.5");
}

std::string TestNacos::password()
{
    return toUtf8(qEnvironmentVariable("LETO_TEST_NACOS_PASSWORD", "nacos"));
}

TestNacos::TestNacos()
    : m_tape(qEnvironmentVariable("LETO_TEST_NACOS"), QString::fromUtf8(QTest::currentTestFunction()),
             "nacos/recordings/" + version()),
      m_server(std::make_unique<nacos::Server>(m_lifecycle, must(nacos::settingsFor("nacos+" + url(), {.token = ""}))))
{
    m_token = must(m_server->signIn("nacos", password()));
    m_server->link().setToken(m_token);
    for (const char *name : SpaceNames)
        must(m_server->link().ask(
            {"POST", spacesRoute(),
             (isNacosThree() ? "namespaceId=" : "customNamespaceId=") + spaceId(name) + "&namespaceName=" + name}));
}

TestNacos::~TestNacos()
{
    for (const char *name : SpaceNames)
        std::ignore = m_server->link().ask({"DELETE", spacesRoute() + "?namespaceId=" + spaceId(name)});
}

QString TestNacos::target(const QString &layout, const QString &via) const
{
    return "nacos+" + (via.isEmpty() ? url() : via) + "?layout=" + layout
        + toQString("&namespaces=" + spaceId("dev") + ',' + spaceId("prod"));
}

void TestNacos::put(std::string_view name, const std::string &content,
                    const std::map<std::string, std::string> &details)
{
    nacos::Config config = get(name).value_or(nacos::Config());
    config.content = content;
    for (const auto &[field, value] : details)
        config.details[field == "tags" ? (isNacosThree() ? "configTags" : "config_tags") : field] = value;
    const nacos::ConfigWrite write{keyOfName(m_tape.salt(), name), config};
    must(Result<>(m_server->write({&write, 1}).front()));
}

void TestNacos::remove(std::string_view name)
{
    const nacos::ConfigWrite write{keyOfName(m_tape.salt(), name), {}};
    must(Result<>(m_server->write({&write, 1}).front()));
}

std::optional<nacos::Config> TestNacos::get(std::string_view name)
{
    const nacos::ConfigKey key = keyOfName(m_tape.salt(), name);
    return must(m_server->read({&key, 1})).front();
}

std::string TestNacos::contentOf(std::string_view name)
{
    return get(name).value_or(nacos::Config{"absent"}).content;
}

} // namespace leto::test
