#pragma once

#include "core/model/result.h"

#include <QDeadlineTimer>
#include <QStringList>

#include <functional>
#include <list>
#include <mutex>

namespace leto {

/// Shutdown runs through these in order.
enum class Phase {
    StopAccepting, ///< Report not ready; take no new work.
    AnswerWaiters, ///< Answer held long polls.
    Drain,         ///< Let submits that are in flight finish.
    Flush,         ///< Write out what is only in memory, such as drafts.
    CloseStore,
};

struct ShutdownReport {
    /// "name: cause" for each disposable that failed.
    QStringList failures;
    /// The disposable that was running when the deadline passed; empty if it did not.
    QString overrunBy;

    bool isClean() const { return failures.isEmpty() && overrunBy.isEmpty(); }
};

/// Closes, in order and once, whatever owns a thread, socket, timer or database connection. Thread-safe. Each host
/// creates its own, so several cores can live in one process; it must outlive what registers with it.
class Lifecycle {
    struct Disposable;

public:
    using Dispose = std::function<Result<>(QDeadlineTimer deadline)>;
    using OverrunHandler = std::function<void(const QString &culprit)>;

    /// Keeps a disposable registered. Destroying it disposes that one alone, unless close() already has, so make it
    /// the last member of its owner.
    class [[nodiscard]] Registration {
    public:
        Registration() = default;
        Registration(Registration &&other) noexcept;
        Registration &operator=(Registration &&other) noexcept;
        ~Registration();

    private:
        friend class Lifecycle;
        Lifecycle *m_lifecycle = nullptr;
        std::shared_ptr<Disposable> m_disposable;
    };

    /// One deadline covers all phases. `onOverrun` is called from another thread the moment it passes.
    explicit Lifecycle(std::chrono::milliseconds timeout = std::chrono::seconds(4), OverrunHandler onOverrun = {});
    ~Lifecycle();
    Q_DISABLE_COPY_MOVE(Lifecycle)

    /// `dispose` runs once, on the thread that closes. Within a phase, the last added goes first.
    Registration add(QString name, Phase phase, Dispose dispose);

    /// The first call closes; a concurrent one waits for it; all return the same report.
    ShutdownReport close();

private:
    void remove(const std::shared_ptr<Disposable> &disposable);

    const std::chrono::milliseconds m_timeout;
    const OverrunHandler m_onOverrun;
    std::recursive_mutex m_mutex;
    std::list<std::shared_ptr<Disposable>> m_disposables;
    bool m_closed = false;
    ShutdownReport m_report;
};

} // namespace leto
