#pragma once

#include "core/service/open_api/script_call.h"

#include <mutex>

namespace leto::service::open_api {

/// The drafts whose proposals lack their latest edits. Thread-safe.
class LaggingDrafts {
public:
    struct Lagging {
        Caller caller;
        Target target;
        std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
    };

    void add(const std::string &draftId, Lagging lagging);
    /// Those whose script has paused, each with its id.
    std::vector<std::pair<std::string, Lagging>> takePaused();

private:
    std::mutex m_mutex;
    std::unordered_map<std::string, Lagging> m_drafts;
};

} // namespace leto::service::open_api
