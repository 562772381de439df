#pragma once

#include "core/model/records/proposal.h"
#include "core/service/call.h"

/// The steps that every operation on a proposal shares.
namespace leto::service {

Result<> requireOnAll(const Call &call, Role role, const Proposal &proposal);
/// The caller is its author, with a token that is for more than reading.
bool actsAsAuthor(const Call &call, const Proposal &proposal);
/// One that the caller may not view looks like one that does not exist.
Result<Proposal> findProposal(Call &call, ProposalId id);
Result<Change> loadProposedChange(Call &call, const Proposal &proposal);
/// A new proposal even if another has the same content, for a caller that goes on to revise or withdraw it.
Result<Proposal> proposeSeparately(Call &call, const Change &change, const Consent &consent);
/// Keeps the findings that the proposal has consent to.
Result<> saveFindings(Call &call, Proposal &proposal, std::vector<Finding> findings);
Result<> requireOpen(const Proposal &proposal);
Result<> requireAsRead(const Proposal &proposal, const std::string &fingerprint);
Result<Proposal> recordEvent(Call &call, Proposal proposal, Verdict verdict, const std::string &text,
                             ProposalState state);

} // namespace leto::service
