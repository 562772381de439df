#include "core/client/foreign/text_history.h"

#include "core/document/document.h"
#include "core/model/change/compose.h"
#include "core/service/submit/document_merge.h"

namespace leto::foreign {

TextHistory::TextHistory(NamespaceInfo info, std::vector<Release> releases, Loader load)
    : m_info(std::move(info)), m_releases(std::move(releases)), m_load(std::move(load))
{
}

Result<std::size_t> TextHistory::indexOf(ReleaseNumber number) const
{
    const auto found = std::ranges::lower_bound(m_releases, number, {}, &Release::number);
    if (found == m_releases.end() || found->number != number)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no release %2"), m_info.address.toString(), number);
    return static_cast<std::size_t>(found - m_releases.begin());
}

Result<> TextHistory::walkBack(std::size_t from, const Visitor &visit) const
{
    constexpr std::size_t LargestBatch = 32;
    std::optional<Snapshot> newer;
    // Most walks end soon, so the batches start small.
    for (std::size_t left = from + 1, batch = 2; left > 0; batch = std::min(2 * batch, LargestBatch)) {
        std::vector<std::size_t> indexes;
        while (left > 0 && indexes.size() < batch)
            indexes.push_back(--left);
        LETO_TRY(texts, m_load(indexes));
        for (std::size_t i = 0; i < indexes.size(); ++i) {
            const Result<NamespaceState> state = stateOfText(m_info, texts[i]);
            Snapshot items = state ? state->items : Snapshot();
            if (newer && !visit(m_releases[indexes[i] + 1], items, *newer))
                return {};
            newer = std::move(items);
        }
    }
    visit(m_releases.front(), {}, *newer);
    return {};
}

Result<NamespaceState> TextHistory::stateAt(ReleaseNumber number) const
{
    if (number == 0)
        return NamespaceState{m_info, {}, {}};
    LETO_TRY(index, indexOf(number));
    LETO_TRY(texts, m_load({&index, 1}));
    Result<NamespaceState> state = stateOfText(m_info, texts.front());
    if (!state)
        return failAt(printable(m_info.address.toString()), state.error());
    state->release = m_releases[index];
    return state;
}

Result<NamespaceState> TextHistory::stampedStateAt(ReleaseNumber number) const
{
    // About a twentieth of a second. A key's own history has no such bound.
    constexpr std::size_t MostBytes = limits::MiB;
    constexpr std::size_t CostOfRelease = 2000;
    LETO_TRY(state, stateAt(number));
    if (number == 0)
        return std::move(state);
    const std::optional<DocumentKind> kind = m_info.documentKind();
    std::vector<ItemPtr> unstamped = keysOf(kind, state.items).items();
    KeyStamps stamps;
    std::size_t bytes = 0;
    LETO_CHECK(walkBack(*indexOf(number), [&](const Release &release, const Snapshot &before, const Snapshot &after) {
        if (release.number == number)
            state.release.counts = service::countMerged(kind, entriesBetween(kind, before, after));
        const auto stamp = std::make_shared<const Stamp>(Stamp{release.number, release.author, release.time});
        const Snapshot earlier = keysOf(kind, before);
        std::erase_if(unstamped, [&](const ItemPtr &item) {
            return !sameItem(earlier.find(item->key), item) && stamps.emplace(item->key, stamp).second;
        });
        bytes += before.byteSize() + CostOfRelease;
        return !unstamped.empty() && bytes < MostBytes;
    }));
    if (kind) {
        state.keyStamps = std::make_shared<const KeyStamps>(std::move(stamps));
        return std::move(state);
    }
    for (const auto &[key, stamp] : stamps)
        state.items.put({state.items.find(key), stamp});
    return std::move(state);
}

Result<ItemChangeSet> TextHistory::changesOf(ReleaseNumber number) const
{
    LETO_TRY(index, indexOf(number));
    ItemChangeSet set = editOf(m_info, {});
    set.baseRelease = index == 0 ? 0 : m_releases[index - 1].number;
    LETO_CHECK(walkBack(index, [&](const Release &, const Snapshot &before, const Snapshot &after) {
        set.baseItemCount = keysOf(m_info.documentKind(), before).size();
        set.entries = entriesBetween(m_info.documentKind(), before, after);
        return false;
    }));
    return set;
}

Result<std::vector<HistoryRecord>> TextHistory::list(const HistoryQuery &query) const
{
    const auto end =
        query.before ? std::ranges::lower_bound(m_releases, *query.before, {}, &Release::number) : m_releases.end();
    std::vector<HistoryRecord> records;
    if (end == m_releases.begin() || query.limit == 0)
        return records;
    const std::optional<DocumentKind> kind = m_info.documentKind();
    LETO_CHECK(walkBack(
        end - m_releases.begin() - 1, [&](const Release &release, const Snapshot &before, const Snapshot &after) {
            HistoryRecord record{release};
            if (query.key) {
                const auto syntax = *query.key == DocumentKey ? std::nullopt : kind;
                record.entry = Entry{keysOf(syntax, before).find(*query.key), keysOf(syntax, after).find(*query.key)};
                if (sameItem(record.entry->base, record.entry->wanted))
                    return true;
            }
            std::vector<Entry> entries = entriesBetween(kind, before, after);
            record.release.counts = service::countMerged(kind, entries);
            if (release.title.empty() && !entries.empty())
                record.release.title = suggestTitle({.id = {}, .sets = {editOf(m_info, std::move(entries))}});
            records.push_back(std::move(record));
            return records.size() < query.limit;
        }));
    return records;
}

void TextHistory::stamp(std::span<Conflict> conflicts) const
{
    constexpr std::size_t MostReleases = 50;
    std::size_t visited = 0;
    const auto isOpen = [](const Conflict &conflict) { return !conflict.changedIn; };
    std::ignore =
        walkBack(m_releases.size() - 1, [&](const Release &release, const Snapshot &before, const Snapshot &after) {
            const Snapshot earlier = keysOf(m_info.documentKind(), before);
            const Snapshot later = keysOf(m_info.documentKind(), after);
            for (Conflict &conflict : conflicts) {
                if (isOpen(conflict) && !sameItem(earlier.find(conflict.key), later.find(conflict.key)))
                    conflict.changedIn = {release.number, release.author, release.time};
            }
            return ++visited < MostReleases && std::ranges::any_of(conflicts, isOpen);
        });
}

} // namespace leto::foreign
