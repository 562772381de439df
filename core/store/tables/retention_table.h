#pragma once

#include "core/model/records/retention.h"
#include "core/store/database.h"

namespace leto::store {

struct StoredRetention {
    Retention retention;
    /// When old records were last removed.
    Time swept{};
};

/// Those that have ever been set.
struct Retentions {
    static Result<Retentions> load(Database &database);
    const StoredRetention *find(Retained what) const;

    std::vector<StoredRetention> all;
};

Result<> saveRetention(Database &database, const StoredRetention &stored);

enum class Removal { CountOnly, Remove };
/// Returns how many records of the kind are older than the time. The newest proposal and audit record stay, so that no
/// number is given twice.
Result<std::size_t> removeOlderThan(Database &database, Retained what, Time time, Removal removal);

} // namespace leto::store
