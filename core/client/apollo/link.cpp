#include "core/client/apollo/link.h"

#include "core/wire/decode.h"

#include <QNetworkCookie>

#include <deque>

namespace leto::portal {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view SessionPrefix = "session:";
constexpr std::size_t CallsInFlight = 4;
constexpr int TooManyRequests = 429;
constexpr auto RateLimitPatience = 30s;

QByteArray headerOf(const HttpAnswer &answer, const char *name)
{
    for (const auto &[known, value] : answer.headers) {
        if (known.compare(name, Qt::CaseInsensitive) == 0)
            return value;
    }
    return {};
}

bool isRedirect(const HttpAnswer &answer)
{
    return answer.status / 100 == 3;
}

ErrorKind kindOfStatus(int status, bool writes)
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

} // namespace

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

Link::Link(Lifecycle &lifecycle, const QUrl &url, const QList<QSslCertificate> &authorities)
    : m_location(url.toString()), m_channel(lifecycle, url, authorities)
{
}

void Link::setToken(const std::string &token)
{
    const std::scoped_lock lock(m_mutex);
    m_token = QByteArray::fromStdString(token).simplified().toStdString();
}

bool Link::hasLogin() const
{
    const std::scoped_lock lock(m_mutex);
    return m_token.starts_with(SessionPrefix);
}

Result<std::string> Link::signIn(const std::string &user, const std::string &password)
{
    const HttpCall call{"POST",
                        "/signin",
                        {{"Content-Type", "application/x-www-form-urlencoded; charset=UTF-8"}},
                        QByteArray::fromStdString("username=" + escaped(user) + "&password=" + escaped(password))};
    const HttpAnswer answer = await(call, start(call));
    if (answer.status == 0)
        return Failure(interpret(call, answer).error());
    if (isRedirect(answer) && headerOf(answer, "Location").contains("signin"))
        return fail(ErrorKind::Unauthenticated, QObject::tr("Apollo does not accept this name and password"));
    QByteArrayList cookies;
    for (const QNetworkCookie &cookie : QNetworkCookie::parseCookies(headerOf(answer, "Set-Cookie")))
        cookies.append(cookie.toRawForm(QNetworkCookie::NameAndValueOnly));
    if (!isRedirect(answer) || cookies.isEmpty())
        return fail(ErrorKind::Unauthenticated,
                    QObject::tr("%1 offers no sign-in with a password. Use an Open API token"), m_location);
    return std::string(SessionPrefix) + cookies.join("; ").toBase64(QByteArray::Base64UrlEncoding).toStdString();
}

Result<> Link::signOut()
{
    if (!hasLogin())
        return {};
    const HttpCall call = prepare({"GET", "/user/logout"});
    const HttpAnswer answer = await(call, start(call));
    if (!isRedirect(answer))
        LETO_CHECK(interpret(call, answer));
    return {};
}

HttpCall Link::prepare(const Call &call) const
{
    HttpCall http{QByteArray::fromStdString(call.method),
                  QByteArray::fromStdString(call.target),
                  {{"Content-Type", "application/json;charset=UTF-8"}, {"Accept", "application/json"}},
                  QByteArray::fromStdString(call.body),
                  60s,
                  call.method != "GET"};
    const std::scoped_lock lock(m_mutex);
    const QByteArray token = QByteArray::fromStdString(m_token);
    if (m_token.starts_with(SessionPrefix))
        http.headers.append(
            {"Cookie",
             QByteArray::fromBase64(token.mid(SessionPrefix.size()), QByteArray::Base64UrlEncoding).simplified()});
    else if (!m_token.empty())
        http.headers.append({"Authorization", token});
    return http;
}

std::future<HttpAnswer> Link::start(const HttpCall &call)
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

HttpAnswer Link::await(const HttpCall &call, std::future<HttpAnswer> answer)
{
    // Apollo does not tell its rate. A call that it turns away has had no effect, so even a write can go again.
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

Result<Json> Link::interpret(const HttpCall &call, const HttpAnswer &answer) const
{
    if (answer.untrusted)
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot trust %1: %2"), m_location, answer.fault);
    if (answer.status == 0)
        return fail(call.writes && answer.sent ? ErrorKind::OutcomeUnknown : ErrorKind::Unavailable,
                    QObject::tr("Cannot reach %1: %2"), m_location, answer.fault);
    if (answer.status == 401 || (isRedirect(answer) && headerOf(answer, "Location").contains("signin")))
        return fail(ErrorKind::Unauthenticated,
                    hasLogin() ? QObject::tr("The session with Apollo has ended. Sign in again")
                               : QObject::tr("Apollo needs a valid Open API token, or a login"));
    if (answer.status == TooManyRequests)
        return fail(ErrorKind::Busy, QObject::tr("This token is still over Apollo's rate limit"));
    if (answer.status == 200 && answer.body.isEmpty())
        return Json();

    Result<Json> reply = wire::parseJson(answer.text());
    if (answer.status == 200 && reply)
        return reply;
    if (const std::string message = reply ? textOf(*reply, "message") : ""; !message.empty())
        return fail(kindOfStatus(answer.status, call.writes), QObject::tr("Apollo answered %1: %2"), answer.status,
                    printable(toUtf8(toQString(message).left(300))));
    return fail(kindOfStatus(answer.status, call.writes),
                QObject::tr("%1 is not an Apollo portal, or is not working: HTTP status %2"), m_location,
                answer.status);
}

Result<Json> Link::ask(const Call &call)
{
    const HttpCall http = prepare(call);
    return interpret(http, await(http, start(http)));
}

std::vector<Result<Json>> Link::askAll(const std::vector<Call> &calls,
                                       const std::function<bool(const Result<Json> &)> &goOn)
{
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
        results.push_back(interpret(http, await(http, std::move(answer))));
        stopped = !goOn(results.back()) || stopped;
        inFlight.pop_front();
    }
    return results;
}

} // namespace leto::portal
