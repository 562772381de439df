#include "core/secrets/seal_keys.h"

#include "core/document/key_names.h"
#include "core/secrets/sealing.h"
#include "core/secrets/whole_text.h"

namespace leto {
namespace {

Result<> sealKeysOfText(ItemChangeSet &set, WholeText text, std::span<const std::string> keys,
                        std::string_view publicKey)
{
    const Document seen = text.base;
    bool hasSealed = false;
    // One key's equal values must be sealed alike on both sides, or the change would seem to set it.
    std::map<std::tuple<std::string, SealKind, std::string>, Value> sealed;
    const SecretCutter cutter{
        [&](const std::string &name, const Item &) {
            const ItemPtr known = seen.keys().find(name);
            if (known && !known->isSecret() && !standsForSecret(*known->value.plain()))
                return std::ranges::binary_search(keys, name);
            return wouldBeSecret(keys, name);
        },
        [&](const Item &item, SealKind kind, const std::string &name) -> Result<Value> {
            LETO_TRY(fresh, sealAs(kind, item, publicKey, set.address));
            hasSealed = true;
            return sealed.try_emplace({name, kind, *item.value.plain()}, fresh->value).first->second;
        }};
    LETO_CHECK(cutter.cut(text, seen));
    if (hasSealed)
        text.writeTo(set);
    return {};
}

} // namespace

std::string secrecyNameOf(std::string_view key)
{
    return withoutIndexes(splitSection(key).key);
}

bool wouldBeSecret(std::span<const std::string> keys, std::string_view newKey)
{
    return std::ranges::count(keys, secrecyNameOf(newKey), secrecyNameOf) > 0;
}

Result<> sealKeys(ItemChangeSet &set, std::span<const std::string> keys, std::string_view publicKey)
{
    if (keys.empty())
        return {};
    const bool isDocument = set.documentKind().has_value();
    for (Entry &entry : set.entries) {
        const bool isSecret = std::ranges::binary_search(keys, entry.key())
            || (isDocument && !entry.base && wouldBeSecret(keys, entry.key()));
        if (!isSecret || isKeptByPosition(set, entry))
            continue;
        // A delete is treated as an update, so that its base is sealed as a base is.
        LETO_TRY(sealed, sealItem(entry.wanted ? *entry.wanted : *entry.base, publicKey, set.address));
        LETO_TRY(safe, protectEntry({entry.base, sealed}, publicKey, set.address));
        entry.base = safe.base;
        entry.wanted = entry.wanted ? sealed : nullptr;
    }
    std::optional<WholeText> text = WholeText::of(set);
    return text ? sealKeysOfText(set, std::move(*text), keys, publicKey) : Result<>();
}

} // namespace leto
