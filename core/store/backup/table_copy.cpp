#include "core/store/backup/table_copy.h"

#include "core/model/change/digest.h"
#include "core/store/schema/schema.h"
#include "core/store/tables/table.h"

namespace leto::store {
namespace {

std::uint64_t checksumOfRow(std::span<const SqlValue> values)
{
    std::string cells;
    for (const SqlValue &value : values) {
        const QByteArray bytes = value.variant.toByteArray();
        if (value.variant.typeId() == QMetaType::QByteArray)
            cells += 'x' + digest({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        else
            cells += ' ' + bytes.toStdString();
    }
    return std::stoull(digest(cells).substr(0, 16), nullptr, 16);
}

Result<TableSummary> copyTable(const TableShape &table, Database &from, Database *to)
{
    std::string columns;
    std::string places;
    for (const std::string &column : table.columns) {
        columns += (columns.empty() ? "\"" : ", \"") + column + '"';
        places += places.empty() ? "?" : ", ?";
    }
    const std::string insert = "INSERT INTO " + table.name + " (" + columns + ") VALUES (" + places + ")";
    // Not TRUNCATE or DROP: readers go on seeing the old rows until the commit.
    if (to)
        LETO_CHECK(to->execute("DELETE FROM " + table.name));
    const auto placeOf = [&](std::string_view column) -> std::size_t {
        return std::ranges::find(table.columns, column) - table.columns.begin();
    };
    TableSummary summary;
    std::vector<SqlValue> values(table.columns.size());
    LETO_CHECK(from.visit("SELECT " + columns + " FROM " + table.name, {}, [&](SqlRow &row) -> Result<bool> {
        for (SqlValue &value : values)
            value = SqlValue::ofCell(row.value());
        for (const auto &[column, rewrite] : table.rewriters) {
            SqlValue &value = values.at(placeOf(column));
            LETO_TRY(rewritten, rewrite(value.variant.toByteArray().toStdString()));
            const SqlValue old = std::exchange(value, rewritten);
            if (const std::size_t sum = placeOf("row_sum"); sum < values.size())
                values[sum] = withCellReplaced(values[sum].variant.toLongLong(), column, old.variant, value.variant);
        }
        ++summary.rows;
        summary.checksum += checksumOfRow(values);
        if (to)
            LETO_CHECK(to->executeWith(insert, values));
        return true;
    }));
    return summary;
}

} // namespace

Result<std::vector<TableShape>> tablesOfVersion(int version)
{
    LETO_TRY(model, Database::openSqlite({}, {}));
    LETO_CHECK(migrateSchema(*model, 0, version));
    std::vector<TableShape> tables;
    LETO_CHECK(model->visit("SELECT t.name, c.name FROM sqlite_schema t, "
                            "pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY t.rowid, c.cid",
                            {}, [&](SqlRow &row) {
                                if (const std::string name = row.text(); tables.empty() || tables.back().name != name)
                                    tables.push_back({name});
                                tables.back().columns.push_back(row.text());
                                return true;
                            }));
    return tables;
}

Result<TableSummaries> copyTables(std::span<const TableShape> tables, Database &from, Database *to)
{
    TableSummaries summaries;
    for (const TableShape &table : tables) {
        LETO_TRY(summary, copyTable(table, from, to));
        summaries[table.name] = summary;
    }
    return summaries;
}

} // namespace leto::store
