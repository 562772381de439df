#pragma once

#include "core/service/served/served_state.h"

/// What every protocol needs to know of what a client is supplied with.
namespace leto {

/// Nothing for a table. There must be a supply.
std::optional<DocumentKind> servedKind(const Supplies &supplies);

/// It changes whenever what the supplies hold does, and never comes to stand for anything else. Empty for nothing.
std::string releaseKeyOf(const Supplies &supplies);
/// Appends what tells these namespaces, with or without their gray changes, from any others.
void appendPlaceOf(std::string &place, const Supplies &supplies);

/// servedItems() with its secrets opened. A document gives its text alone.
Result<Snapshot> clearItemsOf(const Supplies &supplies, const Snapshot &sealed);

} // namespace leto
