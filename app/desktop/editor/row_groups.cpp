#include "app/desktop/editor/row_groups.h"

namespace leto {
namespace {

/// Where the name that starts at `from` ends, if another follows it. A section counts as a name.
std::size_t endOfParent(std::string_view key, std::size_t from)
{
    if (from >= key.size())
        return std::string_view::npos;
    if (key[from] != '[')
        return key.find_first_of(".[", from + 1);
    const std::size_t close = key.find(']', from);
    return close == std::string_view::npos || close + 1 == key.size() ? std::string_view::npos : close + 1;
}

bool isBelow(std::string_view key, std::string_view parent)
{
    return key.size() > parent.size() && key.starts_with(parent)
        && (parent.ends_with(']') || key[parent.size()] == '.' || key[parent.size()] == '[');
}

std::size_t startAfter(std::string_view key, std::size_t end)
{
    return key[end] == '[' ? end : end + 1;
}

} // namespace

std::vector<RowId> RowGroups::arrange(std::vector<RowId> rows)
{
    m_rows = std::move(rows);
    m_headings.clear();
    const DraftTable &table = m_draft.table();
    m_nestings.clear();
    m_arrangedItems.assign(m_rows.empty() ? 0 : table.idLimit(), nullptr);
    for (const RowId id : m_rows)
        m_arrangedItems[id] = table.seen(id).deleted ? table.seen(id).base : table.seen(id).item;
    std::vector<RowId> shown;
    arrangeRange(0, m_rows.size(), {}, shown);
    return shown;
}

void RowGroups::arrangeRange(std::size_t begin, std::size_t end, Nesting nesting, std::vector<RowId> &shown)
{
    while (begin < end) {
        const std::string_view key = keyAt(begin);
        const auto endOfRun = [&](std::size_t length) {
            std::size_t next = begin + 1;
            while (length != std::string_view::npos && next < end && isBelow(keyAt(next), key.substr(0, length)))
                ++next;
            return next;
        };
        std::size_t length = endOfParent(key, nesting.shared);
        const std::size_t last = endOfRun(length);
        if (last == begin + 1) {
            show(m_rows[begin++], nesting, shown);
            continue;
        }
        // A parent with one child shares that child's heading.
        for (std::size_t longer = endOfParent(key, startAfter(key, length)); endOfRun(longer) == last;
             longer = endOfParent(key, startAfter(key, length)))
            length = longer;
        const std::string_view parent = key.substr(0, length);
        const RowId id = idOfHeading(parent);
        const bool isFolded = m_folded.contains(parent);
        m_headings[id] = {std::string(parent), begin, last, isFolded};
        show(id, nesting, shown);
        if (!isFolded)
            arrangeRange(begin, last, {nesting.depth + 1, startAfter(key, length)}, shown);
        begin = last;
    }
}

std::string_view RowGroups::keyAt(std::size_t index) const
{
    return m_arrangedItems[m_rows[index]]->key;
}

RowId RowGroups::idOfHeading(std::string_view parent)
{
    std::vector<RowId> &ids = m_headingIds[std::string(parent)];
    const auto unused = std::ranges::find_if(ids, [this](RowId id) { return !m_headings.contains(id); });
    return unused != ids.end() ? *unused : ids.emplace_back(m_draft.reserveRow());
}

void RowGroups::show(RowId id, Nesting nesting, std::vector<RowId> &shown)
{
    if (id >= m_nestings.size())
        m_nestings.resize(id + 1);
    m_nestings[id] = nesting;
    shown.push_back(id);
}

const RowGroups::Heading *RowGroups::headingOf(RowId id) const
{
    const auto found = m_headings.find(id);
    return found == m_headings.end() ? nullptr : &found->second;
}

std::span<const RowId> RowGroups::rowsOf(const Heading &heading) const
{
    return std::span(m_rows).subspan(heading.begin, heading.end - heading.begin);
}

void RowGroups::setFolded(const std::string &parent, bool folded)
{
    if (folded)
        m_folded.insert(parent);
    else
        m_folded.erase(parent);
}

bool RowGroups::unfoldTo(std::string_view key)
{
    return std::erase_if(m_folded, [key](const std::string &parent) { return isBelow(key, parent); }) > 0;
}

void RowGroups::forgetIds()
{
    m_headingIds.clear();
    arrange({});
}

} // namespace leto
