#pragma once

#include "core/secrets/key_ring.h"

/// The stored form of a credential that Leto must be able to read back: the secret of an access key, and the secret and
/// the URL of a webhook. Leto 0.2.0 stored them in clear, and they stay so where no key file can be had.
namespace leto {

/// What a sealed one starts with. No clear one does, because of the space.
inline constexpr std::string_view SealedCredentialPrefix = "sealed ";

bool isSealedCredential(std::string_view stored);

std::string sealCredential(std::string_view clear, const KeyRing &ring);
/// For a copy of the store, which may be made where the key file is not.
Result<std::string> sealCredential(std::string_view clear, std::string_view publicKey);

/// A clear one is returned as it is.
Result<std::string> openCredential(std::string_view stored, const KeyRing &ring);

} // namespace leto
