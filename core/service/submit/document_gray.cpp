#include "core/service/submit/document_gray.h"

#include "core/document/gray.h"
#include "core/document/key_names.h"
#include "core/document/layers.h"
#include "core/model/change/entry_effect.h"
#include "core/model/items/secret_text.h"
#include "core/service/submit/document_merge.h"

#include <set>
#include <unordered_set>

namespace leto::service {
namespace {

/// Each item is held, also if the release has the same: a later one may drop a secret that this text still needs.
std::vector<Entry> grayEntriesOfText(const Document &released, const Document &wanted)
{
    const ItemPtr base = released.stored().find(DocumentKey);
    const ItemPtr text = wanted.stored().find(DocumentKey);
    if (!base && !text)
        return {};
    std::vector<Entry> entries{{sameItem(base, text) ? nullptr : base, text}};
    for (const Row &row : wanted.stored()) {
        if (row.item->key != DocumentKey && row.item->isSecret())
            entries.push_back({released.stored().find(row.item->key), row.item});
    }
    return entries;
}

class GrayMerger {
public:
    GrayMerger(const ItemChangeSet &set, const Document &released, std::span<const Entry> stored)
        : m_address(set.address), m_released(released), m_stored(stored)
    {
        std::unordered_map<std::string_view, const Entry *> byKey;
        for (const Entry &entry : stored)
            byKey.emplace(entry.key(), &entry);
        for (const Entry &entry : set.entries) {
            const auto known = byKey.find(entry.key());
            (known != byKey.end() && *known->second == entry ? m_carried : m_fresh).push_back(entry);
        }
    }

    Result<DocumentMerge> run()
    {
        LETO_TRY(entries, hasWholeText(m_fresh) ? replaceText() : hasWholeText(m_carried) ? joinText() : joinKeys());
        LETO_TRY(layered, layOver(m_released, entries));
        return DocumentMerge{std::move(entries), std::move(m_conflicts), std::move(layered)};
    }

private:
    Result<DocumentMerge> mergeWithRelease(std::span<const Entry> entries)
    {
        LETO_TRY(merged, mergeSent(m_address, m_released, entries));
        m_conflicts = std::move(merged.conflicts);
        return std::move(merged);
    }

    /// Of the earlier gray change, only the secrets stay that the new text has a place for.
    Result<std::vector<Entry>> replaceText()
    {
        const ItemPtr text = std::ranges::find(m_fresh, DocumentKey, &Entry::key)->wanted;
        const Document wanted = Document::ofText(m_released.kind(), text ? text->value.plainOrEmpty() : "");
        std::vector<Entry> entries = m_fresh;
        const Document sent = layOver(m_released, m_stored).value_or(Document());
        for (Entry &secret : secretsKeptIn(wanted, sent, m_released)) {
            const auto hasIt = [&](const Entry &entry) {
                return entry.wanted && sameValue(*entry.wanted, *secret.wanted);
            };
            if (std::ranges::any_of(m_carried, hasIt) && std::ranges::count(m_fresh, secret.key(), &Entry::key) == 0)
                entries.push_back(std::move(secret));
        }
        LETO_TRY(merged, mergeWithRelease(entries));
        return grayEntriesOfText(m_released, merged.merged);
    }

    /// It stays a whole text. New keys go into it, and new hunks of a text without keys take its place.
    Result<std::vector<Entry>> joinText()
    {
        if (m_fresh.empty())
            return std::vector(m_stored.begin(), m_stored.end());
        LETO_TRY(sent, layOver(m_released, m_stored));
        LETO_TRY(wanted, joinedTo(sent));
        std::vector<Entry> entries = grayEntriesOfText(m_released, wanted);
        // Releasing it to all must not undo what has been released since it was first sent.
        if (const ItemPtr &base = std::ranges::find(m_stored, DocumentKey, &Entry::key)->base;
            base && sent.hasKeys() && !entries.empty())
            entries.front().base = base;
        return entries;
    }

    Result<Document> joinedTo(const Document &sent)
    {
        // The sealed items of the text itself have the names that they have there.
        const auto isSealedItem = [&](const Entry &entry) {
            return entry.wanted && entry.wanted->isSecret() && entry.wanted->path.empty()
                && sent.stored().find(entry.key()) && sameItem(entry.base, m_released.stored().find(entry.key()));
        };
        if (std::ranges::all_of(m_fresh, isSealedItem)) {
            Snapshot stored = sent.stored();
            for (const Entry &entry : m_fresh)
                stored.put({entry.wanted, nullptr});
            return Document(sent.kind(), std::move(stored));
        }
        LETO_TRY(merged, mergeWithRelease(m_fresh));
        if (!sent.hasKeys() || !merged.merged.hasKeys())
            return std::move(merged.merged);
        return overwrite(m_address, sent, keysToWrite(std::move(merged.entries), sent));
    }

