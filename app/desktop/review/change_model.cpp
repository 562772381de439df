#include "app/desktop/review/change_model.h"

#include "core/model/secret_text.h"
#include "core/model/validate.h"

#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

/// Line diffs are laid out when a change opens, so their total is bounded. The pane below the table shows the rest.
constexpr std::size_t InlineDiffBytes = std::size_t{4} * 1024 * 1024;
constexpr std::size_t InlineDiffOverhead = 512;
constexpr std::size_t InlineLines = 40;
constexpr std::size_t InlineDocumentLines = 2000;

std::string_view valueOf(const ItemPtr &item)
{
    return item ? std::string_view(item->value.shown()) : std::string_view();
}

bool sameConflicts(const std::map<EntryRef, Conflict> &a, const std::map<EntryRef, Conflict> &b)
{
    return std::ranges::equal(a, b, [](const auto &x, const auto &y) {
        return x.first == y.first && sameItem(x.second.theirs, y.second.theirs);
    });
}

} // namespace

ChangeModel::ChangeModel(Editing editing, QObject *parent) : QAbstractTableModel(parent), m_editing(editing) {}

void ChangeModel::setChange(Change change, const Ticks &ticks, std::span<const Conflict> conflicts)
{
    beginResetModel();
    m_change = std::make_shared<const Change>(std::move(change));
    m_ticks = ticks;
    m_ticks.resize(m_change->sets.size());
    m_renames.clear();
    m_conflicts = placeConflicts(conflicts);
    m_faults.clear();
    m_applies.clear();
    for (std::uint32_t set = 0; set < m_change->sets.size(); ++set) {
        m_ticks[set].resize(std::max<std::size_t>(1, m_change->sets[set].entries.size()), true);
        if (m_editing != Editing::None)
            inspectEntries(set);
    }
    completeTicks(false);
    layOutRows();
    endResetModel();
}

void ChangeModel::inspectEntries(std::uint32_t set)
{
    const std::vector<Entry> &entries = m_change->sets[set].entries;
    std::unordered_map<std::string_view, std::uint32_t> renamed;
    const Objections objections = m_inspector ? m_inspector(m_change->sets[set]) : Objections();
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (!objections.empty() && objections.contains(entries[i].key()))
            m_faults.emplace(EntryRef{set, i}, objections.at(entries[i].key()));
        if (!entries[i].renamedFrom.empty())
            renamed.emplace(entries[i].renamedFrom, i);
        if (!entries[i].wanted)
            continue;
        if (const Result<> valid = validateItem(*entries[i].wanted); !valid)
            m_faults.emplace(EntryRef{set, i}, valid.error().message);
    }
    for (std::uint32_t i = 0; !renamed.empty() && i < entries.size(); ++i) {
        if (const auto create = renamed.find(entries[i].key()); create != renamed.end())
            m_renames.emplace_back(EntryRef{set, create->second}, EntryRef{set, i});
    }
}

void ChangeModel::inspectAgain()
{
    beginResetModel();
    m_renames.clear();
    m_faults.clear();
    for (std::uint32_t set = 0; set < m_change->sets.size(); ++set)
        inspectEntries(set);
    layOutRows();
    endResetModel();
}

void ChangeModel::setEditing(Editing editing)
{
    m_editing = editing;
    refreshAll();
}

bool ChangeModel::hasNotes() const
{
    return std::ranges::any_of(m_change->sets, [](const ItemChangeSet &set) {
        return std::ranges::any_of(set.entries, [](const Entry &entry) { return !entry.note.empty(); });
    });
}

void ChangeModel::layOutRows()
{
    m_rows.clear();
    m_lines.clear();
    std::size_t lineBudget = InlineDiffBytes;
    for (std::uint32_t set = 0; set < m_change->sets.size(); ++set) {
        const ItemChangeSet &changes = m_change->sets[set];
        m_rows.push_back({Row::Kind::Heading, {set}});
        if (changes.action() != NamespaceAction::Edit || changes.entries.empty()
            || (changes.grayAction() && m_change->sets.size() > 1))
            m_rows.push_back({Row::Kind::Remark, {set}});
        for (std::uint32_t i = 0; i < changes.entries.size(); ++i)
            addEntryRows({set, i}, lineBudget);
    }
}

