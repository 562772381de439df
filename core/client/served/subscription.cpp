#include "core/client/served/subscription.h"

#include <QRandomGenerator>

namespace leto {

std::chrono::milliseconds pauseAfterFailures(int count)
{
    const int longest = 250 * (1 << std::clamp(count, 0, 4));
    return std::chrono::milliseconds(QRandomGenerator::global()->bounded(longest / 2, longest));
}

} // namespace leto
