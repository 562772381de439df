#include "core/store/tables/audit_table.h"

namespace leto::store {

Result<> appendAudit(Database &database, const AuditRecord &record)
{
    return database.execute("INSERT INTO audit (time, actor, source, action, target, detail) VALUES (?, ?, ?, ?, ?, ?)",
                            {record.time, record.user, record.source, record.action, record.target, record.detail});
}

Result<std::vector<AuditRecord>> loadAudit(Database &database, const AuditQuery &query,
                                           const std::function<bool(const AuditRecord &)> &visible)
{
    std::vector<AuditRecord> records;
    const std::string path = folded(query.target) + '/';
    const auto collect = [&](SqlRow &row) -> Result<bool> {
        if (records.size() == query.limit)
            return false;
        AuditRecord record{row.number(), row.time(), row.text(), row.text(), row.text(), row.text(), row.text()};
        if ((query.user.empty() || sameName(query.user, record.user))
            && (query.action.empty() || sameName(query.action, record.action))
            && (query.target.empty() || (folded(record.target) + '/').starts_with(path)) && visible(record))
            records.push_back(std::move(record));
        return true;
    };
    LETO_CHECK(database.visit(
        "SELECT id, time, actor, source, action, target, detail FROM audit WHERE id < ? ORDER BY id DESC",
        {query.before.value_or(INT64_MAX)}, collect));
    return records;
}

} // namespace leto::store
