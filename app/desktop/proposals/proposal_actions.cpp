#include "app/desktop/proposals/proposal_actions.h"

#include "app/desktop/workspace/rights.h"
#include "core/model/requests/schedule_requests.h"

namespace leto {

void ProposalActions::setProposal(Proposal proposal, const std::string &fingerprint, std::function<Change()> shown)
{
    const bool wasOpen = isOpen();
    m_proposal = std::move(proposal);
    if (std::exchange(m_shownFingerprint, fingerprint) != fingerprint || wasOpen != isOpen())
        return setChange(m_proposal.targets, isOpen() ? std::move(shown) : nullptr);
    check().refresh();
    emit changed();
}

std::vector<Finding> ProposalActions::findingsOf(const Preview &preview) const
{
    // The author has consented to what the proposal came with.
    std::vector<Finding> findings = Submission::findingsOf(preview);
    for (Finding &finding : findings)
        finding.needsConsent =
            finding.needsConsent && std::ranges::count(m_proposal.findings, finding.id, &Finding::id) == 0;
    return findings;
}

QString ProposalActions::whyNot(Verdict verdict) const
{
    if (verdict == Verdict::Withdraw || (verdict == Verdict::Unschedule && isOwn()))
        return whyUnreachable(*workspace());
    const QString denial = leto::whyNot(*workspace(), verdict == Verdict::Comment ? Role::Modify : Role::Release,
                                        addressesOf(m_proposal.targets));
    if (!denial.isEmpty() || verdict != Verdict::Approve)
        return denial;
    if (lacksApproval() && m_proposal.yourApproval == ApprovalEffect::None)
        return fill(tr("Your approval would not count. It needs %1."), describeNeeds(m_proposal.missingApprovals));
    return whyStale();
}

QString ProposalActions::whyStale() const
{
    if (isOutdated())
        return tr("Read the new version first.");
    const bool conflicts = (check().preview() && !check().preview()->conflicts.empty())
        || (check().error() && check().error()->kind == ErrorKind::Conflict);
    return conflicts ? tr("It no longer applies.") : QString();
}

QString ProposalActions::whyNot(Route route) const
{
    if (!isOpen() || route == Route::Propose)
        return tr("It is not open.");
    for (QString reason : {whyNotRelease(), whyStale()}) {
        if (!reason.isEmpty())
            return reason;
    }
    if (route == Route::Schedule)
        return lacksApproval() ? tr("It must be approved first.") : leto::whyNot(*workspace(), Feature::Schedules);
    QString policy = whyFrozen();
    if (policy.isEmpty() && lacksApproval() && !lacksOnlyOwnApproval())
        policy = fill(isOwn() ? tr("Others must approve your proposal first: it needs %1.") : tr("It needs %1 first."),
                      describeNeeds(m_proposal.missingApprovals));
    if (route == Route::Submit)
        return policy;
    return policy.isEmpty() ? tr("This needs no approval.")
                            : leto::whyNot(*workspace(), Role::Admin, addressesOf(m_proposal.targets));
}

void ProposalActions::give(Verdict verdict, const std::function<void()> &then)
{
    if (state() == State::Sending && !then)
        return;
    Backend &backend = workspace()->backend();
    const std::string comment = verdict == Verdict::Unschedule ? std::string() : m_comment();
    const Reply<Proposal> reply = verdict == Verdict::Unschedule
        ? backend.call(request::UnscheduleProposal{m_proposal.id})
        : backend.call(request::ReviewProposal{m_proposal.id, verdict, comment, m_shownFingerprint});
    setState(State::Sending);
    whenDone(workspace()->settledAfter(reply), this, [this, comment, then](const Result<Proposal> &proposal) {
        // Only a release can be sent again.
        if (!proposal)
            return then ? finishWith(proposal.error()) : stop(proposal.error().message);
        emit commentSent(comment);
        then ? then() : setState(State::Ready);
    });
}

void ProposalActions::send(const Attempt &attempt)
{
    if (attempt.route == Route::Schedule) {
        setState(State::Ready);
        return emit timeNeeded(attempt.consent);
    }
    const request::ReleaseProposal request{m_proposal.id, m_shownFingerprint, attempt.emergency, attempt.consent};
    const auto release = [this, request] { finish(workspace()->settledAfter(workspace()->backend().call(request))); };
    lacksApproval() && attempt.route == Route::Submit ? give(Verdict::Approve, release) : release();
}

} // namespace leto
