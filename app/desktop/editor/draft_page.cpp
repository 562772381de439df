#include "app/desktop/editor/draft_page.h"

#include "app/desktop/editor/draft_banner.h"
#include "app/desktop/editor/draft_footer.h"
#include "app/desktop/editor/rules_dialog.h"
#include "app/desktop/look/progress.h"

#include <QUndoStack>
#include <QVBoxLayout>

namespace leto {

DraftPage::DraftPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_draft(std::move(draft)), m_conflicts(new Banner),
      m_notice(new Banner), m_footer(new DraftFooter(workspace, *m_draft))
{
    m_conflicts->setObjectName(QStringLiteral("conflicts"));
    m_conflicts->setClosable(false);
    m_notice->setObjectName(QStringLiteral("notice"));
    connect(m_draft.get(), &Draft::refused, m_notice, &Banner::showError);
    connect(m_footer, &DraftFooter::discardRequested, this, &DraftPage::discard);
    connect(m_footer, &DraftFooter::savePlanRequested, this, &DraftPage::savePlan);
    connect(m_footer, &DraftFooter::reviewRequested, this, [this] { run(Command::Review); });
}

void DraftPage::layOut(const QWidgetList &above, const QWidgetList &parts, QWidget *editor, const QWidgetList &below)
{
    auto *loading = new ProgressIndicator;
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    const QWidgetList status{loading, new DraftBanner(m_workspace, m_navigator, *m_draft), m_conflicts};
    for (QWidget *part : above + status + parts + QWidgetList{m_notice} + below + QWidgetList{m_footer})
        layout->addWidget(part, part == editor ? 1 : 0);
    loading->start(fill(tr("Loading %1…"), title()), [this] { m_navigator.closePage(this); });
    m_draft->whenLoaded(this, [loading] { loading->stop(); });
}

QString DraftPage::lossOnClose() const
{
    if (m_draft->keepsTextOffDisk())
        return fill(tr("The text of %1 cannot be read, and is not saved as text because it may hold a secret. What you "
                       "typed since it could last be read is lost when Leto closes."),
                    title());
    if (m_draft->saveError().isEmpty())
        return {};
    return fill(tr("The draft of %1 could not be saved, and is lost when Leto closes. %2"), title(),
                m_draft->saveError());
}

void DraftPage::run(Command command)
{
    if (command == Command::Discard)
        discard();
    else if (command == Command::SavePlan)
        savePlan();
    else if (command == Command::Rules)
        (new RulesDialog(m_workspace, m_draft->address(), currentKey(), this))->open();
}

void DraftPage::discard()
{
    m_draft->finishEditing();
    const bool hadRows =
        m_draft->isLoaded() && (m_draft->counts().total() > 0 || (m_draft->isDocument() && !m_draft->isEmpty()));
    m_draft->discard();
    setFocus();
    if (!hadRows)
        return;
    m_notice->showMessage(Banner::Kind::Notice, tr("The changes to this namespace were discarded."));
    m_notice->addButton(tr("Undo"), [this] { m_draft->undoStack()->undo(); });
}

void DraftPage::savePlan()
{
    commitEdits();
    Result<Change> change = m_workspace.change();
    if (!change) {
        showFirstFault();
        m_notice->showError(change.error().message);
    } else if (change->sets.empty()) {
        m_navigator.showStatus(tr("No changes to save."));
    } else {
        m_navigator.savePlan(std::move(*change));
    }
}

} // namespace leto
