#include "core/model/requests/account_requests.h"

namespace leto {

QStringList describeLeftBehind(const LeftBehind &left)
{
    QStringList lines;
    QStringList keys;
    for (const AccessKey &key : left.accessKeys)
        keys << fill(QStringLiteral("%1 (%2/%3)"), key.id, key.app, key.env);
    if (!keys.isEmpty())
        lines << fill(QObject::tr("Access keys whose secrets they may know: %1"), keys.join(u", "));
    const auto add = [&lines](const QString &pattern, std::span<const std::int64_t> ids) {
        QStringList numbers;
        for (const std::int64_t id : ids)
            numbers << u'#' + QString::number(id);
        if (!ids.empty())
            lines << fill(pattern, numbers.join(u", "));
    };
    add(QObject::tr("Webhooks that they added, which are still called: %1"), left.webhooks);
    add(QObject::tr("Proposals that they scheduled, which will be held: %1"), left.schedules);
    add(QObject::tr("Proposals on which their approval no longer counts: %1"), left.approvals);
    add(QObject::tr("Their own open proposals: %1"), left.proposals);
    return lines;
}

} // namespace leto
