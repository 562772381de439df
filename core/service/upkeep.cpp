#include "core/formats/plan.h"
#include "core/service/grays.h"
#include "core/service/secrets.h"
#include "core/service/upkeep_handlers.h"
#include "core/store/log_check.h"
#include "core/store/proposal_tables.h"

namespace leto::service {
namespace {

template<typename T>
void noteIfDamaged(const Result<T> &result, CheckReport &report)
{
    if (!result)
        report.damages.push_back(toUtf8(result.error().message));
}

void checkSecrets(Ledger &ledger, const NamespaceInfo &info, const Snapshot &items, CheckReport &report)
{
    for (const Row &row : items) {
        if (row.item->isSecret() && !clearValue(ledger, *row.item))
            report.damages.push_back(toUtf8(fill(QObject::tr("%1: the secret %2 cannot be opened"),
                                                 info.address.toString(), inQuotes(row.item->key))));
    }
}

Result<> checkProposedPlans(Database &database, CheckReport &report)
{
    return store::visitProposals(database, {}, {}, [&](const Proposal &proposal) {
        const Result<std::string> plan = store::loadProposedPlan(database, proposal.id);
        if (plan && !readPlan(*plan))
            report.damages.push_back(
                toUtf8(fill(QObject::tr("The change of proposal %1 cannot be read"), proposal.id)));
        return plan.has_value();
    });
}

} // namespace

Result<CheckReport> handle(Call &call, const request::CheckStore &)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    Ledger &ledger = call.ledger;
    if (ledger.storeId().empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no store at %1"), ledger.store().options().path);
    // From the table, because what is held in memory would hide a row that has been damaged since it was read.
    LETO_TRY(namespaces, store::loadNamespacesSince(ledger.database(), INT64_MIN));
    std::ranges::sort(namespaces, {}, [](const NamespaceInfo &info) { return info.address.toString(); });
    CheckReport report;
    const Result<> hasKey = checkSecretKey(ledger);
    noteIfDamaged(hasKey, report);
    for (const NamespaceInfo &info : namespaces) {
        LETO_TRY(items, store::checkLog(ledger.database(), info, report));
        if (items && hasKey)
            checkSecrets(ledger, info, *items, report);
        noteIfDamaged(loadGray(ledger, info), report);
    }
    noteIfDamaged(checkProposedPlans(ledger.database(), report), report);
    LETO_CHECK(store::checkTables(ledger.database(), report));
    return report;
}

} // namespace leto::service
