#include "app/desktop/across/across_table.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "core/formats/table/clipboard.h"
#include "core/model/items/secret_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

namespace leto {
namespace {

/// The first and last place of each unbroken run of wanted names.
std::vector<std::pair<int, int>> runsOf(std::span<const std::string> names, const std::set<std::string> &wanted)
{
    std::vector<std::pair<int, int>> runs;
    for (int place = 0; place < std::ssize(names); ++place) {
        if (!wanted.contains(names[place]))
            continue;
        if (runs.empty() || runs.back().second != place - 1)
            runs.emplace_back(place, place);
        runs.back().second = place;
    }
    return runs;
}

} // namespace

class AcrossTable::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(AcrossTable &table) : QStyledItemDelegate(&table), m_table(table) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        constexpr int SignWidth = 14;
        const AcrossModel &model = m_table.m_model;
        const AcrossSheet &sheet = model.sheet();
        const AcrossSheet::Cell cell = model.cellAt(index);
        const std::optional<Tone> tone = model.toneOf(cell);
        painter->save();
        painter->fillRect(option.rect, rowBackground(tone, option.state.testFlag(QStyle::State_Selected)));
        QRect place = option.rect.adjusted(CellPadding, 0, -CellPadding, 0);
        const bool standsOut = sheet.standsOut(cell);
        if (tone || standsOut) {
            paintSign(*painter, {place.left(), place.top(), SignWidth, place.height()},
                      tone ? signOf(*tone) : QStringLiteral("≠"), tone ? tintOf(*tone).text : themeColours().accent);
            place.setLeft(place.left() + SignWidth + 2);
        }
        if (const ItemPtr own = sheet.item(cell))
            paintTextLine(*painter, place, own->value.shown(),
                          {.colour = standsOut && !tone ? themeColours().accent : QColor()});
        else if (const ItemPtr gone = sheet.released(cell))
            paintTextLine(*painter, place, gone->value.shown(), {.strikeOut = true});
        else if (const ItemPtr inherited = sheet.inherited(cell))
            paintTextLine(*painter, place, inherited->value.shown(), {.colour = themeColours().mutedText});
        else
            paintAbsent(*painter, option.rect);
        if (!model.faultOf(cell).isEmpty())
            paintOutline(*painter, option.rect, themeColours().danger, 2);
        else if (option.state.testFlag(QStyle::State_HasFocus))
            paintOutline(*painter, option.rect, themeColours().accent, 2);
        painter->restore();
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        AcrossSheet &sheet = m_table.m_model.sheet();
        sheet.setFrozen(true);
        m_seen = sheet.item(m_table.m_model.cellAt(index));
        auto *field = new QLineEdit(parent);
        field->setObjectName("cellEditor");
        field->setFont(monoFont());
        field->setMaxLength(limits::ValueBytes);
        if (m_seen && m_seen->isSecret())
            field->setEchoMode(QLineEdit::Password);
        else if (m_seen)
            field->setText(toQString(m_seen->value.shown()));
        return field;
    }

    /// A release that arrives meanwhile must not replace what is being typed.
    void setEditorData(QWidget * /*editor*/, const QModelIndex & /*index*/) const override {}

    void setModelData(QWidget *editor, QAbstractItemModel * /*model*/, const QModelIndex &index) const override
    {
        if (auto *field = static_cast<QLineEdit *>(editor); field->isModified()) {
            field->setModified(false);
            m_table.takeTyped(index, toUtf8(field->text()), m_seen);
        }
    }

private:
    AcrossTable &m_table;
    mutable ItemPtr m_seen;
};

AcrossTable::AcrossTable(AcrossModel &model, QWidget *parent) : QTableView(parent), m_model(model)
{
    setObjectName("acrossTable");
    setAccessibleName(tr("Values by namespace and key"));
    setModel(&model);
    styleTable(this);
    setItemDelegate(new Delegate(*this));
    setSelectionBehavior(SelectItems);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setShowGrid(true);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->show();
    verticalHeader()->setTextElideMode(Qt::ElideMiddle);
    horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
    horizontalHeader()->setStretchLastSection(false);
    connect(&model, &QAbstractItemModel::modelAboutToBeReset, this, &AcrossTable::rememberPlace);
    connect(&model, &QAbstractItemModel::modelReset, this, [this] {
        fitSections();
        restorePlace();
    });
}

