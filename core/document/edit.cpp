#include "core/document/edit.h"

#include "core/document/editing/alignment.h"
#include "core/document/editing/hunks.h"
#include "core/document/editing/key_merge.h"
#include "core/document/editing/rewrite.h"
#include "core/document/editing/split.h"
#include "core/document/editing/value_types.h"
#include "core/document/key_names.h"
#include "core/model/change/merge.h"
#include "core/model/change/text_diff.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

using namespace document;

/// The text that hunks have made of a document with keys, in which every key still has the value that it had.
Result<Document> asLayoutOf(const Document &document, std::string text, const Entry &firstHunk)
{
    const Document laidOut = withText(document, std::move(text), sealedItemsOf(document));
    std::vector<Entry> repairs = laidOut.hasKeys() ? diffValues(laidOut.keys(), document.keys()) : std::vector<Entry>();
    const auto isUpdate = [](const Entry &entry) { return entry.kind() == EntryKind::Update; };
    if (!laidOut.hasKeys() || !std::ranges::all_of(repairs, isUpdate))
        return failAtLine(hunkLineOf(firstHunk.key()).value_or(1),
                          QObject::tr("These edits of the layout would change the keys. Take all of them, or none"));
    for (Entry &repair : repairs)
        repair.wanted = makeItem({repair.key(), repair.wanted->value, repair.base->comment, repair.wanted->type});
    return forceKeys(laidOut, repairs);
}

/// Marking a key that only shares its value would leave that value in the text.
Result<> checkMarks(const Document &current, const DocumentMerge &merge)
{
    for (const Entry &entry : merge.entries) {
        const bool marks = entry.base && entry.wanted && !entry.base->isSecret() && entry.wanted->isSecret();
        const KeyPlace *place = marks ? current.placeOf(entry.key()) : nullptr;
        const ItemPtr source = place && !place->via.empty() ? merge.merged.keys().find(place->via) : nullptr;
        if (source && sameValue(*source, *entry.base))
            return fail(ErrorKind::Invalid,
                        QObject::tr("%1 has its value from %2, through an alias. Make that key secret"),
                        inQuotes(entry.key()), inQuotes(place->via));
    }
    return {};
}

