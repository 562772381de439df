#include "core/background/background.h"

#include "core/background/webhook_post.h"
#include "core/service/core.h"
#include <QCoreApplication>

namespace leto {
namespace {

Failure backgroundIsClosing()
{
    return fail(ErrorKind::Unavailable, QObject::tr("Leto is shutting down"));
}

} // namespace

/// The way to the runner from other threads. The core's replies may come after the runner has gone.
///
/// Messages pass under its own mutex, and Qt's queue only wakes the runner: ThreadSanitizer cannot see Qt's locks.
class Background::Mailbox : public std::enable_shared_from_this<Mailbox> {
public:
    using Message = std::function<void(Runner &)>;

    Mailbox(Core &core, BackgroundOptions options) : m_core(core), m_options(std::move(options)) {}
    ~Mailbox() { m_thread.wait(); }
    Q_DISABLE_COPY_MOVE(Mailbox)

    /// Starts the thread if need be. Returns false once it is closed; until then, messages are taken in order.
    bool post(Message message);
    bool close(QDeadlineTimer deadline);
    std::vector<Message> takeMessages();

private:
    void enqueue(Message message);

    Core &m_core;
    const BackgroundOptions m_options;
    std::mutex m_mutex;
    bool m_closed = false;
    std::vector<Message> m_messages;
    /// Deleted on its thread, as that ends.
    Runner *m_runner = nullptr;
    QThread m_thread;
};

class Background::Runner : public QObject {
public:
    Runner(Core &core, BackgroundOptions options, Mailbox &mailbox)
        : m_core(core), m_options(std::move(options)), m_mailbox(mailbox)
    {
    }

    void startPolling(std::string serverUrl)
    {
        m_serverUrl = std::move(serverUrl);
        auto *timer = new QTimer(this);
        connect(timer, &QTimer::timeout, this, [this] {
            if (m_waiters.empty())
                beginRound();
        });
        timer->start(m_options.pollInterval);
        look();
    }

    void runDue(Done done)
    {
        if (m_waiters.empty())
            m_done = {};
        m_waiters.push_back(std::move(done));
        beginRound();
    }

    /// Gives the leases back, so that the next process need not wait for them to run out.
    void stop()
    {
        m_isStopped = true;
        for (const auto &[id, post] : std::exchange(m_posts, {}))
            record(post->attempt(), {AttemptOutcome::Interrupted, QObject::tr("Leto stopped during the attempt")});
        answerWaiters(backgroundIsClosing());
        thread()->quit();
    }

protected:
    void customEvent(QEvent * /*event*/) override
    {
        for (const Mailbox::Message &message : m_mailbox.takeMessages())
            message(*this);
    }

private:
    /// Runs `operation` on a core thread, and `then` with its result on this one.
    template<typename Operation, typename Then>
    void ask(request::Lane lane, Operation operation, Then then)
    {
        m_core.runForAnyone(
            lane, Caller{.source = "background"},
            [operation = std::move(operation), clock = m_options.clock](Call &call) {
                return operation(call.ledger, clock());
            },
            [known = m_mailbox.weak_from_this(), then](auto result) {
                if (const std::shared_ptr<Mailbox> mailbox = known.lock())
                    mailbox->post([then, result = std::move(result)](Runner &) { then(result); });
            });
    }

    void beginRound()
    {
        m_resting.clear();
        look();
    }

    void look()
    {
        m_looksAgain = m_isLooking;
        if (std::exchange(m_isLooking, true))
            return;
        std::set<WebhookId> skipped = m_resting;
        skipped.insert(m_busy.begin(), m_busy.end());
        ask(
            request::Lane::Read, [skipped](Ledger &ledger, Time now) { return isAnythingDue(ledger, now, skipped); },
            [this, skipped](const Result<bool> &isDue) {
                if (isDue && *isDue)
                    return take(skipped);
                endLook(isDue ? Result<>() : Failure(isDue.error()));
            });
    }

    void take(const std::set<WebhookId> &skipped)
    {
        ask(
            request::Lane::Write, [skipped](Ledger &ledger, Time now) { return takeDueWork(ledger, now, skipped); },
            [this](const Result<TakenWork> &taken) {
                if (!taken)
                    return endLook(Failure(taken.error()));
                if (!m_waiters.empty()) {
                    std::ranges::copy(taken->done.released, std::back_inserter(m_done.released));
                    std::ranges::copy(taken->done.held, std::back_inserter(m_done.held));
                }
                m_done.undelivered += taken->unopened.size();
                m_resting.insert(taken->unopened.begin(), taken->unopened.end());
                for (const WebhookAttempt &attempt : taken->attempts)
                    send(attempt);
                m_looksAgain = true;
                endLook({});
            });
    }

