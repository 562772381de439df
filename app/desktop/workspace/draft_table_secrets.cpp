// The part of DraftTable that keeps secrets out of whatever is saved or sent.

#include "app/desktop/workspace/draft_table.h"
#include "core/model/secret_text.h"
#include "core/secrets/sealing.h"

namespace leto {
namespace {

/// Short, and the same also once the item is being unmarked.
std::string sealIdOf(const Item &secret)
{
    return std::string(secret.value.sealedParts().value_or(SealedParts()).nonce);
}

} // namespace

bool DraftTable::isSecret(std::string_view key) const
{
    const auto isOne = [](const ItemPtr &item) { return item && item->isSecret(); };
    const ItemPtr &own = row(rowOf(key)).item;
    const ItemPtr released = m_released.find(key);
    return isOne(own) || isOne(released) || (!released && isOne(m_inherited.find(key)));
}

bool DraftTable::hasSecrets() const
{
    return std::ranges::any_of(seenOrder(), [this](RowId id) {
        const DraftRow &one = seen(id);
        return one.item->isSecret() || (one.released.item && one.released.item->isSecret());
    });
}

Result<ItemPtr> DraftTable::seal(const Item &clear)
{
    Item untyped = clear;
    untyped.type = ValueType::String;
    LETO_TRY(sealed, sealItem(untyped, m_policy.publicKey, m_address));
    Item item = *sealed;
    item.type = clear.type;
    if (const Result<> valid = m_policy.checkSecret(clear, m_address); !valid)
        setSealedFault(item, valid.error().message);
    return makeItem(std::move(item));
}

Result<> DraftTable::seal(TableEdit &edit)
{
    for (auto &[id, content] : edit.contents) {
        // Only going back to the release gives a row that very item.
        if (!content.isLive() || content.item->isSecret() || content.item == content.base)
            continue;
        const ItemPtr &before = seen(id).item;
        if (!(before && before->isSecret()) && !isSecret(content.item->key))
            continue;
        LETO_TRY(sealed, seal(*content.item));
        content.item = before && before->value.isUnmarking() ? unmarked(*sealed) : sealed;
    }
    return {};
}

QString DraftTable::sealedFaultOf(const Item &secret) const
{
    const auto found = m_sealedFaults.find(sealIdOf(secret));
    return found == m_sealedFaults.end() ? QString() : found->second;
}

void DraftTable::setSealedFault(const Item &secret, const QString &fault)
{
    m_sealedFaults[sealIdOf(secret)] = fault;
}

ItemPtr DraftTable::hiddenBase(const ItemPtr &base, const ItemPtr &secret) const
{
    // Sealing gives another text each time, and a change that is sent again must have the same fingerprint.
    HiddenBase &known = m_hiddenBases[base->key];
    if (!sameItem(known.plain, base)) {
        const Result<Entry> hidden = protectEntry({base, secret}, m_policy.publicKey, m_address);
        // With no key to seal to, the mask makes it a conflict, which is better than a leak.
        known = {base, hidden ? hidden->base : makeItem({base->key, std::string(SecretMask)})};
    }
    const StampPtr stamp = m_released.stampOf(base->key);
    if (stamp && sameItem(m_released.find(base->key), base))
        known.release = stamp->release;
    return known.sealed;
}

std::vector<Entry> DraftTable::protectedEntries() const
{
    std::vector<Entry> all = entries();
    for (Entry &entry : all) {
        if (entry.base && !entry.base->isSecret() && entry.wanted && entry.wanted->isSecret())
            entry.base = hiddenBase(entry.base, entry.wanted);
    }
    return all;
}

void DraftTable::protect(SavedRow &saved) const
{
    RowContent &content = saved.content;
    const ItemPtr secret =
        content.item->isSecret() || !content.base ? content.item : m_released.find(content.base->key);
    if (!secret || !secret->isSecret())
        return;
    if (content.base && !content.base->isSecret())
        content.base = hiddenBase(content.base, secret);
    if (!content.item->isSecret())
        content.item = content.deleted ? content.base : secret;
    saved.sealedFault = sealedFaultOf(*content.item);
    if (const auto known = content.base ? m_hiddenBases.find(content.base->key) : m_hiddenBases.end();
        known != m_hiddenBases.end() && known->second.sealed == content.base)
        saved.baseRelease = known->second.release;
}

/// A base that was sealed for the draft's file is the released item again, if no release has changed that since.
RowContent DraftTable::withOpenBase(RowContent content, const Row &theirs)
{
    if (!content.base || !content.base->isSecret() || !theirs.item || theirs.item->isSecret() || !theirs.stamp)
        return content;
    const auto known = m_hiddenBases.find(content.base->key);
    if (known == m_hiddenBases.end() || known->second.sealed != content.base
        || known->second.release != theirs.stamp->release)
        return content;
    if (content.item == content.base)
        content.item = theirs.item;
    content.base = known->second.plain = theirs.item;
    return content;
}

} // namespace leto
