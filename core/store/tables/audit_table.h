#pragma once

#include "core/model/change/change.h"
#include "core/model/records/audit.h"
#include "core/store/database.h"
#include "core/store/tables/term_index.h"

namespace leto::store {

/// The record's id is assigned here. `appEpoch` is that of the live app that its target names, or 0.
Result<> appendAudit(Database &database, const AuditRecord &record, Revision appEpoch = 0);

using AuditFilter = std::function<bool(const AuditRecord &, Revision appEpoch)>;

/// The records that match the query and that `visible` lets through. `apps`, unless empty, are the only ones whose
/// records can be visible.
Result<std::vector<AuditRecord>> loadAudit(Database &database, const AuditQuery &query, const AuditFilter &visible,
                                           std::span<const std::string> apps = {});

const TermIndex &auditIndex();

} // namespace leto::store
