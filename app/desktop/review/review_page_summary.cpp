#include "app/desktop/review/review_page.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/review/change_notes.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/emergency_bar.h"
#include "core/formats/diff_view.h"
#include "core/model/digest.h"

#include <QLabel>
#include <QLineEdit>
#include <QtConcurrentRun>

// The part of ReviewPage that says what is ticked.
namespace leto {
namespace {

void showDeletionWarning(const QString &warning, Banner &banner)
{
    if (warning.isEmpty())
        banner.dismiss();
    else
        banner.showMessage(Banner::Kind::Danger, warning);
}

} // namespace

QString ReviewPage::describeDeletions(const Change &change)
{
    constexpr qsizetype Named = 3;
    QStringList lines;
    for (const ItemChangeSet &set : change.sets) {
        if (deletesMuch(set))
            lines.append(fill(tr("%1: %2"), set.address.toString(), describeAction(set)));
    }
    if (lines.size() > Named + 1)
        lines =
            lines.first(Named) << fill(tr("It also deletes all or much of %1 more namespaces."), lines.size() - Named);
    return lines.join(u'\n');
}

void ReviewPage::warnOfDeletions(const Change &change, Banner &banner)
{
    showDeletionWarning(describeDeletions(change), banner);
}

ReviewPage::Gist ReviewPage::gistOf(const Change &change)
{
    return {fingerprint(change), toQString(suggestTitle(change)), describeDeletions(change)};
}

void ReviewPage::summarise(Waiting waiting)
{
    m_confirm->withdraw();
    m_emergency->withdraw();
    m_addresses.clear();
    m_environments.clear();
    EntryCounts counts;
    std::size_t entries = 0;
    const std::vector<ItemChangeSet> &sets = m_model->change().sets;
    for (std::uint32_t set = 0; set < sets.size(); ++set) {
        entries += sets[set].entries.size();
        if (!m_model->isAnyTicked(set))
            continue;
        const EntryCounts own = m_model->tickedCounts(set);
        counts = {counts.creates + own.creates, counts.updates + own.updates, counts.deletes + own.deletes};
        const Address &address = m_addresses.emplace_back(sets[set].address);
        if (std::ranges::none_of(m_environments, [&](const std::string &env) { return sameName(env, address.env); }))
            m_environments.push_back(address.env);
    }
    m_anyTicked = !m_addresses.empty();

    QStringList extent;
    if (m_anyTicked)
        extent.append(m_addresses.size() == 1 ? tr("in 1 namespace")
                                              : fill(tr("in %1 namespaces"), m_addresses.size()));
    if (entries > counts.total())
        extent.append(fill(tr("%1 left out"), entries - counts.total()));
    m_counts->setCounts(counts);
    m_extent->setText(extent.join(u"  ·  "));
    constexpr std::size_t QuickEntries = 1000;
    updateGist(counts.total() <= QuickEntries ? Waiting::Allowed : waiting);
    showProblems();
    updateButtons();
    stopWaitingForImpacts();
    m_impactsKnown = false;
    checkImpacts();
}

void ReviewPage::updateGist(Waiting waiting)
{
    m_comingGist.cancel();
    if (m_model->isAllTicked() && !m_notes->gray().audience())
        return showGist(m_wholeGist);
    const auto compute = [part = m_model->tickedLater(), addressed = m_notes->gray().addressing()] {
        return gistOf(addressed(part()));
    };
    if (waiting == Waiting::Allowed)
        return showGist(compute());
    // A warning stays until it is known not to apply.
    m_fingerprintLabel->setText(QStringLiteral("…"));
    m_title->setPlaceholderText({});
    m_comingGist = QtConcurrent::run(compute);
    whenDone(m_comingGist, this, [this](const Gist &gist) { showGist(gist); });
}

QString ReviewPage::fittedTitle(QString suggestion) const
{
    const auto limit = static_cast<qsizetype>(m_workspace ? m_workspace->backend().capabilities().limits.title : 0);
    if (limit == 0 || suggestion.size() <= limit)
        return suggestion;
    return suggestion.left(suggestion[limit - 1].isLowSurrogate() ? limit - 2 : limit - 1) + u'…';
}

void ReviewPage::showGist(const Gist &gist)
{
    m_fingerprintLabel->setText(m_anyTicked ? shortFingerprint(gist.fingerprint) : QString());
    m_title->setPlaceholderText(m_anyTicked ? fittedTitle(gist.title) : QString());
    showDeletionWarning(gist.deletions, *m_warning);
}

} // namespace leto
