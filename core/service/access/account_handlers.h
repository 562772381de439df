#pragma once

#include "core/model/requests/account_requests.h"
#include "core/service/call.h"

/// SignIn and SetPassword are in passwords.h.
namespace leto::service {

// users.cpp
Result<std::vector<User>> handle(Call &call, const request::ListUsers &request);
Result<> handle(Call &call, const request::AddUser &request);
Result<> handle(Call &call, const request::MakeServiceAccount &request);
Result<LeftBehind> handle(Call &call, const request::DisableUser &request);

// grants.cpp
Result<ScopeMatch> handle(Call &call, const request::GrantRole &request);
Result<> handle(Call &call, const request::RevokeRole &request);

// groups.cpp
Result<std::vector<Group>> handle(Call &call, const request::ListGroups &request);
Result<> handle(Call &call, const request::AddGroup &request);
Result<> handle(Call &call, const request::RemoveGroup &request);
Result<> handle(Call &call, const request::ChangeMembers &request);

// tokens.cpp
Result<std::vector<TokenInfo>> handle(Call &call, const request::ListTokens &request);
Result<IssuedToken> handle(Call &call, const request::CreateToken &request);
Result<> handle(Call &call, const request::RevokeToken &request);
Result<> handle(Call &call, const request::SignOut &request);

} // namespace leto::service
