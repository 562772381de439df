#include "app/desktop/history/history_table.h"

#include "app/desktop/history/history_model.h"
#include "app/desktop/look/cells.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "core/model/items/secret_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTimer>

namespace leto {
namespace {

class ReleaseDelegate : public QStyledItemDelegate {
public:
    ReleaseDelegate(const HistoryModel &model, QObject *parent) : QStyledItemDelegate(parent), m_model(model) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const HistoryRecord &record = m_model.recordAt(index.row());
        const QRect rect = option.rect.adjusted(index.column() == 0 ? 12 : 5, 0, -5, 0);
        painter->save();
        painter->setClipRect(option.rect, Qt::IntersectClip);
        painter->fillRect(option.rect, rowBackground({}, option.state.testFlag(QStyle::State_Selected)));
        if (index.column() == HistoryModel::CountsColumn) {
            paintCounts(*painter, rect, record.release.counts);
        } else if (index.column() != HistoryModel::ValueColumn) {
            QStyleOptionViewItem cell = option;
            initStyleOption(&cell, index);
            painter->setFont(cell.font);
            paintWords(*painter, rect, cell.text, cell.palette.text().color());
        } else if (record.entry) {
            const Entry &entry = *record.entry;
            const Tone tone = toneOf(entry.kind());
            paintTextLine(*painter, rect, styleOf(tone).sign, {.colour = tintOf(tone).text});
            paintTextLine(*painter, rect.adjusted(16, 0, 0, 0),
                          (entry.wanted ? entry.wanted : entry.base)->value.shown(),
                          {.colour = tintOf(tone).text, .strikeOut = !entry.wanted});
        }
        painter->restore();
    }

private:
    const HistoryModel &m_model;
};

} // namespace

HistoryTable::HistoryTable(HistoryModel &model, QWidget *parent) : QTableView(parent)
{
    styleTable(this);
    setObjectName("releases");
    setAccessibleName(tr("Releases"));
    setModel(&model);
    setItemDelegate(new ReleaseDelegate(model, this));
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(HistoryModel::TitleColumn, QHeaderView::Stretch);
    const int digit = QFontMetrics(monoFont()).horizontalAdvance(u'0');
    for (const auto &[column, digits] :
         {std::pair(HistoryModel::NumberColumn, 8), std::pair(HistoryModel::ValueColumn, 22),
          std::pair(HistoryModel::AuthorColumn, 19), std::pair(HistoryModel::TimeColumn, 11),
          std::pair(HistoryModel::CountsColumn, 15), std::pair(HistoryModel::FingerprintColumn, 25)})
        setColumnWidth(column, digits * digit + 14);

    // Times are relative to now.
    auto *clock = new QTimer(this);
    connect(clock, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    clock->start(std::chrono::minutes(1));
}

} // namespace leto
