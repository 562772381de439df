#pragma once

#include "core/formats/json/json_writer.h"
#include "core/model/records/audit.h"

namespace leto {

void writeAuditRecord(JsonWriter &json, const AuditRecord &record);
/// With a header. No cell runs as a formula.
std::string auditAsCsv(std::span<const AuditRecord> records);
std::string auditAsJsonLines(std::span<const AuditRecord> records);

} // namespace leto
