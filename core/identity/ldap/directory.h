#pragma once

#include "core/identity/identity_provider.h"
#include "core/identity/options.h"

namespace leto {

/// An LDAP directory with OpenLDAP's or Active Directory's usual schema, always over TLS.
class Directory : public IdentityProvider {
public:
    /// Checks the options, and makes no connection yet. `stop` breaks off the calls in flight.
    static Result<std::unique_ptr<Directory>> make(const SignOnOptions &options, const std::stop_token &stop);

    /// Nobody if the name or the password is wrong, or the account is disabled.
    virtual Answer signIn(std::string_view name, std::string_view password) = 0;
};

} // namespace leto
