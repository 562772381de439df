#include "core/document/editing/key_merge.h"

#include "core/document/difference.h"
#include "core/document/editing/rewrite.h"
#include "core/document/editing/value_types.h"
#include "core/document/key_names.h"
#include "core/model/change/merge.h"

#include <set>

namespace leto::document {
namespace {

using Leaves = std::set<std::pair<std::string, std::string>>;

Failure failAtKey(std::string_view key, Error error)
{
    return failAt(fill(QObject::tr("Key %1"), inQuotes(key)), std::move(error));
}

/// The segment of the new element that the operation is part of, or null.
const Segment *newElementOf(const Operation &operation)
{
    const Target &target = operation.target;
    const bool isNew = !target.key && target.reached->kind == Node::Kind::List && target.depth < target.segments.size();
    return isNew && target.segments[target.depth].isIndex() ? &target.segments[target.depth] : nullptr;
}

void collectLeaves(const Node &node, std::vector<Segment> &path, Leaves &leaves)
{
    if (node.isLeaf())
        leaves.emplace(nameOfPath(path), valueOf(node));
    for (const Node &child : node.children) {
        path.push_back(
            {child.name, node.kind == Node::Kind::List ? static_cast<int>(&child - node.children.data()) : -1});
        collectLeaves(child, path, leaves);
        path.pop_back();
    }
}

/// Drops the new elements that someone else has added to the list too.
void dropElementsAddedAlready(std::vector<Operation> &operations)
{
    using Element = std::tuple<const Node *, int, int>;
    const auto elementOf = [](const Operation &operation) {
        const Segment *segment = operation.target.isInChangedList ? newElementOf(operation) : nullptr;
        return segment ? Element(operation.target.reached, segment->index, segment->insertion) : Element();
    };
    std::map<Element, Leaves> added;
    std::map<const Node *, std::set<Leaves>> present;
    for (const Operation &operation : operations) {
        if (elementOf(operation) == Element())
            continue;
        const Target &target = operation.target;
        added[elementOf(operation)].emplace(nameOfPath(std::span(target.segments).subspan(target.depth + 1)),
                                            operation.entry.wanted->value.encoded());
        const auto [elements, isNew] = present.try_emplace(target.reached);
        for (const Node &element : isNew ? std::span(target.reached->children) : std::span<const Node>()) {
            std::vector<Segment> path;
            Leaves leaves;
            collectLeaves(element, path, leaves);
            elements->second.insert(std::move(leaves));
        }
    }
    std::erase_if(operations, [&](const Operation &operation) {
        const auto leaves = added.find(elementOf(operation));
        return leaves != added.end() && present[operation.target.reached].contains(leaves->second);
    });
}

/// Whether an edit of an anchor could make the operation true.
bool mayFollowAnchor(const Operation &operation)
{
    const Node &reached = *operation.target.reached;
    return reached.isBorrowed || std::ranges::any_of(reached.children, &Node::isBorrowed);
}

bool hasSameValue(const ItemPtr &a, const ItemPtr &b)
{
    return a && b ? sameValue(*a, *b) && a->type == b->type : a == b;
}

/// Overrides a key that comes through an alias only if the other operations do not give it its value anyway.
Result<Rewritten> rewriteAnchorsFirst(const Document &document, const std::vector<Operation> &operations)
{
    std::vector<Operation> own;
    if (document.outline()->hasAliases())
        std::ranges::remove_copy_if(operations, std::back_inserter(own), mayFollowAnchor);
    const auto anchored =
        own.empty() || own.size() == operations.size() ? std::nullopt : std::optional(rewrite(document, own));
    if (!anchored || !*anchored || !(*anchored)->movedOthers)
        return rewrite(document, operations);
    const Snapshot keys = alignedKeys(document, (*anchored)->document);
    own.clear();
    std::ranges::copy_if(operations, std::back_inserter(own), [&](const Operation &operation) {
        return !mayFollowAnchor(operation) || !hasSameValue(keys.find(operation.entry.key()), operation.entry.wanted)
            || (operation.entry.base && hasSameValue(operation.entry.base, operation.entry.wanted));
    });
    return rewrite(document, own);
}

/// Finds entries' keys in a document, to which it adds the sections that they bring.
class Placer {
public:
    Placer(const Document &document, std::span<const Entry> entries, Locator::Lists lists)
        : m_document(withSectionsFor(document, entries, m_newSections)), m_locator(*m_document.outline(), lists)
    {
    }

