#pragma once

#include "core/api/open_call.h"

#include <QCache>

#include <mutex>

namespace leto::openapi {

/// The entries that a draft's edits are laid over: its proposal's or, for a branch, the gray change's.
struct Underlay {
    explicit Underlay(std::vector<Entry> list = {}, std::optional<Change> source = {});

    std::vector<Entry> entries;
    std::unordered_map<std::string, std::size_t> positions;
    /// The proposal's change, less these entries. Its author may have added to it in the window.
    std::optional<Change> change;
    std::size_t bytes = 0;
};

/// What the server remembers about drafts between requests. Thread-safe.
class DraftKeeper {
public:
    /// A draft whose proposal lacks its latest edits.
    struct Lagging {
        Caller caller;
        Target target;
        std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
    };

    /// `capacity` bounds the bytes of the underlays that it keeps.
    explicit DraftKeeper(std::size_t capacity) : m_underlays(static_cast<qsizetype>(capacity)) {}

    /// `version` must change whenever the content does, so what is kept is right in any transaction and on any node.
    Result<std::shared_ptr<const Underlay>> underlay(const std::string &version,
                                                     const std::function<Result<Underlay>()> &load);

    void noteLagging(const std::string &draftId, Lagging lagging);
    /// Those whose script has paused.
    std::vector<std::pair<std::string, Lagging>> takePaused();
    /// Whether it is time to go through the stored drafts: at first, and then once a minute.
    bool takeSweep();

private:
    std::mutex m_mutex;
    QCache<QByteArray, std::shared_ptr<const Underlay>> m_underlays;
    std::unordered_map<std::string, Lagging> m_lagging;
    std::chrono::steady_clock::time_point m_nextSweep = std::chrono::steady_clock::now();
};

} // namespace leto::openapi
