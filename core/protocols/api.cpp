#include "core/protocols/api.h"

#include "core/protocols/leto/request_endpoints.h"
#include "core/protocols/web/browser.h"
#include "core/service/access/accounts.h"
#include "core/service/access/credentials.h"
#include "core/service/secrets/secrets.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/webhook_tables.h"

#include <future>

namespace leto {
namespace {

constexpr std::size_t LargestBodyDecodedInline = std::size_t{64} * 1024;

std::string tokenHashIn(const http::Request &request)
{
    constexpr std::string_view Scheme = "Bearer ";
    const std::string_view authorization = request.header("Authorization");
    if (sameName(authorization.substr(0, Scheme.size()), Scheme))
        return hashToken(authorization.substr(Scheme.size()));
    const bool isBare = !authorization.empty() && request.target.starts_with("/openapi/");
    return isBare ? hashToken(authorization) : "";
}

/// Hands a response to a function.
class Relay : public http::Exchange {
public:
    explicit Relay(std::function<void(Api::Admission)> done) : m_done(std::move(done)) {}
    void respond(http::Response response) override { m_done(tl::unexpected(std::move(response))); }

private:
    std::function<void(Api::Admission)> m_done;
};

} // namespace

/// Counts and logs an answer on its way. The log names the route and not the target, which can hold keys and reasons.
class Api::Observed : public http::Exchange {
public:
    Observed(Api &api, const Endpoint *endpoint, std::string source, std::string user, http::ExchangePtr inner)
        : m_api(api), m_endpoint(endpoint), m_source(std::move(source)), m_user(std::move(user)),
          m_inner(std::move(inner))
    {
    }

    void respond(http::Response response) override
    {
        const int status = response.status;
        const auto time = std::chrono::steady_clock::now() - m_start;
        const std::string_view method = m_endpoint ? m_endpoint->method : "other";
        const std::string_view route = m_endpoint ? std::string_view(m_endpoint->path) : "other";
        m_api.m_metrics.countRequest(method, route, status, time);
        m_inner->respond(std::move(response));
        if (method == "GET" && status < 400)
            return;
        m_api.m_log.write("request", [&](JsonWriter &json) {
            json.member("method", method).member("route", route).member("status", status);
            json.member("user", m_user).member("source", m_source);
            json.member("microseconds", std::chrono::duration_cast<std::chrono::microseconds>(time).count());
        });
    }

