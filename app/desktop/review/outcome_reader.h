#pragma once

#include "app/desktop/review/change_model.h"
#include "core/client/backend.h"

namespace leto {

/// Keeps a model's TextOutcomes in step with its change and ticks. It takes one document at a time, on another thread.
class OutcomeReader : public QObject {
    Q_OBJECT

public:
    OutcomeReader(Backend &backend, ChangeModel &model, QObject *parent);

    /// For when releases may read otherwise than before: marking a key seals its past values.
    void readAgain();

private:
    void restart();
    void proceed();
    void workOut(std::uint32_t index, const std::optional<Reply<NamespaceState>> &release, bool isCurrent);
    std::optional<Reply<NamespaceState>> releaseUnder(const ItemChangeSet &set);

    Backend &m_backend;
    ChangeModel &m_model;
    /// By the id of the namespace, with the number of the release.
    std::map<std::string, std::pair<ReleaseNumber, Reply<NamespaceState>>> m_releases;
    /// The first set that has not been looked at since the model last changed.
    std::uint32_t m_next = 0;
    bool m_isBusy = false;
};

} // namespace leto
