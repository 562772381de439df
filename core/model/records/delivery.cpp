#include "core/model/records/delivery.h"

#include <QStringList>

namespace leto {

DeliverySummary summariseDelivery(const Delivery &delivery)
{
    DeliverySummary summary{.text = {}, .total = delivery.instances.size()};
    std::size_t gray = 0;
    for (const Instance &instance : delivery.instances) {
        if (!instance.current)
            summary.behind.push_back(instance);
        else if (instance.gray)
            ++gray;
    }
    const std::size_t current = summary.total - summary.behind.size();
    const ReleaseNumber release = delivery.info.release;
    if (summary.total == 0)
        summary.text = QObject::tr("No instance is reading this namespace");
    else if (delivery.info.gray != 0)
        summary.text =
            fill(QObject::tr("%1 of %2 instances are up to date with release %3, and %4 with the gray change"), current,
                 summary.total, release, gray);
    else if (summary.total == 1)
        summary.text = fill(QObject::tr("%1 of 1 instance has release %2"), current, release);
    else
        summary.text = fill(QObject::tr("%1 of %2 instances have release %3"), current, summary.total, release);
    if (const auto failed =
            std::ranges::count_if(summary.behind, [](const Instance &one) { return one.failure.has_value(); }))
        summary.text = fill(QObject::tr("%1; %2 failed to apply it"), summary.text, failed);
    if (delivery.partial)
        summary.text = fill(QObject::tr("%1 (there are more instances than the server can track)"), summary.text);
    return summary;
}

QString describeInstance(const Instance &instance)
{
    QStringList details;
    if (!instance.name.empty())
        details.append(printable(instance.name));
    if (!sameName(instance.cluster, DefaultCluster))
        details.append(fill(QObject::tr("cluster %1"), instance.cluster));
    if (!instance.label.empty())
        details.append(fill(QObject::tr("label %1"), instance.label));
    const QString name = fill(QObject::tr("%1 at %2"), instance.app, instance.ip);
    return details.isEmpty() ? name : name + " (" + details.join(", ") + ')';
}

QString describeHolding(const Instance &instance)
{
    if (instance.gray)
        return fill(QObject::tr("release %1 with gray"), instance.release);
    return instance.release == 0 ? QObject::tr("nothing yet") : fill(QObject::tr("release %1"), instance.release);
}

QString describeState(const Instance &instance)
{
    if (!instance.failure)
        return instance.current ? QObject::tr("current") : QObject::tr("behind");
    switch (*instance.failure) {
    case ApplyFailure::Keys:
        return QObject::tr("keys unusable");
    case ApplyFailure::Write:
        return QObject::tr("write failed");
    case ApplyFailure::Check:
        return QObject::tr("check failed");
    case ApplyFailure::Reload:
        return QObject::tr("reload failed");
    case ApplyFailure::Start:
        break;
    }
    return QObject::tr("start failed");
}

} // namespace leto
