#pragma once

#include "core/model/change/change.h"

/// For clients: `keys` is what request::ListSecretKeys gives, which is sorted.
namespace leto {

/// The name by which a document's key is remembered as secret. Its copies in other sections and list elements share it.
std::string secrecyNameOf(std::string_view key);

/// Whether a key that the document does not have yet would be secret.
bool wouldBeSecret(std::span<const std::string> keys, std::string_view newKey);

/// Seals each plain value, wanted or base, that the set has for these keys, also within a document's whole text.
Result<> sealKeys(ItemChangeSet &set, std::span<const std::string> keys, std::string_view publicKey);

} // namespace leto
