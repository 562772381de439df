#include "core/compare/document_edits.h"

#include "core/compare/given_lists.h"
#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/model/change/compose.h"
#include "core/model/change/merge.h"
#include "core/secrets/seal_keys.h"
#include "core/secrets/sealing.h"

#include <unordered_set>

namespace leto {

std::string_view parentKeyOf(std::string_view key)
{
    const std::size_t end = key.ends_with(']') ? key.rfind('[') : key.find_last_of(".]");
    if (end == std::string_view::npos)
        return {};
    return key.substr(0, key[end] == ']' ? end + 1 : end);
}

std::vector<ItemPtr> keysBelow(const Snapshot &keys, std::string_view parent)
{
    std::vector<ItemPtr> items;
    for (const Row &row : keys) {
        const std::string &key = row.item->key;
        if (key.size() > parent.size() && key.starts_with(parent)
            && (key[parent.size()] == '.' || key[parent.size()] == '[') && !parent.empty())
            items.push_back(row.item);
    }
    return items;
}

ItemChangeSet editOfKeys(const NamespaceState &state, std::vector<Entry> entries)
{
    ItemChangeSet set = editOf(state.info, std::move(entries));
    if (const std::optional<DocumentKind> kind = state.info.documentKind()) {
        const Document document(*kind, state.items);
        const auto lines = [&] { return static_cast<std::size_t>(std::ranges::count(document.text(), '\n')) + 1; };
        set.baseItemCount = document.hasKeys() ? document.keys().size() : lines();
    }
    return set;
}

std::vector<Entry> wholeTextEntries(const Document &before, const Document &after)
{
    std::vector<Entry> entries = diff(before.stored(), after.stored());
    for (Entry &entry : entries)
        entry.after.reset();
    std::erase_if(entries, [](const Entry &entry) { return sameItem(entry.base, entry.wanted); });
    if (const ItemPtr text = after.stored().find(DocumentKey);
        text && std::ranges::count(entries, DocumentKey, &Entry::key) == 0)
        entries.insert(entries.begin(), {text, text});
    std::ranges::stable_partition(entries, [](const Entry &entry) { return entry.key() == DocumentKey; });
    return entries;
}

Document beforeWholeText(const Document &after, std::span<const Entry> entries)
{
    Snapshot stored = after.stored();
    for (const Entry &entry : entries) {
        if (entry.base)
            stored.put({entry.base, nullptr});
        else
            stored.remove(entry.key());
    }
    return {after.kind(), std::move(stored)};
}

Result<DocumentDiff> diffText(const Document &current, std::string text, std::span<const std::string> secretKeys)
{
    if (current.isSecret() || current.stored().isEmpty() || std::ranges::binary_search(secretKeys, DocumentKey))
        return DocumentDiff{diffSource(current.stored(), {{std::string(DocumentKey), std::move(text)}}, Prune::No)};
    const auto isSecret = [&](const std::string &key) { return isSecretIn(current.keys(), secretKeys, key); };
    return diffDocuments(current, Document::ofText(current.kind(), std::move(text)),
                         secretKeys.empty() ? KeyFilter() : isSecret);
}

bool isSecretIn(const Snapshot &keys, std::span<const std::string> secretKeys, std::string_view key)
{
    return std::ranges::binary_search(secretKeys, key)
        || (!secretKeys.empty() && !keys.find(key) && wouldBeSecret(secretKeys, key));
}

Result<> sealDifference(ItemChangeSet &set, std::span<const std::string> toSeal,
                        std::span<const std::string> secretKeys, std::string_view publicKey)
{
    const std::unordered_set<std::string_view> keys(toSeal.begin(), toSeal.end());
    for (Entry &entry : set.entries) {
        if (!entry.wanted || !keys.contains(entry.key()))
            continue;
        LETO_TRY(sealed, sealItem(*entry.wanted, publicKey, set.address));
        entry.wanted = std::move(sealed);
    }
    return sealKeys(set, secretKeys, publicKey);
}

std::vector<Entry> diffSourceKeys(const Document &current, std::vector<SourceItem> source, Prune prune)
{
    std::unordered_set<std::string> given;
    std::unordered_map<std::string, ValueType> types;
    for (const SourceItem &item : source) {
        if (item.type)
            types.emplace(item.key, *item.type);
        given.insert(item.key);
    }
    const GivenLists lists(current.keys(), source, &SourceItem::key);
    std::vector<Entry> entries = diffSource(current.keys(), std::move(source), Prune::No);
    completeEntries(current, entries);
    for (Entry &entry : entries) {
        const Item &item = *entry.wanted;
        if (const auto type = types.find(item.key); type != types.end() && !item.isSecret())
            entry.wanted = makeItem({item.key, item.value, item.comment, type->second, item.path});
    }
    std::erase_if(entries, [](const Entry &entry) { return sameItem(entry.base, entry.wanted); });
    for (const Row &row : current.keys()) {
        const std::string &key = row.item->key;
        if (prune == Prune::Yes ? !given.contains(key) : lists.drop(key))
            entries.push_back({row.item, nullptr});
    }
    return entries;
}

Result<Change> rollbackByKey(const Catalog &catalog, const NamespaceState &current, const NamespaceState &earlier,
                             std::span<const std::string> keys)
{
    Change change = rollbackOf(catalog, current, earlier);
    ItemChangeSet &set = change.sets.front();
    const std::optional<DocumentKind> kind = current.info.documentKind();
    if (kind && !set.entries.empty()) {
        const Document now(*kind, current.items);
        const Document then(*kind, earlier.items);
        set.baseItemCount = editOfKeys(current, {}).baseItemCount;
        set.entries = wholeTextEntries(now, then);
        const bool isWhole = keys.empty() || std::ranges::count(keys, DocumentKey) > 0;
        if (!isWhole && now.hasKeys() && then.hasKeys()) {
            set.entries = diffKeys(now, then);
        } else if (Result<DocumentDiff> found = diffDocuments(now, then); found && found->toSeal.empty()) {
            set.entries = std::move(found->entries);
        }
        if (isWhole)
            return change;
    }
    if (keys.empty())
        return change;
    for (const std::string &key : keys) {
        const auto has = [&](const NamespaceState &state) {
            const Snapshot items = keysOf(state);
            return items.find(key) || (kind && (key == DocumentKey || !keysBelow(items, key).empty()));
        };
        if (!has(current) && !has(earlier))
            return fail(ErrorKind::NotFound, QObject::tr("Neither release has the key %1"), inQuotes(key));
    }
    std::vector<bool> isNamed;
    for (const Entry &entry : set.entries) {
        std::string_view name = entry.key();
        while (!name.empty() && std::ranges::count(keys, name) == 0)
            name = kind ? parentKeyOf(name) : std::string_view();
        isNamed.push_back(!name.empty() && !sameItem(entry.base, entry.wanted));
    }
    set.entries = selectEntries(set.entries, isNamed);
    if (set.entries.empty())
        set.kind = kind::Edit{};
    change.title = toUtf8(fill(QObject::tr("Roll %1 back to release %2"), fewKeys(keys, 3), earlier.release.number));
    return change;
}

std::vector<Entry> followersIn(std::span<const Entry> merged, std::span<const Entry> given)
{
    // Later releases may have shifted a list.
    std::unordered_set<std::string> names;
    for (const Entry &entry : given)
        names.insert(withoutIndexes(entry.key()));
    std::vector<Entry> followers;
    std::ranges::copy_if(merged, std::back_inserter(followers), [&](const Entry &entry) {
        return entry.key() != DocumentKey && !hunkLineOf(entry.key()) && !names.contains(withoutIndexes(entry.key()));
    });
    return followers;
}

Result<std::vector<Entry>> overruleConflicts(const Address &address, const Document &current,
                                             std::span<const Entry> entries)
{
    LETO_TRY(merge, mergeDocument(address, current, entries));
    std::vector<Entry> based = std::move(merge.entries);
    for (const Conflict &conflict : merge.conflicts) {
        const bool lacksElement = !conflict.theirs && !outerListOf(conflict.key).empty();
        if (conflict.key == DocumentKey || hunkLineOf(conflict.key) || lacksElement) {
            Failure failure = fail(ErrorKind::Conflict, QObject::tr("%1: the place of %2 has changed or is gone"),
                                   address.toShortString(), inQuotes(conflict.key));
            failure.value().conflicts = std::make_shared<const std::vector<Conflict>>(1, conflict);
            return failure;
        }
        if (std::optional<Entry> mine = overrule({conflict.base, conflict.mine}, conflict.theirs))
            based.push_back(std::move(*mine));
    }
    return based;
}

} // namespace leto
