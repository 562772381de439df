#include "core/protocols/replies/replies.h"

namespace leto {

Replies::Replies(Metrics &metrics, std::size_t capacity)
    : m_metrics(metrics), m_capacity(capacity), m_rendered(static_cast<qsizetype>(capacity))
{
    m_renderer.setMaxThreadCount(2);
}

ReplyBodyPtr Replies::find(const ReplyKey &key)
{
    const std::scoped_lock lock(m_mutex);
    const Rendered *rendered = m_rendered.object(key.place);
    return rendered && rendered->version == key.version ? rendered->body : nullptr;
}

void Replies::render(const ReplyKey &key, Rendering rendering, Done done)
{
    std::unique_lock lock(m_mutex);
    if (const Rendered *rendered = m_rendered.object(key.place); rendered && rendered->version == key.version) {
        const ReplyBodyPtr body = rendered->body;
        lock.unlock();
        return done(body);
    }
    std::vector<Done> &waiting = m_waiting[key];
    waiting.push_back(std::move(done));
    if (waiting.size() > 1)
        return;
    lock.unlock();
    ++m_metrics.repliesRendered;
    if (rendering.isQuick)
        finish(key, makeBody(rendering));
    else
        m_renderer.start([this, key, rendering = std::move(rendering)] { finish(key, makeBody(rendering)); });
}

Result<ReplyBodyPtr> Replies::makeBody(const Rendering &rendering)
{
    LETO_TRY(text, rendering.render());
    if (text.size() <= ReplyBody::LargestSmall)
        return std::make_shared<ReplyBody>(std::move(text));
    auto body = std::make_shared<ReplyBody>(m_pool->cut(text));
    if (!makeRoomFor(body))
        return fail(ErrorKind::Busy,
                    QObject::tr("Slow clients hold all the memory for large replies. Try again in a moment"));
    return body;
}

bool Replies::makeRoomFor(const ReplyBodyPtr &large)
{
    // A few can always be served, however large they are.
    constexpr std::size_t MostSurplus = 3;
    const std::scoped_lock lock(m_mutex);
    while (m_pool->bytes() > m_capacity && !m_rendered.isEmpty())
        m_rendered.setMaxCost(m_rendered.totalCost() * 3 / 4);
    m_rendered.setMaxCost(static_cast<qsizetype>(m_capacity));
    if (m_pool->bytes() <= m_capacity)
        return true;
    std::erase_if(m_surplus, std::mem_fn(&std::weak_ptr<ReplyBody>::expired));
    if (m_surplus.size() >= MostSurplus)
        return false;
    m_surplus.push_back(large);
    return true;
}

void Replies::finish(const ReplyKey &key, const Result<ReplyBodyPtr> &body)
{
    std::unique_lock lock(m_mutex);
    // One that is larger than the whole cache must still be rendered only once.
    if (body)
        m_rendered.insert(key.place, new Rendered{key.version, *body},
                          static_cast<qsizetype>(std::min((*body)->cost(), m_capacity / 2)));
    const auto waiting = m_waiting.extract(key);
    lock.unlock();
    for (const Done &done : waiting.mapped())
        done(body);
}

void Replies::compress(ReplyBodyPtr body, std::function<void()> done)
{
    // Before the renderings that wait, or a crowd of overrides would hold up those that are ready.
    constexpr int Priority = 1;
    m_renderer.start(
        [body = std::move(body), done = std::move(done)] {
            body->compress();
            done();
        },
        Priority);
}

bool Replies::waitUntilIdle(QDeadlineTimer deadline)
{
    return m_renderer.waitForDone(static_cast<int>(deadline.remainingTime()));
}

} // namespace leto
