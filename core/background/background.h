#pragma once

#include "core/lifecycle/lifecycle.h"
#include "core/model/requests/schedule_requests.h"

namespace leto {

class Core;

struct BackgroundOptions {
    /// Decides what is due. Called on any thread.
    std::function<Time()> clock = currentTime;
    std::chrono::milliseconds pollInterval{500};
    /// For one attempt of a webhook, from looking up its host to its answer.
    std::chrono::milliseconds webhookTimeout = std::chrono::seconds(10);
};

/// Does what is due in a core's store, on a thread of its own: scheduled releases and webhook deliveries. Any number of
/// processes may do so on one store. Thread-safe; it must not outlive the core, and is idle until it is asked.
class Background {
public:
    using Done = std::function<void(Result<DueWork>)>;

    Background(Lifecycle &lifecycle, Core &core, BackgroundOptions options = {});
    Q_DISABLE_COPY_MOVE(Background)

    /// From now on, looks for work at the interval. `serverUrl` is where people reach the server: without it, the
    /// events that this node sends have no link to their proposal.
    void start(std::string serverUrl = {});
    /// Calls `done`, on any thread, once nothing is left that is due. A webhook that fails is not tried again
    /// meanwhile.
    void runDue(const Done &done);

private:
    class Runner;
    class Mailbox;

    Result<> close(QDeadlineTimer deadline);

    const std::shared_ptr<Mailbox> m_mailbox;
    Lifecycle::Registration m_registration;
};

} // namespace leto
