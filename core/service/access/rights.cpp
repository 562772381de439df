#include "core/service/access/rights.h"

namespace leto {

Rights::Rights(const store::Access &access, const store::Account &user, Time now)
{
    if (!user.isActive(now))
        return;
    m_holders = access.groupsOf(user);
    m_holders.insert(m_holders.begin(), &user);
}

bool Rights::holds(Role role, const Scope &scope, Revision appEpoch) const
{
    const auto suffices = [&](const store::StoredGrant &grant) {
        return includesRole(grant.role, role) && (grant.appEpoch == appEpoch || !grant.scope.app())
            && grant.scope.covers(scope);
    };
    return std::ranges::any_of(
        m_holders, [&](const store::Account *holder) { return std::ranges::any_of(holder->grants, suffices); });
}

bool Rights::isMemberOf(std::string_view group) const
{
    return std::ranges::any_of(m_holders, [group](const store::Account *holder) {
        return holder->isGroup() && sameName(std::string_view(holder->name).substr(1), group);
    });
}

std::vector<store::StoredGrant> Rights::grants() const
{
    std::vector<store::StoredGrant> all;
    for (const store::Account *holder : m_holders)
        all.insert(all.end(), holder->grants.begin(), holder->grants.end());
    return all;
}

} // namespace leto
