#include "app/desktop/compare/compare_model.h"

#include "app/desktop/compare/column_header.h"
#include "app/desktop/compare/marks.h"
#include "app/desktop/look/cells.h"
#include "app/desktop/look/labels.h"
#include "core/model/items/secret_text.h"

namespace leto {

CompareModel::CompareModel(const CompareSheet &sheet, QObject *parent) : RowListModel(parent), m_sheet(sheet)
{
    connect(&sheet, &CompareSheet::rowsEdited, this, &CompareModel::followEdits);
    connect(&sheet, &CompareSheet::statusChanged, this, &CompareModel::announceHeaders);
    reload();
}

void CompareModel::setFilter(Showing showing, const QString &text)
{
    m_showing = showing;
    m_pattern = TextPattern(text, {});
    reload();
}

void CompareModel::refilter(std::span<const std::size_t> kept)
{
    changeTo(admitted(kept));
    announceCells();
}

void CompareModel::reload()
{
    m_columns = m_sheet.columnCount();
    resetTo(admitted({}));
}

void CompareModel::followEdits(const std::vector<std::size_t> &rows)
{
    const auto isGone = [this](std::size_t row) {
        for (int column = 0; column < m_columns; ++column) {
            if (m_sheet.item({row, column}) || m_sheet.isEdited({row, column}))
                return false;
        }
        return true;
    };
    const auto comesOrGoes = [&](std::size_t row) { return rowShowing(row) < 0 ? admits(row, true) : isGone(row); };
    if (std::ranges::none_of(rows, comesOrGoes))
        return announceCells();
    // A row never leaves because of the user's own edit, unless its key is no more.
    std::vector<std::size_t> shown;
    for (const RowId id : ids()) {
        if (!isGone(id - 1))
            shown.push_back(id - 1);
    }
    refilter(shown);
}

void CompareModel::announceHeaders()
{
    if (m_columns > 0)
        emit headerDataChanged(Qt::Horizontal, 0, m_columns - 1);
}

void CompareModel::announceCells()
{
    announceHeaders();
    if (rowCount() > 0 && m_columns > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, m_columns - 1));
}

bool CompareModel::admits(std::size_t row, bool isEdited) const
{
    const Comparison &comparison = m_sheet.comparison();
    const KeyState state = comparison.keyState(row);
    const bool isChosen = m_showing == Showing::All
        || (m_showing == Showing::Differences && (isUnexplained(state) || isEdited))
        || (m_showing == Showing::Missing && (state == KeyState::Missing || (isEdited && !comparison.reference(row))))
        || (m_showing == Showing::NotCompared && state == KeyState::NotCompared)
        || (m_showing == Showing::Marked && m_sheet.markOf(row));
    // The sheet keeps a row for a key that has gone from every column.
    if (!isChosen || (state == KeyState::Same && !isEdited && !comparison.item(row, 0)))
        return false;
    if (m_pattern.isEmpty() || m_pattern.isIn(comparison.key(row)))
        return true;
    const bool withComments = comparison.comparesBy() == CompareBy::ValueCommentAndType;
    for (int column = 0; column < (state == KeyState::Same ? 1 : m_columns); ++column) {
        const ItemPtr item = m_sheet.shown({row, column});
        if (item
            && ((!item->isSecret() && m_pattern.isIn(item->value.shown()))
                || (withComments && m_pattern.isIn(item->comment))))
            return true;
    }
    return false;
}

std::vector<RowId> CompareModel::admitted(std::span<const std::size_t> kept) const
{
    const Comparison &comparison = m_sheet.comparison();
    std::vector<bool> isKept(comparison.rowCount());
    std::vector<bool> isEdited(comparison.rowCount());
    for (const std::size_t row : kept)
        isKept[row] = true;
    for (int column = 0; column < m_columns; ++column) {
        for (const std::string &key : m_sheet.editedKeys(column)) {
            if (const auto row = comparison.rowOf(key))
                isEdited[*row] = true;
        }
    }
    std::vector<RowId> result;
    for (std::size_t row = 0; row < comparison.rowCount(); ++row) {
        if (isKept[row] || admits(row, isEdited[row]))
            result.push_back(static_cast<RowId>(row + 1));
    }
    return result;
}

int CompareModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(ids().size());
}

int CompareModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_columns;
}

QVariant CompareModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::ToolTipRole)
        return plainToolTip(describeCell(cellAt(index)));
    if (role == Qt::AccessibleTextRole)
        return describeCell(cellAt(index));
    const ItemPtr item = m_sheet.shown(cellAt(index));
    return role == Qt::DisplayRole && item ? toQString(visiblePart(item->value.shown())) : QVariant();
}

QString CompareModel::describeCell(SheetCell cell) const
{
    const Comparison &comparison = m_sheet.comparison();
    const std::string &key = comparison.key(cell.row);
    const ItemPtr item = m_sheet.shown(cell);
    QStringList lines{item ? toQString(visiblePart(item->value.shown()))
                           : fill(tr("Missing in %1"), m_sheet.labelOf(cell.column))};
    if (const CellState state = comparison.cellState(cell.row, cell.column); state == CellState::Different)
        lines += fill(tr("Differs from %1"),
                      m_sheet.labelOf(static_cast<int>(comparison.differsFrom(cell.row, cell.column))));
    else if (state == CellState::NotCompared)
        lines += {tr("Not compared"), whyNotCompared()};
    if (const std::string own = m_sheet.ownKey(cell); item && own != key)
        lines += fill(tr("Here it is %1"), inQuotes(own));
    if (m_sheet.isEdited(cell)) {
        const ItemPtr released = m_sheet.released(cell);
        lines += released ? fill(tr("Changed in your draft. Released: %1"),
                                 inQuotes(masked(Entry{released, item}).base->value.shown()))
                          : tr("Added in your draft");
        lines += m_sheet.faultOf(cell);
    } else if (const StampPtr stamp = comparison.columns()[cell.column].items.stampOf(key)) {
        lines += fill(tr("Changed by %1 in release %2, %3"), stamp->author, stamp->release, relativeTime(stamp->time));
    }
    return lines.join(u'\n').trimmed();
}

QVariant CompareModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal)
        return section >= 0 && section < m_sheet.columnCount() ? columnData(section, role) : QVariant();
    if (idAt(section) == NoRow || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QString key = toQString(m_sheet.comparison().key(sheetRow(section)));
    if (role == Qt::DisplayRole)
        return key;
    QStringList lines{key};
    if (key.contains(u"[+") && std::ranges::any_of(m_sheet.comparison().columns(), &ComparedColumn::isDocument))
        lines += tr("An element that the baseline's list does not have");
    if (const Mark *mark = m_sheet.markOf(sheetRow(section)))
        lines += explainMark(*mark);
    return plainToolTip(lines.join(u'\n'));
}

QVariant CompareModel::columnData(int index, int role) const
{
    const CompareColumn &column = m_sheet.column(index);
    const ColumnSpec &spec = column.spec();
    const QString label = m_sheet.labelOf(index);
    const QString environment = spec.kind == ColumnKind::File ? QString() : toQString(spec.address.env);
    switch (role) {
    case Qt::DisplayRole:
        return label;
    case Qt::ToolTipRole:
        return plainToolTip(spec.label() + u'\n' + column.description());
    case ColumnHeader::EnvironmentRole:
        return environment;
    case ColumnHeader::ProtectedRole:
        return m_sheet.workspace().catalog().isProtected(spec.address.env);
    case ColumnHeader::TitleRole:
        return label.startsWith(environment) ? label.mid(environment.size()).trimmed() : label;
    case ColumnHeader::DescriptionRole:
        return column.description();
    case ColumnHeader::ReadOnlyRole:
        return !column.isEditable();
    case ColumnHeader::BaselineRole:
        return index == 0 && m_columns > 1;
    case ColumnHeader::CountsRole:
        return QVariant::fromValue(column.draft() ? column.draft()->counts() : EntryCounts());
    default:
        return {};
    }
}

} // namespace leto
