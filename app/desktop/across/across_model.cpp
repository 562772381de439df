#include "app/desktop/across/across_model.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QFontMetrics>

namespace leto {

AcrossModel::AcrossModel(AcrossSheet &sheet) : m_sheet(sheet)
{
    connect(&sheet, &AcrossSheet::aboutToBeRebuilt, this, [this] { beginResetModel(); });
    connect(&sheet, &AcrossSheet::rebuilt, this, [this] {
        m_varies = {};
        for (const DraftPtr &draft : m_sheet.drafts()) {
            const Scope own = Scope::of(draft->address());
            const Scope first = Scope::of(m_sheet.drafts().front()->address());
            for (std::size_t part = 0; part < m_varies.size(); ++part)
                m_varies.at(part) = m_varies.at(part) || !sameName(own.parts[part], first.parts[part]);
        }
        endResetModel();
    });
    connect(&sheet, &AcrossSheet::valuesChanged, this, [this] {
        if (rowCount() == 0 || columnCount() == 0)
            return;
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(m_hasKeysAsRows ? Qt::Vertical : Qt::Horizontal, 0,
                               static_cast<int>(m_sheet.keys().size()) - 1);
    });
}

void AcrossModel::setKeysAsRows(bool asRows)
{
    beginResetModel();
    m_hasKeysAsRows = asRows;
    endResetModel();
}

AcrossSheet::Cell AcrossModel::cellAt(const QModelIndex &index) const
{
    return m_hasKeysAsRows ? AcrossSheet::Cell{index.column(), index.row()}
                           : AcrossSheet::Cell{index.row(), index.column()};
}

QModelIndex AcrossModel::indexOf(AcrossSheet::Cell cell) const
{
    return m_hasKeysAsRows ? index(cell.key, cell.space) : index(cell.space, cell.key);
}

std::optional<Tone> AcrossModel::toneOf(AcrossSheet::Cell cell) const
{
    const DraftTable &table = m_sheet.drafts()[cell.space]->table();
    if (const RowId id = table.conflictCount() > 0 ? table.rowOf(m_sheet.keys()[cell.key]) : NoRow;
        id != NoRow && table.row(id).state == RowState::Conflict)
        return Tone::Conflict;
    const ItemPtr now = m_sheet.item(cell);
    const ItemPtr released = m_sheet.released(cell);
    if (sameItem(now, released))
        return std::nullopt;
    return !released ? Tone::Create : now ? Tone::Update : Tone::Delete;
}

QString AcrossModel::faultOf(AcrossSheet::Cell cell) const
{
    const DraftTable &table = m_sheet.drafts()[cell.space]->table();
    const RowId id = toneOf(cell) ? table.rowOf(m_sheet.keys()[cell.key]) : NoRow;
    if (id == NoRow)
        return {};
    const QString fault = table.faultOf(id, Field::Value);
    return fault.isEmpty() ? table.faultOf(id, Field::Key) : fault;
}

int AcrossModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_hasKeysAsRows ? m_sheet.keys().size() : m_sheet.drafts().size());
}

int AcrossModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_hasKeysAsRows ? m_sheet.drafts().size() : m_sheet.keys().size());
}

QString AcrossModel::describe(AcrossSheet::Cell cell) const
{
    QStringList lines{
        fill(tr("%1 in %2"), m_sheet.keys()[cell.key], m_sheet.drafts()[cell.space]->address().toShortString())};
    const ItemPtr released = m_sheet.released(cell);
    if (const ItemPtr own = m_sheet.item(cell))
        lines << printable(visiblePart(own->value.shown()));
    else
        lines << (m_sheet.inherited(cell) ? tr("Inherited from the public namespace") : tr("This key is missing here"));
    if (toneOf(cell) && released)
        lines << fill(tr("Released: %1"), visiblePart(released->value.shown()));
    if (const std::vector<std::size_t> *usual = m_sheet.spreadOfKey(cell.key).usual(); usual && m_sheet.standsOut(cell))
        lines << fill(tr("It stands out: %1 other namespaces share a different value"), usual->size());
    if (const QString fault = faultOf(cell); !fault.isEmpty())
        lines << fault;
    return lines.join(u'\n');
}

QVariant AcrossModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole) {
        const ItemPtr own = m_sheet.item(cellAt(index));
        return own ? toQString(visiblePart(own->value.shown())) : QVariant();
    }
    if (role == Qt::AccessibleTextRole)
        return describe(cellAt(index));
    return role == Qt::ToolTipRole ? plainToolTip(describe(cellAt(index))) : QVariant();
}

QString AcrossModel::nameOfSpace(int space) const
{
    const Address &address = m_sheet.drafts()[space]->address();
    QStringList parts;
    for (std::size_t part = 0; const std::string &name : Scope::of(address).parts) {
        if (m_varies.at(part++))
            parts << toQString(name);
    }
    return parts.isEmpty() ? toQString(address.toShortString()) : parts.join(u'/');
}

QVariant AcrossModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isKey = (orientation == Qt::Vertical) == m_hasKeysAsRows;
    if (section < 0 || std::cmp_greater_equal(section, isKey ? m_sheet.keys().size() : m_sheet.drafts().size()))
        return {};
    if (role == Qt::FontRole && isKey)
        return monoFont();
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    if (!isKey)
        return role == Qt::DisplayRole ? elidedAddress(nameOfSpace(section), QFontMetrics(QFont()), WidestSection)
                                       : toQString(m_sheet.drafts()[section]->address().toString());
    const std::size_t lacking = m_sheet.spreadOfKey(section).lacking.size();
    const QString key = printable(m_sheet.keys()[section]);
    const QString text =
        lacking == 0 ? key : fill(tr("%1 (%2 of %3)"), key, m_sheet.drafts().size() - lacking, m_sheet.drafts().size());
    return role == Qt::DisplayRole ? text : plainToolTip(text);
}

Qt::ItemFlags AcrossModel::flags(const QModelIndex &index) const
{
    Qt::ItemFlags result = QAbstractTableModel::flags(index);
    return result.setFlag(Qt::ItemIsEditable, index.isValid() && m_sheet.isEditable(cellAt(index).space));
}

} // namespace leto
