#pragma once

#include "core/compare/comparison.h"

#include <limits>

namespace leto {

/// Where each element of a list in a comparison is in each document, or would be inserted. Rows are lined up as they
/// are released, and a draft names its keys in the same terms, so no edit moves a row.
class ListLineup {
public:
    ListLineup() = default;
    /// The columns have been through compareByKey().
    explicit ListLineup(std::span<const ComparedColumn> columns);

    /// What a document's column calls the row, whether or not it has it.
    std::string ownKey(std::size_t column, std::string_view rowKey) const;
    /// The reverse. An insertion for which there is no row gets a name for a new one.
    std::string rowKey(std::size_t column, std::string_view ownKey);

    bool operator==(const ListLineup &) const = default;

private:
    /// "[2]", or with an ordinal "[+2]", "[+2.2]" and so on. They sort as the elements stand.
    struct Index {
        static constexpr int Existing = std::numeric_limits<int>::max();

        int position = 0;
        int ordinal = Existing;

        std::string toString() const;
        auto operator<=>(const Index &) const = default;
    };
    /// An index and its bytes in a key.
    struct Found {
        Index index;
        std::size_t begin;
        std::size_t end;
    };
    /// For each element's index in the rows, its index in each column.
    using List = std::map<Index, std::vector<Index>>;

    static std::optional<Found> nextIndex(std::string_view key, std::size_t from);
    static void placeAbsent(List &list, std::size_t column);
    static Index elementOf(List &list, std::size_t column, Index own);
    static Index addElement(List &list, std::size_t column, Index own);

    /// By their names in the rows.
    std::map<std::string, List, std::less<>> m_lists;
};

} // namespace leto
