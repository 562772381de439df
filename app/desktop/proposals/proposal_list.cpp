#include "app/desktop/proposals/proposal_list.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/proposals/proposal_text.h"
#include "app/desktop/workspace/workspace.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolButton>

namespace leto {
namespace {

constexpr int MostProposalLines = 5;

int proposalLineHeight()
{
    return 2 * rowHeight() - 8;
}

class ProposalDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        painter->save();
        if (option.state.testFlags(QStyle::State_Selected | QStyle::State_HasFocus))
            painter->fillRect(option.rect, themeColours().selection);
        QRect line = option.rect.adjusted(10, 3, -8, -option.rect.height() / 2);
        index.data(Qt::DecorationRole).value<QIcon>().paint(painter, QRect(line.topLeft(), QSize(14, line.height())));
        line.setLeft(line.left() + 20);
        for (const Qt::ItemDataRole role : {Qt::DisplayRole, Qt::AccessibleDescriptionRole}) {
            const QColor ink = role == Qt::DisplayRole ? themeColours().text : themeColours().mutedText;
            painter->setFont(role == Qt::DisplayRole ? index.data(Qt::FontRole).value<QFont>() : option.font);
            const QString text = index.data(role).toString();
            paintWords(*painter, line,
                       role == Qt::DisplayRole ? text : elidedAddress(text, option.fontMetrics, line.width()), ink);
            line.translate(0, line.height());
        }
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return {1, proposalLineHeight()};
    }
};

} // namespace

ProposalList::ProposalList(Workspace &workspace, Navigator &navigator, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_navigator(navigator), m_heading(mutedLabel()), m_list(new QListWidget)
{
    m_heading->setIndent(10);
    m_list->setObjectName("proposals");
    m_list->setAccessibleName(tr("Open proposals"));
    m_list->setItemDelegate(new ProposalDelegate(m_list));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->viewport()->setBackgroundRole(QPalette::Window);
    auto *all = new QToolButton;
    all->setText(tr("All"));
    all->setToolTip(tr("Also the closed proposals"));
    all->setAutoRaise(true);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(0, 4, 0, 4);
    layout->setSpacing(0);
    layout->addWidget(m_heading, 0, 0);
    layout->addWidget(all, 0, 1);
    layout->addWidget(m_list, 1, 0, 1, 2);

    connect(all, &QToolButton::clicked, this, &ProposalList::allRequested);
    connect(m_list, &QListWidget::clicked, this,
            [this](const QModelIndex &index) { m_navigator.openProposal(m_shown.at(index.row()).id); });
    connect(&workspace, &Workspace::catalogChanged, this, &ProposalList::showProposals);
    hide();
}

void ProposalList::keyPressEvent(QKeyEvent *event)
{
    if (m_list->currentItem() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        m_navigator.openProposal(m_shown.at(m_list->currentRow()).id);
    else
        QWidget::keyPressEvent(event);
}

void ProposalList::showProposals()
{
    m_shown = m_workspace.catalog().proposals;
    while (m_list->count() > std::ssize(m_shown))
        delete m_list->takeItem(m_list->count() - 1);
    for (int row = 0; row < std::ssize(m_shown); ++row) {
        const Proposal &proposal = m_shown[row];
        QListWidgetItem *line = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        const QString details = fill(QStringLiteral("%1 · %2"), proposal.author, targetsText(proposal));
        const Icon waiting = proposal.isApproved() ? Icon::Check : Icon::Proposal;
        QFont font = m_list->font();
        font.setBold(proposal.yourApproval != ApprovalEffect::None);
        line->setFont(font);
        line->setText(printable(proposal.title));
        line->setIcon(iconOf(proposal.schedule ? Icon::Clock : waiting, stateTone(proposal)));
        line->setData(Qt::AccessibleDescriptionRole, proposal.schedule ? stateWithSchedule(proposal) : details);
        line->setToolTip(
            plainToolTip(fill(QStringLiteral("#%1 %2\n%3\n%4 · %5\n%6"), proposal.id, proposal.title, details,
                              stateWithSchedule(proposal), absoluteTime(proposal.created), approvalText(proposal))
                             .trimmed()));
    }
    m_heading->setText(fill(tr("Proposals (%1)"), m_shown.size()));
    m_list->setFixedHeight(std::min(m_list->count(), MostProposalLines) * proposalLineHeight() + 4);
    setVisible(!m_shown.empty());
}

} // namespace leto
