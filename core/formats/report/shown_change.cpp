#include "core/formats/report/shown_change.h"

#include "core/formats/report/document_entries.h"

namespace leto {

ShownChange::ShownChange(Change given) : m_change(std::move(given))
{
    for (ItemChangeSet &set : m_change.sets) {
        WholeText &whole = m_wholeTexts.emplace_back();
        if (std::optional<SplitText> split = splitWholeText(set))
            whole = {std::exchange(set.entries, std::move(split->entries)), !split->canBeSent};
    }
}

Change ShownChange::ticked(const Ticks &ticks) const
{
    Change result{m_change.id, m_change.storeId, m_change.title, m_change.author, m_change.origin};
    result.description = m_change.description;
    for (std::size_t i = 0; i < m_change.sets.size(); ++i) {
        if (std::ranges::find(ticks[i], true) == ticks[i].end())
            continue;
        const ItemChangeSet &set = m_change.sets[i];
        const bool isWhole = !m_wholeTexts[i].entries.empty() && std::ranges::find(ticks[i], false) == ticks[i].end();
        result.sets.push_back({set.address, set.namespaceId, set.kind, set.baseRelease, set.baseItemCount,
                               isWhole ? m_wholeTexts[i].entries : selectEntries(set.entries, ticks[i]), set.form});
    }
    return result;
}

Change ShownChange::given() const
{
    Change result = m_change;
    for (std::size_t i = 0; i < result.sets.size(); ++i) {
        if (!m_wholeTexts[i].entries.empty())
            result.sets[i].entries = m_wholeTexts[i].entries;
    }
    return result;
}

bool ShownChange::isSplit() const
{
    return std::ranges::any_of(m_wholeTexts, [](const WholeText &whole) { return !whole.entries.empty(); });
}

Ticks ShownChange::spread(Ticks given) const
{
    for (std::size_t set = 0; set < std::min(given.size(), m_change.sets.size()); ++set) {
        const std::vector<Entry> &whole = m_wholeTexts[set].entries;
        if (whole.empty())
            continue;
        std::vector<std::string_view> leftOut;
        for (std::size_t i = 0; i < std::min(given[set].size(), whole.size()); ++i) {
            if (!given[set][i])
                leftOut.emplace_back(whole[i].key());
        }
        const bool hasText = std::ranges::count(leftOut, DocumentKey) == 0;
        given[set].clear();
        for (const Entry &entry : m_change.sets[set].entries)
            given[set].push_back(hasText && std::ranges::count(leftOut, entry.key()) == 0);
    }
    return given;
}

bool ShownChange::isInseparable(std::size_t set) const
{
    return m_wholeTexts[set].isInseparable;
}

ItemChangeSet &ShownChange::editSet(std::size_t set)
{
    m_wholeTexts[set] = {};
    return m_change.sets[set];
}

void ShownChange::removeSet(std::size_t set)
{
    m_change.sets.erase(m_change.sets.begin() + static_cast<std::ptrdiff_t>(set));
    m_wholeTexts.erase(m_wholeTexts.begin() + static_cast<std::ptrdiff_t>(set));
}

} // namespace leto
