#pragma once

#include "core/service/call.h"

/// Whose a sealed value is. That is written inside it, so nobody can take it to where they have more rights.
namespace leto::service {

struct SecretSource {
    /// Unset for a namespace that this store does not know.
    std::optional<Address> address{};
    /// Empty if none lives at the address.
    std::string namespaceId{};

    bool is(const NamespaceInfo &info) const;
    bool mayReveal(const Call &call) const;
    Result<> requireReveal(const Call &call) const;
    std::string toString() const;
};

struct OpenedSecret {
    std::string value;
    SecretSource source;
};

/// Asks for no rights. Errors name the key.
Result<OpenedSecret> openSecret(Ledger &ledger, const Item &item);

} // namespace leto::service
