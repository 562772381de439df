#pragma once

#include "core/service/call.h"

namespace leto::service {

struct AdmittedSet {
    /// Nothing if the set is safe as it was sent.
    std::optional<ItemChangeSet> sealed{};
    /// The new keys whose plain values were sealed.
    std::vector<std::string> kept{};
    /// The sealed texts that were made.
    std::vector<std::string> sentInClear{};
};

/// Seals what a set of the change has in clear for a secret key, in a store that has a key. For SealingStage::admit().
Result<AdmittedSet> admitSet(Call &call, const Change &change, const ItemChangeSet &set);

} // namespace leto::service
