#pragma once

#include "core/model/result.h"

/// Tokens and passwords, on libsodium.
namespace leto {

/// "leto_" and 256 random bits.
std::string newTokenSecret();
/// What the store keeps of a token.
std::string hashToken(std::string_view secret);

Result<> validatePassword(std::string_view password);
/// Argon2id. Both take tens of milliseconds and 64 MiB, so they run on no thread that answers reads or writes.
Result<std::string> hashPassword(std::string_view password);
/// Takes as long for an empty hash, which never matches, so that the time does not tell who has an account.
bool verifyPassword(const std::string &hash, std::string_view password);

} // namespace leto