void AcrossTable::rememberPlace()
{
    const AcrossSheet &sheet = m_model.sheet();
    if (const std::optional<AcrossSheet::Cell> cell = currentCell())
        m_place = {sheet.drafts()[cell->space]->address(), sheet.keys()[cell->key]};
    m_selected.clear();
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        const AcrossSheet::Cell first = m_model.cellAt(range.topLeft());
        const AcrossSheet::Cell last = m_model.cellAt(range.bottomRight());
        Block &block = m_selected.emplace_back();
        for (int space = first.space; space <= last.space; ++space)
            block.addresses.insert(sheet.drafts()[space]->address().toString());
        block.keys.insert(sheet.keys().begin() + first.key, sheet.keys().begin() + last.key + 1);
    }
}

/// A namespace or a key that has come in between selected ones is not selected.
void AcrossTable::restorePlace()
{
    const AcrossSheet &sheet = m_model.sheet();
    std::vector<std::string> addresses;
    for (const DraftPtr &draft : sheet.drafts())
        addresses.push_back(draft->address().toString());
    QItemSelection selection;
    for (const Block &block : m_selected) {
        const std::vector<std::pair<int, int>> spaces = runsOf(addresses, block.addresses);
        for (const auto &[firstKey, lastKey] : runsOf(sheet.keys(), block.keys)) {
            for (const auto &[firstSpace, lastSpace] : spaces)
                selection.select(m_model.indexOf({firstSpace, firstKey}), m_model.indexOf({lastSpace, lastKey}));
        }
    }
    const auto [address, key] = m_place.value_or(std::pair<Address, std::string>());
    const auto space = std::ranges::find(sheet.drafts(), address, &Draft::address) - sheet.drafts().begin();
    const auto place = std::ranges::find(sheet.keys(), key) - sheet.keys().begin();
    const QModelIndex index = m_model.indexOf({static_cast<int>(space < std::ssize(sheet.drafts()) ? space : 0),
                                               static_cast<int>(place < std::ssize(sheet.keys()) ? place : 0)});
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    if (!selection.isEmpty())
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void AcrossTable::fitSections()
{
    constexpr int MostMeasured = 300;
    constexpr int RowsSampled = 30;
    constexpr int Widest = AcrossModel::WidestSection;
    constexpr int Margins = 2 * CellPadding + 20;
    horizontalHeader()->setDefaultSectionSize(180);
    for (int column = 0; column < std::min(m_model.columnCount(), MostMeasured); ++column) {
        int width =
            textLineWidth(toUtf8(m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()), Widest);
        for (int row = 0; row < std::min(m_model.rowCount(), RowsSampled); ++row)
            width = std::max(width, textLineWidth(toUtf8(m_model.index(row, column).data().toString()), Widest));
        setColumnWidth(column, std::max(width, 50) + Margins);
    }
    int width = 60;
    for (int row = 0; row < std::min(m_model.rowCount(), MostMeasured); ++row)
        width = std::max(
            width, textLineWidth(toUtf8(m_model.headerData(row, Qt::Vertical, Qt::DisplayRole).toString()), Widest));
    verticalHeader()->setFixedWidth(width + Margins);
}

std::vector<AcrossSheet::Cell> AcrossTable::selectedCells() const
{
    std::vector<AcrossSheet::Cell> cells;
    for (const QModelIndex &index : selectedIndexes())
        cells.push_back(m_model.cellAt(index));
    return cells;
}

std::optional<AcrossSheet::Cell> AcrossTable::currentCell() const
{
    return currentIndex().isValid() ? std::optional(m_model.cellAt(currentIndex())) : std::nullopt;
}

void AcrossTable::showKey(const std::string &key)
{
    const AcrossSheet &sheet = m_model.sheet();
    const auto found = std::ranges::find(sheet.keys(), key);
    if (found == sheet.keys().end())
        return;
    const int place = static_cast<int>(found - sheet.keys().begin());
    const QModelIndex first = m_model.indexOf({0, place});
    selectionModel()->setCurrentIndex(first, QItemSelectionModel::Clear);
    selectionModel()->select({first, m_model.indexOf({static_cast<int>(sheet.drafts().size()) - 1, place})},
                             QItemSelectionModel::Select);
    scrollTo(first, PositionAtCenter);
}

bool AcrossTable::edit(const QModelIndex &index, EditTrigger trigger, QEvent *event)
{
    const bool opens = index.isValid() && (trigger == AllEditTriggers || editTriggers().testFlag(trigger))
        && trigger != NoEditTriggers;
    const ItemPtr own = opens && trigger != AnyKeyPressed ? m_model.sheet().item(m_model.cellAt(index)) : nullptr;
    if (!own || own->value.shown().find('\n') == std::string_view::npos)
        return QTableView::edit(index, trigger, event);
    emit editorWanted(m_model.cellAt(index));
    return true;
}

void AcrossTable::closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint)
{
    m_model.sheet().setFrozen(false);
    const bool movesDown = hint == QAbstractItemDelegate::SubmitModelCache && selectedIndexes().size() == 1;
    QTableView::closeEditor(editor, hint);
    if (movesDown)
        setCurrentIndex(moveCursor(MoveDown, {}));
}

