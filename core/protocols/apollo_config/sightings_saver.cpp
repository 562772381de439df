#include "core/protocols/apollo_config/sightings_saver.h"

#include <QUuid>

namespace leto {

SightingsSaver::SightingsSaver(Core &core, InstanceTracker &instances)
    : m_core(core), m_instances(instances), m_node(QUuid::createUuid().toByteArray(QUuid::Id128).toStdString())
{
}

Result<> SightingsSaver::restore(Call &call)
{
    LETO_TRY(saved, loadSavedSightings(call.ledger.database(), {}, call.now));
    m_instances.adopt(saved);
    return {};
}

void SightingsSaver::tick()
{
    // Releases wait for the store meanwhile. This many take a few hundredths of a second.
    constexpr std::size_t EntriesPerSave = 50'000;
    if (!m_nextSave.hasExpired() || m_savesUnderWay > 0)
        return;
    m_nextSave.setRemainingTime(std::chrono::seconds(1));
    const bool sweeps = m_nextSweep.hasExpired();
    if (sweeps)
        m_nextSweep.setRemainingTime(std::chrono::seconds(60));
    ++m_savesUnderWay;
    m_worker.start([this, sweeps] {
        if (sweeps) {
            m_instances.sweep(currentTime());
            m_isPurgeDue = true;
        }
        save(EntriesPerSave);
        --m_savesUnderWay;
    });
}

void SightingsSaver::flush()
{
    m_worker.waitForDone();
    save(SIZE_MAX);
}

void SightingsSaver::save(std::size_t limit)
{
    if (!m_core.health().reachable)
        return;
    const auto rows =
        std::make_shared<const std::vector<store::SightingsRow>>(m_instances.takeUnsaved(currentTime(), limit));
    if (rows->empty())
        return;
    ++m_savesUnderWay;
    m_core.runForAnyone(
        request::Lane::Write, Caller::local(),
        [this, rows, purges = m_isPurgeDue.exchange(false)](Call &call) -> Result<> {
            for (const store::SightingsRow &row : *rows)
                LETO_CHECK(store::saveSightings(call.ledger.database(), m_node, call.now, row));
            return purges ? store::deleteSightings(call.ledger.database(), call.now - Sightings::Retention)
                          : Result<>();
        },
        [this, rows](const Result<> &saved) {
            if (!saved)
                m_instances.failedToSave(*rows);
            --m_savesUnderWay;
        });
}

} // namespace leto
