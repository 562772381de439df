#include "app/desktop/editor/grid_view.h"

#include "app/desktop/editor/cell_editor.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace leto {

GridView::GridView(Draft &draft, QWidget *parent)
    : QTableView(parent), m_model(new GridModel(draft, this)), m_delegate(new GridDelegate(*m_model, this)),
      m_editor(new GridEditor(*this))
{
    setObjectName(QStringLiteral("grid"));
    setAccessibleName(tr("Keys and values"));
    styleTable(this);
    setItemDelegate(m_delegate);
    setModel(m_model);
    setContextMenuPolicy(Qt::CustomContextMenu);

    QHeaderView *header = horizontalHeader();
    header->setMinimumSectionSize(leto::rowHeight());
    header->setSectionResizeMode(GridModel::SignColumn, QHeaderView::Fixed);
    header->resizeSection(GridModel::SignColumn, leto::rowHeight());
    header->setStretchLastSection(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    // With the view's own, the header would ask every row whether its column is selected, on each repaint.
    header->setSelectionModel(new QItemSelectionModel(m_model, header));
    // A click on a header sorts. QTableView would also select the column.
    disconnect(header, SIGNAL(sectionPressed(int)), this, nullptr);
    disconnect(header, SIGNAL(sectionEntered(int)), this, nullptr);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        m_editor->finish();
        m_model->sort(column, order);
    });
    connect(header, &QHeaderView::sectionResized, this, [this](int column) {
        m_hasOwnWidths = m_hasOwnWidths || (!m_fitting && column != GridModel::ChangedColumn);
        updateEditorGeometries();
    });

    connect(&draft, &Draft::changed, this, &GridView::followDraft);
    goToRow(0, GridModel::KeyColumn);
}

GridView::~GridView()
{
    m_editor->finish();
}

std::vector<std::uint8_t> GridView::selectedColumns() const
{
    std::vector<std::uint8_t> columns(m_model->ids().size());
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        if (!range.isValid())
            continue;
        const unsigned bits = (2U << range.right()) - (1U << range.left());
        const int last = std::min(range.bottom(), m_model->addRow() - 1);
        for (int row = range.top(); row <= last; ++row)
            columns[row] |= bits;
    }
    return columns;
}

std::vector<RowId> GridView::selectedIds() const
{
    const std::vector<std::uint8_t> columns = selectedColumns();
    std::vector<RowId> ids;
    std::vector<bool> isTaken(draft().table().idLimit());
    for (int row = 0; row < std::ssize(columns); ++row) {
        if (columns[row] == 0)
            continue;
        const RowId own = m_model->idAt(row);
        const RowGroups::Heading *heading = m_model->headingAt(row);
        for (const RowId id : heading ? m_model->groups().rowsOf(*heading) : std::span(&own, 1)) {
            if (!isTaken[id])
                ids.push_back(id);
            isTaken[id] = true;
        }
    }
    return ids;
}

std::vector<Cell> GridView::selectedCells() const
{
    const std::vector<std::uint8_t> columns = selectedColumns();
    std::vector<Cell> cells;
    for (int row = 0; row < std::ssize(columns); ++row) {
        const RowGroups::Heading *heading = columns[row] != 0 ? m_model->headingAt(row) : nullptr;
        if (columns[row] == 0 || (heading && !heading->isFolded))
            continue;
        // Whole rows are selected through a folded heading, single cells only where they are seen.
        const bool isWhole = (columns[row] & (1U << GridModel::SignColumn)) != 0;
        const RowId own = m_model->idAt(row);
        for (const RowId id : heading ? m_model->groups().rowsOf(*heading) : std::span(&own, 1)) {
            for (int column = GridModel::KeyColumn; column <= GridModel::CommentColumn; ++column) {
                if (isWhole || (!heading && (columns[row] & (1U << column)) != 0))
                    cells.push_back({id, *GridModel::fieldIn(column)});
            }
        }
    }
    return cells;
}

bool GridView::goTo(RowId id, int column)
{
    m_model->unfoldTo(id);
    const int row = m_model->rowOf(id);
    if (row >= 0)
        goToRow(row, column);
    return row >= 0;
}

void GridView::goToRow(int row, int column)
{
    const QModelIndex index = m_model->index(row, column);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    scrollTo(index);
}

void GridView::setFilter(const QString &text, bool changedOnly)
{
    keepingCurrent([&] { m_model->setFilter(text, changedOnly); });
}

void GridView::setSection(std::optional<std::size_t> section)
{
    keepingCurrent([&] { m_model->setSection(section); });
}

void GridView::toggleFold()
{
    m_editor->finish();
    int row = currentIndex().row();
    const auto depthAt = [this](int at) { return m_model->groups().nestingOf(m_model->idAt(at)).depth; };
    for (const int depth = depthAt(row); !isOnHeading() && row >= 0 && depthAt(row) >= depth;)
        --row;
    if (const RowGroups::Heading *heading = m_model->headingAt(row)) {
        goToRow(row, GridModel::KeyColumn);
        m_model->setFolded(row, !heading->isFolded);
    }
}

void GridView::mousePressEvent(QMouseEvent *event)
{
    QTableView::mousePressEvent(event);
    const QModelIndex index = indexAt(event->position().toPoint());
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier && index == currentIndex()
        && index.column() == GridModel::KeyColumn && isOnHeading())
        toggleFold();
}

void GridView::keepingCurrent(const std::function<void()> &reset)
{
    m_editor->finish();
    const RowId id = currentId();
    const int column = std::max<int>(currentIndex().column(), GridModel::KeyColumn);
    reset();
    if (!goTo(id, column))
        goToRow(0, column);
}

