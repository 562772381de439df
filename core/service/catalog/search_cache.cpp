#include "core/service/catalog/search_cache.h"

#include "core/document/document.h"
#include "core/platform/bytes.h"
#include "core/store/log/log_bytes.h"

namespace leto::service {
namespace {

bool hasClue(std::string_view foldedBytes, const PreparedSearch &search)
{
    return std::ranges::any_of(
        search.clues, [foldedBytes](const std::string &clue) { return platform::holdsBytes(foldedBytes, clue); });
}

} // namespace

std::shared_ptr<const SearchText> searchTextOf(const NamespaceInfo &info, const Snapshot &stored)
{
    const std::optional<DocumentKind> kind = info.documentKind();
    return kind ? std::make_shared<const SearchText>(Document(*kind, stored))
                : std::make_shared<const SearchText>(stored);
}

void SearchCache::beginSearch(const Ledger &ledger)
{
    ++m_searches;
    const bool isReplaced = std::exchange(m_generation, ledger.generation()) != ledger.generation();
    if (std::exchange(m_revision, ledger.revision()) == ledger.revision())
        return;
    std::erase_if(m_kept, [&](const auto &kept) {
        const NamespaceInfo *info = isReplaced ? nullptr : ledger.findById(kept.first);
        const bool isStale = !info || info->revision != kept.second.revision;
        m_bytes -= isStale ? kept.second.byteSize() : 0;
        return isStale;
    });
}

bool SearchCache::hasRoomFor(const Ledger &ledger, std::size_t bytes) const
{
    return m_searches > 1 && m_bytes + bytes <= ledger.cacheBudget().bytesFor(Cache::Search);
}

void SearchCache::keep(const Ledger &ledger, const std::string &id, Kept kept)
{
    if (const auto old = m_kept.extract(id))
        m_bytes -= old.mapped().byteSize();
    if (!hasRoomFor(ledger, kept.byteSize()))
        return;
    m_bytes += kept.byteSize();
    m_kept.emplace(id, std::move(kept));
}

Result<NamespaceIndex::List> SearchCache::sift(Ledger &ledger, NamespaceIndex::List namespaces,
                                               const PreparedSearch &search)
{
    if (search.clues.empty())
        return namespaces;
    NamespaceIndex::List candidates;
    NamespaceIndex::List unread;
    for (const NamespaceInfo *info : namespaces) {
        const auto kept = m_kept.find(info->id);
        // A document's keys and values are not stored as they read.
        if (info->documentKind() || info->gray != 0
            || (kept != m_kept.end() && (kept->second.text || hasClue(kept->second.bytes, search))))
            candidates.push_back(info);
        else if (kept == m_kept.end())
            unread.push_back(info);
    }
    // It passes over the whole store, so it does not pay for a small part.
    constexpr std::size_t Fewest = 100;
    constexpr std::size_t SmallestShare = 16;
    if (unread.size() >= std::max(Fewest, ledger.namespaceCount() / SmallestShare))
        LETO_CHECK(siftStored(ledger, unread, search, candidates));
    else
        std::ranges::copy(unread, std::back_inserter(candidates));
    return candidates;
}

Result<> SearchCache::siftStored(Ledger &ledger, const NamespaceIndex::List &unread, const PreparedSearch &search,
                                 NamespaceIndex::List &candidates)
{
    struct Sifted {
        bool isCandidate = false;
        /// Unset once a part is not kept.
        std::optional<std::string> bytes = std::string();
    };
    std::unordered_map<std::string_view, Sifted> sifted;
    sifted.reserve(unread.size());
    for (const NamespaceInfo *info : unread)
        sifted.try_emplace(info->id);
    std::size_t held = 0;
    const auto read = [&](const std::string &id, std::optional<std::string_view> stored) {
        const auto found = sifted.find(id);
        if (found == sifted.end())
            return;
        auto &[isCandidate, bytes] = found->second;
        const std::string part = foldCase(stored.value_or(""));
        isCandidate = isCandidate || !stored || hasClue(part, search);
        held += bytes && !isCandidate ? part.size() : 0;
        if (bytes && !isCandidate && hasRoomFor(ledger, held))
            *bytes += part;
        else
            bytes.reset();
    };
    LETO_CHECK(store::visitCurrentLogBytes(ledger.database(), read));
    for (const NamespaceInfo *info : unread) {
        auto &[isCandidate, bytes] = sifted.at(info->id);
        // One with no row at all is damaged, which loading it will say.
        if (isCandidate || (bytes && bytes->empty()))
            candidates.push_back(info);
        else if (bytes)
            keep(ledger, info->id, {.revision = info->revision, .bytes = std::move(*bytes)});
    }
    return {};
}

Result<std::shared_ptr<const SearchText>> SearchCache::textOf(Ledger &ledger, const NamespaceInfo &info)
{
    if (const auto kept = m_kept.find(info.id); kept != m_kept.end() && kept->second.text)
        return kept->second.text;
    // Not head(), which would push the releases that clients are reading out of memory.
    LETO_TRY(position, ledger.load(info, info.release));
    auto text = searchTextOf(info, position.items);
    keep(ledger, info.id, {info.revision, text});
    return text;
}

} // namespace leto::service
