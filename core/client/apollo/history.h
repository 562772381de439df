#pragma once

#include "core/client/apollo/portal.h"

/// Earlier releases, which a portal shows to a login. Apollo keeps only their values, so comments and types are those
/// that the keys have now.
namespace leto::portal {

Result<std::vector<HistoryRecord>> history(Portal &portal, const Address &address, const HistoryQuery &query);
/// Number 0 is the state before the first release.
Result<Content> contentAt(Portal &portal, const Address &address, const WorkingCopy &working, ReleaseNumber number);
Result<ItemChangeSet> changesOf(Portal &portal, const Address &address, ReleaseNumber number);

} // namespace leto::portal
