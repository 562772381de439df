#pragma once

#include "core/model/change/change.h"
#include "core/store/store.h"
#include "core/store/store_health.h"

namespace leto {

/// One core's link to the others that share its store. Together they see to it that no node answers from memory with
/// less than any of them has announced. Thread-safe.
class Peers {
public:
    /// `options` gets what the core's connections must share. Others wait only for a node that `serves` from memory.
    /// `onNews` is called on some thread when the store is known to be beyond what has been published here.
    static std::unique_ptr<Peers> make(StoreOptions &options, bool serves, const std::function<void()> &onNews);
    virtual ~Peers() = default;
    Q_DISABLE_COPY_MOVE(Peers)

    /// Nothing touches the store before the first call.
    virtual void start() {}
    /// This node now answers with that revision. Calls come in order.
    virtual void published(Revision revision) = 0;
    /// Runs `then`, here or on another thread, once no node can answer with less than that committed revision.
    virtual void afterAll(Revision revision, std::function<void()> then) = 0;
    /// Whether what is published here is all that any node can have announced, or the database is out of reach.
    virtual bool isCurrent() = 0;
    virtual StoreHealth health() = 0;

    /// Shutdown has begun.
    virtual void hurry() {}
    /// Runs what afterAll() still holds, and leaves. Returns whether that ended in time.
    virtual bool close(QDeadlineTimer) { return true; }

protected:
    Peers() = default;
};

} // namespace leto
