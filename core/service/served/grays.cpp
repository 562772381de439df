#include "core/service/served/grays.h"

#include "core/formats/plan/plan.h"
#include "core/service/handlers.h"
#include "core/service/served/served_handlers.h"
#include "core/store/damage.h"
#include "core/store/tables/served_tables.h"

namespace leto::service {

Result<std::optional<Gray>> loadGray(Ledger &ledger, const NamespaceInfo &info)
{
    if (info.gray == 0)
        return std::optional<Gray>();
    LETO_TRY(stored, store::loadGray(ledger.database(), info.id));
    if (stored) {
        if (Result<Change> plan = readPlan(stored->plan); plan && plan->sets.size() == 1) {
            ItemChangeSet &set = plan->sets.front();
            return std::optional(Gray{info.address, info.id, info.gray, plan->title, plan->author, stored->time,
                                      set.audience(), std::move(set.entries)});
        }
    }
    return store::damagedGray(info.address);
}

Result<std::optional<Gray>> handle(Call &call, const request::GetGray &request)
{
    LETO_TRY(info, findNamespace(call, request.namespaceId));
    return loadGray(call.ledger, info);
}

} // namespace leto::service
