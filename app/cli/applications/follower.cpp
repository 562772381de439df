#include "app/cli/applications/follower.h"

#include "core/client/served/account_subscription.h"
#include "core/client/served/application_subscription.h"
#include "core/client/server_settings.h"

#include <QHostAddress>
#include <QSysInfo>
#include <QTimer>

namespace leto::cli {
namespace {

Result<std::vector<Address>> parseFollowed(std::span<const std::string> texts)
{
    std::vector<Address> addresses;
    for (const std::string &text : texts) {
        LETO_TRY(address, Address::parse(text));
        if (std::ranges::count(addresses, address) == 0)
            addresses.push_back(std::move(address));
    }
    return addresses;
}

Result<> requireOneReader(std::span<const Address> addresses)
{
    const Address &first = addresses.front();
    for (const Address &address : addresses) {
        if (address != Address{first.app, first.env, first.cluster, address.name})
            return fail(ErrorKind::Invalid,
                        QObject::tr("An application has one app, environment and cluster, but %1 and %2 differ. It "
                                    "reads a public namespace under its own app, as in %3"),
                        first.toShortString(), address.toShortString(),
                        Address{first.app, first.env, first.cluster, address.name}.toShortString());
    }
    return {};
}

Result<std::unique_ptr<Subscription>> subscribe(Session &session, const FollowOptions &options,
                                                std::vector<Address> addresses, const QString &task)
{
    const std::string accessKey = qgetenv("LETO_ACCESS_KEY").trimmed().toStdString();
    ConnectOptions connection = session.connectOptions();
    LETO_TRY(target, resolveTarget(connection));
    if (!accessKey.empty() && !isServerTarget(target))
        return fail(ErrorKind::Invalid,
                    QObject::tr("LETO_ACCESS_KEY is set, but no Leto server is named. Set LETO_CONNECT to its URL, or "
                                "give -c"));
    if (!isServerTarget(target) || (accessKey.empty() && !qEnvironmentVariableIsEmpty("LETO_TOKEN"))) {
        if (!options.label.empty() || !options.ip.empty())
            return fail(ErrorKind::Invalid,
                        QObject::tr("--label and --ip need an access key in LETO_ACCESS_KEY: an account gets no gray "
                                    "change"));
        LETO_TRY(backend, session.backend());
        return std::make_unique<AccountSubscription>(*backend, std::move(addresses));
    }

    LETO_CHECK(requireOneReader(addresses));
    if (!options.ip.empty() && QHostAddress(toQString(options.ip)).isNull())
        return fail(ErrorKind::Invalid, QObject::tr("--ip: %1 is not an IP address"), inQuotes(options.ip));
    LETO_TRY(server, serverSettings(target, connection));
    session.readsAsApplication = true;
    const std::string name = toUtf8(QSysInfo::machineHostName() + QStringLiteral(": ") + task);
    return std::make_unique<ApplicationSubscription>(
        session.lifecycle(), server, ApplicationSubscription::Identity{accessKey, name, options.label, options.ip},
        addresses);
}

} // namespace

void FollowOptions::define(Syntax &syntax)
{
    syntax.option("--section", "NAME", section,
                  QObject::tr("For a document's keys: the Spring profile to lay over the common sections"));
    syntax.option("--label", "LABEL", label, QObject::tr("This instance's label, for gray changes"));
    syntax.option("--ip", "IP", ip, QObject::tr("This instance's address, if the server sees another"));
}

Result<std::unique_ptr<Follower>> Follower::start(Session &session, const FollowOptions &options,
                                                  std::span<const std::string> addresses, const QString &task)
{
    LETO_TRY(parsed, parseFollowed(addresses));
    LETO_TRY(subscription, subscribe(session, options, std::move(parsed), task));
    auto follower = std::make_unique<Follower>(session, std::move(subscription));
    follower->m_subscription->start(options.watch);
    return follower;
}

Follower::Follower(Session &session, std::unique_ptr<Subscription> subscription)
    : m_session(session), m_subscription(std::move(subscription))
{
    const auto take = [this](Result<ServedCopies> news) {
        // A state that has not been applied yet counts for more than a later failure.
        if (news || !m_news || !*m_news)
            m_news = std::move(news);
        m_loop.quit();
    };
    QObject::connect(m_subscription.get(), &Subscription::served, &m_loop, take);
    QObject::connect(m_subscription.get(), &Subscription::failed, &m_loop,
                     [take](const Error &error) { take(Failure(error)); });
    QObject::connect(m_subscription.get(), &Subscription::reported, &m_loop, [this] {
        --m_unsentReports;
        m_loop.quit();
    });
    m_registration =
        session.lifecycle().add(QObject::tr("following releases"), Phase::StopAccepting, [this](QDeadlineTimer) {
            QMetaObject::invokeMethod(
                &m_loop,
                [this] {
                    m_isInterrupted = true;
                    m_loop.quit();
                },
                Qt::QueuedConnection);
            return Result<>();
        });
}

void Follower::waitUntil(const std::function<bool()> &isDone, QDeadlineTimer deadline)
{
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    timer.callOnTimeout(&m_loop, &QEventLoop::quit);
    while (!isDone() && !m_isInterrupted && !deadline.hasExpired()) {
        if (!deadline.isForever())
            timer.start(static_cast<int>(std::min<qint64>(deadline.remainingTime(), INT_MAX)));
        m_loop.exec();
    }
}

Result<ServedCopies> Follower::first()
{
    waitUntil([this] { return m_news.has_value(); }, QDeadlineTimer::Forever);
    return std::exchange(m_news, std::nullopt)
        .value_or(fail(ErrorKind::Unavailable, QObject::tr("Leto is shutting down")));
}

void Follower::noticeTrouble(const Error &error)
{
    if (std::exchange(m_trouble, error.message) != error.message && !m_isInterrupted)
        m_session.notice(fill(QObject::tr("letoctl: still trying, after this failure: %1"), error.message));
}

std::optional<ServedCopies> Follower::next(QDeadlineTimer deadline)
{
    for (;;) {
        waitUntil([this] { return m_news || m_isWoken; }, deadline);
        if (std::exchange(m_isWoken, false) || m_isInterrupted || !m_news)
            return std::nullopt;
        Result<ServedCopies> news = first();
        if (!news) {
            noticeTrouble(news.error());
            continue;
        }
        if (!std::exchange(m_trouble, {}).isEmpty())
            m_session.notice(QObject::tr("letoctl: reading works again"));
        return std::move(*news);
    }
}

void Follower::wake()
{
    m_isWoken = true;
    m_loop.quit();
}

void Follower::report(const ServedCopies &copies, std::optional<ApplyFailure> failure)
{
    ++m_unsentReports;
    m_subscription->report(copies, failure);
}

void Follower::flush()
{
    waitUntil([this] { return m_unsentReports == 0; }, QDeadlineTimer(std::chrono::seconds(2)));
}

} // namespace leto::cli