    Result<std::vector<Entry>> joinKeys()
    {
        // Without the text that they were stored with, these are no edits of their keys.
        if (hasWholeText(m_stored))
            std::erase_if(m_carried, onlyRestates);
        LETO_TRY(merged, mergeWithRelease(m_fresh));
        if (!m_fresh.empty() && !merged.merged.hasKeys())
            return grayEntriesOfText(m_released, merged.merged);

        std::vector<Entry> entries = m_carried;
        const std::vector<Entry> lists = takeReopenedLists(entries);
        std::vector<std::string> pinned = keysThatChangeNothing(merged.merged);
        Document wanted = merged.merged;
        if (!lists.empty()) {
            LETO_TRY(sent, layOver(m_released, lists));
            std::vector<Entry> written = keysToWrite(std::move(merged.entries), sent);
            addTakenBack(lists, sent, written);
            LETO_TRY(joined, overwrite(m_address, sent, std::move(written)));
            wanted = std::move(joined);
        } else if (m_fresh.empty()) {
            return entries;
        }
        std::vector<Entry> added = grayEntriesOf(m_released, wanted, pinned);
        if (hasWholeText(added))
            return grayEntriesOfText(m_released, wanted);
        std::unordered_set<std::string_view> units;
        for (const Entry &entry : added)
            units.insert(layerUnitOf(entry.key()));
        std::erase_if(entries, [&](const Entry &entry) { return units.contains(layerUnitOf(entry.key())); });
        std::ranges::move(added, std::back_inserter(entries));
        return entries;
    }

    /// Takes out of `carried` the lists that the set edits or carries only a part of, and returns them as stored.
    std::vector<Entry> takeReopenedLists(std::vector<Entry> &carried) const
    {
        std::unordered_map<std::string_view, int> missing;
        for (const Entry &entry : m_carried)
            --missing[outerListOf(entry.key())];
        missing.erase(std::string_view());
        for (const std::span<const Entry> entries : {m_stored, std::span(m_fresh)}) {
            for (const Entry &entry : entries) {
                if (const auto list = missing.find(outerListOf(entry.key())); list != missing.end())
                    ++list->second;
            }
        }
        const auto isReopened = [&](const Entry &entry) {
            const auto list = missing.find(outerListOf(entry.key()));
            return list != missing.end() && list->second > 0;
        };
        std::erase_if(carried, isReopened);
        std::vector<Entry> lists;
        std::ranges::copy_if(m_stored, std::back_inserter(lists), isReopened);
        return lists;
    }

    /// Those are held against later releases.
    std::vector<std::string> keysThatChangeNothing(const Document &merged) const
    {
        std::vector<std::string> keys;
        for (const Entry &entry : m_fresh) {
            if (entry.wanted && !onlyMoves(entry) && sameItem(m_released.keys().find(entry.key()), entry.wanted)
                && sameItem(merged.keys().find(entry.key()), entry.wanted))
                keys.push_back(entry.key());
        }
        return keys;
    }

    /// What the set's new entries do to the release, without hunks, and with the keys that it wants as released.
    std::vector<Entry> keysToWrite(std::vector<Entry> effective, const Document &sent) const
    {
        std::erase_if(effective, isHunk);
        std::unordered_set<std::string> written;
        for (const Entry &entry : effective)
            written.insert(entry.key());
        for (const Entry &entry : m_fresh) {
            if (!written.contains(entry.key()) && sameItem(m_released.keys().find(entry.key()), entry.wanted))
                addAsReleased(entry.key(), sent, effective);
        }
        return effective;
    }

    /// An element that the set leaves out of a list is as the release has it.
    void addTakenBack(std::span<const Entry> lists, const Document &sent, std::vector<Entry> &written) const
    {
        std::unordered_set<std::string_view> named;
        for (const std::vector<Entry> *entries : {&m_carried, &m_fresh}) {
            for (const Entry &entry : *entries)
                named.insert(entry.key());
        }
        for (const Entry &entry : lists) {
            if (!named.contains(entry.key()))
                addAsReleased(entry.key(), sent, written);
        }
    }

    void addAsReleased(const std::string &key, const Document &sent, std::vector<Entry> &entries) const
    {
        if (Entry entry{sent.keys().find(key), m_released.keys().find(key)}; !sameItem(entry.base, entry.wanted))
            entries.push_back(std::move(entry));
    }

    const Address &m_address;
    const Document &m_released;
    std::span<const Entry> m_stored;
    std::vector<Entry> m_carried;
    std::vector<Entry> m_fresh;
    std::vector<Conflict> m_conflicts;
};

} // namespace

Result<DocumentMerge> mergeDocumentGray(const ItemChangeSet &set, const Document &released,
                                        std::span<const Entry> stored)
{
    return GrayMerger(set, released, stored).run();
}

void trimDocumentGray(std::vector<Entry> &gray, std::span<const Entry> released, const Document &result)
{
    if (!released.empty() && (hasWholeText(gray) || !result.hasKeys()))
        return gray.clear();
    std::set<std::string, std::less<>> units;
    for (const Entry &entry : released) {
        // A whole text brings its sealed items along, changed or not.
        if (!onlyMoves(entry) && !(onlyRestates(entry) && holdsSecret(entry)))
            units.emplace(layerUnitOf(entry.key()));
    }
    // A key also hides one above or below it.
    std::erase_if(gray, [&](const Entry &entry) {
        const std::string unit(layerUnitOf(entry.key()));
        for (std::size_t dot = unit.find('.'); dot != std::string::npos; dot = unit.find('.', dot + 1)) {
            if (units.contains(std::string_view(unit).substr(0, dot)))
                return true;
        }
        const auto below = units.lower_bound(unit + '.');
        return units.contains(unit) || (below != units.end() && below->starts_with(unit + '.'));
    });
}

} // namespace leto::service
