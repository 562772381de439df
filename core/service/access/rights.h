#pragma once

#include "core/store/tables/access_tables.h"

namespace leto {

/// What one user may do, through their own grants and those of their groups. The access must outlive it.
class Rights {
public:
    /// None at all.
    Rights() = default;
    /// None while the user is disabled, or is not confirmed by the identity provider.
    Rights(const store::Access &access, const store::Account &user, Time now);

    /// Whether they have the role on all of `scope`, in the app of that epoch.
    bool holds(Role role, const Scope &scope, Revision appEpoch) const;
    bool isMemberOf(std::string_view group) const;
    std::vector<store::StoredGrant> grants() const;

private:
    /// The user, then the groups.
    std::vector<const store::Account *> m_holders;
};

} // namespace leto
