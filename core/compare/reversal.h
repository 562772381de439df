#pragma once

#include "core/model/records/activity.h"

#include <functional>

/// Changes that take back what a store's timeline records.
namespace leto {

/// What they need to know of the store.
struct ReversalSource {
    std::string storeId;
    std::string user;
    /// By its id, deleted or not.
    std::function<Result<NamespaceInfo>(const std::string &)> find;
    /// Whether a namespace lives there now.
    std::function<bool(const Address &)> isTaken;
    std::function<Result<NamespaceState>(const NamespaceInfo &, ReleaseNumber)> read;
};

/// See request::ComposeRevert. The record has the outcomes to take back, out of the `total` that the change has.
Result<Reversal> composeRevert(const ReversalSource &source, const ChangeRecord &record, std::size_t total,
                               const Scope &scope);

/// See request::ComposeRollback. `past` and `present` are the namespaces of the scope at that time and now.
Result<Reversal> composeRollback(const ReversalSource &source, const Scope &scope, Time time,
                                 std::span<const ReleaseAt> past, std::span<const NamespaceInfo *const> present);

} // namespace leto
