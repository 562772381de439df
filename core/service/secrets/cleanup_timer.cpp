#include "core/service/secrets/cleanup_timer.h"

#include "core/service/secrets/sealed_credentials.h"
#include "core/store/purge.h"

namespace leto {

bool CleanupTimer::isDue(Ledger &ledger)
{
    const std::unique_lock lock(m_mutex, std::try_to_lock);
    if (!lock || !m_nextLook.hasExpired() || ledger.storeId().empty())
        return false;
    m_nextLook.setRemainingTime(std::chrono::seconds(3));
    if (service::countClearCredentials(ledger).value_or(0) > 0 && service::checkCredentialsCanBeSealed(ledger))
        return true;
    // At the first sight of it, the process that rewrote history is probably still purging.
    const Revision unpurged = ledger.generation() == 0 ? 0 : store::unpurgedGeneration(ledger.database()).value_or(0);
    return std::exchange(m_unpurged, unpurged) == unpurged && unpurged != 0;
}

} // namespace leto
