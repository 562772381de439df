#include "core/search/hit_collector.h"

namespace leto {

HitCollector::HitCollector(std::string storeId, std::size_t limit)
    : m_results{std::move(storeId)}, m_hitsLeft(std::min(limit, SearchQuery::Everything)),
      // A replacement holds each item twice, so more than half of a change's limit would be of no use.
      m_mostBytes(limit >= SearchQuery::Everything ? limits::ChangeBytes / 2 : 32 * limits::MiB)
{
}

void HitCollector::add(const NamespaceInfo &info, const SearchText &text, std::span<const SearchText::Match> matches,
                       bool inGray)
{
    m_results.total += matches.size();
    m_results.namespaceTotal += !matches.empty() && std::exchange(m_lastCounted, info.id) != info.id ? 1 : 0;
    for (std::size_t i = 0; i < matches.size() && m_hitsLeft > 0 && m_bytes < m_mostBytes; ++i, --m_hitsLeft) {
        if (i == 0)
            m_results.namespaces.push_back({.info = info, .inGray = inGray});
        m_bytes += m_results.namespaces.back().hits.emplace_back(text.hitOf(matches[i])).item->byteSize();
    }
}

} // namespace leto
