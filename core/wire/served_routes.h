#pragma once

#include "core/model/requests/served_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(AudienceRule, (), (app, ips, labels, percent, labelPercent))
BOOST_DESCRIBE_STRUCT(Gray, (), (address, namespaceId, revision, title, author, time, audience, entries))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(GetGray, (), (namespaceId))
BOOST_DESCRIBE_STRUCT(SetPublic, (), (app, name, isPublic, accept))
BOOST_DESCRIBE_STRUCT(ReadInherited, (), (address))
BOOST_DESCRIBE_STRUCT(ReadServed, (), (address))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(GetGray, "GET", "/namespaces/{namespaceId}/gray");
LETO_ROUTE(SetPublic, "POST", "/public-namespaces");
LETO_ROUTE(ReadInherited, "GET", "/inherited");
LETO_ROUTE(ReadServed, "GET", "/served");

} // namespace leto::wire
