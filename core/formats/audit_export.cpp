#include "core/formats/audit_export.h"

#include "core/formats/table/csv_writer.h"

namespace leto {

void writeAuditRecord(JsonWriter &json, const AuditRecord &record)
{
    json.beginObject(JsonStyle::Inline).member("id", record.id).member("time", toIsoString(record.time));
    json.member("user", record.user).member("source", record.source).member("action", record.action);
    json.member("target", record.target).member("detail", record.detail).endObject();
}

std::string auditAsCsv(std::span<const AuditRecord> records)
{
    std::string out = "id,time,user,source,action,target,detail\n";
    for (const AuditRecord &record : records) {
        const std::string id = std::to_string(record.id);
        const std::string time = toUtf8(toIsoString(record.time));
        appendCsvRow(out,
                     std::array<std::string_view, 7>{id, time, record.user, record.source, record.action, record.target,
                                                     record.detail});
    }
    return out;
}

std::string auditAsJsonLines(std::span<const AuditRecord> records)
{
    std::string out;
    for (const AuditRecord &record : records) {
        JsonWriter json(JsonStyle::Compact);
        writeAuditRecord(json, record);
        out.append(json.take()) += '\n';
    }
    return out;
}

} // namespace leto
