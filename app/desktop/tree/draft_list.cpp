#include "app/desktop/tree/draft_list.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QFileInfo>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace leto {
namespace {

constexpr int MostDraftLines = 7;

class DraftDelegate : public QStyledItemDelegate {
public:
    explicit DraftDelegate(DraftList *list) : QStyledItemDelegate(list), m_list(list) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const DraftInfo &draft = m_list->draftAt(index.row());
        const bool isOpen = draft.state == DraftInfo::State::Open;
        painter->save();
        if (option.state.testFlags(QStyle::State_Selected | QStyle::State_HasFocus))
            painter->fillRect(option.rect, themeColours().selection);
        QRect room = option.rect.adjusted(10, 0, -8, 0);
        if (!draft.problem.isEmpty() || draft.namespaceDeleted) {
            iconOf(Icon::Warning, Tone::Delete).paint(painter, QRect(room.topLeft(), QSize(14, room.height())));
            room.setLeft(room.left() + 18);
        }
        const int width = countsWidth(draft.counts, draft.conflicts);
        paintCounts(*painter, room.adjusted(room.width() - width, 0, 0, 0), draft.counts, draft.conflicts);
        room.setRight(room.right() - width - 6);
        painter->setFont(option.font);
        painter->setPen(isOpen ? themeColours().text : themeColours().mutedText);
        painter->drawText(room, Qt::AlignVCenter,
                          elidedAddress(index.data().toString(), option.fontMetrics, room.width()));
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override { return {1, rowHeight()}; }

private:
    DraftList *m_list;
};

} // namespace

DraftList::DraftList(QWidget *parent) : QListWidget(parent)
{
    setObjectName("drafts");
    setAccessibleName(tr("Drafts"));
    setItemDelegate(new DraftDelegate(this));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setBackgroundRole(QPalette::Window);
    connect(this, &QListWidget::clicked, this,
            [this](const QModelIndex &index) { emit chosen(DraftInfo(draftAt(index.row()))); });
}

void DraftList::setDrafts(std::vector<DraftInfo> drafts)
{
    while (count() > std::ssize(drafts))
        delete takeItem(count() - 1);
    m_drafts = std::move(drafts);
    for (int row = 0; row < std::ssize(m_drafts); ++row) {
        const DraftInfo &draft = draftAt(row);
        QListWidgetItem *line = row < count() ? item(row) : new QListWidgetItem(this);
        line->setText(draft.state == DraftInfo::State::Unreadable ? QFileInfo(draft.path).fileName()
                                                                  : toQString(draft.address.toShortString()));
        const QString details = (countsText(draft.counts, draft.conflicts) + '\n' + explain(draft)).trimmed();
        line->setToolTip(plainToolTip(line->text() + '\n' + details));
        line->setData(Qt::AccessibleDescriptionRole, details);
    }
    setFixedHeight(std::min(count(), MostDraftLines) * rowHeight() + 4);
    viewport()->update();
}

QString DraftList::explain(const DraftInfo &draft)
{
    if (!draft.problem.isEmpty())
        return draft.problem;
    switch (draft.state) {
    case DraftInfo::State::InOtherWindow:
        return tr("Another window is working on this draft.");
    case DraftInfo::State::Waiting:
        return fill(tr("Another window left this draft (%1). Click to continue it."), relativeTime(draft.saved));
    case DraftInfo::State::OtherStore:
        return fill(tr("This draft belongs to %1. Connect to it to continue."), draft.location);
    case DraftInfo::State::Open:
    case DraftInfo::State::Unreadable:
        break;
    }
    return draft.namespaceDeleted ? tr("The namespace of this draft has been deleted.") : QString();
}

void DraftList::keyPressEvent(QKeyEvent *event)
{
    if (currentItem() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit chosen(DraftInfo(draftAt(currentRow())));
    else
        QListWidget::keyPressEvent(event);
}

} // namespace leto
