#include "core/formats/plan/plan.h"
#include "core/model/requests/all_requests.h"
#include "core/service/access/credentials.h"
#include "core/service/core.h"
#include "core/store/tables/token_tables.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>

#include <future>

namespace leto::bench {
namespace {

using namespace test;

constexpr int CompanyUsers = 5000;
constexpr int CompanyGroups = 500;
constexpr int GroupsOfEachUser = 20;

/// Writes the accounts in one transaction. Each group has grants on apps of its own.
Result<> addCompany(Call &call)
{
    std::vector<store::Account> accounts;
    for (int group = 0; group < CompanyGroups; ++group) {
        const std::string app = "app" + std::to_string(group);
        accounts.push_back({.name = "@team" + std::to_string(group),
                            .grants = {{Role::Release, scopeOf(app + "/dev")},
                                       {Role::Modify, scopeOf(app + "/prod")},
                                       {Role::View, scopeOf(app + "-shared")}}});
    }
    for (int user = 0; user < CompanyUsers; ++user) {
        store::Account account{.name = "user" + std::to_string(user) + "@example.com",
                               .grants = {{Role::Admin, scopeOf("sandbox" + std::to_string(user))}}};
        for (int group = 0; group < GroupsOfEachUser; ++group)
            account.memberOf.push_back("@team" + std::to_string((user + group) % CompanyGroups));
        const TokenInfo token{call.ledger.takeRevision(call.now), account.name, "token", call.now};
        LETO_CHECK(store::saveToken(call.ledger.database(), {hashToken(newTokenSecret()), token}));
        accounts.push_back(std::move(account));
    }
    return call.ledger.saveAccounts(accounts);
}

/// A letod with the user "mei", who may release to shop.
class Office {
public:
    explicit Office(bool isCompany)
    {
        const QString store = m_folder.filePath("store.leto");
        m_server.emplace(store);
        m_admin = &m_clients.connect(m_server->url());
        release(*m_admin, "shop/dev", "a=0");
        must(ask(*m_admin, request::AddUser{"mei"}));
        if (isCompany) {
            Lifecycle lifecycle;
            Core core(lifecycle, must(locateStore(store)), [](Revision) {});
            std::promise<Result<>> added;
            core.run(request::Lane::Write, Caller::local(), addCompany,
                     [&added](Result<> result) { added.set_value(std::move(result)); });
            must(added.get_future().get());
            for (int group = 0; group < GroupsOfEachUser; ++group)
                must(ask(*m_admin, request::ChangeMembers{"team" + std::to_string(group), {"mei"}}));
        }
        // Her last group, so that all the others are tried first.
        const std::string holder = isCompany ? "@team" + std::to_string(GroupsOfEachUser - 1) : "mei";
        must(ask(*m_admin, request::GrantRole{holder, Role::Release, scopeOf("shop")}));
        must(ask(*m_admin, request::SetPassword{"mei", "from the admin"}));
        m_token = must(ask(*m_admin, request::SignIn{"mei", "from the admin", "her own password"})).secret;
        m_catalog = catalogOf(*m_admin);
        m_client.emplace(m_server->port());
    }

    double timeSubmit()
    {
        const ItemPtr base = makeItem({"a", std::to_string(m_value)});
        const ItemPtr wanted = makeItem({"a", std::to_string(++m_value)});
        const Change change = makeChange(m_catalog, {editOf(m_catalog.namespaces.at(0), {{base, wanted}})});
        const QByteArray request = RawClient::format("POST", "/api/v1/changes", QByteArray::fromStdString(m_token),
                                                     QByteArray::fromStdString(writePlan(change)));
        return milliseconds([&] {
            if (const RawClient::Reply reply = m_client->exchange(request); reply.status != 200)
                qFatal("The submit failed: %s", reply.body.constData());
        });
    }

    double timeSignIn()
    {
        return milliseconds([this] { must(ask(*m_admin, request::SignIn{"mei", "her own password"})); });
    }
    double timeNewToken()
    {
        return milliseconds([this] { must(ask(*m_admin, request::CreateToken{"mei"})); });
    }

private:
    QTemporaryDir m_folder;
    std::optional<ServerProcess> m_server;
    Clients m_clients;
    Backend *m_admin = nullptr;
    std::optional<RawClient> m_client;
    std::string m_token;
    Catalog m_catalog;
    int m_value = 0;
};

void run()
{
    Office small(false);
    Office company(true);
    // In turns, so that the machine's load falls on both alike.
    const auto compare = [&](const QString &name, int runs, double (Office::*time)(), std::optional<double> goal) {
        std::vector<double> few;
        std::vector<double> many;
        for (int i = 0; i < runs; ++i) {
            few.push_back((small.*time)());
            many.push_back((company.*time)());
        }
        report(name + ": one user", median(few), "ms");
        report(name + ": 5,000 users in 500 groups", median(many), "ms");
        report(name + ": ratio", median(many) / median(few), "x", goal);
    };
    heading("A user in 20 groups, over the network");
    compare("submit", 2000, &Office::timeSubmit, 1.1);
    compare("sign in", 15, &Office::timeSignIn, {});
    compare("create a token", 100, &Office::timeNewToken, {});
}

} // namespace
} // namespace leto::bench

int main(int argc, char **argv)
{
    const leto::test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    leto::bench::run();
}
