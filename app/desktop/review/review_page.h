#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "app/desktop/review/change_model.h"
#include "app/desktop/workspace/workspace.h"

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace leto {

class Banner;
class ChangeNotes;
class ChangeView;
class ConfirmBar;
class CountsLabel;
class ElidedLabel;
class EmergencyBar;
class EmptyState;
class ProgressIndicator;

/// The last stop before a release: a change with tick boxes, a title, and Submit, which sends exactly what is ticked.
/// Where the user may not release, or approval is required, Propose takes its place.
/// Subclasses say where the change comes from: DraftReviewPage, ChangeReviewPage and PlanPage.
class ReviewPage : public Page {
    Q_OBJECT

public:
    QString title() const override;
    std::string environment() const override;
    std::optional<Address> currentAddress() const override;
    std::optional<std::string> currentKey() const override;
    void commitEdits() override;
    QString lossOnClose() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

    /// The ticked part, with the title as typed. If it differs in content from the change that the page was given, it
    /// has an id of its own, which is the same each time.
    Change ticked() const;
    /// Writes the ticked part as HTML or, for a path that ends in .md, as Markdown.
    void exportReport(const QString &path);
    /// Puts a button before Submit.
    void addButton(QPushButton *button);

    static QString describeReceipt(const Receipt &receipt);
    /// Says so in the banner if the change deletes much, and else dismisses it.
    static void warnOfDeletions(const Change &change, Banner &banner);

signals:
    /// The user changed the title, a tick or an entry.
    void edited();

protected:
    /// Tells cheaply whether ticked() is still the same, notes apart.
    struct Selection {
        std::string fingerprint;
        Ticks ticks;
        QString title;
        std::optional<Audience> audience;

        bool operator==(const Selection &) const = default;
    };

    /// Without a workspace nothing can be submitted.
    ReviewPage(Workspace *workspace, Navigator &navigator, QWidget *parent);

    Workspace *workspace() const { return m_workspace; }
    Navigator &navigator() const { return m_navigator; }
    ChangeModel &model() const { return *m_model; }
    ChangeView &view() const { return *m_view; }
    /// For what a subclass has to say about the change as a whole.
    Banner &notice() const { return *m_notice; }
    ChangeNotes &notes() const { return *m_notes; }
    /// For the result of the user's last action.
    Banner &feedback() const { return *m_feedback; }
    ProgressIndicator &progress() const { return *m_progress; }
    /// It shows while the change has no sets.
    EmptyState &emptyState() const { return *m_empty; }
    bool isSending() const { return m_sending; }
    /// Others' unreleased edits can be in the way, as on Apollo.
    bool hasSharedWorkingCopy() const;

    void setHeading(const QString &heading, const QString &subtitle);
    /// Shows a change that has its own id and title, in place of any other.
    void present(Change change, const Ticks &ticks = {}, std::span<const Conflict> conflicts = {});
    /// Shows an edited form of that change.
    void alter(Change change, const Ticks &ticks, std::span<const Conflict> conflicts);
    /// Like ticked(), as if everything were.
    Change whole() const;
    Selection selection() const;
    /// Says which entries are invalid or in conflict.
    void showProblems();

    void showEvent(QShowEvent *event) override;
    /// Called just before the ticked part is taken for a submit.
    virtual void catchUp() {}
    /// Why the change cannot be submitted now; empty if it can.
    virtual QString obstacle() const;
    virtual Reply<Receipt> send(Change change, std::string emergency) = 0;
    /// The proposal that proposing would replace, or null.
    virtual const Proposal *revisedProposal() const { return nullptr; }
    virtual void noteProposing(const Change & /*change*/, const Reply<Proposal> & /*reply*/) {}
    virtual void finishProposal(const Proposal &proposal);
    virtual void finish(const Receipt &receipt);
    virtual void recover(const Error &error) = 0;
    virtual void resolve(EntryRef entry, Resolution resolution) = 0;
    /// Settles a conflict with this item.
    virtual void rewrite(EntryRef entry, ItemPtr item) = 0;
    /// Brings entries for keys that the set lacks into the change, ticked.
    virtual void addEntries(const Address &address, std::vector<Entry> entries) = 0;
    /// What the backend found while it looked at the ticked part.
    virtual void noteConflicts(const std::vector<Conflict> & /*conflicts*/) {}

private:
    enum class Confirmed { No, Yes, AsEmergency };
    enum class Waiting { Allowed, Avoided };

    /// What it takes a pass over a change to say.
    struct Gist {
        std::string fingerprint;
        QString title;
        QString deletions;
    };

    static Gist gistOf(const Change &change);
    static QString describeDeletions(const Change &change);

    QWidget *makeHeader();
    QWidget *makeFooter();
    void summarise(Waiting waiting);
    void updateGist(Waiting waiting);
    void showGist(const Gist &gist);
    void updateButtons();
    Change named(Change change, const std::string &fingerprint) const;
    /// Selects the first ticked entry that is invalid or in conflict, and returns whether there is one.
    bool showFirstProblem();
    QStringList protectedEnvironments() const;
    void submit(Confirmed confirmed);
    /// Says why not, if the ticked part cannot be sent.
    bool checkSendable();
    void dispatch(const Change &change, const std::string &emergency);
    void showFailure(const Error &error, const QString &doubt, std::function<void()> resend);
    bool isProposingFirst() const;
    void offerRoutes();
    void propose();
    void dispatchProposal(Change change);
    void setSending(bool sending);
    /// Within the backend's limit.
    QString fittedTitle(QString suggestion) const;

    void connectNotes();
    /// Seals the typed value if the key is secret on any side of its conflict.
    void useTypedValue(EntryRef entry, const ItemPtr &item);
    bool mayHaveImpact() const;
    void checkImpacts();
    void takeImpacts(std::vector<Impact> impacts);
    /// Returns the submit that was waiting, if one was.
    std::optional<Confirmed> stopWaitingForImpacts();
    void copyHidden();
    void includeUnreleased();
    QString whyNotGray() const;
    void askForAudience();

    Workspace *m_workspace;
    Navigator &m_navigator;
    ChangeModel *m_model;
    ChangeView *m_view;
    ChangeNotes *m_notes;
    QStackedWidget *m_stack;
    EmptyState *m_empty;
    Banner *m_notice;
    Banner *m_warning;
    Banner *m_problems;
    Banner *m_feedback;
    Banner *m_route;
    ConfirmBar *m_confirm;
    EmergencyBar *m_emergency;
    ProgressIndicator *m_progress;
    QLabel *m_heading;
    ElidedLabel *m_subtitle;
    CountsLabel *m_counts;
    QLabel *m_extent;
    QLabel *m_fingerprintLabel;
    QLineEdit *m_title;
    QHBoxLayout *m_buttons;
    QPushButton *m_report;
    QPushButton *m_savePlan;
    QPushButton *m_sendToGray;
    QPushButton *m_emergencyButton;
    QPushButton *m_propose;
    QPushButton *m_submit;
    /// Of the content that the model's id stands for.
    std::string m_givenFingerprint;
    /// Of the model's change.
    Gist m_wholeGist;
    /// Of a large part of it, for display only.
    QFuture<Gist> m_comingGist;
    std::vector<std::string> m_environments;
    std::vector<Address> m_addresses;
    /// Those that the entries were held against.
    std::vector<Rule> m_rules;
    /// Numbers the questions about impacts, so that a late answer is dropped.
    int m_impactCheck = 0;
    bool m_checkingImpacts = false;
    /// The impacts on show are those of what is ticked. A submit waits for that, so that none goes unseen.
    bool m_impactsKnown = true;
    std::optional<Confirmed> m_waitingSubmit;
    bool m_anyTicked = false;
    bool m_sending = false;
};

} // namespace leto
