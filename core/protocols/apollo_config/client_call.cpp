#include "core/protocols/apollo_config/client_call.h"

#include "core/model/revisions.h"
#include "core/text/characters.h"
#include "core/wire/decode.h"

#include <charconv>

namespace leto {
namespace {

enum class UrlPart { Path, Query };

std::string unescaped(std::string_view text, UrlPart part)
{
    if (std::ranges::none_of(text, [](char c) { return c == '%' || c == '+'; }))
        return std::string(text);
    QByteArray bytes(text.data(), std::ssize(text));
    return (part == UrlPart::Query ? bytes.replace('+', ' ') : bytes).percentDecoded().toStdString();
}

/// Of the numbers that start the parts of the text, and that fit the type.
template<typename Number>
Number largestNumberIn(std::string_view text, char separator)
{
    Number largest = 0;
    while (!text.empty()) {
        const std::string_view part = trimmedStart(takePart(text, separator));
        Number number = 0;
        std::from_chars(part.data(), part.data() + part.size(), number);
        largest = std::max(largest, number);
    }
    return largest;
}

std::optional<ClientRoute> routeOf(std::span<const std::string_view> parts)
{
    if (parts.size() == 2 && parts[0] == "services" && parts[1] == "config")
        return ClientRoute::Discovery;
    if (parts.size() == 2 && parts[0] == "notifications" && parts[1] == "v2")
        return ClientRoute::Poll;
    if (parts.size() == 4 && parts[0] == "configs")
        return ClientRoute::Config;
    if (parts.size() == 4 && parts[0] == "served")
        return ClientRoute::Served;
    if (parts.size() == 4 && parts[0] == "configfiles")
        return ClientRoute::PropertiesFile;
    if (parts.size() == 5 && parts[0] == "configfiles" && (parts[1] == "json" || parts[1] == "raw"))
        return parts[1] == "json" ? ClientRoute::JsonFile : ClientRoute::RawFile;
    return std::nullopt;
}

void readClientQuery(ClientCall &call, std::string_view query)
{
    const bool isPoll = call.route == ClientRoute::Poll;
    while (!query.empty()) {
        std::string_view value = takePart(query, '&');
        const std::string_view name = takePart(value, '=');
        if (value.empty())
            continue;
        std::string text = unescaped(value, UrlPart::Query);

        if (name == "ip")
            call.reader.ip = std::move(text);
        else if (name == "label")
            call.reader.label = std::move(text);
        else if (name == "dataCenter")
            call.reader.dataCenter = std::move(text);
        else if (name == "releaseKey")
            call.releaseKey = std::move(text);
        else if (name == "messages")
            call.heardOf = revisionOfNotification(largestNumberIn<std::int32_t>(text, ':'));
        else if (name == "instance")
            call.reader.name = std::move(text);
        else if (name == "applied")
            call.applied = std::move(text);
        else if (name == "failure")
            call.failure = fromName<ApplyFailure>(text);
        else if (isPoll && name == "appId")
            call.reader.app = std::move(text);
        else if (isPoll && name == "cluster")
            call.reader.cluster = std::move(text);
        else if (isPoll && name == "notifications")
            call.notifications = std::move(text);
    }
}

/// APP, PROFILES and perhaps LABEL.
ClientCall springCallOf(const http::Request &request, std::span<const std::string_view> parts)
{
    ClientCall call{.route = ClientRoute::Spring, .name = unescaped(parts[1], UrlPart::Path)};
    call.reader.app = unescaped(parts[0], UrlPart::Path);
    call.reader.source = request.source;
    if (parts.size() > 2)
        call.reader.label = unescaped(parts[2], UrlPart::Path);
    if (const std::string_view cluster = request.header("Leto-Cluster"); !cluster.empty())
        call.reader.cluster = cluster;
    return call;
}

} // namespace

std::optional<ClientCall> parseClientCall(const http::Request &request)
{
    constexpr qsizetype MostParts = 7;
    QVarLengthArray<std::string_view, MostParts + 1> segments;
    // A client that appends its path to a URL which ends in a slash sends two.
    for (std::string_view path = request.path(); !path.empty() && segments.size() <= MostParts;) {
        if (const std::string_view segment = takePart(path, '/'); !segment.empty())
            segments.append(segment);
    }
    if ((segments.size() == 3 || segments.size() == 4) && segments[0] == "spring")
        return springCallOf(request, std::span(segments.data(), segments.size()).subspan(1));
    const bool namesEnv = segments.size() > 2 && segments[0] == "envs";
    const auto parts = std::span<const std::string_view>(segments.data(), segments.size()).subspan(namesEnv ? 2 : 0);
    const std::optional<ClientRoute> route = routeOf(parts);
    if (!route)
        return std::nullopt;
    ClientCall call{*route};
    call.reader.source = request.source;
    if (namesEnv) {
        call.reader.env = unescaped(segments[1], UrlPart::Path);
        call.envPrefix = segments[1].data() + segments[1].size() - request.target.data();
    }
    if (parts.size() > 2) {
        const auto names = parts.last(3);
        call.reader.app = unescaped(names[0], UrlPart::Path);
        call.reader.cluster = unescaped(names[1], UrlPart::Path);
        call.name = unescaped(names[2], UrlPart::Path);
    }
    readClientQuery(call, request.query());
    call.holds = largestNumberIn<Revision>(call.releaseKey, '+');
    return call;
}

std::string_view withoutPropertiesSuffix(std::string_view name)
{
    constexpr std::string_view Suffix = ".properties";
    const std::size_t stem = name.size() - std::min(name.size(), Suffix.size());
    return sameName(name.substr(stem), Suffix) ? name.substr(0, stem) : name;
}

Result<std::vector<Watch>> parseWatches(std::string_view notifications)
{
    const auto malformed = [] {
        return fail(ErrorKind::Invalid, QObject::tr("notifications must be a list such as %1"),
                    std::string_view(R"([{"namespaceName":"application","notificationId":-1}])"));
    };
    const Result<boost::json::value> list = wire::parseJson(notifications);
    if (!list || !list->is_array())
        return malformed();
    std::vector<Watch> watches;
    for (const boost::json::value &element : list->get_array()) {
        const boost::json::object *entry = element.if_object();
        const boost::json::value *name = entry ? entry->if_contains("namespaceName") : nullptr;
        const boost::json::value *known = entry ? entry->if_contains("notificationId") : nullptr;
        Watch watch;
        if (!name || !wire::decodeLeaf(*name, watch.name) || (known && !wire::decodeLeaf(*known, watch.known)))
            return malformed();
        if (!watch.name.empty())
            watches.push_back(std::move(watch));
    }
    if (watches.empty())
        return malformed();
    return watches;
}

} // namespace leto