void AcrossTable::finishEditing()
{
    if (QWidget *editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr) {
        commitData(editor);
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

void AcrossTable::takeTyped(const QModelIndex &index, const std::string &text, const ItemPtr &seen)
{
    std::vector<std::pair<AcrossSheet::Cell, std::string>> values{{m_model.cellAt(index), text}};
    for (const QModelIndex &other : selectionModel()->isSelected(index) ? selectedIndexes() : QModelIndexList()) {
        if (other != index)
            values.emplace_back(m_model.cellAt(other), text);
    }
    emit skipped(m_model.sheet().setValues(values, seen));
}

void AcrossTable::copy() const
{
    QModelIndexList indexes = selectedIndexes();
    std::sort(indexes.begin(), indexes.end());
    Cells rows;
    for (int row = -1; const QModelIndex &index : indexes) {
        const ItemPtr own = m_model.sheet().item(m_model.cellAt(index));
        (std::exchange(row, index.row()) == index.row() ? rows.back() : rows.emplace_back())
            .push_back(own ? own->value.exported() : "");
    }
    QGuiApplication::clipboard()->setText(toQString(indexes.size() == 1 ? rows[0][0] : writeCopiedCells(rows)));
}

void AcrossTable::paste()
{
    const Result<Cells> pasted = readPastedCells(toUtf8(QGuiApplication::clipboard()->text()));
    if (!pasted)
        return emit m_model.sheet().refused(pasted.error().message);
    const Cells &rows = *pasted;
    std::vector<std::pair<AcrossSheet::Cell, std::string>> values;
    if (rows.size() == 1 && rows[0].size() == 1) {
        for (const AcrossSheet::Cell cell : selectedCells())
            values.emplace_back(cell, rows[0][0]);
    }
    const QModelIndex corner = selectionModel()->hasSelection()
        ? QModelIndex(selectionModel()->selection().front().topLeft())
        : currentIndex();
    for (int row = 0; corner.isValid() && row < std::ssize(rows) && (rows.size() > 1 || rows[0].size() > 1); ++row) {
        for (int column = 0; column < std::ssize(rows[row]); ++column) {
            const QModelIndex index = m_model.index(corner.row() + row, corner.column() + column);
            if (!index.isValid())
                return emit m_model.sheet().refused(
                    tr("What you pasted does not fit from here, so nothing was changed."));
            // A copy has an empty cell for a key that was absent.
            if (!rows[row][column].empty() || m_model.sheet().item(m_model.cellAt(index)))
                values.emplace_back(m_model.cellAt(index), rows[row][column]);
        }
    }
    std::erase_if(values, [](const auto &value) { return standsForSecret(value.second); });
    emit skipped(m_model.sheet().setValues(values));
}

void AcrossTable::fillDown()
{
    QModelIndexList indexes = selectedIndexes();
    std::sort(indexes.begin(), indexes.end());
    std::map<int, ItemPtr> firstOfColumn;
    std::vector<std::pair<AcrossSheet::Cell, std::string>> values;
    for (const QModelIndex &index : indexes) {
        const auto [first, isFirst] =
            firstOfColumn.emplace(index.column(), m_model.sheet().item(m_model.cellAt(index)));
        if (!isFirst && first->second && !first->second->isSecret())
            values.emplace_back(m_model.cellAt(index), first->second->value.shown());
    }
    emit skipped(m_model.sheet().setValues(values));
}

} // namespace leto
