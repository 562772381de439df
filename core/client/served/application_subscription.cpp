#include "core/client/served/application_subscription.h"

#include "core/formats/json/json_writer.h"
#include "core/wire/decode.h"
#include "core/wire/signature.h"

#include <QDateTime>

namespace leto {

/// The replies, as they travel.
namespace served_reply {

struct Entry {
    std::string key;
    std::string value;
    ValueType type = ValueType::String;
};
struct Body {
    std::string releaseKey;
    std::string receipt;
    bool isDocument = false;
    bool hasSecrets = false;
    std::vector<Entry> items;
};
struct Notification {
    std::string namespaceName;
    std::int64_t notificationId = -1;
};
BOOST_DESCRIBE_STRUCT(Entry, (), (key, value, type))
BOOST_DESCRIBE_STRUCT(Body, (), (releaseKey, receipt, isDocument, hasSecrets, items))
BOOST_DESCRIBE_STRUCT(Notification, (), (namespaceName, notificationId))

} // namespace served_reply

namespace {

constexpr std::chrono::seconds ServedReadTimeout(10);
/// The server holds a poll for a minute.
constexpr std::chrono::seconds LongPollTimeout(90);

ServedCopy servedCopyOf(const Address &address, served_reply::Body body)
{
    ServedCopy copy{.address = address,
                    .kind = body.isDocument ? documentKindOfName(address.name) : std::nullopt,
                    .hasSecrets = body.hasSecrets,
                    .releaseKey = std::move(body.releaseKey),
                    .receipt = std::move(body.receipt)};
    for (served_reply::Entry &entry : body.items)
        copy.items.push_back(makeItem({std::move(entry.key), std::move(entry.value), {}, entry.type}));
    return copy;
}

} // namespace

ApplicationSubscription::ApplicationSubscription(Lifecycle &lifecycle, const RemoteBackend::Settings &server,
                                                 Identity identity, std::span<const Address> addresses)
    : m_location(server.url.toString()), m_identity(std::move(identity)), m_progress(addresses.size()),
      m_channel(lifecycle, server.url, server.authorities)
{
    for (const Address &address : addresses)
        m_copies.push_back({address});
}

void ApplicationSubscription::start(bool follows)
{
    m_channel.post([this, follows] {
        if (m_channel.isClosing())
            return;
        m_follows = follows;
        beginRound();
        if (follows)
            poll(0);
    });
}

void ApplicationSubscription::report(const ServedCopies &copies, std::optional<ApplyFailure> failure)
{
    m_channel.post([this, copies, failure] {
        if (m_channel.isClosing())
            return;
        for (std::size_t i = 0; i < copies.size(); ++i) {
            m_progress[i].failure = failure;
            m_progress[i].failedReleaseKey = copies[i].releaseKey;
            if (!failure)
                m_progress[i].applied = copies[i].receipt;
        }
        ++m_reportsToSend;
        beginRound();
    });
}

HttpCall ApplicationSubscription::callFor(const std::string &path,
                                          std::vector<std::pair<std::string_view, std::string>> query) const
{
    const Address &address = m_copies.front().address;
    query.insert(query.end(), {{"instance", m_identity.name}, {"ip", m_identity.ip}});
    std::string target = "/envs/" + address.env + path;
    for (char separator = '?'; const auto &[name, value] : query) {
        if (!value.empty())
            target.append(1, std::exchange(separator, '&'))
                .append(name)
                .append("=")
                .append(QByteArray::fromStdString(value).toPercentEncoding());
    }
    HttpCall call{.method = "GET", .target = QByteArray::fromStdString(target), .timeout = ServedReadTimeout};
    if (!m_identity.accessKey.empty()) {
        const QByteArray time = QByteArray::number(QDateTime::currentMSecsSinceEpoch());
        const std::string signature = signRead(m_identity.accessKey, time.toStdString(), target);
        call.headers = {{"Timestamp", time},
                        {"Authorization", QByteArray::fromStdString("Apollo " + address.app + ':' + signature)}};
    }
    return call;
}

void ApplicationSubscription::beginRound()
{
    m_needsRound = std::exchange(m_isInRound, true);
    if (m_needsRound)
        return;
    m_reportsInRound = std::exchange(m_reportsToSend, 0);
    read(0);
}

void ApplicationSubscription::read(std::size_t index)
{
    if (index == m_copies.size())
        return endRound({});
    const ServedCopy &copy = m_copies[index];
    const Progress &progress = m_progress[index];
    const bool hasFailed = progress.failure && progress.failedReleaseKey == copy.releaseKey;
    const HttpCall call = callFor("/served/" + copy.address.app + '/' + copy.address.cluster + '/' + copy.address.name,
                                  {{"label", m_identity.label},
                                   {"releaseKey", copy.releaseKey},
                                   {"messages", progress.notification > 0 ? std::to_string(progress.notification) : ""},
                                   {"applied", progress.applied},
                                   {"failure", std::string(hasFailed ? nameOf(*progress.failure) : "")}});
    m_channel.send(call, [this, index](const HttpAnswer &answer) {
        if (answer.status == 304)
            return read(index + 1);
        auto body = wire::decodeReply<served_reply::Body>(answer.text());
        if (answer.status != 200 || !body)
            return endRound(Failure(errorOf(answer, m_location)));
        m_copies[index] = servedCopyOf(m_copies[index].address, std::move(*body));
        m_hasNews = true;
        read(index + 1);
    });
}

void ApplicationSubscription::endRound(const Result<> &outcome)
{
    if (m_channel.isClosing())
        return;
    m_isInRound = false;
    m_failures = outcome ? 0 : m_failures + 1;
    if (!outcome)
        emit failed(outcome.error());
    else if (m_hasNews)
        emit served(m_copies);
    m_hasNews = !outcome;
    for (; m_reportsInRound > 0; --m_reportsInRound)
        emit reported();

    if (m_needsRound)
        return beginRound();
    // The poll tells when a missing namespace comes.
    if (outcome || !m_follows || outcome.error().kind == ErrorKind::NotFound || std::exchange(m_awaitsRetry, true))
        return;
    m_channel.post(
        [this] {
            m_awaitsRetry = false;
            beginRound();
        },
        pauseAfterFailures(m_failures - 1));
}

void ApplicationSubscription::poll(int failures)
{
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    for (std::size_t i = 0; i < m_copies.size(); ++i) {
        json.beginObject().member("namespaceName", m_copies[i].address.name);
        json.member("notificationId", m_progress[i].notification).endObject();
    }
    const Address &address = m_copies.front().address;
    HttpCall call =
        callFor("/notifications/v2",
                {{"appId", address.app}, {"cluster", address.cluster}, {"notifications", json.endArray().take()}});
    call.timeout = LongPollTimeout;
    m_channel.send(call, [this, failures, held = QDeadlineTimer(std::chrono::seconds(1))](const HttpAnswer &answer) {
        if (m_channel.isClosing())
            return;
        // A server that is stopping answers each poll at once.
        const bool isSound = takeNotifications(answer) || (answer.status == 304 && held.hasExpired());
        if (isSound || !m_awaitsRetry)
            beginRound();
        if (isSound)
            return poll(0);
        m_channel.post([this, failures] { poll(failures + 1); }, pauseAfterFailures(failures));
    });
}

bool ApplicationSubscription::takeNotifications(const HttpAnswer &answer)
{
    const auto notifications = wire::decodeReply<std::vector<served_reply::Notification>>(answer.text());
    if (answer.status != 200 || !notifications)
        return false;
    bool hasNews = false;
    for (const auto &[name, id] : *notifications) {
        for (std::size_t i = 0; i < m_copies.size(); ++i) {
            if (m_copies[i].address.name == name && std::exchange(m_progress[i].notification, id) != id)
                hasNews = true;
        }
    }
    return hasNews;
}

} // namespace leto
