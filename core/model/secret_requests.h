#pragma once

#include "core/model/requests.h"

namespace leto {

struct SecretKeyInfo {
    /// Empty until the store has made its key.
    std::string publicKey{};
    /// Whether the node that answered has the private half.
    bool usable = false;
    /// Values have been sealed, and the store's files may still hold them as they were. The next write tries again.
    bool purgeDue = false;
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
    LETO_REQUEST(Read, SecretKeyInfo);
};

/// Modify, on anything. Makes the store's key unless it has one.
struct MakeSecretKey {
    LETO_REQUEST(Write, SecretKeyInfo);
};

/// Release, on the namespace that the value was sealed for. Audited. Gives the item as a plain one.
struct RevealSecret {
    LETO_REQUEST(Write, Item);
    /// From a release, a gray change, a proposal, a plan or a draft.
    Item item;
};

/// Admin of everything. Makes a new key and seals all history to it. The earlier keys stay in the key file, so that
/// drafts, plans and backups which were sealed to them remain usable.
struct RotateSecretKey {
    LETO_REQUEST(Write, Rotation);
};

using SecretRequests = boost::mp11::mp_list<>;

} // namespace leto::request
