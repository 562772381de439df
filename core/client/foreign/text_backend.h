#pragma once

#include "core/client/foreign/foreign_backend.h"
#include "core/client/foreign/text_history.h"
#include "core/model/requests/search_requests.h"

namespace leto::foreign {

/// A backend whose namespaces are texts. It answers for history and search.
class TextBackend : public ForeignBackend {
protected:
    TextBackend();

    virtual Result<Catalog> catalogFor(const request::GetCatalog &request) = 0;
    virtual Result<TextHistory> historyOf(const std::string &namespaceId) = 0;
    /// The current states, without those that cannot be read as text.
    virtual Result<std::vector<NamespaceState>> readEach(std::span<const NamespaceInfo> namespaces) = 0;

private:
    Result<SearchResults> search(const SearchQuery &query);
};

} // namespace leto::foreign
