#pragma once

#include "core/model/address.h"
#include "core/model/clock.h"

/// What a release needs besides a role: approvals, and no freeze.
namespace leto {

/// Whether an approval rule or a freeze with that scope holds for the address. Spring clients of every environment get
/// their app's files in "default", so those of each environment hold for these too.
bool governs(const Scope &scope, const Address &address);
/// The same for a namespace or a whole environment.
bool governs(const Scope &scope, const Scope &subject);

/// Where several rules cover an environment, each must be met.
struct ApprovalRule {
    /// APP/ENV; either part may be "*".
    Scope scope;
    int count = 1;
    /// If not empty, only this group's members count.
    std::string group{};

    bool operator==(const ApprovalRule &) const = default;
};

/// Approvals that are still to be given.
struct ApprovalNeed {
    int count = 1;
    /// Empty for anyone who may approve.
    std::string group{};

    bool operator==(const ApprovalNeed &) const = default;
};

/// Such as "2 approvals from anyone and 1 approval from @sre".
QString describeNeeds(std::span<const ApprovalNeed> needs);

/// What the caller's approval would do.
enum class ApprovalEffect {
    None,      ///< The caller may not approve, has approved already, or is not one of those whose approval is missing.
    Counts,    ///< Others would still have to approve.
    Completes, ///< No approval would be missing afterwards.
};
template<>
struct EnumNames<ApprovalEffect> {
    static constexpr std::array<std::string_view, 3> values{"none", "counts", "completes"};
};

/// A time in which only an emergency is released.
struct Freeze {
    std::int64_t id = 0;
    Scope scope{};
    Time from{};
    Time until{};
    std::string reason{};
    std::string author{};

    bool operator==(const Freeze &) const = default;
};

/// Of those that hold the address at the time, the one that ends last. Null if there is none.
const Freeze *findFreeze(std::span<const Freeze> freezes, const Address &address, Time time);
/// Such as "shop/prod is frozen until 2027-01-02 09:00 CET: the sale".
QString describeFreeze(const Freeze &freeze);

} // namespace leto
