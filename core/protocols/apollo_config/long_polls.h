#pragma once

#include "core/protocols/apollo_config/client_call.h"
#include "core/protocols/metrics.h"
#include "core/service/delivery/delivery_view.h"
#include "core/service/delivery/instance_tracker.h"

#include <list>

namespace leto {

/// Holds applications' long polls until one of their namespaces changes. Thread-safe.
class LongPolls {
public:
    LongPolls(DeliveryView &view, InstanceTracker &instances, Metrics &metrics, std::chrono::milliseconds longestHold);

    void wait(Reader reader, std::vector<Watch> watches, const http::ExchangePtr &exchange);
    /// Wakes the polls that the revisions up to this one concern, and looks at no other.
    void announce(Revision revision);
    /// Ends the polls whose time is up, and forgets those whose clients have left.
    void tick();
    /// Ends every poll, and later ones at once.
    void close();

private:
    using Clock = std::chrono::steady_clock;
    struct Poll;
    using Polls = std::list<Poll>;
    /// From lineOf() to each poll that has it.
    using Index = std::multimap<std::string, Polls::iterator>;

    struct Poll {
        Reader reader{};
        /// Only those whose names are valid.
        std::vector<Watch> watches{};
        /// The namespace that each of them means.
        std::vector<std::string> names{};
        http::ExchangePtr exchange{};
        Clock::time_point began{};
        std::vector<Index::iterator> entries{};
        /// The last announcement that came across it.
        std::uint64_t round = 0;
        /// Null for "no change".
        std::shared_ptr<const std::string> answer{};
    };

    std::shared_ptr<const std::string> findNews(const Poll &poll, bool wasWoken) const;
    void take(Polls::iterator poll, Polls &ended);
    void end(Polls &ended);

    DeliveryView &m_view;
    InstanceTracker &m_instances;
    Metrics &m_metrics;
    const std::chrono::milliseconds m_longestHold;
    std::mutex m_mutex;
    /// Oldest first.
    Polls m_polls;
    Index m_index;
    std::uint64_t m_round = 0;
    Clock::time_point m_nextSweep;
    bool m_closed = false;
};

} // namespace leto
