#pragma once

#include "core/model/result.h"

namespace leto {

/// Every cache that a core or a server keeps in memory.
enum class Cache { Heads, Delivery, Search, Replies, Rules, OpenDrafts, Documents };

/// The memory for all caches together. Each has a fixed share, so that no search or preview can push out what
/// applications are reading.
struct CacheBudget {
    std::size_t mebibytes = 1280;

    /// From a number of MiB, as a user writes it.
    static Result<CacheBudget> parse(const QString &text);
    std::size_t bytesFor(Cache cache) const;
};

} // namespace leto
