#pragma once

#include "app/desktop/review/change_review_page.h"

class QLineEdit;

namespace leto {

/// Reviews a .letoplan file, which it reads in the background. The reviewer can add notes, reject entries and save.
/// With a workspace, each entry also says whether it still applies, and the plan can be submitted.
class PlanPage : public ChangeReviewPage {
    Q_OBJECT

public:
    /// The workspace may be null.
    PlanPage(Workspace *workspace, Navigator &navigator, const QString &path, QWidget *parent = nullptr);

    /// It changes when the plan is saved under another name.
    const QString &path() const { return m_path; }
    /// Writes the whole plan, with the user's review: what is unticked is rejected.
    void saveAs(const QString &path);
    /// If the other page has a reviewed copy of this plan, adds its reviews to these. Returns whether it has.
    bool takeReviewsOf(const PlanPage &other);

    QString title() const override;
    bool isModified() const override;
    QString lossOnClose() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

signals:
    void loaded();

protected:
    void finish(const Receipt &receipt) override;
    void finishProposal(const Proposal &proposal) override;

private:
    enum class Overwrite { IfUnchanged, Always };

    void load();
    std::string reviewer() const;
    /// Shows the reviews, and unticks what they reject.
    void adoptReviews(std::vector<Review> reviews);
    Review ownReview(const Change &change) const;
    void returnRejectedToDrafts();
    void save(const QString &path, Overwrite overwrite);
    void finishSave(const QString &path, const std::shared_ptr<const Change> &change);
    void askForName();
    void showHeading();
    void updateState();

    QString m_path;
    QPushButton *m_save;
    QLineEdit *m_reviewer;
    /// What the file held when it was last read or written.
    std::shared_ptr<const Change> m_saved;
    std::optional<Selection> m_savedSelection;
    bool m_modified = false;
    bool m_notesEdited = false;
    bool m_saving = false;
};

} // namespace leto
