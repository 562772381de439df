#include "core/protocols/token_uses.h"

#include "core/store/tables/token_tables.h"

namespace leto {

void TokenUses::note(const TokenInfo &token)
{
    const Time now = currentTime();
    if (m_noted.attempt(std::to_string(token.id), now))
        return;
    const std::scoped_lock lock(m_mutex);
    m_unsaved[token.id] = now;
}

void TokenUses::tick()
{
    std::unique_lock lock(m_mutex);
    if (m_unsaved.empty() || !m_nextSave.hasExpired())
        return;
    m_nextSave.setRemainingTime(std::chrono::seconds(1));
    const auto save = [uses = std::exchange(m_unsaved, {})](Call &call) -> Result<> {
        for (const auto &[id, time] : uses)
            LETO_CHECK(store::saveTokenUse(call.ledger.database(), id, time));
        return {};
    };
    lock.unlock();
    m_core.runForAnyone(request::Lane::Write, Caller{.source = "background"}, save, [](const Result<> &) {});
}

} // namespace leto
