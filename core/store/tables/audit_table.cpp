#include "core/store/tables/audit_table.h"

#include "core/store/tables/tables.h"

namespace leto::store {

Result<> appendAudit(Database &database, const AuditRecord &record, Revision appEpoch)
{
    return tables::Audit.insert(
        database, {record.time, record.user, record.source, record.action, record.target, record.detail, appEpoch});
}

Result<std::vector<AuditRecord>> loadAudit(Database &database, const AuditQuery &query, const AuditFilter &visible)
{
    std::vector<AuditRecord> records;
    const std::string path = folded(query.target) + '/';
    const auto collect = [&](SqlRow &row) -> Result<bool> {
        if (records.size() == query.limit)
            return false;
        AuditRecord record{row.number(), row.time(), row.text(), row.text(), row.text(), row.text(), row.text()};
        if ((query.user.empty() || sameName(query.user, record.user))
            && (query.action.empty() || sameName(query.action, record.action))
            && (query.target.empty() || (folded(record.target) + '/').starts_with(path))
            && visible(record, row.number()))
            records.push_back(std::move(record));
        return true;
    };
    LETO_CHECK(
        tables::Audit.visit(database, "WHERE id < ? ORDER BY id DESC", {query.before.value_or(INT64_MAX)}, collect));
    return records;
}

} // namespace leto::store
