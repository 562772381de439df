#include "app/desktop/review/change_table.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/text_line.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace leto {

ChangeTable::ChangeTable(ChangeModel &model, QWidget *parent)
    : QTableView(parent), m_model(model), m_delegate(new ChangeDelegate(model, *this)),
      m_address(new ElidedLabel({}, horizontalHeader()))
{
    styleTable(this);
    setObjectName("entries");
    setAccessibleName(tr("Entries of the change"));
    setModel(&model);
    setItemDelegate(m_delegate);
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hideColumn(ChangeModel::StatusColumn);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionResizeMode(ChangeModel::KeyColumn, QHeaderView::Interactive);
    // A header reads the selection to paint itself, which takes as long as there are rows selected.
    horizontalHeader()->setSelectionModel(new QItemSelectionModel(&model, this));
    m_address->setObjectName("topAddress");
    m_address->setAutoFillBackground(true);
    m_address->setBackgroundRole(QPalette::Window);
    measureKeys();

    connect(&model, &QAbstractItemModel::modelReset, this, &ChangeTable::measureKeys);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column, int, int width) {
        if (m_fitting || column != ChangeModel::KeyColumn)
            return;
        m_keyWidth = width;
        m_widthIsUsers = true;
        fitColumns();
    });
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex &index) {
        if (index.column() == ChangeModel::NoteColumn)
            editNote();
        else
            emit detailsRequested();
    });
}

void ChangeTable::setStatusShown(bool shown)
{
    setColumnHidden(ChangeModel::StatusColumn, !shown);
    fitColumns();
}

void ChangeTable::commitNote()
{
    QWidget *editor = isEditingNote() ? indexWidget(currentIndex()) : nullptr;
    if (!editor)
        return;
    commitData(editor);
    closeEditor(editor, QAbstractItemDelegate::NoHint);
}

void ChangeTable::editNote()
{
    if (!currentIndex().isValid() || !m_model.rows()[currentIndex().row()].isOfEntry())
        return;
    const QModelIndex note =
        m_model.index(m_model.rows().rowOf(m_model.rows()[currentIndex().row()].ref), ChangeModel::NoteColumn);
    if (!note.flags().testFlag(Qt::ItemIsEditable))
        return;
    setCurrentIndex(note);
    edit(note);
}

std::vector<int> ChangeTable::selectedRowNumbers() const
{
    std::vector<int> rows;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows.push_back(row);
    }
    if (rows.empty() && currentIndex().isValid())
        rows.push_back(currentIndex().row());
    return rows;
}

void ChangeTable::keyPressEvent(QKeyEvent *event)
{
    if (isEditingNote() || (event->modifiers() & ~Qt::KeypadModifier))
        return QTableView::keyPressEvent(event);
    switch (event->key()) {
    case Qt::Key_Space:
    case Qt::Key_Delete:
        return m_model.toggleRows(selectedRowNumbers());
    case Qt::Key_F2:
        return editNote();
    case Qt::Key_Return:
    case Qt::Key_Enter:
        emit detailsRequested();
        return;
    case Qt::Key_Home:
        return setCurrentIndex(m_model.index(0, 0));
    case Qt::Key_End:
        return setCurrentIndex(m_model.index(m_model.rowCount() - 1, 0));
    default:
        return QTableView::keyPressEvent(event);
    }
}

void ChangeTable::measureKeys()
{
    std::string longest;
    int widestName = 0;
    for (std::uint32_t set = 0; set < m_model.change().sets.size(); ++set) {
        for (std::uint32_t i = 0; const Entry &entry : m_model.change().sets[set].entries) {
            if (entry.key().size() > longest.size() || !entry.renamedFrom.empty()) {
                std::string shown = m_model.rows().keyOf({ChangeRow::Kind::Value, {set, i}});
                if (shown.size() > longest.size())
                    longest = std::move(shown);
            }
            if (const QString name = m_model.hunkNameOf({set, i++}); !name.isEmpty())
                widestName = std::max(widestName, fontMetrics().horizontalAdvance(name));
        }
    }
    constexpr int LabelRoom = 80;
    if (!m_widthIsUsers)
        m_keyWidth =
            std::max(240, m_delegate->keyIndent() + std::max(textLineWidth(longest, 1000), widestName) + LabelRoom);
    setColumnHidden(ChangeModel::NoteColumn,
                    m_model.editing() != ChangeModel::Editing::TicksAndNotes && !m_model.hasNotes());
    fitColumns();
}

void ChangeTable::fitColumns()
{
    const QScopedValueRollback fitting(m_fitting, true);
    int room = viewport()->width();
    setColumnWidth(ChangeModel::StatusColumn, fontMetrics().averageCharWidth() * 16 + 32);
    setColumnWidth(ChangeModel::NoteColumn, room / 5);
    room -= columnWidth(ChangeModel::StatusColumn) + columnWidth(ChangeModel::NoteColumn);
    setColumnWidth(ChangeModel::KeyColumn, std::min(m_keyWidth, room * (m_widthIsUsers ? 80 : 45) / 100));
    room -= columnWidth(ChangeModel::KeyColumn);
    setColumnWidth(ChangeModel::BeforeColumn, room / 2);
    setColumnWidth(ChangeModel::AfterColumn, room - room / 2);
    nameTopNamespace();
}

void ChangeTable::nameTopNamespace()
{
    const int top = rowAt(0);
    const bool scrolled = top > 0 && top < m_model.rowCount();
    m_address->setVisible(scrolled);
    if (!scrolled)
        return;
    m_address->setGeometry(4, 0, columnWidth(ChangeModel::KeyColumn) - 8, horizontalHeader()->height() - 1);
    const Address &address = m_model.change().sets[m_model.rows()[top].ref.set].address;
    m_address->setText(elidedAddress(toQString(address.toString()), m_address->fontMetrics(), m_address->width() - 2));
}

void ChangeTable::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() == event->oldSize().width())
        return;
    fitColumns();
    emit columnsFitted();
}

void ChangeTable::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    nameTopNamespace();
}

void ChangeTable::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    viewport()->update();
}

} // namespace leto
