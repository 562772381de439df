#include "core/store/purge.h"

#include "core/store/engines.h"

namespace leto::store {

Result<std::int64_t> unpurgedGeneration(Database &database)
{
    return database.selectNumber("SELECT generation FROM store WHERE purged < generation");
}

Result<> purgeIfDue(Store &store)
{
    LETO_CHECK(store.beginRead());
    const Result<std::int64_t> due = unpurgedGeneration(store.database());
    store.rollback();
    if (!due || *due == 0)
        return due ? Result<>() : Failure(due.error());
    LETO_CHECK(store.purge());
    LETO_CHECK(store.beginWrite(Housekeeping, {}));
    // A failure here fails the commit.
    std::ignore = store.database().execute("UPDATE store SET purged = ? WHERE purged < ?", {*due, *due});
    return store.commit(0);
}

} // namespace leto::store
