#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace leto {

struct OidcOptions {
    /// Empty for no such provider.
    std::string issuer{};
    std::string client{};
    /// Empty for a public client.
    std::string secretFile{};
    std::string scopes = "openid profile email offline_access";
    std::string groupsClaim = "groups";
    /// NAME=VALUE, for the requests that begin a sign-in.
    std::vector<std::string> parameters{};
};

struct LdapOptions {
    /// Empty for no directory.
    std::string url{};
    std::string base{};
    /// If empty, `base`.
    std::string groupBase{};
    /// The account that searches. Empty to search anonymously.
    std::string bindDn{};
    std::string passwordFile{};
    /// What a person's entry must also match.
    std::string filter{};
};

/// At most one of the two providers is set.
struct SignOnOptions {
    OidcOptions oidc{};
    LdapOptions ldap{};
    /// A PEM file of the authorities to trust for the provider, instead of the system's.
    std::string caFile{};
    int recheckSeconds = 300;
    /// For each exchange with the provider.
    int timeoutSeconds = 5;
};

} // namespace leto
