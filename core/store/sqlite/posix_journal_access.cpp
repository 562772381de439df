#include "core/store/sqlite/journal_access.h"

namespace leto {

// SQLite copies the mode by itself.
void shareAccessWithJournals() {}

} // namespace leto
