#pragma once

#include "app/desktop/look/banner.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "app/desktop/review/change_model.h"
#include "app/desktop/review/submission.h"
#include "app/desktop/review/wording.h"

class QLabel;

namespace leto {

class ChangeView;
class CountsLabel;
class FindingsView;
class ProgressIndicator;

/// What a review and a proposal share: a change with its findings, and the questions and errors of its Submission.
class ChangePage : public Page {
    Q_OBJECT

public:
    std::string environment() const override;
    std::optional<Address> currentAddress() const override;
    std::optional<std::string> currentKey() const override;
    void commitEdits() override;

    Submission &submission() const { return *m_submission; }

protected:
    /// It takes over the submission.
    ChangePage(Submission *submission, Navigator &navigator, ChangeModel::Editing editing, QWidget *parent);

    /// For the subclass's constructor. The body holds view().
    void layOut(std::initializer_list<QWidget *> heading, const QWidget *stretched, QWidget *body, QWidget *footer);
    void showSummary(const ChangeSummary &summary);
    void showPendingFingerprint();
    /// The change with its plain values sealed where the key has become secret, to go into a file. Nothing, and
    /// the error on show, if that fails.
    std::optional<Change> forFile(Change change);

    /// Null for a plan that is read with no store.
    Workspace *workspace() const { return m_submission->workspace(); }
    Navigator &navigator() const { return m_navigator; }
    ChangeModel &model() const { return *m_model; }
    ChangeView &view() const { return *m_view; }
    FindingsView &findings() const { return *m_findings; }
    CountsLabel &counts() const { return *m_counts; }
    /// For what a subclass has to say about the change as a whole.
    Banner &notice() const { return *m_notice; }
    /// Says who has reviewed the change.
    Banner &reviewers() const { return *m_reviewers; }
    /// For what keeps the change from applying.
    Banner &problems() const { return *m_problems; }
    /// Says which clients get the change, unless that is all.
    Banner &grayStep() const { return *m_grayStep; }
    /// For the result of the user's last action.
    Banner &feedback() const { return *m_feedback; }
    ProgressIndicator &progress() const { return *m_progress; }
    bool isSending() const { return m_submission->state() == Submission::State::Sending; }

    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    virtual void showFailure(const Error &error);
    virtual void finish(const Receipt &receipt);

private:
    void showState();

    Submission *m_submission;
    Navigator &m_navigator;
    ChangeModel *m_model;
    ChangeView *m_view;
    FindingsView *m_findings;
    CountsLabel *m_counts;
    QLabel *m_fingerprint;
    Banner *m_notice;
    Banner *m_reviewers;
    Banner *m_deletions;
    Banner *m_problems;
    Banner *m_grayStep;
    Banner *m_feedback;
    ProgressIndicator *m_progress;
    ProgressIndicator *m_waiting;
    Submission::State m_shownState = Submission::State::Ready;
};

} // namespace leto
