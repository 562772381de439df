#include "core/store/postgres/postgres_values.h"

#include <QtEndian>

namespace leto {
namespace {

// From PostgreSQL's pg_type.
constexpr Oid BoolType = 16;
constexpr Oid BytesType = 17;
constexpr Oid Int8Type = 20;
constexpr Oid Int2Type = 21;
constexpr Oid Int4Type = 23;
constexpr Oid NumericType = 1700;

/// The whole part of a numeric, which is what sum() gives: a header, then digits to the base 10,000.
qlonglong decodeNumeric(const char *bytes)
{
    const auto word = [bytes](int index) { return qFromBigEndian<qint16>(bytes + 2 * index); };
    quint64 number = 0;
    for (int digit = 0; digit <= word(1); ++digit)
        number = number * 10'000 + (digit < word(0) ? word(4 + digit) : 0);
    return static_cast<qlonglong>(word(2) == 0 ? number : 0 - number);
}

QVariant decodeCell(const PGresult *result, int row, int column)
{
    if (PQgetisnull(result, row, column))
        return {};
    const char *bytes = PQgetvalue(result, row, column);
    switch (PQftype(result, column)) {
    case BoolType:
        return qlonglong{*bytes};
    case Int2Type:
        return qlonglong{qFromBigEndian<qint16>(bytes)};
    case Int4Type:
        return qlonglong{qFromBigEndian<qint32>(bytes)};
    case Int8Type:
        return qFromBigEndian<qlonglong>(bytes);
    case NumericType:
        return decodeNumeric(bytes);
    default:
        return QByteArray(bytes, PQgetlength(result, row, column));
    }
}

} // namespace

WireValues::WireValues(std::span<const SqlValue> values) : formats(values.size(), BinaryFormat)
{
    for (const SqlValue &value : values) {
        const bool isNumber = value.variant.typeId() == QMetaType::LongLong;
        QByteArray &bytes =
            kept.emplace_back(isNumber ? QByteArray(sizeof(qlonglong), 0) : value.variant.toByteArray());
        if (isNumber)
            qToBigEndian(value.variant.toLongLong(), bytes.data());
        const Oid type = isNumber ? Int8Type : BytesType;
        types.push_back(value.variant.isValid() ? type : 0);
        pointers.push_back(value.variant.isValid() ? bytes.constData() : nullptr);
        lengths.push_back(static_cast<int>(bytes.size()));
        size += bytes.size();
    }
}

Result<bool> visitAnswer(const PGresult *result, const Database::Visitor &visitor)
{
    int index = 0;
    const SqlRow::Cells cells = [&](int column) { return decodeCell(result, index, column); };
    for (; index < PQntuples(result); ++index) {
        SqlRow row(cells);
        LETO_TRY(more, visitor(row));
        if (!more)
            return false;
    }
    return true;
}

} // namespace leto
