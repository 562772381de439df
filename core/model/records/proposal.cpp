#include "core/model/records/proposal.h"

namespace leto {

std::vector<std::string> approversIn(std::span<const ProposalEvent> events)
{
    std::vector<std::string> approvers;
    for (const ProposalEvent &event : events) {
        if (event.verdict == Verdict::Revise)
            approvers.clear();
        if (event.verdict == Verdict::Approve && std::ranges::count(approvers, event.author) == 0)
            approvers.push_back(event.author);
    }
    return approvers;
}

std::string proposalLink(std::string_view serverUrl, ProposalId id)
{
    return serverUrl.empty() ? std::string() : std::string(serverUrl) + "/proposals/" + std::to_string(id);
}

QString describeSideBranch(const Proposal &proposal)
{
    const QString sentence = fill(QObject::tr("The change waits for review on the branch %1."), proposal.branch);
    return proposal.link.empty() ? sentence : sentence + u'\n' + printable(proposal.link);
}

} // namespace leto
