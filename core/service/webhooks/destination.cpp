#include "core/service/webhooks/destination.h"

#include "core/model/change/validate.h"
#include "core/model/ip_network.h"

namespace leto {
namespace {

template<typename Networks>
bool liesInAny(const IpNetwork &address, const Networks &networks)
{
    return std::ranges::any_of(networks, [&](std::string_view text) {
        const Result<IpNetwork> network = IpNetwork::parse(text);
        return network && network->contains(address);
    });
}

bool isPublicAddress(const IpNetwork &address)
{
    constexpr std::array Unicast{"0.0.0.0/0", "2000::/3"};
    // Special-purpose blocks, Azure's host address, and the IPv6 tunnels that can wrap any IPv4 address.
    constexpr std::array Special{"0.0.0.0/8",     "10.0.0.0/8",   "100.64.0.0/10",  "127.0.0.0/8",   "169.254.0.0/16",
                                 "172.16.0.0/12", "192.0.0.0/24", "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3",
                                 "168.63.129.16", "2001::/32",    "2002::/16"};
    return liesInAny(address, Unicast) && !liesInAny(address, Special);
}

} // namespace

Result<QUrl> parseWebhookUrl(std::string_view text)
{
    constexpr std::size_t LongestUrl = 2048;
    LETO_CHECK(validateLabel(QObject::tr("The URL"), text, LongestUrl));
    const QUrl url(toQString(text), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || url.port() == 0
        || (url.scheme() != u"http" && url.scheme() != u"https"))
        return fail(ErrorKind::Invalid, QObject::tr("A webhook needs a URL such as https://HOST/PATH"));
    if (!url.userInfo().isEmpty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("A webhook's URL cannot hold a user name or password: check its signature instead"));
    return url;
}

Result<> WebhookReach::check(std::string_view ipAddress) const
{
    constexpr std::array LinkLocal{"169.254.0.0/16", "fe80::/10"};
    LETO_TRY(address, IpNetwork::parse(ipAddress));
    if (isPublicAddress(address) || liesInAny(address, networks) || (byOwner && !liesInAny(address, LinkLocal)))
        return {};
    return fail(ErrorKind::Forbidden,
                QObject::tr("%1 is not a public address. Whoever owns the store can open it to webhooks with: "
                            "letoctl -c STORE webhook allow %1"),
                ipAddress);
}

} // namespace leto
