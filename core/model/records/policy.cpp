#include "core/model/records/policy.h"

#include "core/model/spring_names.h"

namespace leto {

bool governs(const Scope &scope, const Address &address)
{
    if (scope.parts.size() < 2 || !sameName(address.env, DefaultEnvironment) || !spring::isFileName(address.name))
        return scope.contains(address);
    return scope.contains({address.app, scope.parts[1], address.cluster, address.name});
}

bool governs(const Scope &scope, const Scope &subject)
{
    const std::vector<std::string> &parts = subject.parts;
    return parts.size() == 4 ? governs(scope, Address{parts[0], parts[1], parts[2], parts[3]}) : scope.covers(subject);
}

QString describeNeeds(std::span<const ApprovalNeed> needs)
{
    QString text;
    for (const auto &[count, group] : needs) {
        QString need = plural(count, QObject::tr("%1 approval"), QObject::tr("%1 approvals"));
        if (!group.empty())
            need = fill(QObject::tr("%1 from @%2"), need, group);
        else if (needs.size() > 1)
            need = fill(QObject::tr("%1 from anyone"), need);
        text = text.isEmpty() ? need : fill(QObject::tr("%1 and %2"), text, need);
    }
    return text;
}

const Freeze *findFreeze(std::span<const Freeze> freezes, const Address &address, Time time)
{
    const Freeze *longest = nullptr;
    for (const Freeze &freeze : freezes) {
        if (freeze.from <= time && time < freeze.until && governs(freeze.scope, address)
            && (!longest || freeze.until > longest->until))
            longest = &freeze;
    }
    return longest;
}

QString describeFreeze(const Freeze &freeze)
{
    const QString until = toLocalString(freeze.until);
    const QString text = freeze.scope.covers({})
        ? fill(QObject::tr("Everything is frozen until %1"), until)
        : fill(QObject::tr("%1 is frozen until %2"), freeze.scope.toString(), until);
    return freeze.reason.empty() ? text : fill(QStringLiteral("%1 (%2)"), text, freeze.reason);
}

} // namespace leto
