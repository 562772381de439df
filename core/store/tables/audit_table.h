#pragma once

#include "core/model/records/audit.h"
#include "core/store/database.h"

namespace leto::store {

/// The record's id is assigned here.
Result<> appendAudit(Database &database, const AuditRecord &record);

/// The records that match the query and that `visible` lets through.
Result<std::vector<AuditRecord>> loadAudit(Database &database, const AuditQuery &query,
                                           const std::function<bool(const AuditRecord &)> &visible);

} // namespace leto::store
