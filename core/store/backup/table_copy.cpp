#include "core/store/backup/table_copy.h"

#include "core/model/change/digest.h"
#include "core/store/schema/schema.h"

namespace leto::store {
namespace {

/// SQLite gives a column's default as text, where everything else is bytes.
SqlValue portableValue(const QVariant &cell)
{
    if (cell.isNull())
        return {};
    if (cell.typeId() == QMetaType::LongLong)
        return cell.toLongLong();
    const QByteArray bytes = cell.toByteArray();
    return std::string_view(bytes.constData(), bytes.size());
}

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
    TableSummary summary;
    std::vector<SqlValue> values(table.columns.size());
    LETO_CHECK(from.visit("SELECT " + columns + " FROM " + table.name, {}, [&](SqlRow &row) -> Result<bool> {
        for (SqlValue &value : values)
            value = portableValue(row.value());
        for (const auto &[column, rewrite] : table.rewriters) {
            SqlValue &value = values.at(std::ranges::find(table.columns, column) - table.columns.begin());
            LETO_TRY(rewritten, rewrite(value.variant.toByteArray().toStdString()));
            value = rewritten;
        }
        ++summary.rows;
        summary.checksum += checksumOfRow(values);
        if (to)
            LETO_CHECK(to->executeWith(insert, values));
        return true;
    }));
    // A sequence is not rolled back with its transaction, so it is only ever moved forward.
    if (to && to->dialect() == SqlDialect::Postgres && !table.numbered.empty()) {
        LETO_CHECK(
            to->execute(toUtf8(fill(QStringLiteral("SELECT setval(s, greatest(nextval(s), (SELECT max(%2) FROM %1))) "
                                                   "FROM pg_get_serial_sequence('%1', '%2') s"),
                                    table.name, table.numbered))));
    }
    return summary;
}

} // namespace

Result<std::vector<TableShape>> tablesOfVersion(int version)
{
    LETO_TRY(model, Database::openSqlite({}, {}));
    LETO_CHECK(migrateSchema(*model, 0, version));
    std::vector<TableShape> tables;
    LETO_CHECK(model->visit("SELECT t.name, c.name, c.pk = 1 AND c.type = 'INTEGER' FROM sqlite_schema t, "
                            "pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY t.rowid, c.cid",
                            {}, [&](SqlRow &row) {
                                if (const std::string name = row.text(); tables.empty() || tables.back().name != name)
                                    tables.push_back({name});
                                const std::string &column = tables.back().columns.emplace_back(row.text());
                                if (row.flag())
                                    tables.back().numbered = column;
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
