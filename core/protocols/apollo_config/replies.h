#pragma once

#include "core/protocols/apollo_config/client_call.h"
#include "core/protocols/metrics.h"
#include "core/service/delivery/delivery_view.h"

#include <QDeadlineTimer>
#include <QThreadPool>

namespace leto {

/// Nothing for a table. There must be a supply.
std::optional<DocumentKind> servedKind(const Supplies &supplies);

/// It changes whenever what the supplies hold does, and never comes to stand for anything else. Empty for nothing.
std::string releaseKeyOf(const Supplies &supplies);

/// The bodies of applications' reads. Each is rendered when it is first asked for, once for each release, and shared by
/// all who ask. Thread-safe, and bounded: the least recently read go first.
class Replies {
public:
    using Body = std::shared_ptr<const std::string>;
    using Done = std::function<void(const Result<Body> &)>;

    /// `capacity` is in bytes.
    Replies(Metrics &metrics, std::size_t capacity);

    /// Null if it has yet to be rendered. The body of ClientRoute::Config lacks the members before "configurations",
    /// which echo the request.
    Body find(ClientRoute route, const Supplies &supplies, std::string_view releaseKey);
    /// Calls `done` at once if the work is small, and otherwise later, on a thread of its own.
    void render(ClientRoute route, const Supplies &supplies, const std::string &releaseKey, Done done);
    bool waitUntilIdle(QDeadlineTimer deadline);

private:
    struct Rendered {
        std::string releaseKey;
        Body body;
    };

    void finish(const std::string &place, const std::string &releaseKey, const Result<Body> &body);

    Metrics &m_metrics;
    std::mutex m_mutex;
    /// A namespace's new release takes the place of its last.
    QCache<std::string, Rendered> m_rendered;
    std::map<std::pair<std::string, std::string>, std::vector<Done>> m_waiting;
    QThreadPool m_renderer;
};

} // namespace leto
