#include "core/model/limits.h"
#include "core/search/hit_collector.h"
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

    HitCollector collector(call.ledger.storeId(), request.limit);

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
    return collector.take();
}

} // namespace leto::service
