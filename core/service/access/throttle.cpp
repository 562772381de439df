#include "core/service/access/throttle.h"

namespace leto {

std::optional<std::chrono::seconds> Throttle::attempt(const std::string &key, Time now)
{
    const std::scoped_lock lock(m_mutex);
    const Time *known = m_restored.object(key);
    const Time restored = std::max(known ? *known : now, now) + m_interval;
    if (const auto wait = restored - now - m_burst * m_interval; wait.count() > 0)
        return std::chrono::ceil<std::chrono::seconds>(wait);
    m_restored.insert(key, new Time(restored));
    return std::nullopt;
}

void Throttle::refund(const std::string &key)
{
    const std::scoped_lock lock(m_mutex);
    if (Time *restored = m_restored.object(key))
        *restored -= m_interval;
}

} // namespace leto
