#pragma once

#include "core/store/database.h"

#include <libpq-fe.h>

#include <vector>

/// Values to and from PostgreSQL's binary format.
namespace leto {

inline constexpr int BinaryFormat = 1;

/// Values as libpq takes them.
struct WireValues {
    explicit WireValues(std::span<const SqlValue> values);

    std::vector<QByteArray> kept{};
    std::vector<Oid> types{};
    std::vector<const char *> pointers{};
    std::vector<int> lengths{};
    std::vector<int> formats;
    std::size_t size = 0;
};

/// Returns whether the visitor wants more rows.
Result<bool> visitAnswer(const PGresult *result, const Database::Visitor &visitor);

} // namespace leto
