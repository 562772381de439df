#include "app/desktop/proposals/proposal_page.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/proposals/discussion.h"
#include "app/desktop/proposals/schedule_dialog.h"
#include "app/desktop/review/change_notes.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/emergency_bar.h"
#include "app/desktop/review/review_page.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/guard_requests.h"

#include <QBoxLayout>
#include <QPushButton>

// The part of ProposalPage that acts on the proposal.
namespace leto {
namespace {

QString firstReason(std::initializer_list<QString> reasons)
{
    const auto *found = std::ranges::find_if_not(reasons, &QString::isEmpty);
    return found == reasons.end() ? QString() : *found;
}

} // namespace

QWidget *ProposalPage::makeFooter()
{
    m_hint = new ElidedLabel;
    m_hint->setObjectName("hint");
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    auto *footer = new QWidget;
    auto *layout = new QHBoxLayout(footer);
    layout->setContentsMargins(12, 8, 10, 8);
    layout->setSpacing(8);
    layout->addWidget(m_hint, 1);
    const auto addButton = [this, layout](const char *name, const QString &text, auto handler) {
        auto *button = new QPushButton(text);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, handler);
        layout->addWidget(button);
        return button;
    };
    m_withdraw = addButton("withdraw", tr("Withdraw"), [this] { review(Verdict::Withdraw); });
    m_copy = addButton("revise", {}, [this] { copyToDrafts(); });
    m_reject = addButton("reject", tr("Reject"), [this] { review(Verdict::Reject); });
    m_approve = addButton("approve", tr("Approve"), [this] { review(Verdict::Approve); });
    m_unschedule = addButton("unschedule", tr("Unschedule"), [this] { unschedule(); });
    m_schedule = addButton("schedule", {}, [this] { askToSchedule(); });
    m_emergencyButton = addButton("emergency", tr("Emergency release…"), [this] { m_emergency->ask(); });
    m_release = addButton("releaseProposal", {}, [this] { askToRelease(); });
    m_release->setMinimumWidth(110);
    return footer;
}

void ProposalPage::updateButtons()
{
    const auto offer = [this](QPushButton *button, bool isShown, const QString &obstacle, const QString &toolTip = {}) {
        button->setVisible(isShown);
        button->setEnabled(isShown && obstacle.isEmpty() && !m_busy);
        button->setToolTip(plainToolTip(obstacle.isEmpty() ? toolTip : obstacle));
    };
    const std::vector<Address> addresses = addressesOf(m_proposal.targets);
    const QString noModify = whyNot(m_workspace, Role::Modify, addresses);
    const QString noRole = whyNot(m_workspace, Role::Release, addresses);
    const QString unread = isOutdated() ? tr("Read the new version first.") : QString();
    const bool conflicts = m_applies && !*m_applies && m_applies->error().kind == ErrorKind::Conflict;
    const QString unfit = firstReason({noRole, unread, conflicts ? tr("It no longer applies.") : QString()});
    const bool waitsForOthers = lacksApproval() && isOwn();
    const QString noRelease =
        firstReason({unfit, waitsForOthers ? tr("Another person must approve your proposal first.") : QString()});
    const bool hasApproved = std::ranges::count(m_proposal.approvers, m_workspace.catalog().user) > 0;

    m_copy->setText(isOpen() ? tr("Revise…") : tr("Copy to my drafts"));
    offer(m_copy, m_proposal.id != 0 && (isOpen() ? isOwn() : m_proposal.state != ProposalState::Released),
          whyNotCopy(), tr("Brings these edits into your drafts."));
    offer(m_withdraw, isOpen() && isOwn(), whyUnreachable(m_workspace));
    offer(m_reject, isOpen() && !isOwn(), noRole,
          tr("Closes the proposal. A comment that you have typed goes with it."));
    offer(m_approve, isOpen() && !isOwn() && !hasApproved, unfit, tr("Approves without releasing."));
    offer(m_unschedule, isOpen() && m_proposal.schedule, isOwn() ? whyUnreachable(m_workspace) : noRole,
          tr("The proposal stays open."));
    m_schedule->setText(m_proposal.schedule ? tr("Reschedule…") : tr("Schedule…"));
    offer(m_schedule, isOpen(),
          firstReason({whyNot(m_workspace, Feature::Schedules), unfit,
                       lacksApproval() ? tr("It must be approved first.") : QString()}),
          tr("Releases it at a set time."));
    offer(m_emergencyButton, isOpen() && waitsForOthers && whyNot(m_workspace, Role::Admin, addresses).isEmpty(),
          unfit);
    const bool isGray = m_notes->gray().isAllGray();
    const QString timed = m_proposal.schedule ? tr("Release now") : tr("Release");
    const QString approving = isGray ? tr("Approve and send as gray") : tr("Approve and release");
    const QString releasing = isGray ? tr("Send as gray") : timed;
    m_release->setText(lacksApproval() && !isOwn() ? approving : releasing);
    offer(m_release, isOpen(), noRelease, shortcutText(Command::Submit));
    setButtonRole(m_release, protectedEnvironments().isEmpty() ? ButtonRole::Primary : ButtonRole::Danger);
    m_hint->setText(isOpen() ? noRelease : QString());
    m_discussion->setObstacle(noModify);
    if (!m_release->isEnabled())
        m_confirm->withdraw();
    if (!m_emergencyButton->isEnabled())
        m_emergency->withdraw();
    emit stateChanged();
}

