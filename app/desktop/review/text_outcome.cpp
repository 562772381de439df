#include "app/desktop/review/text_outcome.h"

#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/document/layers.h"

#include <unordered_set>

namespace leto {
namespace {

ItemPtr withMaskedValue(const Item &item)
{
    return withValue(item, Value::decode(std::string(SecretMask), true));
}

Result<Document> withKeysMasked(const Document &document, std::span<const std::string> keys)
{
    const auto isOfText = [](const std::string &key) { return key == DocumentKey || hunkLineOf(key); };
    if (document.isSecret() || std::ranges::any_of(keys, isOfText))
        return fail(ErrorKind::Invalid, QObject::tr("The text is not shown, because it is or holds a secret."));
    std::vector<Entry> masks;
    for (const std::string &key : keys) {
        if (const ItemPtr item = document.keys().find(key); item && !item->isSecret())
            masks.push_back({item, withMaskedValue(*item)});
    }
    return masks.empty() ? document : edit(document, masks);
}

std::vector<Entry> followersAmong(std::vector<Entry> merged, std::span<const Entry> given)
{
    std::unordered_set<std::string> known;
    for (const Entry &entry : given)
        known.insert(withoutIndexes(entry.key()));
    std::erase_if(merged, [&known](const Entry &entry) {
        return known.contains(std::string(DocumentKey)) || entry.key() == DocumentKey || hunkLineOf(entry.key())
            || known.contains(withoutIndexes(entry.key()));
    });
    return merged;
}

} // namespace

TextOutcome textOutcomeOf(ItemChangeSet ticked, Snapshot released, std::span<const std::string> maskedKeys)
{
    const Result<Document> before = withKeysMasked({*ticked.documentKind(), std::move(released)}, maskedKeys);
    if (!before)
        return {.error = before.error().message};
    const std::unordered_set<std::string_view> isMasked(maskedKeys.begin(), maskedKeys.end());
    for (Entry &entry : ticked.entries) {
        if (!isMasked.contains(entry.key()))
            continue;
        if (const ItemPtr found = before->keys().find(entry.key()); entry.base && found)
            entry.base = found;
        if (entry.wanted)
            entry.wanted = withMaskedValue(*entry.wanted);
    }
    if (ticked.is<kind::SendGray>()) {
        const Result<Document> laid = layOver(*before, ticked.entries);
        return laid ? TextOutcome{*before, *laid} : TextOutcome{.before = *before, .error = laid.error().message};
    }
    Result<DocumentMerge> merge = mergeDocument(ticked.address, *before, ticked.entries);
    if (!merge)
        return {.before = *before, .error = merge.error().message};
    return {*before, merge->merged, followersAmong(std::move(merge->entries), ticked.entries),
            !merge->conflicts.empty()};
}

} // namespace leto
