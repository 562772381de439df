#include "app/desktop/proposals/proposal_page.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/link_clipboard.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/proposals/discussion.h"
#include "app/desktop/proposals/proposal_footer.h"
#include "app/desktop/proposals/proposal_text.h"
#include "app/desktop/proposals/schedule_dialog.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/wording.h"

#include <QPushButton>

namespace leto {

ProposalPage::ProposalPage(Workspace &workspace, Navigator &navigator, ProposalId id, QWidget *parent)
    : ChangePage(new ProposalActions(workspace), navigator, ChangeModel::Editing::None, parent),
      m_actions(static_cast<ProposalActions &>(submission())), m_id(id), m_discussion(new Discussion),
      m_heading(new ElidedLabel(ProposalPage::title())),
      m_copyLink(new QPushButton(iconOf(Icon::Link), tr("Copy link")))
{
    m_heading->setObjectName("proposalTitle");
    m_heading->setFont(headingFont());
    auto *splitter = new QSplitter;
    splitter->addWidget(&view());
    splitter->addWidget(m_discussion);
    splitter->setStretchFactor(0, 1);
    splitter->setCollapsible(0, false);
    splitter->setSizes({800, 260});
    auto *footer = new ProposalFooter(m_actions);
    layOut({m_heading, &counts(), m_copyLink}, m_heading, splitter, footer);
    m_copyLink->setObjectName("copyLink");
    m_copyLink->hide();
    setFocusProxy(&view());

    m_actions.setComment([this] { return m_discussion->remark(); });
    connect(m_discussion, &Discussion::commentRequested, this, [this] { m_actions.give(Verdict::Comment); });
    connect(m_copyLink, &QPushButton::clicked, this,
            [this] { copyLink(toQString(m_actions.proposal().link), m_copyLink); });
    connect(footer, &ProposalFooter::copyRequested, this, &ProposalPage::copyToDrafts);
    connect(&m_actions, &ProposalActions::commentSent, m_discussion, &Discussion::clearRemark);
    connect(&m_actions, &ProposalActions::timeNeeded, this, [this, &workspace](const Consent &consent) {
        askForSchedule(workspace, m_actions.proposal(), m_actions.shownFingerprint(), consent, this);
    });
    connect(&m_actions, &Submission::checked, this, [this](const Preview &preview) {
        model().setPreview(preview);
        showProposal();
    });
    connect(&workspace, &Workspace::catalogChanged, this, &ProposalPage::followCatalog);
    progress().start(tr("Reading the proposal…"));
    load(Revisions::Shown);
}

void ProposalPage::showEvent(QShowEvent *event)
{
    // A revision of the description alone may leave no trace in the catalog.
    if (std::exchange(m_wasCopiedToRevise, false))
        load(Revisions::Shown);
    else if (!progress().isRunning())
        followCatalog();
    ChangePage::showEvent(event);
}

void ProposalPage::followCatalog()
{
    // The catalog has all of an open proposal but its findings and its change, which can be large.
    Proposal known = m_actions.proposal();
    known.findings.clear();
    m_discussion->setObstacle(m_actions.whyNot(Verdict::Comment));
    if (isVisible() && std::ranges::count(workspace()->catalog().proposals, known) == 0)
        load(known.id == 0 ? Revisions::Shown : Revisions::Announced);
    else if (known.id != 0 && isVisible())
        showProposal();
}

void ProposalPage::load(Revisions revisions)
{
    whenDone(workspace()->backend().call(request::GetProposal{m_id}), this,
             [this, revisions, number = ++m_load](Result<ProposedChange> proposed) {
                 if (number != m_load)
                     return;
                 progress().stop();
                 if (proposed)
                     return take(std::move(*proposed), revisions);
                 notice().showError(proposed.error().message);
                 notice().addButton(tr("Try again"), [this, revisions] { load(revisions); });
             });
}

void ProposalPage::take(ProposedChange proposed, Revisions revisions)
{
    m_description = proposed.change.description;
    std::string fingerprint = m_actions.shownFingerprint();
    if (fingerprint != proposed.proposal.fingerprint
        && (revisions == Revisions::Shown || m_actions.isOwn() || proposed.proposal.state != ProposalState::Open)) {
        fingerprint = proposed.proposal.fingerprint;
        ShownChange shown(std::move(proposed.change));
        ChangeSummary summary = summaryOf(shown);
        summary.fingerprint = fingerprint;
        showSummary(summary);
        counts().setCounts(countLines(shown.change()));
        model().setChange(std::move(shown), {});
    }
    m_actions.setProposal(std::move(proposed.proposal), fingerprint, model().tickedLater());
    m_discussion->setProposal(m_actions.proposal(), m_description);
    showProposal();
}

void ProposalPage::showProposal()
{
    m_heading->setText(fill(QStringLiteral("#%1  %2"), m_id, m_actions.proposal().title));
    m_copyLink->setVisible(!m_actions.proposal().link.empty());
    m_copyLink->setToolTip(plainToolTip(toQString(m_actions.proposal().link)));
    m_discussion->setObstacle(m_actions.whyNot(Verdict::Comment));
    if (!m_actions.isOutdated())
        return showStanding();
    notice().showMessage(Banner::Kind::Warning,
                         fill(tr("%1 has revised this since you opened it."), m_actions.proposal().author));
    notice().addButton(tr("Show the new version"), [this] {
        setFocus();
        feedback().dismiss();
        load(Revisions::Shown);
    });
}

void ProposalPage::showStanding()
{
    using enum Banner::Kind;
    const Proposal &proposal = m_actions.proposal();
    if (!m_actions.isOpen()) {
        const Banner::Kind kind = proposal.state == ProposalState::Rejected ? Warning : Notice;
        return notice().showMessage(proposal.state == ProposalState::Released ? Success : kind,
                                    fill(tr("%1. This proposal is closed."), stateText(proposal)));
    }
    const QString schedule = scheduleText(proposal);
    const LivePreview &check = m_actions.check();
    if (check.error() && workspace()->isOnline())
        return notice().showMessage(check.error()->kind == ErrorKind::Conflict ? Conflict : Error,
                                    (schedule + u'\n' + check.error()->message).trimmed());
    if (check.preview() && !check.preview()->conflicts.empty()) {
        const QString conflicts =
            plural(check.preview()->conflicts.size(), tr("This has %1 conflict, so its author must revise it."),
                   tr("This has %1 conflicts, so its author must revise it."));
        return notice().showMessage(Conflict, (schedule + u'\n' + conflicts).trimmed());
    }
    if (proposal.schedule && !proposal.schedule->held.empty())
        return notice().showMessage(Warning, schedule);
    const QString frozen = m_actions.whyFrozen();
    QStringList sentences{approvalText(proposal), schedule, frozen};
    sentences.removeAll(QString());
    if (sentences.isEmpty())
        sentences += tr("It is waiting to be released.");
    if (check.preview() && !check.error())
        sentences += tr("It still applies to the current release.");
    const Banner::Kind kind = proposal.isApproved() ? Success : Notice;
    notice().showMessage(frozen.isEmpty() ? kind : Warning, sentences.join(u' '));
}

void ProposalPage::copyToDrafts()
{
    const Change change = model().shown().given();
    const std::size_t leftOut = workspace()->copyToDrafts(change);
    m_wasCopiedToRevise = m_actions.isOpen();
    if (m_wasCopiedToRevise)
        workspace()->setRevising(m_id, m_description);
    navigator().openNamespace(change.sets.front().address, {});
    navigator().showStatus(fill(m_actions.isOpen() ? tr("Edit, then press %1 to revise the proposal.")
                                                   : tr("Copied to your drafts. Press %1 to review."),
                                shortcutText(Command::Review)));
    QStringList notices;
    if (m_actions.isAllGray())
        notices += tr("Choose the gray clients again in the review.");
    if (leftOut > 0)
        notices += describeKeptEdits(leftOut);
    if (!notices.isEmpty())
        navigator().showNotice(notices.join(u' '));
}

QString ProposalPage::lossOnClose() const
{
    return m_discussion->remark().empty() ? QString() : tr("The comment that you are typing will be lost.");
}

bool ProposalPage::supports(Command command) const
{
    if (command == Command::Submit || command == Command::SavePlan)
        return m_actions.proposal().id != 0;
    return view().supports(command);
}

void ProposalPage::run(Command command)
{
    if (runInTextField(command))
        return;
    if (command == Command::SavePlan) {
        if (std::optional<Change> change = forFile(model().shown().given()))
            navigator().savePlan(std::move(*change));
    } else if (command != Command::Submit) {
        view().run(command);
    } else if (!m_discussion->isTyping()) {
        m_actions.start();
    } else if (!m_discussion->remark().empty()) {
        m_actions.give(Verdict::Comment);
    }
}

} // namespace leto