    const Document &document() const { return m_document; }

    /// The operation's entry is the given one, under the name that it has here.
    Result<Operation> place(const Entry &entry)
    {
        ItemPtr item = entry.base ? entry.base : entry.wanted;
        const auto [label, key] = splitSection(entry.key());
        if (const auto number = m_newSections.find(label); number != m_newSections.end())
            item = withKey(item, '[' + number->second + "] " + std::string(key));
        Result<Target> target = m_locator.locate(*item, entry.base != nullptr);
        if (!target)
            return failAtKey(entry.key(), target.error());
        // A value that its author wants back, although someone else has removed it from its list.
        if (target->state == Target::State::Gone && !entry.base && target->segments.size() == target->depth + 1
            && target->segments.back().isIndex()) {
            target->state = Target::State::Found;
            target->segments.back().insertion = 1;
        }
        const std::string name =
            target->state == Target::State::Gone ? entry.key() : m_locator.nameOf(*target, entry.key());
        return Operation{{withKey(entry.base, name), withKey(fittedTo(m_document, entry.wanted), name), entry.after,
                          entry.renamedFrom},
                         std::move(*target)};
    }

    ItemPtr itemAt(const Target &target) const
    {
        return target.key && target.state != Target::State::Gone ? m_document.keys().find(target.key->item->key)
                                                                 : nullptr;
    }

private:
    std::map<std::string, std::string, std::less<>> m_newSections;
    Document m_document;
    Locator m_locator;
};

/// Bases the entry on the current item, with paths that lead to its place in this document.
void rebase(Operation &operation, const ItemPtr &current, ItemPtr wanted)
{
    const std::vector<Segment> &segments = operation.target.segments;
    const bool dropsList = current && std::ranges::any_of(segments, &Segment::dropsList);
    const bool needsPath = !current && (!wanted->path.empty() || std::ranges::any_of(segments, &Segment::isIndex));
    operation.entry.base = dropsList ? withPath(*current, segments) : current;
    operation.entry.wanted = needsPath ? withPath(*wanted, segments) : std::move(wanted);
    if (current)
        operation.entry.after.reset();
}

ItemPtr withComment(const Item &item, std::string comment)
{
    return makeItem({item.key, item.value, std::move(comment), item.type, item.path});
}

Result<> checkOperations(std::span<const Operation> operations)
{
    std::unordered_set<const Outline::Key *> seen;
    for (const Operation &operation : operations) {
        if (operation.target.key && !seen.insert(operation.target.key).second)
            return fail(ErrorKind::Invalid, QObject::tr("The key %1 appears more than once"),
                        inQuotes(operation.entry.key()));
    }
    return {};
}

} // namespace

ItemPtr withPath(const Item &item, std::vector<Segment> segments)
{
    return makeItem({item.key, item.value, item.comment, item.type,
                     encodePath({std::move(segments), item.path.str().ends_with(BesideMark)})});
}

const Operation *findGap(std::span<const Operation> operations)
{
    std::set<std::pair<const Node *, int>> appended;
    for (const Operation &operation : operations) {
        if (const Segment *segment = newElementOf(operation); segment && segment->insertion == 0)
            appended.emplace(operation.target.reached, segment->index);
    }
    const auto found = std::ranges::find_if(operations, [&](const Operation &operation) {
        const Segment *segment = newElementOf(operation);
        return segment && segment->index > segment->listSize
            && !appended.contains({operation.target.reached, segment->index - 1});
    });
    return found == operations.end() ? nullptr : &*found;
}

Result<DocumentMerge> mergeKeys(const Address &address, const Document &current, std::span<const Entry> entries)
{
    Placer placer(current, entries, Locator::Lists::Follow);
    DocumentMerge result;
    std::vector<Operation> operations;
    // Leaving an entry out can make a gap, which closes. One that is asked for by name is a mistake.
    std::vector<Operation> byName;
    for (const Entry &given : entries) {
        if (sameItem(given.base, given.wanted))
            continue;
        LETO_TRY(operation, placer.place(given));
        Entry &entry = operation.entry;
        const ItemPtr theirs = placer.itemAt(operation.target);
        if (entry.wanted && !entry.wanted->comment.empty() && !current.outline()->parsed().takesComments) {
            entry.wanted = withComment(*entry.wanted, {});
            if (sameItem(entry.base, entry.wanted))
                return fail(ErrorKind::Invalid,
                            QObject::tr("Key %1: this JSON has no comments, and its readers may not accept one. Write "
                                        "the first in the text"),
                            inQuotes(given.key()));
        }
        std::optional<ItemPtr> wanted = mergeItem(address, entry, theirs);
        const bool isFound = operation.target.state == Target::State::Found;
        const bool isTrue =
            wanted && sameItem(*wanted, theirs) && (theirs || operation.target.state != Target::State::Uncertain);
        if (isTrue)
            continue;
        if (!wanted || !isFound) {
            result.conflicts.push_back({address, given.key(), given.base, withKey(theirs, given.key()), given.wanted});
            continue;
        }
        if (!given.base && given.wanted->path.empty())
            byName.push_back(operation);
        rebase(operation, theirs, std::move(*wanted));
        operations.push_back(std::move(operation));
    }
    LETO_CHECK(checkOperations(operations));
    if (const Operation *gap = findGap(byName); gap && findGap(operations))
        return fail(ErrorKind::Invalid, QObject::tr("Key %1: the list ends earlier. Its next index is %2"),
                    inQuotes(gap->entry.key()), gap->target.reached->children.size());
    dropElementsAddedAlready(operations);
    LETO_TRY(rewritten, operations.empty() ? Rewritten{current} : rewriteAnchorsFirst(placer.document(), operations));
    result.merged = std::move(rewritten.document);
    std::unordered_set<std::string> named;
    for (Operation &operation : operations) {
        if (rewritten.movedOthers)
            named.insert(operation.entry.key());
        result.entries.push_back(std::move(operation.entry));
    }
    for (Entry &entry : rewritten.movedOthers ? diffKeys(current, result.merged) : std::vector<Entry>()) {
        const KeyPlace *place = (entry.base ? current : result.merged).placeOf(entry.key());
        if (!named.contains(entry.key()) && (!place || place->isBorrowed) && !hasSameValue(entry.base, entry.wanted))
            result.entries.push_back(std::move(entry));
    }
    return result;
}

Result<Document> forceKeys(const Document &document, std::span<const Entry> entries)
{
    Placer placer(document, entries, Locator::Lists::ByIndex);
    std::vector<Operation> operations;
    for (const Entry &given : entries) {
        LETO_TRY(operation, placer.place(given));
        const ItemPtr current = placer.itemAt(operation.target);
        ItemPtr wanted = operation.entry.wanted;
        if (wanted && (wanted->comment.empty() || !document.outline()->parsed().takesComments))
            wanted = withComment(*wanted, current ? current->comment : "");
        if (sameItem(current, wanted))
            continue;
        rebase(operation, current, std::move(wanted));
        operations.push_back(std::move(operation));
    }
    LETO_TRY(rewritten, rewrite(placer.document(), operations, Clashes::Replace));
    return std::move(rewritten.document);
}

} // namespace leto::document
