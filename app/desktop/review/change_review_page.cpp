#include "app/desktop/review/change_review_page.h"

#include "app/desktop/look/empty_state.h"
#include "core/model/change/compose.h"
#include "core/model/change/merge.h"

namespace leto {

ChangeReviewPage::ChangeReviewPage(Workspace *workspace, Navigator &navigator, QWidget *parent)
    : ReviewPage(new Submission(workspace), navigator, parent)
{
}

ChangeReviewPage::ChangeReviewPage(Workspace &workspace, Navigator &navigator, Change change, const Ticks &ticks,
                                   QWidget *parent)
    : ChangeReviewPage(&workspace, navigator, parent)
{
    emptyState().setContent(Icon::Check, tr("Nothing to submit"), tr("No key would change. You can close this tab."));
    ShownChange shown(std::move(change));
    const Ticks spread = shown.spread(ticks);
    present(std::move(shown), spread);
    setHeading(ChangeReviewPage::title(), {});
}

void ChangeReviewPage::showNotes(std::span<const std::string> notes)
{
    constexpr std::size_t MostShown = 5;
    QStringList lines;
    for (const std::string &note : notes.first(std::min(notes.size(), MostShown)))
        lines << printable(note);
    if (notes.size() > MostShown)
        lines << fill(tr("and %1 more"), notes.size() - MostShown);
    if (!lines.isEmpty())
        feedback().showMessage(Banner::Kind::Warning, lines.join(u'\n'));
}

QString ChangeReviewPage::title() const
{
    const std::vector<ItemChangeSet> &sets = model().change().sets;
    if (!sets.empty() && sets.front().changesSharing())
        return fill(sets.front().is<kind::MakePublic>() ? tr("Make %1 public") : tr("Make %1 private"),
                    sets.front().address.name);
    if (!sets.empty() && sets.front().grayAction() && !sets.front().is<kind::TrimGray>())
        return tr("Review gray change");
    const QStringList byOrigin{tr("Review change"),    tr("Review import"),       tr("Review rollback"),
                               tr("Review promotion"), tr("Review drift repair"), tr("Review replacement")};
    return byOrigin.at(static_cast<int>(model().change().origin));
}

bool ChangeReviewPage::isForOtherStore() const
{
    const std::string &storeId = model().change().storeId;
    return workspace() && workspace()->hasCatalog() && !storeId.empty() && storeId != workspace()->catalog().storeId;
}

void ChangeReviewPage::offerRetargeting()
{
    notice().showMessage(Banner::Kind::Notice,
                         tr("This was made against another store. To submit it here, retarget it to the namespaces "
                            "at the same addresses; it then has a new fingerprint."));
    notice().addButton(tr("&Retarget"), [this] {
        Result<Change> moved = retarget(model().shown().given(), workspace()->catalog());
        if (!moved)
            return feedback().showError(moved.error().message);
        feedback().dismiss();
        moved->title.clear(); // The one that is typed stays.
        present(ShownChange(std::move(*moved)), Ticks(model().ticks()));
        emit edited();
    });
}

void ChangeReviewPage::takePreview(const Preview &preview)
{
    if (isForOtherStore())
        offerRetargeting();
    else if (preview.submitted)
        notice().showMessage(Banner::Kind::Success, describeEarlierSubmit(*preview.submitted));
    else
        notice().dismiss();
    model().setPreview(preview);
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
    const Preview *preview = submission().check().preview();
    return preview && preview->submitted ? tr("This has been submitted already.") : ReviewPage::obstacle();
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
    ShownChange change = model().shown();
    Ticks ticks = model().ticks();
    const std::vector<ItemChangeSet> &sets = change.change().sets;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(sets, address, &ItemChangeSet::address) - sets.begin());
    if (index == sets.size())
        return;
    ItemChangeSet &set = change.editSet(index);
    std::vector<bool> &setTicks = ticks[index];
    setTicks.resize(set.entries.size());
    setTicks.insert(setTicks.begin(), entries.size(), true);
    set.entries.insert(set.entries.begin(), entries.begin(), entries.end());
    alter(std::move(change), ticks, conflictsBut({}));
    emit edited();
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
    ShownChange change = model().shown();
    Ticks ticks = model().ticks();
    ItemChangeSet &set = change.editSet(entry.set);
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
        change.removeSet(entry.set);
        ticks.erase(ticks.begin() + entry.set);
    }
    alter(std::move(change), ticks, others);
    emit edited();
}

} // namespace leto