void ChangeModel::addEntryRows(EntryRef ref, std::size_t &lineBudget)
{
    const Entry &shown = entry(ref);
    const EntryFacets facets = facetsOf(shown);
    const std::size_t first = m_rows.size();
    const bool isUpdate = shown.kind() == EntryKind::Update;
    const bool hasLines =
        facets.isMultiLine && !hidesValues(ref) && (facets.value || !isUpdate) && addLineRows(ref, lineBudget);
    const bool onlyDetails = isUpdate && !facets.value && secretStepOf(shown) == SecretStep::None
        && (facets.comment || facets.type || facets.place);
    const auto addIf = [&](bool wanted, Row::Kind kind) {
        if (wanted)
            m_rows.push_back({kind, ref});
    };
    addIf(!hasLines && !onlyDetails, Row::Kind::Value);
    if (isUpdate || hasLines) {
        addIf(facets.type, Row::Kind::Type);
        addIf(facets.comment, Row::Kind::Comment);
        addIf(facets.place, Row::Kind::Place);
    }
    addIf(m_conflicts.contains(ref), Row::Kind::Theirs);
    addIf(m_faults.contains(ref), Row::Kind::Fault);
    m_rows[first].leads = true;
}

bool ChangeModel::addLineRows(EntryRef ref, std::size_t &lineBudget)
{
    const std::string_view before = valueOf(entry(ref).base);
    const std::string_view after = valueOf(entry(ref).wanted);
    const std::size_t cost = before.size() + after.size() + InlineDiffOverhead;
    if (cost > lineBudget)
        return false;
    lineBudget -= cost;
    std::vector<LinePair> pairs = pairLines(before, after, 2);
    const std::size_t most = m_change->sets[ref.set].entries.size() == 1 ? InlineDocumentLines : InlineLines;
    for (LinePair &pair : std::span(pairs).first(std::min(most, pairs.size()))) {
        m_rows.push_back({Row::Kind::Line, ref, false, static_cast<std::uint32_t>(m_lines.size())});
        m_lines.push_back(std::move(pair));
    }
    if (pairs.size() > most)
        m_rows.push_back({Row::Kind::More, ref});
    return !pairs.empty();
}

int ChangeModel::rowOf(EntryRef ref) const
{
    const auto isBefore = [ref](const Row &row) { return row.ref < ref || (row.ref == ref && !row.isOfEntry()); };
    return static_cast<int>(std::ranges::partition_point(m_rows, isBefore) - m_rows.begin());
}

std::optional<EntryRef> ChangeModel::find(const Address &address, std::string_view key) const
{
    const auto set = std::ranges::find(m_change->sets, address, &ItemChangeSet::address);
    if (set == m_change->sets.end())
        return std::nullopt;
    const auto found = std::ranges::find(set->entries, key, &Entry::key);
    if (found == set->entries.end())
        return std::nullopt;
    return EntryRef{static_cast<std::uint32_t>(set - m_change->sets.begin()),
                    static_cast<std::uint32_t>(found - set->entries.begin())};
}

std::unordered_map<std::string_view, EntryRef> ChangeModel::refsByKey(const Address &address) const
{
    std::unordered_map<std::string_view, EntryRef> refs;
    const auto set = std::ranges::find(m_change->sets, address, &ItemChangeSet::address);
    for (std::uint32_t i = 0; set != m_change->sets.end() && i < set->entries.size(); ++i)
        refs.emplace(set->entries[i].key(), EntryRef{static_cast<std::uint32_t>(set - m_change->sets.begin()), i});
    return refs;
}

std::vector<EntryRef> ChangeModel::refsOf(const Address &address, std::span<const Entry> entries) const
{
    const auto refs = refsByKey(address);
    std::vector<EntryRef> found;
    for (const Entry &wanted : entries) {
        if (const auto ref = refs.find(wanted.key()); ref != refs.end())
            found.push_back(ref->second);
    }
    return found;
}

std::vector<Entry> ChangeModel::lacking(const Address &address, std::span<const Entry> entries) const
{
    if (entries.empty())
        return {};
    const auto refs = refsByKey(address);
    std::vector<Entry> rest;
    std::ranges::copy_if(entries, std::back_inserter(rest),
                         [&](const Entry &own) { return !refs.contains(own.key()); });
    return rest;
}

Tone ChangeModel::toneAt(EntryRef ref) const
{
    return m_conflicts.contains(ref) ? Tone::Conflict : toneOf(entry(ref).kind());
}

bool ChangeModel::isAllTicked() const
{
    return std::ranges::all_of(m_ticks,
                               [](const auto &ticks) { return std::ranges::find(ticks, false) == ticks.end(); });
}

void ChangeModel::setTicked(std::span<const EntryRef> entries, bool ticked)
{
    for (const EntryRef ref : entries)
        m_ticks[ref.set][ref.entry] = ticked;
    completeTicks(ticked);
    refreshAll();
    emit ticksChanged();
}

