#include "app/desktop/editor/draft_footer.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/command.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace leto {
namespace {

/// In the colour of errors, whatever the theme is at the time.
class FaultLabel : public ElidedLabel {
protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setPen(tintOf(Tone::Delete).text);
        painter.drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

} // namespace

DraftFooter::DraftFooter(Workspace &workspace, Draft &draft, QWidget *parent) : DraftFooter(workspace, parent)
{
    setDrafts({&draft});
}

DraftFooter::DraftFooter(Workspace &workspace, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_counts(new CountsLabel), m_summary(mutedLabel()),
      m_fault(new FaultLabel), m_discard(new QPushButton(tr("Discard"))), m_savePlan(new QPushButton(tr("Save plan…"))),
      m_review(new QPushButton(tr("Review")))
{
    m_counts->setObjectName(QStringLiteral("counts"));
    m_summary->setObjectName(QStringLiteral("summary"));
    m_fault->setObjectName(QStringLiteral("fault"));
    m_discard->setObjectName(QStringLiteral("discardButton"));
    m_savePlan->setObjectName(QStringLiteral("savePlanButton"));
    m_review->setObjectName(QStringLiteral("reviewButton"));
    m_savePlan->setToolTip(fill(tr("Write all changes to a file (%1)"), shortcutText(Command::SavePlan)));
    m_review->setToolTip(fill(tr("Read the diff, then release it (%1)"), shortcutText(Command::Review)));
    setButtonRole(m_review, ButtonRole::Primary);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 8, 10, 7);
    layout->setSpacing(8);
    for (QWidget *widget :
         std::initializer_list<QWidget *>{m_counts, m_summary, m_fault, m_discard, m_savePlan, m_review})
        layout->addWidget(widget, widget == m_fault ? 1 : 0);

    connect(m_discard, &QPushButton::clicked, this, &DraftFooter::discardRequested);
    connect(m_savePlan, &QPushButton::clicked, this, &DraftFooter::savePlanRequested);
    connect(m_review, &QPushButton::clicked, this, &DraftFooter::reviewRequested);
    connect(&workspace, &Workspace::draftsChanged, this, &DraftFooter::refresh);
}

void DraftFooter::setDrafts(const std::vector<Draft *> &drafts)
{
    for (Draft *draft : std::exchange(m_drafts, drafts))
        draft->disconnect(this);
    for (Draft *draft : m_drafts) {
        connect(draft, &Draft::changed, this, [this] {
            showFault();
            refresh();
        });
    }
    m_discard->setToolTip(drafts.size() == 1 ? tr("Drop the changes to this namespace")
                                             : tr("Drop the changes to these namespaces"));
    showFault();
    refresh();
}

void DraftFooter::showFault()
{
    for (const Draft *draft : m_drafts) {
        if (const auto fault = draft->table().firstFault())
            return m_fault->setText(draft->table().faultOf(fault->first, fault->second));
    }
    m_fault->clear();
}

void DraftFooter::setTypedCounts(std::optional<EntryCounts> counts)
{
    m_typedCounts = counts;
    refresh();
}

void DraftFooter::refresh()
{
    const Draft *only = m_drafts.size() == 1 ? m_drafts.front() : nullptr;
    const bool isEmpty = std::ranges::all_of(m_drafts, &Draft::isEmpty);
    EntryCounts total;
    std::size_t conflicts = 0;
    std::size_t namespaces = 0;
    for (const DraftPtr &draft : m_workspace.openDrafts()) {
        if (draft->released().info.deleted)
            continue;
        const EntryCounts counts = draft.get() == only ? m_typedCounts.value_or(draft->counts()) : draft->counts();
        total = {total.creates + counts.creates, total.updates + counts.updates, total.deletes + counts.deletes};
        conflicts += draft->table().conflictCount();
        ++namespaces;
    }
    m_counts->setCounts(total, conflicts);
    m_counts->setVisible(total.total() > 0);
    const std::size_t keys = only ? only->table().released().size() : 0;
    if (total.total() > 0 && namespaces > 1)
        m_summary->setText(fill(tr("in %1 namespaces"), namespaces));
    else if (total.total() > 0)
        m_summary->setText(isEmpty ? tr("in another namespace") : tr("in 1 namespace"));
    else if (namespaces > 0)
        m_summary->setText(tr("Editing…"));
    else if (keys > 1)
        m_summary->setText(fill(tr("%1 keys, no changes"), locale().toString(static_cast<qulonglong>(keys))));
    else
        m_summary->setText(tr("No changes"));
    m_discard->setEnabled(!isEmpty);
    m_savePlan->setEnabled(namespaces > 0);
    m_review->setEnabled(namespaces > 0);
}

void DraftFooter::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(0, 0, width(), 1, themeColours().border);
}

} // namespace leto
