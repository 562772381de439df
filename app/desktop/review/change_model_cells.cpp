#include "app/desktop/review/change_model.h"

#include "app/desktop/look/labels.h"
#include "core/formats/gray_text.h"
#include "core/model/secret_text.h"

// The half of ChangeModel that says what each cell holds.
namespace leto {
namespace {

/// More than a cell or a tooltip can show, and little enough to convert on every call.
std::string_view headOf(std::string_view text)
{
    std::size_t size = std::min<std::size_t>(text.size(), 6000);
    while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U)
        --size;
    return text.substr(0, size);
}

} // namespace

bool isOverSecret(const Conflict &conflict)
{
    return std::ranges::any_of(std::array{conflict.base, conflict.theirs, conflict.mine},
                               [](const ItemPtr &item) { return item && item->isSecret(); });
}

bool ChangeModel::hidesValues(EntryRef ref) const
{
    const auto conflict = m_conflicts.find(ref);
    return holdsSecret(entry(ref)) || (conflict != m_conflicts.end() && isOverSecret(conflict->second));
}

Entry ChangeModel::shownEntry(EntryRef ref) const
{
    Entry shown = masked(entry(ref));
    if (const auto found = m_conflicts.find(ref); found != m_conflicts.end() && isOverSecret(found->second)) {
        const Conflict hidden = masked(Conflict{{}, {}, entry(ref).base, found->second.theirs, entry(ref).wanted});
        shown.base = hidden.base;
        shown.wanted = hidden.mine;
    }
    return shown;
}

bool ChangeModel::isMasked(const Row &row) const
{
    return (row.kind == Row::Kind::Value || row.kind == Row::Kind::Theirs) && hidesValues(row.ref);
}

std::optional<std::string_view> ChangeModel::textAt(const Row &row, int column) const
{
    if (!row.isOfEntry())
        return std::nullopt;
    const bool isBefore = column == BeforeColumn;
    if (row.kind == Row::Kind::Line) {
        const LineSide &side = isBefore ? lineAt(row).before : lineAt(row).after;
        return side.number == 0 ? std::nullopt : std::optional(side.text);
    }
    const ItemPtr &after = row.kind == Row::Kind::Theirs ? m_conflicts.at(row.ref).theirs : entry(row.ref).wanted;
    const ItemPtr &item = isBefore ? entry(row.ref).base : after;
    if (!item)
        return std::nullopt;
    if (isMasked(row))
        return SecretMask;
    if (row.kind == Row::Kind::Type)
        return nameOf(item->type);
    return row.kind == Row::Kind::Comment ? item->comment : item->value.shown();
}

QString ChangeModel::asideOf(const Row &row) const
{
    if (row.kind != Row::Kind::Value)
        return {};
    const Entry &shown = entry(row.ref);
    if (shown.kind() == EntryKind::Update)
        return describeSecretStep(secretStepOf(shown));
    const Item &item = shown.wanted ? *shown.wanted : *shown.base;
    QStringList parts;
    if (item.isSecret())
        parts.append(tr("secret"));
    if (item.type != ValueType::String)
        parts.append(toQString(nameOf(item.type)));
    if (!item.comment.empty())
        parts.append("# " + printable(headOf(item.comment)));
    if (!shown.renamedFrom.empty())
        parts.append(fill(tr("renamed from %1"), inQuotes(shown.renamedFrom)));
    if (shown.after)
        parts.append(describePlace(shown));
    return parts.join(u"  ·  ");
}

QString ChangeModel::labelOf(const Row &row) const
{
    switch (row.kind) {
    case Row::Kind::Comment:
        return tr("comment");
    case Row::Kind::Type:
        return tr("type");
    case Row::Kind::Place:
        return tr("order");
    case Row::Kind::Theirs:
        return tr("theirs");
    default:
        return row.leads && m_conflicts.contains(row.ref) ? tr("mine") : QString();
    }
}

QString ChangeModel::sentenceOf(const Row &row) const
{
    const ItemChangeSet &set = m_change->sets[row.ref.set];
    switch (row.kind) {
    case Row::Kind::Remark:
        if (set.grayAction())
            return describeGrayStep(set);
        if (QString action = describeAction(set); !action.isEmpty())
            return action;
        return tr("No key differs.");
    case Row::Kind::Line:
        return lineAt(row).hidden > 0 ? fill(tr("⋯ unchanged lines: %1"), lineAt(row).hidden) : QString();
    case Row::Kind::More:
        return tr("⋯ more lines differ. Select this row to read them all below.");
    case Row::Kind::Place:
        return describePlace(entry(row.ref));
    case Row::Kind::Fault:
        return m_faults.at(row.ref);
    default:
        return {};
    }
}

QString ChangeModel::statusText(EntryRef ref) const
{
    switch (statusOf(ref)) {
    case Status::Applies:
        return tr("Applies cleanly");
    case Status::AlreadyTrue:
        return tr("Already true");
    case Status::Conflict:
        return tr("In conflict");
    case Status::Unknown:
        break;
    }
    return {};
}

QString ChangeModel::displayText(const Row &row, int column) const
{
    if (row.kind == Row::Kind::Heading)
        return column == KeyColumn ? toQString(m_change->sets[row.ref.set].address.toString()) : QString();
    switch (column) {
    case KeyColumn:
        return row.leads ? toQString(entry(row.ref).key()) : labelOf(row);
    case StatusColumn:
        return row.leads ? statusText(row.ref) : QString();
    case NoteColumn:
        return row.leads ? toQString(entry(row.ref).note) : QString();
    default:
        if (QString sentence = sentenceOf(row); !sentence.isEmpty())
            return sentence;
        return toQString(headOf(textAt(row, column).value_or("")));
    }
}

bool ChangeModel::hasTickBox(const QModelIndex &index) const
{
    return m_editing != Editing::None && index.isValid() && index.column() == KeyColumn
        && (rowAt(index.row()).leads || rowAt(index.row()).kind == Row::Kind::Heading);
}

Qt::CheckState ChangeModel::tickStateOf(const Row &row) const
{
    const std::size_t entries = m_change->sets[row.ref.set].entries.size();
    if (row.isOfEntry() || entries == 0)
        return isTicked(row.ref) ? Qt::Checked : Qt::Unchecked;
    const std::size_t ticked = m_tickedCounts[row.ref.set].total();
    if (ticked == 0)
        return Qt::Unchecked;
    return ticked == entries ? Qt::Checked : Qt::PartiallyChecked;
}

int ChangeModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int ChangeModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant ChangeModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Row &row = rowAt(index.row());
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return displayText(row, index.column());
    case Qt::ToolTipRole:
        return plainToolTip(displayText(row, index.column()));
    case Qt::AccessibleDescriptionRole:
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
                   m_editing == Editing::TicksAndNotes && index.column() == NoteColumn && rowAt(index.row()).leads);
    return result;
}

bool ChangeModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role == Qt::CheckStateRole && hasTickBox(index)) {
        // A heading that is partly ticked is first cleared, and then ticked.
        for (int turn = 0; turn < 2 && tickStateOf(rowAt(index.row())) != value.toInt(); ++turn)
            toggleRows(std::array{index.row()});
        return true;
    }
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    const EntryRef ref = rowAt(index.row()).ref;
    if (std::string typed = toUtf8(value.toString()); typed != entry(ref).note) {
        auto noted = std::make_shared<Change>(*m_change);
        noted->sets[ref.set].entries[ref.entry].note = std::move(typed);
        m_change = std::move(noted);
        emit dataChanged(index, index);
        emit noteChanged();
    }
    return true;
}

} // namespace leto
