#include "core/document/difference.h"

#include "core/document/editing/alignment.h"
#include "core/document/editing/key_merge.h"
#include "core/document/editing/split.h"
#include "core/document/key_names.h"

#include <set>

namespace leto {
namespace {

using namespace document;

/// The base of a delete, with the lists on its way that are to go with it.
ItemPtr droppingLists(const Outline &outline, const ItemPtr &base, const Alignment &alignment)
{
    std::optional<Path> path = decodePath(base->path);
    if (!path)
        return base;
    const Node *node = outline.find(base->key)->node;
    for (std::size_t i = path->segments.size(); i-- > 0 && (node = outline.parentOf(*node)) != nullptr;)
        path->segments[i].dropsList = node->kind == Node::Kind::List && !alignment.sharedLists.contains(node);
    return withPath(*base, std::move(path->segments));
}

bool isInElementWithId(const Item &item)
{
    const std::vector<Segment> segments = decodePath(item.path).value_or(Path()).segments;
    const auto last = std::find_if(segments.rbegin(), segments.rend(), std::mem_fn(&Segment::isIndex));
    return last != segments.rend() && last->likeness.starts_with('i');
}

/// The keys of `after` whose plain values must not be kept, each by the name of the key that holds it in the text.
std::set<std::string> findClearSecrets(const Document &before, const Document &after, const KeyFilter &isSecret)
{
    std::set<std::string> found;
    if (!after.hasKeys() || (!isSecret && before.stored().size() <= 1))
        return found;
    const std::vector<ItemPtr> aligned = before.hasKeys() ? Alignment(before, after).items : after.keys().items();
    // A secret that has left its place in a list may be any value that has come to another.
    std::set<std::string> vacated;
    for (const Entry &entry : before.stored().size() > 1 ? diffByName(before.keys(), aligned) : std::vector<Entry>()) {
        const bool stays = entry.wanted && (entry.wanted->isSecret() || (entry.base && isInElementWithId(*entry.base)));
        if (entry.base && entry.base->isSecret() && !stays)
            vacated.insert(withoutIndexes(entry.key()));
    }
    const std::vector<Outline::Key> &keys = after.outline()->keys();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Item &item = *aligned[i];
        const ItemPtr base = before.keys().find(item.key);
        if (item.isSecret() || (base && sameValue(*base, item)))
            continue;
        const bool mayHaveMoved =
            !vacated.empty() && vacated.contains(withoutIndexes(item.key)) && !(base && isInElementWithId(*base));
        if ((base && base->isSecret()) || mayHaveMoved
            || (isSecret && (isSecret(item.key) || (!base && isSecret(keys[i].item->key)))))
            found.insert(keys[keys[i].owner].item->key);
    }
    return found;
}

DocumentDiff wholeText(const Document &before, const Document &after)
{
    DocumentDiff result{diffByName(before.stored(), after.stored().items())};
    for (Entry &entry : result.entries)
        entry.after.reset();
    const ItemPtr text = before.stored().find(DocumentKey);
    if (!result.entries.empty() && text && std::ranges::count(result.entries, DocumentKey, &Entry::key) == 0)
        result.entries.insert(result.entries.begin(), {text, text});
    return result;
}

} // namespace

std::vector<Entry> diffKeys(const Document &before, const Document &after)
{
    const Alignment alignment(before, after);
    std::vector<Entry> entries = diffByName(before.keys(), alignment.items);
    // Deleting a list's elements is enough to leave it empty.
    std::erase_if(entries, [&](const Entry &entry) { return alignment.emptiedLists.contains(entry.key()); });
    for (Entry &entry : entries) {
        if (!entry.wanted)
            entry.base = droppingLists(*before.outline(), entry.base, alignment);
    }
    return entries;
}

Snapshot alignedKeys(const Document &reference, const Document &other)
{
    return reference.hasKeys() && other.hasKeys() ? Snapshot(Alignment(reference, other).items) : other.keys();
}

Result<DocumentDiff> diffDocuments(const Document &before, const Document &after, const KeyFilter &isSecret)
{
    if (before.isSecret() || after.isSecret() || (isSecret && isSecret(std::string(DocumentKey)))) {
        DocumentDiff result = wholeText(before, after);
        if (!after.isSecret() && !after.stored().isEmpty() && !result.entries.empty())
            result.toSeal.emplace_back(DocumentKey);
        return result;
    }
    if (before.hasKeys() && after.fault())
        return failAt(*after.fault());
    LETO_TRY(complete, withSecretsOf(before, after));

    // Each clear secret is cut out under a stand-in, which the entries then give up for its value.
    std::vector<Entry> cuts;
    std::unordered_map<std::string, Value> valueOfStandIn;
    for (const std::string &key : findClearSecrets(before, complete, isSecret)) {
        const ItemPtr item = complete.keys().find(key);
        cuts.push_back({item, withValue(*item, Value::decode(std::to_string(cuts.size()), true))});
        valueOfStandIn.emplace(cuts.back().wanted->value.encoded(), item->value);
    }
    LETO_TRY(wanted, cuts.empty() ? complete : edit(complete, cuts));
    std::optional<std::vector<Entry>> parts = splitIntoParts(before, wanted);
    DocumentDiff result = parts ? DocumentDiff{std::move(*parts)} : wholeText(before, wanted);
    for (Entry &entry : result.entries) {
        const bool isSealed = entry.wanted && entry.wanted->isSecret();
        if (const auto value = valueOfStandIn.find(isSealed ? entry.wanted->value.encoded() : "");
            value != valueOfStandIn.end()) {
            entry.wanted = withValue(*entry.wanted, value->second);
            result.toSeal.push_back(entry.key());
        }
    }
    // A key that shares a secret through an alias follows it, and would get a secret of its own if it were named.
    std::erase_if(result.entries, [&](const Entry &entry) {
        const KeyPlace *place = parts && entry.wanted ? wanted.placeOf(entry.key()) : nullptr;
        const bool follows = place && !place->via.empty() && wanted.keys().find(entry.key())->isSecret()
            && (!entry.base || (before.placeOf(entry.key()) && before.placeOf(entry.key())->via == place->via));
        return follows && std::erase(result.toSeal, entry.key()) > 0;
    });
    return result;
}

} // namespace leto
