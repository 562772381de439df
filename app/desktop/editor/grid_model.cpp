#include "app/desktop/editor/grid_model.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/command.h"
#include "app/desktop/workspace/draft_edits.h"
#include "app/desktop/workspace/natural_order.h"
#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

QString nameOfState(RowState state)
{
    const std::array names{QString(),
                           GridModel::tr("Added"),
                           GridModel::tr("Changed"),
                           GridModel::tr("Moved"),
                           GridModel::tr("Deleted"),
                           GridModel::tr("Conflict")};
    return names.at(static_cast<std::size_t>(state));
}

} // namespace

std::optional<Tone> toneOf(RowState state)
{
    constexpr std::array<std::optional<Tone>, 6> Tones{std::nullopt, Tone::Create, Tone::Update,
                                                       Tone::Update, Tone::Delete, Tone::Conflict};
    return Tones.at(static_cast<std::size_t>(state));
}

QString signOf(RowState state)
{
    if (state == RowState::Moved)
        return QStringLiteral("↕");
    return state == RowState::Unchanged ? QString() : signOf(*toneOf(state));
}

bool suggestsSecret(const Draft &draft, const DraftRow &row)
{
    return draft.table().policy().allowsSecrets && row.isLive() && !row.inherited && !row.item->isSecret()
        && looksLikeSecret(row.item->key);
}

QString describeAlias(const KeyPlace &place)
{
    return place.via.empty()
        ? fill(GridModel::tr("It comes through the alias in line %1."), place.line)
        : fill(GridModel::tr("It comes from %1, through the alias in line %2."), inQuotes(place.via), place.line);
}

QString typeNameOf(const Draft &draft, const Item &item)
{
    const std::string &value = item.value.plainOrEmpty();
    if (!draft.isDocument() || item.type != ValueType::Json)
        return toQString(nameOf(item.type));
    return value == "[]" ? GridModel::tr("list") : value == "{}" ? GridModel::tr("map") : QStringLiteral("null");
}

bool hidesReleased(const DraftRow &row, Field field)
{
    return field == Field::Value && row.released.item && (row.released.item->isSecret() || row.shown().isSecret());
}

std::optional<Field> GridModel::fieldIn(int column)
{
    if (column < KeyColumn || column > CommentColumn)
        return {};
    return static_cast<Field>(column - KeyColumn);
}

int GridModel::columnOf(Field field)
{
    return KeyColumn + static_cast<int>(field);
}

GridModel::GridModel(Draft &draft, QObject *parent) : RowListModel(parent), m_draft(draft), m_groups(draft)
{
    resetTo(draft.table().seenOrder());
    connect(&draft, &Draft::changed, this, &GridModel::follow);
    connect(&draft, &Draft::aboutToBeReplaced, this, [this] {
        m_groups.forgetIds();
        resetTo({});
    });
}

std::vector<std::string> GridModel::choicesAt(const QModelIndex &index) const
{
    const DraftRow &row = rowAt(index.row());
    if (index.column() != ValueColumn || !row.isLive() || row.item->isSecret())
        return {};
    return m_draft.table().policy().rules.choicesFor(row.item->key);
}

ItemPtr GridModel::overriddenBy(const DraftRow &row) const
{
    return row.item && !row.inherited ? m_draft.table().inherited().find(row.shown().key) : nullptr;
}

void GridModel::setFilter(const QString &text, bool changedOnly)
{
    m_filter = TextPattern(text, {});
    m_changedOnly = changedOnly;
    if (changedOnly || !text.isEmpty())
        m_groups.unfoldAll();
    refilter();
}

void GridModel::refilter()
{
    std::vector<RowId> shown = m_draft.table().seenOrder();
    std::erase_if(shown, [this](RowId id) { return !passes(id); });
    resetTo(arranged(sorted(std::move(shown))));
}

const KeyPlace *GridModel::borrowedPlaceOf(const DraftRow &row) const
{
    const bool isReleased = m_draft.isDocument() && row.base && row.state == RowState::Unchanged;
    const KeyPlace *place = isReleased ? m_draft.releasedDocument().placeOf(row.base->key) : nullptr;
    return place && place->isBorrowed ? place : nullptr;
}

std::vector<RowId> GridModel::arranged(std::vector<RowId> rows)
{
    if (isGrouped())
        return m_groups.arrange(std::move(rows));
    m_groups.arrange({});
    return rows;
}

