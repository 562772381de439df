#pragma once

#include "core/client/nacos/config_map.h"

#include <unordered_map>

namespace leto::nacos {

/// A config as it was just read.
struct Found {
    ConfigKey key;
    /// Deleted if the config is gone.
    NamespaceInfo info;
    Config config{};
    Release release{};

    Result<NamespaceState> state() const;
};

/// What is known of a server's configs. A listing tells only their names, and whether their content has changed. A
/// release is learnt when its config is read, and until then the revision is 0. Thread-safe.
class Directory {
public:
    using MapPtr = std::shared_ptr<const ConfigMap>;

    Directory(Server &server, Server::Progress progress, std::function<void()> onChange);

    /// The last listing's. It asks the server only if there is none.
    Result<MapPtr> known();
    /// Lists the server, unless that was done within Settings::listingAge.
    Result<MapPtr> recent();
    Result<MapPtr> refresh();
    /// The next recent() lists the server again.
    void expire() { m_isExpired = true; }
    /// What another layout would make of the last listing.
    Result<FileListing> tryLayout(const std::string &layout);

    Catalog catalog(const Scope &scope);
    Revision revision();
    /// Null if the last listing did not have it.
    std::optional<Found> find(const std::string &id);
    /// Fills in each from the server, unless it was read within Settings::listingAge.
    Result<> read(std::span<Found> configs);
    /// After a write to it: the next read() and the next listing ask the server.
    void forget(const std::string &id);

private:
    using Clock = std::chrono::steady_clock;

    struct Known {
        ConfigKey key;
        NamespaceInfo info;
        std::string tag{};
        /// As last read, and unset once it is known to have changed.
        std::optional<Config> config{};
        Release release{};
        Clock::time_point read{};
    };

    /// For configs that have changed since they were last read.
    Result<> readReleases(std::span<Found *const> changed);

    Server &m_server;
    const Server::Progress m_progress;
    const std::function<void()> m_onChange;
    std::atomic<bool> m_isExpired = true;
    /// Held during a listing, and guards the next two.
    std::recursive_mutex m_listing;
    Clock::time_point m_listed;
    Listing m_lastListing;
    std::mutex m_mutex;
    MapPtr m_map;
    std::unordered_map<std::string, Known> m_known;
    Revision m_revision = 0;
};

} // namespace leto::nacos
