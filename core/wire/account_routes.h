#pragma once

#include "core/model/requests/account_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(User, (),
                      (name, disabled, hasPassword, grants, service, fromProvider, mustChangePassword, groups,
                       providerGroups))
BOOST_DESCRIBE_STRUCT(Group, (), (name, providerGroup, members, grants))
BOOST_DESCRIBE_STRUCT(TokenInfo, (), (id, user, name, created, expires, session, role, scope, reveals, lastUsed))
BOOST_DESCRIBE_STRUCT(IssuedToken, (), (info, secret, matchesNothing))
BOOST_DESCRIBE_STRUCT(ScopeMatch, (), (matchesNothing))
BOOST_DESCRIBE_STRUCT(LeftBehind, (), (accessKeys, webhooks, schedules, approvals, proposals))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(ListUsers, (), ())
BOOST_DESCRIBE_STRUCT(AddUser, (), (name, service))
BOOST_DESCRIBE_STRUCT(MakeServiceAccount, (), (user))
BOOST_DESCRIBE_STRUCT(DisableUser, (), (user, disabled))
BOOST_DESCRIBE_STRUCT(SetPassword, (), (user, password, currentPassword))
BOOST_DESCRIBE_STRUCT(GrantRole, (), (user, role, scope))
BOOST_DESCRIBE_STRUCT(RevokeRole, (), (user, role, scope))
BOOST_DESCRIBE_STRUCT(ListGroups, (), ())
BOOST_DESCRIBE_STRUCT(AddGroup, (), (name, providerGroup))
BOOST_DESCRIBE_STRUCT(RemoveGroup, (), (group))
BOOST_DESCRIBE_STRUCT(ChangeMembers, (), (group, users, join))
BOOST_DESCRIBE_STRUCT(ListTokens, (), (user))
BOOST_DESCRIBE_STRUCT(CreateToken, (), (user, name, lifetimeSeconds, role, scope, reveals))
BOOST_DESCRIBE_STRUCT(RevokeToken, (), (id))
BOOST_DESCRIBE_STRUCT(SignIn, (), (user, password, newPassword))
BOOST_DESCRIBE_STRUCT(SignOut, (), ())

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(ListUsers, "GET", "/users");
LETO_ROUTE(AddUser, "POST", "/users");
LETO_ROUTE(MakeServiceAccount, "PUT", "/users/{user}/service");
LETO_ROUTE(DisableUser, "PUT", "/users/{user}/disabled");
LETO_ROUTE(SetPassword, "PUT", "/users/{user}/password");
LETO_ROUTE(GrantRole, "POST", "/users/{user}/grants");
LETO_ROUTE(RevokeRole, "DELETE", "/users/{user}/grants");
LETO_ROUTE(ListGroups, "GET", "/groups");
LETO_ROUTE(AddGroup, "POST", "/groups");
LETO_ROUTE(RemoveGroup, "DELETE", "/groups/{group}");
LETO_ROUTE(ChangeMembers, "POST", "/groups/{group}/members");
LETO_ROUTE(ListTokens, "GET", "/users/{user}/tokens");
LETO_ROUTE(CreateToken, "POST", "/users/{user}/tokens");
LETO_ROUTE(RevokeToken, "DELETE", "/tokens/{id}");
LETO_ROUTE(SignIn, "POST", "/sessions");
LETO_ROUTE(SignOut, "DELETE", "/sessions/current");

} // namespace leto::wire
