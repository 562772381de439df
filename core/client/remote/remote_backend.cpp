#include "core/client/remote/remote_backend.h"

#include "core/model/change/validate.h"
#include "core/wire/all_routes.h"
#include "core/wire/binding.h"

#include <QCoreApplication>
#include <QMetaMethod>

namespace leto {
namespace {

using namespace std::chrono_literals;

/// Together about ten seconds: enough for a server to restart.
constexpr std::array ResendDelays{50ms, 150ms, 300ms, 500ms, 1000ms, 1000ms, 2000ms, 2000ms, 3000ms};
/// Without doubt to clear up, only the first few: enough for a load balancer to find another node.
constexpr int ResendsWithoutDoubt = 5;
/// Long enough to try once more after a node that hangs.
constexpr auto ResendPatience = 40s;
constexpr auto FeedRetryDelay = 1000ms;

/// No reply came, or one from a proxy or a server that is not serving.
bool isUnreached(const HttpAnswer &answer)
{
    return answer.status == 0 || (answer.status >= 502 && answer.status <= 504 && !wire::decodeError(answer.text()));
}

template<typename Request>
QString cacheNameOf(const Request &request)
{
    if constexpr (std::same_as<Request, request::GetCatalog>)
        return request.scope ? QString() : OfflineCache::catalogName();
    else if constexpr (std::same_as<Request, request::ReadNamespace>)
        return request.release ? QString() : OfflineCache::namespaceName(request.namespaceId);
    else if constexpr (std::same_as<Request, request::ListSecretKeys>)
        return OfflineCache::secretKeysName(request.address);
    else
        return {};
}

} // namespace

RemoteBackend::RemoteBackend(Lifecycle &lifecycle, const Settings &settings)
    : m_location(settings.url.toString()), m_cache(settings.cacheFolder), m_token(settings.token),
      m_channel(lifecycle, settings.url, settings.authorities)
{
}

void RemoteBackend::setToken(const std::string &token)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_token = token;
    }
    m_channel.post([this] { followFeed({}); });
}

void RemoteBackend::connectNotify(const QMetaMethod &signal)
{
    if (signal == QMetaMethod::fromSignal(&Backend::changed) && !m_wantsFeed.exchange(true))
        m_channel.post([this] { followFeed({}); });
}

void RemoteBackend::send(const Envelope &envelope)
{
    m_channel.post(
        [this, envelope] { envelope.open(request::All{}, [this](const auto &pending) { dispatch(pending); }); });
}

template<typename Request>
void RemoteBackend::dispatch(const std::shared_ptr<Pending<Request>> &pending)
{
    // JSON cannot carry text that is not UTF-8, so the server could not name the key that holds it.
    if constexpr (wire::CarriesChange<Request>) {
        if (const Result<> valid = validateChange(pending->request.change); !valid)
            return pending->finish(Failure(valid.error()));
    }
    auto transfer = std::make_shared<Transfer>(Transfer{makeCall(wire::toHttp(pending->request))});
    transfer->call.writes = Request::traits.writes();
    transfer->call.timeout = Request::traits.timeout;
    // A window that shows the server as away gets its error at once.
    const bool isPatient = (m_online || !m_wantsFeed) && Request::traits.resend != request::Resend::Never;
    transfer->patience.setRemainingTime(isPatient ? ResendPatience : 0s);
    transfer->repeatable = Request::traits.resend == request::Resend::Always;
    transfer->cacheName = cacheNameOf(pending->request);
    transfer->finish = [this, pending](const Result<std::string_view> &body) {
        if (!body) {
            pending->finish(Failure(body.error()));
            return false;
        }
        auto result = wire::decodeReply<typename Request::Response>(*body);
        bool keeps = result.has_value();
        if (!result) {
            result = fail(Request::traits.writes() ? ErrorKind::OutcomeUnknown : ErrorKind::Unavailable,
                          QObject::tr("%1 is not a Leto server, or its reply is damaged: %2"), m_location,
                          result.error().message);
        } else if constexpr (std::same_as<Request, request::GetCatalog>) {
            if (!pending->request.scope)
                refreshCache(*result);
            keeps = result->since == 0;
        }
        pending->finish(std::move(result));
        return keeps;
    };
    attempt(transfer);
}

HttpCall RemoteBackend::makeCall(const wire::HttpForm &form)
{
    HttpCall call{QByteArray(form.method.data(), std::ssize(form.method)),
                  QByteArray::fromStdString(form.target),
                  {{"Content-Type", "application/json"}},
                  QByteArray::fromStdString(form.body)};
    const std::scoped_lock lock(m_mutex);
    // simplified() takes off the line end of a token that was read from a file, and leaves none inside the header.
    if (!m_token.empty())
        call.headers.append({"Authorization", "Bearer " + QByteArray::fromStdString(m_token).simplified()});
    return call;
}

void RemoteBackend::attempt(const std::shared_ptr<Transfer> &transfer)
{
    // While the server is known to be away, a read must not wait out a timeout before it gets the last copy.
    if (const auto copy = m_online || !m_wantsFeed || transfer->cacheName.isEmpty()
            ? std::nullopt
            : m_cache.find(transfer->cacheName)) {
        transfer->finish(*copy);
        return;
    }
    m_channel.send(transfer->call, [this, transfer](const HttpAnswer &answer) { conclude(transfer, answer); });
}

