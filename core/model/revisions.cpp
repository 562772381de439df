#include "core/model/revisions.h"

#include <algorithm>

namespace leto {
namespace {

constexpr Revision Tick = Revision{1} << 20;

constexpr Revision startOfYear(int year)
{
    return Time(std::chrono::sys_days(std::chrono::year(year) / 1 / 1)).time_since_epoch().count();
}

/// Ids count from here, and reach 2^31 in 2091.
constexpr Revision FirstTick = startOfYear(2020) / Tick;

} // namespace

Revision nextRevision(Revision last, Time now)
{
    // A clock that is wildly wrong must not use the ids up.
    const Revision clock = std::clamp<Revision>(now.time_since_epoch().count(), startOfYear(2021), startOfYear(2060));
    // With the clock's last bits, a copy of the store that goes its own way takes other revisions.
    return std::max(clock / Tick, last / Tick + 1) * Tick + clock % Tick;
}

Revision revisionAfterLoss(Revision last, Time now)
{
    constexpr Revision MostLostWrites = 100'000;
    return nextRevision(last, now) + MostLostWrites * Tick;
}

std::int64_t notificationIdOf(Revision revision)
{
    return revision <= 0 ? 0 : std::max<Revision>(revision / Tick - FirstTick, 1);
}

Revision revisionOfNotification(std::int64_t id)
{
    return id <= 0 ? 0 : (id + FirstTick) * Tick;
}

} // namespace leto
