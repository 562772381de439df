#include "core/service/open_api/base_entries.h"

namespace leto::service::open_api {
namespace {

/// Roughly what an entry takes in memory beside its text.
constexpr std::size_t EntryOverhead = 400;

} // namespace

BaseEntries::BaseEntries(std::vector<Entry> list, std::optional<Change> source)
    : entries(std::move(list)), change(std::move(source))
{
    for (const Entry &entry : entries) {
        positions.emplace(entry.key(), positions.size());
        bytes +=
            EntryOverhead + (entry.base ? entry.base->byteSize() : 0) + (entry.wanted ? entry.wanted->byteSize() : 0);
    }
}

Result<std::shared_ptr<const BaseEntries>> BaseEntriesCache::get(const std::string &version,
                                                                 const std::function<Result<BaseEntries>()> &load)
{
    const QByteArray key = QByteArray::fromStdString(version);
    if (const std::scoped_lock lock(m_mutex); const auto *kept = m_kept.object(key))
        return *kept;
    LETO_TRY(loaded, load());
    const auto shared = std::make_shared<const BaseEntries>(std::move(loaded));
    const std::scoped_lock lock(m_mutex);
    // The largest are the ones that must not be read again for each request.
    const qsizetype cost = std::min<qsizetype>(shared->bytes + EntryOverhead, m_kept.maxCost() / 4);
    m_kept.insert(key, new std::shared_ptr<const BaseEntries>(shared), cost);
    return shared;
}

} // namespace leto::service::open_api