    void endLook(const Result<> &looked)
    {
        m_isLooking = false;
        if (!looked)
            answerWaiters(Failure(looked.error()));
        else if (m_looksAgain)
            look();
        else if (m_busy.empty())
            answerWaiters(m_done);
    }

    void send(const WebhookAttempt &attempt)
    {
        const WebhookId id = attempt.delivery.webhook;
        m_busy.insert(id);
        m_posts[id] = std::make_unique<WebhookPost>(
            attempt, WebhookRequest::of(attempt, m_serverUrl, m_options.clock()), m_options.webhookTimeout,
            [this, id](const AttemptOutcome &outcome) { sent(id, outcome); });
    }

    void sent(WebhookId id, const AttemptOutcome &outcome)
    {
        if (m_isStopped)
            return;
        WebhookPost *post = m_posts.extract(id).mapped().release();
        post->deleteLater();
        const bool isDelivered = outcome.kind == AttemptOutcome::Delivered;
        ++(isDelivered ? m_done.delivered : m_done.undelivered);
        if (!isDelivered)
            m_resting.insert(id);
        record(post->attempt(), outcome);
    }

    void record(const WebhookAttempt &attempt, const AttemptOutcome &outcome)
    {
        ask(
            request::Lane::Write,
            [attempt, outcome](Ledger &ledger, Time now) { return recordAttempt(ledger, now, attempt, outcome); },
            [this, id = attempt.delivery.webhook](const Result<> &recorded) {
                m_busy.erase(id);
                if (recorded)
                    look();
                else
                    answerWaiters(Failure(recorded.error()));
            });
    }

    void answerWaiters(const Result<DueWork> &result)
    {
        for (const Done &done : std::exchange(m_waiters, {}))
            done(result);
    }

    Core &m_core;
    const BackgroundOptions m_options;
    Mailbox &m_mailbox;
    std::string m_serverUrl;
    bool m_isLooking = false;
    bool m_looksAgain = false;
    bool m_isStopped = false;
    /// Webhooks with an attempt that is on the network, or not yet recorded.
    std::set<WebhookId> m_busy;
    /// Webhooks that have failed in this round, so that a dead one with a backlog does not keep the writer busy.
    std::set<WebhookId> m_resting;
    std::map<WebhookId, std::unique_ptr<WebhookPost>> m_posts;
    std::vector<Done> m_waiters;
    /// Since the first of the waiters came.
    DueWork m_done;
};

bool Background::Mailbox::post(Message message)
{
    const std::scoped_lock lock(m_mutex);
    if (m_closed)
        return false;
    if (!m_runner) {
        m_runner = new Runner(m_core, m_options, *this);
        m_runner->moveToThread(&m_thread);
        QObject::connect(&m_thread, &QThread::finished, m_runner, &QObject::deleteLater);
        // With the lock that close() takes last, this shows ThreadSanitizer that the thread has ended.
        QObject::connect(m_runner, &QObject::destroyed, [this] { const std::scoped_lock ended(m_mutex); });
        m_thread.setObjectName(QStringLiteral("leto-background"));
        m_thread.start();
    }
    enqueue(std::move(message));
    return true;
}

void Background::Mailbox::enqueue(Message message)
{
    m_messages.push_back(std::move(message));
    QCoreApplication::postEvent(m_runner, new QEvent(QEvent::User));
}

std::vector<Background::Mailbox::Message> Background::Mailbox::takeMessages()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_messages, {});
}

bool Background::Mailbox::close(QDeadlineTimer deadline)
{
    if (const std::scoped_lock lock(m_mutex); !std::exchange(m_closed, true) && m_runner)
        enqueue([](Runner &runner) { runner.stop(); });
    const bool hasEnded = m_thread.wait(deadline);
    const std::scoped_lock lock(m_mutex);
    return hasEnded;
}

Background::Background(Lifecycle &lifecycle, Core &core, BackgroundOptions options)
    : m_mailbox(std::make_shared<Mailbox>(core, std::move(options))),
      m_registration(lifecycle.add(QObject::tr("schedules and webhooks"), Phase::StopAccepting,
                                   std::bind_front(&Background::close, this)))
{
}

void Background::start(std::string serverUrl)
{
    m_mailbox->post([url = std::move(serverUrl)](Runner &runner) { runner.startPolling(url); });
}

void Background::runDue(const Done &done)
{
    if (!m_mailbox->post([done](Runner &runner) { runner.runDue(done); }))
        done(backgroundIsClosing());
}

Result<> Background::close(QDeadlineTimer deadline)
{
    if (m_mailbox->close(deadline))
        return {};
    return fail(ErrorKind::Busy, QObject::tr("a call is still running"));
}

} // namespace leto
