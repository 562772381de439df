#include "core/secrets/sealing.h"

#include "core/model/validate.h"
#include "core/secrets/box.h"

#include <mutex>
#include <unordered_set>

namespace leto {
namespace {

/// Agreeing on a key costs fifty times what a box does, so one throwaway key serves for many values. It lives in
/// memory only, where the values were too.
Result<box::Channel> channelTo(std::string_view publicKey)
{
    static std::mutex mutex;
    static std::string receiver;
    static box::Channel channel;
    if (publicKey.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The store has no key for secrets yet"));
    const std::scoped_lock lock(mutex);
    if (receiver == publicKey)
        return channel;
    box::Key theirs{};
    box::Key mine{};
    box::fillRandomly(mine);
    const auto shared = box::fromHex(publicKey, theirs) ? box::sharedKey(theirs, mine) : std::nullopt;
    if (!shared)
        return fail(ErrorKind::Invalid, QObject::tr("The store's public key is damaged"));
    receiver = publicKey;
    channel = {box::idOf(theirs), box::publicHalf(mine), *shared};
    return channel;
}

Result<ItemPtr> sealAs(SealKind kind, const Item &item, std::string_view publicKey, const Address &address)
{
    LETO_TRY(channel, channelTo(publicKey));
    box::Nonce nonce{};
    box::fillRandomly(nonce);
    return withSealedValue(item, box::seal(channel, kind, nonce, folded(address.toString()), *item.value.plain()));
}

} // namespace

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
            if (needsProtection(set.entries[i]) || (renamed[i] && !set.entries[i].base->isSecret()))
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
            if (needsProtection(entry)) {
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
