#pragma once

#include "core/model/address.h"
#include "core/store/tables/table.h"

namespace leto::store {

/// Finds the rows of a numbered table by words that describe them, newest first. An SQL index for each word would add
/// its pages to every commit. This one is written for 256 rows at a time, and the rows since are simply read.
class TermIndex {
public:
    using Terms = std::vector<std::string>;
    /// A row must have one term of each group.
    using Query = std::vector<Terms>;

    /// Stores record what `termsOf` gives, so a change to it needs a migration.
    TermIndex(const Table &rows, const Table &postings, Terms (*termsOf)(SqlRow &))
        : m_rows(rows), m_postings(postings), m_termsOf(termsOf)
    {
    }

    /// Takes in the blocks of rows that have become full.
    Result<> extend(Database &database) const;
    /// Visits the rows below the number that match, and some that do not.
    Result<> visit(Database &database, const Query &query, std::int64_t before, const Database::Visitor &visitor) const;
    /// The number of the first row whose column `time` is later, or that of the next row to come. It takes the rows to
    /// be in the order of their times, as they are unless a clock was set back.
    Result<std::int64_t> findFirstAfter(Database &database, Time time) const;
    /// Deletes the rows below the number.
    Result<> removeBefore(Database &database, std::int64_t number) const;

private:
    Result<std::int64_t> firstUnindexedBlock(Database &database) const;
    Result<> indexBlock(Database &database, std::int64_t block) const;
    Result<std::vector<std::int64_t>> findNumbers(Database &database, const Query &query, std::int64_t firstBlock,
                                                  std::int64_t endBlock) const;

    const Table &m_rows;
    const Table &m_postings;
    Terms (*m_termsOf)(SqlRow &);
};

/// A term for each part of a path, and for those of a pattern that are not "*".
TermIndex::Terms termsOfPath(std::span<const std::string> parts);
/// For the rows within the pattern and, unless there are none, within one of the apps.
TermIndex::Query queryOfPattern(const Scope &pattern, std::span<const std::string> apps);

} // namespace leto::store
