#pragma once

#include "core/store/database.h"

namespace leto::store {

/// A table whose rows each carry a checksum, in the column `row_sum`. A row that does not match is never handed out.
///
/// A `clause` is the SQL that follows the table's name, and a row has the columns in the order of the layout.
class Table {
public:
    struct Layout {
        std::string_view name;
        /// The columns that tell rows apart, with commas between. Empty if the table has one row.
        std::string_view key;
        std::string_view columns;
        /// A large column that comes last, and only where it is asked for. The column `checksum` stands for it.
        std::string_view bulk{};
        /// The first column is a number that insert() assigns.
        bool isNumbered = false;
        /// The columns that put() leaves as they are in a row that exists, so that their indexes are not written.
        std::string_view fixed{};
    };

    /// A column's name and its new value.
    using Assignment = std::pair<std::string_view, SqlValue>;
    enum class Reading { Plain, WithBulk, SkippingDamage };

    explicit Table(const Layout &layout);

    const Layout &layout() const { return m_layout; }
    const std::vector<std::string_view> &columns() const { return m_columns; }
    /// What select() sends when it has no clause.
    const std::string &queryOfAll() const { return m_select; }

    Result<> insert(Database &database, SqlValues values) const;
    Result<> insertIfAbsent(Database &database, SqlValues values) const;
    /// Adds the row, or replaces the one with its key.
    Result<> put(Database &database, SqlValues values) const;
    /// Returns how many rows there were.
    Result<std::size_t> update(Database &database, std::string_view clause, SqlValues values,
                               std::initializer_list<Assignment> assignments) const;

    Result<> visit(Database &database, std::string_view clause, SqlValues values, const Database::Visitor &visitor,
                   Reading reading = Reading::Plain) const;

    template<typename Read>
    auto select(Database &database, std::string_view clause, SqlValues values, Read read,
                Reading reading = Reading::Plain) const -> Result<std::vector<std::invoke_result_t<Read, SqlRow &>>>
    {
        std::vector<std::invoke_result_t<Read, SqlRow &>> rows;
        const Database::Visitor collect = [&](SqlRow &row) {
            rows.push_back(read(row));
            return true;
        };
        LETO_CHECK(database.visitAll(queryOf(clause, reading), values, verifying(collect, reading)));
        return rows;
    }

    template<typename Read>
    auto selectOne(Database &database, std::string_view clause, SqlValues values, Read read,
                   Reading reading = Reading::Plain) const
        -> Result<std::optional<std::invoke_result_t<Read, SqlRow &>>>
    {
        LETO_TRY(rows, select(database, clause, values, read, reading));
        return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
    }

    /// The keys of the rows that do not match their checksums, as text.
    Result<std::vector<QString>> findDamagedRows(Database &database) const;
    /// Gives every row the checksum of what it holds now.
    Result<> sumRows(Database &database) const;

private:
    using Cells = std::vector<QVariant>;

    std::string queryOf(std::string_view clause, Reading reading) const;
    Cells readCells(SqlRow &row) const;
    std::int64_t sumOf(const Cells &cells) const;
    Database::Visitor verifying(const Database::Visitor &visitor, Reading reading) const;
    Result<> write(Database &database, const std::string &sql, SqlValues values) const;
    Result<> rewrite(Database &database, const Cells &cells, std::span<const Assignment> assignments) const;
    Failure damaged() const;

    Layout m_layout;
    std::vector<std::string_view> m_columns;
    /// Places in m_columns.
    std::vector<std::size_t> m_key;
    std::string m_select;
    std::string m_insert;
    std::string m_put;
};

/// A row's checksum, after one of its cells has been replaced. A row that was damaged stays so.
std::int64_t withCellReplaced(std::int64_t rowSum, std::string_view column, const QVariant &old, const QVariant &now);

} // namespace leto::store
