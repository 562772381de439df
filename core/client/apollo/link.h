#pragma once

#include "core/client/remote/http_channel.h"

#include <boost/json/value.hpp>

#include <future>

/// Apollo's portal, as a client sees it.
namespace leto::portal {

using Json = boost::json::value;

// A member that is absent, or of another type, reads as empty: Apollo leaves out what is null.
const Json &memberOf(const Json &object, std::string_view name);
std::string textOf(const Json &object, std::string_view name);
std::int64_t numberOf(const Json &object, std::string_view name);
bool flagOf(const Json &object, std::string_view name);
const boost::json::array &elementsOf(const Json &array);

struct Call {
    std::string method;
    /// Percent-encoded.
    std::string target;
    std::string body{};
};

/// Percent-encodes one part of a path or a query.
std::string escaped(std::string_view text);

/// Calls to one portal, with its credential and within its rate limit. They block, and any thread can make them.
class Link {
public:
    Link(Lifecycle &lifecycle, const QUrl &url, const QList<QSslCertificate> &authorities);

    /// An Open API token, or what signIn() gave.
    void setToken(const std::string &token);
    bool hasLogin() const;
    /// Gives a token that stands for the portal's session. It does not hold the password.
    Result<std::string> signIn(const std::string &user, const std::string &password);
    Result<> signOut();

    /// Null for an empty reply. A write that may have been carried out fails with ErrorKind::OutcomeUnknown.
    Result<Json> ask(const Call &call);
    /// A few at a time. The results are in order, and end soon after the first for which `goOn` is false.
    std::vector<Result<Json>> askAll(const std::vector<Call> &calls,
                                     const std::function<bool(const Result<Json> &)> &goOn = &Result<Json>::has_value);

    QString location() const { return m_location; }
    bool isOnline() const { return m_online; }
    HttpChannel &channel() { return m_channel; }

private:
    using Clock = std::chrono::steady_clock;

    HttpCall prepare(const Call &call) const;
    std::future<HttpAnswer> start(const HttpCall &call);
    /// Sends the call again for as long as the rate limit turns it away.
    HttpAnswer await(const HttpCall &call, std::future<HttpAnswer> answer);
    Result<Json> interpret(const HttpCall &call, const HttpAnswer &answer) const;

    const QString m_location;
    mutable std::mutex m_mutex;
    std::string m_token;
    /// The pause between calls: none until the portal turns one away.
    std::chrono::microseconds m_gap{};
    Clock::time_point m_nextStart;
    std::atomic<bool> m_online = true;
    HttpChannel m_channel;
};

} // namespace leto::portal
