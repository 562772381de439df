#include "core/search/replacement.h"

#include "core/model/change/compose.h"
#include "core/model/change/validate.h"
#include "core/search/text_matcher.h"

#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

Result<Item> replaceInItem(const TextMatcher &matcher, const SearchHit &hit, std::string_view replacement)
{
    Item item = *hit.item;
    std::string value = item.value.plainOrEmpty();
    for (const auto &[flagged, field] :
         {std::pair(hit.inKey, &item.key), std::pair(hit.inValue, &value), std::pair(hit.inComment, &item.comment)}) {
        if (!flagged)
            continue;
        LETO_TRY(replaced, matcher.replace(*field, replacement));
        *field = std::move(replaced);
    }
    LETO_CHECK(validateKey(item.key));
    LETO_CHECK(validateValue(value, item.type));
    item.value = std::move(value);
    return item;
}

/// `bytes` counts what the change holds so far.
Result<std::vector<Entry>> replaceInNamespace(const TextMatcher &matcher, const NamespaceHits &found,
                                              std::string_view replacement, std::size_t &bytes)
{
    std::unordered_set<std::string_view> taken;
    for (const SearchHit &hit : found.hits)
        taken.insert(hit.item->key);
    std::unordered_map<std::string_view, std::string> newKeys;
    std::vector<Entry> entries;
    for (const SearchHit &hit : found.hits) {
        if (hit.item->isSecret())
            continue;
        const std::string &key = hit.item->key;
        Result<Item> replaced = replaceInItem(matcher, hit, replacement);
        if (!replaced)
            return failAt(fill(QObject::tr("Key %1"), inQuotes(key)), replaced.error());
        if (*replaced == *hit.item)
            continue;
        bytes += hit.item->byteSize() + replaced->byteSize();
        if (bytes > limits::ChangeBytes)
            return fail(ErrorKind::Invalid, QObject::tr("The change is larger than the limit of %1 MiB"),
                        limits::ChangeBytes / limits::MiB);
        const ItemPtr wanted = makeItem(std::move(*replaced));
        if (wanted->key == key) {
            entries.push_back({hit.item, wanted});
            continue;
        }
        entries.push_back({hit.item, nullptr});
        const auto renamed = newKeys.find(hit.after);
        entries.push_back({nullptr, wanted, renamed == newKeys.end() ? hit.after : renamed->second, key});
        newKeys[key] = wanted->key;
        if (!taken.insert(wanted->key).second)
            return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be renamed to %2: another key has that name"),
                        inQuotes(key), inQuotes(wanted->key));
    }
    return entries;
}

} // namespace

Result<Replacement> makeReplacement(const SearchQuery &query, const SearchResults &results,
                                    std::string_view replacement)
{
    LETO_TRY(matcher, TextMatcher::compile(query));
    LETO_CHECK(matcher.checkReplacement(replacement));
    if (results.listed() < results.total)
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 items match, which is more than one replacement can hold. Narrow the search"),
                    results.total);

    Replacement result{{.id = newId(), .storeId = results.storeId, .origin = Origin::Replacement}};
    std::size_t bytes = 0;
    for (const NamespaceHits &found : results.namespaces) {
        if (found.inGray)
            continue;
        const std::string address = found.info.address.toShortString();
        Result<std::vector<Entry>> entries = replaceInNamespace(matcher, found, replacement, bytes);
        if (!entries)
            return failAt(printable(address), entries.error());
        if (!entries->empty())
            result.change.sets.push_back(editOf(found.info, std::move(*entries)));
        for (const SearchHit &hit : found.hits) {
            if (hit.item->isSecret() && (hit.inKey || hit.inComment))
                result.skippedSecrets.push_back(address + ' ' + hit.item->key);
        }
    }
    // The title leaves out both texts: it goes to webhooks, and stays in history if a value is later made secret.
    const EntryCounts counts = countEntries(result.change);
    result.change.title = toUtf8(fill(QObject::tr("Search and replace (items: %1)"), counts.updates + counts.creates));
    return result;
}

} // namespace leto
