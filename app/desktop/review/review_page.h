#pragma once

#include "app/desktop/review/audience_choice.h"
#include "app/desktop/review/change_page.h"

class QStackedWidget;

namespace leto {

class ElidedLabel;
class EmptyState;
class ReviewFooter;

/// The last stop before a release: a change with tick boxes and a title. Its Submission gets exactly what is ticked.
/// Subclasses say where the change comes from: DraftReviewPage, ChangeReviewPage and PlanPage.
class ReviewPage : public ChangePage {
    Q_OBJECT

public:
    QString title() const override { return tr("Review"); }
    QString lossOnClose() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

    /// The ticked part, with the title and the description as typed.
    Change ticked() const;
    /// Writes the ticked part as HTML or, for a path that ends in .md, as Markdown.
    void exportReport(const QString &path);

signals:
    /// The user changed the title, the description, a tick or an entry.
    void edited();

protected:
    /// Tells cheaply whether ticked() is still the same, notes apart.
    struct Selection {
        std::string fingerprint;
        Ticks ticks;
        QString title;
        Audience audience;
        std::string description;

        bool operator==(const Selection &) const = default;
    };

    ReviewPage(Submission *submission, Navigator &navigator, QWidget *parent);

    ReviewFooter &footer() const { return *m_footer; }
    /// It shows while the change has no sets.
    EmptyState &emptyState() const { return *m_empty; }

    void setHeading(const QString &heading, const QString &subtitle);
    /// Shows a change that has its own id and title, in place of any other.
    void present(ShownChange change, const Ticks &ticks = {}, std::span<const Conflict> conflicts = {});
    /// Shows an edited form of that change.
    void alter(ShownChange change, const Ticks &ticks, std::span<const Conflict> conflicts);
    Selection selection() const;
    /// As ticked(), with every entry.
    Change whole() const;
    /// Says which entries are invalid or in conflict, or else why the backend refuses the change.
    void showProblems();

    void showFailure(const Error &error) override;
    void finish(const Receipt &receipt) override;
    virtual void finishProposal(const Proposal &proposal);
    /// Opens the proposal, and offers its link.
    void showProposed(const Proposal &proposal, const QString &message);
    /// Called just before the submission starts.
    virtual void catchUp() {}
    /// Why the change cannot be submitted now; empty if it can.
    virtual QString obstacle() const;
    /// Takes in what the backend said about the ticked part, when it looked at it or refused it.
    virtual void takePreview(const Preview &preview) = 0;
    virtual void resolve(EntryRef entry, Resolution resolution) = 0;
    /// Settles a conflict with this item.
    virtual void rewrite(EntryRef entry, ItemPtr item) = 0;
    /// Brings entries for keys that the set lacks into the change, ticked.
    virtual void addEntries(const Address &address, std::vector<Entry> entries) = 0;

private:
    /// Gives the ticked part as it is now, on any thread. If it differs in content from the change that the page was
    /// given, it has an id of its own, which is the same each time.
    std::function<Change()> tickedLater() const;
    void noteTicksChanged();
    void summarise();
    void takeSummary(const ChangeSummary &summary);
    /// Selects the first ticked entry that is invalid or in conflict, and returns whether there is one.
    bool showFirstProblem();
    void start(std::optional<Submission::Route> route);
    void inspectEntries();
    /// Seals the typed value if the key is secret on any side of its conflict.
    void useTypedValue(EntryRef entry, const ItemPtr &item);
    void applyRemedy(FindingKind kind);
    QString whyNotGray() const;
    void askForAudience();
    void setAudience(AudienceChoice choice);

    QStackedWidget *m_stack;
    EmptyState *m_empty;
    QLabel *m_heading;
    QLabel *m_extent;
    ElidedLabel *m_subtitle;
    ReviewFooter *m_footer;
    AudienceChoice m_choice;
    /// Of the content that the model's id stands for.
    std::string m_givenFingerprint;
    ChangeSummary m_wholeSummary;
    /// Of a large part of the change.
    QFuture<ChangeSummary> m_comingSummary;
    /// Those that the entries were held against.
    std::vector<Rule> m_rules;
};

} // namespace leto
