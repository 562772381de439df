#pragma once

#include "app/desktop/review/live_preview.h"
#include "app/desktop/workspace/workspace.h"

#include <set>

namespace leto {

/// Takes a change from the user's wish to send it to its receipt or proposal, with no widget. It sends only a change
/// whose findings were on show when the user asked, and that has the consent and the confirmation that it needs.
class Submission : public QObject {
    Q_OBJECT

public:
    /// Only a proposal can be scheduled.
    enum class Route { Submit, Propose, Emergency, Schedule };
    enum class State { Ready, Checking, AwaitingConsent, AwaitingConfirmation, Sending, OutcomeUnknown, Done };

    /// Without a workspace it has findings, and sends nothing.
    explicit Submission(Workspace *workspace);

    Workspace *workspace() const { return m_workspace; }
    LivePreview &check() { return m_check; }
    const LivePreview &check() const { return m_check; }
    State state() const { return m_state; }
    /// The one that was last started.
    Route route() const { return m_chosen.value_or(usualRoute()); }

    /// Withdraws any question about the last change. See LivePreview::setChange().
    void setChange(std::vector<ProposalTarget> targets, std::function<Change()> change);
    const std::vector<ProposalTarget> &targets() const { return m_targets; }
    QStringList protectedEnvironments() const;
    /// Whether no target gets a release, since each goes to some clients only.
    bool isAllGray() const;
    /// If it is empty, the change gets suggestTitle().
    void setTitle(std::string title) { m_title = std::move(title); }
    /// For reviewers. It replaces the one that the change has.
    void setDescription(std::string description) { m_description = std::move(description); }
    /// Cuts a suggested title to the backend's limit.
    QString fitTitle(QString title) const;
    /// It is asked before each step why the change cannot be sent, and answers with nothing if it can.
    void setObstacle(std::function<QString()> obstacle) { m_obstacle = std::move(obstacle); }

    /// What is on show. After setChange() they stay until those of the new change are known.
    const std::vector<Finding> &findings() const { return m_findings; }
    /// Consent to the present findings of that kind. It ends when they change.
    void setAccepted(FindingKind kind, bool accepted);
    bool isAccepted(FindingKind kind) const { return m_accepted.contains(kind); }

    /// Propose where the user cannot release, and else Submit.
    virtual Route usualRoute() const;
    /// Why the user cannot go that way; empty if they can.
    virtual QString whyNot(Route route) const;
    /// Why no release of it passes now but in an emergency; empty if there is no freeze in its way.
    QString whyFrozen() const;
    /// Whether a release now would go without an approval that is required.
    virtual bool lacksApproval() const;
    bool canStart(Route route) const;
    /// The proposal that proposing would replace, or null.
    virtual const Proposal *revisedProposal() const { return nullptr; }

    /// With no route, takes the one that is usual once the change has been checked.
    void start(std::optional<Route> route = {});
    /// The answer to AwaitingConfirmation. An emergency needs a reason.
    void confirm(const std::string &reason = {});
    /// Stops waiting for the check or the user.
    void cancel();
    /// After an unknown outcome, sends the same request, whatever has changed since.
    void sendAgain();

signals:
    /// Of the state, the findings, the consent or the routes.
    void changed();
    /// The backend has looked at the change, or has refused to: see check().
    void checked(const leto::Preview &preview);
    /// Nothing was sent.
    void stopped(const QString &reason);
    void failed(const leto::Error &error);
    /// The receipt keeps the findings to tell now: those that hide the release from clients, and any that were not on
    /// show.
    void released(const leto::Receipt &receipt);
    void proposed(const leto::Proposal &proposal);

protected:
    struct Attempt {
        Route route = Route::Submit;
        Change change{};
        std::string emergency{};
        Consent consent{};
        /// 0 unless it replaces a proposal.
        ProposalId revised = 0;
    };

    /// Must end in finish(), stop() or setState().
    virtual void send(const Attempt &attempt);
    /// The findings of a preview, as they are to be shown.
    virtual std::vector<Finding> findingsOf(const Preview &preview) const;
    void finish(const Reply<Receipt> &reply);
    void finish(const Reply<Proposal> &reply);
    void finishWith(const Error &error);
    void stop(const QString &reason);
    void setState(State state);
    /// Why the user's roles do not let them release the targets.
    QString whyNotRelease() const;

private:
    bool isWaiting() const;
    bool hasNoEffect() const;
    void takePreview();
    void advance();
    QString obstacle() const;
    QString objectionOfPreview() const;

    Workspace *m_workspace;
    LivePreview m_check;
    State m_state = State::Ready;
    std::vector<ProposalTarget> m_targets;
    std::string m_title;
    std::string m_description;
    std::function<QString()> m_obstacle;
    std::vector<Finding> m_findings;
    /// Those that were on show when the user last asked to go on.
    std::vector<Finding> m_seen;
    std::set<FindingKind> m_accepted;
    std::optional<Route> m_chosen;
    /// Set once the user has confirmed, to their reason if that was an emergency.
    std::optional<std::string> m_confirmation;
    Attempt m_attempt;
};

} // namespace leto
