#pragma once

#include "core/model/change/gray.h"
#include "core/model/requests/requests.h"

/// Gray changes and public namespaces.
namespace leto::request {

/// View. Nothing if the namespace has no gray change.
struct GetGray {
    static constexpr Traits traits{Lane::Read, Feature::Gray, Body::None, Timeout::Short, Resend::Always};
    using Response = std::optional<Gray>;
    std::string namespaceId;
};

/// Admin of the app. Submits sharingOf(). No other app may have a namespace of that name: so a name cannot be made
/// public while it is another's, nor private while it is overridden.
struct SetPublic {
    static constexpr Traits traits{Lane::Write, Feature::Sharing, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::string app;
    std::string name{};
    bool isPublic = true;
    Consent accept{};
};

/// View, on the address, which need not exist yet. The release of the public namespace that it overrides, from the
/// same cluster or else the default one; nothing if there is none.
struct ReadInherited {
    static constexpr Traits traits{Lane::Read, Feature::Sharing, Body::None, Timeout::Short, Resend::Always};
    using Response = std::optional<NamespaceState>;
    Address address;
};

/// View, on the address and on the cluster that supplies it. What a client of that app and cluster gets if no gray
/// change chooses it, with secrets sealed. The info and the release are those of the app's own namespace, if it has
/// one.
struct ReadServed {
    static constexpr Traits traits{Lane::Read, Feature::Sharing, Body::None, Timeout::Short, Resend::Always};
    using Response = NamespaceState;
    Address address;
};

using ServedRequests = boost::mp11::mp_list<GetGray, SetPublic, ReadInherited, ReadServed>;

} // namespace leto::request
