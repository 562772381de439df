#pragma once

#include "core/model/change/finding.h"
#include "core/model/items/snapshot.h"

namespace leto {

/// What a set's entries bring in by themselves: likely mistakes, and keys that become secret or plain. What was there
/// before is not reported, and a secret's value is not looked at.
///
/// `served` has the keys that each kind of client gets afterwards, the usual kind first. The cost does not depend on
/// their number, unless a key is deleted where some value refers to a key.
std::vector<Finding> findInEntries(const Address &address, std::span<const Entry> entries,
                                   std::span<const Snapshot> served, Origin origin, DocumentForm form = {});

/// The same with no store to ask, as for a plan that is read offline.
std::vector<Finding> findOffline(const Change &change);

} // namespace leto
