#include "core/protocols/apollo_config/network_policy.h"

#include "core/text/characters.h"

#include <QUrl>

namespace leto {
namespace {

bool isWithin(std::span<const IpNetwork> networks, std::string_view source)
{
    if (networks.empty())
        return false;
    const Result<IpNetwork> address = IpNetwork::parse(source);
    return address
        && std::ranges::any_of(networks, [&](const IpNetwork &network) { return network.contains(*address); });
}

/// Some proxies write 10.0.0.7:4711 or [2001:db8::7]:4711.
std::string_view withoutPort(std::string_view hop)
{
    if (hop.starts_with('['))
        return hop.substr(1, hop.find(']') - 1);
    return std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop;
}

/// What the proxy nearest to the client says.
std::string_view forwarded(const http::Request &request, std::string_view header)
{
    const std::string_view list = request.isProxied ? request.header(header) : std::string_view();
    return trimmed(list.substr(0, list.find(',')));
}

bool holdsOnly(std::string_view text, std::string_view punctuation)
{
    return std::ranges::all_of(text, [punctuation](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')
            || punctuation.find(c) != std::string_view::npos;
    });
}

} // namespace

bool NetworkPolicy::allowsUnsigned(std::string_view source) const
{
    return isWithin(unsignedNetworks, source);
}

void NetworkPolicy::identify(http::Request &request) const
{
    request.isProxied = isWithin(trustedProxies, request.source);
    if (!request.isProxied)
        return;
    std::string hops;
    for (const auto &[name, value] : request.headers) {
        if (sameName(name, "X-Forwarded-For"))
            hops.append(",").append(value);
    }
    // Each proxy adds its peer at the end. What stands before the first stranger is only that stranger's word.
    for (std::string_view rest = hops; !rest.empty() && isWithin(trustedProxies, request.source);) {
        const std::size_t comma = rest.rfind(',');
        const std::string_view hop = withoutPort(trimmed(rest.substr(comma + 1)));
        request.source = holdsOnly(hop, ".:") && IpNetwork::parse(hop) ? hop : "unknown";
        rest = rest.substr(0, comma);
    }
}

std::string_view NetworkPolicy::pathPrefixFor(const http::Request &request) const
{
    if (const std::string_view url = advertisedUrl; !url.empty())
        return url.substr(std::min(url.find('/', url.find("//") + 2), url.size()));
    const std::string_view prefix = forwarded(request, "X-Forwarded-Prefix");
    return prefix.starts_with('/') && holdsOnly(prefix, "/._~-") ? prefix.substr(0, prefix.find_last_not_of('/') + 1)
                                                                 : std::string_view();
}

Result<std::string> NetworkPolicy::rootUrlFor(const http::Request &request) const
{
    if (!advertisedUrl.empty())
        return advertisedUrl;
    std::string_view host = forwarded(request, "X-Forwarded-Host");
    if (host.empty())
        host = request.header("Host");
    if (host.empty() || !holdsOnly(host, "._-:[]"))
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is not a host name. Send a Host header, or start letod with --advertise URL"),
                    inQuotes(host));
    const std::string_view scheme = forwarded(request, "X-Forwarded-Proto");
    const bool isSecure = scheme.empty() ? request.isTls : sameName(scheme, "https");
    std::string url = isSecure ? "https://" : "http://";
    if (const std::string_view port = forwarded(request, "X-Forwarded-Port"); toQString(port).toUShort() != 0) {
        const std::size_t colon = host.rfind(':');
        url += host.ends_with(']') ? host : host.substr(0, colon);
        if (port != (isSecure ? "443" : "80"))
            url += ':' + std::to_string(toQString(port).toUShort());
    } else {
        url += host;
    }
    return url.append(pathPrefixFor(request));
}

Result<std::string> parseAdvertisedUrl(std::string_view text)
{
    const QUrl url(toQString(text), QUrl::StrictMode);
    if (!url.isValid() || (url.scheme() != "http" && url.scheme() != "https") || url.host().isEmpty() || url.hasQuery()
        || url.hasFragment() || !url.userInfo().isEmpty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("Write a URL such as https://config.example.com, with no user or query"));
    std::string root = url.toEncoded().toStdString();
    root.erase(root.find_last_not_of('/') + 1);
    return root;
}

} // namespace leto
