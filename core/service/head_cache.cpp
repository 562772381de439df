#include "core/service/head_cache.h"

namespace leto {

store::LogPosition HeadCache::find(Revision generation, const std::string &namespaceId)
{
    const std::scoped_lock lock(m_mutex);
    const store::LogPosition *position = m_positions.object(namespaceId);
    return position && generation == m_generation ? *position : store::LogPosition{};
}

void HeadCache::offer(Revision generation, const std::string &namespaceId, const store::LogPosition &position)
{
    constexpr std::size_t BytesPerItem = 200;
    constexpr std::size_t BytesPerNamespace = 4096;
    std::size_t bytes = BytesPerNamespace;
    for (const Snapshot *rows : {&position.items, &position.keyStamps})
        bytes += rows->byteSize() + rows->size() * BytesPerItem;
    const std::scoped_lock lock(m_mutex);
    if (generation < m_generation)
        return;
    if (std::exchange(m_generation, generation) != generation)
        m_positions.clear();
    const store::LogPosition *held = m_positions.object(namespaceId);
    if (!held || held->release.number < position.release.number) {
        m_positions.insert(namespaceId, new store::LogPosition(position),
                           std::min(static_cast<qsizetype>(bytes), m_positions.maxCost()));
    }
}

} // namespace leto
