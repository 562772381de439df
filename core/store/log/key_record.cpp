#include "core/store/log/key_record.h"

#include "core/document/document.h"
#include "core/document/key_names.h"

#include <charconv>
#include <set>
#include <unordered_set>

namespace leto::store {
namespace {

/// An entry whose item is larger is not kept, since a line of a long value would cost two copies of it.
constexpr std::size_t LargestKeptItem = 512;
/// Sets the name of a shift apart from those of keys, none of which has a NUL.
constexpr char ShiftSign = '\0';

/// One index in a key's name.
struct ListStep {
    std::string_view list;
    std::size_t index = 0;
    bool isInsertion = false;

    std::string element() const { return std::string(list) + '[' + std::to_string(index) + ']'; }
};

/// From the outermost.
std::vector<ListStep> listStepsOf(std::string_view key)
{
    std::vector<ListStep> steps;
    const std::size_t start = key.size() - splitSection(key).key.size();
    for (std::size_t open = key.find('[', start); open != key.npos; open = key.find('[', open + 1)) {
        ListStep step{key.substr(0, open), 0, key.substr(open).starts_with("[+")};
        const char *const last = key.data() + key.size();
        const auto [end, error] = std::from_chars(key.data() + open + (step.isInsertion ? 2 : 1), last, step.index);
        if (error == std::errc() && end != last && (*end == ']' || step.isInsertion))
            steps.push_back(step);
    }
    return steps;
}

bool isShiftedBy(std::span<const ListStep> steps, const ListStep &shift)
{
    return std::ranges::any_of(
        steps, [&](const ListStep &step) { return step.list == shift.list && step.index >= shift.index; });
}

std::vector<std::string> findShifts(DocumentKind kind, const Snapshot &before, std::span<const Entry> entries)
{
    std::set<std::string> shifts;
    std::set<std::string> emptied;
    std::unordered_set<std::string_view> deleted;
    for (const Entry &entry : entries) {
        if (!entry.wanted)
            deleted.insert(entry.key());
        for (const ListStep &step : listStepsOf(entry.key())) {
            if (step.isInsertion || !entry.wanted)
                (step.isInsertion ? shifts : emptied).insert(step.element());
            if (step.isInsertion)
                break;
        }
    }
    // An element that keeps one of its keys stays where it is.
    for (const Row &row : emptied.empty() ? Snapshot() : keysOf(kind, before)) {
        if (deleted.contains(row.item->key))
            continue;
        for (const ListStep &step : listStepsOf(row.item->key))
            emptied.erase(step.element());
    }
    shifts.merge(emptied);
    return {shifts.begin(), shifts.end()};
}

ItemPtr withoutPath(const ItemPtr &item)
{
    return item && !item->path.empty() ? makeItem({item->key, item->value, item->comment, item->type}) : item;
}

bool isTooLargeToKeep(const Entry &entry)
{
    const auto isLarge = [](const ItemPtr &item) {
        return item && !item->isSecret() && item->byteSize() > LargestKeptItem;
    };
    return entry.renamedFrom.empty() && (isLarge(entry.base) || isLarge(entry.wanted));
}

} // namespace

std::optional<KeyRecord> recordKeys(DocumentKind kind, const Snapshot &before, const Snapshot &after,
                                    std::span<const Entry> reviewed)
{
    if (before.isEmpty() || std::ranges::find(reviewed, DocumentKey, &Entry::key) != reviewed.end())
        return std::nullopt;
    KeyRecord record{.shifts = findShifts(kind, before, reviewed)};
    for (const Entry &entry : reviewed) {
        if (hunkLineOf(entry.key()))
            continue;
        if (isTooLargeToKeep(entry))
            record.large.push_back(entry.key());
        else
            record.entries.push_back(
                {withoutPath(entry.base), withoutPath(entry.wanted), entry.after, entry.renamedFrom});
    }
    // Hunks alone can give a text keys, or take them away.
    if (record.entries.empty() && record.large.empty()
        && !(Document(kind, before).hasKeys() && Document(kind, after).hasKeys()))
        return std::nullopt;
    return record;
}

bool tellsOf(const KeyRecord &record, std::string_view key)
{
    const std::vector<ListStep> steps = record.shifts.empty() ? std::vector<ListStep>() : listStepsOf(key);
    return std::ranges::find(record.large, key) == record.large.end()
        && std::ranges::none_of(record.shifts, [&](const std::string &shift) {
               const std::vector<ListStep> shifted = listStepsOf(shift);
               return !shifted.empty() && isShiftedBy(steps, shifted.back());
           });
}

void stampKeys(Snapshot &keyStamps, const LoggedRelease &logged, const StampPtr &stamp)
{
    const auto put = [&](std::string name) { keyStamps.put({makeItem({std::move(name), {}}), stamp}); };
    if (!logged.keys) {
        keyStamps = {};
        const auto text = std::ranges::find(logged.entries, DocumentKey, &Entry::key);
        if (text != logged.entries.end() && !text->base)
            put(text->key());
        return;
    }
    for (const Entry &entry : logged.keys->entries) {
        if (!entry.wanted)
            keyStamps.remove(entry.key());
        else if (!sameItem(entry.base, entry.wanted)
                 && std::ranges::none_of(listStepsOf(entry.key()), &ListStep::isInsertion))
            put(entry.key());
    }
    for (const std::string &key : logged.keys->large)
        put(key);
    for (const std::string &shift : logged.keys->shifts)
        put(ShiftSign + shift);
}

std::shared_ptr<const KeyStamps> keyStampsOf(DocumentKind kind, const LogPosition &position)
{
    if (position.keyStamps.isEmpty())
        return nullptr;
    KeyStamps stamps;
    // For each list, the newest shift at or before each of these indexes.
    std::map<std::string_view, std::map<std::size_t, StampPtr>> shifts;
    for (const auto &[item, stamp] : position.keyStamps) {
        if (!item->key.starts_with(ShiftSign))
            stamps.emplace(item->key, stamp);
        else if (const auto steps = listStepsOf(std::string_view(item->key).substr(1)); !steps.empty())
            shifts[steps.back().list][steps.back().index] = stamp;
    }
    const auto raise = [](StampPtr &stamp, const StampPtr &other) {
        if (other && (!stamp || stamp->release < other->release))
            stamp = other;
    };
    for (auto &[list, byIndex] : shifts) {
        for (StampPtr earlier; auto &[index, stamp] : byIndex) {
            raise(stamp, earlier);
            earlier = stamp;
        }
    }
    for (const Row &row : shifts.empty() ? Snapshot() : keysOf(kind, position.items)) {
        for (const ListStep &step : listStepsOf(row.item->key)) {
            const auto list = shifts.find(step.list);
            if (list != shifts.end() && list->second.begin()->first <= step.index)
                raise(stamps[row.item->key], std::prev(list->second.upper_bound(step.index))->second);
        }
    }
    return std::make_shared<const KeyStamps>(std::move(stamps));
}

} // namespace leto::store
