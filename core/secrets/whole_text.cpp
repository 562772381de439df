#include "core/secrets/whole_text.h"

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"

#include <unordered_set>

namespace leto {
namespace {

Document sideOf(std::span<const Entry> entries, DocumentKind kind, ItemPtr Entry::*side)
{
    Snapshot stored;
    for (const Entry &entry : entries) {
        if (entry.*side)
            stored.put({entry.*side, nullptr});
    }
    return {kind, std::move(stored)};
}

bool hasClearValue(const Item &item)
{
    return !item.isSecret() && !standsForSecret(*item.value.plain());
}

/// The keys of `wanted` that may hold a released secret, which has left its place in a list.
std::unordered_set<std::string> findMovedSecrets(const Document &released, const Document &wanted,
                                                 const Counterparts &counterparts)
{
    std::unordered_set<std::string> keys;
    const auto isInList = [](const ItemPtr &item) { return !outerListOf(item->key).empty(); };
    if (std::ranges::none_of(released.stored().items(), isInList) || !wanted.hasKeys())
        return keys;
    const DocumentDiff difference = diffDocuments(released, wanted).value_or(DocumentDiff());
    const bool isWhole = std::ranges::count(difference.entries, DocumentKey, &Entry::key) > 0;
    for (const Row &row : wanted.keys()) {
        if (std::ranges::count(difference.toSeal, isWhole ? row.item->key : counterparts.nameOf(*row.item)) > 0)
            keys.insert(row.item->key);
    }
    return keys;
}

} // namespace

std::optional<WholeText> WholeText::of(const ItemChangeSet &set)
{
    const std::optional<DocumentKind> kind = set.documentKind();
    const auto text = kind ? std::ranges::find(set.entries, DocumentKey, &Entry::key) : set.entries.end();
    if (text == set.entries.end())
        return std::nullopt;
    const Document bare = sideOf(std::span(text, 1), *kind, &Entry::wanted);
    const auto isStored = [&](const Entry &entry) {
        return &entry == &*text || (holdsSecret(entry) && (entry.base || bare.keys().find(entry.key())));
    };
    std::vector<Entry> stored;
    std::vector<Entry> others;
    std::ranges::partition_copy(set.entries, std::back_inserter(stored), std::back_inserter(others), isStored);
    return WholeText{sideOf(stored, *kind, &Entry::base), sideOf(stored, *kind, &Entry::wanted), std::move(others)};
}

void WholeText::writeTo(ItemChangeSet &set) const
{
    Entry text = *std::ranges::find(set.entries, DocumentKey, &Entry::key);
    if (text.base)
        text.base = withValue(*text.base, base.stored().find(DocumentKey)->value);
    if (text.wanted)
        text.wanted = withValue(*text.wanted, wanted.stored().find(DocumentKey)->value);
    set.entries = {std::move(text)};
    for (const Row &row : wanted.stored()) {
        if (row.item->key != DocumentKey)
            set.entries.push_back({base.stored().find(row.item->key), row.item});
    }
    for (const Row &row : base.stored()) {
        if (row.item->key != DocumentKey && !wanted.stored().find(row.item->key))
            set.entries.push_back({row.item, nullptr});
    }
    set.entries.insert(set.entries.end(), others.begin(), others.end());
}

Counterparts::Counterparts(const Document &reference, const Document &other)
{
    if (!reference.hasKeys() || !other.hasKeys())
        return;
    const std::vector<ItemPtr> own = other.keys().items();
    const std::vector<ItemPtr> aligned = alignedKeys(reference, other).items();
    for (std::size_t i = 0; i < std::min(own.size(), aligned.size()); ++i) {
        if (own[i]->key != aligned[i]->key)
            m_names.emplace(own[i]->key, aligned[i]->key);
    }
}

const std::string &Counterparts::nameOf(const Item &item) const
{
    const auto found = m_names.find(item.key);
    return found == m_names.end() ? item.key : found->second;
}

Result<Document> replaceValues(const Document &document, const ValueReplacer &replace)
{
    if (!document.hasKeys())
        return document;
    std::vector<Entry> entries;
    std::unordered_set<std::string_view> replaced;
    for (const Row &row : document.keys()) {
        LETO_TRY(value, replace(*row.item));
        if (!value)
            continue;
        const ItemPtr anchor = document.keys().find(document.placeOf(row.item->key)->via);
        const ItemPtr &written = anchor ? anchor : row.item;
        if (replaced.insert(written->key).second)
            entries.push_back({written, withValue(*written, std::move(*value))});
    }
    return entries.empty() ? document : edit(document, entries);
}

Failure refuseUnquoted(const SyntaxFault &fault)
{
    return fail(ErrorKind::Invalid,
                QObject::tr("The document has a syntax error at line %1, column %2. It may hold secrets, so it is not "
                            "quoted"),
                fault.line, fault.column);
}

Result<std::vector<std::string>> SecretCutter::cut(WholeText &text, const Document &released) const
{
    if (text.wanted.fault())
        return refuseUnquoted(*text.wanted.fault());
    if (text.base.fault() && text.base.text() != released.text())
        return fail(ErrorKind::Conflict,
                    QObject::tr("The change was made against an earlier text, which does not parse and may hold "
                                "secrets. Make it again"));

    std::vector<std::string> added;
    const Counterparts wantedInReleased(released, text.wanted);
    const std::unordered_set<std::string> moved = findMovedSecrets(released, text.wanted, wantedInReleased);
    LETO_TRY(wanted, replaceValues(text.wanted, [&](const Item &item) -> Result<std::optional<Value>> {
                 const std::string &name = wantedInReleased.nameOf(item);
                 if (!hasClearValue(item) || (!isSecret(name, item) && !moved.contains(item.key)))
                     return std::nullopt;
                 if (!released.keys().find(name))
                     added.push_back(item.key);
                 return seal(item, SealKind::Sent, item.key);
             }));

    const Counterparts baseInReleased(released, text.base);
    const Counterparts baseInWanted(text.wanted, text.base);
    LETO_TRY(base, replaceValues(text.base, [&](const Item &item) -> Result<std::optional<Value>> {
                 if (!hasClearValue(item))
                     return std::nullopt;
                 const std::string &name = baseInWanted.nameOf(item);
                 if (isSecret(baseInReleased.nameOf(item), item))
                     return seal(item, SealKind::Sent, name);
                 if (const ItemPtr next = wanted.keys().find(name); next && next->isSecret())
                     return seal(item, SealKind::WasPlain, name);
                 return std::nullopt;
             }));
    text.base = std::move(base);
    text.wanted = std::move(wanted);
    return added;
}

} // namespace leto