void RemoteBackend::conclude(const std::shared_ptr<Transfer> &transfer, const HttpAnswer &answer)
{
    noteReach(answer);
    if (answer.status == 200) {
        if (transfer->finish(answer.text()) && !transfer->cacheName.isEmpty())
            m_cache.keep(transfer->cacheName, answer.text());
        return;
    }
    const bool unreached = isUnreached(answer);
    if (const auto copy = unreached && !answer.untrusted && !transfer->cacheName.isEmpty()
            ? m_cache.find(transfer->cacheName)
            : std::nullopt) {
        transfer->finish(*copy);
        return;
    }
    Error error = errorOf(answer, m_location);
    transfer->inDoubt = transfer->inDoubt || (transfer->call.writes && unreached && (answer.sent || answer.status != 0))
        || (transfer->call.writes && answer.resent
            && (error.kind == ErrorKind::Unavailable || error.kind == ErrorKind::Busy))
        || error.kind == ErrorKind::OutcomeUnknown;
    if (shouldResend(*transfer, answer, error))
        return m_channel.post([this, transfer] { attempt(transfer); }, ResendDelays.at(transfer->attempts++));
    // Only a conflict or a fault of the change itself proves that an attempt in doubt did not land.
    if (transfer->inDoubt && error.kind != ErrorKind::Conflict && error.kind != ErrorKind::Invalid) {
        error = {ErrorKind::OutcomeUnknown,
                 fill(transfer->repeatable
                          ? QObject::tr("%1. The change may or may not have been applied; sending it again is safe")
                          : QObject::tr("%1. The request may or may not have been carried out"),
                      error.message)};
    }
    transfer->finish(Failure(std::move(error)));
}

bool RemoteBackend::shouldResend(const Transfer &transfer, const HttpAnswer &answer, const Error &error) const
{
    if (m_channel.isClosing())
        return false;
    if (transfer.inDoubt) {
        return transfer.repeatable && transfer.attempts < std::ssize(ResendDelays)
            && (error.kind == ErrorKind::Unavailable || error.kind == ErrorKind::Busy
                || error.kind == ErrorKind::OutcomeUnknown);
    }
    const bool mayPass =
        isUnreached(answer) ? !answer.untrusted : answer.status == 503 && error.kind == ErrorKind::Unavailable;
    return mayPass && transfer.attempts < ResendsWithoutDoubt && !transfer.patience.hasExpired();
}

/// An outdated copy may hold in clear what has been made secret since, so it goes at once.
void RemoteBackend::refreshCache(const Catalog &catalog)
{
    for (const std::string &id : catalog.since == 0 ? m_cache.keepOnly(catalog) : m_cache.update(catalog)) {
        // By then, whoever shows the namespace has read it anyway.
        m_channel.post(
            [this, id] {
                if (!m_channel.isClosing() && !m_cache.has(OfflineCache::namespaceName(id)))
                    std::ignore = read(id);
            },
            1s);
    }
}

void RemoteBackend::noteReach(const HttpAnswer &answer)
{
    const bool online = !isUnreached(answer);
    if (m_channel.isClosing() || m_online.exchange(online) == online)
        return;
    emit onlineChanged(online);
    if (online)
        emit changed();
    else
        followFeed({});
}

void RemoteBackend::followFeed(const std::string &tag)
{
    if (m_channel.isClosing() || !m_wantsFeed || std::exchange(m_followsFeed, true))
        return;
    HttpCall call = makeCall(wire::distributeMembers(wire::FeedRoute, {{"after", wire::toJson(tag)}}, std::nullopt));
    call.timeout = 40s;
    m_channel.send(call, [this, tag, headers = call.headers](const HttpAnswer &answer) {
        if (m_channel.isClosing())
            return;
        noteReach(answer);
        const auto next = wire::decodeReply<FeedTag>(answer.text());
        const bool hasTag = answer.status == 200 && next && !next->tag.empty();
        // A refused token is news too: the next call will say so. Asking again is pointless until there is another.
        const bool refused = answer.status == 401 && makeCall({}).headers == headers;
        if (refused || (hasTag && next->tag != tag))
            emit changed();
        if (refused) {
            m_followsFeed = false;
            return;
        }
        m_channel.post(
            [this, after = hasTag ? next->tag : std::string()] {
                m_followsFeed = false;
                followFeed(after);
            },
            hasTag || answer.status == 401 ? 0ms : FeedRetryDelay);
    });
}

Error errorOf(const HttpAnswer &answer, const QString &location)
{
    if (auto error = wire::decodeError(answer.text())) {
        // The server speaks English. Its sentences that name nothing are in this program's translation too.
        error->message = QCoreApplication::translate("QObject", qUtf8Printable(error->message));
        return std::move(*error);
    }
    if (answer.untrusted)
        return {ErrorKind::Unavailable, fill(QObject::tr("Cannot trust %1: %2"), location, answer.fault)};
    if (answer.status == 0)
        return {ErrorKind::Unavailable, fill(QObject::tr("Cannot reach %1: %2"), location, answer.fault)};
    return {ErrorKind::Unavailable,
            fill(QObject::tr("%1 is not a Leto server, or is not working: HTTP status %2"), location, answer.status)};
}

} // namespace leto
