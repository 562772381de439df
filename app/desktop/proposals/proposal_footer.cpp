#include "app/desktop/proposals/proposal_footer.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/command.h"
#include "app/desktop/proposals/proposal_actions.h"

namespace leto {

ProposalFooter::ProposalFooter(ProposalActions &actions) : m_actions(actions), m_hint(new ElidedLabel)
{
    using enum Submission::Route;
    m_hint->setObjectName("hint");
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    QHBoxLayout &row = *rowIn(this, {m_hint}, m_hint);
    m_withdraw = addButtonTo(row, "withdraw", tr("Withdraw"), [&actions] { actions.give(Verdict::Withdraw); });
    m_copy = addButtonTo(row, "revise", {}, [this] { emit copyRequested(); });
    m_reject = addButtonTo(row, "reject", tr("Reject"), [&actions] { actions.give(Verdict::Reject); });
    m_approve = addButtonTo(row, "approve", tr("Approve"), [&actions] { actions.give(Verdict::Approve); });
    m_unschedule = addButtonTo(row, "unschedule", tr("Unschedule"), [&actions] { actions.give(Verdict::Unschedule); });
    m_schedule = addButtonTo(row, "schedule", {}, [&actions] { actions.start(Schedule); });
    m_emergency = addButtonTo(row, "emergency", tr("Emergency release…"), [&actions] { actions.start(Emergency); });
    m_release = addButtonTo(row, "releaseProposal", {}, [&actions] { actions.start(Submit); });
    m_release->setMinimumWidth(110);
    connect(&actions, &Submission::changed, this, &ProposalFooter::follow);
    follow();
}

void ProposalFooter::follow()
{
    using enum Submission::Route;
    const Proposal &proposal = m_actions.proposal();
    const bool isOpen = m_actions.isOpen();
    const bool isOwn = m_actions.isOwn();
    const auto show = [this](QPushButton *button, bool isShown, const QString &obstacle, const QString &tip = {}) {
        offer(*button, obstacle, tip);
        button->setVisible(isShown);
        button->setEnabled(button->isEnabled() && m_actions.state() != Submission::State::Sending);
    };
    const bool hasApproved = std::ranges::count(proposal.approvers, m_actions.workspace()->catalog().user) > 0;
    m_copy->setText(isOpen ? tr("Revise…") : tr("Copy to my drafts"));
    show(m_copy, proposal.id != 0 && (isOpen ? isOwn : proposal.state != ProposalState::Released), whyNotCopy(),
         tr("Brings these edits into your drafts."));
    show(m_withdraw, isOpen && isOwn, m_actions.whyNot(Verdict::Withdraw));
    show(m_reject, isOpen && !isOwn, m_actions.whyNot(Verdict::Reject),
         tr("Closes the proposal, and adds the comment that you have typed."));
    show(m_approve, isOpen && !isOwn && !hasApproved, m_actions.whyNot(Verdict::Approve),
         tr("Approves without releasing."));
    show(m_unschedule, isOpen && proposal.schedule, m_actions.whyNot(Verdict::Unschedule),
         tr("The proposal stays open."));
    m_schedule->setText(proposal.schedule ? tr("Reschedule…") : tr("Schedule…"));
    show(m_schedule, isOpen, m_actions.whyNot(Schedule), tr("Releases it at a set time."));
    show(m_emergency, m_actions.whyNot(Emergency).isEmpty(), {});

    const bool isGray = m_actions.isAllGray();
    const QString timed = proposal.schedule ? tr("Release now") : tr("Release");
    const QString approving = isGray ? tr("Approve and send as gray") : tr("Approve and release");
    const QString releasing = isGray ? tr("Send as gray") : timed;
    m_release->setText(m_actions.lacksOnlyOwnApproval() ? approving : releasing);
    show(m_release, isOpen, m_actions.whyNot(Submit), shortcutText(Command::Submit));
    setButtonRole(m_release, m_actions.protectedEnvironments().isEmpty() ? ButtonRole::Primary : ButtonRole::Danger);
    setButtonRole(m_approve, m_actions.whyNot(Submit).isEmpty() ? ButtonRole::Normal : ButtonRole::Primary);
    m_hint->setText(isOpen ? m_actions.whyNot(Submit) : QString());
}

QString ProposalFooter::whyNotCopy() const
{
    for (const ProposalTarget &target : m_actions.proposal().targets) {
        if (target.action == NamespaceAction::Delete || target.counts.total() == 0)
            return tr("A draft holds edits to keys only. Make a new proposal instead.");
        // A revision made from drafts would go to all clients.
        if (target.gray && m_actions.isOpen())
            return tr("A draft does not say which clients get it. Withdraw this, and copy it to your drafts.");
    }
    return {};
}

} // namespace leto
