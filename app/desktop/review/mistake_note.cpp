#include "app/desktop/review/mistake_note.h"

#include "app/desktop/review/wording.h"
#include "app/desktop/workspace/workspace.h"
#include "core/guard/mistakes.h"

#include <QtConcurrentRun>

namespace leto {

MistakeNote::MistakeNote(const ChangeModel &model, Workspace *workspace, QWidget *parent)
    : Banner(parent), m_model(model), m_workspace(workspace)
{
    setObjectName("mistakes");
    connect(&model, &QAbstractItemModel::modelReset, this, &MistakeNote::readItems);
    connect(&model, &ChangeModel::ticksChanged, this, &MistakeNote::search);
}

void MistakeNote::readItems()
{
    m_items.clear();
    m_unread = 0;
    const int change = ++m_change;
    for (const DraftPtr &draft : m_workspace ? m_workspace->openDrafts() : std::vector<DraftPtr>())
        m_items.emplace(draft->released().info.id, draft->released().items);
    for (const ItemChangeSet &set : m_model.change().sets) {
        // Only a key that comes or goes is held against the others.
        const bool onlyUpdates = countEntries(set.entries).updates == set.entries.size();
        if (!m_workspace || onlyUpdates || set.namespaceId.empty() || m_items.contains(set.namespaceId))
            continue;
        ++m_unread;
        whenDone(m_workspace->backend().read(set.namespaceId), this,
                 [this, change](const Result<NamespaceState> &state) {
                     if (change != m_change)
                         return;
                     if (state)
                         m_items.emplace(state->info.id, state->items);
                     --m_unread;
                     search();
                 });
    }
    search();
}

void MistakeNote::search()
{
    const int number = ++m_search;
    if (m_unread > 0 || std::exchange(m_searching, true))
        return;
    const auto find = [ticked = m_model.tickedLater(), items = m_items] {
        std::vector<Finding> findings;
        const Change change = ticked();
        for (const ItemChangeSet &set : change.sets) {
            const auto current = items.find(set.namespaceId);
            for (Mistake &mistake : findMistakes(set, current == items.end() ? Snapshot() : current->second)) {
                findings.push_back({set.address, std::move(mistake.key),
                                    change.sets.size() == 1
                                        ? mistake.message
                                        : fill(tr("%1: %2"), set.address.toShortString(), mistake.message)});
            }
        }
        return findings;
    };
    whenDone(QtConcurrent::run(find), this, [this, number](std::vector<Finding> findings) {
        m_searching = false;
        if (number == m_search)
            showFindings(std::move(findings));
        else
            search();
    });
}

void MistakeNote::showFindings(std::vector<Finding> findings)
{
    // What the user has dismissed comes back only if it changes.
    if (std::ranges::equal(findings, m_findings, {}, &Finding::message, &Finding::message))
        return;
    m_findings = std::move(findings);
    m_next = 0;
    if (m_findings.empty())
        return dismiss();
    QStringList lines;
    for (const Finding &finding : m_findings)
        lines.append(finding.message);
    showMessage(Kind::Warning, fewLines(lines));
    addButton(m_findings.size() == 1 ? tr("Show") : tr("Show the next"), [this] { showNext(); });
}

void MistakeNote::showNext()
{
    const Finding &finding = m_findings.at(m_next++ % m_findings.size());
    if (const auto entry = m_model.find(finding.address, finding.key))
        emit entryRequested(*entry);
}

} // namespace leto
