#include "core/secrets/seal_keys.h"

#include "core/secrets/sealing.h"

namespace leto {

Result<> sealKeys(ItemChangeSet &set, std::span<const std::string> keys, std::string_view publicKey)
{
    for (Entry &entry : set.entries) {
        if (!std::ranges::binary_search(keys, entry.key()))
            continue;
        // A delete is treated as an update, so that its base is sealed as a base is.
        LETO_TRY(sealed, sealItem(entry.wanted ? *entry.wanted : *entry.base, publicKey, set.address));
        LETO_TRY(safe, protectEntry({entry.base, sealed}, publicKey, set.address));
        entry.base = safe.base;
        entry.wanted = entry.wanted ? sealed : nullptr;
    }
    return {};
}

} // namespace leto