void GridView::followDraft(const TableDelta &delta)
{
    m_editor->followRow();
    const bool isFirstLoad = delta.rebased && delta.rows.size() >= m_model->listedIds().size() && currentId() == NoRow;
    if (!m_editor->isOpen() && (isFirstLoad || !currentIndex().isValid())) {
        goToRow(0, GridModel::KeyColumn);
        fitColumns();
    } else if (!selectionModel()->hasSelection()) {
        selectionModel()->select(currentIndex(), QItemSelectionModel::Select);
    }
}

QModelIndex GridView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    const QModelIndex current = currentIndex();
    if (!current.isValid() || (action != MoveNext && action != MovePrevious))
        return QTableView::moveCursor(action, modifiers);
    // Tab goes through the cells that can be edited, and past the last of them to the next control.
    constexpr int Fields = GridModel::CommentColumn - GridModel::KeyColumn + 1;
    const int offset = current.column() - GridModel::KeyColumn;
    const int next =
        current.row() * Fields + (action == MoveNext ? std::min(offset, Fields - 1) + 1 : std::max(offset, 0) - 1);
    return next < 0 ? QModelIndex() : m_model->index(next / Fields, GridModel::KeyColumn + next % Fields);
}

QItemSelectionModel::SelectionFlags GridView::selectionCommand(const QModelIndex &index, const QEvent *event) const
{
    const auto command = QTableView::selectionCommand(index, event);
    const bool isRowHandle = index.column() == GridModel::SignColumn && command != QItemSelectionModel::NoUpdate;
    return isRowHandle ? command | QItemSelectionModel::Rows : command;
}

void GridView::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    m_editor->followRow();
    QTableView::currentChanged(current, previous);
    setAttribute(Qt::WA_InputMethodEnabled, current.flags().testFlag(Qt::ItemIsEditable));
    emit currentRowChanged();
    m_editor->finish();
}

bool GridView::edit(const QModelIndex &index, EditTrigger trigger, QEvent *)
{
    const bool opensByClick =
        trigger == SelectedClicked && (index.row() == m_model->addRow() || !m_model->choicesAt(index).empty());
    if (!index.isValid() || m_model->headingAt(index.row())
        || (trigger != DoubleClicked && trigger != EditKeyPressed && trigger != AllEditTriggers && !opensByClick))
        return false;
    if (index != currentIndex())
        goToRow(index.row(), index.column());
    m_editor->begin();
    return true;
}

void GridView::fillCells(const QString &label, std::span<const Cell> cells, const std::string &text)
{
    draft().edit(label, filling(draft().table(), cells, [&text](Field) { return text; }));
}

void GridView::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const auto modifiers = event->modifiers() & ~Qt::KeypadModifier;
    if (isOnHeading() && modifiers == Qt::NoModifier && (isEnter || event->key() == Qt::Key_Space)) {
        toggleFold();
    } else if (isEnter && modifiers == Qt::ShiftModifier) {
        if (currentId() != NoRow)
            emit m_editor->fullEditorRequested(currentIndex().column() == GridModel::CommentColumn ? Field::Comment
                                                                                                   : Field::Value);
    } else if (isEnter && modifiers == Qt::NoModifier) {
        m_editor->begin();
    } else if (event->key() == Qt::Key_Backspace) {
        std::vector<Cell> cells = selectedCells();
        std::erase_if(cells, [](const Cell &cell) { return cell.field == Field::Key; });
        fillCells(tr("Clear"), cells, std::string());
    } else if (isTyping(*event)) {
        m_editor->beginWith(event);
    } else {
        QTableView::keyPressEvent(event);
    }
}

void GridView::inputMethodEvent(QInputMethodEvent *event)
{
    if (!event->commitString().isEmpty() || !event->preeditString().isEmpty())
        m_editor->beginWith(event);
}

void GridView::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    updateEditorGeometries();
}

void GridView::dataChanged(const QModelIndex &, const QModelIndex &, const QList<int> &)
{
    // QTableView would go through every cell of the range.
    viewport()->update();
}

QVariantList GridView::columnWidths() const
{
    QVariantList widths;
    for (int column = GridModel::KeyColumn; m_hasOwnWidths && column <= GridModel::CommentColumn; ++column)
        widths.append(columnWidth(column));
    return widths;
}

void GridView::setColumnWidths(const QVariantList &widths)
{
    for (int i = 0; i < widths.size() && GridModel::fieldIn(GridModel::KeyColumn + i); ++i) {
        setColumnWidth(GridModel::KeyColumn + i, widths[i].toInt());
        m_hasOwnWidths = true;
    }
}

void GridView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void GridView::fitColumns()
{
    if (m_hasOwnWidths)
        return;
    const QScopedValueRollback fitting(m_fitting, true);
    const int em = fontMetrics().height();
    const int type = 4 * em + em / 2;
    const int changed = 9 * em + em / 2;
    const int room = std::max(viewport()->width() - leto::rowHeight() - type - changed, 24 * em);

    QStyleOptionViewItem option;
    initViewItemOption(&option);
    int key = 0;
    for (int row = 0; row < std::min(m_model->addRow(), 100); ++row)
        key = std::max(key, m_delegate->sizeHint(option, m_model->index(row, GridModel::KeyColumn)).width());
    key = std::clamp(key + em, room / 4, room * 2 / 5);
    const int comment = (room - key) / 3;
    setColumnWidth(GridModel::KeyColumn, key);
    setColumnWidth(GridModel::ValueColumn, room - key - comment);
    setColumnWidth(GridModel::TypeColumn, type);
    setColumnWidth(GridModel::CommentColumn, comment);
    setColumnWidth(GridModel::ChangedColumn, changed);
}

} // namespace leto