    void hold() override { m_inner->hold(); }
    bool isAbandoned() const override { return m_inner->isAbandoned(); }

private:
    Api &m_api;
    const Endpoint *m_endpoint;
    const std::string m_source;
    const std::string m_user;
    const http::ExchangePtr m_inner;
    const std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

Api::Api(Lifecycle &lifecycle, const StoreOptions &store, Log log, ServingOptions serving)
    : m_log(std::move(log)), m_feed(m_core, m_metrics),
      m_configService(m_core, m_metrics, m_log, std::move(serving), store.cacheBudget),
      m_open(m_core, store.cacheBudget), m_pages(m_core, m_signOn, m_publicUrl),
      m_core(
          lifecycle, store,
          [this](Revision revision) {
              m_configService.announce(revision);
              m_metrics.revision = std::max(m_metrics.revision.load(), revision);
              m_feed.countWrite();
          },
          std::bind_front(&ConfigService::follow, &m_configService)),
      m_background(lifecycle, m_core),
      m_signOn(lifecycle, m_core, m_configService.options().signOn,
               [this](const Error &fault) {
                   ++m_metrics.providerFaults;
                   m_log.write("identity-provider", [&](JsonWriter &json) { json.member("cause", fault.message); });
               }),
      m_endpoints(makeEndpoints())
{
    m_decoders.setMaxThreadCount(2);
    m_registrations[0] = lifecycle.add(QObject::tr("the API"), Phase::StopAccepting, [this](QDeadlineTimer) {
        m_ready = false;
        return Result<>();
    });
    m_registrations[1] = lifecycle.add(QObject::tr("the live feed"), Phase::AnswerWaiters, [this](QDeadlineTimer) {
        m_feed.close();
        m_configService.endPolls();
        return Result<>();
    });
    m_registrations[2] =
        lifecycle.add(QObject::tr("the decoding of changes"), Phase::Flush, [this](QDeadlineTimer deadline) {
            m_decoders.waitForDone(static_cast<int>(deadline.remainingTime()));
            return Result<>();
        });
    m_registrations[3] = lifecycle.add(QObject::tr("the replies to applications"), Phase::Flush,
                                       std::bind_front(&ConfigService::flush, &m_configService));
}

void Api::tick()
{
    m_feed.tick();
    if (!m_ready)
        return;
    m_open.tick();
    m_configService.tick();
    m_signOn.tick();
    m_tokenUses.tick();
}

std::vector<Endpoint> Api::makeEndpoints()
{
    std::vector<Endpoint> endpoints = requestEndpoints(m_core, m_signOn, m_configService.instances());
    endpoints.push_back({wire::FeedRoute.method, std::string(wire::Prefix).append(wire::FeedRoute.path),
                         Credential::Bearer, 0, [this](const Routed &routed) { m_feed.wait(routed); }});
    endpoints.push_back({"GET", "/health", Credential::None, 0, [](const Routed &routed) {
                             routed.exchange->respond(http::jsonResponse(R"({"status":"ready"})"));
                         }});
    endpoints.push_back({"GET", "/metrics", Credential::None, 0, std::bind_front(&Api::answerMetrics, this)});
    std::ranges::move(m_pages.endpoints(), std::back_inserter(endpoints));
    std::ranges::move(m_open.endpoints(), std::back_inserter(endpoints));
    return endpoints;
}

Caller Api::callerOf(const http::Request &request, const Endpoint *endpoint) const
{
    Caller caller{request.source};
    if (!endpoint || endpoint->credential != Credential::Cookie)
        caller.tokenHash = tokenHashIn(request);
    else if (const std::string token = web::cookieOf(request, web::Cookie::Session); !token.empty())
        caller.tokenHash = hashToken(token);
    // What a request says of the host goes back only to its sender.
    const ServingOptions &options = m_configService.options();
    caller.serverUrl = options.publicUrl.empty() ? options.network.rootUrlFor(request).value_or("") : options.publicUrl;
    return caller;
}

void Api::answerMetrics(const Routed &routed)
{
    const auto respond = [this, exchange = routed.exchange](const Result<> &) {
        exchange->respond({200, std::make_shared<const std::string>(m_metrics.render(m_core.health())),
                           "text/plain; version=0.0.4; charset=utf-8"});
    };
    // While the database is away, the last counts must do.
    if (!m_core.health().reachable)
        return respond({});
    const auto count = [this](Call &call) -> Result<> {
        LETO_TRY(failed, store::countFailedDeliveries(call.ledger.database()));
        LETO_TRY(held, store::countHeldSchedules(call.ledger.database()));
        m_metrics.failedWebhooks = failed;
        m_metrics.heldSchedules = held;
        return {};
    };
    m_core.runForAnyone(request::Lane::Read, routed.caller, count, respond);
}

Result<bool> Api::open(const std::string &firstAdminToken, const std::string &listenerUrl)
{
    const ServingOptions &options = m_configService.options();
    const std::string &configured = options.publicUrl.empty() ? options.network.advertisedUrl : options.publicUrl;
    m_publicUrl = configured.empty() ? listenerUrl : configured;
    LETO_CHECK(m_signOn.start(m_publicUrl));
    const auto await = [this](request::Lane lane, const std::function<Result<bool>(Call &)> &operation) {
        auto promise = std::make_shared<std::promise<Result<bool>>>();
        m_core.run(lane, Caller::local(), operation,
                   [promise](Result<bool> result) { promise->set_value(std::move(result)); });
        return promise->get_future().get();
    };
    bool lacksEnvironment = false;
    // Reading first spares an ordinary start the lock.
    LETO_TRY(isNew, await(request::Lane::Read, [&](Call &call) -> Result<bool> {
                 m_metrics.revision = call.ledger.revision();
                 LETO_CHECK(service::checkSecretKey(call.ledger));
                 LETO_TRY(lacks, m_configService.open(call));
                 lacksEnvironment = lacks;
                 return !call.access().hasUsers();
             }));
    if (lacksEnvironment)
        LETO_CHECK(await(request::Lane::Write, [this](Call &call) -> Result<bool> {
            LETO_CHECK(m_configService.createEnvironment(call));
            return true;
        }));
    Result<bool> created = false;
    if (isNew)
        created =
            await(request::Lane::Write, [&](Call &call) { return service::createFirstAdmin(call, firstAdminToken); });
    m_ready = created.has_value();
    if (created) {
        // This starts the thread that watches for other processes' writes.
        m_core.catchUp([] {});
        m_background.start(m_publicUrl);
    }
    return created;
}

std::optional<http::Response> Api::refuseUnserved(const RouteMatch &match) const
{
    if (!m_ready)
        return http::errorResponse({ErrorKind::Unavailable, QObject::tr("The server is starting or shutting down")});
    if (match.endpoint)
        return std::nullopt;
    if (match.allowed.empty())
        return http::errorResponse({ErrorKind::NotFound, QObject::tr("The server has no such path")});
    http::Response response =
        http::errorResponse({ErrorKind::Invalid, fill(QObject::tr("This path takes only %1"), match.allowed)}, 405);
    response.headers.emplace_back("Allow", match.allowed);
    return response;
}

http::ExchangePtr Api::observe(const http::Request &request, const Endpoint *endpoint, const Caller &caller,
                               http::ExchangePtr exchange)
{
    const auto access = caller.tokenHash.empty() ? nullptr : m_core.lastSeenAccess();
    const TokenInfo *token = access ? caller.findToken(*access, currentTime()) : nullptr;
    if (token)
        m_tokenUses.note(*token);
    return std::make_shared<Observed>(*this, endpoint, request.source, token ? token->user : "", std::move(exchange));
}

void Api::admit(const http::Request &head, const std::function<void(Admission)> &done)
{
    const RouteMatch match = findRoute(m_endpoints, head);
    const Caller caller = callerOf(head, match.endpoint);
    const auto refusal = [&] { return observe(head, match.endpoint, caller, std::make_shared<Relay>(done)); };
    if (auto response = refuseUnserved(match))
        return refusal()->respond(std::move(*response));
    const std::size_t limit = match.endpoint->bodyLimit;
    if (match.endpoint->credential != Credential::Bearer || caller.findToken(*m_core.lastSeenAccess(), currentTime()))
        return done(limit);
    // Another process may have issued the token a moment ago; and a refusal is audited.
    m_core.run(
        request::Lane::Read, caller, [](Call &) { return Result<>(); },
        [done, limit, exchange = refusal()](const Result<> &known) {
            if (known)
                done(limit);
            else
                exchange->respond(http::errorResponse(known.error()));
        });
}

void Api::handle(http::Request request, http::ExchangePtr exchange)
{
    // Applications' reads are nearly all of the traffic, so they take the shortest way.
    if (m_ready && (request.method == "GET" || request.method == "HEAD")) {
        if (std::optional<ClientCall> call = parseClientCall(request))
            return m_configService.answer(std::move(request), std::move(*call), std::move(exchange));
    }
    RouteMatch match = findRoute(m_endpoints, request);
    Caller caller = callerOf(request, match.endpoint);
    exchange = observe(request, match.endpoint, caller, std::move(exchange));
    if (auto response = refuseUnserved(match))
        return exchange->respond(std::move(*response));
    Routed routed{std::move(request), std::move(match.parameters), std::move(caller), std::move(exchange)};
    if (routed.request.body.size() <= LargestBodyDecodedInline)
        return match.endpoint->handler(std::move(routed));
    m_decoders.start([endpoint = match.endpoint, routed = std::make_shared<Routed>(std::move(routed))] {
        endpoint->handler(std::move(*routed));
    });
}

} // namespace leto
