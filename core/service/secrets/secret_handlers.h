#pragma once

#include "core/model/requests/secret_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<SecretKeyInfo> handle(Call &call, const request::GetSecretKey &request);
Result<SecretKeyInfo> handle(Call &call, const request::MakeSecretKey &request);
Result<std::vector<std::string>> handle(Call &call, const request::ListSecretKeys &request);
Result<Item> handle(Call &call, const request::RevealSecret &request);
Result<std::vector<std::string>> handle(Call &call, const request::MatchSecrets &request);
Result<Rotation> handle(Call &call, const request::RotateSecretKey &request);

} // namespace leto::service
