#include "app/desktop/review/outcome_reader.h"

#include <QtConcurrentRun>

namespace leto {

OutcomeReader::OutcomeReader(Backend &backend, ChangeModel &model, QObject *parent)
    : QObject(parent), m_backend(backend), m_model(model)
{
    connect(&model, &ChangeModel::changeReplaced, this, &OutcomeReader::restart);
    connect(&model, &ChangeModel::ticksChanged, this, &OutcomeReader::restart);
    restart();
}

void OutcomeReader::readAgain()
{
    m_releases.clear();
    restart();
}

void OutcomeReader::restart()
{
    m_next = 0;
    if (!m_isBusy)
        proceed();
}

std::optional<Reply<NamespaceState>> OutcomeReader::releaseUnder(const ItemChangeSet &set)
{
    if (set.namespaceId.empty() || set.baseRelease == 0)
        return std::nullopt;
    auto &[release, reply] = m_releases[set.namespaceId];
    if (std::exchange(release, set.baseRelease) != set.baseRelease)
        reply = m_backend.read(set.namespaceId, release);
    return reply;
}

void OutcomeReader::proceed()
{
    while (m_next < m_model.change().sets.size() && !m_model.editsText(m_next))
        ++m_next;
    if (m_next >= m_model.change().sets.size())
        return;
    const std::uint32_t index = m_next++;
    workOut(index, releaseUnder(m_model.change().sets[index]), false);
}

void OutcomeReader::workOut(std::uint32_t index, const std::optional<Reply<NamespaceState>> &release, bool isCurrent)
{
    ItemChangeSet set = m_model.change().sets[index];
    std::vector<std::string> maskedKeys;
    for (std::uint32_t entry = 0; entry < set.entries.size(); ++entry) {
        if (m_model.hidesValues({index, entry}))
            maskedKeys.push_back(set.entries[entry].key());
    }
    set.entries = selectEntries(set.entries, m_model.ticks()[index]);
    const auto work = [reply = release, set, maskedKeys]() -> TextOutcome {
        const Result<NamespaceState> state = reply ? reply->result() : NamespaceState();
        return state ? textOutcomeOf(set, state->items, maskedKeys) : TextOutcome{.error = state.error().message};
    };
    m_isBusy = true;
    whenDone(QtConcurrent::run(work), this, [this, index, isCurrent, id = set.namespaceId](TextOutcome outcome) {
        if (!outcome.error.isEmpty())
            m_releases.erase(id);
        if (m_next == index + 1 && outcome.hasConflicts && !isCurrent && !id.empty())
            return workOut(index, m_backend.read(id), true);
        if (m_next == index + 1)
            m_model.setOutcome(index, std::move(outcome));
        m_isBusy = false;
        proceed();
    });
}

} // namespace leto
