#include "app/desktop/review/change_notes.h"

#include "app/desktop/review/change_view.h"
#include "app/desktop/review/mistake_note.h"
#include "app/desktop/review/wording.h"
#include "app/desktop/workspace/workspace.h"
#include "core/secrets/sealing.h"

#include <QBoxLayout>

namespace leto {
namespace {

void stackStrips(QWidget &owner, std::initializer_list<QWidget *> strips)
{
    auto *layout = new QVBoxLayout(&owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *strip : strips)
        layout->addWidget(strip);
}

} // namespace

ChangeNotes::ChangeNotes(const ChangeModel &model, ChangeView &view, Workspace *workspace, QWidget *parent)
    : QWidget(parent), m_model(model), m_workspace(workspace), m_gray(new GrayNote(model, workspace)),
      m_impacts(new ImpactNotes(model)), m_remarks(new Banner), m_warnings(new QWidget)
{
    auto *mistakes = new MistakeNote(model, workspace);
    m_remarks->setObjectName("remarks");
    m_remarks->setClosable(false);
    stackStrips(*m_warnings, {m_impacts, m_remarks, mistakes});
    stackStrips(*this, {m_gray, m_warnings});
    connect(mistakes, &MistakeNote::entryRequested, &view, &ChangeView::showEntry);
    connect(&model, &QAbstractItemModel::modelReset, this, &ChangeNotes::showRemarks);
    connect(&model, &ChangeModel::ticksChanged, this, &ChangeNotes::showRemarks);
}

void ChangeNotes::setSpent(bool spent)
{
    m_gray->setSpent(spent);
    m_warnings->setHidden(spent);
}

void ChangeNotes::showRemarks()
{
    QStringList marking;
    QStringList unmarking;
    std::size_t namespaces = 0;
    for (std::uint32_t set = 0; set < m_model.change().sets.size(); ++set) {
        namespaces += m_model.isAnyTicked(set) ? 1 : 0;
        for (std::uint32_t i = 0; i < m_model.change().sets[set].entries.size(); ++i) {
            const Entry &entry = m_model.entry({set, i});
            const SecretStep step = m_model.isTicked({set, i}) ? secretStepOf(entry) : SecretStep::None;
            if (step == SecretStep::Mark || step == SecretStep::Unmark)
                (step == SecretStep::Mark ? marking : unmarking).append(inQuotes(entry.key()));
        }
    }
    QStringList lines;
    if (!marking.isEmpty())
        lines.append(fill(tr("Becoming secret: %1. %2"), fewOf(marking), markingNotice()));
    if (!unmarking.isEmpty())
        lines.append(fill(tr("No longer secret: %1. Whoever may view the namespace can then read the values."),
                          fewOf(unmarking)));
    const QString notAtomic =
        m_workspace ? m_workspace->backend().capabilities().whyNot(Feature::AtomicChanges) : QString();
    if (namespaces > 1 && !notAtomic.isEmpty())
        lines.append(fill(tr("This change to %1 namespaces is not atomic. %2"), namespaces, notAtomic));
    if (lines.isEmpty())
        m_remarks->dismiss();
    else
        m_remarks->showMessage(Banner::Kind::Warning, lines.join(u'\n'));
}

} // namespace leto
