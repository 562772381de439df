#include "core/search/replacement.h"

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/document/path.h"
#include "core/model/change/compose.h"
#include "core/model/change/text_diff.h"
#include "core/model/change/validate.h"
#include "core/search/text_matcher.h"

#include "core/model/items/secret_text.h"
#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

class Replacer {
public:
    Replacer(TextMatcher matcher, std::string_view replacement)
        : m_matcher(std::move(matcher)), m_replacement(replacement)
    {
    }

    Result<std::vector<Entry>> inTable(std::span<const SearchHit> hits) { return inKeys(hits, false); }

    Result<std::vector<Entry>> inDocument(std::span<const SearchHit> hits, const Document &document)
    {
        std::vector<SearchHit> keyHits;
        std::vector<SearchHit> textHits;
        for (SearchHit hit : hits) {
            if (hit.item->key == DocumentKey || hunkLineOf(hit.item->key)) {
                textHits.push_back(std::move(hit));
            } else if (ItemPtr item = document.keys().find(hit.item->key)) {
                hit.item = std::move(item);
                keyHits.push_back(std::move(hit));
            }
        }
        dropFollowers(keyHits, document);
        LETO_TRY(entries, inKeys(keyHits, true));
        for (Entry &entry : entries) {
            if (!entry.base && document.keys().find(entry.key()))
                return refuseTakenName(entry.renamedFrom, entry.key());
            if (!entry.base)
                entry.wanted = renamedIn(document, *document.keys().find(entry.renamedFrom), *entry.wanted);
            else if (!entry.wanted)
                entry.base = takingItsLists(*entry.base);
        }
        completeEntries(document, entries);
        LETO_TRY(inText, inLines(textHits, document));
        for (Entry &entry : inText) {
            if (std::ranges::count(entries, entry.key(), &Entry::key) == 0)
                entries.push_back(std::move(entry));
        }
        return std::move(entries);
    }

private:
    static Failure refuseTakenName(const std::string &key, const std::string &name)
    {
        return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be renamed to %2: another key has that name"),
                    inQuotes(key), inQuotes(name));
    }

    /// With its type, and with a path in which a name such as helm.sh/hook is still one step.
    ItemPtr renamedIn(const Document &document, const Item &old, Item item) const
    {
        if (!sameValue(old, item))
            item.type = typeInDocument(document, &old, item.value.plainOrEmpty());
        document::Path path = document::pathOf(old).value_or(document::Path());
        for (document::Segment &segment : path.segments) {
            segment = segment.isIndex()
                ? document::Segment{.index = segment.index}
                : document::Segment{m_matcher.replace(segment.name, m_replacement).value_or("")};
        }
        item.path = document::encodePath(path);
        if (!document::pathOf(item))
            item.path = document::encodePath({document::parseName(splitSection(item.key).key), path.hasCommentBeside});
        return makeItem(std::move(item));
    }

    /// A list whose elements are all renamed does not stay behind, empty.
    static ItemPtr takingItsLists(Item item)
    {
        if (std::optional<document::Path> path = document::pathOf(item)) {
            for (document::Segment &segment : path->segments)
                segment.dropsList = segment.isIndex();
            item.path = document::encodePath(*path);
        }
        return makeItem(std::move(item));
    }

    /// A key that comes through an alias changes with its anchor. An edit of its own would undo the alias.
    static void dropFollowers(std::vector<SearchHit> &hits, const Document &document)
    {
        std::unordered_map<std::string, std::pair<bool, bool>> replaced;
        for (const SearchHit &hit : hits)
            replaced.emplace(hit.item->key, std::pair(hit.inKey, hit.inValue));
        std::erase_if(hits, [&](const SearchHit &hit) {
            const KeyPlace *place = document.placeOf(hit.item->key);
            const auto anchor = place && place->isBorrowed ? replaced.find(place->via) : replaced.end();
            return anchor != replaced.end() && anchor->second == std::pair(hit.inKey, hit.inValue);
        });
    }

    Result<> count(std::size_t bytes)
    {
        m_bytes += bytes;
        if (m_bytes <= limits::ChangeBytes)
            return {};
        return fail(ErrorKind::Invalid, QObject::tr("The change is larger than the limit of %1 MiB"),
                    limits::ChangeBytes / limits::MiB);
    }

    Result<Item> inItem(const SearchHit &hit, bool isDocument) const
    {
        Item item = *hit.item;
        const std::string name(isDocument ? splitSection(item.key).key : item.key);
        std::string newName = name;
        std::string value = item.value.plainOrEmpty();
        for (const auto &[flagged, field] : {std::pair(hit.inKey, &newName), std::pair(hit.inValue, &value),
                                             std::pair(hit.inComment, &item.comment)}) {
            if (!flagged)
                continue;
            LETO_TRY(replaced, m_matcher.replace(*field, m_replacement));
            *field = std::move(replaced);
        }
        LETO_CHECK(validateKey(newName));
        // A document's indexes are not in its text, and its values take the type that they are written with.
        if (isDocument ? withoutIndexes(newName) != withoutIndexes(name) : newName != name)
            item.key.replace(item.key.size() - name.size(), name.size(), newName);
        LETO_CHECK(validateValue(value, isDocument ? ValueType::String : item.type));
        item.value = std::move(value);
        return item;
    }

    Result<std::vector<Entry>> inKeys(std::span<const SearchHit> hits, bool isDocument)
    {
        std::unordered_set<std::string_view> taken;
        for (const SearchHit &hit : hits)
            taken.insert(hit.item->key);
        std::unordered_map<std::string_view, std::string> newKeys;
        std::vector<Entry> entries;
        for (const SearchHit &hit : hits) {
            if (hit.item->isSecret() || isCiphertext(hit.item))
                continue;
            const std::string &key = hit.item->key;
            Result<Item> replaced = inItem(hit, isDocument);
            if (!replaced)
                return failAt(fill(QObject::tr("Key %1"), inQuotes(key)), replaced.error());
            if (*replaced == *hit.item)
                continue;
            LETO_CHECK(count(hit.item->byteSize() + replaced->byteSize()));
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
                return refuseTakenName(key, wanted->key);
        }
        return entries;
    }

    /// The hits are lines, or the whole text.
    Result<std::vector<Entry>> inLines(std::span<const SearchHit> hits, const Document &document)
    {
        std::unordered_set<int> flagged;
        for (const SearchHit &hit : hits) {
            if (hit.inValue)
                flagged.insert(hit.line);
        }
        if (flagged.empty() || document.isSecret())
            return std::vector<Entry>();
        LETO_TRY(text, flagged.contains(0) ? m_matcher.replace(document.text(), m_replacement) : std::string());
        int number = 0;
        for (const std::string_view line : splitLines(flagged.contains(0) ? std::string_view() : document.text())) {
            const std::size_t end = flagged.contains(++number) ? line.find_last_not_of("\r\n") + 1 : 0;
            LETO_TRY(replaced, end > 0 ? m_matcher.replace(line.substr(0, end), m_replacement) : std::string());
            text.append(replaced).append(line.substr(end));
            if (text.size() > limits::ValueBytes)
                break;
        }
        LETO_CHECK(validateValue(text, ValueType::String));
        LETO_CHECK(count(document.text().size() + text.size()));
        LETO_TRY(difference, diffDocuments(document, Document::ofText(document.kind(), std::move(text))));
        return std::move(difference.entries);
    }

    TextMatcher m_matcher;
    std::string_view m_replacement;
    /// What the change holds so far.
    std::size_t m_bytes = 0;
};

