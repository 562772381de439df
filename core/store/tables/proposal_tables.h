#pragma once

#include "core/model/records/proposal.h"
#include "core/store/database.h"

/// Proposals, without what the service derives from rules and rights.
namespace leto::store {

/// Newest first, with their events, for as long as `visitor` returns true.
Result<> visitProposals(Database &database, std::optional<ProposalState> state, std::optional<ProposalId> before,
                        const std::function<bool(Proposal)> &visitor);
Result<std::optional<Proposal>> loadProposal(Database &database, ProposalId id);
Result<std::vector<ProposalId>> listClosedProposals(Database &database);
/// The newest proposal of the change, or 0.
Result<ProposalId> findProposalOf(Database &database, const std::string &changeId);
/// Enough of each open proposal to tell whether it may hold a given change. For Ledger::recent().
struct OpenProposals {
    struct Outline {
        ProposalId id = 0;
        std::string fingerprint;
        std::vector<Address> addresses;
    };

    /// Leaves out those that are damaged.
    static Result<OpenProposals> load(Database &database);

    /// Oldest first.
    std::vector<Outline> all;
};

/// Its change, as a plan.
Result<std::string> loadProposedPlan(Database &database, ProposalId id);
/// Gives each plan its checksum, for a store that had none.
Result<> sumProposedPlans(Database &database);

/// What a proposal was last checked to do, and so has consent to.
struct ProposalConsent {
    std::vector<Finding> findings{};
    /// It was scheduled before there were findings.
    bool toAll = false;
};

Result<ProposalConsent> loadProposalConsent(Database &database, ProposalId id);
Result<> saveProposalFindings(Database &database, ProposalId id, std::span<const Finding> findings);

/// Writes all but the events and findings. A proposal with the id 0 is new, and gets one.
Result<> saveProposal(Database &database, Proposal &proposal, const std::string &changeId, std::string_view plan);
/// Records the event and the state that it leaves the proposal in. Revising or closing a proposal ends its schedule.
Result<> appendProposalEvent(Database &database, ProposalId id, const ProposalEvent &event, ProposalState state);

struct StoredSchedule {
    ProposalId proposal = 0;
    Schedule schedule{};
    /// The releaser is an owner of the store, and not an account.
    bool byOwner = false;
};

Result<> saveSchedule(Database &database, const StoredSchedule &stored);
/// The earliest that is not held.
Result<std::optional<StoredSchedule>> findDueSchedule(Database &database, Time now);
/// All that are not held.
Result<std::vector<StoredSchedule>> loadWaitingSchedules(Database &database);

Result<std::int64_t> countHeldSchedules(Database &database);

} // namespace leto::store
