#include "app/desktop/review/review_page.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/link_clipboard.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/audience_dialog.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/description_edit.h"
#include "app/desktop/review/findings_view.h"
#include "app/desktop/review/review_footer.h"
#include "app/desktop/review/side_branch.h"
#include "app/desktop/workspace/rights.h"
#include "core/checks/rule_set.h"
#include "core/formats/files.h"
#include "core/formats/report/report.h"
#include "core/model/change/digest.h"
#include "core/secrets/sealing.h"

#include <QFileInfo>
#include <QLineEdit>
#include <QStackedWidget>
#include <QtConcurrentRun>

namespace leto {
namespace {

Result<> checkLimits(const BackendLimits &limits, const Item &item)
{
    LETO_CHECK(limits.checkKey(item.key));
    LETO_CHECK(limits.checkValue(item.value.plainOrEmpty()));
    return limits.checkComment(item.comment);
}

ChangeModel::Objections objectionsTo(const ItemChangeSet &set, const Workspace &workspace)
{
    ChangeModel::Objections objections;
    const BackendLimits limits = workspace.backend().capabilities().limits;
    // The backend's limits are for a document's text, and not for its keys.
    for (const Entry &entry : set.documentKind() ? std::span<const Entry>() : set.entries) {
        if (const Result<> fits = entry.wanted ? checkLimits(limits, *entry.wanted) : Result<>(); !fits)
            objections.emplace(entry.key(), fits.error().message);
    }
    const RuleSet rules(workspace.catalog().rules, set.address);
    for (const Breach &breach : rules.checkEntries(set.entries).value_or(std::vector<Breach>()))
        objections.emplace(breach.key, fill(ReviewPage::tr("%1 (rule: %2)"), breach.problem, breach.rule));
    return objections;
}

} // namespace

ReviewPage::ReviewPage(Submission *submission, Navigator &navigator, QWidget *parent)
    : ChangePage(submission, navigator, ChangeModel::Editing::Ticks, parent), m_stack(new QStackedWidget),
      m_empty(new EmptyState), m_heading(headingLabel()), m_extent(mutedLabel()), m_subtitle(new ElidedLabel),
      m_footer(new ReviewFooter(*submission))
{
    m_subtitle->setForegroundRole(QPalette::PlaceholderText);
    m_stack->addWidget(m_empty);
    m_stack->addWidget(&view());
    layOut({m_heading, &counts(), m_extent, m_subtitle}, m_subtitle, m_stack, m_footer);
    m_empty->setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_empty);

    connect(&model(), &ChangeModel::ticksChanged, this, &ReviewPage::noteTicksChanged);
    connect(&model(), &ChangeModel::noteChanged, this, &ReviewPage::summarise);
    connect(&view(), &ChangeView::resolved, this, [this](EntryRef entry, Resolution resolution) {
        feedback().dismiss();
        resolve(entry, resolution);
        showFirstProblem();
    });
    connect(&view(), &ChangeView::rewritten, this, &ReviewPage::useTypedValue);
    connect(&findings(), &FindingsView::remedyRequested, this, &ReviewPage::applyRemedy);
    connect(&m_footer->title(), &QLineEdit::textEdited, this, &ReviewPage::edited);
    connect(&m_footer->description(), &DescriptionEdit::changed, this, &ReviewPage::edited);
    connect(m_footer, &ReviewFooter::commandChosen, this, &ReviewPage::run);
    connect(m_footer, &ReviewFooter::routeChosen, this, &ReviewPage::start);
    connect(submission, &Submission::proposed, this, &ReviewPage::finishProposal);
    connect(submission, &Submission::changed, this, [this] { m_footer->setGrayObstacle(whyNotGray()); });
    connect(submission, &Submission::checked, this, [this](const Preview &preview) {
        takePreview(preview);
        showProblems();
    });
    submission->setObstacle([this] {
        catchUp();
        const QString reason = obstacle();
        return reason.isEmpty() && showFirstProblem()
            ? tr("Nothing was submitted. Resolve or untick the selected entry first.")
            : reason;
    });
    if (!workspace())
        return;
    m_rules = workspace()->catalog().rules;
    model().setInspector([this](const ItemChangeSet &set) { return objectionsTo(set, *workspace()); });
    connect(workspace(), &Workspace::catalogChanged, this, &ReviewPage::inspectEntries);
}

