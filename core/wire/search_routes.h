#pragma once

#include "core/model/requests/search_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(SearchHit, (), (item, inKey, inValue, inComment, after, line))
BOOST_DESCRIBE_STRUCT(NamespaceHits, (), (info, hits, inGray))
BOOST_DESCRIBE_STRUCT(SearchResults, (), (storeId, namespaces, total, namespaceTotal))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(Search, (), (text, isPattern, matchCase, keys, values, comments, scope, limit))

} // namespace leto::request

namespace leto::wire {

// In a body, so that what is searched for stays out of proxies' logs.
LETO_ROUTE(Search, "POST", "/searches");

} // namespace leto::wire
