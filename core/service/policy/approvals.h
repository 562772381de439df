#pragma once

#include "core/service/call.h"

namespace leto::service {

/// Who may approve a proposal or an access key, and whose approval it still needs.
class Approvals {
public:
    struct Subject {
        /// A namespace, or APP/ENV.
        Scope scope;
        Revision appEpoch = 0;
    };

    /// Of those who have approved, only those count who still may.
    Approvals(const Call &call, std::vector<Subject> subjects, std::string author, std::vector<std::string> approvers);

    const std::vector<std::string> &approvers() const { return m_approvers; }
    bool isRequired() const { return !m_required.empty(); }
    std::vector<ApprovalNeed> missing() const { return missingWith(m_approvers); }
    ApprovalEffect effectOfCaller() const;
    /// What the caller needs besides the release role. `what` names it: "Proposal 7".
    Result<> checkCallerIsAnotherPerson(const QString &what) const;

private:
    bool mayApprove(const std::string &user) const;
    std::vector<ApprovalNeed> missingWith(std::span<const std::string> approvers) const;

    const Call &m_call;
    std::vector<Subject> m_subjects;
    std::string m_author;
    std::vector<std::string> m_approvers;
    /// One for each group that a rule names, and one for anyone.
    std::vector<ApprovalNeed> m_required;
};

} // namespace leto::service
