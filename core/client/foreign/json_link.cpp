#include "core/client/foreign/json_link.h"

#include <deque>

namespace leto::foreign {

using namespace std::chrono_literals;

const Json &memberOf(const Json &object, std::string_view name)
{
    static const Json null;
    const Json *member = object.is_object() ? object.get_object().if_contains(name) : nullptr;
    return member ? *member : null;
}

std::string textOf(const Json &object, std::string_view name)
{
    const boost::json::string *text = memberOf(object, name).if_string();
    return text ? std::string(text->data(), text->size()) : std::string();
}

std::int64_t numberOf(const Json &object, std::string_view name)
{
    const std::int64_t *number = memberOf(object, name).if_int64();
    return number ? *number : 0;
}

bool flagOf(const Json &object, std::string_view name)
{
    const bool *flag = memberOf(object, name).if_bool();
    return flag && *flag;
}

const boost::json::array &elementsOf(const Json &array)
{
    static const boost::json::array none;
    return array.is_array() ? array.get_array() : none;
}

std::string escaped(std::string_view text)
{
    return QByteArray(text.data(), std::ssize(text)).toPercentEncoding().toStdString();
}

JsonLink::JsonLink(Lifecycle &lifecycle, const QUrl &url, const QList<QSslCertificate> &authorities)
    : m_location(url.toString()), m_channel(lifecycle, url, authorities)
{
}

void JsonLink::setToken(const std::string &token)
{
    const std::scoped_lock lock(m_mutex);
    m_token = QByteArray::fromStdString(token).simplified().toStdString();
}

std::string JsonLink::token() const
{
    const std::scoped_lock lock(m_mutex);
    return m_token;
}

ErrorKind JsonLink::kindOfStatus(int status, bool writes)
{
    switch (status) {
    case 403:
        return ErrorKind::Forbidden;
    case 404:
        return ErrorKind::NotFound;
    case 409:
        return ErrorKind::Conflict;
    default:
        if (status / 100 == 4)
            return ErrorKind::Invalid;
        return writes ? ErrorKind::OutcomeUnknown : ErrorKind::Unavailable;
    }
}

HttpCall JsonLink::prepare(const Call &call) const
{
    return {QByteArray::fromStdString(call.method),
            QByteArray::fromStdString(call.target),
            commonHeaders() + call.headers,
            QByteArray::fromStdString(call.body),
            60s,
            call.method != "GET"};
}

std::future<HttpAnswer> JsonLink::start(const HttpCall &call)
{
    std::unique_lock lock(m_mutex);
    const Clock::time_point now = Clock::now();
    const Clock::time_point turn = std::max(now, m_nextStart);
    m_nextStart = turn + m_gap;
    lock.unlock();
    const auto promise = std::make_shared<std::promise<HttpAnswer>>();
    std::future<HttpAnswer> future = promise->get_future();
    m_channel.post(
        [this, call, promise] {
            m_channel.send(call, [promise](const HttpAnswer &answer) { promise->set_value(answer); });
        },
        std::chrono::ceil<std::chrono::milliseconds>(turn - now));
    return future;
}

HttpAnswer JsonLink::await(const HttpCall &call, std::future<HttpAnswer> answer)
{
    // The server does not tell its rate. A call that it turns away has had no effect, so even a write can go again.
    constexpr auto RateLimitPatience = 30s;
    const Clock::time_point deadline = Clock::now() + RateLimitPatience;
    for (;; answer = start(call)) {
        HttpAnswer result = answer.get();
        m_online = result.status != 0 && (result.status < 502 || result.status > 504);
        const std::scoped_lock lock(m_mutex);
        if (result.status != TooManyRequests || Clock::now() > deadline) {
            m_gap = m_gap * 19 / 20;
            return result;
        }
        m_gap = std::clamp<std::chrono::microseconds>(m_gap * 3 / 2, 25ms, 1500ms);
        m_nextStart = std::max(m_nextStart, Clock::now() + m_gap);
    }
}

Result<Json> JsonLink::resultOf(const HttpCall &call, const HttpAnswer &answer) const
{
    if (answer.untrusted)
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot trust %1: %2"), m_location, answer.fault);
    if (answer.status == 0)
        return fail(call.writes && answer.sent ? ErrorKind::OutcomeUnknown : ErrorKind::Unavailable,
                    QObject::tr("Cannot reach %1: %2"), m_location, answer.fault);
    return interpret(call, answer);
}

Result<Json> JsonLink::ask(const Call &call)
{
    const HttpCall http = prepare(call);
    return resultOf(http, exchange(http));
}

std::vector<Result<Json>> JsonLink::askAll(const std::vector<Call> &calls, const Judge &goOn)
{
    constexpr std::size_t CallsInFlight = 4;
    std::vector<Result<Json>> results;
    std::deque<std::pair<HttpCall, std::future<HttpAnswer>>> inFlight;
    bool stopped = false;
    for (auto next = calls.begin(); (!stopped && next != calls.end()) || !inFlight.empty();) {
        if (!stopped && next != calls.end() && inFlight.size() < CallsInFlight) {
            const HttpCall http = prepare(*next++);
            inFlight.emplace_back(http, start(http));
            continue;
        }
        auto &[http, answer] = inFlight.front();
        results.push_back(resultOf(http, await(http, std::move(answer))));
        stopped = !goOn(results.back()) || stopped;
        inFlight.pop_front();
    }
    return results;
}

} // namespace leto::foreign
