#pragma once

#include "core/protocols/metrics.h"
#include "core/protocols/router.h"
#include "core/service/catalog/feed_tags.h"
#include "core/service/core.h"

#include <list>

namespace leto {

/// The live feed: holds a request until something that its caller may view has changed. Thread-safe.
class Feed {
public:
    Feed(Core &core, Metrics &metrics) : m_core(core), m_metrics(metrics) {}

    void wait(const Routed &routed);
    /// Something was written.
    void countWrite() { ++m_writes; }
    /// Looks again for the waiters that may have news. Doing so only here bounds the work however fast writes come.
    void tick();
    /// Answers every waiter, and later ones at once.
    void close();

private:
    struct Waiter {
        Caller caller;
        http::ExchangePtr exchange;
        std::string tag;
        QDeadlineTimer deadline;
        /// m_writes when it was last looked at.
        std::uint64_t writesSeen = 0;
    };

    void check(Waiter waiter);
    void checkTogether(std::list<Waiter> due);
    void keepOrAnswer(Waiter waiter, const Result<std::string> &tag);

    Core &m_core;
    Metrics &m_metrics;
    /// On the thread of slow reads.
    service::FeedTags m_tags;
    std::atomic<std::uint64_t> m_writes = 0;
    std::mutex m_mutex;
    std::list<Waiter> m_waiters;
    bool m_closed = false;
};

} // namespace leto
