#include "core/document/layers.h"

#include "core/document/editing/key_merge.h"
#include "core/document/editing/split.h"
#include "core/document/key_names.h"

#include <set>

namespace leto {
namespace {

using namespace document;
using Names = std::set<std::string, std::less<>>;

/// Gives the lower document these states, and removes what else their lists hold.
Result<Document> overlayKeys(const Document &lower, std::span<const Entry> upper)
{
    Names units;
    Names named;
    Names droppedLists;
    std::vector<Entry> entries;
    for (const Entry &entry : upper) {
        units.emplace(layerUnitOf(entry.key()));
        if (entry.wanted) {
            named.insert(entry.key());
            entries.push_back({nullptr, entry.wanted});
        } else if (const auto path = decodePath(entry.base->path)) {
            const auto outer = std::ranges::find_if(path->segments, &Segment::isIndex);
            if (outer != path->segments.end() && outer->dropsList)
                droppedLists.emplace(layerUnitOf(entry.key()));
        }
    }
    for (const Row &row : lower.keys()) {
        const std::string_view unit = layerUnitOf(row.item->key);
        if (!units.contains(unit) || named.contains(row.item->key))
            continue;
        std::vector<Segment> segments = decodePath(row.item->path).value_or(Path()).segments;
        // The lists within a list have no life of their own: what stays of them is named.
        bool isInner = false;
        for (Segment &segment : segments)
            segment.dropsList = segment.isIndex() && (std::exchange(isInner, true) || droppedLists.contains(unit));
        entries.push_back({segments.empty() ? row.item : withPath(*row.item, std::move(segments)), nullptr});
    }
    return forceKeys(lower, entries);
}

bool isOverriddenInSection(const Outline &outline, const Outline::Key &key)
{
    return !splitSection(key.item->key).section.empty() && !outline.sections()[key.place.section].hasProfile;
}

} // namespace

Result<Document> layOver(const Document &lower, const Document &upper)
{
    if (upper.text().empty() && !upper.isSecret() && !lower.stored().isEmpty())
        return lower;
    if (!lower.hasKeys() || !upper.hasKeys() || lower.keys().isEmpty())
        return upper;
    std::vector<Entry> entries;
    for (const Outline::Key &key : upper.outline()->keys()) {
        if (!isOverriddenInSection(*upper.outline(), key))
            entries.push_back({nullptr, upper.keys().find(key.item->key)});
    }
    return overlayKeys(lower, entries);
}

Result<Document> layOver(const Document &released, std::span<const Entry> gray)
{
    const auto whole = std::ranges::find(gray, DocumentKey, &Entry::key);
    if (whole != gray.end()) {
        Snapshot stored;
        for (const Entry &entry : whole->wanted ? gray : gray.first(0)) {
            if (entry.wanted && (entry.wanted->isSecret() || &entry == &*whole))
                stored.put({entry.wanted, nullptr});
        }
        return Document(released.kind(), std::move(stored));
    }
    if (gray.empty())
        return released;
    if (!released.hasKeys())
        return fail(ErrorKind::Invalid, QObject::tr("The gray change sets %1, but the document has no keys"),
                    inQuotes(gray.front().key()));
    return overlayKeys(released, gray);
}

std::vector<Entry> grayEntriesOf(const Document &released, const Document &wanted, std::span<const std::string> pinned)
{
    std::vector<Entry> entries;
    if (!released.hasKeys() || !wanted.hasKeys()) {
        for (const Row &row : wanted.stored())
            entries.push_back({released.stored().find(row.item->key), row.item});
        if (entries.empty() && !released.stored().isEmpty())
            entries.push_back({released.stored().find(DocumentKey), nullptr});
        return entries;
    }
    const std::vector<Entry> differences = diffByName(released.keys(), wanted.keys().items());
    Names units;
    for (const std::string &key : pinned)
        units.emplace(layerUnitOf(key));
    for (const Entry &entry : differences)
        units.emplace(layerUnitOf(entry.key()));
    Names kept;
    for (const Row &row : wanted.keys()) {
        if (!units.contains(layerUnitOf(row.item->key)))
            continue;
        kept.emplace(layerUnitOf(row.item->key));
        const ItemPtr base = released.keys().find(row.item->key);
        Item item = *row.item;
        item.path = portablePath(item.path);
        entries.push_back({base, makeItem(std::move(item))});
    }
    for (const Entry &entry : differences) {
        if (entry.wanted)
            continue;
        std::vector<Segment> segments = decodePath(entry.base->path).value_or(Path()).segments;
        bool isInner = false;
        for (Segment &segment : segments)
            segment.dropsList =
                segment.isIndex() && (std::exchange(isInner, true) || !kept.contains(layerUnitOf(entry.key())));
        entries.push_back({segments.empty() ? entry.base : withPath(*entry.base, std::move(segments)), nullptr});
    }
    return entries;
}

} // namespace leto
