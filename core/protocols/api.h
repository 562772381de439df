#pragma once

#include "core/background/background.h"
#include "core/protocols/apollo_config/config_service.h"
#include "core/protocols/apollo_open/open_api.h"
#include "core/protocols/leto/feed.h"
#include "core/protocols/log.h"
#include "core/protocols/token_uses.h"
#include "core/protocols/web/proposal_pages.h"

namespace leto {

/// Everything that letod answers, from request to response, with a service core of its own and no socket. Thread-safe;
/// no call blocks, except open().
class Api {
public:
    /// The most that the body may hold, or the answer to give without reading it.
    using Admission = tl::expected<std::size_t, http::Response>;

    Api(Lifecycle &lifecycle, const StoreOptions &store, Log log, ServingOptions serving = {});

    /// Opens or creates the store, and makes the API ready. Returns whether the store had no account, in which case it
    /// now has "admin", with this token.
    /// `listenerUrl` stands in for a public URL that the options lack.
    Result<bool> open(const std::string &firstAdminToken, const std::string &listenerUrl = {});

    /// To be called first on each request: makes its source the client's address, if it came through trusted proxies.
    void identify(http::Request &head) const { m_configService.options().network.identify(head); }
    /// Judges a request by its head alone, so that a stranger's body is never read. `done` is called on any thread.
    void admit(const http::Request &head, const std::function<void(Admission)> &done);
    /// Answers a whole request. It checks rights itself, whether or not admit() was asked.
    void handle(http::Request request, http::ExchangePtr exchange);
    /// The host calls this about ten times a second.
    void tick();

    const std::vector<Endpoint> &endpoints() const { return m_endpoints; }
    Metrics &metrics() { return m_metrics; }
    const Log &log() const { return m_log; }

private:
    class Observed;

    std::vector<Endpoint> makeEndpoints();
    Caller callerOf(const http::Request &request, const Endpoint *endpoint) const;
    void answerMetrics(const Routed &routed);
    std::optional<http::Response> refuseUnserved(const RouteMatch &match) const;
    http::ExchangePtr observe(const http::Request &request, const Endpoint *endpoint, const Caller &caller,
                              http::ExchangePtr exchange);

    const Log m_log;
    Metrics m_metrics;
    std::atomic<bool> m_ready = false;
    // The core's threads call into the metrics, the feed, the pages and both of Apollo's protocols, so those outlive
    // it.
    Feed m_feed;
    ConfigService m_configService;
    OpenApi m_open;
    /// The options' or else the listener's; never from a request, since others are sent there.
    std::string m_publicUrl;
    web::ProposalPages m_pages;
    Core m_core;
    Background m_background;
    SignOn m_signOn;
    TokenUses m_tokenUses{m_core};
    const std::vector<Endpoint> m_endpoints;
    /// Decodes large bodies, which would hold up the network thread.
    QThreadPool m_decoders;
    std::array<Lifecycle::Registration, 4> m_registrations;
};

} // namespace leto
