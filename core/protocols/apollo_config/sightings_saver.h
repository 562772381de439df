#pragma once

#include "core/service/core.h"
#include "core/service/delivery/instance_tracker.h"
#include <QThreadPool>

namespace leto {

/// Saves a server's sightings to the store, where other nodes and embedded backends find them. It takes no revision.
class SightingsSaver {
public:
    SightingsSaver(Core &core, InstanceTracker &instances);

    /// Gives the tracker what the store has.
    Result<> restore(Call &call);
    /// Called often, on one thread. At most once a second, it saves what has changed, on a thread of its own.
    void tick();
    /// Saves all that has changed, now.
    void flush();

private:
    void save(std::size_t limit);

    Core &m_core;
    InstanceTracker &m_instances;
    /// This run of this server.
    const std::string m_node;
    std::atomic<int> m_savesUnderWay = 0;
    QDeadlineTimer m_nextSave{0};
    QDeadlineTimer m_nextSweep{0};
    std::atomic<bool> m_isPurgeDue = true;
    QThreadPool m_worker;
};

} // namespace leto