void ProposalPage::setBusy(bool busy)
{
    m_busy = busy;
    if (busy) {
        m_feedback->dismiss();
        m_progress->start(tr("Sending…"));
        // A button that is disabled would pass the focus on to its neighbour.
        if (qobject_cast<QPushButton *>(focusWidget()))
            setFocus();
    } else {
        m_progress->stop();
    }
    updateButtons();
}

void ProposalPage::review(Verdict verdict, const std::function<void()> &then)
{
    if (m_busy)
        return;
    const request::ReviewProposal request{m_id, verdict, m_discussion->remark(), m_shownFingerprint};
    setBusy(true);
    whenDone(m_workspace.settledAfter(m_workspace.backend().call(request)), this,
             [this, sent = request.text, then](const Result<Proposal> &proposal) {
                 setBusy(false);
                 if (!proposal)
                     return m_feedback->showError(proposal.error().message);
                 m_discussion->clearRemark(sent);
                 if (then)
                     then();
             });
}

void ProposalPage::askToRelease()
{
    if (!m_release->isEnabled())
        return;
    const QString loss = m_notes->impacts().loss();
    if (const QStringList guarded = protectedEnvironments(); !guarded.isEmpty() || !loss.isEmpty())
        m_confirm->askToRelease(guarded.join(u", "), loss, m_notes->gray().isAllGray());
    else
        approveAndRelease();
}

void ProposalPage::approveAndRelease()
{
    if (lacksApproval())
        review(Verdict::Approve, [this] { release({}); });
    else
        release({});
}

void ProposalPage::release(const std::string &emergency)
{
    setBusy(true);
    const request::ReleaseProposal request{m_id, m_shownFingerprint, emergency};
    whenDone(m_workspace.settledAfter(m_workspace.backend().call(request)), this,
             [this](const Result<Receipt> &receipt) {
                 setBusy(false);
                 if (!receipt)
                     return m_feedback->showError(receipt.error().message);
                 m_navigator.showStatus(ReviewPage::describeReceipt(*receipt));
                 m_navigator.watchDelivery(*receipt);
             });
}

void ProposalPage::askToSchedule()
{
    m_feedback->dismiss();
    askForSchedule(m_workspace, m_proposal, m_shownFingerprint, this);
}

void ProposalPage::unschedule()
{
    setBusy(true);
    whenDone(m_workspace.settledAfter(m_workspace.backend().call(request::UnscheduleProposal{m_id})), this,
             [this](const Result<Proposal> &proposal) {
                 setBusy(false);
                 if (!proposal)
                     m_feedback->showError(proposal.error().message);
             });
}

QString ProposalPage::whyNotCopy() const
{
    for (const ProposalTarget &target : m_proposal.targets) {
        if (target.action == NamespaceAction::Delete || target.counts.total() == 0)
            return tr("A draft holds edits to keys only. Make a new proposal instead.");
        // A revision made from drafts would go to all clients.
        if (target.gray && isOpen())
            return tr("A draft does not say which clients get it. Withdraw this, and copy it to your drafts.");
    }
    return {};
}

void ProposalPage::copyToDrafts()
{
    const Change &change = m_model->change();
    const std::size_t leftOut = m_workspace.copyToDrafts(change);
    if (isOpen())
        m_workspace.setRevising(m_id);
    m_navigator.openNamespace(change.sets.front().address, {});
    QString status = fill(isOpen() ? tr("Edit, then press %1 to revise the proposal.")
                                   : tr("The edits are in your drafts. Press %1 to review them."),
                          shortcutText(Command::Review));
    if (m_notes->gray().isAllGray())
        status += u' ' + tr("Choose their clients again there.");
    if (leftOut > 0)
        status += u' ' + fill(tr("Keys that kept the edit your draft already had: %1."), leftOut);
    m_navigator.showStatus(status);
}

} // namespace leto
