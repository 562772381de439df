#include "app/desktop/review/plan_page.h"

#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/review_footer.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/digest.h"
#include "core/model/change/reviews.h"
#include "core/platform/process.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QPushButton>
#include <QtConcurrentRun>

namespace leto {

PlanPage::PlanPage(Workspace *workspace, Navigator &navigator, const QString &path, QWidget *parent)
    : ChangeReviewPage(workspace, navigator, parent), m_path(path), m_save(new QPushButton(tr("Save"))),
      m_reviewer(new QLineEdit)
{
    model().setEditing(ChangeModel::Editing::TicksAndNotes);
    m_save->setObjectName("save");
    m_save->setToolTip(shortcutText(Command::Review));
    setButtonRole(m_save, workspace ? ButtonRole::Normal : ButtonRole::Primary);
    m_reviewer->setObjectName("reviewer");
    m_reviewer->setAccessibleName(tr("Your name"));
    m_reviewer->setPlaceholderText(tr("Your name"));
    m_reviewer->setToolTip(tr("The name under which your notes and verdicts are saved"));
    m_reviewer->setFixedWidth(110);
    m_reviewer->setText(
        toQString(workspace && !workspace->catalog().user.empty() ? workspace->catalog().user : platform::userName()));
    footer().addButton(mutedLabel(tr("Reviewer")));
    footer().addButton(m_reviewer);
    footer().addButton(m_save);
    connect(m_save, &QPushButton::clicked, this, [this] { run(Command::Review); });
    connect(this, &ReviewPage::edited, this, &PlanPage::updateState);
    connect(&model(), &ChangeModel::noteChanged, this, [this] {
        m_notesEdited = true;
        updateState();
    });
    updateState();
    load();
}

void PlanPage::load()
{
    progress().start(tr("Reading the plan…"), [this] { navigator().closePage(this); });
    const auto read = [path = m_path]() -> Result<ShownChange> {
        LETO_TRY(plan, loadPlan(path));
        return ShownChange(std::move(plan));
    };
    whenDone(QtConcurrent::run(read), this, [this](Result<ShownChange> plan) {
        progress().stop();
        if (!plan) {
            emptyState().setContent(Icon::Error, tr("This plan cannot be opened"), plan.error().message);
            return;
        }
        emptyState().setContent(Icon::Check, tr("Nothing to submit"), tr("No entry is left in this plan."));
        view().table().setStatusShown(workspace() != nullptr);
        m_saved = std::make_shared<const Change>(plan->given());
        present(std::move(*plan));
        adoptReviews(m_saved->reviews);
        m_savedSelection = selection();
        updateState();
        emit loaded();
    });
}

std::string PlanPage::reviewer() const
{
    return toUtf8(m_reviewer->text().trimmed());
}

void PlanPage::adoptReviews(std::vector<Review> reviews)
{
    const Ticks ticks = RemarkIndex(reviews).ticksFor(model().shown());
    std::vector<EntryRef> rejected;
    for (std::uint32_t set = 0; set < ticks.size(); ++set) {
        for (std::uint32_t entry = 0; entry < ticks[set].size(); ++entry) {
            if (!ticks[set][entry])
                rejected.push_back({set, entry});
        }
    }
    QStringList lines;
    const std::string print = reviews.empty() ? std::string() : fingerprint(*m_saved);
    for (const Review &review : reviews)
        lines << describeReview(review, print);
    if (!lines.isEmpty())
        reviewers().showMessage(Banner::Kind::Notice, fill(tr("Reviews: %1."), lines.join(u"; ")));
    if (Workspace *own = workspace(); own && !reviews.empty())
        own->whenSettled(own, [own, reviews] { own->takeReviews(reviews); });
    model().setReviews(std::move(reviews));
    if (!rejected.empty())
        model().setTicked(rejected, false);
}

bool PlanPage::takeReviewsOf(const PlanPage &other)
{
    if (!m_saved || !other.m_saved || other.m_saved->reviews.empty() || m_saved->id != other.m_saved->id
        || fingerprint(*m_saved) != fingerprint(*other.m_saved))
        return false;
    std::vector<Review> reviews = model().reviews();
    for (const Review &review : other.m_saved->reviews)
        addReview(reviews, review);
    m_notesEdited = m_notesEdited || reviews != model().reviews();
    adoptReviews(std::move(reviews));
    updateState();
    return true;
}

/// What others have rejected is not the user's verdict. What the user said earlier stays, unless it was changed.
Review PlanPage::ownReview(const Change &change) const
{
    Review own{reviewer(), std::chrono::floor<std::chrono::seconds>(currentTime()), fingerprint(change)};
    const Ticks accepted = model().remarks().ticksFor(model().shown());
    for (std::uint32_t set = 0; set < model().change().sets.size(); ++set) {
        const ItemChangeSet &shown = model().change().sets[set];
        for (std::uint32_t entry = 0; entry < model().ticks()[set].size(); ++entry) {
            Remark remark{shown.address, shown.entries.empty() ? std::string() : shown.entries[entry].key()};
            bool wasOwnRejection = false;
            for (const auto &[review, earlier] : model().remarks().on(remark.address, remark.key)) {
                if (sameName(review->reviewer, own.reviewer)) {
                    wasOwnRejection = earlier->rejects;
                    remark.note = earlier->note;
                }
            }
            if (std::string typed = model().ownNoteOf(remark.address, remark.key); !typed.empty())
                remark.note = std::move(typed);
            remark.rejects = !model().isTicked({set, entry}) && (accepted[set][entry] || wasOwnRejection);
            if (remark.rejects || !remark.note.empty())
                own.remarks.push_back(std::move(remark));
        }
    }
    return own;
}

/// So that its author can take them up again. They come unticked, with what was said of them.
void PlanPage::returnRejectedToDrafts()
{
    if (!sameName(m_saved->author, workspace()->catalog().user))
        return;
    Ticks leftOut = model().remarks().ticksFor(model().shown());
    for (std::uint32_t set = 0; set < leftOut.size(); ++set) {
        for (std::uint32_t entry = 0; entry < leftOut[set].size(); ++entry)
            leftOut[set][entry] = !leftOut[set][entry] && !model().isTicked({set, entry});
    }
    Change rejected = model().shown().ticked(leftOut);
    std::erase_if(rejected.sets, [](const ItemChangeSet &set) { return set.entries.empty(); });
    if (rejected.sets.empty())
        return;
    Workspace *own = workspace();
    own->copyToDrafts(rejected);
    own->whenSettled(own, [own, reviews = model().reviews()] { own->takeReviews(reviews); });
    navigator().showStatus(tr("Rejected entries are in your drafts, unticked."));
}

void PlanPage::showHeading()
{
    const std::string &author = model().change().author;
    setHeading(tr("Plan"), author.empty() ? title() : fill(tr("%1, by %2"), title(), author));
}

void PlanPage::updateState()
{
    m_modified = m_savedSelection && (m_notesEdited || selection() != *m_savedSelection);
    // Saving with no remark says that all of it is accepted.
    m_save->setEnabled(m_savedSelection && !m_saving);
    showHeading();
    emit stateChanged();
}

void PlanPage::saveAs(const QString &path)
{
    save(path, Overwrite::Always);
}

void PlanPage::save(const QString &path, Overwrite overwrite)
{
    if (!m_saved)
        return;
    if (m_saving)
        return feedback().showError(tr("The plan is still being saved. Save again in a moment."));
    if (reviewer().empty()) {
        m_reviewer->setFocus();
        return feedback().showError(tr("Enter your name to save your review."));
    }
    std::optional<Change> plan = forFile(whole());
    if (!plan)
        return;
    plan->reviews = model().reviews();
    // Its author has no verdict to give by saving it.
    if (Review own = ownReview(*plan); !own.remarks.empty() || !sameName(own.reviewer, plan->author)) {
        std::erase_if(plan->reviews, [&](const Review &known) { return sameName(known.reviewer, own.reviewer); });
        plan->reviews.push_back(std::move(own));
    }
    const auto change = std::make_shared<const Change>(std::move(*plan));
    const auto write = [path, change, expected = overwrite == Overwrite::Always ? nullptr : m_saved]() -> Result<> {
        if (expected && QFileInfo::exists(path)) {
            if (const Result<Change> found = loadPlan(path); !found || *found != *expected)
                return fail(ErrorKind::Conflict, tr("%1 has changed since you opened it, and was not saved."), path);
        }
        return savePlan(path, *change);
    };
    m_saving = true;
    feedback().dismiss();
    progress().start(tr("Saving the plan…"));
    whenDone(QtConcurrent::run(write), this, [this, path, change, saved = selection()](const Result<> &written) {
        m_saving = false;
        progress().stop();
        if (written) {
            m_savedSelection = saved;
            return finishSave(path, change);
        }
        feedback().showError(written.error().message);
        feedback().addButton(tr("Save as…"), [this] { askForName(); });
        if (written.error().kind == ErrorKind::Conflict)
            feedback().addButton(tr("Overwrite"), [this, path] { saveAs(path); });
        updateState();
    });
}

void PlanPage::finishSave(const QString &path, const std::shared_ptr<const Change> &change)
{
    m_path = path;
    m_saved = change;
    m_notesEdited = false;
    updateState();
    const auto own = std::ranges::find(change->reviews, reviewer(), &Review::reviewer);
    navigator().showStatus(fill(own == change->reviews.end() ? tr("Saved %1.") : tr("Saved %1 with your review."),
                                QFileInfo(path).fileName()));
}

void PlanPage::askForName()
{
    askWhereToSave(this, tr("Save the plan"), m_path, [this](const QString &path) { saveAs(path); });
}

void PlanPage::finish(const Receipt &receipt)
{
    // The page stays, since it may hold notes that are not saved.
    feedback().showMessage(Banner::Kind::Success, describeReceipt(receipt));
    returnRejectedToDrafts();
    navigator().watchDelivery(receipt);
}

void PlanPage::finishProposal(const Proposal &proposal)
{
    const QString message =
        proposal.branch.empty() ? fill(tr("This is now proposal %1."), proposal.id) : describeSideBranch(proposal);
    feedback().showMessage(Banner::Kind::Success, message);
    showProposed(proposal, message);
    returnRejectedToDrafts();
}

QString PlanPage::title() const
{
    return QFileInfo(m_path).fileName();
}

bool PlanPage::isModified() const
{
    return m_modified;
}

QString PlanPage::lossOnClose() const
{
    return m_modified ? fill(tr("Your notes and other changes to %1 are not saved."), title())
                      : ChangeReviewPage::lossOnClose();
}

bool PlanPage::supports(Command command) const
{
    // Review has the keys of Save, which is what a reader of a file expects of them.
    return command == Command::Review ? m_saved != nullptr : ChangeReviewPage::supports(command);
}

void PlanPage::run(Command command)
{
    view().table().commitNote();
    if (command == Command::Review)
        save(m_path, Overwrite::IfUnchanged);
    else if (command == Command::SavePlan)
        askForName();
    else
        ChangeReviewPage::run(command);
}

} // namespace leto