void ChangeModel::toggleRows(std::span<const int> rows)
{
    if (m_editing == Editing::None || m_locked)
        return;
    std::vector<EntryRef> entries;
    for (const int index : rows) {
        const Row &row = rowAt(index);
        if (row.isOfEntry())
            entries.push_back(row.ref);
        for (std::uint32_t i = 0; !row.isOfEntry() && i < m_ticks[row.ref.set].size(); ++i)
            entries.push_back({row.ref.set, i});
    }
    setTicked(entries, std::ranges::none_of(entries, [this](EntryRef ref) { return isTicked(ref); }));
}

/// Gives both halves of a rename that tick where they disagree, and counts again.
void ChangeModel::completeTicks(bool ticked)
{
    // Renames can form a chain, in which one entry is the old key of one and the new key of the next.
    for (bool spread = true; std::exchange(spread, false);) {
        for (const auto &[created, deleted] : m_renames) {
            if (isTicked(created) == isTicked(deleted))
                continue;
            m_ticks[created.set][created.entry] = ticked;
            m_ticks[deleted.set][deleted.entry] = ticked;
            spread = true;
        }
    }
    m_tickedCounts.assign(m_change->sets.size(), {});
    for (std::uint32_t set = 0; set < m_change->sets.size(); ++set) {
        std::array<std::size_t, 3> counts{};
        for (std::uint32_t i = 0; i < m_change->sets[set].entries.size(); ++i)
            counts.at(static_cast<std::size_t>(entry({set, i}).kind())) += isTicked({set, i}) ? 1 : 0;
        m_tickedCounts[set] = {counts[0], counts[1], counts[2]};
    }
}

bool ChangeModel::isAnyTicked(std::uint32_t set) const
{
    return m_tickedCounts[set].total() > 0 || isTicked({set, 0});
}

Change ChangeModel::ticked() const
{
    return tickedLater()();
}

std::function<Change()> ChangeModel::tickedLater() const
{
    return [change = m_change, ticks = m_ticks] {
        Change result{change->id, change->storeId, change->title, change->author, change->origin};
        for (std::size_t i = 0; i < change->sets.size(); ++i) {
            const ItemChangeSet &set = change->sets[i];
            if (std::ranges::find(ticks[i], true) != ticks[i].end())
                result.sets.push_back({set.address, set.namespaceId, set.kind, set.baseRelease, set.baseItemCount,
                                       selectEntries(set.entries, ticks[i])});
        }
        return result;
    };
}

std::map<EntryRef, Conflict> ChangeModel::placeConflicts(std::span<const Conflict> conflicts) const
{
    std::map<EntryRef, Conflict> placed;
    for (std::uint32_t set = 0; set < m_change->sets.size(); ++set) {
        std::unordered_map<std::string_view, const Conflict *> byKey;
        for (const Conflict &conflict : conflicts) {
            if (conflict.address == m_change->sets[set].address)
                byKey.emplace(conflict.key, &conflict);
        }
        for (std::uint32_t i = 0; !byKey.empty() && i < m_change->sets[set].entries.size(); ++i) {
            if (const auto found = byKey.find(entry({set, i}).key()); found != byKey.end())
                placed.emplace(EntryRef{set, i}, *found->second);
        }
    }
    return placed;
}

void ChangeModel::setConflicts(std::span<const Conflict> conflicts)
{
    std::map<EntryRef, Conflict> placed = placeConflicts(conflicts);
    if (sameConflicts(placed, m_conflicts))
        return;
    beginResetModel();
    m_conflicts = std::move(placed);
    layOutRows();
    endResetModel();
}

void ChangeModel::setPreview(const Preview &preview)
{
    m_applies.assign(std::min(preview.sets.size(), m_change->sets.size()), {});
    for (std::size_t set = 0; set < m_applies.size(); ++set) {
        // The entries that have an effect usually are all of them, in the same order.
        if (std::ranges::equal(preview.sets[set].entries, m_change->sets[set].entries, {}, &Entry::key, &Entry::key)) {
            m_applies[set].assign(m_change->sets[set].entries.size(), true);
            continue;
        }
        std::unordered_set<std::string_view> keys;
        for (const Entry &effective : preview.sets[set].entries)
            keys.insert(effective.key());
        for (const Entry &own : m_change->sets[set].entries)
            m_applies[set].push_back(keys.contains(own.key()));
    }
    setConflicts(preview.conflicts);
    refreshAll();
}

ChangeModel::Status ChangeModel::statusOf(EntryRef ref) const
{
    if (m_conflicts.contains(ref))
        return Status::Conflict;
    if (ref.set >= m_applies.size())
        return Status::Unknown;
    return m_applies[ref.set][ref.entry] ? Status::Applies : Status::AlreadyTrue;
}

void ChangeModel::refreshAll()
{
    if (!m_rows.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
}

} // namespace leto
