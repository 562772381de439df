#include "core/store/purge.h"

#include "core/store/engines.h"
#include "core/store/tables/tables.h"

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
    if (const auto noted = tables::Identity.update(store.database(), "WHERE purged < ?", {*due}, {{"purged", *due}});
        !noted) {
        store.rollback();
        return Failure(noted.error());
    }
    return store.commit(0);
}

} // namespace leto::store
