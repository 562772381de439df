#include "core/protocols/metrics.h"

#include <sstream>

namespace leto {

void Metrics::countRequest(std::string_view method, std::string_view route, int status,
                           std::chrono::duration<double> time)
{
    const std::scoped_lock lock(m_mutex);
    RouteFigures &figures = m_routes[{route, method}];
    ++figures.byStatus[status];
    ++figures.count;
    figures.seconds += time.count();
    for (std::size_t i = 0; i < BucketSeconds.size(); ++i)
        figures.buckets.at(i) += time.count() <= BucketSeconds.at(i) ? 1 : 0;
}

std::string Metrics::render(const StoreHealth &store)
{
    std::ostringstream out;
    const auto declare = [&out](std::string_view name, std::string_view type, std::string_view help) {
        out << "# HELP " << name << ' ' << help << "\n# TYPE " << name << ' ' << type << '\n';
    };
    const auto single = [&](std::string_view name, std::string_view type, std::string_view help, std::int64_t value) {
        declare(name, type, help);
        out << name << ' ' << value << '\n';
    };
    const auto series = [&out](std::string_view name, const auto &route) -> std::ostream & {
        return out << name << "{method=\"" << route.second << "\",route=\"" << route.first << '"';
    };
    single("leto_connections", "gauge", "Open connections.", connections);
    single("leto_held_requests", "gauge", "Requests to the live feed that wait for a change.", heldRequests);
    single("leto_held_polls", "gauge", "Applications' long polls that wait for a change.", heldPolls);
    single("leto_listener_refusals_total", "counter", "Connections and requests past a limit, or malformed.",
           listenerRefusals);
    single("leto_revision", "gauge", "The latest revision that this process has seen.", revision);
    single("leto_replies_rendered_total", "counter", "Bodies rendered for applications.", repliesRendered);
    single("leto_failed_webhook_deliveries", "gauge",
           "Deliveries in the webhooks' logs that have used up their attempts.", failedWebhooks);
    single("leto_held_schedules", "gauge", "Proposals that did not go out at their time.", heldSchedules);
    single("leto_identity_provider_faults_total", "counter",
           "Sign-ins and rounds of checks that the identity provider failed or refused.", providerFaults);
    if (certificateExpiry != 0)
        single("leto_certificate_expiry_timestamp_seconds", "gauge", "When the certificate that is served expires.",
               certificateExpiry);
    single("leto_database_up", "gauge", "Whether the database can be reached.", store.reachable ? 1 : 0);
    single("leto_nodes", "gauge", "Nodes that serve this store.", store.nodes);
    single("leto_database_outages_total", "counter", "Times that the connection to the database was lost.",
           store.outages);
    single("leto_lease_waits_total", "counter", "Announcements that waited for another node's lease to lapse.",
           store.lapses);

    const std::scoped_lock lock(m_mutex);
    declare("leto_requests_total", "counter", "Requests answered.");
    for (const auto &[route, figures] : m_routes) {
        for (const auto &[status, count] : figures.byStatus)
            series("leto_requests_total", route) << ",status=\"" << status << "\"} " << count << '\n';
    }
    declare("leto_request_seconds", "histogram", "Time from a request's last byte to its answer.");
    for (const auto &[route, figures] : m_routes) {
        for (std::size_t i = 0; i < BucketSeconds.size(); ++i)
            series("leto_request_seconds_bucket", route)
                << ",le=\"" << BucketSeconds.at(i) << "\"} " << figures.buckets.at(i) << '\n';
        series("leto_request_seconds_bucket", route) << ",le=\"+Inf\"} " << figures.count << '\n';
        series("leto_request_seconds_sum", route) << "} " << std::to_string(figures.seconds) << '\n';
        series("leto_request_seconds_count", route) << "} " << figures.count << '\n';
    }
    return out.str();
}

} // namespace leto
