#pragma once

#include "core/model/audit.h"
#include "core/service/call.h"

/// The calls that only read. Backend documents them.
namespace leto::service {

Result<Catalog> catalog(Call &call);
Result<NamespaceState> read(Call &call, const std::string &namespaceId, std::optional<ReleaseNumber> release);
Result<std::vector<HistoryRecord>> history(Call &call, const HistoryQuery &query);
Result<ItemChangeSet> changesOf(Call &call, const std::string &namespaceId, ReleaseNumber release);
Result<std::vector<AuditRecord>> audit(Call &call, const AuditQuery &query);

} // namespace leto::service
