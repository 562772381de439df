#include "core/protocols/leto/feed.h"

#include "core/service/handlers.h"

namespace leto {
namespace {

/// Below the time after which proxies commonly drop a silent request.
constexpr std::chrono::seconds LongestHold(25);

} // namespace

void Feed::wait(const Routed &routed)
{
    Waiter waiter{routed.caller, routed.exchange, {}, QDeadlineTimer(LongestHold)};
    for (const auto &[name, value] : wire::parseQuery(routed.request.query())) {
        if (name == "after")
            waiter.tag = value;
    }
    waiter.exchange->hold();
    check(std::move(waiter));
}

void Feed::check(Waiter waiter)
{
    waiter.writesSeen = m_writes;
    m_core.run(request::Lane::SlowRead, waiter.caller, service::visibleStateTag,
               [this, waiter](const Result<std::string> &tag) { keepOrAnswer(waiter, tag); });
}

void Feed::keepOrAnswer(Waiter waiter, const Result<std::string> &tag)
{
    if (!tag)
        return waiter.exchange->respond(http::errorResponse(tag.error()));
    std::unique_lock lock(m_mutex);
    if (*tag == waiter.tag && !m_closed && !waiter.deadline.hasExpired()) {
        m_waiters.push_back(std::move(waiter));
        ++m_metrics.heldRequests;
        return;
    }
    lock.unlock();
    waiter.exchange->respond(http::jsonResponse(wire::toJson(FeedTag{*tag})));
}

void Feed::tick()
{
    std::list<Waiter> due;
    {
        const std::scoped_lock lock(m_mutex);
        for (auto next = m_waiters.begin(); next != m_waiters.end();) {
            const auto waiter = next++;
            if (waiter->writesSeen != m_writes || waiter->deadline.hasExpired() || waiter->exchange->isAbandoned())
                due.splice(due.end(), m_waiters, waiter);
        }
    }
    m_metrics.heldRequests -= std::ssize(due);
    for (Waiter &waiter : due) {
        if (!waiter.exchange->isAbandoned())
            check(std::move(waiter));
    }
}

void Feed::close()
{
    std::unique_lock lock(m_mutex);
    m_closed = true;
    const std::list<Waiter> waiters = std::exchange(m_waiters, {});
    lock.unlock();
    m_metrics.heldRequests -= std::ssize(waiters);
    for (const Waiter &waiter : waiters)
        keepOrAnswer(waiter, waiter.tag);
}

} // namespace leto
