#pragma once

#include "core/model/requests/schedule_requests.h"
#include "core/model/requests/webhook_requests.h"
#include "core/service/ledger.h"
#include "core/service/webhooks/destination.h"
#include "core/store/tables/webhook_tables.h"

#include <set>

/// The transactions of background work.
namespace leto {

/// A delivery that this node has leased: its row is not due again, for any node, until the attempt must have ended.
struct WebhookAttempt {
    /// As the lease left it.
    WebhookDelivery delivery;
    store::WebhookMessage message;
    std::string url;
    std::string secret;
    WebhookReach reach;
    WebhookFormat format = WebhookFormat::Leto;
};

struct AttemptOutcome {
    enum Kind { Delivered, Failed, Interrupted };

    Kind kind = Failed;
    QString result{};
};

struct TakenWork {
    DueWork done{};
    std::vector<WebhookAttempt> attempts{};
    /// Webhooks whose URL and secret this node cannot open. Their deliveries wait, and lose no attempt.
    std::vector<WebhookId> unopened{};
};

/// Only reads, so that an idle node never takes the lock.
Result<bool> isAnythingDue(Ledger &ledger, Time now, const std::set<WebhookId> &skipped);

/// Carries out one schedule that is due, removes old records, and leases one due delivery of each webhook that is not
/// skipped, and has not used up what its chat service takes in a minute.
Result<TakenWork> takeDueWork(Ledger &ledger, Time now, const std::set<WebhookId> &skipped);

/// Ends a lease, unless it ran out and another node has taken the delivery.
Result<> recordAttempt(Ledger &ledger, Time now, const WebhookAttempt &attempt, const AttemptOutcome &outcome);

} // namespace leto
