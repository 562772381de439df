#include "core/lifecycle/standalone.h"
#include "core/platform/signal_hook.h"
#include "tests/support/testing.h"

#include <csignal>
#include <future>

namespace leto::test {

class LifecycleTest : public QObject {
    Q_OBJECT

    static Lifecycle::Dispose appending(QString &order, const char *name)
    {
        return [&order, name](QDeadlineTimer) {
            order += name;
            return Result<>();
        };
    }

private slots:
    void closesOnceAndInPhases()
    {
        QString order;
        {
            Lifecycle lifecycle;
            const auto store = lifecycle.add("store", Phase::CloseStore, appending(order, "4"));
            const auto early = lifecycle.add("early", Phase::Drain, appending(order, "3"));
            const auto port = lifecycle.add("port", Phase::StopAccepting, appending(order, "1"));
            const auto late = lifecycle.add("late", Phase::Drain, appending(order, "2"));
            auto other = std::async(std::launch::async, [&] { return lifecycle.close(); });
            QVERIFY(lifecycle.close().isClean());
            QCOMPARE(order, "1234");
            QVERIFY(other.get().isClean());
        }
        QCOMPARE(order, "1234");
    }

    void aDisposableThatGoesEarlyIsClosedAlone()
    {
        QString order;
        Lifecycle lifecycle;
        const auto kept = lifecycle.add("kept", Phase::StopAccepting, appending(order, "k"));
        {
            const auto gone = lifecycle.add("gone", Phase::Flush, appending(order, "g"));
        }
        QCOMPARE(order, "g");
        lifecycle.close();
        QCOMPARE(order, "gk");
    }

    void aFailureDoesNotStopTheRest()
    {
        QString order;
        Lifecycle lifecycle;
        const auto store = lifecycle.add("store", Phase::CloseStore, appending(order, "closed"));
        const auto drafts = lifecycle.add("drafts", Phase::Flush,
                                          [](QDeadlineTimer) { return fail(ErrorKind::Unavailable, "disk full"); });
        const auto port =
            lifecycle.add("port", Phase::Drain, [](QDeadlineTimer) -> Result<> { throw std::runtime_error("broken"); });
        QCOMPARE(lifecycle.close().failures, (QStringList{"port: broken", "drafts: disk full"}));
        QCOMPARE(order, "closed");
        QCOMPARE(closeAndReport(lifecycle, 0), ShutdownFailed);
    }

    void anOverrunNamesTheCulpritWhileItHangs()
    {
        std::promise<QString> named;
        const std::shared_future<QString> culprit = named.get_future();
        Lifecycle lifecycle(std::chrono::milliseconds(300), [&](const QString &name) { named.set_value(name); });
        const auto stuck = lifecycle.add("stuck", Phase::Drain, [&](QDeadlineTimer) {
            culprit.wait();
            return Result<>();
        });
        QCOMPARE(lifecycle.close().overrunBy, "stuck");
        QCOMPARE(culprit.get(), "stuck");
    }

    void theSignalHookCallsBack()
    {
        LETO_REQUIRE_POSIX("signals");
        std::promise<int> caught;
        const platform::SignalHook hook([&](int signal) { caught.set_value(signal); });
        std::raise(SIGTERM);
        QCOMPARE(caught.get_future().get(), SIGTERM);
    }
};

LETO_TEST(LifecycleTest)

} // namespace leto::test

#include "lifecycle_test.moc"
