#pragma once

#include "core/service/ledger.h"

#include <mutex>

namespace leto {

/// Notices when the store holds clear text that a write would remove: credentials that an earlier Leto stored, or old
/// bytes whose purge a crash or a long read has prevented. Thread-safe.
class CleanupTimer {
public:
    /// Inside any transaction. It looks on the first call, and then at most every few seconds.
    bool isDue(Ledger &ledger);

private:
    std::mutex m_mutex;
    QDeadlineTimer m_nextLook;
    /// The generation that was waiting for its purge at the last look, or 0.
    Revision m_unpurged = 0;
};

} // namespace leto