void ReviewPage::setHeading(const QString &heading, const QString &subtitle)
{
    m_heading->setText(heading);
    m_subtitle->setText(subtitle);
}

void ReviewPage::present(ShownChange change, const Ticks &ticks, std::span<const Conflict> conflicts)
{
    if (const std::string &title = change.change().title; !title.empty()) {
        m_footer->title().setText(toQString(title));
        m_footer->title().setCursorPosition(0);
    }
    if (const std::string &description = change.change().description;
        !description.empty() && !m_footer->description().isEdited())
        m_footer->description().setText(description);
    m_givenFingerprint.clear();
    alter(std::move(change), ticks, conflicts);
}

void ReviewPage::alter(ShownChange change, const Ticks &ticks, std::span<const Conflict> conflicts)
{
    m_wholeSummary = summaryOf(change);
    if (m_givenFingerprint.empty())
        m_givenFingerprint = m_wholeSummary.fingerprint;
    const bool hadFocus = window()->focusWidget() == m_empty;
    m_stack->setCurrentIndex(change.change().sets.empty() ? 0 : 1);
    setFocusProxy(m_stack->currentWidget());
    model().setChange(std::move(change), ticks, conflicts);
    if (hadFocus)
        setFocus();
    summarise();
}

std::function<Change()> ReviewPage::tickedLater() const
{
    const bool isGiven =
        model().isAllTicked() && m_choice.audience.empty() && m_wholeSummary.fingerprint == m_givenFingerprint;
    return [part = model().tickedLater(), choice = m_choice, given = m_givenFingerprint, isGiven] {
        Change change = choice.appliedTo(part());
        change.title.clear();
        if (const std::string own = isGiven ? given : fingerprint(change); own != given)
            change.id = digest(change.id + '\n' + own);
        return change;
    };
}

Change ReviewPage::whole() const
{
    Change change = m_choice.appliedTo(model().shown().given());
    if (const std::string own = fingerprint(change); own != m_givenFingerprint)
        change.id = digest(change.id + '\n' + own);
    change.title = toUtf8(m_footer->title().text());
    change.description = m_footer->description().text();
    return change;
}

Change ReviewPage::ticked() const
{
    Change change = tickedLater()();
    change.title = toUtf8(m_footer->title().text());
    change.description = m_footer->description().text();
    return change;
}

ReviewPage::Selection ReviewPage::selection() const
{
    return {m_wholeSummary.fingerprint, model().ticks(), m_footer->title().text(), m_choice.audience,
            m_footer->description().text()};
}

void ReviewPage::noteTicksChanged()
{
    feedback().dismiss();
    summarise();
    emit edited();
}

void ReviewPage::summarise()
{
    std::vector<ProposalTarget> targets;
    EntryCounts total;
    for (std::uint32_t i = 0; i < model().change().sets.size(); ++i) {
        const ItemChangeSet &set = model().change().sets[i];
        const EntryCounts own = model().tickedLines(i);
        total = {total.creates + own.creates, total.updates + own.updates, total.deletes + own.deletes};
        if (model().isAnyTicked(i))
            targets.push_back({set.address, set.namespaceId, set.action(), model().tickedCounts(i),
                               m_choice.audience.empty() ? set.grayAction() : GrayAction::Send});
    }
    QStringList extent;
    if (!targets.empty())
        extent.append(targets.size() == 1 ? tr("in 1 namespace") : fill(tr("in %1 namespaces"), targets.size()));
    if (const std::size_t lines = model().lineCount(); lines > total.total())
        extent.append(fill(tr("%1 left out"), lines - total.total()));
    counts().setCounts(total);
    m_extent->setText(extent.join(u"  ·  "));
    submission().setChange(std::move(targets), tickedLater());
    showProblems();

    constexpr std::size_t QuickEntries = 1000;
    m_comingSummary.cancel();
    if (model().isAllTicked() && m_choice.audience.empty())
        return takeSummary(m_wholeSummary);
    const auto compute = [part = model().tickedLater(), choice = m_choice] {
        return summaryOf(ShownChange(choice.appliedTo(part())));
    };
    if (total.total() <= QuickEntries)
        return takeSummary(compute());
    // A warning stays until it is known not to apply.
    showPendingFingerprint();
    m_footer->title().setPlaceholderText({});
    m_comingSummary = QtConcurrent::run(compute);
    whenDone(m_comingSummary, this, [this](const ChangeSummary &summary) { takeSummary(summary); });
}

