#pragma once

#include "core/search/search_text.h"

namespace leto {

/// Lists matches while the bounds last, and counts them all.
class HitCollector {
public:
    HitCollector(std::string storeId, std::size_t limit);

    /// A namespace's gray change comes right after its release, with the same `info`.
    void add(const NamespaceInfo &info, const SearchText &text, std::span<const SearchText::Match> matches,
             bool inGray = false);
    SearchResults take() { return std::move(m_results); }

private:
    SearchResults m_results;
    std::string m_lastCounted;
    std::size_t m_hitsLeft;
    const std::size_t m_mostBytes;
    std::size_t m_bytes = 0;
};

} // namespace leto
