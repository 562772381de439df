#include "app/desktop/review/gray_note.h"

#include "app/desktop/review/change_model.h"
#include "app/desktop/review/wording.h"
#include "app/desktop/workspace/workspace.h"
#include "core/formats/gray_text.h"
#include "core/model/sharing_requests.h"

#include <unordered_set>

namespace leto {

GrayNote::GrayNote(const ChangeModel &model, Workspace *workspace, QWidget *parent)
    : Banner(parent), m_model(model), m_workspace(workspace)
{
    setObjectName("grayNote");
    setClosable(false);
    connect(&model, &QAbstractItemModel::modelReset, this, &GrayNote::refresh);
    connect(&model, &ChangeModel::ticksChanged, this, &GrayNote::showNote);
    if (workspace)
        connect(workspace, &Workspace::catalogChanged, this, &GrayNote::refresh);
}

void GrayNote::setAudience(std::optional<Audience> audience)
{
    m_audience = std::move(audience);
    m_joined.clear();
    for (const ItemChangeSet &set : m_model.change().sets) {
        if (const Gray *gray = grayOf(set))
            m_joined.emplace(set.namespaceId, *gray);
    }
    showNote();
    emit audienceChanged();
}

void GrayNote::whenRead(std::function<void()> then)
{
    if (m_reading == 0)
        then();
    else
        m_afterReading = std::move(then);
}

void GrayNote::setSpent(bool spent)
{
    if (std::exchange(m_spent, spent) != spent)
        showNote();
}

Audience GrayNote::suggestedAudience() const
{
    if (m_audience)
        return *m_audience;
    for (std::uint32_t set = 0; set < m_model.change().sets.size(); ++set) {
        if (const Gray *gray = grayOf(m_model.change().sets[set]); gray && m_model.isAnyTicked(set))
            return gray->audience;
    }
    return {};
}

std::function<Change(Change)> GrayNote::addressing() const
{
    if (!m_audience)
        return std::identity();
    return [audience = *m_audience, joined = m_joined](Change change) {
        for (ItemChangeSet &set : change.sets) {
            const auto found = joined.find(set.namespaceId);
            set = sendingToGray(std::move(set), audience,
                                found == joined.end() ? std::nullopt : std::optional(found->second));
        }
        return change;
    };
}

bool GrayNote::isAllGray() const
{
    const std::vector<ItemChangeSet> &sets = m_model.change().sets;
    return m_audience || (!sets.empty() && std::ranges::all_of(sets, [](const ItemChangeSet &set) {
               return set.is<kind::SendGray>();
           }));
}

QString GrayNote::obstacle() const
{
    for (std::uint32_t i = 0; m_workspace && i < m_model.change().sets.size(); ++i) {
        const ItemChangeSet &set = m_model.change().sets[i];
        const NamespaceInfo *info = m_workspace->catalog().findById(set.namespaceId);
        if (!m_model.isAnyTicked(i) || (!m_audience && !set.grayAction()))
            continue;
        const std::string address = set.address.toShortString();
        if (!info || set.action() != NamespaceAction::Edit)
            return fill(tr("Only edits to an existing namespace can go to some clients. Untick %1."), address);
        if (info->gray != 0 && !grayOf(set))
            return fill(tr("The gray change of %1 is still being read. Try again in a moment."), address);
        const auto joined = m_joined.find(set.namespaceId);
        if (m_audience && info->gray != (joined == m_joined.end() ? 0 : joined->second.revision))
            return fill(tr("The gray change of %1 is not the one that you saw. Choose the clients again."), address);
    }
    return {};
}

void GrayNote::refresh()
{
    readGrays();
    showNote();
}

void GrayNote::readGrays()
{
    if (!m_workspace)
        return;
    for (const ItemChangeSet &set : m_model.change().sets) {
        const NamespaceInfo *info = m_workspace->catalog().findById(set.namespaceId);
        if (!info || info->gray == 0 || std::exchange(m_asked[info->id], info->gray) == info->gray)
            continue;
        ++m_reading;
        whenDone(m_workspace->backend().call(request::GetGray{info->id}), this,
                 [this, id = info->id](Result<std::optional<Gray>> gray) {
                     if (gray && *gray)
                         m_grays.insert_or_assign(id, std::move(**gray));
                     else
                         m_asked.erase(id);
                     showNote();
                     if (--m_reading == 0 && m_afterReading)
                         std::exchange(m_afterReading, {})();
                 });
    }
}

const Gray *GrayNote::grayOf(const ItemChangeSet &set) const
{
    const auto found = m_grays.find(set.namespaceId);
    const NamespaceInfo *info = found == m_grays.end() ? nullptr : m_workspace->catalog().findById(set.namespaceId);
    return info && info->gray == found->second.revision && !m_spent ? &found->second : nullptr;
}

/// The keys of the gray change that the set has ticked, or those that it has not.
QStringList GrayNote::grayKeys(std::uint32_t set, const Gray &gray, bool ticked) const
{
    std::unordered_set<std::string_view> own;
    for (std::uint32_t i = 0; i < m_model.change().sets[set].entries.size(); ++i) {
        if (m_model.isTicked({set, i}))
            own.insert(m_model.entry({set, i}).key());
    }
    QStringList keys;
    for (const Entry &entry : gray.entries) {
        if (own.contains(entry.key()) == ticked)
            keys.append(inQuotes(entry.key()));
    }
    return keys;
}

QString GrayNote::describeJoining(std::uint32_t set) const
{
    const Gray *gray = grayOf(m_model.change().sets[set]);
    if (!gray)
        return {};
    const QStringList kept = grayKeys(set, *gray, false);
    const std::string address = gray->address.toShortString();
    QString text = kept.isEmpty() ? fill(tr("It replaces the gray change that %1 sent to %2."), gray->author, address)
                                  : fill(tr("It joins the gray change that %1 sent to %2, so they also get %3."),
                                         gray->author, address, fewOf(kept));
    if (gray->audience != m_audience)
        text += u' ' + fill(tr("That one went to: %1."), describeAudience(gray->audience));
    return text;
}

QString GrayNote::describeDropped(std::uint32_t set) const
{
    const Gray *gray = grayOf(m_model.change().sets[set]);
    const QStringList dropped = gray ? grayKeys(set, *gray, false) : QStringList();
    if (dropped.isEmpty())
        return {};
    return fill(tr("These keys leave the gray change of %1, and no client gets their edits any more: %2."),
                gray->address.toShortString(), fewOf(dropped));
}

QString GrayNote::describeShadowed(std::uint32_t set) const
{
    const ItemChangeSet &changes = m_model.change().sets[set];
    const Gray *gray = grayOf(changes);
    if (gray && changes.action() == NamespaceAction::Delete)
        return fill(tr("The gray change of %1 ends with it."), gray->address.toShortString());
    const QStringList shadowed = gray ? grayKeys(set, *gray, true) : QStringList();
    if (shadowed.isEmpty())
        return {};
    return fill(tr("%1 has a gray change. Its clients (%2) keep their gray values for these keys: %3."),
                gray->address.toShortString(), describeAudience(gray->audience), fewOf(shadowed));
}

void GrayNote::showNote()
{
    QStringList steps;
    QStringList warnings;
    if (m_audience)
        steps.append(describeGrayStep(sendingToGray({}, *m_audience, {})));
    for (std::uint32_t set = 0; set < m_model.change().sets.size(); ++set) {
        const ItemChangeSet &changes = m_model.change().sets[set];
        if (!m_model.isAnyTicked(set))
            continue;
        if (m_audience) {
            warnings.append(describeJoining(set));
        } else if (changes.grayAction()) {
            steps.append(describeGrayStep(changes));
            if (const Gray *gray = grayOf(changes); gray && gray->audience != changes.audience())
                steps.append(fill(tr("Until now it went to: %1"), describeAudience(gray->audience)));
            warnings.append(describeDropped(set));
        } else {
            warnings.append(describeShadowed(set));
        }
    }
    const QString warning = fewLines(warnings);
    const QString note = fewLines({fewLines(steps), warning});
    if (note.isEmpty())
        return dismiss();
    // The same text again would take the buttons from under the user's hand.
    if (note == text() && m_hasButtons == m_audience.has_value())
        return;
    showMessage(warning.isEmpty() ? Kind::Notice : Kind::Warning, note);
    m_hasButtons = m_audience.has_value();
    if (!m_audience)
        return;
    addButton(tr("Other clients…"), [this] { emit otherAudienceRequested(); });
    addButton(tr("All clients"), [this] { setAudience({}); });
}

} // namespace leto
