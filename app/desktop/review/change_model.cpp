#include "app/desktop/review/change_model.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/labels.h"
#include "core/formats/report/document_entries.h"
#include "core/formats/report/standings.h"
#include "core/model/change/reviews.h"
#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"

#include <unordered_map>

namespace leto {
namespace {

bool sameConflicts(const std::map<EntryRef, Conflict> &a, const std::map<EntryRef, Conflict> &b)
{
    return std::ranges::equal(a, b, [](const auto &x, const auto &y) {
        return x.first == y.first && sameItem(x.second.theirs, y.second.theirs);
    });
}

/// Whether lines of a document may hold the value of the key in clear.
bool mayHoldValueOf(const Entry &lines, std::string_view key)
{
    std::string_view name = key;
    while (name.ends_with(']') && name.rfind('[') > 0 && name.rfind('[') != std::string_view::npos)
        name = name.substr(0, name.rfind('['));
    name.remove_prefix(name.find_last_of(". [") + 1);
    name.remove_suffix(name.ends_with(']') ? 1 : 0);
    return std::ranges::any_of(std::array{lines.base, lines.wanted}, [name](const ItemPtr &side) {
        const std::string_view text = side ? side->value.plainOrEmpty() : std::string_view();
        return text.find(name) != std::string_view::npos && text.find(SecretPlaceholder) == std::string_view::npos;
    });
}

} // namespace

bool isOverSecret(const Conflict &conflict)
{
    return std::ranges::any_of(std::array{conflict.base, conflict.theirs, conflict.mine},
                               [](const ItemPtr &item) { return item && item->isSecret(); });
}

ChangeModel::ChangeModel(Editing editing, QObject *parent) : QAbstractTableModel(parent), m_editing(editing) {}

void ChangeModel::setChange(ShownChange given, const Ticks &ticks, std::span<const Conflict> conflicts)
{
    beginResetModel();
    m_shown = std::make_shared<const ShownChange>(std::move(given));
    m_outcomes.clear();
    m_ticks = ticks;
    m_ticks.resize(change().sets.size());
    m_renames = Renames(change());
    tieRenames();
    m_conflicts = placeConflicts(conflicts);
    m_faults.clear();
    m_statuses.clear();
    for (std::uint32_t set = 0; set < change().sets.size(); ++set) {
        m_ticks[set].resize(std::max<std::size_t>(1, change().sets[set].entries.size()), true);
        m_statuses.emplace_back(change().sets[set].entries.size(), Status::Unknown);
        if (m_editing != Editing::None)
            inspectEntries(set);
    }
    completeTicks(false);
    m_rows.layOut();
    endResetModel();
    emit changeReplaced();
}

void ChangeModel::tieRenames()
{
    m_tied.clear();
    for (const Rename &rename : m_renames.all())
        m_tied.emplace_back(rename.created, rename.deleted);
}

const Rename *ChangeModel::renameAt(EntryRef ref) const
{
    const Rename *rename = m_renames.of(ref);
    const auto hasProblem = [this](EntryRef half) { return m_conflicts.contains(half) || m_faults.contains(half); };
    return rename && !hasProblem(rename->created) && !hasProblem(rename->deleted) ? rename : nullptr;
}

const Entry &ChangeModel::lineEntry(EntryRef ref) const
{
    const Rename *rename = renameAt(ref);
    return rename ? rename->whole : entry(ref);
}

QVarLengthArray<EntryRef, 2> ChangeModel::entriesOnLine(EntryRef ref) const
{
    if (const Rename *rename = renameAt(ref))
        return {rename->created, rename->deleted};
    return {ref};
}

std::size_t ChangeModel::lineCount() const
{
    std::size_t entries = 0;
    for (const ItemChangeSet &set : change().sets)
        entries += set.entries.size();
    return entries - m_renames.all().size();
}

QString ChangeModel::hunkNameOf(EntryRef ref) const
{
    const ItemChangeSet &set = change().sets[ref.set];
    if (!hunkLineIn(set, entry(ref)))
        return {};
    const TextOutcome *outcome = outcomeOf(ref.set);
    const bool isKnown = outcome && !outcome->before.text().empty();
    return describeHunk(entry(ref), isKnown ? outcome->before.hasKeys() : syntaxHasKeys(*set.documentKind()));
}

bool ChangeModel::editsText(std::uint32_t set) const
{
    return !change().sets[set].entries.empty() && change().sets[set].documentKind();
}

const TextOutcome *ChangeModel::outcomeOf(std::uint32_t set) const
{
    const auto found = m_outcomes.find(set);
    return found == m_outcomes.end() ? nullptr : &found->second;
}

void ChangeModel::setOutcome(std::uint32_t set, TextOutcome outcome)
{
    const ItemChangeSet &changes = change().sets[set];
    TextOutcome &kept = m_outcomes[set];
    const bool hasHunks =
        std::ranges::any_of(changes.entries, [&](const Entry &own) { return hunkLineIn(changes, own).has_value(); });
    const bool isSameText = kept.before.text() == outcome.before.text();
    const bool changesRows = kept.followers != outcome.followers || (hasHunks && !isSameText);
    if (changesRows)
        beginResetModel();
    // The rows have views into this text.
    if (isSameText)
        outcome.before = kept.before;
    kept = std::move(outcome);
    if (changesRows) {
        m_rows.layOut();
        endResetModel();
    }
    emit outcomeChanged();
}

void ChangeModel::inspectEntries(std::uint32_t set)
{
    const std::vector<Entry> &entries = change().sets[set].entries;
    if (set > 0 && change().sets[set].changesSharing() && change().sets[set - 1].changesSharing()
        && sameName(change().sets[set].address.name, change().sets[set - 1].address.name))
        m_tied.emplace_back(EntryRef{set - 1}, EntryRef{set});
    std::unordered_map<std::string_view, std::uint32_t> renamed;
    const Objections objections = m_inspector ? m_inspector(change().sets[set]) : Objections();
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (!objections.empty() && objections.contains(entries[i].key()))
            m_faults.emplace(EntryRef{set, i}, objections.at(entries[i].key()));
        if (i > 0 && m_shown->isInseparable(set))
            m_tied.emplace_back(EntryRef{set, 0}, EntryRef{set, i});
        // In a chain, the old key is not deleted but taken over.
        if (!entries[i].renamedFrom.empty() && !m_renames.of({set, i}))
            renamed.emplace(entries[i].renamedFrom, i);
        // The service checks a document's entries as the text that they give.
        if (!entries[i].wanted || change().sets[set].documentKind())
            continue;
        if (const Result<> valid = validateItem(*entries[i].wanted); !valid)
            m_faults.emplace(EntryRef{set, i}, valid.error().message);
    }
    for (std::uint32_t i = 0; !renamed.empty() && i < entries.size(); ++i) {
        if (const auto create = renamed.find(entries[i].key()); create != renamed.end())
            m_tied.emplace_back(EntryRef{set, create->second}, EntryRef{set, i});
    }
}