void ReviewPage::takeSummary(const ChangeSummary &summary)
{
    showSummary(summary);
    m_footer->title().setPlaceholderText(submission().fitTitle(summary.suggestedTitle));
    if (m_choice.audience.empty() || grayStep().isHidden())
        return;
    grayStep().addButton(tr("Other clients…"), [this] { askForAudience(); });
    grayStep().addButton(tr("All clients"), [this] { setAudience({}); });
}

void ReviewPage::inspectEntries()
{
    if (m_rules == workspace()->catalog().rules)
        return;
    m_rules = workspace()->catalog().rules;
    model().inspectAgain();
    showProblems();
}

void ReviewPage::showProblems()
{
    const auto isTicked = [this](const auto &problem) { return model().isTicked(problem.first); };
    const auto faults = std::ranges::count_if(model().faults(), isTicked);
    const auto conflicts = std::ranges::count_if(model().conflicts(), isTicked);
    if (faults == 0 && conflicts == 0) {
        const std::optional<Error> &refusal = submission().check().error();
        const bool isNews = refusal && whyUnreachable(*workspace()).isEmpty() && obstacle().isEmpty();
        return isNews ? problems().showError(refusal->message) : problems().dismiss();
    }
    if (faults > 0)
        problems().showError(plural(faults, tr("%1 entry is not valid. Untick it to submit the rest."),
                                    tr("%1 entries are not valid. Untick them to submit the rest.")));
    else
        problems().showMessage(Banner::Kind::Conflict,
                               conflicts == 1 ? tr("1 conflict. Resolve or untick it to submit.")
                                              : fill(tr("%1 conflicts. Resolve or untick them to submit."), conflicts));
    problems().addButton(tr("Show"), [this] { showFirstProblem(); });
}

bool ReviewPage::showFirstProblem()
{
    const auto show = [this](const auto &problems) {
        const auto found =
            std::ranges::find_if(problems, [this](const auto &problem) { return model().isTicked(problem.first); });
        if (found != problems.end())
            view().showEntry(found->first);
        return found != problems.end();
    };
    return show(model().faults()) || show(model().conflicts());
}

QString ReviewPage::obstacle() const
{
    if (view().isRewriting())
        return tr("Use or cancel the value that you are typing first.");
    return m_choice.audience.empty() ? QString() : whyNotGray();
}

void ReviewPage::start(std::optional<Submission::Route> route)
{
    view().table().commitNote();
    catchUp();
    submission().start(route);
}

void ReviewPage::showFailure(const Error &error)
{
    catchUp();
    if (error.conflicts) {
        takePreview({.conflicts = *error.conflicts});
        showProblems();
    }
    if (error.proposal) {
        feedback().showMessage(Banner::Kind::Warning,
                               error.message + u'\n' + tr("Your edits stay here until that is merged."));
        offerLink(feedback(), *error.proposal);
    } else if (error.conflicts && showFirstProblem() && !error.isPartial)
        feedback().showMessage(Banner::Kind::Conflict,
                               tr("Nothing was submitted, because a newer release conflicts with this change."));
    else
        ChangePage::showFailure(error);
}

void ReviewPage::finish(const Receipt &receipt)
{
    ChangePage::finish(receipt);
    navigator().closePage(this);
}

void ReviewPage::finishProposal(const Proposal &proposal)
{
    navigator().closePage(this);
    showProposed(proposal, fill(tr("Your edits are now proposal %1."), proposal.id));
}

void ReviewPage::showProposed(const Proposal &proposal, const QString &message)
{
    if (!proposal.branch.empty())
        return showSideBranch(proposal, window());
    navigator().openProposal(proposal.id);
    if (proposal.link.empty())
        navigator().showStatus(message);
    else
        navigator().showOffer(message, tr("Copy link"), [link = toQString(proposal.link)] { copyLink(link); });
}

void ReviewPage::useTypedValue(EntryRef entry, const ItemPtr &item)
{
    feedback().dismiss();
    const Conflict &conflict = model().conflicts().at(entry);
    const Result<ItemPtr> kept = isOverSecret(conflict) && workspace()
        ? sealItem(*item, workspace()->catalog().publicKey, conflict.address)
        : Result<ItemPtr>(item);
    if (!kept)
        return feedback().showError(kept.error().message);
    rewrite(entry, *kept);
    showFirstProblem();
}

