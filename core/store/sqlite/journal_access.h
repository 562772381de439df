#pragma once

namespace leto {

/// Makes SQLite create a database's WAL and journals with the access rights of the database itself.
void shareAccessWithJournals();

} // namespace leto
