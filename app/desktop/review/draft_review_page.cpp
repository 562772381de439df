#include "app/desktop/review/draft_review_page.h"

#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/progress.h"
#include "core/model/change/merge.h"

#include <unordered_map>

namespace leto {
namespace {

/// Takes what it has sent out of the drafts. The workspace does that, since the page may be closed by then.
class DraftSubmission : public Submission {
public:
    using Submission::Submission;

    const Proposal *revisedProposal() const override
    {
        const Proposal *proposal = workspace()->revising();
        const auto isTicked = [this](const ProposalTarget &target) {
            return std::ranges::count(targets(), target.address, &ProposalTarget::address) > 0;
        };
        return proposal && std::ranges::any_of(proposal->targets, isTicked) ? proposal : nullptr;
    }

protected:
    void send(const Attempt &attempt) override
    {
        Workspace *owner = workspace();
        if (attempt.route != Route::Propose) {
            const Reply<Receipt> reply = owner->submitDrafts(attempt.change, attempt.emergency, attempt.consent);
            // A release rebases the drafts, which a gray change does not.
            whenDone(reply, owner,
                     [owner, gray = isAllGray() ? attempt.change : Change()](const Result<Receipt> &receipt) {
                         if (receipt)
                             owner->dropFromDrafts(gray);
                     });
            return finish(reply);
        }
        const Reply<Proposal> reply = attempt.revised != 0
            ? owner->revise(attempt.revised, attempt.change, attempt.consent)
            : owner->propose(attempt.change, attempt.consent);
        whenDone(reply, owner, [owner, change = attempt.change](const Result<Proposal> &proposal) {
            if (proposal)
                owner->dropFromDrafts(change);
            if (proposal && owner->revising() && owner->revising()->id == proposal->id)
                owner->setRevising({});
        });
        finish(reply);
    }
};

} // namespace

DraftReviewPage::DraftReviewPage(Workspace &workspace, Navigator &navigator, std::vector<DraftPtr> drafts,
                                 QWidget *parent)
    : ReviewPage(new DraftSubmission(&workspace), navigator, parent), m_chosen(std::move(drafts))
{
    setHeading(tr("Review"), {});
    m_refresh.setSingleShot(true);
    connect(&m_refresh, &QTimer::timeout, this, [this] { load(Arrivals::Unread); });
    connect(&workspace, &Workspace::draftsChanged, this, &DraftReviewPage::noteStale);
    connect(&workspace, &Workspace::settled, this, &DraftReviewPage::noteStale);
    connect(&model(), &ChangeModel::ticksChanged, this, [this] {
        std::erase_if(m_unread, [this](EntryRef entry) { return model().isTicked(entry); });
        announceUnread();
    });
    progress().start(tr("Loading the drafts…"), [this] { this->navigator().closePage(this); });
    workspace.whenSettled(this, [this] {
        progress().stop();
        m_loaded = true;
        load(Arrivals::Ticked);
    });
}

void DraftReviewPage::reload()
{
    load(Arrivals::Ticked);
    settleUnread(true);
}

void DraftReviewPage::noteStale()
{
    m_stale = true;
    // A hidden review waits, so that it costs the editor nothing.
    if (isVisible())
        m_refresh.start();
}

void DraftReviewPage::showEvent(QShowEvent *event)
{
    if (m_stale)
        load(Arrivals::Unread);
    ReviewPage::showEvent(event);
}

void DraftReviewPage::catchUp()
{
    load(Arrivals::Unread);
}

void DraftReviewPage::load(Arrivals arrivals)
{
    if (!m_loaded || isSending())
        return;
    Result<Change> change = m_chosen.empty() ? workspace()->change() : workspace()->change(m_chosen);
    m_stale = false;
    m_refresh.stop();
    watchDrafts();
    if (!change)
        return showFault(change.error());
    m_fault.clear();
    emptyState().setContent(
        Icon::Review, tr("Nothing to review"),
        fill(tr("Edit a namespace, then press %1 to read the change here."), shortcutText(Command::Review)));
    applyOverrulings(*change);
    replaceChange(ShownChange(std::move(*change)), arrivals);
    announceUnread();
}

void DraftReviewPage::applyOverrulings(Change &change) const
{
    for (const Overruling &overruling : m_overrulings) {
        const auto set = std::ranges::find(change.sets, overruling.address, &ItemChangeSet::address);
        if (set == change.sets.end() || set->baseRelease != overruling.release)
            continue;
        const auto entry = std::ranges::find(set->entries, overruling.key, &Entry::key);
        if (entry != set->entries.end() && !sameItem(entry->wanted, overruling.theirs))
            entry->base = overruling.theirs;
    }
}

void DraftReviewPage::takePreview(const Preview &preview)
{
    // The draft's rows cannot tell who has deleted a key.
    if (!model().conflicts().empty())
        model().stampConflicts(preview.conflicts);
    // Any other conflict reaches the drafts with the release that causes it.
    if (!workspace()->backend().capabilities().sharesWorkingCopy || submission().targets().empty())
        return;
    m_unreleasedConflicts = preview.conflicts;
    model().setConflicts(draftConflicts());
}

bool DraftReviewPage::overruleUnreleased(EntryRef entry)
{
    const Conflict &conflict = model().conflicts().at(entry);
    const auto isSame = [&conflict](const auto &other) {
        return other.address == conflict.address && other.key == conflict.key;
    };
    if (std::erase_if(m_unreleasedConflicts, isSame) == 0)
        return false;
    std::erase_if(m_overrulings, isSame);
    m_overrulings.push_back(
        {conflict.address, model().change().sets[entry.set].baseRelease, conflict.key, conflict.theirs});
    return true;
}

void DraftReviewPage::watchDrafts()
{
    for (const DraftPtr &draft : m_watched)
        draft->disconnect(this);
    m_watched = m_chosen.empty() ? workspace()->openDrafts() : m_chosen;
    for (const DraftPtr &draft : m_watched)
        connect(draft.get(), &Draft::changed, this, &DraftReviewPage::noteStale);
}

void DraftReviewPage::showFault(const Error &error)
{
    m_fault = error.message;
    emptyState().setContent(Icon::Error, tr("A draft has an error"),
                            fill(tr("Fix it, then press %1 again."), shortcutText(Command::Review)));
    notice().showError(error.message);
    const auto faulty = std::ranges::find_if(m_watched, [](const DraftPtr &draft) { return !draft->check(); });
    if (faulty == m_watched.end())
        return;
    const auto cell = (*faulty)->table().firstFault();
    const auto key = cell ? std::optional((*faulty)->table().row(cell->first).shown().key) : std::nullopt;
    notice().addButton(tr("Go there"),
                       [this, address = (*faulty)->address(), key] { navigator().openNamespace(address, key); });
}

std::vector<Conflict> DraftReviewPage::draftConflicts() const
{
    std::vector<Conflict> conflicts = m_unreleasedConflicts;
    for (const DraftPtr &draft : m_watched) {
        if (draft->table().conflictCount() > 0)
            std::ranges::move(draft->table().conflicts(), std::back_inserter(conflicts));
    }
    return conflicts;
}

void DraftReviewPage::replaceChange(ShownChange next, Arrivals arrivals)
{
    const Change &change = next.change();
    const Change &shown = model().change();
    // A rejection unticks its entry once, and the user can tick that again.
    const std::vector<Review> earlierReviews = model().reviews();
    const RemarkIndex earlierRemarks(earlierReviews);
    const bool hasNewReviews = earlierReviews != workspace()->returnedReviews();
    if (hasNewReviews)
        model().setReviews(workspace()->returnedReviews());
    if (change.sets == shown.sets && change.storeId == shown.storeId && !hasNewReviews) {
        model().setConflicts(draftConflicts());
        return showProblems();
    }
    Ticks ticks;
    std::vector<EntryRef> unread;
    for (const ItemChangeSet &set : change.sets) {
        std::unordered_map<std::string_view, EntryRef> earlier;
        bool sameTarget = false;
        if (const auto old = std::ranges::find(shown.sets, set.address, &ItemChangeSet::address);
            old != shown.sets.end()) {
            sameTarget = old->action() == set.action() && old->namespaceId == set.namespaceId;
            for (std::uint32_t i = 0; i < old->entries.size(); ++i)
                earlier.emplace(old->entries[i].key(),
                                EntryRef{static_cast<std::uint32_t>(old - shown.sets.begin()), i});
        }
        std::vector<bool> &setTicks = ticks.emplace_back();
        for (const Entry &entry : set.entries) {
            const auto found = earlier.find(entry.key());
            const bool isKnown = found != earlier.end();
            const bool wasUnread = isKnown && std::ranges::binary_search(m_unread, found->second);
            const bool isRejected = model().remarks().rejects(set.address, entry.key())
                && !(isKnown && earlierRemarks.rejects(set.address, entry.key()));
            const bool wasLeftOut = isRejected || (isKnown && !wasUnread && !model().isTicked(found->second));
            const bool isSame = isKnown && sameTarget && model().entry(found->second) == entry;
            const bool isUnread =
                (wasUnread && !isRejected) || (arrivals == Arrivals::Unread && !isSame && !wasLeftOut);
            if (isUnread)
                unread.push_back(
                    {static_cast<std::uint32_t>(ticks.size() - 1), static_cast<std::uint32_t>(setTicks.size())});
            setTicks.push_back(!isUnread && !wasLeftOut);
        }
    }
    m_unread = std::move(unread);
    present(std::move(next), ticks, draftConflicts());
}

void DraftReviewPage::announceUnread()
{
    if (!m_fault.isEmpty())
        return;
    if (m_unread.empty())
        return notice().dismiss();
    notice().showMessage(
        Banner::Kind::Warning,
        plural(m_unread.size(),
               tr("%1 entry is new or changed since you opened this review. It is unticked until you have read it."),
               tr("%1 entries are new or changed since you opened this review. They are unticked until you have read "
                  "them.")));
    notice().addButton(tr("Tic&k them"), [this] { settleUnread(true); });
    notice().addButton(tr("&Leave them out"), [this] { settleUnread(false); });
}

void DraftReviewPage::settleUnread(bool ticked)
{
    if (!m_unread.empty())
        model().setTicked(std::exchange(m_unread, {}), ticked);
}

QString DraftReviewPage::obstacle() const
{
    if (!m_fault.isEmpty())
        return m_fault;
    if (!m_unread.empty())
        return tr("Nothing was submitted, because the drafts changed. Tick the new entries or leave them out first.");
    return ReviewPage::obstacle();
}

void DraftReviewPage::resolve(EntryRef entry, Resolution resolution)
{
    const Conflict conflict = model().conflicts().at(entry);
    const std::optional<Entry> mine =
        resolution == Resolution::KeepMine ? overrule(model().entry(entry), conflict.theirs) : std::nullopt;
    if (overruleUnreleased(entry))
        editDraft(conflict.address,
                  [&](Draft &draft) { draft.resolve(conflict.key, mine ? mine->wanted : conflict.theirs); });
    else
        editDraft(conflict.address, [&](Draft &draft) { draft.resolve(conflict.key, resolution); });
}

void DraftReviewPage::rewrite(EntryRef entry, ItemPtr item)
{
    const Conflict conflict = model().conflicts().at(entry);
    overruleUnreleased(entry);
    editDraft(conflict.address, [&](Draft &draft) { draft.resolve(conflict.key, item); });
}

void DraftReviewPage::addEntries(const Address &address, std::vector<Entry> entries)
{
    editDraft(address, [&](Draft &draft) { draft.take(tr("Add entries from the review"), std::move(entries)); });
}

void DraftReviewPage::editDraft(const Address &address, const std::function<void(Draft &)> &action)
{
    // Only what the action itself changes may arrive ticked.
    if (m_stale)
        load(Arrivals::Unread);
    const auto draft = std::ranges::find(m_watched, address, &Draft::address);
    if (draft == m_watched.end())
        return;
    action(**draft);
    load(Arrivals::Ticked);
}

} // namespace leto
