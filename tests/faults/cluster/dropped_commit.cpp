#include "core/service/handlers.h"

#include <atomic>

// The linker sends the API's calls of the submit handler here: see CMakeLists.txt.
namespace leto::test {

Result<Receipt> soundSubmit(Call &call, const request::Submit &request) asm("__real_" LETO_WRAPPED);
Result<Receipt> droppingSubmit(Call &call, const request::Submit &request) asm("__wrap_" LETO_WRAPPED);

/// Now and then it acknowledges releases that it has not stored.
Result<Receipt> droppingSubmit(Call &call, const request::Submit &request)
{
    static std::atomic<int> submits = 0;
    if (++submits % 10 != 0)
        return soundSubmit(call, request);
    Receipt receipt{request.change.id, {}};
    for (const ItemChangeSet &set : request.change.sets)
        receipt.outcomes.push_back(
            {set.namespaceId, set.address, set.action(), call.ledger.findById(set.namespaceId)->release + 1, true});
    return receipt;
}

} // namespace leto::test
