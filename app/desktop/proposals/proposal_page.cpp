#include "app/desktop/proposals/proposal_page.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/proposals/discussion.h"
#include "app/desktop/proposals/proposal_text.h"
#include "app/desktop/review/change_notes.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/emergency_bar.h"
#include "app/desktop/review/review_page.h"
#include "core/model/digest.h"

#include <QBoxLayout>
#include <QPushButton>

namespace leto {

ProposalPage::ProposalPage(Workspace &workspace, Navigator &navigator, ProposalId id, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_id(id), m_model(new ChangeModel),
      m_view(new ChangeView(*m_model)), m_notes(new ChangeNotes(*m_model, *m_view, &workspace)),
      m_discussion(new Discussion), m_standing(new Banner), m_warning(new Banner), m_feedback(new Banner),
      m_confirm(new ConfirmBar), m_emergency(new EmergencyBar), m_progress(new ProgressIndicator)
{
    m_standing->setClosable(false);
    m_warning->setClosable(false);
    m_view->table().delegate().setProtection(
        [&workspace](std::string_view environment) { return workspace.catalog().isProtected(environment); });
    auto *splitter = new QSplitter;
    splitter->addWidget(m_view);
    splitter->addWidget(m_discussion);
    splitter->setStretchFactor(0, 1);
    splitter->setCollapsible(0, false);
    splitter->setSizes({800, 260});

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *part : std::initializer_list<QWidget *>{makeHeader(), separatorLine(), m_standing, m_warning, m_notes,
                                                          splitter, separatorLine(), m_progress, m_feedback, m_confirm,
                                                          m_emergency, makeFooter()})
        layout->addWidget(part, int(part == splitter));
    // As the last child, the model outlives its view.
    m_model->setParent(this);
    setFocusProxy(m_view);

    connect(m_view, &ChangeView::currentEntryChanged, this, &Page::stateChanged);
    connect(m_discussion, &Discussion::commentRequested, this, [this] { review(Verdict::Comment); });
    connect(m_confirm, &ConfirmBar::confirmed, this, &ProposalPage::approveAndRelease);
    connect(m_emergency, &EmergencyBar::confirmed, this, [this] { release(m_emergency->reason()); });
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        m_stale = true;
        if (isVisible())
            load();
        updateButtons();
    });
    m_progress->start(tr("Reading the proposal…"));
    load();
    showState();
}

QWidget *ProposalPage::makeHeader()
{
    m_heading = new ElidedLabel;
    m_heading->setObjectName("proposalTitle");
    m_heading->setFont(headingFont());
    m_counts = new CountsLabel;
    m_fingerprint = mutedLabel();
    m_fingerprint->setFont(monoFont());
    m_fingerprint->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_fingerprint->setToolTip(tr("The fingerprint of this change. The release records it."));

    auto *header = new QWidget;
    auto *layout = new QHBoxLayout(header);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->setSpacing(10);
    layout->addWidget(m_heading, 1);
    layout->addWidget(m_counts);
    layout->addWidget(m_fingerprint);
    return header;
}

void ProposalPage::showEvent(QShowEvent *event)
{
    if (m_stale)
        load();
    Page::showEvent(event);
}

void ProposalPage::load()
{
    m_stale = false;
    // The catalog has all of an open proposal but its change, which can be large.
    const std::vector<Proposal> &open = m_workspace.catalog().proposals;
    if (const auto listed = std::ranges::find(open, m_id, &Proposal::id); listed != open.end()
        && !m_shownFingerprint.empty() && (listed->fingerprint == m_shownFingerprint || !isOwn())) {
        m_proposal = *listed;
        showState();
        return check();
    }
    whenDone(m_workspace.backend().call(request::GetProposal{m_id}), this,
             [this, load = ++m_load](Result<ProposedChange> proposed) {
                 if (load != m_load)
                     return;
                 if (!m_busy)
                     m_progress->stop();
                 if (proposed)
                     return take(std::move(*proposed));
                 m_standing->showError(proposed.error().message);
                 m_standing->addButton(tr("Try again"), [this] { this->load(); });
             });
}

void ProposalPage::take(ProposedChange proposed)
{
    m_proposal = std::move(proposed.proposal);
    if (isOutdated()) {
        m_shownFingerprint = m_proposal.fingerprint;
        m_applies.reset();
        m_counts->setCounts(countEntries(proposed.change));
        m_fingerprint->setText(shortFingerprint(m_shownFingerprint));
        ReviewPage::warnOfDeletions(proposed.change, *m_warning);
        m_model->setChange(std::move(proposed.change));
    }
    m_notes->setSpent(!isOpen());
    if (!isOpen())
        m_model->setPreview({});
    showState();
    check();
}

