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
    if (m_nextSweep.hasExpired()) {
        m_nextSweep.setRemainingTime(std::chrono::seconds(60));
        m_instances.sweep(currentTime());
        m_isPurgeDue = true;
    }
    if (m_nextSave.hasExpired() && m_savesUnderWay == 0) {
        m_nextSave.setRemainingTime(std::chrono::seconds(1));
        save();
    }
}

void SightingsSaver::save()
{
    if (!m_core.health().reachable)
        return;
    const auto rows = std::make_shared<const std::vector<store::SightingsRow>>(m_instances.takeUnsaved(currentTime()));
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
