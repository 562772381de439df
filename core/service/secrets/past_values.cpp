#include "core/service/secrets/past_values.h"

#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/seal_keys.h"
#include "core/secrets/whole_text.h"
#include "core/store/log/release_log.h"

namespace leto::service {
namespace {

constexpr std::size_t ShortestDistinctiveValue = 8;

bool isInList(std::string_view key)
{
    return !outerListOf(key).empty();
}

/// The keys of `earlier` with the item's value that `later` no longer has so: what it was before a rename or a move.
void addMovedKeys(const Item &item, const std::string &marked, const Document &later, const Document &earlier,
                  PastValues::Names &names)
{
    for (const Row &row : earlier.keys()) {
        if (!sameValue(*row.item, item))
            continue;
        const ItemPtr now = later.keys().find(row.item->key);
        if (!now || (isInList(now->key) && !sameValue(*now, item)))
            names.emplace(row.item->key, marked);
    }
}

/// What keys of `later` are called in `earlier`.
PastValues::Names followBack(const PastValues::Names &names, const Document &later, const Document &earlier)
{
    std::optional<Counterparts> counterparts;
    PastValues::Names found;
    for (const auto &[name, marked] : names) {
        // Outside a list a name is the key, also across releases that lack it.
        if (!isInList(name))
            found.emplace(name, marked);
        const ItemPtr item = later.keys().find(name);
        if (!item)
            continue;
        if (isInList(name) && !counterparts)
            counterparts.emplace(earlier, later);
        const std::string &former = isInList(name) ? counterparts->nameOf(*item) : name;
        if (earlier.keys().find(former))
            found.emplace(former, marked);
        else
            addMovedKeys(*item, marked, later, earlier, found);
    }
    return found;
}

const std::string *findOrNull(const auto &map, const auto &key)
{
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

} // namespace

PastValues::PastValues(Document current, std::span<const std::string> keys, const PlainElements *plain)
    : m_current(std::move(current)), m_plain(plain)
{
    for (const std::string &key : keys)
        m_marked.emplace(key, key);
}

Result<> PastValues::find(Database &database, const NamespaceInfo &info)
{
    Document later = m_current;
    Names names;
    // Entries name keys as the text before them does, so these are added once that has been reached.
    Names namedByEntries;
    return store::visitPast(
        database, info, [&](ReleaseNumber number, const Snapshot &stored, std::span<const Entry> keys) -> Result<> {
            const Document text(m_current.kind(), stored);
            if (number == info.release) {
                findInCurrent(keys);
                if (m_plain)
                    noteValues(text, m_inCurrent);
                names = m_inCurrent;
            } else if (text.hasKeys()) {
                names = followBack(names, later, text);
                names.merge(std::exchange(namedByEntries, {}));
                Names &sharing = m_byRelease[number] = names;
                noteValues(text, sharing);
                later = text;
            }
            for (const Entry &entry : keys) {
                const std::string *marked = findOrNull(number == info.release ? m_marked : names, entry.key());
                if (marked && !entry.renamedFrom.empty())
                    namedByEntries.emplace(entry.renamedFrom, *marked);
                if (marked && entry.base && wasPlain(*entry.base))
                    namedByEntries.emplace(entry.key(), *marked);
            }
            return {};
        });
}

void PastValues::findInCurrent(std::span<const Entry> marking)
{
    std::map<std::string, std::string> bySealedText;
    for (const Entry &entry : marking) {
        if (entry.wanted && entry.wanted->isSecret() && m_marked.contains(entry.key()))
            bySealedText.emplace(entry.wanted->value.encoded(), entry.key());
    }
    for (const Row &row : m_current.keys()) {
        const std::string *marked =
            row.item->isSecret() ? findOrNull(bySealedText, row.item->value.encoded()) : nullptr;
        if (marked || (row.item->isSecret() && m_marked.contains(row.item->key)))
            m_inCurrent.emplace(row.item->key, marked ? *marked : row.item->key);
    }
    for (const auto &[name, marked] : m_marked) {
        if (!isInList(name))
            m_inCurrent.emplace(name, marked);
    }
}

PastValues::Names PastValues::findIn(const Document &text)
{
    if (!text.hasKeys())
        return {};
    Names names = m_current.hasKeys() ? followBack(m_inCurrent, m_current, text) : m_marked;
    for (const Row &row : text.keys()) {
        if (const std::string *marked = ownerOf(*row.item))
            names.emplace(row.item->key, *marked);
    }
    noteValues(text, names);
    return names;
}

/// Adds the keys that share one of the values through an alias.
void PastValues::noteValues(const Document &text, Names &names)
{
    for (const Row &row : m_plain &&text.hasKeys() ? text.keys() : Snapshot()) {
        std::string name = secrecyNameOf(row.item->key);
        if (m_marked.contains(name) && !m_plain->contains({name, row.item->value.plainOrEmpty()}))
            names.emplace(row.item->key, std::move(name));
    }
    std::map<std::size_t, std::string> byPlace;
    for (const auto &[name, marked] : names) {
        if (const KeyPlace *place = text.placeOf(name))
            byPlace.emplace(place->span.begin, marked);
    }
    for (const Row &row : byPlace.empty() ? Snapshot() : text.keys()) {
        if (const std::string *marked = findOrNull(byPlace, text.placeOf(row.item->key)->span.begin)) {
            names.emplace(row.item->key, *marked);
            note(*row.item, *marked);
        }
    }
}

void PastValues::note(const Item &item, const std::string &marked)
{
    const std::string *value = item.value.plain();
    if (!value || standsForSecret(*value)
        || !m_owners.emplace(std::pair(withoutIndexes(item.key), *value), marked).second)
        return;
    if (value->size() >= ShortestDistinctiveValue && m_current.text().find(*value) == std::string::npos)
        m_distinctive.emplace(*value, marked);
}

const PastValues::Names &PastValues::namesAt(ReleaseNumber number) const
{
    const auto found = m_byRelease.find(number);
    return found == m_byRelease.end() ? m_inCurrent : found->second;
}

const std::string *PastValues::markedNameOf(std::string_view key, ReleaseNumber base) const
{
    return findOrNull(namesAt(base), key);
}

const std::string *PastValues::ownerOf(const Item &item) const
{
    return item.isSecret() ? nullptr : findOrNull(m_owners, std::pair(withoutIndexes(item.key), *item.value.plain()));
}

const std::string *PastValues::ownerOfCopyIn(std::string_view text) const
{
    const auto found = std::ranges::find_if(
        m_distinctive, [&](const auto &known) { return text.find(known.first) != std::string_view::npos; });
    return found == m_distinctive.end() ? nullptr : &found->second;
}

} // namespace leto::service