void ProposalPage::check()
{
    if (!isOpen() || isOutdated() || !m_workspace.isOnline())
        return;
    whenDone(m_workspace.backend().preview(m_model->change()), this,
             [this, load = ++m_load](const Result<Preview> &preview) {
                 if (load != m_load)
                     return;
                 m_model->setPreview(preview && !preview->submitted ? *preview : Preview());
                 m_notes->impacts().setImpacts(preview ? preview->impacts : std::vector<Impact>());
                 if (!preview) {
                     m_applies = Failure(preview.error());
                 } else if (!preview->conflicts.empty()) {
                     m_applies =
                         fail(ErrorKind::Conflict,
                              tr("This no longer applies, and its author must revise it. Keys that someone else "
                                 "has changed since: %1."),
                              preview->conflicts.size());
                 } else {
                     m_applies = Result<>();
                 }
                 showState();
             });
}

void ProposalPage::showState()
{
    m_heading->setText(m_proposal.id == 0 ? title() : fill(QStringLiteral("#%1  %2"), m_id, m_proposal.title));
    if (m_proposal.id != 0) {
        m_discussion->setProposal(m_proposal);
        showStanding();
    }
    updateButtons();
}

void ProposalPage::showStanding()
{
    using enum Banner::Kind;
    if (isOutdated()) {
        m_standing->showMessage(Warning, fill(tr("%1 has revised this since you opened it."), m_proposal.author));
        m_standing->addButton(tr("Show the new version"), [this] {
            setFocus();
            m_feedback->dismiss();
            m_shownFingerprint.clear();
            load();
        });
        return;
    }
    if (!isOpen()) {
        const Banner::Kind kind = m_proposal.state == ProposalState::Rejected ? Warning : Notice;
        return m_standing->showMessage(m_proposal.state == ProposalState::Released ? Success : kind,
                                       fill(tr("%1. This proposal is closed."), stateText(m_proposal)));
    }
    const QString schedule = scheduleText(m_proposal);
    if (m_applies && !*m_applies)
        return m_standing->showMessage(m_applies->error().kind == ErrorKind::Conflict ? Conflict : Error,
                                       (schedule + u'\n' + m_applies->error().message).trimmed());
    if (m_proposal.schedule && !m_proposal.schedule->held.empty())
        return m_standing->showMessage(Warning, schedule);
    QStringList approvers;
    for (const std::string &approver : m_proposal.approvers)
        approvers += printable(approver);
    QStringList sentences;
    if (!approvers.isEmpty())
        sentences += fill(tr("Approved by %1."), approvers.join(u", "));
    else if (schedule.isEmpty())
        sentences += lacksApproval() ? fill(tr("It needs approval by someone other than %1."), m_proposal.author)
                                     : tr("It waits to be released.");
    if (!schedule.isEmpty())
        sentences += schedule;
    if (m_applies)
        sentences += tr("It still applies to the current release.");
    m_standing->showMessage(approvers.isEmpty() ? Notice : Success, sentences.join(u' '));
}

bool ProposalPage::isOwn() const
{
    return sameName(m_proposal.author, m_workspace.catalog().user);
}

QStringList ProposalPage::protectedEnvironments() const
{
    QStringList names;
    for (const ProposalTarget &target : m_proposal.targets) {
        if (m_workspace.catalog().isProtected(target.address.env))
            names += toQString(target.address.env);
    }
    names.removeDuplicates();
    return names;
}

QString ProposalPage::title() const
{
    return fill(tr("Proposal %1"), m_id);
}

std::string ProposalPage::environment() const
{
    if (const QStringList guarded = protectedEnvironments(); !guarded.isEmpty())
        return toUtf8(guarded.front());
    return m_proposal.targets.size() == 1 ? m_proposal.targets.front().address.env : std::string();
}

std::optional<Address> ProposalPage::currentAddress() const
{
    const std::vector<ItemChangeSet> &sets = m_model->change().sets;
    return sets.empty() ? std::nullopt : std::optional(sets[m_view->currentEntry().value_or(EntryRef()).set].address);
}

std::optional<std::string> ProposalPage::currentKey() const
{
    const std::optional<EntryRef> entry = m_view->currentEntry();
    return entry ? std::optional(m_model->entry(*entry).key()) : std::nullopt;
}

void ProposalPage::commitEdits()
{
    m_confirm->withdraw();
}

QString ProposalPage::lossOnClose() const
{
    return m_discussion->remark().empty() ? QString() : tr("The comment that you are typing will be lost.");
}

bool ProposalPage::supports(Command command) const
{
    if (command == Command::Submit || command == Command::SavePlan)
        return m_proposal.id != 0;
    return m_view->supports(command);
}

void ProposalPage::run(Command command)
{
    if (runInTextField(command))
        return;
    if (command == Command::SavePlan)
        m_navigator.savePlan(m_model->change());
    else if (command != Command::Submit)
        m_view->run(command);
    else if (!m_discussion->isTyping())
        askToRelease();
    else if (!m_discussion->remark().empty())
        review(Verdict::Comment);
}

} // namespace leto
