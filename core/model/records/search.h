#pragma once

#include "core/model/records/release.h"

namespace leto {

struct SearchQuery {
    /// The limit to ask for when the results are to become a replacement.
    static constexpr std::size_t Everything = 1'000'000;

    std::string text;
    /// The text is an RE2 pattern, which may match any part of a field.
    bool isPattern = false;
    bool matchCase = false;
    bool keys = true;
    bool values = true;
    bool comments = true;
    Scope scope{};
    /// The most hits to return. Very large values end the list sooner.
    std::size_t limit = 1000;
};

struct SearchHit {
    /// A secret comes with an empty value, and is found only by its key and comment.
    ItemPtr item;
    bool inKey = false;
    bool inValue = false;
    bool inComment = false;
    /// The key before it, or "" for the first: where a renamed key goes.
    std::string after{};
    /// In a document, the line of its key; otherwise 0.
    int line = 0;
};

struct NamespaceHits {
    /// At the release that was searched.
    NamespaceInfo info;
    /// In item order.
    std::vector<SearchHit> hits{};
    /// The hits are in its gray change, and not in its release.
    bool inGray = false;
};

struct SearchResults {
    std::string storeId{};
    /// In the order of their addresses.
    std::vector<NamespaceHits> namespaces{};
    /// All items that match, and the namespaces that they are in, whether or not they are listed.
    std::size_t total = 0;
    std::size_t namespaceTotal = 0;

    std::size_t listed() const
    {
        std::size_t count = 0;
        for (const NamespaceHits &found : namespaces)
            count += found.hits.size();
        return count;
    }
};

} // namespace leto
