#pragma once

#include "core/client/remote/http_channel.h"

#include <boost/json/value.hpp>

#include <future>

/// What the backends for stores that are not Leto's share: Apollo, git and Nacos.
namespace leto::foreign {

using Json = boost::json::value;

// A member that is absent, or of another type, reads as empty: these servers leave out what is null.
const Json &memberOf(const Json &object, std::string_view name);
std::string textOf(const Json &object, std::string_view name);
std::int64_t numberOf(const Json &object, std::string_view name);
bool flagOf(const Json &object, std::string_view name);
const boost::json::array &elementsOf(const Json &array);

/// Percent-encodes one part of a path or a query.
std::string escaped(std::string_view text);

struct Call {
    std::string method;
    /// Percent-encoded.
    std::string target;
    std::string body{};
    QList<std::pair<QByteArray, QByteArray>> headers{};
};

/// Calls to one server that answers in JSON, within its rate limit. They block, and any thread can make them.
class JsonLink {
public:
    using Judge = std::function<bool(const Result<Json> &)>;

    JsonLink(Lifecycle &lifecycle, const QUrl &url, const QList<QSslCertificate> &authorities);
    virtual ~JsonLink() = default;
    Q_DISABLE_COPY_MOVE(JsonLink)

    void setToken(const std::string &token);
    std::string token() const;

    /// Null for an empty reply. A write that may have been carried out fails with ErrorKind::OutcomeUnknown.
    Result<Json> ask(const Call &call);
    /// A few at a time. The results are in order, and end soon after the first for which `goOn` is false.
    std::vector<Result<Json>> askAll(const std::vector<Call> &calls, const Judge &goOn = &Result<Json>::has_value);

    QString location() const { return m_location; }
    bool isOnline() const { return m_online; }

protected:
    static constexpr int TooManyRequests = 429;
    static ErrorKind kindOfStatus(int status, bool writes);

    /// The headers that every call gets, with the credential.
    virtual QList<std::pair<QByteArray, QByteArray>> commonHeaders() const = 0;
    /// For an answer that has a status.
    virtual Result<Json> interpret(const HttpCall &call, const HttpAnswer &answer) const = 0;

    HttpCall prepare(const Call &call) const;
    HttpAnswer exchange(const HttpCall &call) { return await(call, start(call)); }
    Result<Json> resultOf(const HttpCall &call, const HttpAnswer &answer) const;

private:
    using Clock = std::chrono::steady_clock;

    std::future<HttpAnswer> start(const HttpCall &call);
    /// Sends the call again for as long as the rate limit turns it away.
    HttpAnswer await(const HttpCall &call, std::future<HttpAnswer> answer);

    const QString m_location;
    mutable std::mutex m_mutex;
    std::string m_token;
    /// The pause between calls: none until the server turns one away.
    std::chrono::microseconds m_gap{};
    Clock::time_point m_nextStart;
    std::atomic<bool> m_online = true;
    HttpChannel m_channel;
};

} // namespace leto::foreign
