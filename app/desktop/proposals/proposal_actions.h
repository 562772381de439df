#pragma once

#include "app/desktop/review/submission.h"

namespace leto {

/// What the user can do about a proposal, with no widget. Submit is its release, with the user's approval if that is
/// the last one missing. An approval or a release is always of the content on show.
class ProposalActions : public Submission {
    Q_OBJECT

public:
    explicit ProposalActions(Workspace &workspace) : Submission(&workspace) {}

    /// `shown` is the change on show, which had that fingerprint.
    void setProposal(Proposal proposal, const std::string &fingerprint, std::function<Change()> shown);
    /// Its id is 0 until it has been read.
    const Proposal &proposal() const { return m_proposal; }
    const std::string &shownFingerprint() const { return m_shownFingerprint; }
    bool isOpen() const { return m_proposal.id != 0 && m_proposal.state == ProposalState::Open; }
    bool isOwn() const { return sameName(m_proposal.author, workspace()->catalog().user); }
    /// It has been revised since the change on show was read.
    bool isOutdated() const { return m_shownFingerprint != m_proposal.fingerprint; }
    bool lacksApproval() const override { return m_proposal.lacksApproval(); }
    /// The user's approval is all that it lacks.
    bool lacksOnlyOwnApproval() const
    {
        return lacksApproval() && m_proposal.yourApproval == ApprovalEffect::Completes;
    }

    Route usualRoute() const override { return Route::Submit; }
    QString whyNot(Route route) const override;
    /// Reject and Withdraw close it; Approve; Comment; and Unschedule.
    QString whyNot(Verdict verdict) const;
    /// The comment goes with the next verdict.
    void setComment(std::function<std::string()> comment) { m_comment = std::move(comment); }
    void give(Verdict verdict, const std::function<void()> &then = {});

signals:
    void commentSent(const std::string &comment);
    /// The findings are on show and accepted, so the user can be asked for the time.
    void timeNeeded(const leto::Consent &consent);

protected:
    void send(const Attempt &attempt) override;
    std::vector<Finding> findingsOf(const Preview &preview) const override;

private:
    /// Why it can be neither approved nor released, whoever has the role.
    QString whyStale() const;

    Proposal m_proposal;
    std::string m_shownFingerprint;
    std::function<std::string()> m_comment;
};

} // namespace leto
