#include "app/desktop/review/review_page.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/emergency_bar.h"
#include "app/desktop/workspace/rights.h"

#include <QPushButton>

// The part of ReviewPage that decides between submitting and proposing, and proposes.
namespace leto {

bool ReviewPage::isProposingFirst() const
{
    if (!m_workspace || !m_workspace->backend().capabilities().has(Feature::Proposals))
        return false;
    const Catalog &catalog = m_workspace->catalog();
    return revisedProposal() || std::ranges::any_of(m_addresses, [&](const Address &address) {
               return catalog.needsApproval(address) || !catalog.allows(Role::Release, Scope::of(address));
           });
}

void ReviewPage::offerRoutes()
{
    m_propose->setVisible(m_workspace != nullptr);
    m_emergencyButton->hide();
    if (!m_workspace)
        return;
    const bool isReady = m_anyTicked && !m_sending && m_workspace->hasCatalog();
    const bool proposes = isProposingFirst();
    const Proposal *revised = revisedProposal();
    const QString noSubmit = whyNotSubmit(*m_workspace, m_addresses);
    const QString missing = m_workspace->backend().capabilities().whyNot(Feature::Proposals);
    const QString noProposal = missing.isEmpty() ? whyNot(*m_workspace, Role::Modify, m_addresses) : missing;
    const bool mayOverride = !noSubmit.isEmpty() && whyNot(*m_workspace, Role::Admin, m_addresses).isEmpty();

    m_submit->setEnabled(isReady && noSubmit.isEmpty());
    m_submit->setVisible(!mayOverride);
    m_submit->setToolTip(plainToolTip(noSubmit.isEmpty() && !proposes ? shortcutText(Command::Submit) : noSubmit));
    const ButtonRole releasing = protectedEnvironments().isEmpty() ? ButtonRole::Primary : ButtonRole::Danger;
    setButtonRole(m_submit, proposes ? ButtonRole::Normal : releasing);
    m_emergencyButton->setVisible(mayOverride);
    m_emergencyButton->setEnabled(isReady);
    if (!mayOverride)
        m_emergency->withdraw();

    m_propose->setText(revised ? fill(tr("Revise proposal %1"), revised->id) : tr("Propose"));
    m_propose->setEnabled(isReady && noProposal.isEmpty());
    m_propose->setToolTip(
        plainToolTip(noProposal.isEmpty() ? shortcutText(proposes ? Command::Submit : Command::Propose) : noProposal));
    setButtonRole(m_propose, proposes ? ButtonRole::Primary : ButtonRole::Normal);
    // The primary button keeps the place at the right.
    m_buttons->removeWidget(m_propose);
    m_buttons->insertWidget(proposes ? -1 : m_buttons->indexOf(m_submit), m_propose);

    if (!m_anyTicked || !whyUnreachable(*m_workspace).isEmpty() || (noSubmit.isEmpty() && !revised)) {
        m_route->dismiss();
    } else if (!noProposal.isEmpty()) {
        m_route->showMessage(
            Banner::Kind::Warning,
            fill(tr("%1 You can save a plan for someone who has it."), missing.isEmpty() ? noProposal : noSubmit));
    } else if (revised) {
        m_route->showMessage(
            Banner::Kind::Notice,
            fill(tr("What is ticked replaces the content of proposal %1, and voids its approvals."), revised->id));
        m_route->addButton(tr("Leave the proposal as it is"), [this] { m_workspace->setRevising({}); });
    } else {
        m_route->showMessage(Banner::Kind::Notice,
                             fill(tr("%1 Propose the change, and a colleague can release it."), noSubmit));
    }
}

void ReviewPage::propose()
{
    if (m_sending)
        return;
    catchUp();
    if (supports(Command::Propose) && checkSendable())
        dispatchProposal(ticked());
}

void ReviewPage::dispatchProposal(Change change)
{
    const Proposal *revised = revisedProposal();
    if (change.title.empty())
        change.title = revised ? revised->title : suggestTitle(change);
    const Reply<Proposal> reply = revised ? m_workspace->revise(revised->id, change) : m_workspace->propose(change);
    setSending(true);
    noteProposing(change, reply);
    whenDone(reply, this, [this, change](const Result<Proposal> &proposal) {
        setSending(false);
        if (proposal)
            return finishProposal(*proposal);
        showFailure(
            proposal.error(),
            tr("It is not known whether the proposal was made. Sending it again is safe: it is made only once."),
            [this, change] { dispatchProposal(change); });
    });
}

void ReviewPage::finishProposal(const Proposal &proposal)
{
    m_navigator.closePage(this);
    m_navigator.openProposal(proposal.id);
    m_navigator.showStatus(fill(tr("Your edits now wait in proposal %1."), proposal.id));
}

} // namespace leto
