#include "core/service/open_api/lagging_drafts.h"

namespace leto::service::open_api {

void LaggingDrafts::add(const std::string &draftId, Lagging lagging)
{
    const std::scoped_lock lock(m_mutex);
    m_drafts.insert_or_assign(draftId, std::move(lagging));
}

std::vector<std::pair<std::string, LaggingDrafts::Lagging>> LaggingDrafts::takePaused()
{
    constexpr std::chrono::milliseconds ScriptPause(250);
    std::vector<std::pair<std::string, Lagging>> paused;
    const auto limit = std::chrono::steady_clock::now() - ScriptPause;
    const std::scoped_lock lock(m_mutex);
    for (auto draft = m_drafts.begin(); draft != m_drafts.end();) {
        if (draft->second.since > limit) {
            ++draft;
            continue;
        }
        paused.emplace_back(*draft);
        draft = m_drafts.erase(draft);
    }
    return paused;
}

} // namespace leto::service::open_api
