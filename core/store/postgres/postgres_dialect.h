#pragma once

#include <string>
#include <string_view>

namespace leto {

/// A statement in the store's subset of SQLite's dialect, for PostgreSQL. What SQLite keeps in its file's header is a
/// row of the table leto_header there. PostgreSQL's own syntax passes unchanged.
std::string toPostgresDialect(std::string_view sql);

} // namespace leto
