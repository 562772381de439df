#include "app/desktop/review/review_page.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/audience_dialog.h"
#include "app/desktop/review/change_notes.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/workspace/rights.h"
#include "core/guard/rule_set.h"
#include "core/secrets/sealing.h"

// The part of ReviewPage that holds a change against the store's rules and limits, asks what else it would do, and
// sends it to some clients.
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
    for (const Entry &entry : set.entries) {
        if (const Result<> fits = entry.wanted ? checkLimits(limits, *entry.wanted) : Result<>(); !fits)
            objections.emplace(entry.key(), fits.error().message);
    }
    const RuleSet rules(workspace.catalog().rules, set.address);
    for (const Breach &breach : rules.checkEntries(set.entries).value_or(std::vector<Breach>()))
        objections.emplace(breach.key, fill(ReviewPage::tr("%1 (rule: %2)"), breach.problem, breach.rule));
    return objections;
}

} // namespace

void ReviewPage::connectNotes()
{
    connect(&m_notes->gray(), &GrayNote::audienceChanged, this, [this] {
        m_feedback->dismiss();
        setFocus();
        summarise(Waiting::Avoided);
        emit edited();
    });
    connect(&m_notes->gray(), &GrayNote::otherAudienceRequested, this, &ReviewPage::askForAudience);
    connect(&m_notes->impacts(), &ImpactNotes::copyRequested, this, &ReviewPage::copyHidden);
    connect(&m_notes->impacts(), &ImpactNotes::unreleasedRequested, this, &ReviewPage::includeUnreleased);
    if (!m_workspace)
        return;
    m_rules = m_workspace->catalog().rules;
    m_model->setInspector([this](const ItemChangeSet &set) { return objectionsTo(set, *m_workspace); });
    connect(m_workspace, &Workspace::catalogChanged, this, [this] {
        if (m_rules != m_workspace->catalog().rules) {
            m_rules = m_workspace->catalog().rules;
            m_model->inspectAgain();
            showProblems();
        }
        if (isVisible())
            checkImpacts();
    });
}

void ReviewPage::showEvent(QShowEvent *event)
{
    checkImpacts();
    Page::showEvent(event);
}

void ReviewPage::useTypedValue(EntryRef entry, const ItemPtr &item)
{
    m_feedback->dismiss();
    const Conflict &conflict = m_model->conflicts().at(entry);
    const Result<ItemPtr> kept = isOverSecret(conflict) && m_workspace
        ? sealItem(*item, m_workspace->catalog().publicKey, conflict.address)
        : Result<ItemPtr>(item);
    if (!kept)
        return m_feedback->showError(kept.error().message);
    rewrite(entry, *kept);
    showFirstProblem();
}

bool ReviewPage::hasSharedWorkingCopy() const
{
    // Where edits cannot wait in proposals, that is where they wait.
    return m_workspace && !m_workspace->backend().capabilities().has(Feature::Proposals);
}

/// Most changes cannot, and are spared a second pass in the service.
bool ReviewPage::mayHaveImpact() const
{
    if (!m_workspace || !m_workspace->hasCatalog())
        return false;
    const Catalog &catalog = m_workspace->catalog();
    const bool isShared = hasSharedWorkingCopy();
    return std::ranges::any_of(m_addresses, [&](const Address &address) {
        const NamespaceInfo *info = catalog.find(address);
        return isShared || catalog.findPublic(address.name)
            || (!sameName(address.cluster, DefaultCluster) && (!info || info->release == 0));
    });
}

void ReviewPage::checkImpacts()
{
    const int check = ++m_impactCheck;
    if (m_sending)
        return;
    if (!mayHaveImpact())
        return takeImpacts({});
    // One at a time, however quickly the ticks change.
    if (std::exchange(m_checkingImpacts, true))
        return;
    whenDone(m_workspace->backend().preview(ticked()), this, [this, check](Result<Preview> preview) {
        m_checkingImpacts = false;
        if (check != m_impactCheck)
            return checkImpacts();
        if (preview && !preview->submitted)
            noteConflicts(preview->conflicts);
        takeImpacts(preview && !preview->submitted ? std::move(preview->impacts) : std::vector<Impact>());
    });
}

void ReviewPage::takeImpacts(std::vector<Impact> impacts)
{
    const QString loss = m_notes->impacts().loss();
    m_notes->impacts().setImpacts(std::move(impacts));
    if (loss != m_notes->impacts().loss())
        m_confirm->withdraw();
    m_impactsKnown = true;
    if (const auto waiting = stopWaitingForImpacts())
        submit(*waiting);
}

std::optional<ReviewPage::Confirmed> ReviewPage::stopWaitingForImpacts()
{
    if (m_waitingSubmit)
        m_progress->stop();
    return std::exchange(m_waitingSubmit, {});
}

void ReviewPage::copyHidden()
{
    if (m_sending)
        return;
    setFocus();
    for (const Impact &impact : std::vector(m_notes->impacts().impacts())) {
        std::vector<Entry> creates;
        creates.reserve(impact.hidden.size());
        for (const ItemPtr &item : impact.hidden)
            creates.push_back({nullptr, item});
        // A key that the change has already is lost only because it is unticked.
        if (std::vector<Entry> lacking = m_model->lacking(impact.address, creates); !lacking.empty())
            addEntries(impact.address, std::move(lacking));
        m_model->setTicked(m_model->refsOf(impact.address, creates), true);
    }
}

void ReviewPage::includeUnreleased()
{
    if (m_sending)
        return;
    setFocus();
    const std::vector<Impact> impacts = m_notes->impacts().impacts();
    bool wereShown = true;
    for (const Impact &impact : impacts) {
        const std::vector<Entry> lacking = m_model->lacking(impact.address, impact.unreleased);
        if (lacking.empty())
            continue;
        wereShown = false;
        addEntries(impact.address, lacking);
        m_model->setTicked(m_model->refsOf(impact.address, lacking), false);
    }
    for (const Impact &impact : wereShown ? std::span(impacts) : std::span<const Impact>())
        m_model->setTicked(m_model->refsOf(impact.address, impact.unreleased), true);
}

QString ReviewPage::whyNotGray() const
{
    if (!m_workspace || !m_anyTicked)
        return tr("Nothing is ticked.");
    if (QString missing = m_workspace->backend().capabilities().whyNot(Feature::Gray); !missing.isEmpty())
        return missing;
    for (std::uint32_t i = 0; i < m_model->change().sets.size(); ++i) {
        const ItemChangeSet &set = m_model->change().sets[i];
        if (set.grayAction())
            return tr("This change already says which clients get it.");
        if (set.action() != NamespaceAction::Edit && m_model->isAnyTicked(i))
            return tr("Only edits to an existing namespace can go to some clients.");
    }
    return whyNot(*m_workspace, Role::Modify, m_addresses);
}

void ReviewPage::askForAudience()
{
    if (m_sending || !whyNotGray().isEmpty())
        return;
    m_notes->gray().whenRead([this] {
        auto *dialog = new AudienceDialog(*m_workspace, m_addresses, m_notes->gray().suggestedAudience(),
                                          tr("Send to some clients"), this);
        connect(dialog, &AudienceDialog::chosen, &m_notes->gray(), &GrayNote::setAudience);
        dialog->open();
    });
}

} // namespace leto
