#pragma once

#include "core/identity/identity_provider.h"
#include "core/service/core.h"

#include <QSemaphore>

namespace leto {

/// Keeps asking the identity provider about the people who are signed in. Any number of nodes may do so on one store.
class Rechecker {
public:
    /// Hears of the first fault of a round, on any thread.
    using FaultListener = std::function<void(const Error &)>;

    Rechecker(Core &core, IdentityProvider &provider, std::chrono::seconds interval, FaultListener onFault);

    /// Begins a round if one is due and none is under way. For one thread.
    void tick();
    /// Waits until the answers of the round under way are stored: a refresh token that is lost ends a person's
    /// sessions.
    bool finish(QDeadlineTimer deadline);

private:
    void ask(std::vector<service::Recheck> rechecks);
    void record(const std::shared_ptr<std::vector<service::Recheck>> &rechecks);

    Core &m_core;
    IdentityProvider &m_provider;
    const std::chrono::seconds m_interval;
    const FaultListener m_onFault;
    QDeadlineTimer m_nextLook;
    /// Taken for the length of a round, and for good by finish().
    QSemaphore m_idle{1};
    bool m_isFinished = false;
    QThreadPool m_threads;
};

} // namespace leto
