#include "core/store/tables/proposal_tables.h"

#include "core/model/change/digest.h"
#include "core/store/damage.h"
#include "core/store/log/codec.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

StoredSchedule readSchedule(SqlRow &row)
{
    return {row.number(), {row.time(), row.text(), row.text()}, row.flag()};
}

ProposalEvent readProposalEvent(SqlRow &row)
{
    row.skip(2);
    return {fromName<Verdict>(row.text()).value_or(Verdict::Comment), row.text(), row.time(), row.text()};
}

Result<Proposal> readProposal(Database &database, SqlRow &row)
{
    Proposal proposal{row.number(), fromName<ProposalState>(row.text()).value_or(ProposalState::Withdrawn),
                      row.text(),   row.text(),
                      row.time(),   row.text()};
    const auto targets = codec::decodeOutcomes(row.text());
    LETO_TRY(
        events,
        tables::ProposalEvents.select(database, "WHERE proposal_id = ? ORDER BY id", {proposal.id}, readProposalEvent));
    // Without its revision or rejection, an earlier approval would count again.
    if (!targets || events.size() != row.count())
        return damagedProposal(proposal.id);
    proposal.events = std::move(events);
    for (const Outcome &target : *targets)
        proposal.targets.push_back({target.address, target.namespaceId, target.action, target.counts, target.gray});
    if (proposal.state == ProposalState::Open) {
        LETO_TRY(stored, tables::Schedules.selectOne(database, "WHERE proposal_id = ?", {proposal.id}, readSchedule));
        if (stored)
            proposal.schedule = std::move(stored->schedule);
    }
    return proposal;
}

/// The columns of `proposals` before these.
constexpr int BeforeEventCount = 7;
constexpr int BeforeFindings = 9;
constexpr int BeforePlanChecksum = 11;
constexpr int BetweenIdAndFingerprint = 4;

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
        return tables::Proposals.visit(database, "WHERE state = ? AND id < ? ORDER BY id DESC", {nameOf(*state), below},
                                       visit);
    return tables::Proposals.visit(database, "WHERE id < ? ORDER BY id DESC", {below}, visit);
}

Result<std::optional<Proposal>> loadProposal(Database &database, ProposalId id)
{
    std::optional<Proposal> found;
    LETO_CHECK(tables::Proposals.visit(database, "WHERE id = ?", {id}, [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(proposal, readProposal(database, row));
        found = std::move(proposal);
        return false;
    }));
    return found;
}

Result<std::vector<ProposalId>> listClosedProposals(Database &database)
{
    // A state that is damaged counts as closed.
    return database.select("SELECT id FROM proposals WHERE state <> ?", {nameOf(ProposalState::Open)},
                           std::mem_fn(&SqlRow::number));
}

Result<ProposalId> findProposalOf(Database &database, const std::string &changeId)
{
    return database.selectNumber("SELECT max(id) FROM proposals WHERE change_id = ?", {changeId});
}

Result<OpenProposals> OpenProposals::load(Database &database)
{
    const auto read = [](SqlRow &row) {
        Outline outline{row.number(), {}, {}};
        row.skip(BetweenIdAndFingerprint);
        outline.fingerprint = row.text();
        for (Outcome &target : codec::decodeOutcomes(row.text()).value_or(std::vector<Outcome>()))
            outline.addresses.push_back(std::move(target.address));
        return outline;
    };
    LETO_TRY(all,
             tables::Proposals.select(database, "WHERE state = ? ORDER BY id", {nameOf(ProposalState::Open)}, read,
                                      Table::Reading::SkippingDamage));
    return OpenProposals{std::move(all)};
}

Result<std::string> loadProposedPlan(Database &database, ProposalId id)
{
    const auto read = [](SqlRow &row) {
        row.skip(BeforePlanChecksum);
        return std::array{row.text(), row.text()};
    };
    LETO_TRY(stored, tables::Proposals.selectOne(database, "WHERE id = ?", {id}, read, Table::Reading::WithBulk));
    if (!stored || digest(stored->back()) != stored->front())
        return damagedProposal(id);
    return std::move(stored->back());
}

