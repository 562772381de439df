#pragma once

#include <QList>

#include <cstdint>

namespace leto {

/// An array whose copies share storage. It is three levels of implicitly shared lists, so a write after a copy
/// duplicates one leaf and the two lists above it, not the array.
template<typename T, unsigned LeafBits>
class SharedArray {
public:
    std::uint32_t size() const { return m_size; }

    const T &operator[](std::uint32_t i) const { return m_root.at(branch(i)).at(leaf(i)).at(offset(i)); }
    T &edit(std::uint32_t i) { return m_root[branch(i)][leaf(i)][offset(i)]; }

    /// New elements are value-initialised.
    void growTo(std::uint32_t size)
    {
        for (std::uint32_t i = (m_size + LeafSize - 1) & ~(LeafSize - 1); i < size; i += LeafSize) {
            if (leaf(i) == 0)
                m_root.emplace_back();
            m_root.back().emplace_back(qsizetype{LeafSize});
        }
        m_size = size;
    }

private:
    static constexpr unsigned BranchBits = 5;
    static constexpr std::uint32_t LeafSize = 1U << LeafBits;

    static qsizetype branch(std::uint32_t i) { return i >> (LeafBits + BranchBits); }
    static qsizetype leaf(std::uint32_t i) { return (i >> LeafBits) & ((1U << BranchBits) - 1); }
    static qsizetype offset(std::uint32_t i) { return i & (LeafSize - 1); }

    QList<QList<QList<T>>> m_root;
    std::uint32_t m_size = 0;
};

} // namespace leto
