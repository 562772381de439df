#include "core/protocols/apollo_config/config_service.h"

#include "core/protocols/apollo_config/client_access.h"
#include "core/service/catalog/known_environments.h"

namespace leto {
namespace {

constexpr std::string_view JsonInUtf8 = "application/json;charset=UTF-8";
constexpr std::string_view TextInUtf8 = "text/plain;charset=UTF-8";
/// A lookup passes at most six namespaces; the rest is for those that change while they are being loaded.
constexpr int MostLoadsPerRead = 16;

std::string_view contentTypeOf(ClientRoute route, const Supplies &supplies)
{
    if (route == ClientRoute::Config || route == ClientRoute::JsonFile)
        return JsonInUtf8;
    const std::optional<DocumentKind> kind = route == ClientRoute::RawFile ? servedKind(supplies) : std::nullopt;
    if (kind == DocumentKind::Yaml)
        return "application/yaml;charset=UTF-8";
    if (kind == DocumentKind::Xml)
        return "application/xml;charset=UTF-8";
    return kind == DocumentKind::Json ? JsonInUtf8 : TextInUtf8;
}

/// The members of a /configs reply that differ between readers. A name needs no escaping once it has matched.
std::string echoOf(const ClientCall &call, const Supply &own)
{
    std::string lead;
    lead.reserve(128);
    lead.append(R"({"appId":")").append(call.reader.app).append(R"(","cluster":)");
    if (own.from)
        lead.append("\"").append(own.from->info.address.cluster).append(own.withGray ? "~gray\"" : "\"");
    else
        appendJsonString(lead, call.reader.cluster);
    lead.append(R"(,"namespaceName":")").append(call.name).append("\",");
    return lead;
}

Result<> validateReader(const ClientCall &call)
{
    const Reader &reader = call.reader;
    if (reader.env.empty())
        return fail(
            ErrorKind::NotFound,
            QObject::tr("This URL names no environment. End the server's address with /envs/ENV, or start letod "
                        "with --env ENV"));
    if (const Result<> valid = validateName(reader.env); !valid)
        return failAt(QObject::tr("The environment"), valid.error());
    if (call.route == ClientRoute::Discovery)
        return {};
    if (const Result<> valid = validateName(reader.app); !valid)
        return failAt(QStringLiteral("appId"), valid.error());
    if (const auto fault = findTextFault(reader.cluster))
        return fail(ErrorKind::Invalid, QObject::tr("The cluster %1"), *fault);
    return {};
}

Result<bool> lacksEnvironment(Call &call, const std::string &name)
{
    LETO_TRY(environments, store::loadEnvironments(call.ledger.database()));
    LETO_TRY(meant, service::resolveAsApollo(call.ledger, name));
    return !name.empty() && meant == name
        && std::ranges::none_of(environments, [&](const Environment &known) { return sameName(known.name, name); });
}

} // namespace

ConfigService::ConfigService(Core &core, Metrics &metrics, const Log &log, ServingOptions options, CacheBudget budget)
    : m_core(core), m_metrics(metrics), m_log(log), m_options(std::move(options)),
      m_view(budget.bytesFor(Cache::Delivery)), m_replies(metrics, budget.bytesFor(Cache::Replies))
{
}

std::function<void()> ConfigService::follow(Ledger &ledger)
{
    return m_view.follow(ledger, [this](std::span<const Address> lost) {
        constexpr std::size_t MostNamed = 100;
        m_log.write("releases-lost", [&](JsonWriter &json) {
            json.member("count", lost.size()).key("namespaces").beginArray();
            for (const Address &address : lost.first(std::min(lost.size(), MostNamed)))
                json.value(address.toString());
            json.endArray();
        });
    });
}

Result<bool> ConfigService::open(Call &call)
{
    LETO_CHECK(m_keeper.restore(call));
    return lacksEnvironment(call, m_options.environment);
}

Result<> ConfigService::createEnvironment(Call &call) const
{
    LETO_TRY(isLacking, lacksEnvironment(call, m_options.environment));
    if (!isLacking)
        return {};
    // The catalog gives a new environment the place and the protection that its name suggests.
    LETO_TRY(environments, service::allEnvironments(call.ledger));
    Catalog catalog{.environments = std::move(environments)};
    catalog.namespaces.push_back({.id = "", .address = {"", m_options.environment}});
    catalog.arrange();
    call.ledger.takeRevision(call.now);
    LETO_CHECK(store::saveEnvironments(call.ledger.database(), catalog.environments));
    return call.audit("environments", "*", fill(QStringLiteral("added %1"), m_options.environment));
}

void ConfigService::tick()
{
    m_polls.tick();
    m_keeper.tick();
}

Result<> ConfigService::flush(QDeadlineTimer deadline)
{
    m_keeper.save();
    if (!m_replies.waitUntilIdle(deadline))
        return fail(ErrorKind::Busy, QObject::tr("a reply is still being rendered"));
    return {};
}