void ChangeModel::inspectAgain()
{
    beginResetModel();
    tieRenames();
    m_faults.clear();
    for (std::uint32_t set = 0; set < change().sets.size(); ++set)
        inspectEntries(set);
    m_rows.layOut();
    endResetModel();
}

bool ChangeModel::hidesValues(EntryRef ref) const
{
    const auto conflict = m_conflicts.find(ref);
    return (conflict != m_conflicts.end() && isOverSecret(conflict->second))
        || std::ranges::any_of(entriesOnLine(ref), [this](EntryRef own) {
               return holdsSecret(entry(own)) || isHidden(change().sets[own.set].address, entry(own).key());
           });
}

Entry ChangeModel::notedEntry(EntryRef ref) const
{
    Entry noted = shownEntry(ref);
    noted.note = toUtf8(notesOf(ref));
    return noted;
}

Entry ChangeModel::shownEntry(EntryRef ref) const
{
    Entry shown = lineEntry(ref);
    for (ItemPtr *side : {&shown.base, &shown.wanted}) {
        if (*side && hidesValues(ref))
            *side = makeItem({(*side)->key, std::string(SecretMask), (*side)->comment, (*side)->type});
    }
    return shown;
}

void ChangeModel::hideValues(const Address &address, std::span<const std::string> keys)
{
    std::vector<std::string> exposed;
    const auto refs = refsByKey(address);
    std::ranges::copy_if(keys, std::back_inserter(exposed), [&](const std::string &key) {
        const auto ref = refs.find(key);
        return ref != refs.end() && !isHidden(address, key) && !holdsSecret(entry(ref->second));
    });
    for (const auto &[key, ref] : refs) {
        const ItemChangeSet &set = change().sets[ref.set];
        if (!set.documentKind() || hidesValues(ref))
            continue;
        const bool isText = key == DocumentKey || hunkLineIn(set, entry(ref));
        if (std::ranges::any_of(keys, [&, &lines = entry(ref)](const std::string &secret) {
                return secret == DocumentKey || (isText && mayHoldValueOf(lines, secret));
            }))
            exposed.emplace_back(key);
    }
    if (exposed.empty())
        return;
    beginResetModel();
    m_outcomes.clear();
    for (std::string &key : exposed)
        m_hidden.emplace(folded(address.toString()), std::move(key));
    m_rows.layOut();
    endResetModel();
    emit changeReplaced();
}

