#include "core/formats/plan/plan.h"
#include "core/service/catalog/upkeep_handlers.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/service/secrets/secrets.h"
#include "core/service/served/grays.h"
#include "core/store/log/log_check.h"
#include "core/store/tables/delivery_tables.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/webhook_tables.h"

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

Result<> checkCredentialsOpen(Ledger &ledger, CheckReport &report)
{
    LETO_TRY(access, store::AccessKeys::load(ledger.database()));
    for (const store::StoredKey &stored : access.keys) {
        if (!openStoredCredential(ledger, stored.secret))
            report.damages.push_back(
                toUtf8(fill(QObject::tr("The secret of the access key %1 cannot be opened"), stored.key.id)));
    }
    LETO_TRY(webhooks, store::Webhooks::load(ledger.database()));
    for (const IssuedWebhook &stored : webhooks.all) {
        if (!openStoredCredential(ledger, stored.secret) || !openStoredCredential(ledger, stored.webhook.url))
            report.damages.push_back(
                toUtf8(fill(QObject::tr("The secret of the webhook %1 cannot be opened"), stored.webhook.id)));
    }
    return {};
}

/// Those that can be sealed are about to be, so they are no fault.
Result<> checkNoCredentialStaysClear(Ledger &ledger)
{
    LETO_TRY(count, countClearCredentials(ledger));
    if (const Result<> sealable = count == 0 ? Result<>() : checkCredentialsCanBeSealed(ledger); !sealable)
        return fail(ErrorKind::Invalid,
                    QObject::tr("Access keys and webhooks whose secrets are stored in clear: %1. They still work. %2. "
                                "Then letod, or any letoctl command on the store itself, seals them"),
                    count, sealable.error().message);
    return {};
}

Result<> checkProposedPlans(Database &database, CheckReport &report)
{
    return store::visitProposals(database, {}, {}, [&](const Proposal &proposal) {
        const Result<std::string> plan = store::loadProposedPlan(database, proposal.id);
        if (!plan || !readPlan(*plan))
            report.damages.push_back(
                toUtf8(fill(QObject::tr("The change of proposal %1 cannot be read"), proposal.id)));
        return true;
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
    if (hasKey)
        noteIfDamaged(checkCredentialsOpen(ledger, report), report);
    noteIfDamaged(checkNoCredentialStaysClear(ledger), report);
    noteIfDamaged(checkProposedPlans(ledger.database(), report), report);
    LETO_TRY(identity, store::loadIdentity(ledger.database()));
    noteIfDamaged(store::verifyNamespaceCount(ledger.database(), identity), report);
    noteIfDamaged(store::verifyGuardCount(ledger.database(), identity), report);
    LETO_CHECK(store::checkTables(ledger.database(), report));
    return report;
}

} // namespace leto::service
