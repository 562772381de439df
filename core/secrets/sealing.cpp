#include "core/secrets/sealing.h"

#include "core/document/path.h"
#include "core/model/change/validate.h"
#include "core/secrets/box.h"

#include <unordered_set>

namespace leto {

Result<ItemPtr> sealAs(SealKind kind, const Item &item, std::string_view publicKey, const Address &address)
{
    LETO_TRY(channel, box::channelTo(publicKey));
    box::Nonce nonce{};
    box::fillRandomly(nonce);
    return withSealedValue(item, box::seal(channel, kind, nonce, folded(address.toString()), *item.value.plain()));
}

Result<> validateSecretValue(std::string_view clear, ValueType type)
{
    LETO_CHECK(validateValue(clear, ValueType::String));
    if (type != ValueType::String && !validateValue(clear, type))
        return fail(ErrorKind::Invalid, QObject::tr("The secret value is not of the type %1"), nameOf(type));
    return {};
}

Result<ItemPtr> sealItem(const Item &item, std::string_view publicKey, const Address &address)
{
    if (item.isSecret())
        return makeItem(item);
    if (auto valid = validateSecretValue(*item.value.plain(), item.type); !valid)
        return failAt(fill(QObject::tr("Key %1"), inQuotes(item.key)), valid.error());
    return sealAs(SealKind::Sent, item, publicKey, address);
}

bool needsProtection(const Entry &entry)
{
    return entry.base && entry.wanted && entry.base->isSecret() != entry.wanted->isSecret();
}

bool isKeptByPosition(const ItemChangeSet &set, const Entry &entry)
{
    if (!set.grayAction() || !set.documentKind() || !entry.wanted)
        return false;
    const auto segments = document::decodePath(entry.wanted->path).value_or(document::Path()).segments;
    const auto element = std::ranges::find_if(segments, &document::Segment::isIndex);
    return element != segments.end() && element->listDigest.empty();
}

std::vector<bool> renamedToSecrets(std::span<const Entry> entries)
{
    std::unordered_set<std::string_view> keys;
    for (const Entry &entry : entries) {
        if (!entry.renamedFrom.empty() && entry.wanted && entry.wanted->isSecret()
            && !entry.wanted->value.isUnmarking())
            keys.insert(entry.renamedFrom);
    }
    std::vector<bool> renamed(entries.size());
    for (std::size_t i = 0; i < entries.size() && !keys.empty(); ++i)
        renamed[i] = entries[i].base && !entries[i].wanted && keys.contains(entries[i].key());
    return renamed;
}

bool needsProtection(const Change &change)
{
    for (const ItemChangeSet &set : change.sets) {
        const std::vector<bool> renamed = renamedToSecrets(set.entries);
        for (std::size_t i = 0; i < set.entries.size(); ++i) {
            const Entry &entry = set.entries[i];
            if ((needsProtection(entry) && !isKeptByPosition(set, entry)) || (renamed[i] && !entry.base->isSecret()))
                return true;
        }
    }
    return false;
}

Result<Entry> protectEntry(Entry entry, std::string_view publicKey, const Address &address)
{
    if (!needsProtection(entry))
        return entry;
    LETO_TRY(sealed,
             entry.base->isSecret() ? sealItem(*entry.wanted, publicKey, address)
                                    : sealAs(SealKind::WasPlain, *entry.base, publicKey, address));
    (entry.base->isSecret() ? entry.wanted : entry.base) = std::move(sealed);
    return entry;
}

Result<Change> protectChange(Change change, std::string_view publicKey)
{
    for (ItemChangeSet &set : change.sets) {
        const std::vector<bool> renamed = renamedToSecrets(set.entries);
        for (std::size_t i = 0; i < set.entries.size(); ++i) {
            Entry &entry = set.entries[i];
            if (needsProtection(entry) && !isKeptByPosition(set, entry)) {
                LETO_TRY(safe, protectEntry(entry, publicKey, set.address));
                entry = std::move(safe);
            } else if (renamed[i] && !entry.base->isSecret()) {
                LETO_TRY(base, sealAs(SealKind::WasPlain, *entry.base, publicKey, set.address));
                entry.base = std::move(base);
            }
        }
    }
    return change;
}

QString markingNotice()
{
    return QObject::tr("Marking a key secret also seals its earlier values in the store. Older backups, plans and "
                       "exports still hold them in clear, so consider changing the value too.");
}

} // namespace leto
