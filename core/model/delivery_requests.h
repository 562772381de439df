#pragma once

#include "core/model/delivery.h"
#include "core/model/requests.h"

/// Access keys and instances.
namespace leto::request {

/// Release, on APP/ENV. The app must exist. This is the only time that the secret is told.
struct CreateAccessKey {
    LETO_REQUEST(Write, IssuedAccessKey);
    std::string app;
    std::string env{};
    KeyMode mode = KeyMode::Enforce;
    std::string name{};
    /// A secret that applications have already, such as one from Apollo. If empty, a random one.
    std::string secret{};
};

/// Any user. The keys in the scope (everything, APP or APP/ENV) whose APP/ENV the user may view, by app, environment
/// and age.
struct ListAccessKeys {
    LETO_REQUEST(Read, std::vector<AccessKey>);
    Scope scope{};
};

/// Release, on the key's APP/ENV.
struct SetAccessKeyMode {
    LETO_REQUEST(Write, void);
    std::int64_t id = 0;
    KeyMode mode = KeyMode::Enforce;
};

/// Release, on the key's APP/ENV. Deleting the last key does not open the app to unsigned reads again.
struct DeleteAccessKey {
    LETO_REQUEST(Write, void);
    std::int64_t id = 0;
};

/// View. No revision tells of a change to the answer, so ask again to follow it.
struct ListInstances {
    LETO_REQUEST(SlowRead, Delivery);
    std::string namespaceId;
};

/// View, on APP/ENV. The app's instances there, each once, without what they hold. Those whose `accessKey` is 0 do not
/// sign yet, and an enforced key would shut them out.
struct ListAppInstances {
    LETO_REQUEST(SlowRead, std::vector<Instance>);
    std::string app;
    std::string env{};
};

using DeliveryRequests = boost::mp11::mp_list<CreateAccessKey, ListAccessKeys, SetAccessKeyMode, DeleteAccessKey,
                                              ListInstances, ListAppInstances>;

} // namespace leto::request
