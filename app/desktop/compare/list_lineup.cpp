#include "app/desktop/compare/list_lineup.h"

#include <charconv>

namespace leto {
namespace {

constexpr int AbsentPosition = -1;

} // namespace

std::string ListLineup::Index::toString() const
{
    if (ordinal == Existing)
        return '[' + std::to_string(position) + ']';
    return "[+" + std::to_string(position) + (ordinal > 1 ? '.' + std::to_string(ordinal) : std::string()) + ']';
}

std::optional<ListLineup::Found> ListLineup::nextIndex(std::string_view key, std::size_t from)
{
    const char *const last = key.data() + key.size();
    for (std::size_t open = key.find('[', from); open != std::string_view::npos; open = key.find('[', open + 1)) {
        const bool isInsertion = key.substr(open).starts_with("[+");
        Index index{0, isInsertion ? 1 : Index::Existing};
        std::from_chars_result read = std::from_chars(key.data() + open + (isInsertion ? 2 : 1), last, index.position);
        if (isInsertion && read.ec == std::errc() && read.ptr != last && *read.ptr == '.')
            read = std::from_chars(read.ptr + 1, last, index.ordinal);
        const std::string_view rest(read.ptr, last);
        // "[2] " names a section.
        if (read.ec == std::errc() && index.position >= 0 && rest.starts_with(']') && !rest.starts_with("] "))
            return Found{index, open, key.size() - rest.size() + 1};
    }
    return std::nullopt;
}

ListLineup::ListLineup(std::span<const ComparedColumn> columns)
{
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const ComparedColumn &compared = columns[column];
        for (const Row &row : compared.isDocument ? compared.items : Snapshot()) {
            const std::string_view name = row.item->key;
            std::optional<Found> inRow = nextIndex(name, 0);
            const auto renamed = inRow ? compared.ownKeys.find(name) : compared.ownKeys.end();
            const std::string_view own = renamed == compared.ownKeys.end() ? name : renamed->second;
            for (auto inOwn = inRow ? nextIndex(own, 0) : std::nullopt; inRow && inOwn;
                 inRow = nextIndex(name, inRow->end), inOwn = nextIndex(own, inOwn->end)) {
                const std::string_view listName = name.substr(0, inRow->begin);
                auto list = m_lists.find(listName);
                if (list == m_lists.end())
                    list = m_lists.emplace(listName, List()).first;
                list->second.try_emplace(inRow->index, columns.size(), Index{AbsentPosition}).first->second[column] =
                    inOwn->index;
            }
        }
    }
    for (auto &[name, list] : m_lists) {
        for (std::size_t column = 0; column < columns.size(); ++column)
            placeAbsent(list, column);
    }
}

/// An element that the column lacks goes after the one that it has before it.
void ListLineup::placeAbsent(List &list, std::size_t column)
{
    Index next{0, 1};
    for (auto &[row, own] : list) {
        if (own[column].position == AbsentPosition) {
            own[column] = next;
            ++next.ordinal;
        } else {
            next = {own[column].position + 1, 1};
        }
    }
}

std::string ListLineup::ownKey(std::size_t column, std::string_view rowKey) const
{
    std::string own;
    std::size_t done = 0;
    for (auto found = nextIndex(rowKey, 0); found; found = nextIndex(rowKey, done)) {
        Index index = found->index;
        if (const auto list = m_lists.find(rowKey.substr(0, found->begin)); list != m_lists.end()) {
            if (const auto element = list->second.find(index); element != list->second.end())
                index = element->second[column];
        }
        own.append(rowKey.substr(done, found->begin - done)).append(index.toString());
        done = found->end;
    }
    return own.append(rowKey.substr(done));
}

std::string ListLineup::rowKey(std::size_t column, std::string_view ownKey)
{
    std::string row;
    std::size_t done = 0;
    for (auto found = nextIndex(ownKey, 0); found; found = nextIndex(ownKey, done)) {
        row.append(ownKey.substr(done, found->begin - done));
        const auto list = m_lists.find(row);
        row.append((list == m_lists.end() ? found->index : elementOf(list->second, column, found->index)).toString());
        done = found->end;
    }
    return row.append(ownKey.substr(done));
}

ListLineup::Index ListLineup::elementOf(List &list, std::size_t column, Index own)
{
    if (const auto same = list.find(own); same != list.end() && same->second[column] == own)
        return own;
    int size = 0;
    for (const auto &[row, indexes] : list) {
        if (indexes[column] == own)
            return row;
        size += indexes[column].ordinal == Index::Existing && indexes[column].position == size ? 1 : 0;
    }
    // An index past the end adds an element too. From now on the element goes by that name.
    const Index appended{size, own.position - size + 1};
    for (auto &[row, indexes] : list) {
        if (own.ordinal == Index::Existing && indexes[column] == appended) {
            indexes[column] = own;
            return row;
        }
    }
    return addElement(list, column, own);
}

ListLineup::Index ListLineup::addElement(List &list, std::size_t column, Index own)
{
    const auto next = std::ranges::find_if(list, [&](const auto &element) { return element.second[column] > own; });
    const auto &[nearRow, nearIndexes] = next == list.end() ? *list.rbegin() : *next;
    // The first insertion before that element, or after the last, that no element is named as yet.
    const auto unused = [&](Index near, const auto &indexOf) {
        Index index{near.position + (next == list.end() && near.ordinal == Index::Existing ? 1 : 0), 1};
        for (const auto &element : list) {
            const Index taken = indexOf(element);
            if (taken.position == index.position && taken.ordinal != Index::Existing)
                index.ordinal = std::max(index.ordinal, taken.ordinal + 1);
        }
        return index;
    };
    std::vector<Index> indexes;
    indexes.reserve(nearIndexes.size());
    for (std::size_t other = 0; other < nearIndexes.size(); ++other)
        indexes.push_back(unused(nearIndexes[other], [other](const auto &element) { return element.second[other]; }));
    indexes[column] = own;
    const Index row = unused(nearRow, [](const auto &element) { return element.first; });
    list.emplace(row, std::move(indexes));
    return row;
}

} // namespace leto