void ReviewPage::applyRemedy(FindingKind kind)
{
    if (isSending())
        return;
    setFocus();
    std::vector<Finding> remedied = submission().findings();
    std::erase_if(remedied, [kind](const Finding &finding) { return finding.kind != kind; });
    // Others' edits first come into the diff unticked, to be read.
    bool ticks = true;
    for (const Finding &finding : remedied) {
        const std::vector<Entry> lacking = model().lacking(finding.address, finding.remedy);
        if (lacking.empty())
            continue;
        addEntries(finding.address, lacking);
        ticks = kind != FindingKind::Unreleased;
        model().setTicked(model().refsOf(finding.address, lacking), ticks);
    }
    for (const Finding &finding : ticks ? std::span(remedied) : std::span<Finding>())
        model().setTicked(model().refsOf(finding.address, finding.remedy), true);
}

QString ReviewPage::whyNotGray() const
{
    if (!workspace() || submission().targets().empty())
        return tr("Nothing is ticked.");
    if (QString missing = whyNot(*workspace(), Feature::Gray); !missing.isEmpty())
        return missing;
    for (const ProposalTarget &target : submission().targets()) {
        if (target.gray && m_choice.audience.empty())
            return tr("This change already says which clients get it.");
        if (target.action != NamespaceAction::Edit)
            return fill(tr("A gray release can only edit an existing namespace. Untick %1."),
                        target.address.toShortString());
    }
    return whyNot(*workspace(), Role::Modify, addressesOf(submission().targets()));
}

void ReviewPage::askForAudience()
{
    if (!supports(Command::SendToGray))
        return;
    const std::vector<Address> addresses = addressesOf(submission().targets());
    AudienceChoice::read(*workspace(), addresses, this, [this, addresses](Result<AudienceChoice> read) {
        if (!read)
            return feedback().showError(read.error().message);
        auto *dialog =
            new AudienceDialog(*workspace(), addresses, m_choice.audience.empty() ? read->audience : m_choice.audience,
                               tr("Gray release"), this);
        connect(dialog, &AudienceDialog::chosen, this, [this, choice = *read](const Audience &audience) mutable {
            choice.audience = audience;
            setAudience(choice);
        });
        dialog->open();
    });
}

void ReviewPage::setAudience(AudienceChoice choice)
{
    m_choice = std::move(choice);
    setFocus();
    noteTicksChanged();
}

void ReviewPage::exportReport(const QString &path)
{
    std::optional<Change> change = forFile(ticked());
    if (!change)
        return;
    const auto write = [path, change = std::move(*change)] {
        return writeFile(path,
                         path.endsWith(u".md", Qt::CaseInsensitive) ? markdownReport(change) : htmlReport(change));
    };
    progress().start(tr("Writing the report…"));
    whenDone(QtConcurrent::run(write), this, [this, path](const Result<> &written) {
        progress().stop();
        if (written)
            navigator().showStatus(fill(tr("Saved %1."), QFileInfo(path).fileName()));
        else
            feedback().showError(written.error().message);
    });
}

QString ReviewPage::lossOnClose() const
{
    if (isSending() || submission().state() == Submission::State::Checking)
        return tr("The submit is still under way. If you close this, you will not see its result here.");
    return view().isRewriting() ? tr("The value that you are typing to resolve a conflict will be lost.") : QString();
}

bool ReviewPage::supports(Command command) const
{
    switch (command) {
    case Command::Submit:
        return submission().canStart(submission().usualRoute());
    case Command::Propose:
        return submission().canStart(Submission::Route::Propose);
    case Command::SendToGray:
        return !isSending() && whyNotGray().isEmpty();
    case Command::SavePlan:
        // Also with nothing ticked, when the window would save all drafts instead.
        return true;
    case Command::ExportReport:
        return !submission().targets().empty();
    default:
        return view().supports(command);
    }
}

void ReviewPage::run(Command command)
{
    view().table().commitNote();
    switch (command) {
    case Command::Submit:
        return start({});
    case Command::Propose:
        return start(Submission::Route::Propose);
    case Command::SendToGray:
        return askForAudience();
    case Command::SavePlan:
        if (std::optional<Change> change = forFile(ticked()))
            navigator().savePlan(std::move(*change));
        return;
    case Command::ExportReport:
        return askWhereToSave(this, tr("Export the report (.html or .md)"), QStringLiteral("report.html"),
                              [this](const QString &path) { exportReport(path); });
    default:
        return view().run(command);
    }
}

} // namespace leto