void ConfigService::answer(http::Request request, ClientCall call, http::ExchangePtr exchange)
{
    Pending pending{std::move(request), std::move(call), std::move(exchange)};
    if (pending.call.envPrefix == 0)
        pending.call.reader.env = m_options.environment;
    if (const Result<> valid = validateReader(pending.call); !valid)
        return refuse(pending, valid.error());
    if (pending.call.route == ClientRoute::Discovery)
        return discover(pending);
    if (m_core.isCurrent() && std::max(pending.call.holds, pending.call.heardOf) <= m_view.revision())
        return admit(pending);
    m_core.catchUp([this, waiting = std::make_shared<Pending>(std::move(pending))] { admit(*waiting); });
}

void ConfigService::discover(Pending &pending)
{
    const Result<std::string> root = m_options.network.rootUrlFor(pending.request);
    if (!root)
        return refuse(pending, root.error());
    const std::string url = *root + (pending.call.envPrefix > 0 ? "/envs/" + pending.call.reader.env + '/' : "/");
    JsonWriter json(JsonStyle::Compact);
    json.beginArray().beginObject().member("appName", "APOLLO-CONFIGSERVICE").member("instanceId", url);
    respond(pending, http::jsonResponse(json.member("homepageUrl", url).endObject().endArray().take()));
}

void ConfigService::admit(Pending &pending)
{
    ClientCall &call = pending.call;
    call.reader.env = m_view.resolveEnvironment(std::move(call.reader.env));
    const std::shared_ptr<const Gate> gate = m_view.gateOf(call.reader);
    const Result<std::int64_t> key = admitReader(pending.request, call, *gate, m_options.network, currentTime());
    if (!key && gate->unopened && !pending.request.header("Authorization").empty())
        return admitAfterReopening(pending, *gate->unopened);
    if (!key)
        return refuse(pending, key.error());
    call.reader.accessKey = *key;
    if (m_view.knowsApp(call.reader.app))
        return serve(pending);
    const auto load = [app = call.reader.app](Call &loading) { return DeliveryView::loadApp(loading.ledger, app); };
    m_core.runForDelivery(load,
                          [this, waiting = std::make_shared<Pending>(std::move(pending))](
                              const Result<std::vector<NamespaceInfo>> &namespaces) {
                              if (!namespaces)
                                  return failToServe(*waiting, namespaces.error());
                              m_view.offerApp(waiting->call.reader.app, *namespaces);
                              serve(*waiting);
                          });
}

void ConfigService::serve(Pending &pending)
{
    ClientCall &call = pending.call;
    if (call.route != ClientRoute::Poll)
        return fetch(pending);
    Result<std::vector<Watch>> watches = parseWatches(call.notifications);
    if (!watches)
        return refuse(pending, watches.error());
    m_polls.wait(std::move(call.reader), std::move(*watches), pending.exchange);
}

void ConfigService::fetch(Pending &pending)
{
    const ClientCall &call = pending.call;
    const bool hasRelease = call.route == ClientRoute::Config && !call.releaseKey.empty();
    if (std::max(call.holds, call.heardOf) > m_view.revision() && !pending.hasReadStore)
        return fetchForClientAhead(pending);
    const std::string_view name = withoutPropertiesSuffix(call.name);
    if (const Result<> valid = validateName(name); !valid)
        return refuse(pending, {ErrorKind::NotFound, valid.error().message});
    const Lookup lookup = m_view.find(call.reader, name);
    if (lookup.missing)
        return fetchAfterLoading(pending, *lookup.missing);

    const Supplies &supplies = lookup.supplies;
    const std::string releaseKey = releaseKeyOf(supplies);
    if (releaseKey.empty()) {
        track(pending, supplies);
        return refuse(pending,
                      {ErrorKind::NotFound,
                       fill(QObject::tr("Nothing is released for %1/%2/%3/%4"), call.reader.app, call.reader.env,
                            call.reader.cluster, name)});
    }
    if (hasRelease && call.releaseKey == releaseKey) {
        track(pending, supplies);
        return respond(pending, {304});
    }
    if (Replies::Body body = m_replies.find(call.route, supplies, releaseKey))
        return deliver(pending, supplies, std::move(body));
    const auto waiting = std::make_shared<Pending>(std::move(pending));
    m_replies.render(waiting->call.route, supplies, releaseKey,
                     [this, waiting, supplies](const Result<Replies::Body> &body) {
                         if (body)
                             return deliver(*waiting, supplies, *body);
                         // The key that a secret lacks may have come since the namespace was loaded.
                         for (const Supply &supply : supplies) {
                             if (supply.from)
                                 m_view.unload(supply.from->info.id);
                         }
                         waiting->loaded.clear();
                         if (waiting->loads++ == 0)
                             fetch(*waiting);
                         else
                             failToServe(*waiting, body.error());
                     });
}

