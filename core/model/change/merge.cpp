#include "core/model/change/merge.h"

#include "core/model/change/entry_effect.h"
#include "core/model/change/text_diff.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

/// Gives `theirs` my change to a field, and returns whether that overwrote a change of theirs.
template<typename Field>
bool takeMyChange(const Field &base, const Field &mine, Field &theirs)
{
    if (mine == base)
        return false;
    const bool clash = theirs != base && theirs != mine;
    theirs = mine;
    return clash;
}

struct Combined {
    Item item;
    bool valueClashes = false;
    bool detailsClash = false;
};

/// `theirs` with every field that the entry changes.
Combined combine(const Entry &entry, const Item &theirs)
{
    const Item &mine = *entry.wanted;
    // A create claims its value, even an empty one, but a comment or type only where it gives one.
    const Item blank;
    const Item &base = entry.base ? *entry.base : blank;
    Combined result{theirs};
    if (!entry.base || !sameValue(base, mine)) {
        result.valueClashes = !sameValue(theirs, mine) && !(entry.base && sameValue(theirs, base));
        result.item.value = mine.value;
    }
    const bool commentClashes = takeMyChange(base.comment, mine.comment, result.item.comment);
    result.detailsClash = takeMyChange(base.type, mine.type, result.item.type) || commentClashes;
    return result;
}

} // namespace

std::optional<ItemPtr> mergeItem(const Address &address, const Entry &entry, const ItemPtr &current)
{
    if (sameItem(entry.base, entry.wanted) || sameItem(current, entry.wanted))
        return current;
    if (sameItem(current, entry.base))
        return entry.wanted;
    if (!current || !entry.wanted)
        return std::nullopt;
    Combined combined = combine(entry, *current);
    if (combined.detailsClash)
        return std::nullopt;
    if (combined.valueClashes) {
        if (!entry.base || !address.documentKind() || holdsSecret(entry) || current->isSecret())
            return std::nullopt;
        auto text = mergeLines(*entry.base->value.plain(), *current->value.plain(), *entry.wanted->value.plain());
        if (!text)
            return std::nullopt;
        combined.item.value = std::move(*text);
    }
    return makeItem(std::move(combined.item));
}

std::optional<Entry> overrule(Entry entry, const ItemPtr &current)
{
    if (current && entry.wanted) {
        Combined combined = combine(entry, *current);
        // The type that they gave their value need not fit mine.
        if (combined.valueClashes && entry.base)
            combined.item.type = entry.wanted->type;
        entry.wanted = makeItem(std::move(combined.item));
    }
    entry.base = current;
    if (entry.wanted ? onlyRestates(entry) : !entry.base)
        return std::nullopt;
    return entry;
}

MergeResult merge(const ItemChangeSet &set, const Snapshot &current, const StampPtr &stamp)
{
    MergeResult result{{}, {}, current};
    result.entries.reserve(set.entries.size());
    for (const Entry &entry : set.entries) {
        ItemPtr theirs = current.find(entry.key());
        auto wanted = mergeItem(set.address, entry, theirs);
        if (!wanted) {
            result.conflicts.push_back({set.address, entry.key(), entry.base, theirs, entry.wanted});
        } else if (*wanted) {
            result.entries.push_back({std::move(theirs), std::move(*wanted), entry.after, entry.renamedFrom});
        } else if (theirs) {
            result.merged.remove(entry.key());
            result.entries.push_back({std::move(theirs), nullptr});
        }
    }
    for (Entry &entry : result.entries) {
        if (entry.wanted && !sameItem(entry.base, entry.wanted))
            result.merged.put({entry.wanted, stamp});
        if (entry.after && !result.merged.place(entry.key(), *entry.after))
            entry.after.reset();
    }
    std::erase_if(result.entries, onlyRestates);
    // Moves can cancel out, and a change with no effect makes no release.
    if (result.entries.size() > 1 && std::ranges::all_of(result.entries, onlyMoves) && result.merged == current)
        result.entries.clear();
    return result;
}

Failure refuseConflicts(std::vector<Conflict> conflicts)
{
    const Conflict &first = conflicts.front();
    Failure failure = conflicts.size() == 1
        ? fail(ErrorKind::Conflict, QObject::tr("%1: %2. Nothing was released"), first.address.toString(),
               describeOtherChange(first))
        : fail(ErrorKind::Conflict, QObject::tr("%1 of these keys have changed since. Nothing was released"),
               conflicts.size());
    failure.value().conflicts = std::make_shared<const std::vector<Conflict>>(std::move(conflicts));
    return failure;
}

} // namespace leto
