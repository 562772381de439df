#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "app/desktop/workspace/workspace.h"

class QLabel;
class QPushButton;

namespace leto {

class Banner;
class ChangeModel;
class ChangeNotes;
class ChangeView;
class ConfirmBar;
class CountsLabel;
class Discussion;
class ElidedLabel;
class EmergencyBar;
class ProgressIndicator;

/// A proposal: its diff, whether it still applies, its discussion, and what the user may do about it. An approval or a
/// release is always of the content on show: a revision is announced, and takes its place only when asked for.
class ProposalPage : public Page {
    Q_OBJECT

public:
    ProposalPage(Workspace &workspace, Navigator &navigator, ProposalId id, QWidget *parent = nullptr);

    QString title() const override;
    std::string environment() const override;
    std::optional<Address> currentAddress() const override;
    std::optional<std::string> currentKey() const override;
    void commitEdits() override;
    QString lossOnClose() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeHeader();
    QWidget *makeFooter();
    void load();
    void take(ProposedChange proposed);
    void check();
    void showState();
    void showStanding();
    bool isOpen() const { return m_proposal.id != 0 && m_proposal.state == ProposalState::Open; }
    bool isOwn() const;
    bool isOutdated() const { return m_shownFingerprint != m_proposal.fingerprint; }
    bool lacksApproval() const { return m_proposal.needsApproval && m_proposal.approvers.empty(); }
    QStringList protectedEnvironments() const;

    void updateButtons();
    void review(Verdict verdict, const std::function<void()> &then = {});
    void askToRelease();
    void approveAndRelease();
    void release(const std::string &emergency);
    void askToSchedule();
    void unschedule();
    void copyToDrafts();
    QString whyNotCopy() const;
    void setBusy(bool busy);

    Workspace &m_workspace;
    Navigator &m_navigator;
    const ProposalId m_id;
    /// Its id is 0 until it has been read.
    Proposal m_proposal;
    std::string m_shownFingerprint;
    /// Set once the change on show has been tried against the store.
    std::optional<Result<>> m_applies;
    /// Numbers the loads, so that a late reply is dropped.
    int m_load = 0;
    bool m_stale = false;
    bool m_busy = false;

    ChangeModel *m_model;
    ChangeView *m_view;
    ChangeNotes *m_notes;
    Discussion *m_discussion;
    Banner *m_standing;
    Banner *m_warning;
    Banner *m_feedback;
    ConfirmBar *m_confirm;
    EmergencyBar *m_emergency;
    ProgressIndicator *m_progress;
    ElidedLabel *m_heading;
    CountsLabel *m_counts;
    QLabel *m_fingerprint;
    ElidedLabel *m_hint;
    QPushButton *m_copy;
    QPushButton *m_withdraw;
    QPushButton *m_reject;
    QPushButton *m_approve;
    QPushButton *m_unschedule;
    QPushButton *m_schedule;
    QPushButton *m_emergencyButton;
    QPushButton *m_release;
};

} // namespace leto
