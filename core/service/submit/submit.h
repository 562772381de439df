#pragma once

#include "core/model/records/proposal.h"
#include "core/service/call.h"

namespace leto::service {

class SealingStage;

/// A change in which each set knows whether its namespace is a document, which one written by hand may not say.
class AuthorisedChange {
public:
    /// The change must outlive it.
    AuthorisedChange(const Ledger &ledger, const Change &sent);
    const Change &change() const { return m_completed ? *m_completed : *m_sent; }

private:
    const Change *m_sent;
    std::optional<Change> m_completed;
};

/// Requires the role on every namespace of the change, and then that the change is valid.
Result<AuthorisedChange> authorise(const Call &call, const Change &change, Role role);

/// Fails unless an authorised change would merge now and have an effect. Returns its findings.
Result<std::vector<Finding>> checkProposable(Call &call, SealingStage &sealing, const std::string &author);

/// What lets a change through: into an environment that is frozen or requires approval, and past its findings.
struct Clearance {
    std::string emergency{};
    /// The proposal that is being released, if any.
    const Proposal *proposal = nullptr;
    Consent consent{};
    /// The findings that the proposal has consent to.
    std::span<const Finding> accepted{};
};

/// The one road to a release: checks rights and approval, merges with the current releases, and writes the result,
/// whole or not at all. It closes the proposal that is released, which is also one that has the same content.
Result<Receipt> submit(Call &call, const Change &sent, const Clearance &clearance);

} // namespace leto::service
