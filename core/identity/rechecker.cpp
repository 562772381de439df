#include "core/identity/rechecker.h"

namespace leto {
namespace {

constexpr std::size_t RecheckThreads = 4;
constexpr std::chrono::milliseconds LookInterval(500);
/// With the exchanges of one more person, it ends before the lease does.
constexpr std::chrono::seconds LongestRound(45);

const Caller &providerAsCaller()
{
    static const Caller caller{.source = "provider"};
    return caller;
}

} // namespace

Rechecker::Rechecker(Core &core, IdentityProvider &provider, std::chrono::seconds interval, FaultListener onFault)
    : m_core(core), m_provider(provider), m_interval(interval), m_onFault(std::move(onFault))
{
    m_threads.setMaxThreadCount(RecheckThreads);
}

void Rechecker::tick()
{
    if (!m_nextLook.hasExpired() || !m_idle.tryAcquire())
        return;
    m_nextLook.setRemainingTime(LookInterval);
    m_core.runForAnyone(request::Lane::Read, providerAsCaller(), &service::isRecheckDue,
                        [this](const Result<bool> &isDue) {
                            if (!isDue.value_or(false))
                                return m_idle.release();
                            m_core.runForAnyone(
                                request::Lane::Write, providerAsCaller(),
                                [this](Call &call) { return service::takeRechecks(call, m_interval); },
                                [this](Result<std::vector<service::Recheck>> taken) {
                                    if (taken && !taken->empty())
                                        return ask(std::move(*taken));
                                    m_idle.release();
                                });
                        });
}

void Rechecker::ask(std::vector<service::Recheck> rechecks)
{
    const auto all = std::make_shared<std::vector<service::Recheck>>(std::move(rechecks));
    const std::size_t parts = std::min(RecheckThreads, all->size());
    const auto unfinished = std::make_shared<std::atomic<std::size_t>>(parts);
    for (std::size_t part = 0; part < parts; ++part) {
        const std::size_t begin = all->size() * part / parts;
        const std::size_t end = all->size() * (part + 1) / parts;
        m_threads.start([this, all, unfinished, own = std::span(*all).subspan(begin, end - begin)] {
            m_provider.recheck(own, QDeadlineTimer(LongestRound));
            if (--*unfinished == 0)
                record(all);
        });
    }
}

void Rechecker::record(const std::shared_ptr<std::vector<service::Recheck>> &rechecks)
{
    const auto failed =
        std::ranges::find_if(*rechecks, [](const service::Recheck &recheck) { return !recheck.answer; });
    if (failed != rechecks->end())
        m_onFault(failed->answer.error());
    m_core.runForAnyone(
        request::Lane::Write, providerAsCaller(),
        [this, rechecks](Call &call) { return service::recordRechecks(call, *rechecks, m_interval); },
        [this](const Result<> &recorded) {
            if (!recorded)
                m_onFault(recorded.error());
            m_idle.release();
        });
}

bool Rechecker::finish(QDeadlineTimer deadline)
{
    m_isFinished = m_isFinished || m_idle.tryAcquire(1, static_cast<int>(deadline.remainingTime()));
    return m_isFinished;
}

} // namespace leto
