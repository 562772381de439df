#include "core/protocols/apollo_config/long_polls.h"

#include "core/formats/json/json_writer.h"
#include "core/model/revisions.h"

namespace leto {
namespace {

/// Of all polls together. The connections alone do not bound them, since one poll can name hundreds.
constexpr std::size_t MostWatches = 1'000'000;

void writeNotification(JsonWriter &json, const Watch &watch, std::int64_t id, const Freshness &freshness)
{
    // The name goes back exactly as it came: some clients poll again at once, for ever, if it does not.
    json.beginObject().member("namespaceName", watch.name).member("notificationId", id);
    json.key("messages").beginObject().key("details").beginObject();
    for (const auto &[address, revision] : freshness.sources)
        json.member(address.app + '+' + address.cluster + '+' + address.name, std::min(notificationIdOf(revision), id));
    json.endObject().endObject().endObject();
}

} // namespace

LongPolls::LongPolls(DeliveryView &view, InstanceTracker &instances, Metrics &metrics,
                     std::chrono::milliseconds longestHold)
    : m_view(view), m_instances(instances), m_metrics(metrics), m_longestHold(longestHold)
{
}

/// A revision that has not been announced may not be readable on another node yet, so it waits for its announcement. A
/// poll that was woken hears of as much as has been announced, or steady writing could keep it waiting for ever.
std::shared_ptr<const std::string> LongPolls::findNews(const Poll &poll, bool wasWoken) const
{
    const Revision announced = m_view.announced();
    const std::vector<Freshness> all = m_view.freshnessOf(poll.reader, poll.names);
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    bool hasNews = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Watch &watch = poll.watches[i];
        const std::int64_t id = notificationIdOf(std::min(all[i].revision, announced));
        // To a client that has never heard of it, a deleted namespace is like any unknown one.
        const bool matters = all[i].exists || watch.known > 0;
        if (id > std::max<std::int64_t>(watch.known, 0) && matters && (wasWoken || all[i].revision <= announced)) {
            writeNotification(json, watch, id, all[i]);
            hasNews = true;
        }
    }
    return hasNews ? std::make_shared<const std::string>(json.endArray().take()) : nullptr;
}

void LongPolls::wait(Reader reader, std::vector<Watch> watches, const http::ExchangePtr &exchange)
{
    std::erase_if(watches, [](const Watch &watch) { return !validateName(withoutPropertiesSuffix(watch.name)); });
    Polls arrived(1);
    Poll &poll = arrived.front();
    poll = {.reader = std::move(reader), .watches = std::move(watches), .exchange = exchange, .began = Clock::now()};
    const Time now = currentTime();
    for (Watch &watch : poll.watches) {
        m_instances.pollBegan(poll.reader, poll.names.emplace_back(withoutPropertiesSuffix(watch.name)), now);
        // An id from another server says nothing here, so the next change wakes its client. One beyond 32 bits may be
        // a whole revision, as Leto 0.2 gave, and its client is told at once where it stands.
        if (watch.known > notificationIdOf(m_view.revision()))
            watch.known = watch.known > INT32_MAX ? 1 : notificationIdOf(m_view.announced());
    }

    std::unique_lock lock(m_mutex);
    poll.answer = findNews(poll, false);
    if (poll.answer || m_closed || m_index.size() + poll.names.size() > MostWatches) {
        const bool isRefused = !poll.answer && !m_closed;
        lock.unlock();
        if (isRefused)
            std::exchange(poll.exchange, nullptr)
                ->respond(
                    http::errorResponse({ErrorKind::Unavailable, QObject::tr("The server holds too many polls")}));
        return end(arrived);
    }
    for (const std::string &name : poll.names)
        poll.entries.push_back(m_index.emplace(lineOf(name, poll.reader.env, poll.reader.app), arrived.begin()));
    m_polls.splice(m_polls.end(), arrived);
    ++m_metrics.heldPolls;
    lock.unlock();
    exchange->hold();
}

void LongPolls::announce(Revision revision)
{
    std::unique_lock lock(m_mutex);
    ++m_round;
    std::vector<Polls::iterator> concerned;
    for (const std::string &prefix : m_view.announce(revision)) {
        for (auto next = m_index.lower_bound(prefix); next != m_index.end() && next->first.starts_with(prefix);
             ++next) {
            if (std::exchange(next->second->round, m_round) != m_round)
                concerned.push_back(next->second);
        }
    }
    Polls ended;
    const Poll *previous = nullptr;
    for (const Polls::iterator poll : concerned) {
        // The instances of one app ask alike, and the index keeps them together.
        const auto question = [](const Poll &one) {
            return std::tie(one.watches, one.reader.env, one.reader.app, one.reader.cluster, one.reader.dataCenter);
        };
        poll->answer = previous && question(*previous) == question(*poll) ? previous->answer : findNews(*poll, true);
        previous = &*poll;
        if (poll->answer)
            take(poll, ended);
    }
    lock.unlock();
    end(ended);
}

void LongPolls::tick()
{
    const Clock::time_point now = Clock::now();
    Polls ended;
    std::unique_lock lock(m_mutex);
    while (!m_polls.empty() && now - m_polls.front().began >= m_longestHold)
        take(m_polls.begin(), ended);
    if (now >= m_nextSweep) {
        m_nextSweep = now + std::chrono::seconds(1);
        for (auto next = m_polls.begin(); next != m_polls.end();) {
            if (const auto poll = next++; poll->exchange->isAbandoned())
                take(poll, ended);
        }
    }
    lock.unlock();
    end(ended);
}

void LongPolls::close()
{
    Polls ended;
    std::unique_lock lock(m_mutex);
    m_closed = true;
    while (!m_polls.empty())
        take(m_polls.begin(), ended);
    lock.unlock();
    end(ended);
}

void LongPolls::take(Polls::iterator poll, Polls &ended)
{
    for (const Index::iterator entry : poll->entries)
        m_index.erase(entry);
    ended.splice(ended.end(), m_polls, poll);
    --m_metrics.heldPolls;
}

void LongPolls::end(Polls &ended)
{
    const Time now = currentTime();
    const Clock::time_point steadyNow = Clock::now();
    for (const Poll &poll : ended) {
        const bool hungUp = poll.exchange && poll.exchange->isAbandoned();
        if (poll.exchange && !hungUp) {
            const int status = poll.answer ? 200 : 304;
            m_metrics.countRequest("GET", nameOf(ClientRoute::Poll), status, steadyNow - poll.began);
            poll.exchange->respond({status, poll.answer, http::JsonInUtf8});
        }
        for (const std::string &name : poll.names)
            m_instances.pollEnded(poll.reader, name, hungUp, now);
    }
}

} // namespace leto
