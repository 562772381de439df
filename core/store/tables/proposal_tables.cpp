#include "core/store/tables/proposal_tables.h"

#include "core/store/log/codec.h"

#define LETO_SELECT_PROPOSALS                                                                                          \
    "SELECT id, state, title, author, created, fingerprint, targets, due, releaser, held FROM proposals "              \
    "LEFT JOIN schedules ON proposal_id = id "

namespace leto::store {
namespace {

Result<Proposal> readProposal(Database &database, SqlRow &row)
{
    Proposal proposal{row.number(), fromName<ProposalState>(row.text()).value_or(ProposalState::Withdrawn),
                      row.text(),   row.text(),
                      row.time(),   row.text()};
    const auto targets = codec::decodeOutcomes(row.text());
    if (!targets)
        return fail(ErrorKind::Unavailable, QObject::tr("The store is damaged at proposal %1"), proposal.id);
    for (const Outcome &target : *targets)
        proposal.targets.push_back({target.address, target.namespaceId, target.action, target.counts, target.gray});
    if (Schedule schedule{row.time(), row.text(), row.text()}; schedule.time != Time())
        proposal.schedule = std::move(schedule);
    LETO_TRY(
        events,
        database.select("SELECT verdict, author, time, text FROM proposal_events WHERE proposal_id = ? ORDER BY id",
                        {proposal.id}, [](SqlRow &event) {
                            return ProposalEvent{fromName<Verdict>(event.text()).value_or(Verdict::Comment),
                                                 event.text(), event.time(), event.text()};
                        }));
    proposal.events = std::move(events);
    return proposal;
}

} // namespace

Result<> visitProposals(Database &database, std::optional<ProposalState> state, std::optional<ProposalId> before,
                        const std::function<bool(Proposal)> &visitor)
{
    const auto visit = [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(proposal, readProposal(database, row));
        return visitor(std::move(proposal));
    };
    const ProposalId below = before.value_or(INT64_MAX);
    if (state)
        return database.visit(LETO_SELECT_PROPOSALS "WHERE state = ? AND id < ? ORDER BY id DESC",
                              {nameOf(*state), below}, visit);
    return database.visit(LETO_SELECT_PROPOSALS "WHERE id < ? ORDER BY id DESC", {below}, visit);
}

Result<std::optional<Proposal>> loadProposal(Database &database, ProposalId id)
{
    std::optional<Proposal> found;
    LETO_CHECK(database.visit(LETO_SELECT_PROPOSALS "WHERE id = ?", {id}, [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(proposal, readProposal(database, row));
        found = std::move(proposal);
        return false;
    }));
    return found;
}

Result<ProposalId> findProposalOf(Database &database, const std::string &changeId)
{
    return database.selectNumber("SELECT max(id) FROM proposals WHERE change_id = ?", {changeId});
}

Result<std::string> loadProposedPlan(Database &database, ProposalId id)
{
    LETO_TRY(plan, database.selectOne("SELECT plan FROM proposals WHERE id = ?", {id}, std::mem_fn(&SqlRow::text)));
    return std::move(plan).value_or("");
}

Result<ProposalConsent> loadProposalConsent(Database &database, ProposalId id)
{
    LETO_TRY(stored,
             database.selectOne("SELECT findings, consents_to_all FROM proposals WHERE id = ?", {id}, [](SqlRow &row) {
                 return std::pair{codec::decodeFindings(row.text()), row.flag()};
             }));
    if (!stored || !stored->first)
        return fail(ErrorKind::Unavailable, QObject::tr("The store is damaged at proposal %1"), id);
    return ProposalConsent{std::move(*stored->first), stored->second};
}

Result<> saveProposalFindings(Database &database, ProposalId id, std::span<const Finding> findings)
{
    return database.execute("UPDATE proposals SET findings = ?, consents_to_all = 0 WHERE id = ?",
                            {codec::encodeFindings(findings), id});
}

Result<> saveProposal(Database &database, Proposal &proposal, const std::string &changeId, std::string_view plan)
{
    if (proposal.id == 0) {
        LETO_TRY(last, database.selectNumber("SELECT max(id) FROM proposals"));
        proposal.id = last + 1;
    }
    std::vector<Outcome> targets;
    targets.reserve(proposal.targets.size());
    for (const ProposalTarget &target : proposal.targets)
        targets.push_back({target.namespaceId, target.address, target.action, 0, false, target.counts, target.gray});
    return database.execute(
        "INSERT INTO proposals (id, state, title, author, created, fingerprint, targets, change_id, plan) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "title = excluded.title, fingerprint = excluded.fingerprint, targets = excluded.targets, "
        "change_id = excluded.change_id, plan = excluded.plan",
        {proposal.id, nameOf(proposal.state), proposal.title, proposal.author, proposal.created, proposal.fingerprint,
         codec::encodeOutcomes(targets), changeId, plan});
}

Result<> appendProposalEvent(Database &database, ProposalId id, const ProposalEvent &event, ProposalState state)
{
    LETO_CHECK(database.execute(
        "INSERT INTO proposal_events (proposal_id, verdict, author, time, text) VALUES (?, ?, ?, ?, ?)",
        {id, nameOf(event.verdict), event.author, event.time, event.text}));
    if (state != ProposalState::Open || event.verdict == Verdict::Revise || event.verdict == Verdict::Unschedule)
        LETO_CHECK(database.execute("DELETE FROM schedules WHERE proposal_id = ?", {id}));
    return database.execute("UPDATE proposals SET state = ? WHERE id = ?", {nameOf(state), id});
}

Result<> saveSchedule(Database &database, const StoredSchedule &stored)
{
    const Schedule &schedule = stored.schedule;
    return database.execute("INSERT INTO schedules VALUES (?, ?, ?, ?, ?) ON CONFLICT (proposal_id) DO UPDATE SET "
                            "due = excluded.due, releaser = excluded.releaser, held = excluded.held, "
                            "by_owner = excluded.by_owner",
                            {stored.proposal, schedule.time, schedule.releaser, schedule.held, stored.byOwner});
}

Result<std::optional<StoredSchedule>> findDueSchedule(Database &database, Time now)
{
    return database.selectOne("SELECT proposal_id, due, releaser, by_owner FROM schedules "
                              "WHERE due <= ? AND length(held) = 0 ORDER BY due, proposal_id LIMIT 1",
                              {now}, [](SqlRow &row) {
                                  return StoredSchedule{row.number(), {row.time(), row.text()}, row.flag()};
                              });
}

} // namespace leto::store
