#include "core/model/change/audience.h"

#include "core/model/change/digest.h"
#include "core/model/change/validate.h"
#include "core/model/ip_network.h"

#include <QStringList>

namespace leto {
namespace {

constexpr std::string_view AnyAddress = "*";
constexpr std::size_t MostAudienceParts = 1000;
constexpr std::size_t LabelCharacters = 128;

/// From 0 to 99, and always the same for one namespace and address or label.
std::int64_t percentileOf(std::string_view namespaceId, std::string_view trait)
{
    return std::stoll(digest(std::string(namespaceId).append("/").append(trait)).substr(0, 12), nullptr, 16) % 100;
}

Result<> validateAudienceRule(const AudienceRule &rule)
{
    if (!rule.app.empty())
        LETO_CHECK(validateName(rule.app));
    for (const std::string &ip : rule.ips) {
        if (ip != AnyAddress)
            LETO_CHECK(IpNetwork::parse(ip));
    }
    for (const std::string &label : rule.labels) {
        if (label.empty())
            return fail(ErrorKind::Invalid, QObject::tr("A client's label cannot be empty"));
        LETO_CHECK(validateLabel(QObject::tr("A client's label"), label, LabelCharacters));
    }
    for (const std::int64_t percent : {rule.percent, rule.labelPercent}) {
        if (percent < 0 || percent > 100)
            return fail(ErrorKind::Invalid, QObject::tr("The percentage must be from 0 to 100, not %1"), percent);
    }
    return {};
}

} // namespace

Result<> validateAudience(const Audience &audience)
{
    std::size_t parts = 0;
    for (const AudienceRule &rule : audience) {
        parts += std::max<std::size_t>(1, rule.ips.size() + rule.labels.size());
        if (parts > MostAudienceParts)
            return fail(ErrorKind::Invalid,
                        QObject::tr("An audience has at most %1 addresses and labels. Use a network"),
                        MostAudienceParts);
        LETO_CHECK(validateAudienceRule(rule));
    }
    return {};
}

bool isChosen(const Audience &audience, std::string_view namespaceId, const ClientTraits &client)
{
    const Result<IpNetwork> address = IpNetwork::parse(client.ip);
    const auto hasAddress = [&](const std::string &ip) {
        if (ip == AnyAddress)
            return true;
        // An IPv4 address has one spelling, and a list of them is gone through on every read.
        if (ip.find_first_of(":/") == std::string::npos && client.ip.find_first_of(":/") == std::string_view::npos)
            return ip == client.ip;
        const Result<IpNetwork> network = IpNetwork::parse(ip);
        return address && network && network->contains(*address);
    };
    const auto isInShare = [namespaceId](std::string_view trait, std::int64_t percent) {
        return percent > 0 && percentileOf(namespaceId, trait) < percent;
    };
    return std::ranges::any_of(audience, [&](const AudienceRule &rule) {
        return (rule.app.empty() || sameName(rule.app, client.app))
            && (std::ranges::count(rule.labels, client.label) > 0 || std::ranges::any_of(rule.ips, hasAddress)
                || isInShare(client.ip, rule.percent)
                || (!client.label.empty() && isInShare(client.label, rule.labelPercent)));
    });
}

QString describeAudience(const Audience &audience)
{
    QStringList rules;
    for (const AudienceRule &rule : audience) {
        QStringList parts;
        for (const std::string &ip : rule.ips)
            parts.append(ip == AnyAddress ? QObject::tr("any address") : printable(ip));
        for (const std::string &label : rule.labels)
            parts.append(fill(QObject::tr("label %1"), label));
        if (rule.percent > 0)
            parts.append(QString::number(rule.percent) + u'%');
        if (rule.labelPercent > 0)
            parts.append(fill(QObject::tr("%1 of the labels"), QString::number(rule.labelPercent) + u'%'));
        if (!parts.isEmpty())
            rules.append((rule.app.empty() ? QString() : printable(rule.app) + ": ") + parts.join(", "));
    }
    return rules.isEmpty() ? QObject::tr("no client") : rules.join("; ");
}

} // namespace leto
