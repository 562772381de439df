#pragma once

#include "core/model/records/delivery.h"
#include "core/model/requests/requests.h"

/// Access keys and instances.
namespace leto::request {

/// Release, on APP/ENV, with a token that may reveal secrets. The app must exist. This is the only time that the secret
/// is told.
struct CreateAccessKey {
    static constexpr Traits traits{Lane::Write, Feature::AccessKeys, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = IssuedAccessKey;
    std::string app;
    std::string env{};
    KeyMode mode = KeyMode::Enforce;
    std::string name{};
    /// A secret that applications have already, such as one from Apollo. If empty, a random one.
    std::string secret{};
    /// Where approval is required, the key waits for it. Without this or an emergency, it is refused there.
    bool propose = false;
    /// An admin's reason for making it without that approval.
    std::string emergency{};
};

/// Release, on the key's APP/ENV, as a person who is not its author. The last approval gives it the proposed mode.
struct ApproveAccessKey {
    static constexpr Traits traits{Lane::Write, Feature::AccessKeys, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = AccessKey;
    std::int64_t id = 0;
};

/// Any user. The keys in the scope (everything, APP or APP/ENV) whose APP/ENV the user may view, by app, environment
/// and age.
struct ListAccessKeys {
    static constexpr Traits traits{Lane::Read, Feature::AccessKeys, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<AccessKey>;
    Scope scope{};
};

/// Release, on the key's APP/ENV.
struct SetAccessKeyMode {
    static constexpr Traits traits{Lane::Write, Feature::AccessKeys, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::int64_t id = 0;
    KeyMode mode = KeyMode::Enforce;
};

/// Release, on the key's APP/ENV. Deleting the last key does not open the app to unsigned reads again.
struct DeleteAccessKey {
    static constexpr Traits traits{Lane::Write, Feature::AccessKeys, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::int64_t id = 0;
};

/// View. No revision tells of a change to the answer, so ask again to follow it.
struct ListInstances {
    static constexpr Traits traits{Lane::SlowRead, Feature::Instances, Body::None, Timeout::Short, Resend::Always};
    using Response = Delivery;
    std::string namespaceId;
};

/// View, on APP/ENV. The app's instances there, each once, without what they hold. Those whose `accessKey` is 0 do not
/// sign yet, and an enforced key would shut them out.
struct ListAppInstances {
    static constexpr Traits traits{Lane::SlowRead, Feature::Instances, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<Instance>;
    std::string app;
    std::string env{};
};

using DeliveryRequests = boost::mp11::mp_list<CreateAccessKey, ApproveAccessKey, ListAccessKeys, SetAccessKeyMode,
                                              DeleteAccessKey, ListInstances, ListAppInstances>;

} // namespace leto::request