bool ChangeModel::isHidden(const Address &address, const std::string &key) const
{
    return !m_hidden.empty() && m_hidden.contains({folded(address.toString()), key});
}

bool ChangeModel::hasHidden(const Address &address) const
{
    const std::string name = folded(address.toString());
    const auto first = m_hidden.lower_bound({name, {}});
    return first != m_hidden.end() && first->first == name;
}

void ChangeModel::setEditing(Editing editing)
{
    m_editing = editing;
    refreshAll();
}

void ChangeModel::setReviews(std::vector<Review> reviews)
{
    m_reviews = std::move(reviews);
    m_remarks = RemarkIndex(m_reviews);
    refreshAll();
}

std::string ChangeModel::ownNoteOf(const Address &address, const std::string &key) const
{
    const auto found = m_ownNotes.empty() ? m_ownNotes.end() : m_ownNotes.find({folded(address.toString()), key});
    return found == m_ownNotes.end() ? std::string() : found->second;
}

void ChangeModel::setOwnNote(const Address &address, const std::string &key, std::string note)
{
    m_ownNotes[{folded(address.toString()), key}] = std::move(note);
}

QString ChangeModel::notesOf(EntryRef ref) const
{
    const Address &address = change().sets[ref.set].address;
    QStringList lines;
    for (const EntryRef own : entriesOnLine(ref)) {
        for (const auto &[review, remark] : m_remarks.on(address, entry(own).key()))
            lines << describeRemark(*review, *remark);
        lines << toQString(entry(own).note) << toQString(ownNoteOf(address, entry(own).key()));
    }
    lines.removeAll({});
    lines.removeDuplicates();
    return lines.join(u'\n');
}

void ChangeModel::stampConflicts(std::span<const Conflict> conflicts)
{
    bool hasNews = false;
    for (const auto &[ref, stamped] : placeConflicts(conflicts)) {
        if (const auto own = m_conflicts.find(ref);
            own != m_conflicts.end() && !own->second.changedIn && stamped.changedIn) {
            own->second.changedIn = stamped.changedIn;
            hasNews = true;
        }
    }
    if (hasNews)
        refreshAll();
}

bool ChangeModel::hasNotes() const
{
    return !m_reviews.empty() || std::ranges::any_of(change().sets, [](const ItemChangeSet &set) {
        return std::ranges::any_of(set.entries, [](const Entry &entry) { return !entry.note.empty(); });
    });
}

std::optional<EntryRef> ChangeModel::find(const Address &address, std::string_view key) const
{
    const auto set = std::ranges::find(change().sets, address, &ItemChangeSet::address);
    if (set == change().sets.end())
        return std::nullopt;
    const auto found = std::ranges::find(set->entries, key, &Entry::key);
    if (found == set->entries.end())
        return std::nullopt;
    return EntryRef{static_cast<std::uint32_t>(set - change().sets.begin()),
                    static_cast<std::uint32_t>(found - set->entries.begin())};
}

std::unordered_map<std::string_view, EntryRef> ChangeModel::refsByKey(const Address &address) const
{
    std::unordered_map<std::string_view, EntryRef> refs;
    const auto set = std::ranges::find(change().sets, address, &ItemChangeSet::address);
    for (std::uint32_t i = 0; set != change().sets.end() && i < set->entries.size(); ++i)
        refs.emplace(set->entries[i].key(), EntryRef{static_cast<std::uint32_t>(set - change().sets.begin()), i});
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
    return m_conflicts.contains(ref) ? Tone::Conflict : toneOf(lineEntry(ref).kind());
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
        const ChangeRow &row = m_rows[index];
        if (row.isOfEntry())
            entries.push_back(row.ref);
        for (std::uint32_t i = 0; row.isOfSet() && i < m_ticks[row.ref.set].size(); ++i)
            entries.push_back({row.ref.set, i});
    }
    setTicked(entries, std::ranges::none_of(entries, [this](EntryRef ref) { return isTicked(ref); }));
}

