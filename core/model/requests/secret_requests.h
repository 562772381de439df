#pragma once

#include "core/model/requests/requests.h"

namespace leto {

struct SecretKeyInfo {
    /// Empty until the store has made its key.
    std::string publicKey{};
    /// Whether the node that answered has the private half.
    bool usable = false;
};

struct Rotation {
    std::string publicKey{};
    /// How many had a secret in their history.
    std::size_t namespaces = 0;
};

} // namespace leto

/// Secrets and their key.
namespace leto::request {

/// Any user.
struct GetSecretKey {
    static constexpr Traits traits{Lane::Read, Feature::Secrets, Body::None, Timeout::Short, Resend::Always};
    using Response = SecretKeyInfo;
};

/// Modify, on anything. Makes the store's key unless it has one.
struct MakeSecretKey {
    static constexpr Traits traits{Lane::Write, Feature::Secrets, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = SecretKeyInfo;
};

/// View, on the address, which need not exist yet. The keys whose values are sealed there, sorted: its secrets, and
/// those that would be secret if they were added.
struct ListSecretKeys {
    static constexpr Traits traits{Lane::Read, Feature::Secrets, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<std::string>;
    Address address;
};

/// Release, on the namespace that the value was sealed for. Audited. Gives the item as a plain one.
struct RevealSecret {
    static constexpr Traits traits{Lane::Write, Feature::Secrets, Body::Large, Timeout::Short, Resend::IfNotRun};
    using Response = Item;
    /// From a release, a gray change, a proposal, a plan or a draft.
    Item item;
};

/// Release, on the namespaces that the values were sealed for. The keys of those `held` secrets whose value is that of
/// the secret at the same position in `given`.
struct MatchSecrets {
    static constexpr Traits traits{Lane::SlowRead, Feature::Secrets, Body::Huge, Timeout::Long, Resend::Always};
    using Response = std::vector<std::string>;
    std::vector<Item> held;
    std::vector<Item> given{};
};

/// Admin of everything. Makes a new key and seals all history to it. The earlier keys stay in the key file, so that
/// drafts, plans and backups which were sealed to them remain usable.
struct RotateSecretKey {
    static constexpr Traits traits{Lane::Write, Feature::Secrets, Body::Small, Timeout::Hour, Resend::IfNotRun};
    using Response = Rotation;
};

using SecretRequests =
    boost::mp11::mp_list<GetSecretKey, MakeSecretKey, ListSecretKeys, RevealSecret, MatchSecrets, RotateSecretKey>;

} // namespace leto::request
