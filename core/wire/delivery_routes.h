#pragma once

#include "core/model/requests/delivery_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(IssuedAccessKey, (), (key, secret))
BOOST_DESCRIBE_STRUCT(Instance, (),
                      (app, ip, cluster, label, accessKey, lastSeen, release, gray, current, name, failure))
BOOST_DESCRIBE_STRUCT(Delivery, (), (info, instances, partial))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(CreateAccessKey, (), (app, env, mode, name, secret, propose, emergency))
BOOST_DESCRIBE_STRUCT(ApproveAccessKey, (), (id))
BOOST_DESCRIBE_STRUCT(ListAccessKeys, (), (scope))
BOOST_DESCRIBE_STRUCT(SetAccessKeyMode, (), (id, mode))
BOOST_DESCRIBE_STRUCT(DeleteAccessKey, (), (id))
BOOST_DESCRIBE_STRUCT(ListInstances, (), (namespaceId))
BOOST_DESCRIBE_STRUCT(ListAppInstances, (), (app, env))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(CreateAccessKey, "POST", "/access-keys");
LETO_ROUTE(ApproveAccessKey, "POST", "/access-keys/{id}/approvals");
LETO_ROUTE(ListAccessKeys, "GET", "/access-keys");
LETO_ROUTE(SetAccessKeyMode, "PUT", "/access-keys/{id}/mode");
LETO_ROUTE(DeleteAccessKey, "DELETE", "/access-keys/{id}");
LETO_ROUTE(ListInstances, "GET", "/namespaces/{namespaceId}/instances");
LETO_ROUTE(ListAppInstances, "GET", "/instances");

} // namespace leto::wire
