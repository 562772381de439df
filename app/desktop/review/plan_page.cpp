#include "app/desktop/review/plan_page.h"

#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/review_footer.h"
#include "core/formats/plan/plan.h"

#include <QFileInfo>
#include <QPushButton>
#include <QtConcurrentRun>

namespace leto {

PlanPage::PlanPage(Workspace *workspace, Navigator &navigator, const QString &path, QWidget *parent)
    : ChangeReviewPage(workspace, navigator, parent), m_path(path), m_save(new QPushButton(tr("Save")))
{
    model().setEditing(ChangeModel::Editing::TicksAndNotes);
    m_save->setObjectName("save");
    m_save->setToolTip(shortcutText(Command::Review));
    setButtonRole(m_save, workspace ? ButtonRole::Normal : ButtonRole::Primary);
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
        m_savedSelection = selection();
        showHeading();
    });
}

void PlanPage::showHeading()
{
    const std::string &author = model().change().author;
    setHeading(tr("Plan"), author.empty() ? title() : fill(tr("%1, by %2"), title(), author));
}

void PlanPage::updateState()
{
    m_modified = m_savedSelection && (m_notesEdited || selection() != *m_savedSelection);
    m_save->setEnabled(m_modified && !m_saving);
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
    std::optional<Change> part = forFile(ticked());
    if (!part)
        return;
    const auto change = std::make_shared<const Change>(std::move(*part));
    if (change->sets.empty())
        return feedback().showError(tr("Nothing is ticked, so there is no plan to save."));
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
    std::size_t dropped = countEntries(model().change()).total();
    for (std::uint32_t set = 0; set < model().change().sets.size(); ++set)
        dropped -= model().tickedCounts(set).total();
    if (dropped == 0)
        navigator().showStatus(fill(tr("Saved %1"), path));
    else
        feedback().showMessage(Banner::Kind::Notice,
                               fill(tr("Saved without the unticked entries (%1) and their notes."), dropped));
}

void PlanPage::askForName()
{
    askWhereToSave(this, tr("Save the plan"), m_path, [this](const QString &path) { saveAs(path); });
}

void PlanPage::finish(const Receipt &receipt)
{
    // The page stays, since it may hold notes that are not saved.
    feedback().showMessage(Banner::Kind::Success, describeReceipt(receipt));
    navigator().watchDelivery(receipt);
}

void PlanPage::finishProposal(const Proposal &proposal)
{
    feedback().showMessage(Banner::Kind::Success, fill(tr("This is now proposal %1."), proposal.id));
    navigator().openProposal(proposal.id);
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