/// Gives tied entries that tick where they disagree, and counts again.
void ChangeModel::completeTicks(bool ticked)
{
    // Renames can form a chain, in which one entry is the old key of one and the new key of the next.
    for (bool spread = true; std::exchange(spread, false);) {
        for (const auto &[one, other] : m_tied) {
            if (isTicked(one) == isTicked(other))
                continue;
            m_ticks[one.set][one.entry] = ticked;
            m_ticks[other.set][other.entry] = ticked;
            spread = true;
        }
    }
    m_tickedCounts.assign(change().sets.size(), {});
    for (std::uint32_t set = 0; set < change().sets.size(); ++set) {
        std::array<std::size_t, 3> counts{};
        for (std::uint32_t i = 0; i < change().sets[set].entries.size(); ++i)
            counts.at(static_cast<std::size_t>(entry({set, i}).kind())) += isTicked({set, i}) ? 1 : 0;
        m_tickedCounts[set] = {counts[0], counts[1], counts[2]};
    }
    m_tickedLines = m_tickedCounts;
    for (const Rename &rename : m_renames.all()) {
        if (EntryCounts &lines = m_tickedLines[rename.created.set]; isTicked(rename.created))
            lines = withRenames(lines, 1);
    }
}

bool ChangeModel::isAnyTicked(std::uint32_t set) const
{
    return m_tickedCounts[set].total() > 0 || isTicked({set, 0});
}

std::function<Change()> ChangeModel::tickedLater() const
{
    return [shown = m_shown, ticks = m_ticks] { return shown->ticked(ticks); };
}

std::map<EntryRef, Conflict> ChangeModel::placeConflicts(std::span<const Conflict> conflicts) const
{
    std::map<EntryRef, Conflict> placed;
    for (std::uint32_t set = 0; set < change().sets.size(); ++set) {
        std::unordered_map<std::string_view, const Conflict *> byKey;
        for (const Conflict &conflict : conflicts) {
            if (conflict.address == change().sets[set].address)
                byKey.emplace(conflict.key, &conflict);
        }
        for (std::uint32_t i = 0; !byKey.empty() && i < change().sets[set].entries.size(); ++i) {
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
    m_rows.layOut();
    endResetModel();
}

void ChangeModel::setPreview(const Preview &preview)
{
    auto previewed = preview.submitted ? preview.sets.end() : preview.sets.begin();
    for (std::uint32_t set = 0; set < change().sets.size(); ++set) {
        const bool isKnown = previewed != preview.sets.end() && previewed->address == change().sets[set].address;
        const std::span<const Entry> applying = isKnown ? (previewed++)->entries : std::span<const Entry>();
        // Usually all ticked entries have an effect.
        const bool areAll = applying.size() == m_tickedCounts[set].total() && !editsText(set);
        const auto standings = areAll ? std::nullopt : std::optional(Standings(preview, change(), set));
        for (std::uint32_t i = 0; i < m_statuses[set].size(); ++i) {
            const bool applies = areAll || standings->of(entry({set, i})) != Standing::AlreadyTrue;
            if (isTicked({set, i}))
                m_statuses[set][i] = !isKnown ? Status::Unknown : applies ? Status::Applies : Status::AlreadyApplied;
        }
    }
    std::vector<Conflict> conflicts = preview.submitted ? std::vector<Conflict>() : preview.conflicts;
    for (const auto &[ref, conflict] : m_conflicts) {
        if (!isTicked(ref))
            conflicts.push_back(conflict);
    }
    setConflicts(conflicts);
    refreshAll();
}

ChangeModel::Status ChangeModel::statusOf(EntryRef ref) const
{
    if (m_conflicts.contains(ref))
        return Status::Conflict;
    const auto applies = [this](EntryRef own) { return m_statuses[own.set][own.entry] == Status::Applies; };
    return std::ranges::any_of(entriesOnLine(ref), applies) ? Status::Applies : m_statuses[ref.set][ref.entry];
}

void ChangeModel::refreshAll()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
}

QString ChangeModel::displayText(const ChangeRow &row, int column) const
{
    if (row.kind == ChangeRow::Kind::Heading)
        return column == KeyColumn ? toQString(change().sets[row.ref.set].address.toString()) : QString();
    switch (column) {
    case KeyColumn:
        if (QString name = row.leads ? hunkNameOf(row.ref) : QString(); !name.isEmpty())
            return name;
        return row.leads || row.kind == ChangeRow::Kind::Follower ? toQString(m_rows.keyOf(row)) : m_rows.labelOf(row);
    case StatusColumn:
        return row.leads ? QStringList{{}, tr("Applies cleanly"), tr("Already applied"), tr("In conflict")}.at(
                   static_cast<int>(statusOf(row.ref)))
                         : QString();
    case NoteColumn:
        return row.leads ? notesOf(row.ref) : QString();
    default:
        if (QString sentence = m_rows.sentenceOf(row); !sentence.isEmpty())
            return sentence;
        return toQString(visiblePart(m_rows.textAt(row, column).value_or("")));
    }
}

bool ChangeModel::hasTickBox(const QModelIndex &index) const
{
    return m_editing != Editing::None && index.isValid() && index.column() == KeyColumn
        && (m_rows[index.row()].leads || m_rows[index.row()].kind == ChangeRow::Kind::Heading);
}

Qt::CheckState ChangeModel::tickStateOf(const ChangeRow &row) const
{
    const std::size_t entries = change().sets[row.ref.set].entries.size();
    if (row.isOfEntry() || entries == 0)
        return isTicked(row.ref) ? Qt::Checked : Qt::Unchecked;
    const std::size_t ticked = m_tickedCounts[row.ref.set].total();
    if (ticked == 0)
        return Qt::Unchecked;
    return ticked == entries ? Qt::Checked : Qt::PartiallyChecked;
}

int ChangeModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_rows.size();
}

int ChangeModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ChangeModel::data(const QModelIndex &index, int role) const
{
    if (role == Qt::EditRole && flags(index).testFlag(Qt::ItemIsEditable)) {
        const EntryRef ref = m_rows[index.row()].ref;
        return toQString(ownNoteOf(change().sets[ref.set].address, entry(ref).key()));
    }
    if (!index.isValid())
        return {};
    const ChangeRow &row = m_rows[index.row()];
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return displayText(row, index.column());
    case Qt::ToolTipRole:
        return plainToolTip(displayText(row, index.column()));
    case Qt::AccessibleDescriptionRole:
        if (row.leads && renameAt(row.ref))
            return tr("Renamed");
        return row.leads
            ? QStringList{tr("Added"), tr("Changed"), tr("Deleted")}.at(static_cast<int>(entry(row.ref).kind()))
            : QString();
    case Qt::CheckStateRole:
        return hasTickBox(index) ? QVariant(tickStateOf(row)) : QVariant();
    default:
        return {};
    }
}

QVariant ChangeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Key"), tr("Before"), tr("After"), tr("In the store now"), tr("Note")}.value(section);
}

Qt::ItemFlags ChangeModel::flags(const QModelIndex &index) const
{
    Qt::ItemFlags result = QAbstractTableModel::flags(index);
    result.setFlag(Qt::ItemIsUserCheckable, hasTickBox(index));
    result.setFlag(Qt::ItemIsEditable,
                   m_editing == Editing::TicksAndNotes && index.column() == NoteColumn && m_rows[index.row()].leads);
    return result;
}

bool ChangeModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role == Qt::CheckStateRole && hasTickBox(index)) {
        // A heading that is partly ticked is first cleared, and then ticked.
        for (int turn = 0; turn < 2 && tickStateOf(m_rows[index.row()]) != value.toInt(); ++turn)
            toggleRows(std::array{index.row()});
        return true;
    }
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    const EntryRef ref = m_rows[index.row()].ref;
    const Address &address = change().sets[ref.set].address;
    if (std::string typed = toUtf8(value.toString()); typed != ownNoteOf(address, entry(ref).key())) {
        setOwnNote(address, entry(ref).key(), std::move(typed));
        emit dataChanged(index, index);
        emit noteChanged();
    }
    return true;
}

} // namespace leto
