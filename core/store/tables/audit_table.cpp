#include "core/store/tables/audit_table.h"

#include "core/store/tables/tables.h"

namespace leto::store {

namespace {

AuditRecord readAuditRecord(SqlRow &row)
{
    return {row.number(), row.time(), row.text(), row.text(), row.text(), row.text(), row.text()};
}

std::vector<std::string> partsOfTarget(std::string_view target)
{
    std::vector<std::string> parts;
    while (!target.empty())
        parts.emplace_back(takePart(target, '/'));
    return parts;
}

TermIndex::Terms termsOfAudit(SqlRow &row)
{
    const AuditRecord record = readAuditRecord(row);
    TermIndex::Terms terms = termsOfPath(partsOfTarget(record.target));
    terms.push_back("user " + folded(record.user));
    terms.push_back("action " + folded(record.action));
    return terms;
}

} // namespace

const TermIndex &auditIndex()
{
    static const TermIndex index(tables::Audit, tables::AuditTerms, termsOfAudit);
    return index;
}

Result<> appendAudit(Database &database, const AuditRecord &record, Revision appEpoch)
{
    return tables::Audit.insert(
        database, {record.time, record.user, record.source, record.action, record.target, record.detail, appEpoch});
}

Result<std::vector<AuditRecord>> loadAudit(Database &database, const AuditQuery &query, const AuditFilter &visible,
                                           std::span<const std::string> apps)
{
    const Scope pattern{partsOfTarget(query.target)};
    TermIndex::Query terms = queryOfPattern(pattern, apps);
    if (!query.user.empty())
        terms.push_back({"user " + folded(query.user)});
    if (!query.action.empty())
        terms.push_back({"action " + folded(query.action)});
    std::vector<AuditRecord> records;
    const auto collect = [&](SqlRow &row) -> Result<bool> {
        if (records.size() == query.limit)
            return false;
        AuditRecord record = readAuditRecord(row);
        if (query.since && record.time < *query.since)
            return false;
        if ((query.user.empty() || sameName(query.user, record.user))
            && (query.action.empty() || sameName(query.action, record.action))
            && pattern.covers({partsOfTarget(record.target)}) && visible(record, row.number()))
            records.push_back(std::move(record));
        return true;
    };
    LETO_TRY(end, query.until ? auditIndex().findFirstAfter(database, *query.until) : INT64_MAX);
    LETO_CHECK(auditIndex().visit(database, terms, std::min(end, query.before.value_or(INT64_MAX)), collect));
    return records;
}

} // namespace leto::store
