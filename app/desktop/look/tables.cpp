#include "app/desktop/look/tables.h"

#include "app/desktop/look/theme.h"

#include <QHeaderView>
#include <QTableView>

namespace leto {

void styleTable(QTableView *view)
{
    view->setFrameShape(QFrame::NoFrame);
    view->setWordWrap(false);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    view->horizontalHeader()->setHighlightSections(false);
    view->verticalHeader()->hide();
    view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view->verticalHeader()->setMinimumSectionSize(rowHeight());
    view->verticalHeader()->setDefaultSectionSize(rowHeight());
}

} // namespace leto