Result<> sumProposedPlans(Database &database)
{
    return database.visit("SELECT id, plan FROM proposals", {}, [&](SqlRow &row) -> Result<bool> {
        const ProposalId id = row.number();
        LETO_CHECK(tables::Proposals.update(database, "WHERE id = ?", {id}, {{"checksum", digest(row.text())}}));
        return true;
    });
}

Result<ProposalConsent> loadProposalConsent(Database &database, ProposalId id)
{
    LETO_TRY(stored, tables::Proposals.selectOne(database, "WHERE id = ?", {id}, [](SqlRow &row) {
        row.skip(BeforeFindings);
        return std::pair{codec::decodeFindings(row.text()), row.flag()};
    }));
    if (!stored || !stored->first)
        return damagedProposal(id);
    return ProposalConsent{std::move(*stored->first), stored->second};
}

Result<> saveProposalFindings(Database &database, ProposalId id, std::span<const Finding> findings)
{
    LETO_CHECK(tables::Proposals.update(database, "WHERE id = ?", {id},
                                        {{"findings", codec::encodeFindings(findings)}, {"consents_to_all", false}}));
    return {};
}

Result<> saveProposal(Database &database, Proposal &proposal, const std::string &changeId, std::string_view plan)
{

    std::vector<Outcome> targets;
    targets.reserve(proposal.targets.size());
    for (const ProposalTarget &target : proposal.targets)
        targets.push_back({target.namespaceId, target.address, target.action, 0, false, target.counts, target.gray});
    const std::string encoded = codec::encodeOutcomes(targets);
    if (proposal.id != 0) {
        LETO_CHECK(tables::Proposals.update(database, "WHERE id = ?", {proposal.id},
                                            {{"title", proposal.title},
                                             {"fingerprint", proposal.fingerprint},
                                             {"targets", encoded},
                                             {"change_id", changeId},
                                             {"checksum", digest(plan)},
                                             {"plan", plan}}));
        return {};
    }
    LETO_TRY(last, database.selectNumber("SELECT max(id) FROM proposals"));
    proposal.id = last + 1;
    return tables::Proposals.insert(database,
                                    {proposal.id, nameOf(proposal.state), proposal.title, proposal.author,
                                     proposal.created, proposal.fingerprint, encoded, 0, changeId, std::string_view(),
                                     false, digest(plan), plan});
}

Result<> appendProposalEvent(Database &database, ProposalId id, const ProposalEvent &event, ProposalState state)
{
    LETO_TRY(count, tables::Proposals.selectOne(database, "WHERE id = ?", {id}, [](SqlRow &row) {
        row.skip(BeforeEventCount);
        return row.number();
    }));
    LETO_CHECK(
        tables::ProposalEvents.insert(database, {id, nameOf(event.verdict), event.author, event.time, event.text}));
    if (state != ProposalState::Open || event.verdict == Verdict::Revise || event.verdict == Verdict::Unschedule)
        LETO_CHECK(database.execute("DELETE FROM schedules WHERE proposal_id = ?", {id}));
    LETO_CHECK(tables::Proposals.update(database, "WHERE id = ?", {id},
                                        {{"state", nameOf(state)}, {"event_count", count.value_or(0) + 1}}));
    return {};
}

Result<> saveSchedule(Database &database, const StoredSchedule &stored)
{
    const Schedule &schedule = stored.schedule;
    return tables::Schedules.put(database,
                                 {stored.proposal, schedule.time, schedule.releaser, schedule.held, stored.byOwner});
}

Result<std::optional<StoredSchedule>> findDueSchedule(Database &database, Time now)
{
    // A damaged one never goes out, and holds up no other.
    return tables::Schedules.selectOne(database,
                                       "WHERE due <= ? AND length(held) = 0 ORDER BY due, proposal_id LIMIT 16", {now},
                                       readSchedule, Table::Reading::SkippingDamage);
}

Result<std::vector<StoredSchedule>> loadWaitingSchedules(Database &database)
{
    return tables::Schedules.select(database, "WHERE length(held) = 0 ORDER BY proposal_id", {}, readSchedule);
}

Result<std::int64_t> countHeldSchedules(Database &database)
{
    return database.selectNumber("SELECT count(*) FROM schedules WHERE length(held) > 0");
}

} // namespace leto::store
