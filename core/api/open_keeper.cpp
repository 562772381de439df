#include "core/api/open_keeper.h"

namespace leto::openapi {
namespace {

constexpr std::chrono::milliseconds ScriptPause(250);
/// Roughly what an entry takes in memory beside its text.
constexpr std::size_t EntryOverhead = 400;

} // namespace

Underlay::Underlay(std::vector<Entry> list, std::optional<Change> source)
    : entries(std::move(list)), change(std::move(source))
{
    for (const Entry &entry : entries) {
        positions.emplace(entry.key(), positions.size());
        bytes +=
            EntryOverhead + (entry.base ? entry.base->byteSize() : 0) + (entry.wanted ? entry.wanted->byteSize() : 0);
    }
}

Result<std::shared_ptr<const Underlay>> DraftKeeper::underlay(const std::string &version,
                                                              const std::function<Result<Underlay>()> &load)
{
    const QByteArray key = QByteArray::fromStdString(version);
    if (const std::scoped_lock lock(m_mutex); const auto *kept = m_underlays.object(key))
        return *kept;
    LETO_TRY(loaded, load());
    const auto shared = std::make_shared<const Underlay>(std::move(loaded));
    const std::scoped_lock lock(m_mutex);
    // The largest are the ones that must not be read again for each request.
    const qsizetype cost = std::min<qsizetype>(shared->bytes + EntryOverhead, m_underlays.maxCost() / 4);
    m_underlays.insert(key, new std::shared_ptr<const Underlay>(shared), cost);
    return shared;
}

void DraftKeeper::noteLagging(const std::string &draftId, Lagging lagging)
{
    const std::scoped_lock lock(m_mutex);
    m_lagging.insert_or_assign(draftId, std::move(lagging));
}

std::vector<std::pair<std::string, DraftKeeper::Lagging>> DraftKeeper::takePaused()
{
    std::vector<std::pair<std::string, Lagging>> paused;
    const auto limit = std::chrono::steady_clock::now() - ScriptPause;
    const std::scoped_lock lock(m_mutex);
    for (auto draft = m_lagging.begin(); draft != m_lagging.end();) {
        if (draft->second.since > limit) {
            ++draft;
            continue;
        }
        paused.emplace_back(*draft);
        draft = m_lagging.erase(draft);
    }
    return paused;
}

bool DraftKeeper::takeSweep()
{
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(m_mutex);
    if (now < m_nextSweep)
        return false;
    m_nextSweep = now + std::chrono::minutes(1);
    return true;
}

} // namespace leto::openapi