Result<DocumentMerge> mergeParts(const Address &address, const Document &current, std::span<const Entry> entries)
{
    std::vector<Entry> keys;
    std::vector<Entry> hunks;
    std::ranges::partition_copy(entries, std::back_inserter(hunks), std::back_inserter(keys), isHunk);
    if (current.isSecret() && !entries.empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The document is secret as a whole, so only its whole text can be set"));
    if (!keys.empty() && current.fault())
        return failAt(fill(QObject::tr("%1 cannot be set until the syntax is fixed"), inQuotes(keys.front().key())),
                      failAt(*current.fault()).value());
    if (!keys.empty() && !current.hasKeys())
        return fail(ErrorKind::Invalid, QObject::tr("This document has no keys, and so no %1. Its text is \"content\""),
                    inQuotes(keys.front().key()));
    LETO_TRY(merge, keys.empty() ? DocumentMerge{{}, {}, current} : mergeKeys(address, current, keys));
    LETO_CHECK(checkMarks(current, merge));
    if (hunks.empty())
        return std::move(merge);
    if (std::ranges::any_of(hunks, holdsSecret))
        return fail(ErrorKind::Invalid, QObject::tr("Lines cannot be secret: only a key can, or the whole document"));

    const Document edited = merge.merged;
    const Lines lines(edited);
    std::string text = lines.merge(address, hunks, merge.conflicts);
    if (text == edited.text())
        return std::move(merge);
    Result<Document> merged =
        edited.hasKeys() ? asLayoutOf(edited, std::move(text), hunks.front()) : withText(edited, std::move(text), {});
    // Half of a move is no layout, and its other half may be what conflicts.
    if (!merged && !merge.conflicts.empty())
        return std::move(merge);
    LETO_CHECK(merged);
    merge.merged = std::move(*merged);
    std::ranges::move(lines.hunksTo(merge.merged.text()), std::back_inserter(merge.entries));
    return std::move(merge);
}

/// One side of a whole text, with the sealed items that the entries beside it have on that side.
Document sideOf(DocumentKind kind, const ItemPtr &text, std::span<const Entry> entries, ItemPtr Entry::*side)
{
    Snapshot stored;
    if (text)
        stored.put({text, nullptr});
    for (const Entry &entry : text ? entries : entries.first(0)) {
        if (const ItemPtr &item = entry.*side; item && item->isSecret() && item->key != DocumentKey)
            stored.put({makeItem({item->key, item->value, {}, item->type}), nullptr});
    }
    return {kind, std::move(stored)};
}

/// What the entries want of `before`, given their text. A plain key beside that takes the place of its placeholder.
Result<Document> wantedOf(const Document &before, const ItemPtr &text, std::span<const Entry> entries)
{
    Document wanted = sideOf(before.kind(), text, entries, &Entry::wanted);
    if (text && (wanted.isSecret() || before.isSecret())) {
        Snapshot stored = wanted.stored();
        for (const ItemPtr &sealed : sealedItemsOf(before)) {
            if (std::ranges::count(entries, sealed->key, &Entry::key) == 0)
                stored.put({sealed, before.stored().stampOf(sealed->key)});
        }
        wanted = Document(before.kind(), std::move(stored));
    }
    std::vector<Entry> unmarked;
    for (const Entry &entry : wanted.hasKeys() ? entries : entries.first(0)) {
        const ItemPtr item = entry.wanted && !entry.wanted->isSecret() ? wanted.keys().find(entry.key()) : nullptr;
        if (item && item->value.exported() == SecretPlaceholder && wanted.placeOf(item->key)->via.empty())
            unmarked.push_back({item, entry.wanted});
    }
    LETO_TRY(filled, unmarked.empty() ? wanted : forceKeys(wanted, unmarked));
    return withSecretsOf(before, filled);
}

/// Merges a whole text as one value, and lists the keys that change with it.
Result<DocumentMerge> mergeAsOne(const Address &address, const Document &current, const Entry &whole,
                                 std::span<const Entry> entries)
{
    const ItemPtr theirs = current.stored().find(DocumentKey);
    std::optional<ItemPtr> text = mergeItem(address, whole, theirs);
    if (!text && whole.base && whole.wanted && theirs && !holdsSecret(whole) && !theirs->isSecret()
        && whole.base->comment == whole.wanted->comment) {
        if (auto lines = mergeLines(*whole.base->value.plain(), current.text(), *whole.wanted->value.plain()))
            text = withValue(*theirs, std::move(*lines));
    }
    if (!text)
        return DocumentMerge{{}, {{address, whole.key(), whole.base, theirs, whole.wanted}}, current};
    LETO_TRY(merged, wantedOf(current, *text, entries));
    const auto partsOf = [](const Document &document) {
        return document.hasKeys() ? document.keys().items() : sealedItemsOf(document);
    };
    const bool showsKeys = !current.isSecret() && !merged.isSecret();
    std::vector<Entry> changed = showsKeys ? diffByName(Snapshot(partsOf(current)), partsOf(merged))
                                           : diffByName(Snapshot(sealedItemsOf(current)), sealedItemsOf(merged));
    if (changed.empty() && sameItem(theirs, *text))
        return DocumentMerge{{}, {}, current};
    for (Entry &entry : changed)
        entry.after.reset();
    changed.insert(changed.begin(), {theirs, *text});
    return DocumentMerge{std::move(changed), {}, std::move(merged)};
}

/// Nothing if the entry cannot be split into keys and hunks, or those cannot be merged.
std::optional<DocumentMerge> mergeSplit(const Address &address, const Document &current, const Entry &whole,
                                        std::span<const Entry> entries)
{
    if (!whole.base || !whole.wanted || holdsSecret(whole) || whole.base->comment != whole.wanted->comment
        || whole.base->type != whole.wanted->type || current.stored().isEmpty())
        return std::nullopt;
    std::vector<std::string> orphans;
    const Document base = withSecretsOf(current, sideOf(current.kind(), whole.base, entries, &Entry::base), orphans);
    const Result<Document> wanted = wantedOf(base, whole.wanted, entries);
    const std::optional<std::vector<Entry>> parts = wanted ? splitIntoParts(base, *wanted) : std::nullopt;
    Result<DocumentMerge> merge = parts ? mergeParts(address, current, *parts) : Failure(Error());
    const bool mustBeExact = merge && merge->conflicts.empty() && base.text() == current.text();
    if (!merge || (mustBeExact && merge->merged.text() != wanted->text()))
        return std::nullopt;
    return std::move(*merge);
}

} // namespace

