#include "app/desktop/editor/draft_banner.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/change/compose.h"

namespace leto {

DraftBanner::DraftBanner(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent)
    : Banner(parent), m_workspace(workspace), m_navigator(navigator), m_draft(draft)
{
    setObjectName(QStringLiteral("draftStatus"));
    setClosable(false);
    connect(&draft, &Draft::statusChanged, this, &DraftBanner::refresh);
    connect(&workspace, &Workspace::draftsChanged, this, &DraftBanner::refresh);
    connect(&workspace, &Workspace::catalogChanged, this, &DraftBanner::refresh);
    refresh();
}

bool DraftBanner::replaceMessage(Kind kind, const QString &message)
{
    if (message == text())
        return false;
    showMessage(kind, message);
    return true;
}

void DraftBanner::refresh()
{
    const std::vector<DraftInfo> drafts = m_workspace.drafts();
    const auto other = std::ranges::find_if(drafts, [this](const DraftInfo &info) {
        return (info.state == DraftInfo::State::Waiting || info.state == DraftInfo::State::InOtherWindow)
            && (info.namespaceId.empty() ? info.address == m_draft.address()
                                         : info.namespaceId == m_draft.released().info.id);
    });
    if (!m_draft.saveError().isEmpty()) {
        if (replaceMessage(
                Kind::Error,
                fill(tr("The draft is not saved, and would be lost if Leto closed now. %1"), m_draft.saveError())))
            addButton(tr("Try again"), [this] { m_workspace.saveDrafts(); });
    } else if (const auto &error = m_draft.loadError()) {
        if (replaceMessage(Kind::Error, error->message))
            addButton(tr("Try again"), [this] { m_workspace.refresh(); });
    } else if (m_draft.released().info.deleted) {
        showDeleted();
    } else if (const QString &reason = m_draft.released().whyReadOnly; !reason.isEmpty()) {
        replaceMessage(Kind::Warning, reason + u'.');
    } else if (other != drafts.end()) {
        showOtherDraft(*other);
    } else if (const QString frozen = whyFrozen(m_workspace.catalog(), {&m_draft.address(), 1}); !frozen.isEmpty()) {
        replaceMessage(Kind::Warning,
                       fill(tr("%1 You can edit and propose, but only an emergency is released."), frozen));
    } else {
        dismiss();
    }
}

void DraftBanner::showDeleted()
{
    const QString message = m_draft.isEmpty()
        ? tr("This namespace has been deleted.")
        : tr("This namespace has been deleted. Your draft is kept, and can be released by restoring it.");
    if (!replaceMessage(Kind::Warning, message))
        return;
    addButton(tr("Restore…"), [this] {
        m_draft.finishEditing();
        m_navigator.reviewChange(makeChange(m_workspace.catalog(), {m_draft.changeSet()}), {});
    });
}

void DraftBanner::showOtherDraft(const DraftInfo &other)
{
    if (other.state == DraftInfo::State::InOtherWindow) {
        replaceMessage(Kind::Notice, tr("Another window has a draft of this namespace. Each window keeps its own."));
        return;
    }
    m_waiting = other;
    if (replaceMessage(Kind::Notice,
                       fill(tr("There is another draft of this namespace (%1, saved %2)."), countsText(other.counts),
                            absoluteTime(other.saved))))
        addButton(tr("Switch to it"), [this] { m_workspace.resume(m_waiting); });
}

} // namespace leto
