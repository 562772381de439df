#include "app/desktop/look/text_table.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace leto {
namespace {

class AddressDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        constexpr int Margins = 12;
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->rect.isValid())
            option->text = elidedAddress(option->text, option->fontMetrics, option->rect.width() - Margins);
    }
};

} // namespace

class TextTable::Model : public QAbstractTableModel {
public:
    Model(std::vector<Column> columns, QObject *parent) : QAbstractTableModel(parent), m_columns(std::move(columns)) {}

    const std::vector<Row> &rows() const { return m_rows; }
    void setRows(std::vector<Row> rows)
    {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    int columnCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : int(m_columns.size()); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.at(section).title : QVariant();
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Row &row = m_rows.at(index.row());
        if (role == Qt::DisplayRole)
            return row.cells.value(index.column());
        if (role == Qt::ToolTipRole)
            return plainToolTip(row.cells.value(index.column()));
        if (role == Qt::ForegroundRole && (row.tone || row.muted))
            return row.tone ? tintOf(*row.tone).text : themeColours().mutedText;
        return {};
    }

private:
    std::vector<Column> m_columns;
    std::vector<Row> m_rows;
};

TextTable::TextTable(const char *name, const QString &accessibleName, const std::vector<Column> &columns,
                     QWidget *parent)
    : QTableView(parent), m_model(new Model(columns, this))
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setModel(m_model);
    styleTable(this);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    for (int column = 0; column < std::ssize(columns); ++column) {
        if (columns[column].hasAddresses)
            setItemDelegateForColumn(column, new AddressDelegate(this));
        if (columns[column].width == 0)
            horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
        else
            setColumnWidth(column, columns[column].width);
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TextTable::selectedRowChanged);
    connect(this, &QTableView::activated, this, [this](const QModelIndex &index) { emit rowChosen(index.row()); });
}

void TextTable::setRows(std::vector<Row> rows)
{
    if (rows != m_model->rows()) {
        const auto selected = selectedRow();
        const QString id = selected ? m_model->rows()[*selected].id : QString();
        const QSignalBlocker quiet(this);
        m_model->setRows(std::move(rows));
        setAutoScroll(false);
        selectById(id);
        setAutoScroll(true);
    }
    emit selectedRowChanged();
}

std::optional<std::size_t> TextTable::selectedRow() const
{
    const QModelIndexList rows = selectionModel()->selectedRows();
    return rows.isEmpty() ? std::nullopt : std::optional<std::size_t>(rows.front().row());
}

void TextTable::selectById(const QString &id)
{
    const std::vector<Row> &rows = m_model->rows();
    if (const auto found = std::ranges::find(rows, id, &Row::id); found != rows.end()) {
        selectionModel()->setCurrentIndex(m_model->index(int(found - rows.begin()), 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

void TextTable::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    viewport()->update();
}

void TextTable::paintEvent(QPaintEvent *event)
{
    QTableView::paintEvent(event);
    if (!m_model->rows().empty())
        return;
    QPainter painter(viewport());
    painter.setPen(themeColours().mutedText);
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

} // namespace leto