Result<DocumentMerge> mergeDocument(const Address &address, const Document &current, std::span<const Entry> entries)
{
    const auto whole = std::ranges::find(entries, DocumentKey, &Entry::key);
    if (whole == entries.end())
        return mergeParts(address, current, entries);
    if (std::ranges::any_of(entries, isHunk))
        return fail(ErrorKind::Invalid, QObject::tr("A change cannot both set the whole text and edit lines of it"));
    const ItemPtr text = whole->wanted;
    const Document given = sideOf(current.kind(), text, entries, &Entry::wanted);
    for (const Entry &entry : entries) {
        const ItemPtr item = entry.wanted && &entry != &*whole ? given.keys().find(entry.key()) : text;
        const bool fits = item == text
            || (item ? item->value.exported() == SecretPlaceholder || sameValue(*item, *entry.wanted)
                     : !given.hasKeys() && entry.wanted->isSecret());
        if (!fits && !given.fault())
            return fail(ErrorKind::Invalid,
                        QObject::tr("The change sets the whole text, which has another value for %1"),
                        inQuotes(entry.key()));
    }
    if (std::optional<DocumentMerge> merge = mergeSplit(address, current, *whole, entries))
        return std::move(*merge);
    return mergeAsOne(address, current, *whole, entries);
}

Result<Document> edit(const Document &document, std::span<const Entry> entries)
{
    LETO_TRY(merge, mergeDocument({}, document, entries));
    if (!merge.conflicts.empty())
        return fail(ErrorKind::Conflict, QObject::tr("%1 has changed since the edit was made"),
                    inQuotes(merge.conflicts.front().key));
    return std::move(merge.merged);
}

ValueType typeInDocument(const Document &document, const Item *old, std::string_view value)
{
    if (!document.hasKeys() || !document.outline()->parsed().hasTypes || (old && old->type == ValueType::String))
        return ValueType::String;
    const ValueType bare = bareTypeOf(document.kind(), value);
    return bare == ValueType::Raw && !(old && old->type == ValueType::Raw) ? ValueType::String : bare;
}

void completeEntries(const Document &document, std::vector<Entry> &entries)
{
    if (!document.hasKeys())
        return;
    Locator locator(*document.outline(), Locator::Lists::ByIndex);
    std::vector<Operation> creates;
    std::vector<Entry *> created;
    for (Entry &entry : entries) {
        if (!entry.wanted || entry.key() == DocumentKey || hunkLineOf(entry.key()))
            continue;
        const Item &wanted = *entry.wanted;
        const bool isTyped = entry.base ? wanted.type == entry.base->type && !sameValue(wanted, *entry.base)
                                        : wanted.type == ValueType::String && wanted.path.empty();
        if (isTyped && !wanted.isSecret())
            entry.wanted = makeItem({wanted.key, wanted.value, wanted.comment,
                                     typeInDocument(document, entry.base.get(), *wanted.value.plain()), wanted.path});
        if (Result<Target> target = entry.base ? Failure(Error()) : locator.locate(*entry.wanted, false);
            target && !target->key) {
            creates.push_back({entry, std::move(*target)});
            created.push_back(&entry);
        }
    }
    // Without their paths, entries that leave a gap in a list are refused.
    const bool hasGap = findGap(creates) != nullptr;
    for (std::size_t i = 0; i < creates.size() && !hasGap; ++i) {
        const std::vector<Segment> &segments = creates[i].target.segments;
        if (std::ranges::any_of(segments, &Segment::isIndex))
            created[i]->wanted = withPath(*created[i]->wanted, segments);
    }
}

Result<std::string> clearText(const Document &document, const std::function<Result<std::string>(const Item &)> &open)
{
    const std::vector<ItemPtr> secrets = sealedItemsOf(document);
    if (document.isSecret()) {
        LETO_TRY(text, open(*document.stored().find(DocumentKey)));
        return secrets.empty() ? std::move(text) : clearText(withText(document, std::move(text), secrets), open);
    }
    std::vector<Entry> entries;
    for (const ItemPtr &sealed : secrets) {
        const ItemPtr item = document.hasKeys() ? document.keys().find(sealed->key) : nullptr;
        if (!item || !item->isSecret())
            return fail(ErrorKind::Unavailable, QObject::tr("The text has no place for the secret %1"),
                        inQuotes(sealed->key));
        LETO_TRY(value, open(*sealed));
        const ValueType type = item->type == ValueType::String ? item->type : bareTypeOf(document.kind(), value);
        entries.push_back({item, makeItem({item->key, std::move(value), item->comment, type, item->path})});
    }
    if (entries.empty())
        return document.text();
    // The syntax's own error could quote a value.
    const Result<Document> clear = forceKeys(document, entries);
    if (!clear)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The value of a secret cannot be written in this document's syntax"));
    return clear->text();
}

} // namespace leto
