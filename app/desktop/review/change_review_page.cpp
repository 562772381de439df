#include "app/desktop/review/change_review_page.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/review/change_notes.h"
#include "core/model/compose.h"
#include "core/model/merge.h"

namespace leto {

ChangeReviewPage::ChangeReviewPage(Workspace *workspace, Navigator &navigator, QWidget *parent)
    : ReviewPage(workspace, navigator, parent)
{
    if (!workspace)
        return;
    connect(workspace, &Workspace::catalogChanged, this, [this] {
        if (isVisible())
            check();
        else
            m_checkWhenShown = true;
    });
}

ChangeReviewPage::ChangeReviewPage(Workspace &workspace, Navigator &navigator, Change change, const Ticks &ticks,
                                   QWidget *parent)
    : ChangeReviewPage(&workspace, navigator, parent)
{
    emptyState().setContent(Icon::Check, tr("Nothing to submit"), tr("No key would change. You can close this tab."));
    present(std::move(change), ticks);
    setHeading(ChangeReviewPage::title(), {});
    check();
}

QString ChangeReviewPage::title() const
{
    if (const std::vector<ItemChangeSet> &sets = model().change().sets;
        !sets.empty() && sets.front().grayAction() && !sets.front().is<kind::TrimGray>())
        return tr("Review gray change");
    switch (model().change().origin) {
    case Origin::Rollback:
        return tr("Review rollback");
    case Origin::Promotion:
        return tr("Review promotion");
    case Origin::Import:
        return tr("Review import");
    case Origin::DriftRepair:
        return tr("Review drift repair");
    case Origin::Replacement:
        return tr("Review replacement");
    case Origin::Edit:
        break;
    }
    return tr("Review change");
}

void ChangeReviewPage::showEvent(QShowEvent *event)
{
    if (m_checkWhenShown)
        check();
    ReviewPage::showEvent(event);
}

bool ChangeReviewPage::isForOtherStore() const
{
    const std::string &storeId = model().change().storeId;
    return !storeId.empty() && storeId != workspace()->catalog().storeId;
}

void ChangeReviewPage::check()
{
    m_checkWhenShown = false;
    const int check = ++m_check;
    if (!workspace() || !workspace()->hasCatalog() || isSending())
        return;
    if (model().change().sets.empty())
        return notice().dismiss();
    if (isForOtherStore())
        return offerRetargeting();
    whenDone(workspace()->backend().preview(whole()), this, [this, check](const Result<Preview> &preview) {
        if (check == m_check && !isSending())
            takePreview(preview);
    });
}

void ChangeReviewPage::offerRetargeting()
{
    notice().showMessage(Banner::Kind::Notice,
                         tr("This was made against another store. To submit it here, retarget it to the namespaces "
                            "at the same addresses; it then has a new fingerprint."));
    notice().addButton(tr("&Retarget"), [this] {
        Result<Change> moved = retarget(whole(), workspace()->catalog());
        if (!moved)
            return feedback().showError(moved.error().message);
        feedback().dismiss();
        notice().dismiss();
        present(std::move(*moved), Ticks(model().ticks()));
        emit edited();
        check();
    });
}

void ChangeReviewPage::takePreview(const Result<Preview> &preview)
{
    m_submitted = preview && preview->submitted;
    const bool isMarkedInRows = !preview && preview.error().kind == ErrorKind::Invalid && !model().faults().empty();
    notes().setSpent(m_submitted);
    if (m_submitted)
        notice().showMessage(Banner::Kind::Success, describeEarlierSubmit(*preview->submitted));
    else if (preview || isMarkedInRows || !workspace()->isOnline())
        notice().dismiss();
    else
        notice().showError(preview.error().message);
    const Preview none;
    model().setPreview(preview && !m_submitted ? *preview : none);
    showProblems();
}

QString ChangeReviewPage::describeEarlierSubmit(const Receipt &receipt)
{
    QStringList releases;
    for (const Outcome &outcome : receipt.outcomes) {
        if (outcome.released && releases.size() < 4)
            releases.append(fill(tr("release %1 of %2"), outcome.release, outcome.address.toShortString()));
    }
    return releases.isEmpty() ? tr("This has been submitted already.")
                              : fill(tr("This has been submitted already: see %1."), releases.join(u", "));
}

QString ChangeReviewPage::obstacle() const
{
    if (isForOtherStore())
        return tr("This was made against another store. Retarget it first.");
    return m_submitted ? tr("This has been submitted already.") : ReviewPage::obstacle();
}

Reply<Receipt> ChangeReviewPage::send(Change change, std::string emergency)
{
    return workspace()->submit(std::move(change), std::move(emergency));
}

void ChangeReviewPage::recover(const Error &error)
{
    if (error.conflicts) {
        model().setConflicts(*error.conflicts);
        showProblems();
    }
    check();
}

void ChangeReviewPage::resolve(EntryRef entry, Resolution resolution)
{
    const ItemPtr theirs = model().conflicts().at(entry).theirs;
    replaceEntry(entry, resolution == Resolution::KeepMine ? overrule(model().entry(entry), theirs) : std::nullopt);
}

void ChangeReviewPage::rewrite(EntryRef entry, ItemPtr item)
{
    Entry rewritten = model().entry(entry);
    rewritten.base = model().conflicts().at(entry).theirs;
    rewritten.wanted = std::move(item);
    const bool isNeeded = !sameItem(rewritten.base, rewritten.wanted);
    replaceEntry(entry, isNeeded ? std::optional(std::move(rewritten)) : std::nullopt);
}

void ChangeReviewPage::addEntries(const Address &address, std::vector<Entry> entries)
{
    Change change = model().change();
    Ticks ticks = model().ticks();
    const auto set = std::ranges::find(change.sets, address, &ItemChangeSet::address);
    if (set == change.sets.end())
        return;
    std::vector<bool> &setTicks = ticks[set - change.sets.begin()];
    setTicks.resize(set->entries.size());
    setTicks.insert(setTicks.begin(), entries.size(), true);
    set->entries.insert(set->entries.begin(), entries.begin(), entries.end());
    alter(std::move(change), ticks, conflictsBut({}));
    emit edited();
    check();
}

std::vector<Conflict> ChangeReviewPage::conflictsBut(std::optional<EntryRef> entry) const
{
    std::vector<Conflict> others;
    for (const auto &[ref, conflict] : model().conflicts()) {
        if (ref != entry)
            others.push_back(conflict);
    }
    return others;
}

void ChangeReviewPage::replaceEntry(EntryRef entry, std::optional<Entry> replacement)
{
    const std::vector<Conflict> others = conflictsBut(entry);
    Change change = model().change();
    Ticks ticks = model().ticks();
    ItemChangeSet &set = change.sets[entry.set];
    // A rename is a create and a delete; once either is something else, the other stands alone.
    if (!replacement || replacement->kind() != model().entry(entry).kind()) {
        for (Entry &other : set.entries) {
            if (other.renamedFrom == model().entry(entry).key())
                other.renamedFrom.clear();
        }
        if (replacement)
            replacement->renamedFrom.clear();
    }
    if (replacement) {
        set.entries[entry.entry] = std::move(*replacement);
    } else {
        set.entries.erase(set.entries.begin() + entry.entry);
        ticks[entry.set].erase(ticks[entry.set].begin() + entry.entry);
    }
    const bool endsGray = set.is<kind::EndGray>();
    if (set.entries.empty() && set.action() == NamespaceAction::Edit && !endsGray) {
        change.sets.erase(change.sets.begin() + entry.set);
        ticks.erase(ticks.begin() + entry.set);
    }
    alter(std::move(change), ticks, others);
    emit edited();
    check();
}

} // namespace leto
