#pragma once

#include <string_view>

namespace leto {

/// Whether the JWK, given as JSON, has signed the compact JWS. The caller has made sure of the algorithm.
bool isSignedBy(std::string_view token, std::string_view key);

} // namespace leto
