#include "core/store/cache_budget.h"

#include "core/model/limits.h"

#include <numeric>

namespace leto {
namespace {

constexpr std::size_t LargestBudget = 1'000'000;
/// In per cent, in the order of Cache.
constexpr std::array<std::size_t, 7> CacheShares{33, 20, 30, 10, 1, 1, 5};
static_assert(std::accumulate(CacheShares.begin(), CacheShares.end(), std::size_t{0}) == 100);

} // namespace

Result<CacheBudget> CacheBudget::parse(const QString &text)
{
    const std::size_t size = text.toULongLong();
    if (size < 1 || size > LargestBudget)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a number of MiB from 1 to %2"), inQuotes(toUtf8(text)),
                    LargestBudget);
    return CacheBudget{size};
}

std::size_t CacheBudget::bytesFor(Cache cache) const
{
    return mebibytes * limits::MiB * CacheShares.at(static_cast<std::size_t>(cache)) / 100;
}

} // namespace leto
