#include "app/cli/waiting.h"

#include "core/model/requests/delivery_requests.h"

#include <QDeadlineTimer>

namespace leto::cli {
namespace {

constexpr std::chrono::seconds DefaultWait(60);
/// An instance that fetched just before the release is unknown until its server has saved the sighting.
constexpr std::chrono::milliseconds ShortestWait(1500);
constexpr std::size_t MostInstancesNamed = 50;

bool hasArrived(const Delivery &delivery)
{
    return std::ranges::all_of(delivery.instances, &Instance::current);
}

bool haveAllAnswered(const Delivery &delivery)
{
    return std::ranges::all_of(delivery.instances, [](const Instance &one) { return one.current || one.failure; });
}

void reportDelivery(Output &output, const Delivery &delivery)
{
    const DeliverySummary summary = summariseDelivery(delivery);
    const std::string address = delivery.info.address.toShortString();
    output.line(fill(QStringLiteral("%1: %2"), address, summary.text));
    const std::size_t named = std::min(summary.behind.size(), MostInstancesNamed);
    for (const Instance &instance : std::span(summary.behind).first(named)) {
        const QString line = fill(QObject::tr("  %1 has %2"), describeInstance(instance), describeHolding(instance));
        output.line(instance.failure ? line + QStringLiteral(": ") + describeState(instance) : line);
    }
    if (named < summary.behind.size())
        output.line(
            fill(QObject::tr("  and %1 more: letoctl instances %2 --behind"), summary.behind.size() - named, address));
}

} // namespace

void WaitOptions::define(Syntax &syntax)
{
    syntax.flag("--wait", wait,
                QObject::tr("Wait until every instance has the release; exit with 1 if some never get it"));
    syntax.option("--wait-timeout", "DURATION", timeout, QObject::tr("Wait, for at most this long; 60s unless given"));
}

Result<> WaitOptions::checkPossible(Session &session) const
{
    if (!isWanted())
        return {};
    LETO_TRY(backend, session.backend());
    if (const Capabilities able = backend->capabilities(); !able.has(Feature::Instances))
        return failAt(QStringLiteral("--wait"), {ErrorKind::Invalid, able.whyNot(Feature::Instances)});
    return {};
}

Result<std::vector<Delivery>> followDeliveries(Session &session, std::span<const std::string> namespaceIds,
                                               const WaitOptions &options)
{
    using namespace std::chrono_literals;
    const QDeadlineTimer deadline(options.isWanted() ? options.timeout.value_or(DefaultWait) : Duration::zero());
    const QDeadlineTimer earliest(ShortestWait);
    std::vector<Delivery> deliveries;
    for (const std::string &id : namespaceIds) {
        for (Duration pause = 20ms;; pause = std::min<Duration>(2 * pause, 250ms)) {
            const bool allKnown = earliest.hasExpired();
            Result<Delivery> delivery = session.call(request::ListInstances{id});
            // A server that restarts meanwhile is no reason to give up.
            const bool isSettled = delivery ? allKnown && haveAllAnswered(*delivery)
                                            : statusOf(delivery.error().kind) != Status::Unreachable;
            if (!isSettled && !deadline.hasExpired() && session.pause(pause))
                continue;
            LETO_TRY(last, std::move(delivery));
            deliveries.push_back(std::move(last));
            break;
        }
    }
    return deliveries;
}

Result<Status> waitForInstances(Session &session, const Receipt &receipt, const WaitOptions &options)
{
    if (!options.isWanted())
        return Status::Done;
    std::vector<std::string> ids;
    for (const Outcome &outcome : receipt.outcomes) {
        if (outcome.action != NamespaceAction::Delete)
            ids.push_back(outcome.namespaceId);
    }
    const Result<std::vector<Delivery>> deliveries = followDeliveries(session, ids, options);
    if (!deliveries)
        return withHint(deliveries.error(), QObject::tr("The change itself was submitted."));
    for (const Delivery &delivery : *deliveries)
        reportDelivery(session.err, delivery);
    if (std::ranges::count(receipt.findings, FindingKind::HiddenByGray, &Finding::kind) > 0) {
        session.notice(QObject::tr("The clients of the gray change will not get the hidden keys until it is released, "
                                   "abandoned or changed."));
        return Status::Differences;
    }
    // Of an instance that is not tracked, nothing is known.
    const auto isProven = [](const Delivery &delivery) { return hasArrived(delivery) && !delivery.partial; };
    return std::ranges::all_of(*deliveries, isProven) ? Status::Done : Status::Differences;
}

} // namespace leto::cli
