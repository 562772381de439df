#include "core/lifecycle/lifecycle.h"

#include <condition_variable>
#include <thread>

namespace leto {
namespace {

/// Notes which disposable is running when the deadline passes, even if that one never returns.
class Watchdog {
public:
    Watchdog(std::chrono::milliseconds timeout, const Lifecycle::OverrunHandler &onOverrun)
        : m_thread([this, timeout, &onOverrun] {
              std::unique_lock lock(m_mutex);
              if (m_wake.wait_for(lock, timeout, [this] { return m_finished; }))
                  return;
              m_culprit = m_running;
              if (onOverrun)
                  onOverrun(m_culprit);
          })
    {
    }

    void nowRunning(const QString &name)
    {
        const std::scoped_lock lock(m_mutex);
        m_running = name;
    }

    QString finish()
    {
        {
            const std::scoped_lock lock(m_mutex);
            m_finished = true;
        }
        m_wake.notify_one();
        m_thread.join();
        return m_culprit;
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_wake;
    bool m_finished = false;
    QString m_running;
    QString m_culprit;
    std::thread m_thread;
};

} // namespace

struct Lifecycle::Disposable {
    QString name;
    Phase phase;
    Dispose dispose;

    /// Returns "name: cause" if it fails.
    std::optional<QString> run(QDeadlineTimer deadline) const
    {
        try {
            if (const Result<> result = dispose(deadline); !result)
                return name + ": " + result.error().message;
        } catch (const std::exception &exception) {
            return name + ": " + toQString(exception.what());
        }
        return std::nullopt;
    }
};

Lifecycle::Registration::Registration(Registration &&other) noexcept
    : m_lifecycle(other.m_lifecycle), m_disposable(std::move(other.m_disposable))
{
}

Lifecycle::Registration &Lifecycle::Registration::operator=(Registration &&other) noexcept
{
    std::swap(m_lifecycle, other.m_lifecycle);
    std::swap(m_disposable, other.m_disposable);
    return *this;
}

Lifecycle::Registration::~Registration()
{
    if (m_disposable)
        m_lifecycle->remove(m_disposable);
}

Lifecycle::Lifecycle(std::chrono::milliseconds timeout, OverrunHandler onOverrun)
    : m_timeout(timeout), m_onOverrun(std::move(onOverrun))
{
}

Lifecycle::~Lifecycle()
{
    close();
}

Lifecycle::Registration Lifecycle::add(QString name, Phase phase, Dispose dispose)
{
    const std::scoped_lock lock(m_mutex);
    Registration registration;
    registration.m_lifecycle = this;
    registration.m_disposable = std::make_shared<Disposable>(Disposable{std::move(name), phase, std::move(dispose)});
    const auto place =
        std::ranges::find_if(m_disposables, [phase](const auto &other) { return other->phase >= phase; });
    m_disposables.insert(place, registration.m_disposable);
    return registration;
}

ShutdownReport Lifecycle::close()
{
    const std::scoped_lock lock(m_mutex);
    if (std::exchange(m_closed, true) || m_disposables.empty())
        return m_report;
    const QDeadlineTimer deadline(m_timeout, Qt::PreciseTimer);
    Watchdog watchdog(m_timeout, m_onOverrun);
    while (!m_disposables.empty()) {
        const std::shared_ptr<Disposable> disposable = m_disposables.front();
        m_disposables.pop_front();
        watchdog.nowRunning(disposable->name);
        if (const auto failure = disposable->run(deadline))
            m_report.failures.append(*failure);
    }
    m_report.overrunBy = watchdog.finish();
    return m_report;
}

void Lifecycle::remove(const std::shared_ptr<Disposable> &disposable)
{
    const std::scoped_lock lock(m_mutex);
    if (m_disposables.remove(disposable) == 0)
        return;
    if (const auto failure = disposable->run(QDeadlineTimer(m_timeout)))
        m_report.failures.append(*failure);
}

} // namespace leto