/// A node must not take back in time a client that another node has served. That the database answers again does not
/// show that this node has caught up: only a read that has succeeded does.
void ConfigService::fetchForClientAhead(Pending &pending)
{
    const auto answer = [this, waiting = std::make_shared<Pending>(std::move(pending))](const Result<> &read) {
        const ClientCall &call = waiting->call;
        waiting->hasReadStore = read.has_value();
        if (read)
            fetch(*waiting);
        else if (call.route == ClientRoute::Config && !call.releaseKey.empty() && call.heardOf <= m_view.revision())
            respond(*waiting, {304});
        else
            failToServe(
                *waiting,
                {ErrorKind::Unavailable, QObject::tr("The client has heard of a release that this node cannot reach")});
    };
    if (m_core.health().reachable)
        m_core.runForDelivery([](Call &) { return Result<>(); }, answer);
    else
        answer(fail(ErrorKind::Unavailable, {}));
}

/// The key file may have come since the access keys were loaded.
void ConfigService::admitAfterReopening(Pending &pending, const Error &cause)
{
    if (std::exchange(pending.hasReopenedKeys, true))
        return failToServe(pending, failAt(QObject::tr("The signature cannot be checked"), cause).value());
    m_core.runForDelivery(
        [this](Call &call) { return m_view.reopenKeys(call.ledger); },
        [this, waiting = std::make_shared<Pending>(std::move(pending))](const Result<> &) { admit(*waiting); });
}

void ConfigService::fetchAfterLoading(Pending &pending, const NamespaceInfo &info)
{
    if (++pending.loads > MostLoadsPerRead)
        return failToServe(pending, {ErrorKind::Busy, QObject::tr("The namespace keeps changing while it is loaded")});
    std::unique_lock lock(m_loadingMutex);
    std::vector<Pending> &waiting = m_loading[info.id];
    waiting.push_back(std::move(pending));
    if (waiting.size() > 1)
        return;
    lock.unlock();
    m_core.runForDelivery([info](Call &call) { return DeliveryView::load(call.ledger, info); },
                          [this, id = info.id](const Result<DeliveryView::Loaded> &loaded) {
                              std::unique_lock held(m_loadingMutex);
                              const auto entry = m_loading.extract(id);
                              held.unlock();
                              for (Pending &next : entry.mapped()) {
                                  if (!loaded) {
                                      failToServe(next, loaded.error());
                                      continue;
                                  }
                                  next.loaded.push_back(*loaded);
                                  m_view.offer(next.loaded);
                                  fetch(next);
                              }
                          });
}

void ConfigService::deliver(Pending &pending, const Supplies &supplies, Replies::Body body)
{
    const ClientCall &call = pending.call;
    track(pending, supplies);
    respond(pending,
            {.body = std::move(body),
             .contentType = contentTypeOf(call.route, supplies),
             .lead = call.route == ClientRoute::Config ? echoOf(call, supplies[0]) : std::string()});
}

void ConfigService::track(const Pending &pending, const Supplies &supplies)
{
    if (pending.request.method == "HEAD")
        return;
    const auto holdingOf = [](const Supply &supply) {
        if (!supply.from)
            return Holding();
        const NamespaceInfo &info = supply.from->info;
        return Holding{info.id, info.release, supply.withGray ? info.gray : 0, info.revision};
    };
    m_instances.fetched(pending.call.reader, withoutPropertiesSuffix(pending.call.name),
                        {holdingOf(supplies[0]), holdingOf(supplies[1])}, currentTime());
}

void ConfigService::respond(Pending &pending, http::Response response)
{
    m_metrics.countRequest("GET", nameOf(pending.call.route), response.status,
                           std::chrono::steady_clock::now() - pending.began);
    pending.exchange->respond(std::move(response));
}

void ConfigService::refuse(Pending &pending, const Error &error)
{
    http::Response response = http::errorResponse(error);
    for (auto &[name, value] : response.headers) {
        if (name == "WWW-Authenticate")
            value = "Apollo";
    }
    // Clients ask for namespaces that do not exist as a matter of course.
    if (error.kind != ErrorKind::NotFound)
        logSparingly(pending, response.status, error.message);
    respond(pending, std::move(response));
}

/// The cause names the server's files, so only the log has it.
void ConfigService::failToServe(Pending &pending, const Error &error)
{
    const http::Response response = http::errorResponse(
        {ErrorKind::Unavailable, QObject::tr("The server cannot serve this namespace now. Its log says why")});
    logSparingly(pending, response.status, error.message);
    respond(pending, response);
}

void ConfigService::logSparingly(const Pending &pending, int status, const QString &cause)
{
    if (m_logged.attempt(std::to_string(status)))
        return;
    m_log.write("read-refused", [&](JsonWriter &json) {
        json.member("route", nameOf(pending.call.route)).member("status", status);
        json.member("source", pending.request.source).member("cause", cause);
    });
}

} // namespace leto
