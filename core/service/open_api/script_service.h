#pragma once

#include "core/service/open_api/base_entries.h"
#include "core/service/open_api/lagging_drafts.h"

namespace leto {
class Core;
}

namespace leto::service::open_api {

/// What a server keeps, and does, between scripts' requests. Thread-safe. It must outlive the core's threads.
class ScriptService {
public:
    ScriptService(Core &core, CacheBudget budget) : m_core(core), m_bases(budget.bytesFor(Cache::OpenDrafts)) {}

    ScriptCall scriptCall(Call &call) { return {call, m_bases, m_lagging}; }

    /// Brings the proposals of scripts that have paused up to date. At the start, and then once a minute, it also does
    /// so for what another server has left behind, and drops the drafts of tokens that are gone.
    void tick();

private:
    void catchUp(const std::string &draftId, const LaggingDrafts::Lagging &lagging);
    bool takeSweep();

    Core &m_core;
    BaseEntriesCache m_bases;
    LaggingDrafts m_lagging;
    std::mutex m_mutex;
    QDeadlineTimer m_nextSweep;
};

} // namespace leto::service::open_api
