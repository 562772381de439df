#pragma once

#include "core/service/core.h"

namespace leto {

/// Stores when each token was last used, to the minute and many at a time, so that no request waits for it.
/// Thread-safe.
class TokenUses {
public:
    explicit TokenUses(Core &core) : m_core(core) {}

    void note(const TokenInfo &token);
    /// For one thread.
    void tick();

private:
    Core &m_core;
    Throttle m_noted{1, std::chrono::minutes(1)};
    QDeadlineTimer m_nextSave;
    std::mutex m_mutex;
    /// By the token's id.
    std::map<std::int64_t, Time> m_unsaved;
};

} // namespace leto
