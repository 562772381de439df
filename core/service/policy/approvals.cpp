#include "core/service/policy/approvals.h"

namespace leto::service {

Approvals::Approvals(const Call &call, std::vector<Subject> subjects, std::string author,
                     std::vector<std::string> approvers)
    : m_call(call), m_subjects(std::move(subjects)), m_author(std::move(author)), m_approvers(std::move(approvers))
{
    std::erase_if(m_approvers, [this](const std::string &user) { return !mayApprove(user); });
    std::map<std::string, int> byGroup;
    for (const ApprovalRule &rule : call.access().approvalRules) {
        if (std::ranges::any_of(m_subjects, [&](const Subject &subject) { return governs(rule.scope, subject.scope); }))
            byGroup[rule.group] = std::max(byGroup[rule.group], rule.count);
    }
    for (const auto &[group, count] : byGroup)
        m_required.push_back({count, group});
}

bool Approvals::mayApprove(const std::string &user) const
{
    const std::optional<Rights> rights = m_call.rightsOf(user);
    if (!rights)
        return true;
    return !m_call.access().findAccount(user)->isService
        && std::ranges::all_of(m_subjects, [&](const Subject &subject) {
               return rights->holds(Role::Release, subject.scope, subject.appEpoch);
           });
}

std::vector<ApprovalNeed> Approvals::missingWith(std::span<const std::string> approvers) const
{
    std::vector<ApprovalNeed> missing = m_required;
    int fromGroups = 0;
    for (ApprovalNeed &need : missing) {
        need.count -= static_cast<int>(std::ranges::count_if(approvers, [&](const std::string &user) {
            return need.group.empty() || m_call.rightsOf(user).value_or(Rights()).isMemberOf(need.group);
        }));
        fromGroups = need.group.empty() ? fromGroups : std::max(fromGroups, need.count);
    }
    // An approval from a group is also one from anyone, so it is not asked for twice.
    for (ApprovalNeed &need : missing)
        need.count -= need.group.empty() ? fromGroups : 0;
    std::erase_if(missing, [](const ApprovalNeed &need) { return need.count <= 0; });
    return missing;
}

ApprovalEffect Approvals::effectOfCaller() const
{
    const std::string &user = m_call.user();
    const TokenInfo *token = m_call.token();
    const auto isWithinToken = [token](const Subject &subject) {
        return includesRole(token->role, Role::Release) && token->scope.covers(subject.scope);
    };
    if (sameName(user, m_author) || std::ranges::count(m_approvers, user) > 0 || !mayApprove(user)
        || (token && !std::ranges::all_of(m_subjects, isWithinToken)))
        return ApprovalEffect::None;
    std::vector<std::string> approvers = m_approvers;
    approvers.push_back(user);
    const std::vector<ApprovalNeed> after = missingWith(approvers);
    if (isRequired() ? after == missing() : !m_approvers.empty())
        return ApprovalEffect::None;
    return after.empty() ? ApprovalEffect::Completes : ApprovalEffect::Counts;
}

Result<> Approvals::checkCallerIsAnotherPerson(const QString &what) const
{
    if (m_call.account() && m_call.account()->isService)
        return fail(ErrorKind::Forbidden, QObject::tr("%1 is a service account: only a person can approve"),
                    m_call.user());
    if (sameName(m_author, m_call.user()))
        return fail(ErrorKind::Forbidden, QObject::tr("%1 is your own: another person must approve it"), what);
    return {};
}

} // namespace leto::service
