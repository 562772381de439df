#pragma once

#include "core/store/database.h"

#include <map>

/// Copies stores table by table, knowing nothing about any of them, so that no new table can be forgotten.
namespace leto::store {

using CellRewriter = std::function<Result<std::string>(const std::string &)>;

struct TableShape {
    std::string name;
    std::vector<std::string> columns{};
    /// By column: what a copy holds, and its checksum covers, in place of the cell.
    std::map<std::string, CellRewriter> rewriters{};
};

struct TableSummary {
    std::int64_t rows = 0;
    /// Does not depend on the order of the rows.
    std::uint64_t checksum = 0;

    bool operator==(const TableSummary &) const = default;
};
using TableSummaries = std::map<std::string, TableSummary>;

/// The tables that the migrations up to that version make.
Result<std::vector<TableShape>> tablesOfVersion(int version);

/// Reads every row, inside the caller's transactions. They replace the rows of `to`, unless that is null.
Result<TableSummaries> copyTables(std::span<const TableShape> tables, Database &from, Database *to);

} // namespace leto::store
