#include "tests/support/service/changes.h"

#include "core/model/change/diff.h"
#include "core/model/requests/account_requests.h"

namespace leto::test {

Address addressOf(std::string_view text)
{
    return must(Address::parse(text));
}

Scope scopeOf(std::string_view text)
{
    return must(Scope::parse(text));
}

Catalog catalogOf(Backend &backend)
{
    return must(backend.catalog().result());
}

NamespaceState stateOf(Backend &backend, std::string_view address, std::optional<ReleaseNumber> release)
{
    return must(backend.read(must(catalogOf(backend).require(addressOf(address))).id, release).result());
}

QString contentOf(Backend &backend, std::string_view address)
{
    return describe(stateOf(backend, address).items);
}

Change changeTo(Backend &backend, std::string_view address, const Snapshot &items)
{
    const Catalog catalog = catalogOf(backend);
    const NamespaceInfo *info = catalog.find(addressOf(address));
    if (!info)
        return makeChange(catalog, {creationOf(addressOf(address), diff(Snapshot(), items))});
    const NamespaceState state = must(backend.read(info->id).result());
    return makeChange(catalog, {editOf(state.info, diff(state.items, items))});
}

Change changeTo(Backend &backend, std::string_view address, std::string_view pairs)
{
    return changeTo(backend, address, snapshotOf(pairs));
}

Receipt release(Backend &backend, std::string_view address, std::string_view pairs)
{
    return must(ask(backend, request::Submit{changeTo(backend, address, pairs), {}, Consent::automatic()}));
}

std::string addUser(Backend &admin, const std::string &name, Role role, std::string_view scope)
{
    must(ask(admin, request::AddUser{name}));
    must(ask(admin, request::GrantRole{name, role, scopeOf(scope)}));
    return must(ask(admin, request::CreateToken{name})).secret;
}

} // namespace leto::test
