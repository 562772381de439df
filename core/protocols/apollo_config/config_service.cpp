#include "core/protocols/apollo_config/config_service.h"

#include "core/protocols/apollo_config/client_access.h"
#include "core/protocols/apollo_config/renderings.h"
#include "core/service/catalog/known_environments.h"

namespace leto {
namespace {

/// A lookup passes at most six namespaces, and one for Spring eighteen; the rest is for those that change while they
/// are being loaded.
constexpr int MostLoadsPerRead = 32;

Result<> validateReader(const ClientCall &call)
{
    const Reader &reader = call.reader;
    if (call.route == ClientRoute::Spring) {
        if (const auto fault = findTextFault(call.name + ' ' + reader.label))
            return fail(ErrorKind::Invalid, QObject::tr("A profile or the label %1"), *fault);
    }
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
    m_keeper.flush();
    if (!m_replies.waitUntilIdle(deadline))
        return fail(ErrorKind::Busy, QObject::tr("a reply is still being rendered"));
    return {};
}

void ConfigService::answer(http::Request request, ClientCall call, http::ExchangePtr exchange)
{
    Pending pending{std::move(request), std::move(call), std::move(exchange)};
    if (pending.call.envPrefix == 0)
        pending.call.reader.env =
            pending.call.route == ClientRoute::Spring ? DefaultEnvironment : m_options.environment;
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
    if (call.route == ClientRoute::Spring)
        return admitSpringClient(pending);
    call.reader.env = m_view.resolveEnvironment(std::move(call.reader.env));
    const std::shared_ptr<const Gate> gate = m_view.gateOf(call.reader.app, call.reader.env);
    const Result<std::int64_t> key = admitReader(pending.request, call, *gate, m_options.network, currentTime());
    if (!key && gate->unopened && !pending.request.header("Authorization").empty())
        return admitAfterReopening(pending, *gate->unopened);
    if (!key)
        return refuse(pending, key.error());
    call.reader.accessKey = *key;
    serveOnceAppIsKnown(pending);
}

void ConfigService::admitSpringClient(Pending &pending)
{
    Result<spring::Admitted> admitted = spring::admit(pending.request, pending.call, m_view, m_options.network);
    if (!admitted && admitted.error().kind == ErrorKind::Unavailable)
        return admitAfterReopening(pending, admitted.error());
    if (!admitted)
        return refuse(pending, admitted.error());
    pending.spring = std::move(*admitted);
    pending.call.reader.accessKey = pending.spring.accessKey;
    serveOnceAppIsKnown(pending);
}

void ConfigService::serveOnceAppIsKnown(Pending &pending)
{
    if (m_view.knowsApp(pending.call.reader.app))
        return serve(pending);
    const auto waiting = std::make_shared<Pending>(std::move(pending));
    m_loader.loadApp(waiting->call.reader.app, [this, waiting](const Result<> &loaded) {
        if (loaded)
            serve(*waiting);
        else
            failToServe(*waiting, loaded.error());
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
    if (call.route == ClientRoute::Spring)
        return fetchForSpringClient(pending);
    if (std::max(call.holds, call.heardOf) > m_view.revision() && !pending.hasReadStore)
        return fetchForClientAhead(pending);
    const std::string_view name = withoutPropertiesSuffix(call.name);
    if (const Result<> valid = validateName(name); !valid)
        return refuse(pending, {ErrorKind::NotFound, valid.error().message});
    const Lookup lookup = m_view.find(call.reader, name);
    if (lookup.missing)
        return fetchAfterLoading(pending, *lookup.missing);

    const Supplies &supplies = lookup.supplies;
    const ReplyKey key = replyKeyOf(call.route, supplies);
    if (key.version.empty()) {
        track(pending, supplies);
        return refuse(pending,
                      {ErrorKind::NotFound,
                       fill(QObject::tr("Nothing is released for %1/%2/%3/%4"), call.reader.app, call.reader.env,
                            call.reader.cluster, name)});
    }
    if (call.hasRelease() && call.releaseKey == key.version) {
        track(pending, supplies, true);
        return respond(pending, {304});
    }
    if (const ReplyBodyPtr body = m_replies.find(key))
        return deliver(pending, supplies, body);
    render(pending, key, renderingOf(call.route, supplies), {supplies},
           [this, supplies](Pending &waiting, const ReplyBodyPtr &body) { deliver(waiting, supplies, body); });
}

void ConfigService::fetchForSpringClient(Pending &pending)
{
    const spring::Files found = spring::findFiles(m_view, pending.call.reader, pending.spring);
    if (found.missing)
        return fetchAfterLoading(pending, *found.missing);
    const ReplyKey key = spring::replyKeyOf(pending.call, pending.spring, found.files);
    if (const ReplyBodyPtr body = m_replies.find(key))
        return deliverToSpringClient(pending, found.files, body);
    std::vector<Supplies> supplies;
    std::ranges::transform(found.files, std::back_inserter(supplies), &spring::File::supplies);
    render(pending, key, spring::renderingOf(pending.call.reader.app, pending.spring, found.files), std::move(supplies),
           [this, files = found.files](Pending &waiting, const ReplyBodyPtr &body) {
               deliverToSpringClient(waiting, files, body);
           });
}

void ConfigService::render(Pending &pending, const ReplyKey &key, Rendering rendering, std::vector<Supplies> supplies,
                           Deliver deliver)
{
    m_replies.render(key, std::move(rendering),
                     [this, waiting = std::make_shared<Pending>(std::move(pending)), supplies = std::move(supplies),
                      deliver = std::move(deliver)](const Result<ReplyBodyPtr> &body) {
                         if (body)
                             return deliver(*waiting, *body);
                         if (body.error().kind == ErrorKind::Busy || body.error().kind == ErrorKind::Forbidden)
                             return refuse(*waiting, body.error());
                         // The key that a secret lacks may have come since the namespace was loaded.
                         for (const Supplies &pair : supplies)
                             m_view.unload(pair);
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
        else if (call.hasRelease() && call.heardOf <= m_view.revision())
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
        return failToServe(pending, failAt(QObject::tr("The access key cannot be checked"), cause).value());
    m_core.runForDelivery(
        [this](Call &call) { return m_view.reopenKeys(call.ledger); },
        [this, waiting = std::make_shared<Pending>(std::move(pending))](const Result<> &) { admit(*waiting); });
}

void ConfigService::fetchAfterLoading(Pending &pending, const NamespaceInfo &info)
{
    if (++pending.loads > MostLoadsPerRead)
        return failToServe(pending, {ErrorKind::Busy, QObject::tr("The namespace keeps changing while it is loaded")});
    m_loader.loadNamespace(
        info,
        [this, waiting = std::make_shared<Pending>(std::move(pending))](const Result<DeliveryView::Loaded> &loaded) {
            if (!loaded)
                return failToServe(*waiting, loaded.error());
            waiting->loaded.push_back(*loaded);
            m_view.offer(waiting->loaded);
            fetch(*waiting);
        });
}

void ConfigService::deliver(Pending &pending, const Supplies &supplies, const ReplyBodyPtr &body)
{
    track(pending, supplies);
    send(pending, frameOf(pending.call, supplies), body);
}

void ConfigService::deliverToSpringClient(Pending &pending, std::span<const spring::File> files,
                                          const ReplyBodyPtr &body)
{
    Reader &reader = pending.call.reader;
    const Time now = currentTime();
    for (const spring::File &file : files) {
        const bool isOfEnvironment = file.layer == spring::File::Layer::Environment;
        if (file.isOfSharedApp || (isOfEnvironment && pending.spring.envProfile.empty())
            || pending.request.method == "HEAD")
            continue;
        reader.env = isOfEnvironment ? pending.spring.env : DefaultEnvironment;
        m_instances.fetched(reader, file.name, holdingsOf(file.supplies), now);
    }
    send(pending, spring::frameOf(pending.call), body);
}

/// `hadFetched` is whether the client has these supplies from an earlier read, so that its failure is about them.
void ConfigService::track(const Pending &pending, const Supplies &supplies, bool hadFetched)
{
    if (pending.request.method == "HEAD")
        return;
    const ClientCall &call = pending.call;
    const std::string_view name = withoutPropertiesSuffix(call.name);
    const Holdings given = holdingsOf(supplies);
    if (call.route != ClientRoute::Served)
        return m_instances.fetched(call.reader, name, given, currentTime());
    std::optional<Unapplied> unapplied;
    if (call.failure && hadFetched)
        unapplied = {*call.failure, std::max(given[0].revision, given[1].revision)};
    m_instances.fetched(call.reader, name, holdingsInReceipt(call.applied), currentTime(), unapplied);
}

void ConfigService::send(Pending &pending, http::Response frame, const ReplyBodyPtr &body)
{
    const bool asGzip = body->isLarge() && pending.request.acceptsGzip();
    if (asGzip && !body->isCompressed())
        return m_replies.compress(body, [this, waiting = std::make_shared<Pending>(std::move(pending)), frame, body] {
            send(*waiting, frame, body);
        });
    body->attachTo(frame, asGzip);
    respond(pending, std::move(frame));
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
            value = pending.call.route == ClientRoute::Spring ? R"(Basic realm="Leto")" : "Apollo";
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
