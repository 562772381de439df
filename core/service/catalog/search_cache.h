#pragma once

#include "core/search/search_text.h"
#include "core/service/ledger.h"

namespace leto::service {

std::shared_ptr<const SearchText> searchTextOf(const NamespaceInfo &info, const Snapshot &stored);

/// What searching has read of each namespace. It keeps nothing of a first search, which is often a process's only one.
/// When it is full it keeps what it has: every search goes through the same namespaces in the same order, so dropping
/// the least recently used would leave none to use again.
class SearchCache {
public:
    void beginSearch(const Ledger &ledger);
    /// Leaves out tables whose stored bytes lack the search's clues. That is many times quicker than decoding them.
    Result<NamespaceIndex::List> sift(Ledger &ledger, NamespaceIndex::List namespaces, const PreparedSearch &search);
    Result<std::shared_ptr<const SearchText>> textOf(Ledger &ledger, const NamespaceInfo &info);

private:
    /// One of the two.
    struct Kept {
        Revision revision = 0;
        std::shared_ptr<const SearchText> text{};
        /// Its stored bytes, after foldCase().
        std::string bytes{};

        std::size_t byteSize() const { return text ? text->byteSize() : bytes.size(); }
    };

    bool hasRoomFor(const Ledger &ledger, std::size_t bytes) const;
    void keep(const Ledger &ledger, const std::string &id, Kept kept);
    Result<> siftStored(Ledger &ledger, const NamespaceIndex::List &unread, const PreparedSearch &search,
                        NamespaceIndex::List &candidates);

    std::unordered_map<std::string, Kept> m_kept;
    std::size_t m_bytes = 0;
    Revision m_generation = 0;
    Revision m_revision = 0;
    std::size_t m_searches = 0;
};

} // namespace leto::service
