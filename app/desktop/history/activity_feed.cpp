#include "app/desktop/history/activity_feed.h"

namespace leto {

void ActivityFeed::setQuery(ActivityQuery query)
{
    delete std::exchange(m_request, nullptr);
    m_query = std::move(query);
    m_changes.clear();
    m_next = INT64_MAX;
    m_isBehind = false;
    loadOlder();
}

void ActivityFeed::stop()
{
    delete std::exchange(m_request, nullptr);
    emit changed();
}

void ActivityFeed::ask(const ActivityQuery &query, const std::function<void(ChangeList)> &take)
{
    m_request = new QObject(this);
    whenDone(m_backend.call(request::ListActivity{query}), m_request, [this, take](Result<ChangeList> page) {
        std::exchange(m_request, nullptr)->deleteLater();
        if (!page)
            return emit failed(page.error().message);
        take(std::move(*page));
        if (m_isBehind)
            catchUp();
        emit changed();
    });
}

void ActivityFeed::loadOlder()
{
    if (isLoading() || !m_next)
        return;
    ActivityQuery query = m_query;
    query.before = m_next;
    ask(query, [this](ChangeList page) {
        std::ranges::move(page.changes, std::back_inserter(m_changes));
        m_next = page.next;
        // The service ends a page once it has looked at so many.
        if (page.changes.empty())
            loadOlder();
    });
}

void ActivityFeed::catchUp()
{
    m_isBehind = isLoading();
    if (m_isBehind)
        return;
    ActivityQuery query = m_query;
    if (!m_changes.empty())
        query.since = m_changes.front().time;
    ask(query, [this](ChangeList page) {
        const auto known = m_changes.empty()
            ? page.changes.end()
            : std::ranges::find(page.changes, m_changes.front().changeId, &ChangeRecord::changeId);
        if (known != page.changes.end())
            m_changes.insert(m_changes.begin(), page.changes.begin(), known);
        // Too many have come, or the store has been restored.
        else if (!m_changes.empty() || !page.changes.empty())
            setQuery(m_query);
    });
}

} // namespace leto
