#pragma once

#include "core/model/change/change.h"

namespace leto {

/// Seals each plain value, wanted or base, that the set has for these keys. They are sorted, as
/// request::ListSecretKeys gives them.
Result<> sealKeys(ItemChangeSet &set, std::span<const std::string> keys, std::string_view publicKey);

} // namespace leto
