#include "core/store/tables/activity_table.h"

#include "core/store/log/codec.h"
#include "core/store/tables/tables.h"

#include <set>

namespace leto::store {
namespace {

const std::string ExistenceTerm = "existence";

bool changesExistence(const Outcome &outcome)
{
    return outcome.action == NamespaceAction::Create || outcome.action == NamespaceAction::Delete
        || outcome.action == NamespaceAction::Restore;
}

Result<ChangeRecord> readChangeRecord(SqlRow &row)
{
    ChangeRecord record{row.number(),
                        row.text(),
                        row.number(),
                        row.time(),
                        row.text(),
                        row.text(),
                        fromName<Origin>(row.text()).value_or(Origin::Edit),
                        row.text(),
                        row.text(),
                        row.text(),
                        codec::decodeNames(row.text())};
    std::optional<std::vector<Outcome>> outcomes = codec::decodeOutcomes(row.text());
    if (!outcomes)
        return failAsDamaged(QObject::tr("The store is damaged at the change %1"), record.changeId);
    record.outcomes = std::move(*outcomes);
    return record;
}

TermIndex::Terms termsOfChange(SqlRow &row)
{
    const ChangeRecord record = readChangeRecord(row).value_or(ChangeRecord());
    std::set<std::string> terms{"change " + shortChangeId(record.changeId)};
    for (const std::string &person : {record.author, record.releasedBy, record.onBehalfOf}) {
        if (!person.empty())
            terms.insert("person " + folded(person));
    }
    for (const Outcome &outcome : record.outcomes) {
        std::ranges::move(termsOfPath(Scope::of(outcome.address).parts), std::inserter(terms, terms.end()));
        if (changesExistence(outcome))
            terms.insert(ExistenceTerm);
    }
    return {terms.begin(), terms.end()};
}

Result<> visitMatching(Database &database, const TermIndex::Query &terms, std::int64_t before,
                       const ActivityVisitor &visit)
{
    return activityIndex().visit(database, terms, before, [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(record, readChangeRecord(row));
        return visit(record);
    });
}

} // namespace

const TermIndex &activityIndex()
{
    static const TermIndex index(tables::Activity, tables::ActivityTerms, termsOfChange);
    return index;
}

Result<> appendActivity(Database &database, const ChangeRecord &record)
{
    return tables::Activity.insert(database,
                                   {record.changeId, record.revision, record.time, record.author, record.title,
                                    nameOf(record.origin), record.emergency, record.releasedBy, record.onBehalfOf,
                                    codec::encodeNames(record.approvers), codec::encodeOutcomes(record.outcomes)});
}

Result<> visitActivity(Database &database, const ActivityQuery &query, std::span<const std::string> apps,
                       const ActivityVisitor &visit)
{
    TermIndex::Query terms = queryOfPattern(query.scope.value_or(Scope()), apps);
    if (!query.person.empty())
        terms.push_back({"person " + folded(query.person)});
    LETO_TRY(end, query.until ? activityIndex().findFirstAfter(database, *query.until) : INT64_MAX);
    return visitMatching(database, terms, std::min(end, query.before.value_or(INT64_MAX)),
                         [&](ChangeRecord &record) -> Result<bool> {
                             if (query.since && record.time < *query.since)
                                 return false;
                             return query.until && record.time > *query.until ? true : visit(record);
                         });
}

Result<std::vector<ChangeRecord>> findChanges(Database &database, std::string_view id)
{
    std::vector<ChangeRecord> found;
    LETO_CHECK(visitMatching(database, {{"change " + shortChangeId(id)}}, INT64_MAX, [&](ChangeRecord &record) {
        if (record.changeId.starts_with(id) && shortChangeId(record.changeId) == shortChangeId(id))
            found.push_back(std::move(record));
        return true;
    }));
    return found;
}

Result<std::unordered_map<std::string, bool>> loadExistenceAt(Database &database, const Scope &scope, Time time)
{
    TermIndex::Query terms = queryOfPattern(scope, {});
    terms.push_back({ExistenceTerm});
    std::unordered_map<std::string, bool> existed;
    LETO_CHECK(visitMatching(database, terms, INT64_MAX, [&](ChangeRecord &record) {
        if (record.time <= time)
            return false;
        for (const Outcome &outcome : record.outcomes) {
            if (changesExistence(outcome) && scope.contains(outcome.address))
                existed[outcome.namespaceId] = outcome.action == NamespaceAction::Delete;
        }
        return true;
    }));
    return existed;
}

Result<std::optional<ChangeRecord>> findLastChangeAt(Database &database, Time time)
{
    std::optional<ChangeRecord> last;
    LETO_CHECK(visitActivity(database, {.until = time}, {}, [&](ChangeRecord &record) {
        last = std::move(record);
        return false;
    }));
    return last;
}

} // namespace leto::store
