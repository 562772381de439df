#include "core/client/foreign/text_backend.h"

#include "core/search/hit_collector.h"

namespace leto::foreign {

TextBackend::TextBackend()
{
    using namespace request;
    serve<GetCatalog>([this](const GetCatalog &request) { return catalogFor(request); });
    serve<Search>([this](const Search &request) { return search(request); });
    serve<ListHistory>([this](const ListHistory &request) -> ResultOf<ListHistory> {
        LETO_TRY(history, historyOf(request.namespaceId));
        return history.list(request);
    });
    serve<GetChanges>([this](const GetChanges &request) -> ResultOf<GetChanges> {
        LETO_TRY(history, historyOf(request.namespaceId));
        return history.changesOf(request.release);
    });
}

Result<SearchResults> TextBackend::search(const SearchQuery &query)
{
    constexpr std::size_t Batch = 100;
    LETO_TRY(prepared, PreparedSearch::of(query));
    LETO_TRY(catalog, catalogFor({.scope = query.scope}));
    std::vector<NamespaceInfo> namespaces = catalog.within(query.scope);
    std::ranges::sort(namespaces, {}, [](const NamespaceInfo &info) { return folded(info.address.toString()); });
    HitCollector collector(catalog.storeId, query.limit);
    for (std::size_t done = 0; done < namespaces.size();) {
        const std::span batch = std::span(namespaces).subspan(done, std::min(Batch, namespaces.size() - done));
        LETO_TRY(states, readEach(batch));
        for (const NamespaceState &state : states) {
            const std::optional<DocumentKind> kind = state.info.documentKind();
            const SearchText text = kind ? SearchText(Document(*kind, state.items)) : SearchText(state.items);
            collector.add(state.info, text, text.find(prepared));
        }
        done += batch.size();
        emit progressed(QObject::tr("Searching"), done, namespaces.size());
    }
    return collector.take();
}

} // namespace leto::foreign
