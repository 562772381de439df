#include "core/model/limits.h"
#include "core/search/search_text.h"
#include "core/service/catalog/search_cache.h"
#include "core/service/catalog/search_handlers.h"
#include "core/service/served/served_state.h"

#include <QThreadStorage>

namespace leto::service {
namespace {

NamespaceIndex::List namespacesToSearch(const Call &call, const Scope &scope)
{
    NamespaceIndex::List namespaces = call.visibleWithin(scope);
    std::erase_if(namespaces,
                  [](const NamespaceInfo *info) { return info->deleted || (info->release == 0 && info->gray == 0); });
    return namespaces;
}

/// Lists matches while the bounds last, and counts them all.
class HitCollector {
public:
    explicit HitCollector(std::size_t limit)
        : m_hitsLeft(std::min(limit, SearchQuery::Everything)),
          // A replacement holds each item twice, so more than half of a change's limit would be of no use.
          m_mostBytes(limit >= SearchQuery::Everything ? limits::ChangeBytes / 2 : 32 * limits::MiB)
    {
    }

    void add(const NamespaceInfo &info, const SearchText &text, std::span<const SearchText::Match> matches,
             bool inGray = false)
    {
        results.total += matches.size();
        results.namespaceTotal += !matches.empty() && std::exchange(m_lastCounted, &info) != &info ? 1 : 0;
        for (std::size_t i = 0; i < matches.size() && m_hitsLeft > 0 && m_bytes < m_mostBytes; ++i, --m_hitsLeft) {
            if (i == 0)
                results.namespaces.push_back({.info = info, .inGray = inGray});
            m_bytes += results.namespaces.back().hits.emplace_back(text.hitOf(matches[i])).item->byteSize();
        }
    }

    SearchResults results{};

private:
    const NamespaceInfo *m_lastCounted = nullptr;
    std::size_t m_hitsLeft;
    const std::size_t m_mostBytes;
    std::size_t m_bytes = 0;
};

/// What some clients get in place of the release.
Result<> searchGray(Ledger &ledger, const NamespaceInfo &info, const PreparedSearch &search, HitCollector &collector)
{
    LETO_TRY(servable, ServedState(ledger).find(info.address));
    if (!servable || !servable->gray)
        return {};
    const bool isDocument = info.documentKind().has_value();
    Snapshot items;
    for (const Entry &entry : servable->gray->entries) {
        if (entry.wanted && (isDocument || !sameItem(entry.base, entry.wanted)))
            items.put({entry.wanted, nullptr});
    }
    const std::vector texts{isDocument && items.find(DocumentKey)
                                ? searchTextOf(info, items)
                                : std::make_shared<const SearchText>(items, isDocument)};
    collector.add(info, *texts.front(), findInEach(texts, search).front(), true);
    return {};
}

} // namespace

Result<SearchResults> handle(Call &call, const request::Search &request)
{
    // Texts that the cache has no room for are held only for as long as their batch.
    constexpr std::size_t BatchBytes = 64 * limits::MiB;
    LETO_TRY(search, PreparedSearch::of(request));
    // A core answers slow reads on one thread, so this is one cache for each core, and ends with it.
    static QThreadStorage<SearchCache> caches;
    SearchCache &cache = caches.localData();
    cache.beginSearch(call.ledger);

    HitCollector collector(request.limit);
    collector.results.storeId = call.ledger.storeId();
    LETO_TRY(namespaces, cache.sift(call.ledger, namespacesToSearch(call, request.scope), search));
    sortByAddress(namespaces);
    for (std::span rest(namespaces); !rest.empty();) {
        std::vector<std::shared_ptr<const SearchText>> batch;
        for (std::size_t bytes = 0; batch.size() < rest.size() && bytes < BatchBytes;) {
            LETO_TRY(text, cache.textOf(call.ledger, *rest[batch.size()]));
            bytes += batch.emplace_back(std::move(text))->byteSize();
        }
        const std::vector<std::vector<SearchText::Match>> matches = findInEach(batch, search);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            collector.add(*rest[i], *batch[i], matches[i]);
            if (rest[i]->gray != 0)
                LETO_CHECK(searchGray(call.ledger, *rest[i], search, collector));
        }
        rest = rest.subspan(batch.size());
    }
    return std::move(collector.results);
}

} // namespace leto::service
