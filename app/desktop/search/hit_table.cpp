#include "app/desktop/search/hit_table.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/workspace.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace leto {
namespace {

class HitDelegate : public QAbstractItemDelegate {
public:
    HitDelegate(const HitModel &model, const Workspace &workspace, QObject *parent)
        : QAbstractItemDelegate(parent), m_model(model), m_workspace(workspace)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QRect inner = option.rect.adjusted(CellPadding, 0, -CellPadding, 0);
        const std::string &env = m_model.namespaceAt(index.row()).address.env;
        painter->save();
        painter->setFont(option.font);
        painter->fillRect(option.rect, rowBackground({}, option.state.testFlag(QStyle::State_Selected)));
        if (index.column() == HitModel::TickColumn)
            paintTick(*painter, option, index.row());
        else if (index.column() == HitModel::NamespaceColumn)
            paintWords(*painter, inner, index.data().toString(),
                       environmentColour(env, m_workspace.catalog().isProtected(env)));
        else
            paintField(*painter, inner, index);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override { return {0, rowHeight()}; }

private:
    void paintTick(QPainter &painter, const QStyleOptionViewItem &option, int row) const
    {
        QStyleOptionViewItem box = option;
        box.rect = QStyle::alignedRect(option.direction, Qt::AlignCenter, {14, 14}, option.rect);
        if (m_model.isInGray(row))
            iconOf(Icon::Gray).paint(&painter, box.rect);
        if (!m_model.canTick(row))
            return;
        box.state = QStyle::State_Enabled | (m_model.isTicked(row) ? QStyle::State_On : QStyle::State_Off);
        QApplication::style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, &painter, option.widget);
    }

    void paintField(QPainter &painter, QRect rect, const QModelIndex &index) const
    {
        const bool isComment = index.column() == HitModel::CommentColumn;
        const std::string_view text = m_model.textAt(index);
        std::vector<TextRange> matches;
        for (const auto [start, length] : m_model.matchesIn(index, visiblePart(text)))
            matches.push_back({start, start + length});

        const QFont font = painter.font();
        const std::optional<std::string> replaced = m_model.replacedAt(index);
        const int arrow = painter.fontMetrics().horizontalAdvance(u'→') + CellGap;
        const int width =
            paintTextLine(painter, rect.adjusted(0, 0, replaced ? -(rect.width() + arrow) / 2 : 0, 0), text,
                          {.colour = isComment ? themeColours().mutedText : QColor(),
                           .highlights = matches,
                           .highlightColour = tintOf(replaced ? Tone::Delete : Tone::Update).emphasis,
                           .marksEmpty = !isComment,
                           .revealsHighlight = true});
        if (!replaced)
            return;
        painter.setFont(font);
        paintWords(painter, rect.adjusted(width + CellGap / 2, 0, 0, 0), QStringLiteral("→"), themeColours().mutedText);
        rect.setLeft(rect.left() + width + arrow);
        const std::vector<TextRange> added = differingRanges(visiblePart(text), *replaced).after;
        paintTextLine(painter, rect, *replaced,
                      {.colour = tintOf(Tone::Create).text,
                       .highlights = added,
                       .highlightColour = tintOf(Tone::Create).emphasis,
                       .revealsHighlight = true});
    }

    const HitModel &m_model;
    const Workspace &m_workspace;
};

} // namespace

HitTable::HitTable(HitModel &model, const Workspace &workspace, QWidget *parent) : QTableView(parent), m_model(model)
{
    setObjectName(QStringLiteral("hits"));
    setAccessibleName(tr("Keys that match"));
    styleTable(this);
    setItemDelegate(new HitDelegate(model, workspace, this));
    setModel(&model);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    horizontalHeader()->setMinimumSectionSize(leto::rowHeight());
    horizontalHeader()->setStretchLastSection(true);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex &index) {
        if (index.column() == HitModel::TickColumn)
            m_model.toggle(index.row());
    });
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex &index) {
        if (index.column() != HitModel::TickColumn)
            emit chosen();
    });
}

void HitTable::goToRow(int row)
{
    selectionModel()->setCurrentIndex(m_model.index(row, HitModel::KeyColumn),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void HitTable::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        emit chosen();
    } else if (event->key() == Qt::Key_Space && currentIndex().isValid()) {
        m_model.toggle(currentIndex().row());
        goToRow(std::min(currentIndex().row() + 1, m_model.rowCount() - 1));
    } else {
        QTableView::keyPressEvent(event);
    }
}

void HitTable::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    const int room = width() - leto::rowHeight();
    setColumnWidth(HitModel::TickColumn, leto::rowHeight());
    setColumnWidth(HitModel::NamespaceColumn, room * 19 / 100);
    setColumnWidth(HitModel::KeyColumn, room * 21 / 100);
    setColumnWidth(HitModel::ValueColumn, room * 42 / 100);
}

} // namespace leto
