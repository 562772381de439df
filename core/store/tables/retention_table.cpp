#include "core/store/tables/retention_table.h"

#include "core/model/records/proposal.h"
#include "core/store/tables/activity_table.h"
#include "core/store/tables/audit_table.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

/// A receipt has no time. One with a lower revision than a change's was written before that change.
Result<std::int64_t> removeReceipts(Database &database, Time time, Removal removal)
{
    LETO_TRY(last, findLastChangeAt(database, time));
    if (!last)
        return 0;
    const std::string old = " FROM changes WHERE revision < ? OR id = ?";
    LETO_TRY(count, database.selectNumber("SELECT count(*)" + old, {last->revision, last->changeId}));
    if (removal == Removal::Remove)
        LETO_CHECK(database.execute("DELETE" + old, {last->revision, last->changeId}));
    return count;
}

Result<std::int64_t> removeProposals(Database &database, Time time, Removal removal)
{
    LETO_TRY(ids,
             tables::Proposals.select(
                 database,
                 "WHERE state <> ? AND id < (SELECT max(id) FROM proposals) AND id NOT IN (SELECT proposal_id FROM "
                 "open_drafts) AND (SELECT max(time) FROM proposal_events WHERE proposal_id = proposals.id) <= ?",
                 {nameOf(ProposalState::Open), time}, std::mem_fn(&SqlRow::number)));
    if (removal != Removal::Remove)
        return std::ssize(ids);
    for (const ProposalId id : ids) {
        LETO_CHECK(database.execute("DELETE FROM proposal_events WHERE proposal_id = ?", {id}));
        LETO_CHECK(database.execute("DELETE FROM proposals WHERE id = ?", {id}));
    }
    return std::ssize(ids);
}

Result<std::int64_t> removeAudit(Database &database, Time time, Removal removal)
{
    // Up to the first record that is to stay, whatever a clock that was wrong has written after it.
    LETO_TRY(end,
             database.selectNumber("SELECT coalesce((SELECT id FROM audit WHERE time > ? ORDER BY id LIMIT 1), "
                                   "(SELECT max(id) FROM audit))",
                                   {time}));
    LETO_TRY(count, database.selectNumber("SELECT count(*) FROM audit WHERE id < ?", {end}));
    if (removal == Removal::Remove && count > 0)
        LETO_CHECK(auditIndex().removeBefore(database, end));
    return count;
}

} // namespace

Result<Retentions> Retentions::load(Database &database)
{
    LETO_TRY(all, tables::Retention.select(database, "", {}, [](SqlRow &row) {
        const std::optional<Retained> what = fromName<Retained>(row.text());
        return StoredRetention{{what.value_or(Retained::Receipts), row.number()}, row.time()};
    }));
    return Retentions{std::move(all)};
}

const StoredRetention *Retentions::find(Retained what) const
{
    const auto found =
        std::ranges::find_if(all, [what](const StoredRetention &stored) { return stored.retention.what == what; });
    return found == all.end() ? nullptr : &*found;
}

Result<> saveRetention(Database &database, const StoredRetention &stored)
{
    return tables::Retention.put(database, {nameOf(stored.retention.what), stored.retention.days, stored.swept});
}

Result<std::size_t> removeOlderThan(Database &database, Retained what, Time time, Removal removal)
{
    constexpr std::array Removers{removeReceipts, removeProposals, removeAudit};
    LETO_TRY(count, Removers.at(static_cast<std::size_t>(what))(database, time, removal));
    return static_cast<std::size_t>(count);
}

} // namespace leto::store
