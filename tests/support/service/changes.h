#pragma once

#include "core/client/backend.h"
#include "core/model/change/compose.h"
#include "tests/support/testing.h"

/// Short ways to prepare and read changes through any backend. Each aborts on an error that it does not return.
namespace leto::test {

template<typename Request>
request::ResultOf<Request> ask(Backend &backend, Request request)
{
    return backend.call(std::move(request)).result();
}

Address addressOf(std::string_view text);
Scope scopeOf(std::string_view text);
Catalog catalogOf(Backend &backend);
NamespaceState stateOf(Backend &backend, std::string_view address, std::optional<ReleaseNumber> release = {});
/// The current items, as "a=1 b=2".
QString contentOf(Backend &backend, std::string_view address);

/// A change that gives the namespace exactly these items, creating it if need be.
Change changeTo(Backend &backend, std::string_view address, const Snapshot &items);
Change changeTo(Backend &backend, std::string_view address, std::string_view pairs);
/// Consents to whatever it finds.
Receipt release(Backend &backend, std::string_view address, std::string_view pairs);

/// Adds a user with one grant, and returns a token.
std::string addUser(Backend &admin, const std::string &name, Role role, std::string_view scope);

} // namespace leto::test
