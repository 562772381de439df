#pragma once

#include "core/store/store_health.h"

#include <array>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace leto {

/// What /metrics shows. Thread-safe. No label comes from a client or names anything in the store.
class Metrics {
public:
    /// `method` and `route` must outlive this object.
    void countRequest(std::string_view method, std::string_view route, int status, std::chrono::duration<double> time);
    /// In Prometheus's text format.
    std::string render(const StoreHealth &store);

    std::atomic<std::int64_t> connections = 0;
    std::atomic<std::int64_t> heldRequests = 0;
    std::atomic<std::int64_t> heldPolls = 0;
    /// Connections and requests that the listener turned away: too many, too large, too slow or malformed.
    std::atomic<std::int64_t> listenerRefusals = 0;
    std::atomic<std::int64_t> revision = 0;
    std::atomic<std::int64_t> repliesRendered = 0;
    std::atomic<std::int64_t> failedWebhooks = 0;
    std::atomic<std::int64_t> heldSchedules = 0;
    std::atomic<std::int64_t> providerFaults = 0;
    /// In seconds since 1970; 0 without TLS.
    std::atomic<std::int64_t> certificateExpiry = 0;

private:
    static constexpr std::array BucketSeconds{0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1.0, 10.0};

    struct RouteFigures {
        std::map<int, std::uint64_t> byStatus;
        std::array<std::uint64_t, BucketSeconds.size()> buckets{};
        std::uint64_t count = 0;
        double seconds = 0;
    };

    std::mutex m_mutex;
    std::map<std::pair<std::string_view, std::string_view>, RouteFigures> m_routes;
};

} // namespace leto
