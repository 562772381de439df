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
    static constexpr Traits traits{Lane::Write, Feature::Rules, Body::Huge, Timeout::Long, Resend::IfNotRun};
    using Response = RuleReport;
    std::string app;
    /// The app's rules as they were read from Catalog::rules. Any others are a conflict.
    std::vector<Rule> base{};
    std::vector<Rule> rules{};
};

/// View; it covers the namespaces that the user may view. The released keys that break the app's rules.
struct CheckRules {
    static constexpr Traits traits{Lane::SlowRead, Feature::Rules, Body::Huge, Timeout::Long, Resend::Always};
    using Response = RuleReport;
    std::string app;
    /// Rules to try instead. They are not tried on secrets, whose values they could spell out.
    std::optional<std::vector<Rule>> rules{};
};

/// Any user. Covers the current releases that the user may view.
struct Search : SearchQuery {
    static constexpr Traits traits{Lane::SlowRead, Feature::Search, Body::Small, Timeout::Long, Resend::Always};
    using Response = SearchResults;
};

/// Release. Sets or moves the time at which an open proposal is released, with the caller's rights as they are then. It
/// must have any approval that it needs, and merge now. Revising the proposal voids the schedule.
struct ScheduleProposal {
    static constexpr Traits traits{Lane::Write, Feature::Schedules, Body::Small, Timeout::Long, Resend::IfNotRun};
    using Response = Proposal;
    ProposalId id = 0;
    /// Of the change that was read.
    std::string fingerprint{};
    Time time{};
    /// To findings that have come up since it was proposed. Any that come up later hold it.
    Consent accept{};
};

/// Release, or its author. Also clears a hold.
struct UnscheduleProposal {
    static constexpr Traits traits{Lane::Write, Feature::Schedules, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = Proposal;
    ProposalId id = 0;
};

/// Admin of everything.
struct ListWebhooks {
    static constexpr Traits traits{Lane::Read, Feature::Webhooks, Body::None, Timeout::Short, Resend::Always};
    using Response = WebhookSettings;
};

/// Admin of everything. The reply is the only place where the signing secret appears.
struct AddWebhook {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = IssuedWebhook;
    std::string url;
    Scope scope{};
    bool onRelease = true;
    bool onProposal = true;
};

/// Admin of everything. Its log goes too, with what was still to be delivered.
struct RemoveWebhook {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    WebhookId id = 0;
};

/// Admin of everything. Queues a test event.
struct TestWebhook {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = WebhookDelivery;
    WebhookId id = 0;
};

/// Admin of everything. Newest first. Attempts do not show in the feed of changes: ask again to see them.
struct ListWebhookDeliveries {
    static constexpr Traits traits{Lane::SlowRead, Feature::Webhooks, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<WebhookDelivery>;
    WebhookId id = 0;
    /// If set, only deliveries below this number: the next page.
    std::optional<std::int64_t> before{};
    std::size_t limit = 200;
};

/// Admin of everything. Gives a delivery that is no longer pending a new round of attempts.
struct RetryWebhookDelivery {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = WebhookDelivery;
    WebhookId id = 0;
    std::int64_t number = 0;
};

/// Only the store's owner, never through a server. Opens or closes a private network to the admins' webhooks.
struct AllowWebhookNetwork {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    /// ADDRESS or ADDRESS/BITS.
    std::string network;
    bool allowed = true;
};

/// Only on an embedded store; a server does this by itself. Releases the proposals whose time has come, and makes the
/// webhook attempts that are due.
struct RunDue {
    static constexpr Traits traits{Lane::Write, Feature::Schedules, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = DueWork;
};

/// Without the two that no server answers.
using GuardRequests =
    boost::mp11::mp_list<SetRules, CheckRules, Search, ScheduleProposal, UnscheduleProposal, ListWebhooks, AddWebhook,
                         RemoveWebhook, TestWebhook, ListWebhookDeliveries, RetryWebhookDelivery>;

} // namespace leto::request
