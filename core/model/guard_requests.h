#pragma once

#include "core/model/requests.h"
#include "core/model/search.h"
#include "core/model/webhook.h"

namespace leto {

/// A key that breaks a rule.
struct Breach {
    Address address;
    std::string key;
    /// In words: "db.* in every namespace: from 1 to 100".
    std::string rule{};
    /// A sentence that never quotes the value.
    std::string problem{};

    bool operator==(const Breach &) const = default;
};

struct RuleReport {
    /// The first thousand, in the order of their namespaces.
    std::vector<Breach> breaches{};
    std::size_t total = 0;
};

/// What one round of background work did.
struct DueWork {
    std::vector<ProposalId> released{};
    std::vector<ProposalId> held{};
    std::size_t delivered = 0;
    /// Attempts that failed, whether or not another will follow.
    std::size_t undelivered = 0;
};

} // namespace leto

/// Rules, search, schedules and webhooks.
namespace leto::request {

/// Admin of the whole app, since its environments share them. Replaces the app's rules, and reports the released keys
/// that break the new ones. Those stay as they are, and block no edit of other keys.
struct SetRules {
    LETO_REQUEST(Write, RuleReport);
    std::string app;
    /// The app's rules as they were read from Catalog::rules. Any others are a conflict.
    std::vector<Rule> base{};
    std::vector<Rule> rules{};
};

/// View; it covers the namespaces that the user may view. The released keys that break the app's rules.
struct CheckRules {
    LETO_REQUEST(SlowRead, RuleReport);
    std::string app;
    /// Rules to try instead. They are not tried on secrets, whose values they could spell out.
    std::optional<std::vector<Rule>> rules{};
};

/// Any user. Covers the current releases that the user may view.
struct Search : SearchQuery {
    LETO_REQUEST(SlowRead, SearchResults);
};

/// Release. Sets or moves the time at which an open proposal is released, with the caller's rights as they are then. It
/// must have any approval that it needs, and merge now. Revising the proposal voids the schedule.
struct ScheduleProposal {
    LETO_REQUEST(Write, Proposal);
    ProposalId id = 0;
    /// Of the change that was read.
    std::string fingerprint{};
    Time time{};
    /// To findings that have come up since it was proposed. Any that come up later hold it.
    Consent accept{};
};

/// Release, or its author. Also clears a hold.
struct UnscheduleProposal {
    LETO_REQUEST(Write, Proposal);
    ProposalId id = 0;
};

/// Admin of everything.
struct ListWebhooks {
    LETO_REQUEST(Read, WebhookSettings);
};

/// Admin of everything. The reply is the only place where the signing secret appears.
struct AddWebhook {
    LETO_REQUEST(Write, IssuedWebhook);
    std::string url;
    Scope scope{};
    bool onRelease = true;
    bool onProposal = true;
};

/// Admin of everything. Its log goes too, with what was still to be delivered.
struct RemoveWebhook {
    LETO_REQUEST(Write, void);
    WebhookId id = 0;
};

/// Admin of everything. Queues a test event.
struct TestWebhook {
    LETO_REQUEST(Write, WebhookDelivery);
    WebhookId id = 0;
};

/// Admin of everything. Newest first. Attempts do not show in the feed of changes: ask again to see them.
struct ListWebhookDeliveries {
    LETO_REQUEST(SlowRead, std::vector<WebhookDelivery>);
    WebhookId id = 0;
    /// If set, only deliveries below this number: the next page.
    std::optional<std::int64_t> before{};
    std::size_t limit = 200;
};

/// Admin of everything. Gives a delivery that is no longer pending a new round of attempts.
struct RetryWebhookDelivery {
    LETO_REQUEST(Write, WebhookDelivery);
    WebhookId id = 0;
    std::int64_t number = 0;
};

/// Only the store's owner, never through a server. Opens or closes a private network to the admins' webhooks.
struct AllowWebhookNetwork {
    LETO_REQUEST(Write, void);
    /// ADDRESS or ADDRESS/BITS.
    std::string network;
    bool allowed = true;
};

/// Only on an embedded store; a server does this by itself. Releases the proposals whose time has come, and makes the
/// webhook attempts that are due.
struct RunDue {
    LETO_REQUEST(Write, DueWork);
};

/// Without the two that no server answers.
using GuardRequests =
    boost::mp11::mp_list<SetRules, CheckRules, Search, ScheduleProposal, UnscheduleProposal, ListWebhooks, AddWebhook,
                         RemoveWebhook, TestWebhook, ListWebhookDeliveries, RetryWebhookDelivery>;

} // namespace leto::request
