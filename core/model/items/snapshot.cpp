#include "core/model/items/snapshot.h"

#include <QHash>

namespace leto {
namespace {

/// Keys that differ only by letter case hash alike, so they share a chain.
std::uint32_t hashOfKey(std::string_view key)
{
    static const std::size_t seed = QHashSeed::globalSeed();
    constexpr std::uint64_t Each = 0x0101010101010101;
    constexpr std::size_t Word = sizeof(Each);
    // Short ASCII keys are folded here, eight bytes at a time. Only the words that are written are read.
    std::array<std::uint64_t, 16> words;
    std::uint64_t bits = Each << 7U;
    if (key.size() < sizeof(words)) {
        words[key.size() / Word] = bits = 0;
        std::ranges::copy(key, reinterpret_cast<char *>(words.data()));
        for (std::uint64_t &word : std::span(words).first(key.size() / Word + 1)) {
            bits |= word;
            const std::uint64_t capitals = (word + Each * (0x80 - 'A')) & ~(word + Each * (0x7F - 'Z'));
            word |= (capitals & Each << 7U) >> 2U;
        }
    }
    if ((bits & Each << 7U) == 0)
        return static_cast<std::uint32_t>(qHashBits(words.data(), key.size(), seed));
    const std::string whole = foldCase(key);
    return static_cast<std::uint32_t>(qHashBits(whole.data(), whole.size(), seed));
}

std::size_t countReferences(const Item &item)
{
    const std::string *text = item.value.plain();
    return text && text->find("${") != std::string::npos ? 1 : 0;
}

} // namespace

Snapshot::Snapshot(std::span<const ItemPtr> items)
{
    for (const ItemPtr &item : items)
        put({item, nullptr});
}

std::vector<ItemPtr> Snapshot::items() const
{
    std::vector<ItemPtr> result;
    result.reserve(m_size);
    for (const Row &row : *this)
        result.push_back(row.item);
    return result;
}

ItemPtr Snapshot::find(std::string_view key) const
{
    const Slot slot = slotOf(key);
    return slot == 0 ? nullptr : m_rows[slot].item;
}

std::vector<ItemPtr> Snapshot::findTwins(std::string_view key) const
{
    std::vector<ItemPtr> twins;
    const std::uint32_t hash = hashOfKey(key);
    for (Slot slot = isEmpty() ? 0 : m_buckets[hash & (m_buckets.size() - 1)]; slot != 0; slot = m_links[slot].chain) {
        if (m_links[slot].hash != hash)
            continue;
        if (const ItemPtr &item = m_rows[slot].item; item->key != key && foldCase(item->key) == foldCase(key))
            twins.push_back(item);
    }
    return twins;
}

StampPtr Snapshot::stampOf(std::string_view key) const
{
    const Slot slot = slotOf(key);
    return slot == 0 ? nullptr : m_rows[slot].stamp;
}

std::vector<int> Snapshot::positionsOf(std::span<const ItemPtr> items) const
{
    std::vector<int> positions(items.size(), -1);
    if (isEmpty())
        return positions;
    std::vector<int> positionOfSlot(m_rows.size(), -1);
    int position = 0;
    for (Slot slot = m_links[0].next; slot != 0; slot = m_links[slot].next)
        positionOfSlot[slot] = position++;
    Slot slot = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        // Lists that are compared mostly run in the same order, so the next row is worth a look before the index.
        const Slot next = m_links[slot].next;
        slot = next != 0 && m_rows[next].item->key == items[i]->key ? next : slotOf(items[i]->key);
        positions[i] = positionOfSlot[slot];
    }
    return positions;
}

void Snapshot::put(Row row)
{
    const std::uint32_t hash = hashOfKey(row.item->key);
    Slot slot = slotOf(row.item->key, hash);
    if (slot != 0) {
        m_byteSize -= m_rows[slot].item->byteSize();
        m_references -= countReferences(*m_rows[slot].item);
    } else {
        if (m_size == m_buckets.size())
            growBuckets();
        slot = takeFreeSlot();
        m_links.edit(slot).hash = hash;
        addToBucket(slot);
        link(slot, m_links[0].previous);
        ++m_size;
    }
    m_byteSize += row.item->byteSize();
    m_references += countReferences(*row.item);
    m_rows.edit(slot) = std::move(row);
}