void GridModel::setGrouped(bool grouped)
{
    std::vector<RowId> rows = listedIds();
    m_isGrouped = grouped;
    changeTo(arranged(std::move(rows)));
    emit dataChanged(index(0, 0), index(addRow(), ColumnCount - 1));
}

void GridModel::setFolded(int row, bool folded)
{
    m_groups.setFolded(headingAt(row)->parent, folded);
    setGrouped(m_isGrouped);
}

void GridModel::unfoldTo(RowId id)
{
    if (isGrouped() && m_groups.contains(id) && m_groups.unfoldTo(m_draft.table().seen(id).shown().key))
        setGrouped(m_isGrouped);
}

void GridModel::setSection(std::optional<std::size_t> section)
{
    m_section = section;
    m_sectionName = section ? m_draft.releasedDocument().sections().at(*section) : std::string();
    refilter();
}

std::string GridModel::keyInSection(std::string key) const
{
    if (!m_section || key.empty() || !splitSection(key).section.empty())
        return key;
    return m_draft.releasedDocument().keyIn(m_sectionName, key).value_or(key);
}

bool GridModel::isInSection(const std::string &key) const
{
    if (const KeyPlace *place = m_draft.releasedDocument().placeOf(key))
        return place->section == m_section;
    return m_draft.releasedDocument().keyIn(m_sectionName, splitSection(key).key) == key;
}

void GridModel::sort(int column, Qt::SortOrder order)
{
    std::vector<RowId> shown = m_draft.table().seenOrder();
    std::erase_if(shown, [this](RowId id) { return !isListed(id); });
    m_sortColumn = column;
    m_sortOrder = order;
    changeTo(arranged(sorted(std::move(shown))));
}

bool GridModel::passes(RowId id) const
{
    const DraftRow &row = m_draft.table().seen(id);
    if (m_changedOnly && row.state == RowState::Unchanged)
        return false;
    const Item &item = row.shown();
    if (m_section && !isInSection(item.key))
        return false;
    return m_filter.isEmpty() || m_filter.isIn(item.key)
        || (!item.isSecret() && m_filter.isIn(item.value.plainOrEmpty())) || m_filter.isIn(item.comment);
}

std::vector<RowId> GridModel::sorted(std::vector<RowId> ids) const
{
    if (!isSorted())
        return ids;
    const auto keyOf = [this, field = fieldIn(m_sortColumn)](RowId id) -> std::pair<std::int64_t, std::string> {
        const DraftRow &row = m_draft.table().seen(id);
        if (field == Field::Key)
            return {0, naturalKey(row.shown().key)};
        // Not in the order of keys, in which 0.5 would come before 0.25.
        if (field)
            return {0, folded(fieldOf(row.shown(), *field))};
        if (m_sortColumn == SignColumn)
            return {-static_cast<int>(row.state), {}};
        return {row.released.stamp ? row.released.stamp->release : std::numeric_limits<std::int64_t>::max(), {}};
    };
    sortByKey(ids, keyOf, m_sortOrder);
    return ids;
}

void GridModel::follow(const TableDelta &delta)
{
    const DraftTable &table = m_draft.table();
    const auto belongs = [&](RowId id) {
        const DraftRow &row = table.seen(id);
        if (!row.item || row.isText)
            return false;
        if (delta.rebased && id != m_editedRow)
            return passes(id) || (!m_changedOnly && isListed(id));
        return isListed(id) || row.state != RowState::Unchanged || row.isBlank() || passes(id);
    };
    const auto changesPlace = [&](RowId id) {
        return belongs(id) != isListed(id)
            || (isGrouped() && belongs(id) && !m_groups.hasKey(id, table.seen(id).shown().key));
    };
    if (delta.reshaped || std::ranges::any_of(delta.rows, changesPlace)) {
        std::vector<RowId> next = table.seenOrder();
        if (isFiltered()) {
            std::vector<bool> touched(table.idLimit(), delta.rebased);
            for (const RowId id : delta.rows)
                touched[id] = true;
            std::erase_if(next, [&](RowId id) { return touched[id] ? !belongs(id) : !isListed(id); });
        }
        if (isSorted() && delta.rebased) {
            next = sorted(std::move(next));
        } else if (isSorted()) {
            // Rows stay where they are, and new ones go last.
            std::vector<RowId> placed(ids().size(), NoRow);
            for (const RowId id : next)
                (rowOf(id) >= 0 ? placed[rowOf(id)] : placed.emplace_back()) = id;
            std::erase(placed, NoRow);
            next = std::move(placed);
        }
        changeTo(arranged(std::move(next)));
    }
    // An edit can also mark other rows, as moved or as having a repeated key.
    emit dataChanged(index(0, 0), index(addRow(), ColumnCount - 1));
}

int GridModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : addRow() + 1;
}

int GridModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags GridModel::flags(const QModelIndex &index) const
{
    if (!index.isValid())
        return Qt::NoItemFlags;
    const bool isEditable =
        m_draft.isLoaded() && !m_draft.isReadOnly() && fieldIn(index.column()) && !headingAt(index.row());
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemNeverHasChildren
        | (isEditable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QVariant GridModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (const RowGroups::Heading *heading = headingAt(index.row())) {
        const bool isName = index.column() == KeyColumn && (role == Qt::DisplayRole || role == Qt::AccessibleTextRole);
        return isName ? toQString(heading->parent) : QVariant();
    }
    if (!rowAt(index.row()).item)
        return role == Qt::AccessibleTextRole ? tr("Add a key") : QVariant();
    if (role == Qt::AccessibleTextRole && index.column() == SignColumn)
        return standingOf(rowAt(index.row()));
    if (role == Qt::DisplayRole || role == Qt::AccessibleTextRole)
        return textAt(index);
    if (role == Qt::ToolTipRole)
        return plainToolTip(toolTipAt(index) + notesAt(index));
    if (const auto field = fieldIn(index.column()); field && role == Qt::AccessibleDescriptionRole)
        return m_draft.table().faultOf(idAt(index.row()), *field);
    return {};
}

QString GridModel::standingOf(const DraftRow &row) const
{
    if (row.inherited)
        return tr("Inherited. Editing it overrides it.");
    return row.state == RowState::Unchanged && overriddenBy(row) ? tr("Overrides the public value")
                                                                 : nameOfState(row.state);
}

QString GridModel::notesAt(const QModelIndex &index) const
{
    const DraftRow &row = rowAt(index.row());
    if (index.column() == TypeColumn && suggestsSecret(m_draft, row))
        return fill(tr("This looks like a password or token. %1 marks it as secret."),
                    shortcutText(Command::MarkSecret));
    if (index.column() != ValueColumn)
        return {};
    QString notes;
    if (row.shown().isSecret())
        notes += "\n\n" + fill(tr("A secret. %1 reveals it."), shortcutText(Command::Reveal));
    if (const KeyPlace *place = borrowedPlaceOf(row))
        notes += "\n\n" + describeAlias(*place);
    if (const ItemPtr overridden = overriddenBy(row))
        notes += "\n\n" + fill(tr("Public value:\n%1"), toQString(overridden->value.shown()));
    for (const Rule &rule : m_draft.table().policy().rules.rulesFor(row.shown().key))
        notes += "\n\n" + fill(tr("Rule: %1"), describeDemands(rule));
    return notes;
}

QString GridModel::textAt(const QModelIndex &index) const
{
    const DraftRow &row = rowAt(index.row());
    if (const auto field = fieldIn(index.column()))
        return toQString(fieldOf(row.shown(), *field));
    if (index.column() == SignColumn)
        return signOf(row.state);
    const StampPtr &stamp = row.released.stamp;
    return stamp ? fill(tr("%1 · %2"), stamp->author, relativeTime(stamp->time)) : QString();
}

QString GridModel::toolTipAt(const QModelIndex &index) const
{
    const DraftRow &row = rowAt(index.row());
    if (index.column() == SignColumn)
        return standingOf(row);
    const auto field = fieldIn(index.column());
    if (!field) {
        const StampPtr &stamp = row.released.stamp;
        return stamp ? fill(tr("Release %1 by %2, %3"), stamp->release, stamp->author, absoluteTime(stamp->time))
                     : QString();
    }
    if (QString fault = m_draft.table().faultOf(idAt(index.row()), *field); !fault.isEmpty())
        return fault;
    if (const ItemPtr &released = row.released.item;
        released && !hidesReleased(row, *field) && fieldOf(*released, *field) != fieldOf(row.shown(), *field))
        return fill(tr("%1\n\nReleased:\n%2"), textAt(index), toQString(fieldOf(*released, *field)));
    return *field == Field::Type ? QString() : textAt(index);
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount)
        return {};
    if (role == Qt::AccessibleTextRole && section == SignColumn)
        return tr("Change");
    if (role != Qt::DisplayRole)
        return {};
    return std::array{QString(), tr("Key"), tr("Value"), tr("Type"), tr("Comment"), tr("Last changed")}.at(section);
}

} // namespace leto
