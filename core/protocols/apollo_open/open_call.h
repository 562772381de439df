#pragma once

#include "core/protocols/apollo_open/open_fields.h"
#include "core/service/open_api/script_call.h"

namespace leto::openapi {

namespace calls = service::open_api;

/// The body of a 200; empty for none.
using Reply = Result<std::string>;

/// One request, and the way into the service for it.
struct OpenCall {
    calls::ScriptCall script;
    /// From the path and the query.
    const Fields &parameters;
    const Fields &body;

    /// The namespace or branch that the request's path names.
    Result<calls::Path> path() const;
    /// The scope that those parameters name, in that order.
    Result<Scope> scope(std::initializer_list<std::string_view> names) const;
};

} // namespace leto::openapi
