#pragma once

#include "app/desktop/review/change_review_page.h"

namespace leto {

/// Reviews a .letoplan file, which it reads in the background. The reviewer can add notes, drop entries and save. With
/// a workspace, each entry also says whether it still applies, and the plan can be submitted.
class PlanPage : public ChangeReviewPage {
    Q_OBJECT

public:
    /// The workspace may be null.
    PlanPage(Workspace *workspace, Navigator &navigator, const QString &path, QWidget *parent = nullptr);

    /// It changes when the plan is saved under another name.
    const QString &path() const { return m_path; }
    /// Writes the ticked entries, with their notes.
    void saveAs(const QString &path);

    QString title() const override;
    bool isModified() const override;
    QString lossOnClose() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    void finish(const Receipt &receipt) override;
    void finishProposal(const Proposal &proposal) override;

private:
    enum class Overwrite { IfUnchanged, Always };

    void load();
    void save(const QString &path, Overwrite overwrite);
    void finishSave(const QString &path, const std::shared_ptr<const Change> &change);
    void askForName();
    void showHeading();
    void updateState();

    QString m_path;
    QPushButton *m_save;
    /// What the file held when it was last read or written.
    std::shared_ptr<const Change> m_saved;
    std::optional<Selection> m_savedSelection;
    bool m_modified = false;
    bool m_notesEdited = false;
    bool m_saving = false;
};

} // namespace leto
