#include "core/protocols/leto/feed.h"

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
    m_core.run(request::Lane::SlowRead, waiter.caller, std::bind_front(&service::FeedTags::tagOf, &m_tags),
               [this, waiter](const Result<std::string> &tag) { keepOrAnswer(waiter, tag); });
}

/// In one transaction. A waiter that is refused goes the way of any request, which audits that.
void Feed::checkTogether(std::list<Waiter> due)
{
    const auto waiters = std::make_shared<std::list<Waiter>>(std::move(due));
    for (Waiter &waiter : *waiters)
        waiter.writesSeen = m_writes;
    const auto findTags = [this, waiters](Call &shared) -> Result<std::vector<std::string>> {
        std::vector<std::string> tags;
        for (const Waiter &waiter : *waiters) {
            Call call(shared.ledger, waiter.caller);
            tags.push_back(call.authenticate() ? m_tags.tagOf(call).value_or("") : "");
        }
        return tags;
    };
    m_core.runForAnyone(
        request::Lane::SlowRead, {}, findTags, [this, waiters](const Result<std::vector<std::string>> &tags) {
            for (std::size_t i = 0; Waiter & waiter : *waiters) {
                const Result<std::string> tag = tags ? Result<std::string>((*tags)[i++]) : Failure(tags.error());
                if (tag && tag->empty())
                    check(std::move(waiter));
                else
                    keepOrAnswer(std::move(waiter), tag);
            }
        });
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
    due.remove_if([](const Waiter &waiter) { return waiter.exchange->isAbandoned(); });
    if (!due.empty())
        checkTogether(std::move(due));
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