Result<std::vector<Entry>> replaceInNamespace(Replacer &replacer, const NamespaceHits &found, const ReleaseReader &read)
{
    const std::optional<DocumentKind> kind = found.info.documentKind();
    if (!kind)
        return replacer.inTable(found.hits);
    LETO_TRY(state, read(found.info));
    return replacer.inDocument(found.hits, Document(*kind, std::move(state.items)));
}

} // namespace

Result<Replacement> makeReplacement(const SearchQuery &query, const SearchResults &results,
                                    std::string_view replacement, const ReleaseReader &read)
{
    LETO_TRY(matcher, TextMatcher::compile(query));
    LETO_CHECK(matcher.checkReplacement(replacement));
    if (results.listed() < results.total)
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 items match, which is more than one replacement can hold. Narrow the search"),
                    results.total);

    Replacement result{{.id = newId(), .storeId = results.storeId, .origin = Origin::Replacement}};
    Replacer replacer(std::move(matcher), replacement);
    for (const NamespaceHits &found : results.namespaces) {
        if (found.inGray)
            continue;
        const std::string address = found.info.address.toShortString();
        Result<std::vector<Entry>> entries = replaceInNamespace(replacer, found, read);
        if (!entries)
            return failAt(printable(address), entries.error());
        if (!entries->empty())
            result.change.sets.push_back(editOf(found.info, std::move(*entries)));
        for (const SearchHit &hit : found.hits) {
            if ((hit.item->isSecret() || isCiphertext(hit.item)) && (hit.inKey || hit.inValue || hit.inComment))
                result.skippedSecrets.push_back(address + ' ' + hit.item->key);
        }
    }
    // The title leaves out both texts: it goes to webhooks, and stays in history if a value is later made secret.
    const EntryCounts counts = countEntries(result.change);
    result.change.title = toUtf8(plural(counts.updates + counts.creates, QObject::tr("Search and replace in %1 key"),
                                        QObject::tr("Search and replace in %1 keys")));
    return result;
}

} // namespace leto
