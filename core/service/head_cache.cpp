#include "core/service/head_cache.h"

namespace leto {

store::LogPosition HeadCache::find(const std::string &namespaceId)
{
    const std::scoped_lock lock(m_mutex);
    const store::LogPosition *position = m_positions.object(namespaceId);
    return position ? *position : store::LogPosition{};
}

void HeadCache::offer(const std::string &namespaceId, const store::LogPosition &position)
{
    constexpr std::size_t BytesPerItem = 200;
    constexpr std::size_t BytesPerNamespace = 4096;
    const std::size_t bytes = position.items.byteSize() + position.items.size() * BytesPerItem + BytesPerNamespace;
    const std::scoped_lock lock(m_mutex);
    const store::LogPosition *held = m_positions.object(namespaceId);
    if (!held || held->release.number < position.release.number) {
        m_positions.insert(namespaceId, new store::LogPosition(position),
                           std::min(static_cast<qsizetype>(bytes), CapacityBytes));
    }
}

} // namespace leto
