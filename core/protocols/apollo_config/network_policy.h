#pragma once

#include "core/model/ip_network.h"
#include "core/protocols/http.h"

namespace leto {

/// Whom a server trusts, and what it calls itself.
struct NetworkPolicy {
    /// Applications there may read without a signature, unless their app has enforced an access key.
    std::vector<IpNetwork> unsignedNetworks{};
    /// Only these peers' X-Forwarded headers count.
    std::vector<IpNetwork> trustedProxies{};
    /// The URL at which applications reach the server's root, with no slash at its end. Empty: as each request says.
    std::string advertisedUrl{};

    bool allowsUnsigned(std::string_view source) const;
    /// If the request's source is a trusted proxy, replaces it with the client that the proxies name.
    void identify(http::Request &request) const;
    /// The server's root as the client of an identified request reaches it, with no slash at its end.
    Result<std::string> rootUrlFor(const http::Request &request) const;
    /// The part of that URL's path which a proxy takes off, such as "/leto"; mostly empty.
    std::string_view pathPrefixFor(const http::Request &request) const;
};

/// Checks an http or https URL, and gives it as NetworkPolicy::advertisedUrl.
Result<std::string> parseAdvertisedUrl(std::string_view text);

} // namespace leto
