#include "core/service/catalog/retention.h"

#include "core/store/tables/activity_table.h"
#include "core/store/tables/retention_table.h"

namespace leto::service {
namespace {

constexpr std::int64_t MostRetainedDays = 36'500;

bool isDue(const store::StoredRetention &stored, Time now)
{
    return stored.retention.days > 0 && now - stored.swept >= std::chrono::hours(1);
}

Result<std::size_t> removeOld(Ledger &ledger, const Retention &retention, Time now, store::Removal removal)
{
    if (retention.days == 0)
        return 0;
    return store::removeOlderThan(ledger.database(), retention.what, now - std::chrono::days(retention.days), removal);
}

Result<std::size_t> sweep(Call &call, const Retention &retention, Time now)
{
    LETO_TRY(count, removeOld(call.ledger, retention, now, store::Removal::Remove));
    LETO_CHECK(store::saveRetention(call.ledger.database(), {retention, now}));
    // The hourly removal of audit records would leave one of its own each time.
    if (count > 0 && retention.what != Retained::Audit)
        LETO_CHECK(call.audit("remove-old", "*", fill(QStringLiteral("%1: %2"), nameOf(retention.what), count)));
    return count;
}

} // namespace

Result<std::vector<Retention>> handle(Call &call, const request::ListRetention &)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(retentions, call.ledger.settings<store::Retentions>());
    std::vector<Retention> all;
    for (const Retained what : {Retained::Receipts, Retained::Proposals, Retained::Audit}) {
        const store::StoredRetention *stored = retentions->find(what);
        all.push_back(stored ? stored->retention : Retention{what});
    }
    return all;
}

Result<std::size_t> handle(Call &call, const request::SetRetention &request)
{
    if (!call.isOwner())
        return fail(ErrorKind::Forbidden,
                    QObject::tr("Only the store's owner decides how long records are kept. Run this on the store "
                                "itself, with letoctl -c STORE"));
    if (request.days < 0 || request.days > MostRetainedDays)
        return fail(ErrorKind::Invalid, QObject::tr("Records can be kept for 1 to %1 days, or forever"),
                    MostRetainedDays);
    if (request.dryRun)
        return removeOld(call.ledger, request, call.now, store::Removal::CountOnly);
    LETO_TRY(count, sweep(call, request, call.now));
    LETO_CHECK(call.ledger.accessChanged());
    LETO_CHECK(call.audit("retention", "*",
                          request.days == 0 ? fill(QStringLiteral("%1: for good"), nameOf(request.what))
                                            : fill(QStringLiteral("%1: %2 days"), nameOf(request.what), request.days)));
    return count;
}

Result<bool> isRemovalDue(Ledger &ledger, Time now)
{
    LETO_TRY(retentions, store::Retentions::load(ledger.database()));
    return std::ranges::any_of(retentions.all,
                               [now](const store::StoredRetention &stored) { return isDue(stored, now); });
}

Result<> removeIfDue(Ledger &ledger, Time now)
{
    LETO_TRY(retentions, store::Retentions::load(ledger.database()));
    const Caller caller = Caller::local();
    Call call(ledger, caller);
    for (const store::StoredRetention &stored : retentions.all) {
        if (isDue(stored, now))
            LETO_CHECK(sweep(call, stored.retention, now));
    }
    return {};
}

Result<> refuseIfReceiptIsRemoved(Ledger &ledger, const std::string &changeId)
{
    LETO_TRY(retentions, ledger.settings<store::Retentions>());
    if (!retentions->find(Retained::Receipts))
        return {};
    LETO_TRY(records, store::findChanges(ledger.database(), changeId));
    const auto same = std::ranges::find(records, changeId, &ChangeRecord::changeId);
    if (same == records.end())
        return {};
    return fail(ErrorKind::Invalid,
                QObject::tr("A change with the id %1 was released at %2, and its receipt is no longer kept. Nothing "
                            "was written"),
                changeId, toLocalString(same->time));
}

} // namespace leto::service
