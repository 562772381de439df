#pragma once

#include "core/store/log/release_log.h"

#include <QCache>

#include <mutex>

namespace leto {

/// The latest committed release that has been loaded for each namespace. Thread-safe, and bounded: the least recently
/// used go first.
class HeadCache {
public:
    explicit HeadCache(std::size_t capacity) : m_positions(static_cast<qsizetype>(capacity)) {}

    /// Release 0 if none is held of that generation of the store.
    store::LogPosition find(Revision generation, const std::string &namespaceId);
    /// Keeps the position, unless a later one is held. A later generation drops all of the earlier one.
    void offer(Revision generation, const std::string &namespaceId, const store::LogPosition &position);

private:
    std::mutex m_mutex;
    Revision m_generation = 0;
    QCache<std::string, store::LogPosition> m_positions;
};

} // namespace leto
