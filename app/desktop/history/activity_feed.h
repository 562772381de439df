#pragma once

#include "core/client/backend.h"
#include "core/model/requests/activity_requests.h"

namespace leto {

/// The changes that match a query, newest first, loaded a page at a time.
class ActivityFeed : public QObject {
    Q_OBJECT

public:
    ActivityFeed(Backend &backend, QObject *parent) : QObject(parent), m_backend(backend) {}

    const std::vector<ChangeRecord> &changes() const { return m_changes; }
    bool isLoading() const { return m_request != nullptr; }
    bool hasOlder() const { return m_next.has_value(); }

    void setQuery(ActivityQuery query);
    void loadOlder();
    /// Adds those that have come since.
    void catchUp();
    /// Ends a search that is still going back.
    void stop();

signals:
    void changed();
    void failed(const QString &message);

private:
    void ask(const ActivityQuery &query, const std::function<void(ChangeList)> &take);

    Backend &m_backend;
    ActivityQuery m_query;
    std::vector<ChangeRecord> m_changes;
    std::optional<std::int64_t> m_next;
    /// Deleting it drops the reply.
    QObject *m_request = nullptr;
    bool m_isBehind = false;
};

} // namespace leto
