#pragma once

#include "core/model/change/change.h"
#include "core/model/records/delivery.h"
#include "core/protocols/http.h"
#include "core/service/served/reader.h"

/// What an application asks, in Apollo's client protocol or Spring Cloud Config's.
namespace leto {

/// Served is Leto's own addition, for a client that reports what it has applied.
enum class ClientRoute { Discovery, Config, PropertiesFile, JsonFile, RawFile, Poll, Served, Spring };

/// As metrics and the log name them.
template<>
struct EnumNames<ClientRoute> {
    static constexpr std::array<std::string_view, 8> values{
        "/services/config", "/configs",          "/configfiles", "/configfiles/json",
        "/configfiles/raw", "/notifications/v2", "/served",      "/spring"};
};

struct ClientCall {
    ClientRoute route = ClientRoute::Discovery;
    /// The length of "/envs/ENV" at the start of the target; 0 if it has none, and then `reader.env` is empty.
    std::size_t envPrefix = 0;
    /// Nothing in it has been checked yet.
    Reader reader{};
    /// The namespace, as it was spelt. For Spring, the profiles.
    std::string name{};
    std::string releaseKey{};
    std::string notifications{};
    /// The latest revision in its release key, and in the notification that it repeats.
    Revision holds = 0;
    Revision heardOf = 0;
    /// For Served: the receipt of what it has applied, and why it has not applied what `releaseKey` names.
    std::string applied{};
    std::optional<ApplyFailure> failure{};

    /// Whether a 304 would leave it with something.
    bool hasRelease() const
    {
        return (route == ClientRoute::Config || route == ClientRoute::Served) && !releaseKey.empty();
    }
};

/// Nothing if the path is not one of the protocol's.
std::optional<ClientCall> parseClientCall(const http::Request &request);

/// The name of the namespace that a client means.
std::string_view withoutPropertiesSuffix(std::string_view name);

/// One namespace of a long poll.
struct Watch {
    /// As it was spelt.
    std::string name;
    std::int64_t known = -1;

    bool operator==(const Watch &) const = default;
};

Result<std::vector<Watch>> parseWatches(std::string_view notifications);

} // namespace leto