void Snapshot::remove(std::string_view key)
{
    const Slot slot = slotOf(key);
    if (slot == 0)
        return;
    const Links links = m_links[slot];
    const std::uint32_t bucket = links.hash & (m_buckets.size() - 1);
    if (Slot before = m_buckets[bucket]; before == slot) {
        m_buckets.edit(bucket) = links.chain;
    } else {
        while (m_links[before].chain != slot)
            before = m_links[before].chain;
        m_links.edit(before).chain = links.chain;
    }
    unlink(slot);
    m_links.edit(slot).chain = std::exchange(m_firstFree, slot);
    m_byteSize -= m_rows[slot].item->byteSize();
    m_references -= countReferences(*m_rows[slot].item);
    m_rows.edit(slot) = {};
    --m_size;
}

bool Snapshot::place(std::string_view key, std::string_view after)
{
    const Slot slot = slotOf(key);
    if (slot == 0)
        return false;
    Slot previous = slotOf(after);
    if (previous == 0 && !after.empty())
        previous = m_links[0].previous;
    if (previous == slot || previous == m_links[slot].previous)
        return false;
    unlink(slot);
    link(slot, previous);
    return true;
}

void Snapshot::apply(std::span<const Entry> entries, const StampPtr &stamp)
{
    for (const Entry &entry : entries) {
        if (!entry.wanted)
            remove(entry.key());
    }
    for (const Entry &entry : entries) {
        if (entry.wanted && !sameItem(entry.base, entry.wanted))
            put({entry.wanted, stamp});
        if (entry.after)
            place(entry.key(), *entry.after);
    }
}

bool operator==(const Snapshot &a, const Snapshot &b)
{
    return std::ranges::equal(a.items(), b.items(), sameItem);
}

Snapshot::Slot Snapshot::slotOf(std::string_view key) const
{
    return slotOf(key, hashOfKey(key));
}

Snapshot::Slot Snapshot::slotOf(std::string_view key, std::uint32_t hash) const
{
    Slot slot = isEmpty() ? 0 : m_buckets[hash & (m_buckets.size() - 1)];
    while (slot != 0 && (m_links[slot].hash != hash || m_rows[slot].item->key != key))
        slot = m_links[slot].chain;
    return slot;
}

Snapshot::Slot Snapshot::takeFreeSlot()
{
    if (m_firstFree != 0)
        return std::exchange(m_firstFree, m_links[m_firstFree].chain);
    const Slot slot = std::max(m_rows.size(), Slot{1});
    m_rows.growTo(slot + 1);
    m_links.growTo(slot + 1);
    return slot;
}

void Snapshot::addToBucket(Slot slot)
{
    Links &links = m_links.edit(slot);
    links.chain = std::exchange(m_buckets.edit(links.hash & (m_buckets.size() - 1)), slot);
}

void Snapshot::growBuckets()
{
    const std::uint32_t count = std::max(256U, m_buckets.size() * 4);
    m_buckets = {};
    m_buckets.growTo(count);
    for (Slot slot = 1; slot < m_rows.size(); ++slot) {
        if (m_rows[slot].item)
            addToBucket(slot);
    }
}

void Snapshot::link(Slot slot, Slot previous)
{
    const Slot next = std::exchange(m_links.edit(previous).next, slot);
    m_links.edit(next).previous = slot;
    Links &links = m_links.edit(slot);
    links.previous = previous;
    links.next = next;
}

void Snapshot::unlink(Slot slot)
{
    const Links links = m_links[slot];
    m_links.edit(links.previous).next = links.next;
    m_links.edit(links.next).previous = links.previous;
}

} // namespace leto
