#include "core/store/tables/table.h"

#include "core/model/text.h"
#include "core/text/characters.h"

#include <QtEndian>

#include <sodium.h>

namespace leto::store {
namespace {

/// Leaves room to add a row's number in SQL.
constexpr std::uint64_t SumMask = (std::uint64_t{1} << 62) - 1;

bool isNumberCell(const QVariant &cell)
{
    return cell.typeId() == QMetaType::LongLong;
}

/// SipHash, keyed by the column's name. Zero and the empty text count for nothing, so a column can be added with such
/// a default and no checksum changes. Stores record this, so it never changes either.
std::uint64_t hashOfCell(std::string_view column, const QVariant &cell)
{
    const qint64 number = isNumberCell(cell) ? qToLittleEndian(cell.toLongLong()) : 0;
    const QByteArray bytes = isNumberCell(cell) ? QByteArray() : cell.toByteArray();
    const QByteArrayView input =
        number == 0 ? QByteArrayView(bytes) : QByteArrayView(reinterpret_cast<const char *>(&number), sizeof number);
    if (input.isEmpty())
        return 0;
    std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> key{};
    std::ranges::copy(column.substr(0, key.size() - 1), key.begin());
    key.back() = number == 0 ? 0 : 1;
    std::array<unsigned char, crypto_shorthash_siphash24_BYTES> hash{};
    crypto_shorthash_siphash24(hash.data(), reinterpret_cast<const unsigned char *>(input.data()), input.size(),
                               key.data());
    return qFromLittleEndian<std::uint64_t>(hash.data());
}

std::vector<std::string_view> namesIn(std::string_view list)
{
    std::vector<std::string_view> names;
    while (!list.empty())
        names.push_back(trimmedStart(takePart(list, ',')));
    return names;
}

} // namespace

Table::Table(const Layout &layout) : m_layout(layout), m_columns(namesIn(layout.columns))
{
    for (const std::string_view column : namesIn(layout.key))
        m_key.push_back(std::ranges::find(m_columns, column) - m_columns.begin());
    const std::string name(layout.name);
    m_select = "SELECT row_sum, " + std::string(layout.columns) + " FROM " + name;

    std::vector<std::string_view> written = m_columns;
    if (!layout.bulk.empty())
        written.push_back(layout.bulk);
    const std::string next = "(SELECT coalesce(max(" + std::string(m_columns.front()) + "), 0) + 1 FROM " + name + ')';
    std::string columns;
    std::string places;
    std::string assignments;
    const std::vector<std::string_view> fixed = namesIn(layout.fixed);
    for (const std::string_view column : written) {
        places.append(layout.isNumbered && columns.empty() ? next : "?").append(", ");
        columns.append(column).append(", ");
        if (std::ranges::none_of(m_key, [&](std::size_t place) { return m_columns[place] == column; })
            && std::ranges::count(fixed, column) == 0)
            assignments.append(column).append(m_key.empty() ? " = ?" : " = excluded." + std::string(column)) += ", ";
    }
    m_insert = "INSERT INTO " + name + " (" + columns + "row_sum) VALUES (" + places
        + (layout.isNumbered ? "? + " + next : "?") + ')';
    m_put = m_key.empty() ? "UPDATE " + name + " SET " + assignments + "row_sum = ?"
                          : m_insert + " ON CONFLICT (" + std::string(layout.key) + ") DO UPDATE SET " + assignments
            + "row_sum = excluded.row_sum";
}

/// A row's number is added as it is, since only the database knows it when the row is written.
std::int64_t Table::sumOf(const Cells &cells) const
{
    std::uint64_t sum = 0;
    for (std::size_t i = m_layout.isNumbered ? 1 : 0; i < m_columns.size(); ++i)
        sum += hashOfCell(m_columns[i], cells.at(i));
    return static_cast<std::int64_t>((sum & SumMask) + (m_layout.isNumbered ? cells.front().toULongLong() : 0));
}

Result<> Table::write(Database &database, const std::string &sql, SqlValues values) const
{
    Cells cells(m_layout.isNumbered ? 1 : 0);
    cells.reserve(values.size() + 1);
    std::vector<SqlValue> bound;
    bound.reserve(values.size() + 1);
    for (const SqlValue &value : values)
        cells.push_back(bound.emplace_back(value).variant);
    bound.emplace_back(sumOf(cells));
    return database.executeWith(sql, bound);
}

Result<> Table::insert(Database &database, SqlValues values) const
{
    return write(database, m_insert, values);
}

Result<> Table::insertIfAbsent(Database &database, SqlValues values) const
{
    return write(database, m_insert + " ON CONFLICT DO NOTHING", values);
}

Result<> Table::put(Database &database, SqlValues values) const
{
    return write(database, m_put, values);
}

Result<std::size_t> Table::update(Database &database, std::string_view clause, SqlValues values,
                                  std::initializer_list<Assignment> assignments) const
{
    LETO_TRY(rows, database.select(queryOf(clause, Reading::Plain), values, [this](SqlRow &row) {
        return std::pair{row.number(), readCells(row)};
    }));
    for (const auto &[sum, cells] : rows) {
        if (sum != sumOf(cells))
            return damaged();
        LETO_CHECK(rewrite(database, cells, assignments));
    }
    return rows.size();
}

Result<> Table::rewrite(Database &database, const Cells &cells, std::span<const Assignment> assignments) const
{
    std::string sql = "UPDATE " + std::string(m_layout.name) + " SET ";
    std::vector<SqlValue> bound;
    Cells changed = cells;
    for (const auto &[column, value] : assignments) {
        sql.append(column).append(" = ?, ");
        bound.push_back(value);
        if (column != m_layout.bulk)
            changed.at(std::ranges::find(m_columns, column) - m_columns.begin()) = value.variant;
    }
    sql += "row_sum = ?";
    bound.emplace_back(sumOf(changed));
    for (const std::size_t place : m_key) {
        sql.append(place == m_key.front() ? " WHERE " : " AND ").append(m_columns[place]).append(" = ?");
        bound.push_back(SqlValue::ofCell(cells[place]));
    }
    return database.executeWith(sql, bound);
}

std::string Table::queryOf(std::string_view clause, Reading reading) const
{
    std::string query = m_select;
    if (reading == Reading::WithBulk)
        query.insert(query.rfind(" FROM "), ", " + std::string(m_layout.bulk));
    return clause.empty() ? query : query.append(" ").append(clause);
}

Table::Cells Table::readCells(SqlRow &row) const
{
    Cells cells;
    cells.reserve(m_columns.size() + 1);
    while (cells.size() < m_columns.size())
        cells.push_back(row.value());
    return cells;
}

Database::Visitor Table::verifying(const Database::Visitor &visitor, Reading reading) const
{
    return [this, &visitor, reading](SqlRow &stored) -> Result<bool> {
        const std::int64_t sum = stored.number();
        Cells cells = readCells(stored);
        if (sum != sumOf(cells))
            return reading == Reading::SkippingDamage ? Result<bool>(true) : damaged();
        if (reading == Reading::WithBulk)
            cells.push_back(stored.value());
        // The checksum takes a zero for an empty text, so both must read alike.
        const SqlRow::Cells cellAt = [&cells](int column) {
            QVariant &cell = cells.at(column);
            if (isNumberCell(cell))
                return cell.toLongLong() == 0 ? QVariant() : cell;
            return std::move(cell);
        };
        SqlRow row(cellAt);
        return visitor(row);
    };
}

Result<> Table::visit(Database &database, std::string_view clause, SqlValues values, const Database::Visitor &visitor,
                      Reading reading) const
{
    return database.visit(queryOf(clause, reading), values, verifying(visitor, reading));
}

Result<std::vector<QString>> Table::findDamagedRows(Database &database) const
{
    std::vector<QString> keys;
    LETO_CHECK(database.visit(m_select, {}, [&](SqlRow &row) {
        const std::int64_t sum = row.number();
        if (const Cells cells = readCells(row); sum != sumOf(cells)) {
            QStringList parts;
            for (const std::size_t place : m_key)
                parts << inQuotes(cells[place].toByteArray().toStdString());
            keys.push_back(parts.join(u", "));
        }
        return true;
    }));
    return keys;
}

Result<> Table::sumRows(Database &database) const
{
    // Meeting a row again after its update does no harm: it is right by then.
    return database.visit(m_select, {}, [&](SqlRow &row) -> Result<bool> {
        const std::int64_t sum = row.number();
        if (const Cells cells = readCells(row); sum != sumOf(cells))
            LETO_CHECK(rewrite(database, cells, {}));
        return true;
    });
}

Failure Table::damaged() const
{
    return failAsDamaged(QObject::tr("The store is damaged: a row of its table %1 does not match its checksum"),
                         m_layout.name);
}

std::int64_t withCellReplaced(std::int64_t rowSum, std::string_view column, const QVariant &old, const QVariant &now)
{
    const auto sum = static_cast<std::uint64_t>(rowSum);
    return static_cast<std::int64_t>((sum & ~SumMask)
                                     | ((sum - hashOfCell(column, old) + hashOfCell(column, now)) & SumMask));
}

} // namespace leto::store
