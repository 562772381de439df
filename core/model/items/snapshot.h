#pragma once

#include "core/model/change/change.h"
#include "core/model/clock.h"
#include "core/model/items/shared_array.h"

namespace leto {

struct Row {
    ItemPtr item;
    /// Null for an item that is not released.
    StampPtr stamp;
};

/// The ordered items of a namespace. A copy costs O(1) and shares structure, so copies can be read on other threads
/// while this one changes. Finding, adding, moving and removing a key do not depend on the number of items.
class Snapshot {
    /// Index into the arrays. Slot 0 holds no item: it joins the last row to the first, and ends hash chains.
    using Slot = std::uint32_t;

public:
    /// Goes through the rows in order. Any change to the snapshot invalidates it.
    class Iterator {
    public:
        Iterator(const Snapshot *snapshot, Slot slot) : m_snapshot(snapshot), m_slot(slot) {}
        const Row &operator*() const { return m_snapshot->m_rows[m_slot]; }
        Iterator &operator++()
        {
            m_slot = m_snapshot->m_links[m_slot].next;
            return *this;
        }
        bool operator==(const Iterator &) const = default;

    private:
        const Snapshot *m_snapshot;
        Slot m_slot;
    };

    Snapshot() = default;
    /// Of equal keys, the last item takes the place of the first.
    explicit Snapshot(std::span<const ItemPtr> items);

    std::size_t size() const { return m_size; }
    bool isEmpty() const { return m_size == 0; }
    /// The bytes of all keys, values and comments.
    std::size_t byteSize() const { return m_byteSize; }

    Iterator begin() const { return {this, isEmpty() ? 0 : m_links[0].next}; }
    Iterator end() const { return {this, 0}; }
    std::vector<ItemPtr> items() const;

    /// Null if the key is absent.
    ItemPtr find(std::string_view key) const;
    /// The items whose keys differ from this one only by letter case.
    std::vector<ItemPtr> findTwins(std::string_view key) const;
    /// Whether any plain value holds "${", and so may refer to another key.
    bool hasReferences() const { return m_references > 0; }
    StampPtr stampOf(std::string_view key) const;
    /// For each item, the position of its key in this snapshot, or -1.
    std::vector<int> positionsOf(std::span<const ItemPtr> items) const;

    /// Replaces the row of the item's key, or adds it last.
    void put(Row row);
    void remove(std::string_view key);
    /// Places a key as Entry::after describes. Returns whether the order changed.
    bool place(std::string_view key, std::string_view after);
    /// Makes each entry's wanted state true, whatever its base. Deletes go first.
    void apply(std::span<const Entry> entries, const StampPtr &stamp = nullptr);

    /// The same items in the same order.
    friend bool operator==(const Snapshot &a, const Snapshot &b);

private:
    struct Links {
        Slot previous;
        Slot next;
        /// The next slot of the same bucket or, for an unused slot, of the free list.
        Slot chain;
        std::uint32_t hash;
    };

    Slot slotOf(std::string_view key) const;
    Slot slotOf(std::string_view key, std::uint32_t hash) const;
    Slot takeFreeSlot();
    void addToBucket(Slot slot);
    void growBuckets();
    void link(Slot slot, Slot previous);
    void unlink(Slot slot);

    // Copying a leaf of rows touches every item's reference count, so those leaves are small.
    SharedArray<Row, 3> m_rows;
    SharedArray<Links, 6> m_links;
    SharedArray<Slot, 8> m_buckets;
    Slot m_firstFree = 0;
    std::size_t m_size = 0;
    std::size_t m_byteSize = 0;
    std::size_t m_references = 0;
};

} // namespace leto
